"""A claim on its way from the rules, past any judges, to its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from factsieve import _core
from factsieve.tracing.sources import PreparedSources
from factsieve.tracing.verdict import Finding, Question, Verdict


@dataclass(slots=True)
class Case:
    question: Question
    ruling: _core.Verdict  # of the rules
    verdict: Verdict  # as it stands

    @classmethod
    def of(cls, question: Question, ruling: _core.Verdict, sources: PreparedSources) -> "Case":
        return cls(question, ruling, _verdict(question, ruling, sources))

    @property
    def is_open(self) -> bool:
        """Whether only its wording is in doubt, so that a judge may confirm it."""
        return self.verdict.status == "unconfirmed" and not self.ruling.has_conflict

    @property
    def is_likely(self) -> bool:
        return self.is_open and bool(self.verdict.matches) and self.verdict.probability >= _core.LIKELY

    def uphold(self, match: _core.Match, sources: PreparedSources, by: Literal["judge", "llm"], p: float) -> None:
        self.verdict = replace(
            self.verdict, status="supported", probability=p, matches=[sources._match(match)], findings=[], decided_by=by
        )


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
