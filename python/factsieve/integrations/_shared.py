"""What both adapters do with the evidence."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from pydantic import BaseModel, ConfigDict

from factsieve._documents import DocumentLike
from factsieve.evidence.selection import BUDGET, LEAD, PER_DOCUMENT, select_evidence


class Sieve(BaseModel):
    """The options of `select_evidence`. Both frameworks build on pydantic."""

    model_config = ConfigDict(extra="forbid")

    budget: int = BUDGET
    per_document: int = PER_DOCUMENT
    lead: int = LEAD
    length: Callable[[str], int] | None = None
    use_query: bool = True

    def _compress(
        self, documents: Sequence[DocumentLike], query: str | None
    ) -> Iterator[tuple[int, str, dict[str, Any]]]:
        """For each document that keeps any text, the most relevant first: its position, that text, and its spans."""
        evidence = select_evidence(
            documents,
            budget=self.budget,
            per_document=self.per_document,
            lead=self.lead,
            length=self.length,
            query=query if self.use_query else None,
        )
        for entry in evidence.skipped:
            warnings.warn(f"document {entry.position} was skipped: {entry.reason}", stacklevel=3)
        by_document = {at: list(own) for at, own in groupby(evidence.passages, lambda passage: passage.document)}
        for position in sorted(range(len(documents)), key=lambda at: -evidence.relevance[at]):
            lead, passages = evidence.leads[position], by_document.get(position, [])
            if text := "\n\n".join(filter(None, [lead, *(passage.text for passage in passages)])):
                spans = [[0, len(lead)]] * bool(lead) + [list(span) for passage in passages for span in passage.spans]
                yield position, text, {"factsieve_spans": spans}
