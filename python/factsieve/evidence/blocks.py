"""The block format in which evidence reaches a prompt."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from factsieve._addresses import without_password

DELIMITER = "===== COVERAGE PASSAGES ====="
KEY_HEADER = "Document {} key passages:"
COVERAGE_HEADER = "Document {} coverage passages:"
SOURCE_LINE = "Document {} source: {}"
# The most characters of a title, a date and an address. An address that is longer is left out, since a part is no use.
MAX_TITLE, MAX_DATE, MAX_ADDRESS = 150, 40, 300
# A letter of any alphabet may pass for a Latin one.
FOREIGN_LETTER = (
    "\u00c0-\u02ff\u0370-\u058f\u13a0-\u13ff\u1d00-\u1fff\u2100-\u218f\u24b6-\u24e9\ua4d0-\ua7ff\uff21-\uff5a"
    "\U0001d400-\U0001d7ff"
)


@cache
def _headers() -> re.Pattern[str]:
    def alike(word: str) -> str:
        return "".join(f"[{letter}{FOREIGN_LETTER}][\u0300-\u036f]{{0,3}}" for letter in word)

    channel = rf"(?:{alike('key')}|{alike('coverage')})\s+{alike('passages')}"
    numbered = rf"{alike('document')}\s*[\dN]{{1,9}}\s*(?:{channel}|{alike('source')}(?=\s*[:：]))"
    plain = r"(?:document\s*\w{1,9}\s*)?(?:key|coverage)\s+passages"
    opening, closing = rf"[=＝]{{2,9}}\s{{0,9}}(?:{channel}|{plain})", r"(?:\s*[:：]|\s*[=＝]{2,})?"
    return re.compile(f"(?i)(?:{opening}|{numbered}|{plain}){closing}")


def defuse(text: str) -> str:
    """Hyphenates whatever in a page's text would pass for one of our headers, or for the delimiter."""
    lower = text.lower()
    if not ("passages" in lower or "source" in lower or (not text.isascii() and _foreign().search(text))):
        return text
    return _headers().sub(lambda found: "-".join(re.findall(r"[^\s=＝:：]+", found[0])), text)


@cache
def _foreign() -> re.Pattern[str]:
    return re.compile(f"[{FOREIGN_LETTER}\u0300-\u036f]")


def source_line(number: int, title: str, date: str, url: str) -> str:
    """Empty when nothing is known of the document."""
    if not (title or date or url):
        return ""
    url = without_password(url) if len(url) <= MAX_ADDRESS else ""
    shown = ("".join(c if c.isprintable() else " " for c in part) for part in (title[:MAX_TITLE], date[:MAX_DATE], url))
    parts = (" ".join(part.split()) for part in shown)
    known = " | ".join(dict.fromkeys(filter(None, parts)))
    return SOURCE_LINE.format(number, defuse(known)) if known else ""


def key_block(number: int, passages: Sequence[str], shown: Callable[[str], str]) -> str:
    return "\n".join([KEY_HEADER.format(number), *([f"- {shown(passage)}" for passage in passages] or ["[]"])])


def coverage_section(number: int, passages: Sequence[str], shown: Callable[[str], str]) -> str:
    return "\n".join([COVERAGE_HEADER.format(number), *(f"- {shown(passage)}" for passage in passages)])


def coverage_block(sections: Iterable[tuple[int, Sequence[str]]], shown: Callable[[str], str]) -> str:
    """Empty when no section has a passage."""
    written = [coverage_section(number, passages, shown) for number, passages in sections if passages]
    return "\n".join([DELIMITER, *written]) if written else ""
