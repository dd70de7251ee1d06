"""Sources that are read and indexed for matching."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from factsieve import _checks, _core
from factsieve._addresses import without_password
from factsieve._documents import Document, DocumentLike, Skipped, read_documents
from factsieve._facts import scanner_for
from factsieve._pages import page_at, page_starts
from factsieve.tracing.citations import Match


class PreparedSources:
    """Sources that are read and indexed once, for many calls of `verify`, `attribute` or `trace`, from any thread.

    `documents` holds the text that quotes index: a source's content, or its visible text if it has HTML elements or
    had to be mended.
    """

    def __init__(self, sources: Iterable[DocumentLike], *, units: Iterable[str] = ()) -> None:
        self._units = () if units == () else tuple(_checks.texts("units", units))
        self._scanner = scanner_for(self._units, ())
        self._given, self._unusable = read_documents(sources, "sources")
        self._index = _core.Sources(self._given, self._scanner)
        self.documents, self.skipped = list(self._given), list(self._unusable)
        for position, (visible, refusal, title, published) in enumerate(self._index.readings()):
            if visible is not None:
                given = self._given[position]
                title, published, pages = (
                    given.title or title,
                    given.publish_time or published,
                    page_starts(given, visible),
                )
                self.documents[position] = Document(visible, title, given.url, given.index, published, pages)
            if refusal:
                self.skipped.append(Skipped(position, refusal))
        for position, source in enumerate(self.documents):
            if "@" in source.url or "@" in source.title:
                title, url = without_password(source.title), without_password(source.url)
                self.documents[position] = replace(source, title=title, url=url)
        self.skipped.sort(key=lambda entry: entry.position)

    def __len__(self) -> int:
        return len(self.documents)

    def __reduce__(self) -> tuple[Any, ...]:
        # Only the sources are stored, so a pickle does not depend on the index's layout.
        null = {entry.position for entry in self._unusable}
        given = [{**s.to_dict(), "content": None} if at in null else s for at, s in enumerate(self._given)]
        return partial(PreparedSources, units=self._units), (given,)

    def _match(self, found: _core.Match) -> Match:
        source, start, end = self.documents[found.source], found.start, found.end
        text, page = source.content, page_at(source.page_starts, start)
        return Match(found.source, text[start:end], start, end, round(found.score, 4), text, page=page)

    def _number(self, position: int) -> int:
        """The number by which a report's marks, and our messages, name a source."""
        index = self.documents[position].index
        return position + 1 if index is None else index


Sources: TypeAlias = Iterable[DocumentLike] | PreparedSources


def prepared(sources: Sources) -> PreparedSources:
    return sources if isinstance(sources, PreparedSources) else PreparedSources(sources)
