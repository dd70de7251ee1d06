"""Other tools, called as their documentation suggests."""

import re

import cite_right


def cite_right_sources(claim: str, sources: list[str]) -> list[int]:
    """The positions of the sources that cite-right cites, best first. It needs spaces between Chinese characters."""
    spaced = [re.sub("([\u4e00-\u9fff])", r" \1 ", text) for text in [claim, *sources]]
    spans = cite_right.align_citations(spaced[0], spaced[1:])
    cited = [citation for span in spans if span.status != "unsupported" for citation in span.citations]
    return [citation.source_index for citation in sorted(cited, key=lambda citation: -citation.score)]
