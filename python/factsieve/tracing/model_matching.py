"""Asking a model about what the rules leave open. Nothing that it says counts until the source bears it out."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from factsieve.llm.conversation import Conversation, Task
from factsieve.tracing.matching import Decision, Link
from factsieve.tracing.sources import PreparedSources

T = TypeVar("T")
CLAIMS_PER_CALL = 5


class _Check(NamedTuple):
    decision: Decision
    link: Link | None  # None for a source that the model itself proposed
    source: int
    passage: str


def settle_open(decisions: Sequence[Decision], sources: PreparedSources, conversation: Conversation) -> Task[None]:
    checks = yield from _propose([decision for decision in decisions if decision.is_open], sources, conversation)
    marks = {id(link): (d, link) for d in decisions for links in d.marks for link in links if link.open_among}.values()
    excerpts = sources._index.excerpts([(decision.sentence.words, link.open_among) for decision, link in marks])
    checks += [
        _Check(decision, link, *found[0]) for (decision, link), found in zip(marks, excerpts, strict=True) if found
    ]
    yield from _verify(checks, sources, conversation)


def _propose(decisions: list[Decision], sources: PreparedSources, conversation: Conversation) -> Task[list[_Check]]:
    excerpts = sources._index.excerpts([(decision.sentence.words, None) for decision in decisions])
    batches = _batches([(decision, dict(found)) for decision, found in zip(decisions, excerpts, strict=True) if found])
    contexts = [
        {
            "claims": [
                {"text": d.sentence.words, "passages": [{"source": s + 1, "text": t} for s, t in passages.items()]}
                for d, passages in batch
            ]
        }
        for batch in batches
    ]
    answers = yield from conversation.ask(
        "source_matching", contexts, "matches", claim="integer", source="integer", quote="string"
    )
    offers = [
        (decision, source, passages[source], quote)
        for batch, (items, _) in zip(batches, answers, strict=True)
        for (decision, passages), item, quote in _answered(batch, items)
        if (source := _number(item.get("source")) - 1) in passages
    ]
    confirmed = sources._index.confirm(
        [(decision.sentence.words, source, quote) for decision, source, _, quote in offers]
    )
    return [
        _Check(decision, None, source, passage)
        for (decision, source, passage, _), found in zip(offers, confirmed, strict=True)
        if found
    ]


def _verify(checks: list[_Check], sources: PreparedSources, conversation: Conversation) -> Task[None]:
    batches = _batches(checks)
    contexts = [
        {"claims": [{"text": c.decision.sentence.words, "passage": c.passage} for c in batch]} for batch in batches
    ]
    answers = yield from conversation.ask(
        "citation_verification", contexts, "verdicts", claim="integer", supported="boolean", quote="string"
    )
    upheld = [
        (check, quote)
        for batch, (items, _) in zip(batches, answers, strict=True)
        for check, item, quote in _answered(batch, items)
        if item.get("supported") is True
    ]
    confirmed = sources._index.confirm(
        [(check.decision.sentence.words, check.source, quote) for check, quote in upheld]
    )
    for (check, _), found in zip(upheld, confirmed, strict=True):
        if found and check.link:
            check.link.found, check.link.verified = found, True
        elif found:
            check.decision.added, check.decision.problems = [Link(found, True)], []


def _batches(items: list[T]) -> list[list[T]]:
    return [items[at : at + CLAIMS_PER_CALL] for at in range(0, len(items), CLAIMS_PER_CALL)]


def _answered(batch: list[T], items: list[dict[str, Any]]) -> list[tuple[T, dict[str, Any], str]]:
    """Each question of a batch that has an answer with a quote; of several answers, the first."""
    by_number = {_number(item.get("claim")): item for item in reversed(items) if isinstance(item.get("quote"), str)}
    return [
        (asked, by_number[number], by_number[number]["quote"])
        for number, asked in enumerate(batch, 1)
        if number in by_number
    ]


def _number(value: object) -> int:
    return int(str(value)) if str(value).isdecimal() and len(str(value)) < 10 else 0
