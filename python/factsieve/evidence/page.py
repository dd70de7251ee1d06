"""What the evidence page shows: each document, cut where its passages and facts begin and end."""

from collections.abc import Sequence
from typing import NamedTuple

from factsieve._documents import Skipped
from factsieve._facts import Fact
from factsieve.evidence.passage import Passage
from factsieve.pages import render


class _Highlight(NamedTuple):
    before: str  # the text since the last highlight
    passage: Passage
    pieces: list[tuple[str, Fact | None]]  # plain text, and the fact that follows it


class _Card(NamedTuple):
    title: str
    passages: int
    picked: int
    size: int
    lead: str
    highlights: list[_Highlight]
    rest: str


def evidence_page(
    texts: Sequence[str],
    titles: Sequence[str],
    leads: Sequence[str],
    passages: Sequence[Passage],
    skipped: Sequence[Skipped],
    budget: int,
    used: int,
) -> str:
    by_document: list[list[Passage]] = [[] for _ in texts]
    for passage in passages:
        by_document[passage.document].append(passage)
    cards = list(map(_card, texts, titles, leads, by_document))
    return render(
        "evidence.html", cards=cards, passages=passages, skipped=skipped, budget=budget, used=used, describe=_describe
    )


def _card(text: str, title: str, lead: str, passages: list[Passage]) -> _Card:
    highlights, done = [], len(lead)
    for (start, end), at in sorted((span, at) for at, passage in enumerate(passages) for span in passage.spans):
        if end <= done:  # a heading that the lead or another passage has shown
            continue
        start = max(start, done)
        highlight = _Highlight(text[done:start], passages[at], [])
        for fact in passages[at].facts:
            if start <= fact.start < end:
                highlight.pieces.append((text[start : fact.start], fact))
                start = fact.end
        highlight.pieces.append((text[start:end], None))
        highlights.append(highlight)
        done = end
    picked = sum(len(passage.text) for passage in passages)
    return _Card(title, len(passages), picked, len(text), lead, highlights, text[done:])


def _describe(fact: Fact) -> str:
    values = " to ".join(f"{v:,.15g}" if isinstance(v, float) else v for v in (fact.value, fact.high) if v is not None)
    return f"{fact.kind} {values} {fact.unit or ''}".strip()
