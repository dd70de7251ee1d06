"""A LlamaIndex node postprocessor."""

try:
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import NodeWithScore, QueryBundle
except ImportError as error:
    raise ImportError("this adapter needs LlamaIndex: pip install 'factsieve[llamaindex]'") from error

from factsieve.integrations._shared import Sieve


class FactsievePostprocessor(BaseNodePostprocessor, Sieve):
    """Cuts each node down to its lead and passages, under one budget."""

    @classmethod
    def class_name(cls) -> str:
        return "FactsievePostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        kept = []
        for at, text, origin in self._compress(nodes, query_bundle.query_str if query_bundle else None):
            node = nodes[at].node.model_copy(deep=True)
            node.set_content(text)
            node.metadata.update(origin)
            node.excluded_llm_metadata_keys += origin
            node.excluded_embed_metadata_keys += origin
            kept.append(NodeWithScore(node=node, score=nodes[at].score))
        return kept
