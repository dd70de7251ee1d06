"""What a report asserts, one sentence or table cell at a time, and which marks vouch for each."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from factsieve._core import Pointer, Sentence
from factsieve.tracing.resolution import Positions, Resolved, Resolver
from factsieve.tracing.verdict import Question

WORD = re.compile(r"[^\W_]")
CONTEXT_CHARS = 300


class Cited(NamedTuple):
    pointer: Pointer
    resolved: Resolved


class Clause(NamedTuple):
    """The words that one group of marks stands after."""

    start: int
    end: int
    targets: list[Positions]


@dataclass(slots=True)
class Statement:
    sentence: Sentence
    start: int
    end: int
    words: str
    cited: list[Cited]
    is_cell: bool = False

    @property
    def targets(self) -> list[Positions]:
        return _targets(self.cited) if self.cited else []

    def question(self, among: list[Positions] | None = None, clause: Clause | None = None) -> Question:
        positions = None if among is None else list(dict.fromkeys(at for target in among for at in target))
        if clause is None:
            return Question(self.words, self.sentence.context, positions)
        earlier = self.words[: min(clause.start, CONTEXT_CHARS)]
        return Question(
            self.words[clause.start : clause.end].lstrip(" ,;，；、"), self.sentence.context + earlier, positions
        )

    def clauses(self) -> list[Clause]:
        """Those that have marks, if any mark stands inside the sentence."""
        clauses: list[Clause] = []
        for end, group in groupby([] if self.is_cell else self.cited, lambda cited: cited.pointer.offset):
            start, targets = clauses[-1].end if clauses else 0, _targets(list(group))
            if WORD.search(self.words, start, end):
                clauses.append(Clause(start, end, targets))
            elif clauses:
                clauses[-1].targets.extend(targets)
        is_whole = len(clauses) == 1 and not WORD.search(self.words, clauses[0].end)
        return [] if is_whole else [clause for clause in clauses if clause.targets]


def statements(sentence: Sentence, resolver: Resolver) -> Iterator[Statement]:
    cited = [Cited(pointer, resolver.resolve(pointer.kind, pointer.label)) for pointer in sentence.pointers]
    if not (cells := sentence.cells):
        yield Statement(sentence, sentence.start, sentence.end, sentence.words, cited)
        return
    starts = [start for start, _, _ in cells]
    own: list[list[Cited]] = [[] for _ in cells]
    shared = {}
    for one in cited:
        at = bisect_right(starts, one.pointer.start) - 1
        if at >= 0 and one.pointer.start < cells[at][1]:
            own[at].append(one)
        else:
            shared[one.pointer.kind, one.pointer.label] = one
    # A mark beside the label, in a column of its own or at the row's very end is for the whole row.
    for_row = list(shared.values()) or ([] if any(own[:-1]) else own[-1])
    for (start, end, words), marks in zip(cells, own, strict=True):
        yield Statement(sentence, start, end, words, marks + list(shared.values()) if marks else for_row, is_cell=True)


def _targets(cited: list[Cited]) -> list[Positions]:
    return list(dict.fromkeys(one.resolved.positions for one in cited if one.resolved.positions))
