"""Deciding which sources each sentence of a report gets."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from factsieve._core import Sentence
from factsieve.llm.conversation import Conversation, Task
from factsieve.tracing import judges
from factsieve.tracing.cases import Case, by_rules
from factsieve.tracing.citations import Match
from factsieve.tracing.report import Report
from factsieve.tracing.sources import PreparedSources
from factsieve.tracing.verdict import Question


class Link(NamedTuple):
    match: Match
    verified: bool


class Problem(NamedTuple):
    kind: Literal["unsupported", "unconfirmed", "contradicted", "unknown_source"]
    reason: str


@dataclass(slots=True)
class Decision:
    """What becomes of one sentence."""

    sentence: Sentence
    marks: list[list[Link]] = field(default_factory=list)  # for each mark that it has, the links that replace it
    added: list[Link] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def check_marks(report: Report, sources: PreparedSources, talk: Conversation) -> Task[list[Decision]]:
    """Links for the `[citation:N]` marks that stand, and problems for those that do not."""
    by_number = _positions_by_number(sources)
    marked = [
        (s, list(dict.fromkeys(n for mark in s.marks for n in mark.sources))) for s in report.sentences if s.marks
    ]
    questions = []
    for sentence, numbers in marked:
        named = [by_number[number] for number in numbers if number in by_number]
        together = [[position for positions in named for position in positions]] if len(named) > 1 else []
        questions += [Question(sentence.words, sentence.context, among) for among in named + together]
    cases = by_rules(questions, sources)
    yield from judges.consult(cases, sources, None, talk)

    decisions, answers = [], iter(cases)
    for sentence, numbers in marked:
        alone = {number: next(answers) for number in numbers if number in by_number}
        parts = whole.verdict.matches if len(alone) > 1 and (whole := next(answers)).ruling.is_joint else []
        links, decision = {}, Decision(sentence)
        for number in numbers:
            if number not in alone:
                reason = f"its mark names source {number}, which does not exist"
                decision.problems.append(Problem("unknown_source", reason))
                continue
            verdict, positions = alone[number].verdict, by_number[number]
            part = [match for match in parts if match.source in positions]
            if part or verdict.status == "supported":
                links[number] = Link((part or verdict.matches)[0], True)
            elif verdict.status == "contradicted":
                decision.problems.append(Problem("contradicted", verdict.reason))
            else:
                nothing = Match(positions[0], "", 0, 0, 0.0, sources.documents[positions[0]].content)
                links[number] = Link(next(iter(verdict.matches), nothing), False)
        decision.marks = [[links[n] for n in dict.fromkeys(mark.sources) if n in links] for mark in sentence.marks]
        decisions.append(decision)
    return decisions


def match_claims(decisions: Sequence[Decision], sources: PreparedSources, talk: Conversation, cite: str) -> Task[None]:
    """Adds a link to each sentence that a source supports, and a problem to each other one."""
    cases = by_rules([Question(d.sentence.words, d.sentence.context) for d in decisions], sources)
    wanted = [case for case, decision in zip(cases, decisions, strict=True) if not decision.sentence.is_cited]
    yield from judges.consult(wanted, sources, None, talk)
    for decision, case in zip(decisions, cases, strict=True):
        _decide(decision, case, cite)


def _decide(decision: Decision, case: Case, cite: str) -> None:
    verdict = case.verdict
    # A sentence that cites the report's own references may rest on a source that we were not given.
    if decision.sentence.is_cited and verdict.status != "contradicted":
        return
    if verdict.status == "supported":
        decision.added = [Link(match, True) for match in verdict.matches]
    elif cite == "likely" and case.is_likely:
        decision.added = [Link(verdict.matches[0], False)]
    elif not decision.problems:  # or the loss of its marks is already reported
        decision.problems.append(Problem(verdict.status, verdict.reason))


def _positions_by_number(sources: PreparedSources) -> dict[int, list[int]]:
    """Parts of one document may share an index. A stated index wins over another source's position."""
    stated: defaultdict[int, list[int]] = defaultdict(list)
    implied = {}
    for position, source in enumerate(sources.documents):
        if source.index is None:
            implied[position + 1] = [position]
        else:
            stated[source.index].append(position)
    return implied | stated
