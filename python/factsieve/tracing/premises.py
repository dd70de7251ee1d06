"""Getting, for each claim, the short premise that a judge reads."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from factsieve._core import Brief
from factsieve.tracing.sources import PreparedSources
from factsieve.tracing.verdict import Question

Embed: TypeAlias = Callable[[Sequence[str]], Any]
SIMILAR_SENTENCES = 8


def across(
    questions: Sequence[Question], sources: PreparedSources, embed: Embed | None, budget: int
) -> list[Brief | None]:
    """From the sources in the other language. Without `embed`, only figures and Latin names lead to a sentence."""
    similar = [[at for _, _, at in found] for found in similar_sentences(questions, sources, embed)]
    return sources._index.briefs_across(list(zip(questions, similar, strict=True)), budget)


def similar_sentences(
    questions: Sequence[Question], sources: PreparedSources, embed: Embed | None
) -> list[list[tuple[float, int, int]]]:
    """For each claim, the closest sentences in the other language, best first: similarity, source and position."""
    found: list[list[tuple[float, int, int]]] = [[] for _ in questions]
    askers: dict[int, list[int]] = {}
    for at, foreign in enumerate(sources._index.foreign(questions)):
        for source in foreign:
            askers.setdefault(source, []).append(at)
    if embed is None or not askers:
        return found
    asking = sorted({at for own in askers.values() for at in own})
    claims = dict(zip(asking, embed([questions[at].claim for at in asking]), strict=True))
    for source, own in askers.items():
        positions, texts = zip(*sources._index.sentences(source), strict=True)
        vectors = embed(texts)
        for at in own:
            scores = vectors @ claims[at]
            best = [(float(scores[row]), source, positions[row]) for row in (-scores).argsort()[:SIMILAR_SENTENCES]]
            found[at] = sorted(found[at] + best, reverse=True)[:SIMILAR_SENTENCES]
    return found
