"""Inside the real DeepSearch."""

import asyncio
import inspect
import json
import subprocess
import sys
from importlib import metadata
from types import SimpleNamespace

import pytest
import tldextract

from factsieve import deepsearch
from tests.helpers import shapes, texts, upstream

HIDDEN = "<p hidden>x</p><p>shown</p>"


@pytest.fixture(autouse=True)
def _restored():
    yield
    deepsearch.uninstall()


def section(documents):
    return upstream.append_rule_coverage_to_core([], [SimpleNamespace(original_content=text) for text in documents])


def everything():
    documents, quote = texts.worst_case("zh"), texts.drifted(texts.sentences("zh", 3)[2])
    return [
        section(documents),
        upstream.outline_summary_text(documents[0]),
        upstream.extract_coverage_passages(
            content=documents[1], options=upstream.CoverageOptions(score_mode="absolute")
        ),
        upstream.extract_key_passages(content=documents[0], query="研发投入", title=""),
        upstream.find_similar_sentence(quote, documents[0], 0.9),
        upstream.classify_and_match(documents[0], quote),
        upstream.CitationVerifyResearch.find_matches(documents[0][:600], [quote], threshold=80),
    ]


def test_exact_changes_nothing_but_who_does_the_work():
    before, signature = everything(), inspect.signature(upstream.extract_coverage_passages)
    upstream.clear_cache()
    with deepsearch.install(exact=True) as installation:
        assert everything() == before
        assert inspect.signature(upstream.extract_coverage_passages) == signature
    assert upstream._extract_coverage_passages_cached.cache_info().misses == 0
    assert "report.evidence._append_rule_coverage_to_core" in installation.swapped
    assert installation.skipped["source_trace.add_source.add_source_references"] == "it has no exact mode"


def test_the_default_rules_hear_all_ten_documents():
    assert len(section(texts.worst_case("en"))[1]) < 10
    assert deepsearch.install().skipped == {}
    assert len(section(texts.worst_case("en"))[1]) == 10


def test_a_name_imported_earlier_is_reached_and_calls_nest():
    lead = upstream.outline_summary_text
    first = deepsearch.install()
    with deepsearch.install():
        with deepsearch.install(exact=True):
            assert lead(HIDDEN) == "xshown"
        assert lead(HIDDEN) == "shown"
    assert (lead(HIDDEN), deepsearch.installed()) == ("shown", first)
    first.undo()
    first.undo()
    assert (lead(HIDDEN), deepsearch.installed(), lead.__code__.co_name) == ("xshown", None, "outline_summary_text")


def test_before_deepsearch_is_imported(tmp_path):
    code = (
        "from factsieve import deepsearch; deepsearch.install()\n"
        "from openjiuwen_deepsearch.algorithm.report.report_rationale_fulltext import outline_summary_text\n"
        f"assert outline_summary_text({HIDDEN!r}) == 'shown'"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(("version", "swapped", "lead"), [("0.2.0", 0, "xshown"), ("0.1.10", 4, "shown")])
def test_other_releases(monkeypatch, version, swapped, lead):
    function = upstream.outline_summary_text
    monkeypatch.setattr(metadata, "version", lambda name: version)
    with pytest.warns(UserWarning, match=f"in {version} it swapped"):
        assert (len(deepsearch.install().swapped), function(HIDDEN)) == (swapped, lead)


def test_a_refused_page_does_not_cost_the_section(caplog):
    deep = shapes.PAGE + "<div>" * 600
    with deepsearch.install():
        assert upstream.outline_summary_text(deep) == ""
        assert list(section([deep, texts.document("en")])[1]) == [2]
    assert "depth of nested HTML" in caplog.text


@pytest.mark.parametrize("tracer", ["ours", "theirs, installed"])
def test_deepsearchs_checker_accepts_the_marks(monkeypatch, tracer):
    verifier, checker = (
        upstream.module(f"source_trace.{name}") for name in ("citation_verify_research", "citation_checker_research")
    )
    monkeypatch.setattr(tldextract, "extract", tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None))

    async def known_source(domain):  # with its source known, an exact match needs no model
        return "Example", True

    monkeypatch.setattr(verifier, "lookup_source", known_source)
    content = [
        {
            "index": n,
            "title": f"T[{n}] & co",
            "url": f"https://s{n}.example/a_(b)?c=1&d=2",
            "original_content": "公司全年营业收入增长20%。Costs at Acme fell 5% in 2024.",
        }
        for n in (1, 2)
    ]
    inputs = {
        "report": "公司全年营业收入增长20%。[citation:1][citation:2]Costs at Acme fell 5% in 2024 [citation:2].",
        "classified_content": content,
    }
    with deepsearch.install():
        result = (
            (deepsearch if tracer == "ours" else upstream.module("source_trace.source_tracer"))
            .SourceTracer(inputs)
            .add_source_to_report()
        )
        checked = json.loads(
            asyncio.run(
                checker.CitationCheckerResearch("none").checker({"article": result["modified_report"]}, result["datas"])
            )
        )
    assert [entry["reference_index"] for entry in checked["citation_messages"]["data"]] == [1, 2, 2]
    assert checked["checked_trace_source_report_content"].count("[checked_citation:") == 3
