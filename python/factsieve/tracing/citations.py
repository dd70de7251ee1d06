"""The records that tie a claim to a passage, or say why none does."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from factsieve._results import ADDED, Result, opens_format_1


@opens_format_1
@dataclass(frozen=True, slots=True)
class Match(Result):
    """`source_text[quote_start:quote_end] == quote`. It is the source's content, or its visible text for HTML."""

    source: int
    quote: str
    quote_start: int
    quote_end: int
    score: float
    source_text: str = field(repr=False, metadata={"json": False})
    page: int | None = field(default=None, kw_only=True, metadata=ADDED)  # of a PDF, on which the quote starts

    def fields(self) -> tuple[int, str, int, int, float, str]:
        return self.source, self.quote, self.quote_start, self.quote_end, self.score, self.source_text


@opens_format_1
@dataclass(frozen=True, slots=True)
class Citation(Match):
    """A sentence of the report, tied to the source that has `number` in the reference list."""

    sentence: str
    start: int
    end: int
    verified: bool
    number: int


@dataclass(frozen=True, slots=True)
class Unsupported(Result):
    """A claim that no source backs. `reason` says it in words, and `line` counts from 1."""

    sentence: str
    start: int
    end: int
    line: int
    kind: Literal["unsupported", "unconfirmed", "contradicted", "unknown_source"]
    reason: str


class Edit(NamedTuple):
    """`text` takes the place of the report from `start` to `end`."""

    start: int
    end: int
    text: str
