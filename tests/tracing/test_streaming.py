import pytest
from hypothesis import given
from hypothesis import strategies as st

import factsieve

SOURCES = factsieve.PreparedSources(
    [
        {"title": "A", "url": "https://a.example/", "content": "Acme sales rose 5% in 2024. Acme hired 300 staff."},
        "公司成本下降3%。",
    ]
)
BLOCKS = [
    *["# Acme", "## Borealis", "Sales rose 5% in 2024.", "It hired 300 staff.", "公司成本下降3%[citation:2]。", "---"],
    *[
        "Acme sales rose 9% in 2024 [citation:1].",
        "- Acme hired 300 staff.",
        "  公司成本下降3%。",
        "> Acme hired 300 staff.",
    ],
    *[
        "```",
        "```markdown",
        "<!--",
        "-->",
        "$$",
        "| a | b |\n|---|---|\n| Acme | 5% [citation:1] |",
        "===",
        "**References**",
    ],
]


def streamed(report, size, **options):
    stream = factsieve.TraceStream(SOURCES, **options)
    return [*(stream.feed(report[at : at + size]) for at in range(0, len(report), size)), stream.close()]


@given(
    st.lists(st.tuples(st.sampled_from(BLOCKS), st.sampled_from(["\n\n", "\n", "\r\n\r\n"])), min_size=1, max_size=12),
    st.integers(1, 60),
    st.sampled_from(["links", "footnotes", "deepsearch"]),
)
def test_the_joined_output_is_that_of_trace(blocks, size, style):
    report = "".join(block + gap for block, gap in blocks)
    assert "".join(streamed(report, size, style=style)) == factsieve.trace(report, SOURCES, style=style).markdown


def test_a_block_comes_out_once_the_next_has_a_line():
    pieces = streamed("公司成本下降3%。\n\nAcme hired 300 staff.\n\n公司成本下降3%。\n", 1)
    assert list(filter(None, pieces))[:2] == [
        "公司成本下降3%。[1]\n\n",
        "Acme hired 300 staff.[[2]](https://a.example/)\n\n",
    ]


def test_a_report_with_numbers_of_its_own_waits_for_its_list():
    report = "It was windy [1].\n\nAcme hired 300 staff.\n\nIt rained [2].\n\n[1] https://b.example/\n[2] https://c.example/\n"
    assert "".join(streamed(report, 5)) == factsieve.trace(report, SOURCES).markdown


def test_numbers_that_come_too_late_are_an_error_and_nothing_is_lost():
    stream = factsieve.TraceStream(SOURCES)
    assert "[[1]]" in stream.feed("Acme hired 300 staff.\n\nIt was calm.\n")
    stream.feed("\nIt rained [1].\n\n[1] https://b.example/\n")
    with pytest.raises(ValueError, match="references of its own"):
        stream.close()
    assert "staff.[[2]]" in stream.result.markdown
    with pytest.raises(ValueError, match="closed"):
        stream.feed("more")
