"""`trace`: from a report and its sources to the report with its citations."""

from factsieve import _checks
from factsieve.llm.client import LLM
from factsieve.llm.conversation import Conversation, Task, arun, run
from factsieve.tracing import CITES, STYLES, insertion, recognition
from factsieve.tracing.citations import Citation, Unsupported
from factsieve.tracing.marks import Place, write_marks
from factsieve.tracing.matching import Decision, Link, check_marks, match_claims
from factsieve.tracing.references import Bibliography
from factsieve.tracing.report import Report
from factsieve.tracing.result import Traced
from factsieve.tracing.sources import PreparedSources, Sources, prepared


def trace(
    report: str, sources: Sources, llm: LLM | None = None, *, style: str = "links", cite: str = "supported"
) -> Traced:
    """Cites the report's claims, checks the `[citation:N]` marks that it has, and writes the reference list.

    `style` is "links", "footnotes" or "deepsearch". Only a supported claim gets a new mark, unless `cite` is "likely".
    A model, if given, is asked only about what the rules leave open.
    """
    return run(_trace(report, sources, llm, style, cite), llm)


async def atrace(
    report: str, sources: Sources, llm: LLM | None = None, *, style: str = "links", cite: str = "supported"
) -> Traced:
    """`trace`, without blocking the event loop."""
    return await arun(_trace(report, sources, llm, style, cite), llm)


def _trace(text: str, sources: Sources, llm: LLM | None, style: str, cite: str) -> Task[Traced]:
    _checks.choice("style", style, STYLES)
    _checks.choice("cite", cite, CITES)
    if not _checks.text("report", text).strip():
        raise ValueError("the report is empty")
    conversation = Conversation(llm)
    ready = prepared(sources)
    report = Report(text, ready._scanner)
    decisions = yield from decide(report, ready, conversation, cite)

    bibliography = Bibliography(report, ready.documents, style)
    citations, unsupported = [], []

    def mark_for(place: Place, link: Link) -> str:
        number, mark = bibliography.cite(link.match.source)
        sentence = place.decision.sentence
        fields = report[sentence], sentence.start, sentence.end, link.verified, number
        citations.append(Citation(*link.match.fields(), *fields))
        return mark

    marks = write_marks(text, decisions, mark_for)
    line, counted = 1, 0
    for decision in decisions:
        if decision.problems:
            sentence = report[decision.sentence], decision.sentence.start, decision.sentence.end
            line, counted = line + text.count("\n", counted, decision.sentence.start), decision.sentence.start
            reason = "; ".join(problem.reason for problem in decision.problems)
            unsupported.append(Unsupported(*sentence, line, decision.problems[0].kind, reason))
    edits = sorted(marks + bibliography.edits(), key=lambda edit: edit.start)
    markdown = insertion.apply(text, edits)
    skipped = list(ready.skipped)
    return Traced(
        markdown,
        citations,
        unsupported,
        edits,
        text,
        list(ready.documents),
        skipped,
        conversation.degraded,
        conversation.usage,
    )


def decide(report: Report, sources: PreparedSources, conversation: Conversation, cite: str) -> Task[list[Decision]]:
    """What becomes of each sentence that has a mark or makes a claim, in reading order."""
    uses_model = conversation.llm is not None and len(sources) > 0 and not report.is_well_cited()
    talk = conversation if uses_model else Conversation(None)
    picked = (
        {sentence.start for sentence in (yield from recognition.by_model(report, conversation))}
        if uses_model
        else set()
    )
    marked = yield from check_marks(report, sources, talk)
    claims = [Decision(s) for s in report.sentences if s.is_prose and not s.marks and (s.is_claim or s.start in picked)]
    # A sentence that lost its marks is a claim like any other, as it would be if the result were traced again.
    bare = [d for d in marked if not any(d.marks) and d.sentence.is_prose and not d.sentence.is_cited]
    yield from match_claims(claims + bare, sources, talk, cite)
    return sorted(marked + claims, key=lambda decision: decision.sentence.start)
