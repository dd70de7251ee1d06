"""The seam for judges: a local one and then a language model each read a claim beside its premise.

Either may lower any verdict that is not verbatim, and raise one only where the rules have no objection.
"""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from factsieve._core import FEATURE_NAMES, Brief
from factsieve.llm.conversation import Conversation, Task
from factsieve.tracing import calibration, premises
from factsieve.tracing.cases import Case
from factsieve.tracing.llm_judge import LLMJudge
from factsieve.tracing.sources import PreparedSources
from factsieve.tracing.verdict import Verdict

# About 150 tokens in either language. Twice as much was no more accurate.
PREMISE_BYTES = 700
# The calibrated probability from which a claim is confirmed, and below which it is unsupported.
CONVINCING, UNCONVINCING = 0.65, 0.2
# Shared words cannot confirm what the model doubts. They also sway it, so in a near copy it must be all but certain.
LEAST_ENTAILMENT, LEAST_ACROSS, LEAST_IN_NEAR_COPY = 0.5, 0.8, 0.98
# A decoy that would pass too must leave the judge this many times the doubt.
DECOY_DOUBT = 20
# The entailment below which a claim that the rules support is put in doubt.
DISSENT = 0.1


@runtime_checkable
class Judge(Protocol):
    def entailment(self, pairs: Sequence[tuple[str, str]]) -> Sequence[float]:
        """For each premise and claim, the probability that the one bears out the other."""


class Panel:
    """The judges of one call. Each premise and claim is read once, however often it comes up."""

    def __init__(self, judge: Judge | None, conversation: Conversation) -> None:
        if judge is not None and not isinstance(judge, Judge):
            raise TypeError(f"judge must have an entailment method, and {type(judge).__name__} has none")
        self._judge = judge
        self.embed: premises.Embed | None = getattr(judge, "embeddings", None)
        self._llm = None if conversation.llm is None else LLMJudge(conversation, self.embed)
        self._entailments: dict[tuple[str, str], float] = {}

    def consult(self, cases: Sequence[Case], sources: PreparedSources) -> Task[None]:
        if self._judge is not None:
            self._ask(self._judge, [case for case in cases if _needs_reading(case)], sources)
        if self._llm is not None:
            yield from self._llm.review([case for case in cases if not case.ruling.refusal], sources)

    def _ask(self, judge: Judge, cases: list[Case], sources: PreparedSources) -> None:
        """The sources in the claim's language come first. One that has its words is what it was drawn from."""
        briefs = sources._index.briefs([case.question for case in cases], PREMISE_BYTES)
        own = self._verdicts(judge, cases, briefs, sources)
        left = [
            at
            for at, (case, brief) in enumerate(zip(cases, briefs, strict=True))
            if (own[at] or case.verdict).status != "supported" and not (brief and _has_its_words(brief))
        ]
        briefs = premises.across([cases[at].question for at in left], sources, self.embed, PREMISE_BYTES)
        foreign = dict(zip(left, self._verdicts(judge, [cases[at] for at in left], briefs, sources), strict=True))
        for at, case in enumerate(cases):
            verdicts = filter(None, [own[at], foreign.get(at)])
            case.verdict = max(verdicts, key=lambda v: (v.status == "supported", v.probability), default=case.verdict)

    def _verdicts(
        self, judge: Judge, cases: list[Case], briefs: list[Brief | None], sources: PreparedSources
    ) -> list[Verdict | None]:
        # The rules read a table better than a model does.
        read = {
            at: brief
            for at, brief in enumerate(briefs)
            if brief and not brief.is_verbatim and not (brief.is_tabular and cases[at].verdict.status == "supported")
        }
        found = self._read(judge, {at: (brief.premise, cases[at].question.claim) for at, brief in read.items()})
        convincing = {at: brief for at, brief in read.items() if _is_convincing(brief, found[at])}
        decoys = self._read(
            judge, {at: (brief.premise, brief.decoy) for at, brief in convincing.items() if brief.decoy}
        )
        upheld = {at for at in convincing if _is_told_apart(found[at], decoys.get(at, 0))}
        return [
            _decided(case, read[at], found[at], at in upheld, sources) if at in read else None
            for at, case in enumerate(cases)
        ]

    def _read(self, judge: Judge, pairs: dict[int, tuple[str, str]]) -> dict[int, float]:
        if new := [pair for pair in dict.fromkeys(pairs.values()) if pair not in self._entailments]:
            answers = [float(answer) for answer in judge.entailment(new)]
            if len(answers) != len(new) or not all(0 <= answer <= 1 for answer in answers):
                raise ValueError("a judge's entailment must give one probability, from 0 to 1, for each pair")
            self._entailments.update(zip(new, answers, strict=True))
        return {at: self._entailments[pair] for at, pair in pairs.items()}


def _needs_reading(case: Case) -> bool:
    """Entailment models cannot do sums, and are worse than the rules at a plain conflict."""
    is_computed = any(finding.kind == "computed" for finding in case.verdict.findings)
    return not (case.ruling.refusal or is_computed or case.verdict.status == "contradicted")


def _has_its_words(brief: Brief) -> bool:
    return brief.is_near_copy or brief.features[FEATURE_NAMES.index("aligned")] == 1


def _is_convincing(brief: Brief, entailment: float) -> bool:
    least = LEAST_IN_NEAR_COPY if brief.is_near_copy else LEAST_ACROSS if brief.is_across else LEAST_ENTAILMENT
    return brief.objection is None and entailment >= least and calibration.probability(brief, entailment) >= CONVINCING


def _is_told_apart(entailment: float, of_decoy: float) -> bool:
    return of_decoy < LEAST_ACROSS or 1 - of_decoy > DECOY_DOUBT * (1 - entailment)


def _decided(case: Case, brief: Brief, entailment: float, is_upheld: bool, sources: PreparedSources) -> Verdict:
    probability = calibration.probability(brief, entailment)
    if case.verdict.status == "supported":
        return case.lowered("unconfirmed", "judge", probability) if entailment < DISSENT else case.verdict
    if is_upheld:
        return case.upheld(brief, sources, "judge", probability)
    reread = case.reread(brief, sources, probability)
    is_refused = probability < UNCONVINCING and reread.verdict.status == "unconfirmed" and not brief.is_tabular
    return reread.lowered("unsupported", "judge", probability) if is_refused else reread.verdict
