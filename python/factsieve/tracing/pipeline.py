"""`trace`: the audit of a report, and then the writing of its marks and references."""

from collections.abc import Sequence

from factsieve import _checks
from factsieve.llm.client import LLM
from factsieve.llm.conversation import Conversation, Task, arun, run
from factsieve.tracing import CITES, STYLES, audit, insertion, judges, recognition
from factsieve.tracing.alignment import THRESHOLD
from factsieve.tracing.citations import Citation, Edit, Unsupported
from factsieve.tracing.examination import Examined, examine
from factsieve.tracing.marks import Place, write_marks
from factsieve.tracing.matching import Decision, Link, decide
from factsieve.tracing.references import Bibliography
from factsieve.tracing.report import Report
from factsieve.tracing.resolution import Resolver
from factsieve.tracing.result import Traced
from factsieve.tracing.sources import PreparedSources, Sources


def trace(
    report: str,
    sources: Sources,
    llm: LLM | None = None,
    *,
    style: str = "links",
    cite: str = "supported",
    judge: judges.Judge | None = None,
    threshold: float = THRESHOLD,
) -> Traced:
    """Cites the report's claims, checks the marks that it has, and writes the reference list.

    `style` is "links", "footnotes" or "deepsearch". Only a supported claim gets a new mark, unless `cite` is "likely".
    A sentence that a model picks as a claim must be as similar as `threshold` to one of the report.
    """
    return run(_trace(report, sources, llm, style, cite, judge, threshold), llm)


async def atrace(
    report: str,
    sources: Sources,
    llm: LLM | None = None,
    *,
    style: str = "links",
    cite: str = "supported",
    judge: judges.Judge | None = None,
    threshold: float = THRESHOLD,
) -> Traced:
    """`trace`, without blocking the event loop."""
    return await arun(_trace(report, sources, llm, style, cite, judge, threshold), llm)


def _trace(
    text: str, sources: Sources, llm: LLM | None, style: str, cite: str, judge: judges.Judge | None, threshold: float
) -> Task[Traced]:
    _checks.choice("style", style, STYLES)
    _checks.choice("cite", cite, CITES)
    _checks.share("threshold", threshold)
    conversation = Conversation(llm)
    report, ready = audit.read(text, sources)
    resolver = Resolver(report, ready.documents)
    examined = yield from examine_report(report, resolver, ready, judge, conversation, threshold)
    decisions = decide(examined, resolver, ready, cite)
    bibliography = Bibliography(report, ready.documents, resolver.numbers(), style)
    marks, citations = cite_sources(report, decisions, bibliography)
    edits = sorted(marks + bibliography.edits(), key=lambda edit: edit.start)
    return Traced(
        insertion.apply(text, edits),
        citations,
        [_unsupported(report, decision) for decision in decisions if decision.problems],
        edits,
        text,
        list(ready.documents),
        list(ready.skipped),
        conversation.degraded,
        conversation.usage,
        list(audit.audited(report, examined)),
        bibliography.numbers,
    )


def examine_report(
    report: Report,
    resolver: Resolver,
    sources: PreparedSources,
    judge: judges.Judge | None,
    conversation: Conversation,
    threshold: float = THRESHOLD,
) -> Task[list[Examined]]:
    """A model may pick further claims, unless the report is well cited already."""
    panel = judges.Panel(judge, conversation)
    may_pick = conversation.llm is not None and len(sources) > 0 and not report.is_well_cited()
    picked = (yield from recognition.by_model(report, conversation, threshold)) if may_pick else []
    claims = audit.claims_in(report, frozenset(sentence.start for sentence in picked))
    return (yield from examine(claims, resolver, sources, panel))


def cite_sources(
    report: Report, decisions: Sequence[Decision], bibliography: Bibliography
) -> tuple[list[Edit], list[Citation]]:
    citations = []

    def mark_for(place: Place, link: Link) -> str:
        number, mark = bibliography.cite(link.match.source)
        start, end = place.vouches_for
        own = report.text[start:end], start, end, link.verified, number
        citations.append(Citation(*link.match.fields(), *own, page=link.match.page))
        return mark

    return write_marks(report.text, decisions, mark_for), citations


def _unsupported(report: Report, decision: Decision) -> Unsupported:
    sentence, reason = decision.sentence, "; ".join(problem.reason for problem in decision.problems)
    line = report.line_at(sentence.start)
    return Unsupported(report[sentence], sentence.start, sentence.end, line, decision.problems[0].kind, reason)
