"""Refits the ranking's weights, and cross-validates them: python -m benches.fit_ranking DATA_DIR [--write]

Each origin is scored by weights that were fitted on the others. With --write, weights fitted on all of them go to
rust/core/src/evidence/weights.tsv; build again to use them.
"""

import math
import sys
from functools import cache
from itertools import accumulate
from pathlib import Path
from statistics import fmean

from benches.quality import BUDGET, LAYOUT, LEAD, PER_DOCUMENT, load, sections
from factsieve import Document
from factsieve._facts import scanner_for
from factsieve.evidence.selection import Limits, select_within
from tests.helpers.paths import ROOT

WEIGHTS = ROOT / "rust/core/src/evidence/weights.tsv"
# The values that each weight may take, in the core's order. The search starts from the middle one.
GRID = {
    "money": (1.0, 1.2, 1.5),
    "in_words": (0.25, 0.4, 0.7),
    "weak": (0.1, 0.2, 0.4),
    "date": (0.8, 1.1, 1.4),
    "entity": (0.08, 0.15, 0.25),
    "in_list": (0.6, 1.0, 2.0),
    "apart": (0.35, 0.7, 1.0),
    "repeat": (0.3, 0.5, 0.75),
    "opening": (1.0, 2.0, 3.5),
    "shortest": (15, 22, 35),
    "context": (0.3, 0.6, 1.0),
}
# A change must raise the mean log recall by this much, or it is taken for noise.
LEAST_GAIN = 0.004
Weights = tuple[float, ...]


def positions(text: str) -> list[int]:
    """For each offset, how many characters before it are not layout. Cleaning leaves that count nearly alone."""
    return [0, *accumulate(not LAYOUT.match(char) for char in text)]


class Origin:
    def __init__(self, rows: list[dict]) -> None:
        self._sections = sections(rows)
        self._positions = cache(positions)
        self.recall = cache(self._recall)

    def _recall(self, weights: Weights) -> tuple[float, float]:
        """Of the labelled spans past the lead: those with a digit, then all."""
        scanner, limits, outcomes = scanner_for((), ()), Limits(BUDGET, PER_DOCUMENT, LEAD, None, None, 1), []
        for section in self._sections:
            documents = [Document(row["text"]) for row in section]
            evidence = select_within(documents, [], scanner, limits, "", weights)
            for at, row in enumerate(section):
                given, read = self._positions(row["text"]), self._positions(evidence.texts[at])
                kept = [(read[a], read[b]) for p in evidence.passages if p.document == at for a, b in p.spans]
                for start, end in ((fact["start"], fact["end"]) for fact in row["facts"] if fact["start"] >= LEAD):
                    is_kept = any(first <= given[start] and given[end] <= last for first, last in kept)
                    outcomes.append((is_kept, any(map(str.isdigit, row["text"][start:end]))))
        return fmean(kept for kept, has_digit in outcomes if has_digit), fmean(kept for kept, _ in outcomes)


def fit(origins: list[Origin]) -> Weights:
    """Coordinate ascent. Figures count twice as much as all facts."""

    def merit(weights: Weights) -> float:
        return fmean(math.log(figures**2 * every) / 3 for figures, every in (one.recall(weights) for one in origins))

    best = tuple(values[1] for values in GRID.values())
    for _ in range(2):
        for at, values in enumerate(GRID.values()):
            rival = max(((*best[:at], value, *best[at + 1 :]) for value in values), key=merit)
            best = rival if merit(rival) > merit(best) + LEAST_GAIN else best
    return best


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    data = {name: Origin(rows) for name, rows in load(Path(sys.argv[1]), "facts").items() if sections(rows)}
    fitted = fit(list(data.values()))
    for name, origin in data.items():
        held_out = origin.recall(fit([other for other in data.values() if other is not origin]))
        print(f"{name:10} figures and all facts", *(f"{share:.3f}" for share in origin.recall(fitted)), end="; ")
        print("held out", *(f"{share:.3f}" for share in held_out))
    if "--write" in sys.argv:
        WEIGHTS.write_text("".join(f"{name}\t{value}\n" for name, value in zip(GRID, fitted, strict=True)))
