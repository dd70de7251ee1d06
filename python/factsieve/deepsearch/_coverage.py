"""Coverage passages of one document, as the DeepSearch design describes them."""

from functools import lru_cache
from typing import TypeAlias

from factsieve import _checks, _core
from factsieve.deepsearch._budget import fit_in_order
from factsieve.evidence.coverage import CoverageOptions, CoveragePassage

CACHE_SIZE = 512
# Longer texts and results bypass the cache, which so never holds more than 512 × 40,000 characters.
MAX_CACHED_CHARS = 20_000
FEATURES = ("number", "date", "time", "entity", "citation", "structure")

_Options: TypeAlias = tuple[int, int, int, float, bool]
_Block: TypeAlias = tuple[int, int, str, float, dict[str, float]]


def coverage_passages(
    rules: _core.RuleSet, content: str, count: int, window: int, max_chars: int, options: CoverageOptions
) -> list[CoveragePassage]:
    span = min(max(options.max_merge_span, 1), _checks.HUGE)
    settings = (
        max(count, 0),
        max(window, 0),
        span,
        options.expansion_density_threshold,
        options.score_mode == "density",
    )
    find = cached_blocks if max(len(content), max_chars) <= MAX_CACHED_CHARS else cached_blocks.__wrapped__
    return [
        CoveragePassage(text, score, list(range(first, end)), features.copy())
        for first, end, text, score, features in find(rules, content, settings, max_chars)
    ]


@lru_cache(maxsize=CACHE_SIZE)
def cached_blocks(rules: _core.RuleSet, content: str, options: _Options, max_chars: int) -> tuple[_Block, ...]:
    ranked = rules.blocks(content, options)
    while (fitting := ranked.take(fit_in_order(ranked.lengths(), max_chars))) is None:
        pass  # one was a repeat; now that those are gone, the second try stands
    return tuple(
        (first, end, shortened, score, dict(zip(FEATURES, features, strict=True)))
        for first, end, text, score, features in sorted(fitting)
        if (shortened := shorten(rules, text, max_chars))
    )


def shorten(rules: _core.RuleSet, text: str, max_chars: int) -> str:
    return text if len(text) <= max_chars else text[: rules.cut(text, max_chars)]
