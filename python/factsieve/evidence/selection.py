"""`select_evidence`: one budget over all the documents of a section."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from factsieve import _checks, _core
from factsieve._addresses import without_password
from factsieve._documents import Document, DocumentLike, Skipped, read_documents
from factsieve._facts import Fact, scanner_for
from factsieve._pages import page_starts
from factsieve.evidence import blocks
from factsieve.evidence.budget import Section
from factsieve.evidence.drafts import Draft, draft
from factsieve.evidence.result import Evidence, Passage

BUDGET, PER_DOCUMENT, LEAD = 6000, 1200, 500
# Candidates are ranked to this multiple of the budgets, which leaves enough to fill gaps with.
REACH = 1.5
SAMPLE_CHARS = 2000
# Under a `total`, leads that would be shorter than this are left out, and their sentences compete like any other.
SHORTEST_LEAD = 100


class Limits(NamedTuple):
    budget: int
    per_document: int
    lead: int
    total: int | None
    measure: Callable[[str], int] | None  # None for characters
    chars_per_unit: float


def select_evidence(
    documents: Iterable[DocumentLike],
    *,
    budget: int = BUDGET,
    per_document: int = PER_DOCUMENT,
    lead: int = LEAD,
    query: str | None = None,
    total: int | None = None,
    length: Callable[[str], int] | None = None,
    units: Iterable[str] = (),
    organisations: Iterable[str] = (),
) -> Evidence:
    """Picks each document's opening, and the passages past it that add the most facts for their length.

    `budget` and `per_document` limit the passages' text, and `total` all of `render()`, in characters or as measured
    by `length`. `lead` is always in characters. With a `query`, the passages that answer it come first.
    A document past a limit of size or nesting is reported in `skipped`.
    """
    budget = _checks.integer("budget", budget, 0)
    per_document = _checks.integer("per_document", per_document, 0)
    lead = _checks.integer("lead", lead, 0)
    total = None if total is None else _checks.integer("total", total, 0)
    query = _checks.text_or_none("query", query)
    scanner = scanner_for(units, organisations)
    given, skipped = read_documents(documents, "documents")
    measure = None if length is None or length is len else _checked(length)
    scale = _chars_per_unit([document.content for document in given[:10]], measure) if measure else 1
    if total is not None:
        lead = _lead_within(total - min(budget, total // 2), given, lead, scale)
    while True:
        limits = Limits(budget, per_document, lead, total, measure, scale)
        evidence = select_within(given, skipped, scanner, limits, query)
        if total is None or not lead or (measure or len)(evidence.render()) <= total:
            return evidence
        # A page's own title, or a tokenizer, can make the leads longer than was reckoned.
        lead = lead * 3 // 4 if lead * 3 // 4 >= SHORTEST_LEAD else 0


def _lead_within(room: int, given: Sequence[Document], lead: int, scale: float) -> int:
    """The longest lead at which those of all the documents fit in `room`, with their headers."""
    headers = sum(len(blocks.KEY_HEADER) + 8 + len(_source_line(at, one)) for at, one in enumerate(given))
    left, sizes = room * scale - headers, sorted(min(len(document.content), lead) for document in given)
    for at, size in enumerate(sizes):
        if (share := int(left / (len(sizes) - at))) < size:
            return share if share >= SHORTEST_LEAD else 0
        left -= size
    return lead


def _source_line(position: int, document: Document) -> str:
    return blocks.source_line(position + 1, document.title, document.publish_time, document.url)


def select_within(
    given: list[Document], skipped: list[Skipped], scanner: _core.Scanner, limits: Limits, query: str
) -> Evidence:
    budget, per_document, lead, total, measure, scale = limits
    size_of = measure or len
    spendable = budget if total is None else min(budget, total)
    reaches = (min(spendable, per_document) * scale, REACH * spendable * scale, REACH * per_document * scale)
    longest, reach, reach_per_document = (int(min(limit, _checks.HUGE)) for limit in reaches)
    contents, titles = [one.content for one in given], [one.title for one in given]
    cleaned, coverage, key = scanner.rank(contents, titles, (lead, longest, reach, reach_per_document), query)
    texts = [content if (text := own.text) is None else text for content, own in zip(contents, cleaned, strict=True)]
    refused = [Skipped(position, own.refusal) for position, own in enumerate(cleaned) if own.refusal]
    opening = Evidence(
        [text[: own.lead_end] for text, own in zip(texts, cleaned, strict=True)],
        [],
        texts,
        [title or own.title for title, own in zip(titles, cleaned, strict=True)],
        budget,
        0,
        sorted(skipped + refused, key=lambda entry: entry.position),
        [one.publish_time or own.published for one, own in zip(given, cleaned, strict=True)],
        [without_password(one.url) for one in given],
        [round(own.relevance, 4) for own in cleaned],
    )

    def headers(at: int, channel: str) -> int:
        origin = opening.titles[at], opening.dates[at], opening.urls[at]
        source = "" if opening.leads[at] else blocks.source_line(at + 1, *origin)
        return size_of(f"\n{blocks.COVERAGE_HEADER.format(at + 1)}\n{source}")

    left = inf if total is None else total - size_of(f"{opening.render()}\n\n{blocks.DELIMITER}")
    section = Section(texts, budget, per_document, measure, left, headers)
    section.take(key, "key")
    if total is None:  # under a total, a header for every document would cost more than its facts
        has_subject = any(opening.relevance)
        section.hold_room([one for one in coverage if opening.relevance[one[0]]] if has_subject else coverage)
    section.take(coverage, "coverage")

    pages = [page_starts(document, text) for document, text in zip(given, texts, strict=True)]
    while True:
        drafts = draft(section.chosen, pages)
        written = ["\n".join([texts[one.document][start:end] for start, end in one.spans]) for one in drafts]
        used: Counter[int] = Counter()
        for one, text in zip(drafts, written, strict=True):
            used[one.document] += size_of(text)
        # A tokenizer may count joined sentences as more than their sum.
        over = {document for document, size in used.items() if size > per_document}
        if not over and used.total() <= budget:
            evidence = replace(opening, passages=_passages(drafts, written, texts, scanner), used=used.total())
            if total is None or not drafts or size_of(evidence.render()) <= total:
                return evidence
        section.drop_last(over)


def _passages(drafts: list[Draft], written: list[str], texts: list[str], scanner: _core.Scanner) -> list[Passage]:
    facts = scanner.facts([[(texts[d.document][start:end], start) for start, end in d.spans] for d in drafts], Fact)
    return [
        Passage(one.document, text, max(one.scores), tuple(one.spans), found, one.channel, one.page)
        for one, text, found in zip(drafts, written, facts, strict=True)
    ]


def _checked(length: Callable[[str], int]) -> Callable[[str], int]:
    if not callable(length):
        raise TypeError(f"length must be a function from text to a count, not {type(length).__name__}")
    return lambda text: _checks.integer("what length returns", length(text), 0)


def _chars_per_unit(contents: Sequence[str], measure: Callable[[str], int]) -> float:
    """A generous estimate, which only decides how much to rank and what is too long to offer whole."""
    samples = (content[len(content) // 2 :][:SAMPLE_CHARS] for content in contents)
    return 1.25 * max((len(sample) / max(measure(sample), 1) for sample in samples if sample), default=1)
