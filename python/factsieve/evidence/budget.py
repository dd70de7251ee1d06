"""Fitting ranked text into budgets."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import TypeAlias

Span: TypeAlias = tuple[int, int]
# Document, start, end, score, restatement group, and the earlier spans that must go with it.
Candidate: TypeAlias = tuple[int, int, int, float, int, list[Span]]

# With a tokenizer, measuring is the cost, and after this many misses in a row the budget is as good as spent.
MAX_MISSES = 200


def fit_in_order(lengths: Sequence[int], budget: int) -> list[int]:
    """The positions that fit, skipping those too long. A first one that is too long is alone, for the caller to cut."""
    kept: list[int] = []
    for position, length in enumerate(lengths):
        if budget <= 0:
            break
        if length <= budget or not kept:
            kept.append(position)
            budget -= length
    return kept


class Section:
    """One budget spent over all the documents of a section.

    With a `total`, what `render` adds is paid from that too: `headers` gives it for a document's first passage.
    """

    def __init__(
        self,
        texts: Sequence[str],
        budget: int,
        per_document: int,
        length: Callable[[str], int] | None,
        total: float,
        headers: Callable[[int, str], int],
    ) -> None:
        self.chosen: list[tuple[Candidate, str]] = []
        self._texts, self._length, self._headers = texts, length, headers
        self._left, self._total_left = budget, total
        self._room = [per_document] * len(texts)
        self._joint, self._bullet = (length("\n"), length("\n- ")) if length else (1, 3)
        self._groups: set[int] = set()
        # By document and channel, the starts and ends of what is shown, and whether any of it is context.
        self._edges: dict[tuple[int, str], set[int]] = {}
        self._has_context: set[tuple[int, str]] = set()
        self._shown: dict[tuple[int, int], str] = {}
        self._held: dict[int, int] = {}

    def hold_room(self, candidates: Sequence[Candidate]) -> None:
        """Sets aside the price of each document's cheapest candidate, so that a rich one cannot silence it."""
        shared = Counter(candidate[4] for candidate in candidates)
        shortest: dict[int, tuple[int, Candidate]] = {}
        for candidate in candidates:
            document, start, end, _, group, needs = candidate
            size = end - start + sum(stop - first for first, stop in needs) if needs else end - start
            if shared[group] == 1 and (document not in shortest or size < shortest[document][0]):
                shortest[document] = size, candidate
        misses = 0
        for _, candidate in sorted(shortest.values()):
            if misses > MAX_MISSES:
                break
            if (document := candidate[0], "key") in self._edges:
                continue
            if (cost := self._cost(candidate, "")) <= min(self._left, self._room[document]):
                self._held[document] = cost
                self._left -= cost
            else:
                misses += 1

    def take(self, candidates: Iterable[Candidate], channel: str) -> None:
        """Takes each candidate that fits."""
        misses = 0
        for candidate in candidates:
            document, start, end, _, group, needs = candidate
            if end - start > self._left and not (self._held or self._length):
                continue
            held = self._held.get(document, 0)
            room = min(self._left + held, self._room[document])
            hopeless = (misses > MAX_MISSES and not held) if self._length else end - start > room
            if hopeless or group in self._groups or (document, start) in self._shown:
                continue
            cost, place = self._cost(candidate, channel), (document, channel)
            added = cost + self._bullet
            if cost <= room and self._total_left < inf and place not in self._edges:
                added += self._headers(*place)
            if cost > room or added > self._total_left:
                misses += 1
                continue
            misses = 0
            self._left += self._held.pop(document, 0) - cost
            self._total_left -= added
            self._room[document] -= cost
            self._groups.add(group)
            edges = self._edges.setdefault(place, set())
            for first, stop in (*needs, (start, end)):
                edges.update((first, stop))
                self._shown[document, first] = channel
            if needs:
                self._has_context.add(place)
            self.chosen.append((candidate, channel))

    def drop_last(self, documents: set[int]) -> None:
        """The last pick of each of `documents`, or else the last hundredth of all, which keeps the rounds few."""
        lasts = {pick[0][0]: at for at, pick in enumerate(self.chosen) if pick[0][0] in documents}
        dropped = set(lasts.values()) or range(len(self.chosen) * 99 // 100, len(self.chosen))
        self.chosen = [pick for at, pick in enumerate(self.chosen) if at not in dropped]

    def _cost(self, candidate: Candidate, channel: str) -> int:
        """The space between it and a neighbour comes along, and the line break after its context."""
        document, start, end, _, _, needs = candidate
        cost, edges = self._measure(document, start, end), self._edges.get((document, channel), ())
        if not needs and (document, channel) not in self._has_context:
            return cost + self._joint * ((start - 1 in edges) + (end + 1 in edges))
        unpaid = [span for span in needs if self._shown.get((document, span[0])) != channel]
        return cost + sum(self._measure(document, *span) + self._joint for span in unpaid) + self._joint * bool(edges)

    def _measure(self, document: int, start: int, end: int) -> int:
        return self._length(self._texts[document][start:end]) if self._length else end - start
