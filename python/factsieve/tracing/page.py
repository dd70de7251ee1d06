"""What the page of a traced report shows: its Markdown rendered, with each claim highlighted."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from factsieve import _core
from factsieve._documents import Document, Skipped
from factsieve.pages import environment, render
from factsieve.tracing import insertion
from factsieve.tracing.citations import Citation, Edit, Unsupported
from factsieve.tracing.escaping import web_address

CONTEXT_CHARS = 90
# Tokens stand in for our markup while the Markdown is rendered. They are punctuation, so emphasis still closes.
OPEN, CLOSE = "\u2e22", "\u2e23"


def trace_page(
    report: str,
    edits: Sequence[Edit],
    citations: Sequence[Citation],
    unsupported: Sequence[Unsupported],
    sources: Sequence[Document],
    skipped: Sequence[Skipped],
    degraded: str | None,
) -> str:
    return render(
        "traced.html",
        report=_highlighted(report, edits, citations, unsupported),
        citations=citations,
        unsupported=unsupported,
        sources=sources,
        skipped=skipped,
        degraded=degraded,
        reach=CONTEXT_CHARS,
        web_address=web_address,
    )


def _highlighted(
    report: str, written: Sequence[Edit], citations: Sequence[Citation], unsupported: Sequence[Unsupported]
) -> str:
    cited, flagged = defaultdict(list), defaultdict(list)
    for at, citation in enumerate(citations):
        cited[citation.start, citation.end].append((at, citation))
    for at, claim in enumerate(unsupported):
        flagged[claim.start, claim.end].append((at, claim))

    parts: Any = environment().get_template("parts.html").module
    markup: list[str] = []
    # The chips take the place of the marks; only the reference list is kept of what tracing wrote.
    edits = [e if e.start == e.end and "\n" in e.text else Edit(e.start, e.end, "") for e in written]
    for span in sorted({*cited, *flagged}):
        is_verified = any(citation.verified for _, citation in cited[span])
        state = "unsupported" if flagged[span] else "verified" if is_verified else "unverified"
        edits += [Edit(at, at, f"{OPEN}{len(markup) + side}{CLOSE}") for side, at in enumerate(span)]
        markup += [parts.opening(state), parts.closing(cited[span], flagged[span])]
    report = report.replace(OPEN, "\u231c").replace("\ufeff", "\n", report.startswith("\ufeff"))
    # At one offset, a sentence closes before the next opens.
    edits.sort(key=lambda e: (e.start, e.end, int(e.text[1:-1]) if e.text.startswith(OPEN) else len(markup)))
    rendered = _core.markdown_to_html(insertion.apply(report, edits))
    return re.sub(rf"{OPEN}(\d+){CLOSE}", lambda token: "".join(markup[int(token[1]) :][:1]), rendered)
