"""The block format in which evidence reaches a prompt."""

import re
from collections.abc import Callable, Iterable, Sequence

DELIMITER = "===== COVERAGE PASSAGES ====="
KEY_HEADER = "Document {} key passages:"
COVERAGE_HEADER = "Document {} coverage passages:"
PROVENANCE = r"(?i)(?:={2,9}\s{0,9})?(?:document\s*\w{1,9}\s*)?(?:key|coverage)\s+passages(?:\s*[:：]|\s*={2,})?"


def defuse(text: str) -> str:
    """Hyphenates whatever in a page's text would pass for one of our headers, or for the delimiter."""
    if "passages" not in text.lower():
        return text
    return re.sub(PROVENANCE, lambda found: "-".join(re.findall(r"\w+", found[0])), text)


def key_block(number: int, passages: Sequence[str], shown: Callable[[str], str]) -> str:
    return "\n".join([KEY_HEADER.format(number), *([f"- {shown(passage)}" for passage in passages] or ["[]"])])


def coverage_block(sections: Iterable[tuple[int, Sequence[str]]], shown: Callable[[str], str]) -> str:
    """Empty when no section has a passage."""
    lines = []
    for number, passages in sections:
        if passages:
            lines += [COVERAGE_HEADER.format(number), *(f"- {shown(passage)}" for passage in passages)]
    return "\n".join([DELIMITER, *lines]) if lines else ""
