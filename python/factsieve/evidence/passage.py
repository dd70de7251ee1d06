"""One stretch of a document that was picked as evidence."""

from dataclasses import dataclass, field
from typing import Any

from factsieve import _core
from factsieve._facts import Fact
from factsieve._results import ADDED, Result, opens_format_1


@opens_format_1
@dataclass(frozen=True, slots=True)
class Passage(Result):
    """`text` is the `spans` of the cleaned document, a line each. Its `facts` index that document too."""

    document: int
    text: str
    score: float
    spans: tuple[tuple[int, int], ...]
    facts: tuple[Fact, ...]
    channel: str = "coverage"  # or "key", when the query picked it
    page: int | None = field(default=None, metadata=ADDED)  # of a PDF


# A prompt needs no facts, and making them takes a sixth of a selection's time. So until they are first read, their
# slot holds the scanner that will find them.
_FACTS = Passage.__dict__["facts"]


def _facts(passage: Passage) -> Any:
    if isinstance(held := _FACTS.__get__(passage), _core.Scanner):
        lines, at = [], 0
        for start, end in passage.spans:
            lines.append((passage.text[at : at + end - start], start))
            at += end - start + 1
        _FACTS.__set__(passage, held := tuple(held.facts(lines, Fact)))
    return held


Passage.facts = property(_facts, _FACTS.__set__)  # type: ignore[assignment, misc]
