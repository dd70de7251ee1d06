"""Other tools, called as their documentation suggests."""

import re

import cite_right


def cite_right_sources(claim: str, sources: list[str]) -> list[int]:
    """The positions of the sources that cite-right cites, best first. It needs spaces between Chinese characters."""
    spaced = [re.sub("([\u4e00-\u9fff])", r" \1 ", text) for text in [claim, *sources]]
    spans = cite_right.align_citations(spaced[0], spaced[1:])
    cited = [citation for span in spans if span.status != "unsupported" for citation in span.citations]
    return [citation.source_index for citation in sorted(cited, key=lambda citation: -citation.score)]


def bm25s_search(sentences: list[str], query: str) -> list[int]:
    """Indexes and searches by stems, or in Chinese by pairs of characters."""
    import bm25s
    import Stemmer

    chinese = {"token_pattern": r"(?=([\u4e00-\u9fff]{2}))", "stopwords": None}
    options = {"stemmer": Stemmer.Stemmer("english")} if query.isascii() else chinese
    index = bm25s.BM25()
    index.index(bm25s.tokenize(sentences, show_progress=False, **options), show_progress=False)
    found, _ = index.retrieve(bm25s.tokenize(query, show_progress=False, **options), k=20, show_progress=False)
    return list(found[0])
