"""The page for `Traced`."""

import re
from collections import defaultdict
from html import escape

from factsieve import _core
from factsieve.pages.frame import counted, legend, page
from factsieve.tracing import insertion
from factsieve.tracing.escaping import web_address
from factsieve.tracing.result import Citation, Edit, Traced, Unsupported

CONTEXT_CHARS = 90
# Tokens stand in for our markup while the Markdown is rendered. They are punctuation, so emphasis still closes.
OPEN, CLOSE = "\u2e22", "\u2e23"


def trace_page(traced: Traced) -> str:
    flags = "".join(_flag(at, claim) for at, claim in enumerate(traced.unsupported))
    cards = "".join(_card(at, citation, traced) for at, citation in enumerate(traced.citations))
    summary = (
        f"{counted(len(traced.citations), 'citation')} · {counted(len(traced.unsupported), 'unsupported claim')} · "
        f"{legend(verified='verified', unverified='not confirmed', unsupported='unsupported')}"
        + (f'<br><span class="alarm">The model failed: {escape(traced.degraded)}</span>' if traced.degraded else "")
    )
    body = f'<div class="columns"><main class="card report">{_report(traced)}</main><aside>{flags}{cards}</aside></div>'
    return page("Citations", summary, body, traced.skipped, "Source")


def _report(traced: Traced) -> str:
    chips: defaultdict[tuple[int, int], str] = defaultdict(str)
    states: dict[tuple[int, int], str] = {}
    for at, citation in enumerate(traced.citations):
        span = citation.start, citation.end
        chips[span] += f'<a class="chip" href="#c{at}" title="{escape(citation.quote[:300])}">[{citation.number}]</a>'
        states[span] = "verified" if citation.verified or states.get(span) == "verified" else "unverified"
    for at, claim in enumerate(traced.unsupported):
        span = claim.start, claim.end
        chips[span] += f'<a class="chip alarm" href="#u{at}" title="{escape(claim.reason)}">[!]</a>'
        states[span] = "unsupported"

    markup: list[str] = []
    # The chips take the place of the marks; only the reference list is kept of what tracing wrote.
    edits = [e if e.start == e.end and "\n" in e.text else Edit(e.start, e.end, "") for e in traced.edits]
    for (start, end), state in sorted(states.items()):
        markup += [f'<mark class="{state}">', f"</mark>{chips[start, end]}"]
        edits += [Edit(at, at, f"{OPEN}{len(markup) - back}{CLOSE}") for at, back in ((start, 2), (end, 1))]
    report = traced.report.replace(OPEN, "\u231c").replace("\ufeff", "\n", traced.report.startswith("\ufeff"))
    # At one offset, a sentence closes before the next opens.
    edits.sort(key=lambda e: (e.start, e.end, int(e.text[1:-1]) if e.text.startswith(OPEN) else len(markup)))
    rendered = _core.markdown_to_html(insertion.apply(report, edits))
    return re.sub(rf"{OPEN}(\d+){CLOSE}", lambda token: "".join(markup[int(token[1]) :][:1]), rendered)


def _flag(at: int, claim: Unsupported) -> str:
    return (
        f'<section class="card" id="u{at}"><p><span class="alarm">Line {claim.line}: {escape(claim.reason)}</span></p>'
        f'<p><mark class="unsupported">{escape(claim.sentence)}</mark></p></section>'
    )


def _card(at: int, citation: Citation, traced: Traced) -> str:
    source, start, end = traced.sources[citation.source], citation.quote_start, citation.quote_end
    name = escape(source.title or source.url or f"Source {citation.source + 1}")
    name = f'<a href="{escape(address)}">{name}</a>' if (address := web_address(source.url)) else name
    state, verdict = ("verified", "verified") if citation.verified else ("unverified", "not confirmed")
    before, after = source.content[max(start - CONTEXT_CHARS, 0) : start], source.content[end : end + CONTEXT_CHARS]
    quote = (
        f'{"…" * (start > CONTEXT_CHARS)}{escape(before)}<mark class="{state}">{escape(citation.quote)}</mark>'
        f"{escape(after)}{'…' * (end + CONTEXT_CHARS < len(source.content))}"
    )
    context = quote if citation.quote else "No passage of this source is close to the claim."
    return (
        f'<section class="card" id="c{at}"><p><b>[{citation.number}] {name}</b> '
        f'<span class="faint">{verdict}</span></p>'
        f'<p class="context">{context}</p></section>'
    )
