"""A LlamaIndex node postprocessor."""

from collections.abc import Callable

try:
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import NodeWithScore, QueryBundle
except ImportError as error:
    raise ImportError("this adapter needs LlamaIndex: pip install 'factsieve[llamaindex]'") from error

from factsieve.evidence.selection import BUDGET, LEAD, PER_DOCUMENT
from factsieve.integrations._shared import compress


class FactsievePostprocessor(BaseNodePostprocessor):
    """Cuts each node down to its lead and passages, under one budget. The options are `select_evidence`'s."""

    model_config = {"extra": "forbid"}  # noqa: RUF012

    budget: int = BUDGET
    per_document: int = PER_DOCUMENT
    lead: int = LEAD
    length: Callable[[str], int] | None = None
    use_query: bool = True

    @classmethod
    def class_name(cls) -> str:
        return "FactsievePostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        kept = []
        for at, text, origin in compress(nodes, query_bundle.query_str if query_bundle else None, self):
            node = nodes[at].node.model_copy(deep=True)
            node.set_content(text)
            node.metadata.update(origin)
            node.excluded_llm_metadata_keys += origin
            node.excluded_embed_metadata_keys += origin
            kept.append(NodeWithScore(node=node, score=nodes[at].score))
        return kept
