"""Deciding, by the rules, which sources each sentence of a report gets."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from factsieve._core import Sentence
from factsieve.tracing.report import Report
from factsieve.tracing.sources import MIN_SCORE, Found, PreparedSources

# A mark that is written into a report, or called verified, must clear a higher bar than a match that is only offered.
CITING_SCORE = 0.6


@dataclass(slots=True)
class Link:
    found: Found
    verified: bool
    # The sources that its mark names, while a model could still confirm it.
    open_among: list[int] | None = None


class Problem(NamedTuple):
    kind: Literal["unsupported", "contradicted", "unknown_source"]
    reason: str


@dataclass(slots=True)
class Decision:
    """What becomes of one sentence."""

    sentence: Sentence
    marks: list[list[Link]] = field(default_factory=list)  # for each mark that it has, the links that replace it
    added: list[Link] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    is_open: bool = False  # whether the rules found nothing either way


def check_marks(report: Report, sources: PreparedSources) -> list[Decision]:
    """Links for the `[citation:N]` marks that stand, and problems for those that do not."""
    by_number = _positions_by_number(sources)
    marked = [
        (s, list(dict.fromkeys(n for mark in s.marks for n in mark.sources))) for s in report.sentences if s.marks
    ]
    questions: list[tuple[str, list[int] | None]] = []
    for sentence, numbers in marked:
        named = [by_number[number] for number in numbers if number in by_number]
        questions += [(sentence.words, positions) for positions in named]
        if len(named) > 1:
            questions.append((sentence.words, [position for positions in named for position in positions]))
    verdicts = iter(sources._index.verdicts(questions, MIN_SCORE, 1))

    decisions = []
    for sentence, numbers in marked:
        alone = {number: next(verdicts) for number in numbers if number in by_number}
        together, parts, _ = next(verdicts) if len(alone) > 1 else ("", [], None)
        links, decision = {}, Decision(sentence)
        for number in numbers:
            if number not in alone:
                decision.problems.append(
                    Problem("unknown_source", f"its mark names source {number}, which does not exist")
                )
                continue
            kind, matches, objection = alone[number]
            part = [found for found in parts if together == "joint" and found[0] in by_number[number]]
            if part or (kind in ("supported", "joint") and matches[0][3] >= CITING_SCORE):
                links[number] = Link((part or matches)[0], True)
            elif kind == "contradicted":
                decision.problems.append(Problem("contradicted", f"source {number} {objection}"))
            else:
                closest = matches[0] if matches else (by_number[number][0], 0, 0, 0.0)
                links[number] = Link(closest, False, None if objection else by_number[number])
        decision.marks = [[links[n] for n in dict.fromkeys(mark.sources) if n in links] for mark in sentence.marks]
        decisions.append(decision)
    return decisions


def match_claims(decisions: Iterable[Decision], sources: PreparedSources) -> None:
    """Adds a link to each sentence that a source supports, and a problem to each other one."""
    decisions = list(decisions)
    verdicts = sources._index.verdicts([(decision.sentence.words, None) for decision in decisions], CITING_SCORE, 1)
    for decision, (kind, matches, objection) in zip(decisions, verdicts, strict=True):
        # A sentence that cites the report's own references may rest on a source that we were not given.
        if decision.sentence.is_cited and kind != "contradicted":
            continue
        if kind in ("supported", "joint"):
            decision.added = [Link(found, True) for found in matches]
        elif decision.problems:  # the loss of its marks is already reported
            continue
        elif kind == "refused":
            decision.problems.append(Problem("unsupported", f"it was not checked: {objection}"))
        elif objection:
            source = f"source {number_of(sources, matches[0][0])}"
            if kind == "contradicted":
                decision.problems.append(Problem("contradicted", f"{source} {objection}"))
            else:
                decision.problems.append(Problem("unsupported", f"the closest, {source}, {objection}"))
        else:
            decision.is_open = True
            decision.problems.append(Problem("unsupported", "no source says this"))


def number_of(sources: PreparedSources, position: int) -> int:
    index = sources.documents[position].index
    return position + 1 if index is None else index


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
