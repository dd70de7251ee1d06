import asyncio
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import factsieve
from factsieve import attribute, trace
from tests.helpers import corpus
from tests.helpers.markdown import assert_traced_faithfully

SOURCES = [
    {
        "title": "Annual report",
        "url": "https://a.example/",
        "content": "Acme sales rose 5% in 2024.",
        "publish_time": "2025-01-02",
    },
    {"title": "年报", "content": "公司成本下降3%。"},
]
REPORT = "公司成本下降3%。Acme sales rose 5% in 2024.\n"

claims = st.sampled_from(["Acme sales rose 5% in 2024", "公司成本下降3%", "Acme sales rose 9% in 2024", "Calm words"])
wrapped = st.tuples(
    st.sampled_from(["{}", "{}", "**{}**", "[{}](https://b.example/)", "`{}`", "({})", "<b>{}</b>"]), claims
).map(lambda p: p[0].format(p[1]))
sentences = st.tuples(
    wrapped,
    st.sampled_from(["", "", "[citation:1]", " [citation:2,9]"]),
    st.sampled_from([". ", "。", "!", "。**", "", " [7]. "]),
).map("".join)
lines = st.tuples(
    st.sampled_from(["", "", "- ", "1. ", "> ", "## ", "    ", "  - "]),
    st.lists(sentences, min_size=1, max_size=3).map("".join),
).map("".join)
others = st.sampled_from(
    [
        "",
        "",
        "```",
        "---",
        "| a | b |\n|---|---|",
        "| 5% [citation:1] | b |",
        "## References",
        "[1] Old",
        "<!--",
        "<div>",
    ]
)
reports = st.tuples(st.lists(lines | others, max_size=8), st.sampled_from(["\n", "\r\n", "\n\n"])).map(
    lambda p: p[1].join(["Start.", *p[0]])
)


@given(reports, st.sampled_from(["links", "footnotes", "deepsearch"]))
def test_nothing_else_changes(report, style):
    assert_traced_faithfully(report, SOURCES, style)


@pytest.mark.corpus
def test_real_reports(data_folder):
    """Their sources are not in the data, so each report's own uncited claims stand in for them."""
    cited = 0
    for row in corpus.rows(data_folder, "reports"):
        found = [claim.sentence for claim in factsieve.recognize(row["markdown"]).claims]
        sources = [{"url": f"https://s{n}.example/", "content": "\n\n".join(found[n::3])} for n in range(3)]
        cited += len(assert_traced_faithfully(row["markdown"], sources).citations)
    assert cited > 300


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        (
            "links",
            "公司成本下降3%。[1]Acme sales rose 5% in 2024.[[2]](https://a.example/)\n\n## 参考文献\n\n[1] 年报\n\n[2] [Annual report](https://a.example/)\n",
        ),
        (
            "footnotes",
            "公司成本下降3%。[^1]Acme sales rose 5% in 2024.[^2]\n\n[^1]: 年报\n\n[^2]: [Annual report](https://a.example/)\n",
        ),
        (
            "deepsearch",
            "公司成本下降3%。[checked_citation:0][1]Acme sales rose 5% in 2024.[checked_citation:1][[2]](https://a.example/)\n\n"
            "## 参考文献\n\n[1]. 年报\n\n[2]. [Annual report](https://a.example/)\n",
        ),
    ],
)
def test_styles(style, expected):
    assert trace(REPORT, SOURCES, style=style).markdown == expected


def test_front_end_data():
    data = trace(REPORT, SOURCES, style="deepsearch").citation_data()
    claim = "Acme sales rose 5% in 2024."
    assert (data["code"], data["msg"], data["data"][0]["from"]) == (0, "success", "local")
    assert data["data"][1] == {
        **{
            "name": "",
            "url": "https://a.example/",
            "title": "Annual report",
            "content": claim,
            "chunk": claim,
            "source": "a.example",
        },
        **{"publish_time": "2025-01-02", "score": 1.0, "from": "web", "id": 1, "reference_index": 2},
    }


def test_reasons_and_lines():
    report = "Acme sales rose 50% in 2024 [citation:1].\n\nRents doubled [citation:9].\n\nOslo had 12 storms.\nAcme sales fell 5% in 2024.[4]"
    assert [(claim.line, claim.kind, claim.reason) for claim in trace(report, SOURCES).unsupported] == [
        (1, "contradicted", 'source 1 says "5%" where the claim says "50%"'),
        (3, "unknown_source", "its mark names source 9, which does not exist"),
        (5, "unsupported", "no source says this"),
        (6, "contradicted", 'source 1 says "rose" where the claim says "fell"'),
    ]


def test_a_mark_that_cannot_be_confirmed_is_kept():
    [unsure, sure] = trace("Shoppers grew cautious [citation:1]. Acme sales rose 5% [citation:1].", SOURCES).citations
    assert (unsure.verified, sure.verified, unsure.number, sure.number) == (False, True, 1, 1)


def test_parts_of_one_document_share_its_index_and_number():
    sources = [
        {"index": 3, "url": "https://a.example/", "content": text}
        for text in ("Acme sales rose 5%.", "Acme costs fell 3%.")
    ]
    traced = trace("Acme costs fell 3% [citation:3]. Acme sales rose 5%.", sources)
    assert [(c.source, c.number, c.verified) for c in traced.citations] == [(1, 1, True), (0, 1, True)]


def test_quotes_of_a_page_index_its_visible_text():
    [match] = attribute(
        "AT&T earned $5 billion.", ["<html><body><h1>News</h1><p>AT&amp;T earned <b>$5</b> billion.</p></body></html>"]
    )
    assert (match.source_text, match.quote_start, match.quote) == (
        "# News\n\nAT&T earned $5 billion.",
        8,
        "AT&T earned $5 billion.",
    )


def test_prepared_sources_and_results_are_plain():
    prepared = pickle.loads(pickle.dumps(factsieve.PreparedSources([*SOURCES, {"content": None}])))
    traced = trace(REPORT, prepared)
    assert traced == pickle.loads(pickle.dumps(traced)) == asyncio.run(factsieve.atrace(REPORT, prepared))
    assert json.loads(traced.to_json())["skipped"] == [{"position": 2, "reason": "its content is null"}]
    assert json.loads(factsieve.to_json(attribute("公司成本下降3%。", prepared))) == [
        {"source": 1, "quote": "公司成本下降3%。", "quote_start": 0, "quote_end": 9, "score": 1.0, "page": None}
    ]


def test_own_units():
    assert (
        attribute("The port moved 500 TEU.", factsieve.PreparedSources(["The port moved 500 tonnes."], units=["TEU"]))
        == []
    )


def test_bad_input():
    with pytest.warns(UserWarning, match=r"sources\[0\] was skipped: its content is null"):
        assert attribute("Sales rose 5%.", [{"content": None}]) == []
    with pytest.raises(ValueError, match="the report is empty"):
        trace(" \n", SOURCES)
    with pytest.raises(ValueError, match=r"sources\[0\]: index must be a whole number, not 'first'"):
        trace(REPORT, [{"index": "first", "content": "a"}])
    with pytest.raises(ValueError, match="style must be one of"):
        trace(REPORT, SOURCES, style="link")
    with pytest.raises(TypeError, match="llm must be"):
        trace(REPORT, SOURCES, "gpt")
    with pytest.raises(factsieve.LimitError, match="the claim's size"):
        attribute("sales " * 2000, SOURCES)
    assert "not checked" in trace("5 kg of " * 2000, SOURCES).unsupported[0].reason


def test_recognition_by_rules():
    report = (
        "# Up 5% in 2024\n\nSales rose 5%. It is a nice firm. It opened in March 2020. According to Li, demand is weak. "
        "Costs fell 3% [citation:1]. Rents fell 2%.[1] See Table 2 for more. Will it grow 9%?\n\n专家认为需求疲软。\n\n"
        "| a | b |\n|---|---|\n| sales rose | 5% |\n\n```\nsales rose 5%\n```\n\n## References\n\n[1] A report of 2024."
    )
    assert [claim.sentence for claim in factsieve.recognize(report).claims] == [
        *[
            "Sales rose 5%.",
            "It is a nice firm.",
            "It opened in March 2020.",
            "According to Li, demand is weak.",
            "专家认为需求疲软。",
        ]
    ]
