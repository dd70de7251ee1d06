"""A LangChain document compressor."""

from collections.abc import Callable, Sequence

try:
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document
except ImportError as error:
    raise ImportError("this adapter needs LangChain: pip install 'factsieve[langchain]'") from error

from factsieve.evidence.selection import BUDGET, LEAD, PER_DOCUMENT
from factsieve.integrations._shared import compress


class FactsieveCompressor(BaseDocumentCompressor):
    """Cuts each document down to its lead and passages, under one budget. The options are `select_evidence`'s."""

    model_config = {"extra": "forbid"}  # noqa: RUF012

    budget: int = BUDGET
    per_document: int = PER_DOCUMENT
    lead: int = LEAD
    length: Callable[[str], int] | None = None
    use_query: bool = True

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> Sequence[Document]:
        return [
            documents[at].model_copy(update={"page_content": text, "metadata": {**documents[at].metadata, **origin}})
            for at, text, origin in compress(documents, query, self)
        ]
