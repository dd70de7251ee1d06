"""Joining the chosen sentences, and the context that they need, into passages."""

from collections.abc import Sequence
from typing import NamedTuple

from factsieve._pages import page_at
from factsieve.evidence.budget import Candidate, Span


class Draft(NamedTuple):
    document: int
    channel: str
    page: int | None
    spans: list[Span]
    scores: list[float]


def draft(chosen: Sequence[tuple[Candidate, str]], pages: Sequence[Sequence[int]]) -> list[Draft]:
    """Neighbours make one passage, and so does all that stands between a sentence and its heading or antecedent."""
    stretches = sorted(
        (document, channel, page_at(pages[document], start), needs[0][0] if needs else start, start, end, score, needs)
        for (document, start, end, score, _, needs), channel in chosen
    )
    drafts: list[Draft] = []
    place, reached = None, 0
    for document, channel, page, first, start, end, score, needs in stretches:
        if place != (document, channel, page) or first > reached + 1:
            place, reached = (document, channel, page), 0
            drafts.append(Draft(document, channel, page, [], []))
        drafts[-1].spans.extend((*needs, (start, end)))
        drafts[-1].scores.append(score)
        reached = max(reached, end)
    for one in drafts:
        one.spans[:] = _joined(one.spans) if len(one.spans) > 1 else one.spans
    return sorted(drafts, key=lambda one: (one.document, one.spans[-1]))


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined
