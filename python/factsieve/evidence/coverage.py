"""The records of one document's coverage passages. Pickles of format 1 look for them in this module."""

from dataclasses import dataclass

from factsieve import _checks


@dataclass
class CoveragePassage:
    """Neighbouring paragraphs, a line each, with the best score and the summed features among them."""

    text: str
    score: float
    source_indices: list[int]
    features: dict[str, float]


@dataclass(frozen=True)
class CoverageOptions:
    max_merge_span: int = 5
    expansion_density_threshold: float = 0.0
    score_mode: str = "density"

    def __post_init__(self) -> None:
        _checks.integer("max_merge_span", self.max_merge_span)
        _checks.number("expansion_density_threshold", self.expansion_density_threshold)
        _checks.choice("score_mode", self.score_mode, ("density", "absolute"))
