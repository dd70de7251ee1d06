import asyncio

import pytest

from factsieve import deepsearch

CONTENT = [
    {
        "index": 1,
        "title": "A [x] <b>",
        "url": "https://a.example/?p=1&q=2",
        "original_content": "公司营收增长20%。公司利润增长9%。",
    },
    {
        "index": 2,
        "title": "B",
        "url": "https://b.example/",
        "original_content": "公司成本下降5%。",
        "passage_text": "公司营收增长20%。",
    },
]
A = "[source_tracer_result][A &#91;x&#93; &lt;b&gt;](https://a.example/?p=1&q=2)"
B = "[source_tracer_result][B](https://b.example/)"


@pytest.mark.parametrize(
    ("report", "content", "expected"),
    [
        ("", CONTENT, (False, 0, 0, 0.0, "empty report")),
        ("好。", [], (False, 0, 0, 0.0, "no classified content")),
        ("# 题\n\n甲。[citation:1]乙。", CONTENT, (True, 1, 2, 0.5, "coverage insufficient")),
        ("甲[citation:1]。乙。" * 10, CONTENT, (False, 10, 20, 0.5, "coverage sufficient")),
    ],
)
def test_pre_check(report, content, expected):
    found = deepsearch.SourceTracer({"report": report, "classified_content": content}).pre_check_origin_coverage()
    assert found == dict(
        zip(["need_generate", "origin_count", "total_sentences", "coverage", "reason"], expected, strict=True)
    )


def test_the_tracer_adds_marks_only_after_its_research():
    tracer = deepsearch.SourceTracer(
        {"report": "公司成本下降5%。公司营收增长20%。[citation:1][citation:2]", "classified_content": CONTENT}
    )
    assert tracer.add_source_to_report()["modified_report"] == f"公司成本下降5%。公司营收增长20%。{A}{B}"
    asyncio.run(tracer.research_trace_source())
    result = tracer.add_source_to_report()
    assert result["modified_report"] == f"公司成本下降5%。{B}公司营收增长20%。{A}{B}"
    assert [(data["chunk"], data.get("_is_origin_data")) for data in result["datas"]] == [
        ("公司成本下降5%。", None),
        *[("公司营收增长20%。", True)] * 2,
    ]


def test_origin_data():
    assert deepsearch.generate_origin_report_data("Costs fell [citation:9]. 公司成本下降5%[citation:2]。", CONTENT) == {
        "modified_report": f"Costs fell. 公司成本下降5%{B}。",
        "origin_report_data": [
            {
                **{"url": "https://b.example/", "title": "B", "content": "公司成本下降5%。\n\n公司营收增长20%。"},
                **{"chunk": "公司成本下降5%。", "_sentence_position": 20, "_is_origin_data": True},
            }
        ],
    }


def test_a_captions_mark_vouches_for_its_chart():
    report = '```mermaid\npie\n```\n\n<div align="center">\n\n**图1 份额[citation:2]**\n\n</div>'
    [data] = deepsearch.generate_origin_report_data(report, CONTENT)["origin_report_data"]
    assert data["chunk"].startswith("```mermaid\npie")


def test_references_land_on_prose_and_in_order():
    chunks = ["The plant employs 120.", "公司营收增长20%", "Nobody wrote this."]
    records = [{"title": "B", "url": "https://b.example/", "chunk": chunk} for chunk in chunks]
    report, kept = deepsearch.add_source_references(
        "# 公司营收增长20%\n\n公司营收增长20%。The plant employs 1200. The plant employs 120.", records
    )
    assert report == f"# 公司营收增长20%\n\n公司营收增长20%。{B}The plant employs 1200. The plant employs 120.{B}"
    assert [record["chunk"] for record in kept] == [chunks[1], chunks[0]]


def test_the_reference_section_alone_is_taken_out():
    assert deepsearch.preprocess_report("正文。\n\n## 参考文献\n\n[1] 年报\n\n## 附录\n\n表。") == (
        "## 参考文献\n\n[1] 年报",
        "正文。\n\n## 附录\n\n表。\n\n",
    )
    assert deepsearch.preprocess_report("# 参考文献管理软件\n\n正文。") == ("", "# 参考文献管理软件\n\n正文。")


def test_search_records():
    long, short = ({"title": "t", "url": "u", "content": content} for content in ("营收增长。成本为12345元。", "好。"))
    found = deepsearch.preprocess_search_record({"search_record": [long, long, {"url": "u"}, short], "other": 1}, 11)
    assert [(part["index"], part["content"]) for part in found["search_record"]] == [
        (0, "营收增长。"),
        (1, "成本为12345元。"),
        (2, "好。"),
    ]
    assert (found["other"], deepsearch.preprocess_search_record({}, 5)) == (1, {})
