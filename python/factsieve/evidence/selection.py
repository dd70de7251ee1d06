"""`select_evidence`: one budget over all the documents of a section."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from factsieve import _checks, _core
from factsieve._addresses import without_password
from factsieve._documents import Document, DocumentLike, Skipped, read_documents
from factsieve._facts import scanner_for
from factsieve._pages import page_starts
from factsieve.evidence import blocks
from factsieve.evidence.passage import Passage
from factsieve.evidence.result import Evidence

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
    given: list[Document],
    skipped: list[Skipped],
    scanner: _core.Scanner,
    limits: Limits,
    query: str,
    weights: Sequence[float] | None = None,
) -> Evidence:
    """`weights` are for fitting them."""
    budget, per_document, lead, total, measure, scale = limits
    size_of = measure or len
    spendable = budget if total is None else min(budget, total)
    reaches = (min(spendable, per_document) * scale, REACH * spendable * scale, REACH * per_document * scale)
    longest, reach, reach_per_document = (int(min(limit, _checks.HUGE)) for limit in reaches)
    contents, titles = [one.content for one in given], [one.title for one in given]
    cleaned, section = scanner.rank(contents, titles, (lead, longest, reach, reach_per_document), query, weights)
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

    def headers(at: int) -> int:
        origin = opening.titles[at], opening.dates[at], opening.urls[at]
        source = "" if opening.leads[at] else blocks.source_line(at + 1, *origin)
        return size_of(f"\n{blocks.COVERAGE_HEADER.format(at + 1)}\n{source}")

    left = None if total is None else total - size_of(f"{opening.render()}\n\n{blocks.DELIMITER}")
    measure_span = (lambda at, start, end: size_of(texts[at][start:end])) if measure else None
    section.spend((budget, per_document, left), (size_of("\n"), size_of("\n- ")), measure_span, headers)

    pages = [page_starts(document, text) for document, text in zip(given, texts, strict=True)]
    while True:
        passages, used = [], [0] * len(texts)
        for at, score, spans, channel, page in section.passages(pages):
            text = "\n".join([texts[at][start:end] for start, end in spans])
            passages.append(Passage(at, text, score, spans, scanner, channel, page))  # type: ignore[arg-type]
            used[at] += size_of(text)
        # A tokenizer may count joined sentences as more than their sum.
        over = [at for at, size in enumerate(used) if size > per_document]
        if not over and sum(used) <= budget:
            evidence = replace(opening, passages=passages, used=sum(used))
            if total is None or not passages or size_of(evidence.render()) <= total:
                return evidence
        section.drop_last(over)


def _checked(length: Callable[[str], int]) -> Callable[[str], int]:
    if not callable(length):
        raise TypeError(f"length must be a function from text to a count, not {type(length).__name__}")
    return lambda text: _checks.integer("what length returns", length(text), 0)


def _chars_per_unit(contents: Sequence[str], measure: Callable[[str], int]) -> float:
    """A generous estimate, which only decides how much to rank and what is too long to offer whole."""
    samples = (content[len(content) // 2 :][:SAMPLE_CHARS] for content in contents)
    return 1.25 * max((len(sample) / max(measure(sample), 1) for sample in samples if sample), default=1)
