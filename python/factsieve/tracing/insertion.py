"""Putting marks into a report by offset, so that every other character stays."""

import re
from collections.abc import Iterable, Sequence

from factsieve.tracing.citations import Edit

REACH = 2000  # how far before a mark its line is read
ENDS_WORD = re.compile(r"\**(?:[ .,;:!?)。，；：！？）、]|$)", re.MULTILINE)
CLOSES_BEFORE_WORD = re.compile(r"\*{1,3}(?=[^\W_])")


def tidied(text: str, edits: Sequence[Edit]) -> list[Edit]:
    """A removed mark takes the space before it along. One that would keep emphasis from closing moves out of it."""
    done, first, tidy = 0, 0, list(edits)
    for last, edit in enumerate(edits):
        if last + 1 < len(edits) and edits[last + 1].start == edit.end:
            continue
        start, end = edits[first].start, edit.end
        if start < end:
            before = text[max(start - REACH, done) : start]
            words = before.rstrip(" ")
            # Spaces after a line's own syntax, such as "- " or "| ", are part of it.
            spaces = len(before) - len(words) if re.search(r"[^\W\d_][^\n]*(?<![|\\])\Z|\d%\Z", words[-80:]) else 0
            if first and not words and not tidy[first - 1].text:
                spaces = len(before)
            closer = CLOSES_BEFORE_WORD.match(text, end)
            if not any(one.text for one in edits[first : last + 1]):
                if ENDS_WORD.match(text, end):
                    tidy[first] = tidy[first]._replace(start=start - spaces)
            elif closer and text[max(start - REACH, 0) : start].rpartition("\n")[2].count(closer[0]) % 2:
                tidy[first] = Edit(start - spaces, tidy[first].end, closer[0] + tidy[first].text)
                tidy[last] = tidy[last]._replace(end=closer.end())
        done, first = tidy[last].end, last + 1
    return tidy


def kept_apart(text: str, edits: Sequence[Edit]) -> list[Edit]:
    """Adds a space wherever a mark would combine with its neighbour into an image, a link, an address or a number."""
    spaced = []
    before = ""
    for at, (start, end, mark) in enumerate(edits):
        if not (at and edits[at - 1].end == start):
            before = text[max(start - REACH, 0) : start]
        after = "" if at + 1 < len(edits) and edits[at + 1].start == end else text[end : end + 1]
        if not mark:
            mark = (
                " "
                if (before[-1:].isdigit() and after.isdigit()) or (before[-1:], after) in (("!", "["), ("]", "("))
                else ""
            )
        else:
            mark = (
                (" " if mark[0] != "*" and _would_combine(before) else "")
                + mark
                + (" " if mark[-1] == "]" and after in ("(", ":") else "")
            )
        before = "" if mark else before
        spaced.append(Edit(start, end, mark))
    return spaced


def _would_combine(before: str) -> bool:
    word = before[before.rfind(" ") + 1 :]
    address = word[max(word.rfind("://"), word.rfind("www.")) :] if "://" in word or "www." in word else ""
    return before.endswith(("!", "]", "\\", "^")) or (
        bool(address) and address.isascii() and ")" not in address and "\n" not in address
    )


def apply(text: str, edits: Iterable[Edit]) -> str:
    parts, done = [], 0
    for start, end, replacement in edits:
        parts += [text[done:start], replacement]
        done = max(done, end)
    return "".join([*parts, text[done:]])
