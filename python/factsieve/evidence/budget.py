"""Fitting ranked text into budgets."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

Span: TypeAlias = tuple[int, int]
# Document, start, end, score, restatement group, and position in the list of contexts (0 for none).
Candidate: TypeAlias = tuple[int, int, int, float, int, int]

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
    """One budget spent over all the documents of a section."""

    def __init__(
        self,
        texts: Sequence[str],
        contexts: Sequence[Sequence[Span]],
        budget: int,
        per_document: int,
        length: Callable[[str], int] | None,
    ) -> None:
        self.chosen: list[tuple[Candidate, str]] = []
        self._texts, self._contexts, self._length = texts, contexts, length
        self._left = budget
        self._room = [per_document] * len(texts)
        self._joint = length("\n") if length else 1
        self._groups: set[int] = set()
        self._paid_contexts: set[tuple[int, str]] = set()
        self._edges: set[Span] = set()
        self._held: dict[int, int] = {}

    def hold_room(self, candidates: Sequence[Candidate]) -> None:
        """Sets aside the price of each document's cheapest candidate, so that a rich one cannot silence it."""
        shared = Counter(candidate[4] for candidate in candidates)
        shortest: dict[int, tuple[int, Candidate]] = {}
        for candidate in candidates:
            document, start, end, _, group, context = candidate
            size = end - start + (context and sum(stop - first for first, stop in self._contexts[context]))
            if shared[group] == 1 and (document not in shortest or size < shortest[document][0]):
                shortest[document] = size, candidate
        for cost, document in sorted((self._cost(candidate, ""), at) for at, (_, candidate) in shortest.items()):
            if cost <= min(self._left, self._room[document]):
                self._held[document] = cost
                self._left -= cost

    def take(self, candidates: Iterable[Candidate], channel: str, keep_back: int = 0) -> None:
        """Takes each candidate that fits, leaving `keep_back` of the budget unspent."""
        misses = 0
        for candidate in candidates:
            document, start, end, _, group, context = candidate
            if end - start > self._left and not (self._held or self._length):
                continue
            held = self._held.get(document, 0)
            room = min(self._left + held - keep_back, self._room[document])
            hopeless = (misses > MAX_MISSES and not held) if self._length else end - start > room
            if hopeless or group in self._groups:
                continue
            if (cost := self._cost(candidate, channel)) > room:
                misses += 1
                continue
            misses = 0
            self._left += self._held.pop(document, 0) - cost
            self._room[document] -= cost
            self._groups.add(group)
            self._paid_contexts.add((context, channel))
            self._edges.update([(document, start), (document, end)])
            self.chosen.append((candidate, channel))

    def _cost(self, candidate: Candidate, channel: str) -> int:
        document, start, end, _, _, context = candidate
        cost = self._measure(document, start, end)
        if not context:  # the space between it and a chosen neighbour comes along
            return cost + self._joint * (((document, start - 1) in self._edges) + ((document, end + 1) in self._edges))
        if (context, channel) not in self._paid_contexts:
            cost += sum(self._measure(document, *span) + self._joint for span in self._contexts[context]) - self._joint
        return cost + self._joint

    def _measure(self, document: int, start: int, end: int) -> int:
        return self._length(self._texts[document][start:end]) if self._length else end - start
