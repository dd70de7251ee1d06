"""Which of the sources a report's mark or link names."""

import re
from collections import defaultdict
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from factsieve import _core
from factsieve._addresses import page_of
from factsieve._documents import Document
from factsieve.tracing.report import Report

Positions: TypeAlias = tuple[int, ...]  # several, when they are parts of one document
# Where an entry may part a title from its author, its site or its address.
SEPARATORS = re.compile(r"\s[-–—|]\s|[.,;:] |[][()<>《》“”\"。，；：]|https?://\S*")
MAX_TITLE_PIECES = 12


class Resolved(NamedTuple):
    positions: Positions
    fault: Literal["dangling_mark", "unknown_source"] | None = None


DANGLING, UNKNOWN = Resolved((), "dangling_mark"), Resolved((), "unknown_source")


class Resolver:
    def __init__(self, report: Report, sources: list[Document]) -> None:
        self._sources = sources
        entries = report.references.entries if report.references else []
        listed = {str(entry.number or at): entry.text for at, entry in enumerate(entries, 1)}
        self._entries = dict(report.definitions) | listed
        self._has_list = any(label.isdecimal() for label in self._entries)
        self._resolved: dict[tuple[str, str], Resolved] = {}

    def resolve(self, kind: str, label: str) -> Resolved:
        if (kind, label) not in self._resolved:
            self._resolved[kind, label] = self._look_up(kind, label)
        return self._resolved[kind, label]

    def numbers(self) -> list[int | None]:
        """Each source's number in the report's reference list, if it is there."""
        numbers: dict[int, int] = {}
        for label, entry in self._entries.items():
            if re.fullmatch(r"\^?[0-9]{1,5}", label):
                for position in self._entry(entry).positions:
                    numbers.setdefault(position, int(label.lstrip("^")))
        return [numbers.get(position) for position in range(len(self._sources))]

    def _look_up(self, kind: str, label: str) -> Resolved:
        if kind == "address":
            return _found(self._by_page.get(page_of(label)), UNKNOWN)
        if kind == "position":
            return Resolved((int(label),)) if int(label) < len(self._sources) else DANGLING
        if kind == "source" or (kind == "entry" and not self._has_list):
            return _found(self._by_number.get(int(label)), DANGLING)
        entry = self._entries.get(f"^{label}" if kind == "footnote" else label)
        return DANGLING if entry is None else self._entry(entry)

    def _entry(self, entry: str) -> Resolved:
        pages = [page_of(address) for address in _core.addresses_in(entry)]
        if known := [page for page in pages if page in self._by_page]:
            return Resolved(tuple(self._by_page[known[0]]))
        entry = re.sub(r"^(?:[-*+] +)?(?:[\[【]\d+[\]】]|\d+[.)、])", "", entry)
        pieces = [piece for piece in map(_plain, SEPARATORS.split(entry.replace("\\", ""))) if piece][:MAX_TITLE_PIECES]
        runs = ("".join(pieces[start:end]) for end in range(len(pieces) + 1) for start in range(end))
        named = self._by_name.get(max((run for run in runs if run in self._by_name), key=len, default=""), [])
        # The right title does not make up for an address that is not the source's own.
        return _found([at for at in named if not (pages and page_of(self._sources[at].url))], UNKNOWN)

    @cached_property
    def _by_page(self) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for position, source in enumerate(self._sources):
            if page := page_of(source.url):
                positions[page].append(position)
        return dict(positions)

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for position, source in enumerate(self._sources):
            names = {_plain(source.title), _plain(source.url), _plain(source.title + source.url)} - {""}
            for name in names or [f"source{position + 1}"]:
                positions[name].append(position)
        return dict(positions)

    @cached_property
    def _by_number(self) -> dict[int, list[int]]:
        """Parts of one document may share an index. A stated index wins over another source's position."""
        stated, implied = defaultdict(list), {}
        for position, source in enumerate(self._sources):
            if source.index is None:
                implied[position + 1] = [position]
            else:
                stated[source.index].append(position)
        return implied | stated


def _found(positions: list[int] | None, otherwise: Resolved) -> Resolved:
    return Resolved(tuple(positions)) if positions else otherwise


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())
