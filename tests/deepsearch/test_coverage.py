"""Each behaviour that DeepSearch's design names for the coverage channel, under both rule sets."""

from functools import partial
from types import SimpleNamespace

import pytest

from factsieve import deepsearch
from factsieve.deepsearch import CoverageOptions
from factsieve.deepsearch._coverage import MAX_CACHED_CHARS, cached_blocks

APART = "\n下面再看另一个方面的情况。\n"
TABLE = "| 地区 | 营收 |\n|---|---|\n| 华北 | 120亿元 |\n| 华南 | 340亿元 |"


@pytest.fixture(params=[False, True], ids=["default", "exact"])
def call(request):
    return lambda name, *args, **kwargs: getattr(deepsearch, name)(*args, **kwargs, exact=request.param)


@pytest.fixture
def extract(call):
    return partial(call, "extract_coverage_passages")


def texts(passages):
    return [passage.text for passage in passages]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("2024年3月15日公司发布了新品", {"date": 1}),
        ("第三季度与上半年的情况都不错", {"date": 2}),
        ("这片化石距今已有12024年了", {"number": 1}),
        ("去年和今年的情况并不相同", {"time": 2}),
        ("营收达到1.5万亿，价格为$100 million", {"number": 2}),
        ("we saw p<0.05 with n=1000 and r=0.85 at α=0.05", {"number": 4}),
        ("项目由华东科技集团股份有限公司承建", {"entity": 1}),
        ("他曾就职于北京大学附属医院多年", {"entity": 1}),
        ("OpenAI and NASA like the iPhone", {"entity": 3}),
        ("she worked at Goldman Sachs for a while", {"entity": 1}),
        ("it was sold by Apple, Microsoft, Google", {"entity": 3}),
        ("more is at https://a.example/report today", {"citation": 1}),
    ],
)
def test_features(extract, text, counts):
    [passage] = extract(text)
    assert {name: count for name, count in passage.features.items() if count and name != "structure"} == counts


@pytest.mark.parametrize(
    "text",
    [
        *[
            "",
            None,
            "首页",
            "联系我们",
            "# 2024年的重要标题和数字5%",
            "Home | News | About Us | Acme",
            "[1] [2] https://a.example/b",
        ],
        *[
            "目前情况良好，当前和近期都很稳定。",
            "Revenue increased. However, costs did too.",
            "it ended\rRevenue was fine",
        ],
        "a long and purely narrative paragraph, " * 5,
    ],
)
def test_noise_and_narrative_give_nothing(extract, text):
    assert extract(text) == []
    assert extract(text, options=CoverageOptions(score_mode="absolute")) == []


def test_weights_and_caps(extract):
    text = "1kg 2kg 3kg 4kg 5kg 6kg and 2020年 2021年 2022年 2023年 去年 今年 明年 本季度 NASA IBM BBC CNN https://a.example/"
    absolute, density = (extract(text, options=CoverageOptions(score_mode=mode))[0] for mode in ("absolute", "density"))
    assert absolute.features == {"number": 6, "date": 4, "time": 4, "entity": 4, "citation": 1, "structure": 1}
    assert absolute.score == 5 * 1 + 3 * 2 + 3 * 1.5 + 3 * 1.5 + 1 + 1
    assert density.score == 21 / len(text)


@pytest.mark.parametrize(("length", "structure"), [(39, 0), (40, 1), (800, 1), (1600, 0.5), (2400, 0)])
def test_structure_and_the_density_floor(extract, length, structure):
    [passage] = extract("5kg ".ljust(length, "z"), max_chars=9999)
    assert (passage.features["structure"], passage.score) == (structure, 1 / max(length, 40))


def test_density_beats_position_and_ties_go_to_the_earlier(extract):
    assert texts(extract(f"这里只有一个数字是5吨。{APART}2024年营收增长20%达9亿元。", 1)) == [
        "2024年营收增长20%达9亿元。"
    ]
    assert texts(extract(f"甲地的产量一共是5吨。{APART}乙地的产量一共是6吨。", 1)) == ["甲地的产量一共是5吨。"]


@pytest.mark.parametrize(
    ("window", "threshold", "indices"), [(0, 0, [2]), (1, 0, [1, 2, 3]), (2, 0, [0, 1, 2, 3, 4]), (2, 0.1, [2])]
)
def test_neighbours(extract, window, threshold, indices):
    text = (
        "甲地的产量一共是1吨。乙地的产量一共是2吨。2024年营收增长20%达9亿元。丙地的产量一共是3吨。丁地的产量一共是4吨。"
    )
    [passage] = extract(text, 1, window, options=CoverageOptions(expansion_density_threshold=threshold))
    assert (passage.source_indices, passage.score, passage.text.count("\n")) == (indices, 0.1, len(indices) - 1)


def test_islands_stay_apart_and_blocks_stop_at_five(extract):
    line = "".join(f"这个地方的产量是{n}吨。" for n in range(1, 8))
    found = extract(f"{line}{APART}另外一处的产量是99吨。", 128)
    assert [passage.source_indices for passage in found] == [[0, 1, 2, 3, 4], [5, 6], [8]]


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ("2024年营收为５亿元整。", "2024年营收为5亿元整。", 1),
        ("2025年营收100亿元，同比增长20%。", "2025年营收100 亿元，同比增加20％。", 1),
        ("2025年营收100亿元，同比增长20%。", "2025年公司实现营收100亿元，同比上涨20%。", 1),
        ("2024年共售出3 万台设备。", "2024年共售出3万台设备。", 1),
        ("本期的营业收入增长20%。", "本期的生产成本下降20%。", 2),
        ("2024年利润率提高20%。", "2024年利润率提高20个百分点。", 2),
        ("2024年的数值为1.5亿元。", "2024年的数值为15%。", 2),
        ("2023年营收100亿元，增长20%。", "2024年营收100亿元，增长20%。", 2),
    ],
)
def test_dedup(extract, first, second, kept):
    assert texts(extract(first + APART + second)) == [first, second][:kept]


def test_tables_are_whole_and_keep_their_bounds(extract):
    assert texts(extract(TABLE)) == [TABLE]
    assert texts(extract(f"前面是一段普通的叙述文字。\n{TABLE}\n后面也是普通的叙述文字。")) == [TABLE]
    assert texts(extract("| 营业收入 | 120亿元 |")) == ["| 营业收入 | 120亿元 |"]


def test_each_piece_of_a_long_table_has_its_header(extract):
    rows = "".join(f"\n| 地区{n} | {n}亿元 |" for n in range(100, 200))
    pieces = texts(extract(TABLE + rows, 128, 1, 9999, CoverageOptions(max_merge_span=1)))
    assert len(pieces) == 4
    assert all(piece.startswith("| 地区 | 营收 |\n|---|---|\n") and len(piece) <= 500 for piece in pieces)


def test_scripts_styles_and_comments_go_with_their_payload(call, extract):
    page = (
        "文" * 500
        + "。<script>2025年植入40%</script><style>2025年植入</style><!-- 2025年植入 -->2024年营收<b>增长</b>了20%。"
    )
    assert texts(extract(call("outline_summary_tail_text", page))) == ["2024年营收增长了20%。"]


def test_lead_and_tail_are_complements(call):
    text = "文" * 499 + "。2024年营收增长了20%。"
    assert (call("outline_summary_text", text), call("outline_summary_tail_text", text)) == (text[:500], text[500:])
    assert (call("outline_summary_text", text[:400]), call("outline_summary_tail_text", text[:400])) == (text[:400], "")


def test_the_document_budget_skips_what_is_too_long(extract):
    parts = ["2024年营收增长20%达9亿元。", "2023年" + "很" * 40 + "多，共5吨。", "另一处的产量是6吨多。"]
    assert texts(extract(APART.join(parts), max_chars=35)) == [parts[0], parts[2]]
    assert extract(parts[0], max_chars=0) == extract(parts[0], max_passages=0) == []


def test_fitting(call):
    assert call("fit_coverage_to_budget", ["甲" * 4, "乙" * 9, "丙" * 3], 8) == ["甲" * 4, "丙" * 3]
    assert call("fit_coverage_to_budget", ["甲" * 9, "乙"], 5) == ["甲" * 5]
    assert call("fit_coverage_to_budget", ["甲"], 0) == []


def test_only_the_exact_rules_cut_a_figure():
    assert deepsearch.fit_coverage_to_budget(["It was $4,250 million."], 11, exact=True) == ["It was $4,2"]
    assert deepsearch.fit_coverage_to_budget(["It was $4,250 million."], 16) == ["It was"]


def test_block_formats(call):
    assert call("build_coverage_passage_block", [(1, ["a", "b"]), (2, []), (3, ["c"])]) == (
        "===== COVERAGE PASSAGES =====\nDocument 1 coverage passages:\n- a\n- b\nDocument 3 coverage passages:\n- c"
    )
    assert call("build_coverage_passage_block", [(1, [])]) == ""
    assert call("format_key_passage_block", {"key_passages": [" a ", ""]}, 2) == "Document 2 key passages:\n- a"
    assert call("format_key_passage_block", {}, 1) == "Document 1 key passages:\n[]"


def test_a_section_gets_one_block_at_its_end(call):
    documents = [
        SimpleNamespace(original_content=text) for text in ("2024年很短。", "文" * 499 + "。2024年成本下降了20%。")
    ]
    block = "===== COVERAGE PASSAGES =====\nDocument 2 coverage passages:\n- 2024年成本下降了20%。"
    assert call("append_rule_coverage_to_core", ["key"], documents) == (["key", block], {2: ["2024年成本下降了20%。"]})
    assert call("append_rule_coverage_to_core", ["key"], documents[:1]) == (["key"], {})


def test_the_exact_rules_stop_extracting_once_the_budget_is_spent():
    cached_blocks.cache_clear()
    documents = [SimpleNamespace(original_content=f"{'z' * 500}{n}kg {'z' * 2000}") for n in range(8)]
    _, passages = deepsearch.append_rule_coverage_to_core([], documents, exact=True)
    assert ([len(found[0]) for found in passages.values()], cached_blocks.cache_info().misses) == ([1200] * 5, 5)


def test_the_cache_is_bounded_keyed_by_options_and_never_shared(extract):
    cached_blocks.cache_clear()
    first = extract("2024年营收增长了20%。")
    first[0].source_indices.append(9)
    first[0].features.clear()
    [second] = extract("2024年营收增长了20%。")
    assert (second.source_indices, second.features["date"]) == ([0], 1)
    extract("2024年营收增长了20%。", options=CoverageOptions(score_mode="absolute"))
    extract("z" * (MAX_CACHED_CHARS + 1))
    assert cached_blocks.cache_info() == (1, 2, 512, 2)


def test_anchors_and_normalising(call):
    assert call("extract_fact_anchors", "2024年，NASA去年花了20%") == {"2024年", "NASA", "去年", "20%"}
    assert call("normalize_content_for_dedup", " Ａ\r\n\tｂ５ ") == "A b5"


def test_the_default_rules_keep_raised_digits():
    assert deepsearch.normalize_content_for_dedup("10² ½") == "10² ½"


def test_keywords(call):
    assert call("extract_keywords", "新能源汽车 EV ev", "销量") == [
        *["新能源汽", "能源汽车", "新能源", "能源汽", "源汽车", "新能", "能源", "源汽", "汽车", "销量", "EV"],
    ]
    assert len(call("extract_keywords", "".join(map(chr, range(0x4E00, 0x4E30))))) == 30


def test_key_passages(call):
    plain, hit, figure = "天气" * 25, "电池" + "很好" * 25, "电池增长5%" + "很好" * 25
    text = f"{plain}\n\n{hit}\n\n{figure}"
    assert call("extract_key_passages", text, "电池") == [hit, figure]
    assert call("extract_key_passages", text, "电池", max_passages=1) == [figure]
    assert call("extract_key_passages", text, "光伏", max_passages=1) == [plain]


def test_windows_overlap(call):
    a, b, c = (letter * 39 + "。" for letter in "甲乙丙")
    assert call("split_passages", a + b + c, 80, 40) == [a + b, b + c]


@pytest.mark.parametrize(
    ("attempt", "error", "message"),
    [
        (lambda: deepsearch.extract_coverage_passages(b"x"), TypeError, "content must be a string, not bytes"),
        (lambda: deepsearch.extract_coverage_passages("x", "5"), TypeError, "max_passages must be an integer"),
        (lambda: deepsearch.extract_coverage_passages("x", options={}), TypeError, "options must be a CoverageOptions"),
        (lambda: deepsearch.extract_coverage_passages("x", exact="yes"), TypeError, "exact must be True or False"),
        (lambda: CoverageOptions(score_mode="densty"), ValueError, "score_mode must be one of 'density', 'absolute'"),
        (lambda: deepsearch.fit_coverage_to_budget("abc", 5), TypeError, "texts must be a list of strings"),
        (lambda: deepsearch.find_similar_sentence("a", "b", float("nan")), ValueError, "NaN"),
    ],
)
def test_bad_arguments(attempt, error, message):
    with pytest.raises(error, match=message):
        attempt()
