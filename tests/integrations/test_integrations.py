import asyncio
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy
import pandas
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


@pytest.mark.parametrize(
    "metadata",
    [
        {"index": "news-2024"},
        {"index": -1, "page_starts": "iv"},
        {"index": numpy.arange(3), "title": numpy.arange(3), "page_starts": numpy.arange(3)},
        {"url": float("nan"), "title": pandas.NA, "index": pandas.NA, "publish_time": pandas.NaT},
    ],
)
def test_unrelated_metadata_is_left_alone(metadata):
    [document] = FactsieveCompressor(lead=0).compress_documents([Document(TEXTS[1], metadata=metadata)], "battery")
    nodes = [NodeWithScore(node=TextNode(text=TEXTS[1], metadata=metadata))]
    [node] = FactsievePostprocessor(lead=0).postprocess_nodes(nodes, query_str="battery")
    assert (document.page_content, node.text) == (KEPT, KEPT)
    assert document.metadata.keys() == node.metadata.keys() == {*metadata, "factsieve_spans"}


@pytest.mark.parametrize("adapter", [FactsieveCompressor, FactsievePostprocessor])
def test_an_adapter_survives_being_stored(adapter):
    made = adapter(budget=70, use_query=False)
    copies = adapter.model_validate(made.model_dump()), adapter.model_validate_json(made.model_dump_json())
    assert [(copy.budget, copy.use_query) for copy in (*copies, pickle.loads(pickle.dumps(made)))] == [(70, False)] * 3


@pytest.mark.parametrize("convert", [pandas.DataFrame.copy, pandas.DataFrame.convert_dtypes])
def test_a_data_frames_gaps_are_null(convert):
    rows = [{"content": "It sold 5 kg."}, {"title": "B", "url": "https://b.example/", "index": 7}]
    frame = convert(pandas.DataFrame(rows))
    for documents in (frame.to_dict("records"), frame["content"]):
        evidence = factsieve.select_evidence(documents, query=frame["title"][0])
        assert (evidence.titles[0], evidence.urls[0], [entry.position for entry in evidence.skipped]) == ("", "", [1])
