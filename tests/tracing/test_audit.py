"""`check`: which claims a report has, which sources its marks name, and what is wrong with either."""

import asyncio
import pickle
import re

import pytest

import factsieve
from tests.helpers import corpus

ACME, BOREALIS = "Acme earned $40 million in 2024", "Borealis hired 300 staff in 2024"
SOURCES = [
    {"title": "Acme: annual results", "url": "https://a.example/r_(2024)", "content": f"{ACME}."},
    {"title": "Staffing", "url": "https://www.b.example/s?id=2", "content": f"{BOREALIS}. 青岚营收为86.4亿元。"},
    {"title": "Field notes, vol. 2", "content": "Corvex sold 900 pumps. Its hall covers 40 m²."},
]
A, B = SOURCES[0]["url"], SOURCES[1]["url"]


def audit(report, sources=SOURCES):
    claims = factsieve.check(report, sources).claims
    assert all(report[claim.start : claim.end] == claim.sentence for claim in claims)
    return [(claim.findings[0].kind if claim.is_miscited else claim.status, claim.cited) for claim in claims]


FORMS = [
    "{claim} [{n}].",
    "{claim}.【{n}】",
    "{claim}[citation:{n}].",
    "{claim} [ID:{position}].",
    "{claim}.<sup>{n}</sup>",
    "{claim}.<sup>[{n}]</sup>",
    "{claim}.{raised}",
    "{claim}^{n}^.",
    "{claim}.[[9]]({address})",
    "{claim} ([The 2019 story]({address}#part)).",
    "{claim}. [The 2019 story]({address})",
    "{claim} [source]({address}).",
    "{claim} [citation:The 2019 story]({address}).",
    "{claim} (Source: [The story]({address})).",
    "{claim} ({address}).",
    "{claim} <{address}>.",
    "{claim} ([story][s]).\n\n[s]: {address}",
    "{claim} [7].\n\n[7]: {address}",
    "{claim}.[^x]\n\n[^x]: See {address}.",
    "{claim} [5].\n\n## References\n\n[5] A story. {address}.",
    "{claim} [5].\n\n## References\n\n[5] A story\n{address}",
    "{claim} [5].\n\n## References\n\n[5] J. Roe (2024). {title}. Press.",
    "{claim} [2].\n\n## Key Citations\n\n- [Other](https://c.example/)\n- [A story]({address})",
    "{claim} [2].\n\n## References\n\n1. https://c.example/\n1. {address}",
    "```markdown\n# T\n\n{claim} [{n}].\n```\n",
    "---\ntitle: A 2019 story\n---\n\n---\n{claim} [{n}].\n\n---",
    "> {claim} [{n}].",
    "| Firm | 2024 |\n|---|---|\n| Acme | earned $40 million [{n}] |",
    "| Firm | 2024 | Source |\n|---|---|---|\n| Acme | earned $40 million | [A story]({address}) |",
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("position", "outcome"), [(0, "supported"), (1, "wrong_source")])
def test_each_form_of_mark_is_resolved_and_judged(form, position, outcome):
    source = SOURCES[position]
    values = {"n": position + 1, "raised": "¹²"[position], "address": source["url"], "title": source["title"]}
    assert audit(form.format(claim=ACME, position=position, **values)) == [(outcome, [position])]


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        (f"{BOREALIS} [1](http://b.example/s/?utm_source=x&id=2#top).", [("supported", [1])]),
        (f"{BOREALIS} [1](https://b.example/s?id=3).", [("unknown_source", [])]),
        (f"{BOREALIS} [1].\n\n[1] Staffing. https://made-up.example/", [("unknown_source", [])]),
        (f"{ACME} [4]. {BOREALIS}.[^gone]", [("dangling_mark", []), ("dangling_mark", [])]),
        (f"{ACME} [1; 2].", [("wrong_source", [0, 1])]),
        (f"{ACME}. [Acme earned $90 million in 2024.]({A})", [("supported", []), ("contradicted", [0])]),
        (f"{ACME} [1][4].", [("dangling_mark", [0])]),
        (f"{ACME} [1][3].", [("wrong_source", [0, 2])]),
        (f"{ACME} [1], and {BOREALIS} [2].", [("supported", [0, 1])]),
        (f"{ACME} [2], and {BOREALIS} [1].", [("wrong_source", [1, 0])]),
        (f"{ACME}, and {BOREALIS} [1, 2].", [("supported", [0, 1])]),
        (f"{ACME} [1], and {BOREALIS}.", [("supported", [0])]),
        (f"{ACME}, and {BOREALIS} [1].", [("wrong_source", [0])]),
        (f"{ACME} [1], and hired 300 staff in 2024 [2].", [("unconfirmed", [0, 1])]),
        (f"[Acme]({A}) earned $40 million in 2024.", [("supported", [0])]),
        (f"Acme [earned $90 million]({A}) in 2024.", [("contradicted", [0])]),
        (f"{ACME} [web:7]. {BOREALIS}:contentReference[oaicite:3]{{index=3}}.", [("supported", [])] * 2),
        ("Its hall covers 40 m².", [("supported", [])]),
        (
            "| 公司 | 营收（亿元） |\n|---|---|\n| 青岚 | 86.4 |\n| 青岚 | 68.4 |",
            [("supported", []), ("contradicted", [])],
        ),
        ("单位：万元\n\n| 序号 | 公司 | 营收 | 备注 |\n|-|-|-|-|\n| 1 | 青岚 | 864,000 | - |", [("supported", [])]),
        ("## Acme earned $90 million in 2024\n\n## Top 10 firms of 2024", [("contradicted", [])]),
        ("This report finds that Acme is bankrupt. This report has two parts.", [("unconfirmed", [])]),
        ("<div>Acme earned $90 million in 2024.</div>", [("contradicted", [])]),
        ("**Outlook and risks**\n\nThe reasons are:\n\n$$a = 5 + b$$\n\nWhy now?", []),
    ],
)
def test_reports(report, expected):
    assert audit(report) == expected


@pytest.mark.parametrize(
    "report",
    [
        "Borealis did well:\n\n- Staff were calm.\n- Costs were low.\n- Sales rose 5% in 2024.",
        "Borealis did well. Staff were calm. Costs were low. Sales rose 5% in 2024.",
        "**Borealis results**\n\nSales rose 5% in 2024.",
        "| Firm | exports pumps |\n|---|---|\n| Acme | ✗ |",
        "| Firm | 2024 sales |\n|---|---|\n| Acme | ↓5% |",
        "Acme sales in 2024: ▼ 5%.",
        "The following year, Acme exported nothing.",
    ],
)
def test_what_surrounds_a_claim_is_part_of_it(report):
    assert (
        audit(report, ["Acme sales rose 5% in 2024. Acme exports pumps.", "Acme 2024 sales: 5%."])[-1][0] != "supported"
    )


def test_a_wrong_source_names_the_right_one():
    [claim] = factsieve.check(f"\n{ACME} [2].", SOURCES).claims
    assert (claim.status, claim.line, claim.findings[0].source) == ("unsupported", 2, 0)
    assert claim.reason == "source 1 supports it, and is not the one cited"


@pytest.mark.parametrize("style", ["links", "footnotes", "deepsearch"])
def test_our_own_output_passes(style):
    sources = [*SOURCES, "Dunmore mined 212 tonnes.", {"url": "http://[::1]:80/a$b", "content": "Elm fell 3%."}]
    traced = factsieve.trace(
        f"{BOREALIS}. Corvex sold 900 pumps. {ACME}. Dunmore mined 212 tonnes. Elm fell 3%.", sources, style=style
    )
    assert audit(traced.markdown, sources) == [("supported", [position]) for position in (1, 2, 0, 3, 4)]
    assert factsieve.check(traced.markdown, sources).numbers == traced.numbers == [3, 1, 2, 4, 5]


def test_trace_has_the_same_audit():
    report = f"{ACME} [2]. {BOREALIS}.\n\n| Firm | Sales |\n|---|---|\n| Acme | $7 million |"
    checked, traced = asyncio.run(factsieve.acheck(report, SOURCES)), factsieve.trace(report, SOURCES)
    assert (checked.ok, checked.claims, len(traced.unsupported)) == (False, traced.claims, 2)
    assert pickle.loads(pickle.dumps(checked)) == checked


def test_a_judge_settles_wording_but_no_conflict():
    class Agreeable:
        def entailment(self, pairs):
            return [1.0] * len(pairs)

    claims = factsieve.check(
        "Corvex flogged 900 pumps [3]. Corvex sold 800 pumps [3].", SOURCES, judge=Agreeable()
    ).claims
    assert [(claim.status, claim.decided_by) for claim in claims] == [("supported", "judge"), ("contradicted", "rules")]


def test_results_grow_with_the_marks_of_a_sentence_and_not_their_square():
    results = [factsieve.trace(f"{ACME} [citation:1], " * count, SOURCES) for count in (300, 600)]
    for write in (factsieve.Traced.to_json, factsieve.Traced.to_html):
        assert len(write(results[1])) < 2.2 * len(write(results[0]))


@pytest.mark.corpus
def test_every_mark_of_real_reports_is_resolved(data_folder):
    for row in corpus.rows(data_folder, "reports"):
        entries = re.findall(r"(?m)^\[(\d+)\] (https?://\S+)", row["markdown"])
        body = row["markdown"][: row["markdown"].index(f"[1] {entries[0][1]}")]
        checked = factsieve.check(row["markdown"], [{"url": url, "content": "Nothing."} for _, url in entries])
        assert max(claim.end for claim in checked.claims) <= len(body)
        for mark in re.finditer(r"\[(\d{1,2})\]", body):
            cited = [at for claim in checked.claims if claim.start <= mark.start() < claim.end for at in claim.cited]
            assert int(mark[1]) - 1 in cited, (row["id"], body[mark.start() - 60 : mark.end() + 20])


@pytest.mark.parametrize("report", ["Acme failed.", "Acme did well.", "Acme did not."])
def test_a_very_short_sentence_is_still_a_claim(report):
    assert factsieve.check(report, ["It rained."]).ok is False
