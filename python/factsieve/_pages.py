"""Which page of a PDF a place in its cleaned text is on."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from factsieve import _core
from factsieve._documents import Document

# Cleaning moves spaces, hyphens and the bars of tables, and leaves these alone.
WORDS = re.compile(r"[^\W_]+")


def page_starts(given: Document, text: str) -> tuple[int, ...]:
    """Where the pages of `given` start in `text`, which is its content as it was read."""
    if not given.page_starts or text == given.content:
        return given.page_starts
    pages = (_core.read_text(given.content[start:end])[0] for start, end in pairwise(given.page_starts))
    letters_before = accumulate(sum(map(len, WORDS.findall(page))) for page in pages)
    words = [found.span() for found in WORDS.finditer(text)]
    letters_through = list(accumulate(end - start for start, end in words))
    starts = [0]
    for count in letters_before:
        at = bisect_right(letters_through, count)
        start = words[at][1] - (letters_through[at] - count) if at < len(words) else len(text)
        # A page starts with the bar, bracket or sign before its first word.
        while start > starts[-1] and not (text[start - 1].isalnum() or text[start - 1] in "\n.。"):
            start -= 1
        starts.append(start)
    return tuple(starts)


def page_at(starts: Sequence[int], offset: int) -> int | None:
    """From 1. None for a document without pages."""
    return max(bisect_right(starts, offset), 1) if starts else None
