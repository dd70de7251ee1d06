"""What `attribute` and `trace` return."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from factsieve._documents import Document, Skipped
from factsieve._results import Result
from factsieve.llm.types import Usage
from factsieve.tracing.escaping import host, is_harmless, web_address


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


class Edit(NamedTuple):
    """`text` takes the place of the report from `start` to `end`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Traced(Result):
    """Offsets of sentences index `report`; those of quotes index the content of `sources`."""

    markdown: str
    citations: list[Citation]
    unsupported: list[Unsupported]
    edits: list[Edit] = field(repr=False)  # all that turns `report` into `markdown`
    report: str = field(repr=False)
    sources: list[Document] = field(repr=False)
    skipped: list[Skipped]
    degraded: str | None  # why some of the model's help is missing, when it failed
    usage: dict[str, Usage]  # by prompt

    def citation_data(self) -> dict[str, Any]:
        """The citations as DeepSearch's front end takes them. Each `id` is that of a mark in the "deepsearch" style."""
        entries = [
            {
                "name": "",
                "url": source.url if is_harmless(source.url) else "",
                "title": source.title,
                "content": citation.quote,
                "chunk": citation.sentence,
                "source": host(source.url),
                "publish_time": source.publish_time,
                "score": citation.score,
                "from": "web" if web_address(source.url) else "local",
                "id": position,
                "reference_index": citation.number,
            }
            for position, citation in enumerate(self.citations)
            for source in [self.sources[citation.source]]
        ]
        return {"code": 0, "msg": "success", "data": entries}

    def to_html(self) -> str:
        """One self-contained page: the report, each quote in its context, and the unsupported claims."""
        from factsieve.pages.traced import trace_page

        return trace_page(self)

    def _repr_html_(self) -> str:
        from factsieve.pages.frame import in_notebook

        return in_notebook(self.to_html())
