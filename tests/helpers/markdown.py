"""What tracing must never do to a report, judged by an independent Markdown parser."""

from markdown_it import MarkdownIt

import factsieve

PARSER = MarkdownIt("commonmark").enable("table")


def blocks(markdown):
    return [
        (token.type, token.tag, token.content if token.type in ("fence", "code_block") else "")
        for token in PARSER.parse(markdown)
    ]


def assert_traced_faithfully(report, sources, style="links"):
    traced = factsieve.trace(report, sources, style=style)
    restored, marked = traced.markdown, report
    for start, end, text in traced.edits:
        assert restored[start : start + len(text)] == text
        restored = restored[:start] + report[start:end] + restored[start + len(text) :]
        assert start == end or "citation" in report[start:end]
    assert restored == report
    for start, end, text in reversed(traced.edits):
        marked = marked if "\n" in text else marked[:start] + text + marked[end:]
    assert blocks(marked) == blocks(report)
    assert factsieve.trace(traced.markdown, sources, style=style).markdown == traced.markdown
    for citation in traced.citations:
        assert report[citation.start : citation.end] == citation.sentence
        assert traced.sources[citation.source].content[citation.quote_start : citation.quote_end] == citation.quote
    return traced
