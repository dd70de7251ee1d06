"""What `attribute` and `trace` return."""

from dataclasses import dataclass, field
from typing import Literal

from factsieve._documents import Document, Skipped
from factsieve._results import Result


@dataclass(frozen=True, slots=True)
class Match(Result):
    """`source_text[quote_start:quote_end] == quote`. It is the source's content, or its visible text for HTML."""

    source: int
    quote: str
    quote_start: int
    quote_end: int
    score: float
    source_text: str = field(repr=False, metadata={"json": False})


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
    kind: Literal["unsupported", "contradicted", "unknown_source"]
    reason: str


@dataclass(frozen=True, slots=True)
class Traced(Result):
    """Offsets of sentences index `report`; those of quotes index the content of `sources`."""

    markdown: str
    citations: list[Citation]
    unsupported: list[Unsupported]
    report: str = field(repr=False)
    sources: list[Document] = field(repr=False)
    skipped: list[Skipped]
    degraded: str | None = None  # why the model's help is missing, when it failed

    def _repr_html_(self) -> str:
        from factsieve.pages import in_notebook, trace_page

        return in_notebook(trace_page(self))
