"""A claim on its way from the rules, past any judges, to its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from factsieve import _core
from factsieve.tracing.citations import Match
from factsieve.tracing.sources import PreparedSources
from factsieve.tracing.verdict import Decider, Finding, Question, Status, Verdict


@dataclass(slots=True)
class Case:
    question: Question
    ruling: _core.Verdict  # of the rules
    verdict: Verdict  # as it stands

    @classmethod
    def of(cls, question: Question, ruling: _core.Verdict, sources: PreparedSources) -> "Case":
        return cls(question, ruling, _verdict(question, ruling, sources))

    @property
    def is_likely(self) -> bool:
        """Whether only its wording is in doubt, and it is more likely supported than not."""
        verdict = self.verdict
        is_open = verdict.status == "unconfirmed" and not self.ruling.has_conflict
        return is_open and bool(verdict.matches) and verdict.probability >= _core.LIKELY

    def upheld(self, brief: _core.Brief, sources: PreparedSources, by: Decider, probability: float) -> Verdict:
        return Verdict("supported", round(probability, 4), _matches(brief, sources, probability), [], by)

    def lowered(self, status: Status, by: Decider, probability: float) -> Verdict:
        """A contradiction stays one, since it says more."""
        verdict, probability = self.verdict, round(min(probability, _core.LIKELY - 0.01), 4)
        if verdict.status in ("contradicted", status):
            return replace(verdict, probability=min(probability, verdict.probability))
        reader = "the judge" if by == "judge" else "the model"
        finding = Finding("not_entailed", f"{reader} does not find this in the passage", (0, len(self.question.claim)))
        faults = [found for found in verdict.findings if found.kind != "computed"]
        return Verdict(status, probability, verdict.matches, [*faults, finding], by)

    def reread(self, brief: _core.Brief, sources: PreparedSources, probability: float) -> "Case":
        """With what a judge's reading adds, short of a verdict. Across languages the rules had only noise to offer."""
        verdict = replace(self.verdict, probability=round(probability, 4))
        objections = [_finding(brief.objection, sources)] if brief.objection else []
        if brief.is_across:
            is_lacking = any(found.kind == "missing_figure" for found in objections)
            open_question = Finding(
                "other_language", "the passage is in the other language", (0, len(self.question.claim))
            )
            verdict = replace(
                verdict,
                status="unsupported" if is_lacking else "unconfirmed",
                matches=_matches(brief, sources, probability),
                findings=objections or [open_question],
            )
        elif objections and all(found.kind != objections[0].kind for found in verdict.findings):
            verdict = replace(verdict, findings=objections + verdict.findings)
        return replace(self, verdict=verdict)


def _matches(brief: _core.Brief, sources: PreparedSources, probability: float) -> list[Match]:
    return [replace(sources._match(found), score=round(probability, 4)) for found in brief.matches[: _core.MAX_MATCHES]]


def by_rules(questions: Sequence[Question], sources: PreparedSources) -> list[Case]:
    """The search for each claim stops at the first source that supports it."""
    rulings = sources._index.verdicts(questions, 1)
    return [Case.of(question, ruling, sources) for question, ruling in zip(questions, rulings, strict=True)]


def _verdict(question: Question, ruling: _core.Verdict, sources: PreparedSources) -> Verdict:
    status = ruling.status
    matches = [sources._match(found) for found in ruling.matches if status != "supported" or found.status == status]
    findings = [_finding(found, sources) for found in ruling.findings]
    if ruling.refusal:
        findings = [Finding("not_checked", f"it was not checked: {ruling.refusal}", (0, len(question.claim)))]
    return Verdict(status, round(ruling.probability, 4), matches[: _core.MAX_MATCHES], findings, "rules")


def _finding(found: _core.Finding, sources: PreparedSources) -> Finding:
    subject = "" if found.source is None else f"source {sources._number(found.source)} "
    return Finding(found.kind, subject + found.message, found.claim_span, found.source, found.source_span)
