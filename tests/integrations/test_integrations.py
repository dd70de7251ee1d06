import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from langchain_core.documents import Document
from llama_index.core.schema import MetadataMode, NodeWithScore, TextNode

import factsieve
from factsieve.integrations.langchain import FactsieveCompressor
from factsieve.integrations.llamaindex import FactsievePostprocessor
from tests.helpers.paths import EXAMPLES

TEXTS = ["Lunch was good.", "It was calm. Acme sales rose 5% in 2024. It stayed calm. The battery is stable."]
KEPT = "Acme sales rose 5% in 2024.\n\nThe battery is stable."


def test_langchain():
    documents = [
        Document(text, metadata={"source": "https://a.example/", "title": "A"}, id=str(n))
        for n, text in enumerate(TEXTS)
    ]
    compressor = FactsieveCompressor(lead=0)
    [kept] = compressor.compress_documents(documents, "battery")
    assert (kept.id, kept.page_content, kept.metadata["factsieve_spans"]) == ("1", KEPT, [[13, 40], [57, 79]])
    assert (asyncio.run(compressor.acompress_documents(documents, "battery")), documents[1].page_content) == (
        [kept],
        TEXTS[1],
    )
    assert "[1] [A](https://a.example/)" in factsieve.trace("Acme sales rose 5% in 2024.", documents).markdown


def test_llamaindex():
    nodes = [
        NodeWithScore(node=TextNode(text=text, metadata={"url": "https://a.example/"}), score=0.5) for text in TEXTS
    ]
    [kept] = FactsievePostprocessor(lead=0).postprocess_nodes(nodes, query_str="battery")
    assert (kept.node_id, kept.score, nodes[1].text) == (nodes[1].node_id, 0.5, TEXTS[1])
    assert kept.node.get_content(MetadataMode.LLM) == f"url: https://a.example/\n\n{KEPT}"
    assert "[[1]](https://a.example/)" in factsieve.trace("Acme sales rose 5% in 2024.", nodes).markdown


def test_documents_are_ranked_by_the_query():
    documents = [Document(text) for text in TEXTS]
    assert [kept.page_content for kept in FactsieveCompressor().compress_documents(documents, "battery")] == TEXTS[::-1]


@pytest.mark.parametrize("adapter", [FactsieveCompressor, FactsievePostprocessor])
def test_a_mistyped_option_is_refused(adapter):
    with pytest.raises(ValueError, match="bugdet"):
        adapter(bugdet=5)


def test_the_dask_example():
    Path("jobs.jsonl").write_text(
        "\n".join([*(json.dumps({"id": n, "documents": [f"售出{n}吨。"]}) for n in range(5)), "{oops"])
    )
    subprocess.run([sys.executable, EXAMPLES / "dask_batch.py", "jobs.jsonl", "out"], check=True, timeout=120)
    *records, bad = map(json.loads, Path("out/0.jsonl").read_text(encoding="utf-8").splitlines())
    assert ([record["leads"] for record in records], "error" in bad) == ([[f"售出{n}吨。"] for n in range(5)], True)
