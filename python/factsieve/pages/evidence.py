"""The page for `Evidence`."""

from collections.abc import Iterator
from html import escape

from factsieve._facts import Fact
from factsieve.evidence.result import Evidence, Passage
from factsieve.pages.frame import counted, legend, page


def evidence_page(evidence: Evidence) -> str:
    by_document: list[list[Passage]] = [[] for _ in evidence.texts]
    for passage in evidence.passages:
        by_document[passage.document].append(passage)
    cards = []
    for at, passages in enumerate(by_document):
        text = evidence.texts[at]
        size = sum(len(passage.text) for passage in passages)
        cards.append(
            f'<section class="card"><h2>{at + 1}. {escape(evidence.titles[at]) or "Untitled"}</h2>'
            f'<p class="faint">{counted(len(passages), "passage")}, {size:,} of {len(text):,} characters</p>'
            f'<div class="text">{"".join(_highlighted(text, len(evidence.leads[at]), passages))}</div></section>\n'
        )
    by_query = {"key": "for the query"} if any(passage.channel == "key" for passage in evidence.passages) else {}
    summary = (
        f'<meter max="{evidence.budget}" value="{evidence.used}"></meter> '
        f"{evidence.used:,} of {evidence.budget:,} used · "
        f"{counted(len(evidence.passages), 'passage')} from {counted(len(cards), 'document')} · "
        f'{legend(lead="lead", coverage="picked", **by_query)} <span class="fact">fact</span>'
    )
    return page("Evidence", summary, "".join(cards), evidence.skipped, "Document")


def _highlighted(text: str, lead_end: int, passages: list[Passage]) -> Iterator[str]:
    if lead_end:
        yield f'<mark class="lead">{escape(text[:lead_end])}</mark>'
    done = lead_end
    for (start, end), at in sorted((span, at) for at, passage in enumerate(passages) for span in passage.spans):
        if end <= done:  # a heading that the lead or another passage has shown
            continue
        passage, start = passages[at], max(start, done)
        yield f'{escape(text[done:start])}<mark class="{passage.channel}" title="score {passage.score:.3f}">'
        for fact in (fact for fact in passage.facts if start <= fact.start < end):
            yield f'{escape(text[start : fact.start])}<span class="fact {fact.kind}" title="{_described(fact)}">'
            yield f"{escape(fact.text)}</span>"
            start = fact.end
        yield f"{escape(text[start:end])}</mark>"
        done = end
    yield escape(text[done:])


def _described(fact: Fact) -> str:
    values = " to ".join(f"{v:,.15g}" if isinstance(v, float) else v for v in (fact.value, fact.high) if v is not None)
    return escape(f"{fact.kind} {values} {fact.unit or ''}".strip())
