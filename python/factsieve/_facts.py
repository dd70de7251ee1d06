"""Typed facts with comparable values."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from factsieve import _checks, _core


class Fact(NamedTuple):
    """A span of text that states something checkable.

    A number's `value` has its sign and magnitude applied, and `high` is the upper end of a range. A date's `value`
    is ISO 8601 as far as the text goes: `2024`, `2024-03`, `2024-03-15`, `--03-15`, `2024-Q1`.
    """

    kind: Literal["number", "date", "time", "entity", "citation"]
    text: str
    start: int
    end: int
    value: float | str | None = None
    unit: str | None = None
    high: float | None = None


STANDARD_SCANNER = _core.Scanner([], [])


def scanner_for(units: Iterable[str], organisations: Iterable[str]) -> _core.Scanner:
    if units == () == organisations:
        return STANDARD_SCANNER
    added = tuple(_checks.texts("units", units)), tuple(_checks.texts("organisations", organisations))
    return _custom_scanner(*added) if any(added) else STANDARD_SCANNER


@lru_cache(maxsize=16)
def _custom_scanner(units: tuple[str, ...], organisations: tuple[str, ...]) -> _core.Scanner:
    if not all(word and word == word.strip() for word in units + organisations):
        raise ValueError("a unit or an organisation suffix cannot be empty, or have spaces around it")
    return _core.Scanner(units, organisations)


def find_facts(text: str, *, units: Iterable[str] = (), organisations: Iterable[str] = ()) -> list[Fact]:
    """The numbers, dates, relative times, entities and citations of `text`, in order.

    `units` and `organisations` add your own units and organisation suffixes.
    """
    return scanner_for(units, organisations).facts([(_checks.text("text", text), 0)], Fact)
