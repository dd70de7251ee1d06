"""Deciding, from the audit, which sources each sentence of a report gets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from factsieve._core import Sentence
from factsieve.tracing.citations import Match
from factsieve.tracing.examination import Examined
from factsieve.tracing.resolution import Positions, Resolver
from factsieve.tracing.sources import PreparedSources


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


def decide(
    examined: Iterable[Examined], resolver: Resolver, sources: PreparedSources, cite: str | None
) -> list[Decision]:
    """`cite` says which claims get a new mark. With None, only the marks that are there are settled."""
    decisions = []
    for _, group in groupby(examined, lambda one: one.statement.sentence.start):
        parts = list(group)  # a row's cells, or the one sentence
        decision = Decision(parts[0].statement.sentence)
        _settle_marks(decision, parts, resolver, sources)
        # A sentence that lost its marks is a claim like any other, as it would be if the result were traced again.
        if cite and not any(decision.marks):
            _add_marks(decision, parts, cite)
        decisions.append(decision)
    return decisions


def _settle_marks(decision: Decision, parts: Sequence[Examined], resolver: Resolver, sources: PreparedSources) -> None:
    """Links for the `[citation:N]` marks that stand, and problems for those that do not."""
    marks = [dict.fromkeys(mark.sources) for mark in decision.sentence.marks]
    links = {}
    for number in dict.fromkeys(number for mark in marks for number in mark):
        target = resolver.resolve("source", str(number)).positions
        citing = [one for one in parts if target in one.alone]
        if not target:
            decision.problems.append(Problem("unknown_source", f"its mark names source {number}, which does not exist"))
        elif against := [one for one in citing if _is_contradicted(one, target)]:
            decision.problems.append(Problem("contradicted", against[0].alone[target].verdict.reason))
        elif all(backing := [one.backing(target) for one in citing]) and backing and backing[0]:
            links[number] = Link(backing[0], True)
        else:
            nothing = Match(target[0], "", 0, 0, 0.0, sources.documents[target[0]].content)
            links[number] = Link(next((m for one in citing for m in one.alone[target].verdict.matches), nothing), False)
    decision.marks = [[links[number] for number in mark if number in links] for mark in marks]


def _is_contradicted(one: Examined, target: Positions) -> bool:
    return one.alone[target].verdict.status == "contradicted" and not one.backing(target)


def _add_marks(decision: Decision, parts: Sequence[Examined], cite: str) -> None:
    sentence, is_reported = decision.sentence, bool(decision.problems)
    for one in parts:
        verdict = one.verdict if sentence.is_cited else one.anywhere.verdict
        can_take_mark = sentence.is_prose and not sentence.is_cited
        if verdict.status == "supported":
            decision.added = [Link(match, True) for match in verdict.matches if can_take_mark]
        elif cite == "likely" and one.anywhere.is_likely and can_take_mark:
            decision.added = [Link(verdict.matches[0], False)]
        # The report's own mark may rest on a source that we were not given, or that says it in other words.
        elif (
            sentence.is_cited
            and verdict.status != "contradicted"
            and not (one.alone and verdict.status == "unsupported")
        ):
            continue
        elif not is_reported:
            decision.problems.append(Problem(verdict.status, verdict.reason))
