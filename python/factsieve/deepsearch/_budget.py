"""Fitting ranked text into a budget, as DeepSearch does."""

from collections.abc import Sequence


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
