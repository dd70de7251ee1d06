"""Sources indexed for matching, and `attribute`."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from factsieve import _checks, _core
from factsieve._documents import DocumentLike, Skipped, read_documents
from factsieve._facts import scanner_for
from factsieve.tracing.citations import Match

MIN_SCORE = 0.5
MAX_MATCHES = 3
# Source, start, end and score.
Found: TypeAlias = tuple[int, int, int, float]


class PreparedSources:
    """Sources that are read and indexed once, for many calls of `attribute` or `trace`, from any thread.

    `documents` holds the text that quotes index: a source's content, or its visible text if it has HTML elements.
    """

    def __init__(self, sources: Iterable[DocumentLike], *, units: Iterable[str] = ()) -> None:
        self._units = () if units == () else tuple(_checks.texts("units", units))
        self._scanner = scanner_for(self._units, ())
        self._given, self._unusable = read_documents(sources, "sources")
        self._index = _core.Sources(
            [(s.content, f"{s.title} | {s.publish_time}".strip(" |")) for s in self._given], self._scanner
        )
        self.documents, self.skipped = list(self._given), list(self._unusable)
        for position, (visible, refusal) in enumerate(self._index.readings()):
            if visible is not None:
                self.documents[position] = replace(self._given[position], content=visible)
            if refusal:
                self.skipped.append(Skipped(position, refusal))
        self.skipped.sort(key=lambda entry: entry.position)

    def __len__(self) -> int:
        return len(self.documents)

    def __reduce__(self) -> tuple[Any, ...]:
        # Only the sources are stored, so a pickle does not depend on the index's layout.
        null = {entry.position for entry in self._unusable}
        given = [{**s.to_dict(), "content": None} if at in null else s for at, s in enumerate(self._given)]
        return partial(PreparedSources, units=self._units), (given,)

    def _match_fields(self, found: Found) -> tuple[int, str, int, int, float, str]:
        source, start, end, score = found
        text = self.documents[source].content
        return source, text[start:end], start, end, round(score, 4), text


Sources: TypeAlias = Iterable[DocumentLike] | PreparedSources


def prepared(sources: Sources) -> PreparedSources:
    return sources if isinstance(sources, PreparedSources) else PreparedSources(sources)


def attribute(claim: str, sources: Sources, *, min_score: float = MIN_SCORE) -> list[Match]:
    """Up to three sources that support `claim`, each alone or between them, best first. Empty when none does.

    Figures, direction, negation and subject must agree whatever `min_score` is; that only sets how much of the
    wording must be shared. A source that cannot be read gives a warning.
    """
    question = _checks.text("claim", claim), None
    ready = prepared(sources)
    if ready.skipped and ready is not sources:
        import warnings

        warnings.warn("; ".join(f"sources[{s.position}] was skipped: {s.reason}" for s in ready.skipped), stacklevel=2)
    [(kind, matches, objection)] = ready._index.verdicts([question], _checks.share("min_score", min_score), MAX_MATCHES)
    if kind == "refused":
        raise _core.LimitError(objection)
    return [Match(*ready._match_fields(found)) for found in matches] if kind in ("supported", "joint") else []
