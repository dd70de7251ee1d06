"""A LlamaIndex node postprocessor."""

from typing import Any

try:
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import NodeWithScore, QueryBundle
    from pydantic import model_validator
except ImportError as error:
    raise ImportError('this adapter needs LlamaIndex: pip install ".[llamaindex]" in factsieve\'s folder') from error

from factsieve.integrations._shared import Sieve


class FactsievePostprocessor(BaseNodePostprocessor, Sieve):
    """Cuts each node down to its lead and passages, under one budget."""

    @classmethod
    def class_name(cls) -> str:
        return "FactsievePostprocessor"

    @model_validator(mode="before")
    @classmethod
    def _without_class_name(cls, fields: Any) -> Any:
        """LlamaIndex adds it to every dump, and it is no option."""
        return (
            {key: value for key, value in fields.items() if key != "class_name"} if isinstance(fields, dict) else fields
        )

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
