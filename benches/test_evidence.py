import os
from functools import partial

import pytest
import trafilatura
from resiliparse.extract.html2text import extract_plain_text

import factsieve
from benches import peers
from factsieve import deepsearch
from tests.helpers import corpus, shapes, texts, upstream

LANGUAGES = pytest.mark.parametrize("language", ["zh", "en"])


def extract_all(documents, module=deepsearch, **exact):
    return [
        module.extract_coverage_passages(module.outline_summary_tail_text(d, **exact), 128, **exact) for d in documents
    ]


@LANGUAGES
@pytest.mark.parametrize("tool", ["peer", "exact", "default", "select_evidence"])
def test_worst_case(cold, language, tool):
    tools = {
        "peer": partial(extract_all, module=upstream),
        "exact": partial(extract_all, exact=True),
        "default": extract_all,
        "select_evidence": lambda documents: factsieve.select_evidence(documents).passages,
    }
    assert all(cold(tools[tool], texts.worst_case(language), rounds=4 if tool == "peer" else 60))


@pytest.mark.corpus
@pytest.mark.parametrize("origin", ["cmrc2018", "drcd", "squad", "tatqa"])
@pytest.mark.parametrize("tool", ["peer", "exact", "default", "select_evidence"])
def test_real_text(cold, data_folder, origin, tool):
    def in_sections(documents):
        return [factsieve.select_evidence(documents[at : at + 10]).passages for at in range(0, len(documents), 10)]

    tools = {
        "peer": partial(extract_all, module=upstream),
        "exact": partial(extract_all, exact=True),
        "default": extract_all,
        "select_evidence": in_sections,
    }
    documents = [row["text"] for row in corpus.rows(data_folder, "facts") if row["origin"] == origin]
    assert any(cold(tools[tool], documents, rounds=3 if tool == "peer" else 40))


@pytest.mark.corpus
@pytest.mark.parametrize("origin", ["magic-html", "readability", "scrapinghub", "zh", "en"])
@pytest.mark.parametrize("tool", ["peer", "select_evidence"])
def test_articles(cold, data_folder, origin, tool):
    """By origin, and again by language. The peer only extracts the main text."""
    pages = [row["html"] for row in corpus.rows(data_folder, "articles") if origin in (row["origin"], row["lang"])]
    peer = partial(extract_plain_text, main_content=True)
    read = peer if tool == "peer" else lambda page: factsieve.select_evidence([page]).render()
    assert any(cold(lambda pages: [read(page) for page in pages], pages, rounds=7))


@LANGUAGES
@pytest.mark.parametrize("tool", ["peer", "exact", "default"])
def test_keyword_channel(cold, language, tool):
    extract = (
        upstream.extract_key_passages
        if tool == "peer"
        else partial(deepsearch.extract_key_passages, exact=tool == "exact")
    )
    query = {"zh": "华北地区研发投入增长情况", "en": "research spending growth in Ohio"}[language]
    assert all(cold(lambda documents: [extract(document, query) for document in documents], texts.worst_case(language)))


@LANGUAGES
@pytest.mark.parametrize("tool", ["peer", "select_evidence"])
def test_pages(cold, language, tool):
    """Real pages when FACTSIEVE_DATA names the evaluation data; generated ones otherwise."""
    if folder := os.environ.get("FACTSIEVE_DATA"):
        pages = [row["html"] for row in corpus.rows(folder, "pages") if row["lang"] == language]
    else:
        pages = [texts.page(language, seed) for seed in range(10)]
    read = trafilatura.extract if tool == "peer" else lambda page: factsieve.select_evidence([page]).render()
    assert any(cold(lambda pages: [read(page) for page in pages], pages, rounds=3))


@LANGUAGES
@pytest.mark.parametrize("tool", ["peer", "select_evidence"])
def test_query(cold, language, tool):
    """The peer is handed the sentences, which select_evidence has to find."""
    query = {"zh": "华北地区研发投入增长了多少？", "en": "How much did research spending grow in Ohio?"}[language]
    documents = texts.worst_case(language)
    if folder := os.environ.get("FACTSIEVE_DATA"):
        row = next(row for row in corpus.rows(folder, "questions") if row["lang"] == language)
        documents, query = row["documents"], row["questions"][0]["text"]
    if tool == "peer":
        sentences = [sentence for text in documents for sentence in deepsearch.split_into_sentences(text)]
        assert cold(peers.bm25s_search, sentences, query, rounds=5)
    else:
        assert cold(lambda given: factsieve.select_evidence(given, query=query, budget=500, lead=0).passages, documents)


@pytest.mark.parametrize("shape", [shape.__name__ for shape in shapes.ALL])
@pytest.mark.parametrize("tool", ["exact", "select_evidence"])
def test_ten_of_a_shape(cold, shape, tool):
    [text] = [make(10_000) for make in shapes.ALL if make.__name__ == shape]
    function = (
        partial(extract_all, exact=True) if tool == "exact" else lambda given: factsieve.select_evidence(given).leads
    )
    assert len(cold(function, [text + " " + "z" * at for at in range(10)], rounds=2)) == 10
