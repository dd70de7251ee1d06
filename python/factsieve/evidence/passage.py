"""One stretch of a document that was picked as evidence."""

from dataclasses import dataclass, field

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
