"""Asking a model about what the rules leave open. Nothing that it says counts until the source bears it out."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from factsieve import _core
from factsieve.llm.conversation import Conversation, Task
from factsieve.tracing.cases import Case
from factsieve.tracing.sources import PreparedSources

T = TypeVar("T")
CLAIMS_PER_CALL = 5
# A model's "yes" with a quote that stands has no probability of its own. This is a prior, not a measurement.
UPHELD = 0.9


class _Check(NamedTuple):
    case: Case
    source: int
    passage: str


def settle_open(cases: Sequence[Case], sources: PreparedSources, conversation: Conversation) -> Task[None]:
    """A claim with no source named is first matched with one. Each match, and each mark, is then verified."""
    premises = sources._index.premises([case.question for case in cases])
    asked = [(case, found) for case, found in zip(cases, premises, strict=True) if found]
    unmarked = [(case, dict(found)) for case, found in asked if case.question.among is None]
    checks = yield from _propose(unmarked, sources, conversation)
    checks += [_Check(case, *found[0]) for case, found in asked if case.question.among is not None]
    yield from _verify(checks, sources, conversation)


def _propose(
    cases: list[tuple[Case, dict[int, str]]], sources: PreparedSources, conversation: Conversation
) -> Task[list[_Check]]:
    batches = _batches(cases)
    contexts = [
        {
            "claims": [
                {"text": c.question.claim, "passages": [{"source": s + 1, "text": t} for s, t in passages.items()]}
                for c, passages in batch
            ]
        }
        for batch in batches
    ]
    answers = yield from conversation.ask(
        "source_matching", contexts, "matches", claim="integer", source="integer", quote="string"
    )
    offers = [
        (_Check(case, source, passages[source]), quote)
        for batch, (items, _) in zip(batches, answers, strict=True)
        for (case, passages), item, quote in _answered(batch, items)
        if (source := _number(item.get("source")) - 1) in passages
    ]
    return [check for check, _ in _confirmed(offers, sources)]


def _verify(checks: list[_Check], sources: PreparedSources, conversation: Conversation) -> Task[None]:
    batches = _batches(checks)
    contexts = [{"claims": [{"text": c.case.question.claim, "passage": c.passage} for c in batch]} for batch in batches]
    answers = yield from conversation.ask(
        "citation_verification", contexts, "verdicts", claim="integer", supported="boolean", quote="string"
    )
    upheld = [
        (check, quote)
        for batch, (items, _) in zip(batches, answers, strict=True)
        for check, item, quote in _answered(batch, items)
        if item.get("supported") is True
    ]
    for check, found in _confirmed(upheld, sources):
        check.case.uphold(found, sources, "llm", UPHELD)


def _confirmed(offers: list[tuple[_Check, str]], sources: PreparedSources) -> list[tuple[_Check, _core.Match]]:
    matches = sources._index.confirm([(check.case.question, check.source, quote) for check, quote in offers])
    return [(check, found) for (check, _), found in zip(offers, matches, strict=True) if found]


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
