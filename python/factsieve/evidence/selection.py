"""`select_evidence`: one budget over all the documents of a section."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from factsieve import _checks
from factsieve._documents import DocumentLike, Skipped, read_documents
from factsieve._facts import Fact, scanner_for
from factsieve._pages import page_at, page_starts
from factsieve.evidence.budget import Candidate, Section, Span
from factsieve.evidence.result import Evidence, Passage

BUDGET, PER_DOCUMENT, LEAD = 6000, 1200, 500
# Candidates are ranked to this multiple of the budgets, which leaves enough to fill gaps with.
REACH = 1.5
SAMPLE_CHARS = 2000


class _Draft(NamedTuple):
    document: int
    channel: str
    context: int
    spans: list[Span]
    scores: list[float]
    page: int | None


def select_evidence(
    documents: Iterable[DocumentLike],
    *,
    budget: int = BUDGET,
    per_document: int = PER_DOCUMENT,
    lead: int = LEAD,
    query: str | None = None,
    length: Callable[[str], int] | None = None,
    units: Iterable[str] = (),
    organisations: Iterable[str] = (),
) -> Evidence:
    """Picks each document's opening, and the passages past it that add the most facts for their length.

    `budget` and `per_document` limit the passages' text, in characters or as measured by `length`. `lead` is always
    in characters, and outside the budgets. With a `query`, up to half of the budget goes to passages with its words.
    A document past a limit of size or nesting is reported in `skipped`.
    """
    budget = _checks.integer("budget", budget, 0)
    per_document = _checks.integer("per_document", per_document, 0)
    lead = _checks.integer("lead", lead, 0)
    query = _checks.text_or_none("query", query)
    scanner = scanner_for(units, organisations)
    given, skipped = read_documents(documents, "documents")
    contents = [document.content for document in given]

    measure = None if length is None or length is len else _checked(length)
    scale = _chars_per_unit(contents, measure) if measure else 1
    limits = (min(budget, per_document) * scale, REACH * budget * scale, REACH * per_document * scale)
    longest, reach, reach_per_document = (int(min(limit, _checks.HUGE)) for limit in limits)
    cleaned, coverage, key, contexts = scanner.rank(contents, (lead, longest, reach, reach_per_document), query)
    texts = [content if text is None else text for content, (text, *_) in zip(contents, cleaned, strict=True)]
    skipped += [Skipped(position, refusal) for position, (_, _, refusal, _) in enumerate(cleaned) if refusal]

    pages = [page_starts(document, text) for document, text in zip(given, texts, strict=True)]
    section = Section(texts, contexts, budget, per_document, measure)
    section.hold_room(coverage)
    section.take(key, "key", keep_back=budget // 2)
    section.take(coverage, "coverage")
    section.take(key, "key")
    while True:
        drafts = _draft(section.chosen, contexts, pages)
        written = ["\n".join([texts[draft.document][start:end] for start, end in draft.spans]) for draft in drafts]
        used: Counter[int] = Counter()
        for draft, text in zip(drafts, written, strict=True):
            used[draft.document] += (measure or len)(text)
        # A tokenizer may count joined sentences as more than their sum.
        over = {document for document, size in used.items() if size > per_document or used.total() > budget}
        if not over:
            break
        section.chosen.remove(next(pick for pick in reversed(section.chosen) if pick[0][0] in over))

    facts = scanner.facts([[(texts[d.document][start:end], start) for start, end in d.spans] for d in drafts], Fact)
    passages = [
        Passage(draft.document, text, max(draft.scores), tuple(draft.spans), found, draft.channel, draft.page)
        for draft, text, found in zip(drafts, written, facts, strict=True)
    ]
    leads = [text[:end] for text, (_, end, *_) in zip(texts, cleaned, strict=True)]
    titles = [document.title or title for document, (*_, title) in zip(given, cleaned, strict=True)]
    skipped.sort(key=lambda entry: entry.position)
    return Evidence(leads, passages, texts, titles, budget, used.total(), skipped)


def _checked(length: Callable[[str], int]) -> Callable[[str], int]:
    if not callable(length):
        raise TypeError(f"length must be a function from text to a count, not {type(length).__name__}")
    return lambda text: _checks.integer("what length returns", length(text), 0)


def _chars_per_unit(contents: Sequence[str], measure: Callable[[str], int]) -> float:
    """A generous estimate, which only decides how much to rank and what is too long to offer whole."""
    samples = (content[len(content) // 2 :][:SAMPLE_CHARS] for content in contents[:10])
    return 1.25 * max((len(sample) / max(measure(sample), 1) for sample in samples if sample), default=1)


def _draft(
    chosen: Sequence[tuple[Candidate, str]], contexts: Sequence[Sequence[Span]], pages: Sequence[Sequence[int]]
) -> list[_Draft]:
    """Joins neighbours, and whatever stands under one heading or table header, into passages in reading order."""
    drafts: list[_Draft] = []
    by_context: dict[tuple[int, str], _Draft] = {}
    for candidate, channel in sorted(chosen):
        document, start, end, score, _, context = candidate
        draft = by_context.get((context, channel))
        page = page_at(pages[document], start) if pages[document] else None
        if (
            draft is None
            or (draft.document, draft.page) != (document, page)
            or (not context and start - draft.spans[-1][1] > 1)
        ):
            draft = by_context[context, channel] = _Draft(document, channel, context, list(contexts[context]), [], page)
            drafts.append(draft)
        if draft.spans and start - draft.spans[-1][1] <= 1:
            start = draft.spans.pop()[0]
        draft.spans.append((start, end))
        draft.scores.append(score)
    return drafts
