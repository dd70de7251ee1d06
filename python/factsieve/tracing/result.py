"""What `trace` returns."""

from dataclasses import dataclass, field, fields
from typing import Any

from factsieve._documents import Document, Skipped
from factsieve.llm.types import Usage
from factsieve.pages import Viewable
from factsieve.tracing.audit import check
from factsieve.tracing.citations import Citation, Edit, Match, Unsupported
from factsieve.tracing.escaping import host, is_harmless, web_address
from factsieve.tracing.page import audit_page
from factsieve.tracing.verdict import AuditedClaim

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
    claims: list[AuditedClaim] = field(repr=False)  # the audit of `report`
    numbers: list[int | None] = field(repr=False)  # of each source in the reference list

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
        """One self-contained page: the report with its marks, and each claim beside its source's passage."""
        return audit_page(self.report, self.edits, self.claims, self.sources, self.numbers, self.skipped, self.degraded)


def _restore(traced: Traced, state: list[Any]) -> None:
    """A pickle of format 1 has no audit, so its report is audited as it is opened."""
    values = dict(zip((one.name for one in fields(Traced)), state, strict=False))
    if "claims" not in values:
        audit = check(values["report"], values["sources"])
        written = {citation.source: citation.number for citation in values["citations"]}
        values |= {"claims": audit.claims, "numbers": [written.get(at, n) for at, n in enumerate(audit.numbers)]}
    for name, value in values.items():
        object.__setattr__(traced, name, value)


# Before Python 3.11.4, `dataclass` would replace a method of this name.
Traced.__setstate__ = _restore  # type: ignore[attr-defined]
