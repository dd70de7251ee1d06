"""Pulling quotes back to the words of a text."""

import warnings
from collections.abc import Iterable
from typing import NamedTuple

from factsieve import _checks, _core

THRESHOLD = 0.9


class Alignment(NamedTuple):
    """`text` is the text's own wording, from `start` to `end`. `score` is difflib's ratio to the quote."""

    text: str
    start: int
    end: int
    score: float


class PreparedText:
    """A text that is split and indexed once, for many calls of `align`."""

    def __init__(self, text: str) -> None:
        self.text = _checks.text("text", text)
        self._aligner = _core.Aligner(text)

    def __reduce__(self) -> tuple[type["PreparedText"], tuple[str]]:
        return PreparedText, (self.text,)


def align(
    quotes: Iterable[str], text: str | PreparedText, *, threshold: float = THRESHOLD, partial: bool = True
) -> list[Alignment | None]:
    """For each quote, the closest sentence of `text`; failing that and with `partial`, the closest stretch; or None.

    Emphasis marks, spaces and the width of punctuation are ignored. Other figures, directions or negations never match.
    A quote that would take too long to compare gives None and a warning.
    """
    prepared = text if isinstance(text, PreparedText) else PreparedText(text)
    spans, refused = prepared._aligner.align(
        _checks.texts("quotes", quotes), _checks.share("threshold", threshold), bool(partial)
    )
    for position, reason in refused:
        warnings.warn(f"quote {position} was not aligned: {reason}", stacklevel=2)
    return [span and Alignment(prepared.text[span[0] : span[1]], *span) for span in spans]
