"""What a reviewer's page shows: the report with each claim highlighted, and a card for each claim."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from factsieve import _core
from factsieve._documents import Document, Skipped
from factsieve.pages import environment, render
from factsieve.tracing import insertion
from factsieve.tracing.citations import Edit
from factsieve.tracing.escaping import web_address
from factsieve.tracing.labels import CHINESE, ENGLISH
from factsieve.tracing.report import is_chinese
from factsieve.tracing.verdict import MARK_FAULTS, STATUSES, AuditedClaim

CONTEXT_CHARS = 60
MAX_QUOTE_CHARS = 1000
MAX_FINDINGS = 4
# Tokens stand in for our markup while the Markdown is rendered. They are punctuation, so emphasis still closes.
OPEN, CLOSE = "\u2e22", "\u2e23"

Span = tuple[int, int]
Pieces = list[tuple[str, bool]]  # stretches of a text, and whether each differs from the other side


class Passage(NamedTuple):
    source: int
    before: str
    quote: Pieces
    after: str


class Card(NamedTuple):
    claim: AuditedClaim
    text: Pieces
    findings: list[tuple[str, int | None, str]]  # the kind, the source, and the message without the source's name
    passages: list[Passage]


def audit_page(
    report: str,
    edits: Sequence[Edit],
    claims: Sequence[AuditedClaim],
    sources: Sequence[Document],
    numbers: Sequence[int | None],
    skipped: Sequence[Skipped],
    degraded: str | None,
) -> str:
    labels = CHINESE if is_chinese(report) else ENGLISH
    counts = Counter(claim.status for claim in claims)
    return render(
        "audit.html",
        labels=labels,
        report=_highlighted(report, edits, claims, labels),
        cards=((at, _card(claim, sources)) for at, claim in sorted(enumerate(claims), key=_urgency)),
        counts={status: counts[status] for status in STATUSES},
        miscited=sum(claim.is_miscited for claim in claims),
        sources=[
            (number, source.title or source.url or f"{labels['source']} {at + 1}", web_address(source.url))
            for at, (source, number) in enumerate(zip(sources, numbers, strict=True))
        ],
        skipped=skipped,
        degraded=degraded,
    )


def _urgency(numbered: tuple[int, AuditedClaim]) -> tuple[bool, bool]:
    """Faults come first, then what is in doubt."""
    claim = numbered[1]
    return claim.ok, claim.status == "unconfirmed" and not claim.is_miscited


def _card(claim: AuditedClaim, sources: Sequence[Document]) -> Card:
    findings = claim.findings[:MAX_FINDINGS]
    differences = [found for found in findings if found.kind not in (*MARK_FAULTS, "computed", "no_passage")]
    shown = claim.matches if claim.status == "supported" else claim.matches[:1]
    quotes = [(match.source, (match.quote_start, match.quote_end)) for match in shown]
    quotes += [
        (f.source, f.source_span)
        for f in findings
        if f.kind == "wrong_source" and f.source is not None and f.source_span
    ]
    passages = [
        _passage(
            at, sources[at].content, span, [f.source_span for f in differences if f.source == at and f.source_span]
        )
        for at, span in quotes
    ]
    return Card(
        claim,
        list(_pieces(claim.text, (0, len(claim.text)), [found.claim_span for found in differences])),
        [(found.kind, found.source, re.sub(r"^source -?\d+ ", "", found.message)) for found in findings],
        passages,
    )


def _passage(source: int, text: str, span: Span, differing: list[Span]) -> Passage:
    start, end = span[0], min(span[1], span[0] + MAX_QUOTE_CHARS)
    before = "…" * (start > CONTEXT_CHARS) + text[max(start - CONTEXT_CHARS, 0) : start]
    after = text[end : end + CONTEXT_CHARS] + "…" * (end + CONTEXT_CHARS < len(text))
    return Passage(source, before, list(_pieces(text, (start, end), differing)), after)


def _pieces(text: str, span: Span, differing: Iterable[Span]) -> Iterator[tuple[str, bool]]:
    done, end = span
    for start, stop in sorted(differing):
        if (start := max(start, done)) < (stop := min(stop, end)):
            yield from ((text[done:start], False), (text[start:stop], True))
            done = stop
    yield text[done:end], False


def _highlighted(report: str, written: Sequence[Edit], claims: Sequence[AuditedClaim], labels: dict[str, str]) -> str:
    parts: Any = environment().get_template("parts.html").module
    # Every style of mark and entry shows as a plain [1].
    plain = r"\[checked_citation:\d+\]|(?<=\[)\^(?=\d+\])|(?<=\d\]):(?= )"
    edits = [edit._replace(text=re.sub(plain, "", edit.text)) for edit in written]
    markup: list[str] = []
    tokens = []
    for at, claim in enumerate(claims):
        tokens += [
            Edit(end, end, f"{OPEN}{len(markup) + side}{CLOSE}") for side, end in enumerate((claim.start, claim.end))
        ]
        markup += [parts.opening(claim), parts.closing(claim, at, labels)]
    report = report.replace(OPEN, "\u231c").replace("\ufeff", "\n", report.startswith("\ufeff"))
    # The sort is stable, so at one offset a sentence gets its mark and closes before the next opens.
    edits = sorted(edits + tokens, key=lambda edit: (edit.start, edit.end, edit.text.startswith(("\n", "\r"))))
    rendered = _core.markdown_to_html(insertion.apply(report, edits))
    return re.sub(rf"{OPEN}(\d+){CLOSE}", lambda token: "".join(markup[(at := int(token[1])) : at + 1]), rendered)
