"""The seam for judges: whatever reads a claim beside a passage, and may settle what the rules leave open."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from factsieve.llm.conversation import Conversation, Task
from factsieve.tracing.cases import Case
from factsieve.tracing.model_matching import settle_open
from factsieve.tracing.sources import PreparedSources

# The probability from which a judge's word confirms a claim.
CONVINCING = 0.9


@runtime_checkable
class Judge(Protocol):
    def entailment(self, pairs: Sequence[tuple[str, str]]) -> Sequence[float]:
        """For each premise and claim, the probability that the one bears out the other."""


def checked(judge: object) -> Judge | None:
    if judge is not None and not isinstance(judge, Judge):
        raise TypeError(f"judge must have an entailment method, and {type(judge).__name__} has none")
    return judge


def consult(cases: Sequence[Case], sources: PreparedSources, judge: Judge | None, talk: Conversation) -> Task[None]:
    """Puts the open cases to the judge, and those that are still open to the model."""
    if judge is not None:
        _ask(judge, [case for case in cases if case.is_open and case.ruling.matches], sources)
    if talk.llm is not None:
        yield from settle_open([case for case in cases if case.is_open], sources, talk)


def _ask(judge: Judge, cases: Sequence[Case], sources: PreparedSources) -> None:
    closest = [case.ruling.matches[0] for case in cases]
    premises = sources._index.premises(
        [c.question._replace(among=[m.source]) for c, m in zip(cases, closest, strict=True)]
    )
    pairs = [(found[0][1], case.question.claim) for case, found in zip(cases, premises, strict=True)]
    for case, match, probability in zip(cases, closest, judge.entailment(pairs) if pairs else (), strict=True):
        if probability >= CONVINCING:
            case.uphold(match, sources, "judge", probability)
