"""A LangChain document compressor."""

from collections.abc import Sequence

try:
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document
except ImportError as error:
    raise ImportError('this adapter needs LangChain: pip install ".[langchain]" in factsieve\'s folder') from error

from factsieve.integrations._shared import Sieve


class FactsieveCompressor(BaseDocumentCompressor, Sieve):
    """Cuts each document down to its lead and passages, under one budget."""

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> Sequence[Document]:
        return [
            documents[at].model_copy(update={"page_content": text, "metadata": {**documents[at].metadata, **origin}})
            for at, text, origin in self._compress(documents, query)
        ]
