"""Search results as their services return them, and what a page says of itself."""

import json
from types import SimpleNamespace

import pytest

import factsieve
from factsieve.cli import main

SHORT, FULL, URL = "Acme is a company.", "Acme is a company. Acme earned $40 million.", "https://a.example/"
RESPONSES = {
    "tavily": {
        "query": "acme",
        "results": [{"title": "T", "url": URL, "content": SHORT, "raw_content": FULL, "published_date": "2024"}],
    },
    "tavily without raw content": {
        "results": [{"title": "T", "url": URL, "content": FULL, "raw_content": None, "published_date": "2024"}]
    },
    "exa": {"results": [{"title": "T", "url": URL, "text": FULL, "highlights": [SHORT], "publishedDate": "2024"}]},
    "bocha": {
        "code": 200,
        "data": {
            "webPages": {
                "value": [{"name": "T", "url": URL, "snippet": SHORT, "summary": FULL, "datePublished": "2024"}]
            }
        },
    },
    "searxng": {"results": [{"title": "T", "url": URL, "content": FULL, "publishedDate": "2024"}], "answers": []},
}


@pytest.mark.parametrize("service", RESPONSES)
def test_a_whole_response(service, tmp_path, capfd):
    assert factsieve.PreparedSources(RESPONSES[service]).documents == [factsieve.Document(FULL, "T", URL, None, "2024")]
    (tmp_path / "results.json").write_text(json.dumps(RESPONSES[service]))
    assert (main(["evidence", "results.json"]), "$40 million" in capfd.readouterr().out) == (0, True)


def test_an_sdks_objects():
    response = SimpleNamespace(results=[SimpleNamespace(title="T", url=URL, text=None, highlights=[SHORT, "It grew."])])
    assert factsieve.select_evidence(response).texts == [f"{SHORT}\n\nIt grew."]


def test_a_passage_record_shows_its_passage():
    records = [{"original_content": FULL, "passage_text": SHORT}, {"original_content": FULL, "passage_text": ""}]
    assert factsieve.select_evidence(records).texts == [SHORT, FULL]


@pytest.mark.parametrize(
    "date",
    [
        '<meta property="article:published_time" content="2024-05-06">',
        '<script type="application/ld+json">{"datePublished": "2024-05-06"}</script>',
        '<time pubdate datetime="2024-05-06"></time>',
    ],
)
def test_a_page_fills_a_missing_title_and_date(date):
    page = f"<html><head><title> Acme &amp;\n Co </title>{date}</head><body><p>{FULL}</p></body></html>"
    sources = [page, {"content": page, "title": "Mine", "publish_time": "2020"}]
    found = [(source.title, source.publish_time) for source in factsieve.PreparedSources(sources).documents]
    assert found == [("Acme & Co", "2024-05-06"), ("Mine", "2020")]
    assert factsieve.select_evidence(sources).titles == ["Acme & Co", "Mine"]
