import random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factsieve import deepsearch
from tests.helpers import corpus, shapes, texts, tricky, upstream
from tests.helpers.parity import assert_same, assert_same_on_document, parameters

TRAPS = [
    *[
        "１２kg a１２ a12",
        "5\x1ckg",
        "123abc 1.25x 1.5x",
        "1,234,5678x 1,234x 1,234kg v1.2 5Very",
        "R 2=0.5 R²=.7 5pp<.05 x195 CI",
    ],
    *[
        "5bps 5kWh 5mmHg 5mmol 5mg/L 5mg/dL 95% CI 95 CI 5万元",
        "2024-01-023 12024年",
        "北京大学研究院和清华大学",
        "at Éclair and at CaféBar",
    ],
    *[
        "<script\u0301>x</script>y",
        "<script²>x</script>y",
        "<ſcript>x</script>y",
        "<scrİpt>x</script>y",
        "<scrıpt>x</script>y",
    ],
    *[
        "<script>a</style>b</SCRIPT >c",
        "<!--<script>-->a</script>b",
        "<br/>a<br />b",
        "<<b>b>x",
        "a \0 b",
        "a!?b. c.d 3.5 e.",
    ],
    *[
        "sold ５kg today\n-\nsold 5kg today",
        "up １kg ２kg aa\n-\nup 1kg 2kg bb",
        "up 1kg 2kg bb\n-\nup １kg ２kg aa",
        "😀" * 7 + "5kg",
    ],
    *[
        "\n".join("5kg " + "z" * n for n in (797, 798, 805)),
        "z" * 500 + "sold <<b>b>5kg today",
        "(" + "x" * 80 + "2020" + "y" * 80 + ")",
    ],
    *[
        "(" + "x" * 81 + "2020)",
        "北" * 25 + "大学",
        "so n=123.45 and n=678.91\n-\nn=123 or 45, n=678 or 91",
        "| " + "h" * 600 + " |\n|-|\n| 5kg |",
    ],
]


@pytest.mark.parametrize("text", TRAPS)
def test_known_traps(text):
    assert_same_on_document(text)


@pytest.mark.parametrize("shape", shapes.ALL, ids=lambda shape: shape.__name__)
def test_shapes(shape):
    assert_same_on_document(shape(1500))


@pytest.mark.parametrize(
    "name", [n for n in deepsearch.__all__ if "exact" in str(getattr(getattr(deepsearch, n), "__kwdefaults__", ""))]
)
def test_signatures(name):
    assert parameters(getattr(deepsearch, name)) == parameters(getattr(upstream, name))


def test_blocks_that_nearly_repeat():
    rng = random.Random(0)
    for _ in range(1500):
        assert_same("extract_coverage_passages", tricky.near_repeats(rng), 128, 1, rng.choice([60, 150, 1200]))


def test_every_unit():
    units = upstream.module(upstream.MODULES[0])._ALL_SUFFIX_UNITS
    assert_same("extract_fact_anchors", " ".join(f"{at}{unit}" for at, unit in enumerate(units)))


@given(tricky.text | tricky.documents)
def test_any_document(text):
    assert_same_on_document(text)


@given(
    tricky.documents,
    st.tuples(st.integers(-1, 8), st.integers(-1, 4), st.integers(-1, 300)),
    st.tuples(st.integers(-1, 6), st.sampled_from([0, 0.05, 0.2, -1.0]), st.sampled_from(["density", "absolute"])),
)
def test_coverage_options(text, limits, options):
    assert_same("extract_coverage_passages", text, *limits, upstream.CoverageOptions(*options))


@given(tricky.documents, tricky.text, st.integers(-2, 6), st.integers(-5, 120), st.integers(-5, 60))
def test_keyword_options(text, query, count, length, overlap):
    assert_same("split_passages", text, length, overlap)
    assert_same("extract_keywords", query, text)
    assert_same("extract_key_passages", text, query, "", count, length)
    assert_same("outline_summary_text", text, length)
    assert_same("outline_summary_tail_text", text, length)


@given(st.lists(tricky.text, max_size=5), st.integers(-1, 200))
def test_budget_and_blocks(passages, budget):
    assert_same("fit_coverage_to_budget", passages, budget)
    assert_same("build_coverage_passage_block", [(1, passages), (2, []), (3, passages[:1])])
    for info in ({"key_passages": passages}, {"key_passages": "".join(passages)}, {"passage_text": "".join(passages)}):
        assert_same("format_key_passage_block", info, 2)


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_whole_section(language):
    documents = [SimpleNamespace(original_content=text) for text in [None, "short", *texts.worst_case(language)]]
    assert_same("append_rule_coverage_to_core", ["a key block"], documents)


def test_a_lone_surrogate_comes_back_as_the_replacement_character():
    [passage] = deepsearch.extract_coverage_passages("sold 5kg\ud800 now", exact=True)
    assert passage.text == "sold 5kg\ufffd now"


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "field"), [("facts", "text"), ("pages", "html"), ("pages", "text"), ("reports", "markdown")]
)
def test_real_documents(data_folder, name, field):
    for row in corpus.rows(data_folder, name):
        assert_same_on_document(row[field] or "")
        assert_same("append_rule_coverage_to_core", [], [SimpleNamespace(original_content=row[field])])


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["attribution", "attribution_partial"])
def test_real_sources(data_folder, name):
    for content in {source["content"] for row in corpus.rows(data_folder, name) for source in row["sources"]}:
        assert_same_on_document(content)
