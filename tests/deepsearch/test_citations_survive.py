"""DeepSearch's own tracer and checker, with its own client on a loopback model, with and without `install()`."""

import ast
import asyncio
import json
import re

import pytest
import tldextract

from factsieve import deepsearch
from tests.helpers import upstream
from tests.helpers.server import streamed

CLAIM = "Margins at Acme were 35.2% last year"
SOURCE = "Last year Acme had a margin of 35.2% on its pumps."


def source(content=SOURCE, **fields):
    return {"index": 1, "title": "Review", "url": "https://a.example/r", "original_content": content, **fields}


@pytest.fixture
def checked(server, monkeypatch):
    """`quotes` maps each true claim to the words for which the model accepts it. It adds marks to `uncited`."""
    tracer, verifier, checker = (
        upstream.module(f"source_trace.{name}")
        for name in ("source_tracer", "citation_verify_research", "citation_checker_research")
    )
    from openjiuwen_deepsearch.config.config import LLMConfig
    from openjiuwen_deepsearch.llm.llm_wrapper import create_llm_obj

    async def unknown_source(*_):
        return "", False

    monkeypatch.setattr(tldextract, "extract", tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None))
    for name in ("lookup_source", "save_mapping"):  # these keep a database
        monkeypatch.setattr(verifier, name, unknown_source)

    def run(report, sources, quotes, uncited=()):
        def verdict(item):
            needed = [quote for claim, quote in quotes.items() if claim in item["fact"]]
            is_true = needed and all(quote in item["citation_content"] for quote in needed)
            return {"source": "Site", "marked_citation_content": needed if is_true else [], "score": int(bool(is_true))}

        def model(request):
            asked = request["messages"][-1]["content"]
            if items := re.search(r"<datas>\n(.*)\n</datas>", asked, re.DOTALL):
                return streamed(json.dumps([verdict(item) for item in ast.literal_eval(items[1])]))
            matches = [{"sentence": sentence, "matched_source_indices": [0]} for sentence in uncited]
            return streamed(json.dumps({"sentences": list(uncited), "source_traced_results": matches}))

        async def pipeline():
            config = LLMConfig(model_name="m", base_url=server.url, api_key=bytearray(b"none"))
            verifier.llm_context.set({"m": create_llm_obj(config)})
            own = tracer.SourceTracer({"report": report, "classified_content": sources, "llm_model_name": "m"})
            await own.research_trace_source()
            traced = own.add_source_to_report()
            article = {"article": traced["modified_report"]}
            return json.loads(await checker.CitationCheckerResearch("m").checker(article, traced["datas"]))

        server.script[:] = [model]
        result = asyncio.run(pipeline())
        return result["checked_trace_source_report_content"], result["citation_messages"]["data"]

    return run


def with_address(url):
    return f"{CLAIM} [citation:1].", [source(url=url)], {CLAIM: "a margin of 35.2%"}


def with_quote(content, quote):
    return f"{CLAIM} [citation:1].", [source(content)], {CLAIM: quote}


RIGHT_CITATIONS = {
    "windows": with_address(r"C:\Users\Dana's files\report (final).pdf"),
    "windows, forward": with_address("D:/资料/年报 2024.pdf"),
    "share": with_address(r"\\files\c$\reports\q3_review.docx"),
    "posix": with_address("/srv/my files/report (2).pdf"),
    "figure alone": with_quote(SOURCE, "35.2%"),
    "figure after a denial": with_quote("Acme's margin did not fall below 35.2% last year.", "35.2%"),
    "short name": with_quote(SOURCE, "Acme"),
    "part of a figure's words": with_quote("Acme made 35.2 percentage points of margin.", "35.2"),
    "unrelated negation": with_quote("Acme has no debt and its margin was 35.2%.", "its margin was 35.2%"),
    "negated adverb": with_quote("Not surprisingly Acme's margin was 35.2%.", "Acme's margin was 35.2%"),
    "chinese negation": with_quote("Acme的无糖饮料利润率为35.2%。", "饮料利润率为35.2%"),
    "shared index": (
        f"{CLAIM}, with 40 staff [citation:1].",
        [source(), source("Its staff number 40."), source("It rained.")],
        {CLAIM: "35.2%", "40 staff": "staff number 40"},
    ),
    "title": (
        f"{CLAIM} [citation:1].",
        [source(title='AT&T\'s "R&D" > 5%, x < 3, Q&notes, P&L; more')],
        {CLAIM: "35.2%"},
    ),
    "mark in mid-sentence": (
        f"{CLAIM} [citation:1], and staff numbered 40 [citation:2].",
        [source(), source(f"{SOURCE} It had 40 staff.", index=2, url="https://b.example/")],
        {CLAIM: "35.2%", "staff numbered 40": "40 staff"},
    ),
    "cell": (f"| Firm | Note |\n|---|---|\n| Acme | {CLAIM} [citation:1] |", [source()], {CLAIM: "35.2%"}),
    "heading": (f"## {CLAIM} [citation:1]\n\nIt rained.", [source()], {CLAIM: "35.2%"}),
    "new mark": ("天气晴朗。公司利润率为35.2%。", [source()], {"利润率": "35.2%"}, ["公司利润率为35.2%。"]),
    "new mark beside a path": (
        "公司有员工40人[citation:2]。公司利润率为35.2%。",
        [source(), source("员工40人。", index=2, url=r"C:\My files\a (1).pdf")],
        {"利润率": "35.2%", "员工": "40人"},
        ["公司利润率为35.2%。"],
    ),
}


@pytest.mark.parametrize("case", RIGHT_CITATIONS.values(), ids=RIGHT_CITATIONS)
def test_the_default_rules_keep_what_deepsearch_keeps(checked, case):
    _, plain = checked(*case)
    with deepsearch.install():
        report, ours = checked(*case)
    assert plain
    assert [(one["url"], one["title"]) for one in ours] == [(one["url"], one["title"]) for one in plain]
    assert report.count("[checked_citation:") == len(plain)


@pytest.mark.parametrize("url", [r"C:\a\(1).pdf", r"C:\a).pdf", "C:\\folder\\", r"\\host\a\[x](javascript:y)<b>.pdf"])
def test_an_awkward_path_is_still_a_file_and_stays_text(checked, url):
    with deepsearch.install():
        report, [kept] = checked(*with_address(url))
    assert (kept["from"], "<b>" in report, "](javascript" in report) == ("local", False, False)


@pytest.mark.parametrize(
    ("content", "quote"),
    [
        ("Acme's margin was 135.2%.", "35.2%"),
        ("Acme did not raise its margin to 35.2%.", "raise its margin to 35.2%"),
        ("There is no sign that the margin was 35.2%.", "the margin was 35.2%"),
    ],
)
def test_a_misquotation_still_loses_its_mark(checked, content, quote):
    with deepsearch.install():
        assert checked(*with_quote(content, quote))[1] == []
