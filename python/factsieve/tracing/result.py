"""What `trace` returns."""

from dataclasses import dataclass, field
from typing import Any

from factsieve._documents import Document, Skipped
from factsieve.llm.types import Usage
from factsieve.pages import Viewable
from factsieve.tracing.citations import Citation, Edit, Match, Unsupported
from factsieve.tracing.escaping import host, is_harmless, web_address
from factsieve.tracing.page import trace_page

__all__ = ["Citation", "Edit", "Match", "Traced", "Unsupported"]  # pickles of format 1 look for all of these here


@dataclass(frozen=True, slots=True)
class Traced(Viewable):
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
        return trace_page(
            self.report, self.edits, self.citations, self.unsupported, self.sources, self.skipped, self.degraded
        )
