"""Putting marks into a report by offset, so that every other character stays."""

from collections.abc import Iterable, Sequence

from factsieve.tracing.citations import Edit


def kept_apart(text: str, edits: Sequence[Edit]) -> list[Edit]:
    """Adds a space wherever a mark would combine with its neighbour into an image, a link, an address or a number."""
    spaced = []
    before = ""
    for at, (start, end, mark) in enumerate(edits):
        if not (at and edits[at - 1].end == start):
            before = text[max(start - 2000, 0) : start]
        after = "" if at + 1 < len(edits) and edits[at + 1].start == end else text[end : end + 1]
        if not mark:
            mark = (
                " "
                if (before[-1:].isdigit() and after.isdigit()) or (before[-1:], after) in (("!", "["), ("]", "("))
                else ""
            )
        else:
            mark = (
                (" " if _would_combine(before) else "")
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
        done = end
    return "".join([*parts, text[done:]])
