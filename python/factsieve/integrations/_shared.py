"""What both adapters do with the evidence."""

from collections.abc import Iterator, Sequence
from typing import Any

from factsieve._documents import DocumentLike
from factsieve.evidence.selection import select_evidence


def compress(
    documents: Sequence[DocumentLike], query: str | None, settings: Any
) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """For each document that keeps any text: its position, that text, and metadata that says where it came from."""
    evidence = select_evidence(
        documents,
        budget=settings.budget,
        per_document=settings.per_document,
        lead=settings.lead,
        length=settings.length,
        query=query if settings.use_query else None,
    )
    for entry in evidence.skipped:
        import warnings

        warnings.warn(f"document {entry.position} was skipped: {entry.reason}", stacklevel=3)
    for position, lead in enumerate(evidence.leads):
        passages = [passage for passage in evidence.passages if passage.document == position]
        if text := "\n\n".join(filter(None, [lead, *(passage.text for passage in passages)])):
            spans = [[0, len(lead)]] * bool(lead) + [list(span) for passage in passages for span in passage.spans]
            yield position, text, {"factsieve_spans": spans}
