"""`trace`: from a report and its sources to the report with its citations."""

from factsieve import _checks
from factsieve.llm.conversation import Conversation, Task, arun, run
from factsieve.llm.types import LLM
from factsieve.tracing import STYLES, insertion, recognition
from factsieve.tracing.matching import Decision, check_marks, match_claims
from factsieve.tracing.model_matching import settle_open
from factsieve.tracing.references import Bibliography
from factsieve.tracing.report import Report
from factsieve.tracing.result import Citation, Edit, Traced, Unsupported
from factsieve.tracing.sources import PreparedSources, Sources, prepared


def trace(report: str, sources: Sources, llm: "LLM | None" = None, *, style: str = "links") -> Traced:
    """Cites the report's claims, checks the `[citation:N]` marks that it has, and writes the reference list.

    `style` is "links", "footnotes" or "deepsearch". A model, if given, is asked only about what the rules leave open.
    """
    return run(_trace(report, sources, llm, style), llm)


async def atrace(report: str, sources: Sources, llm: "LLM | None" = None, *, style: str = "links") -> Traced:
    """`trace`, without blocking the event loop."""
    return await arun(_trace(report, sources, llm, style), llm)


def _trace(text: str, sources: Sources, llm: "LLM | None", style: str) -> Task[Traced]:
    _checks.choice("style", style, STYLES)
    if not _checks.text("report", text).strip():
        raise ValueError("the report is empty")
    conversation = Conversation(llm)
    ready = prepared(sources)
    report = Report(text, ready._scanner)
    decisions = yield from decide(report, ready, conversation)

    bibliography = Bibliography(report, ready.documents, style)
    citations, unsupported, marks = [], [], []
    line, counted = 1, 0
    for decision in decisions:
        sentence = report[decision.sentence], decision.sentence.start, decision.sentence.end
        for start, end, links in insertion.places(decision):
            cited = [(link, *bibliography.cite(link.found[0])) for link in links]
            citations += [
                Citation(*ready._match_fields(link.found), *sentence, link.verified, n) for link, n, _ in cited
            ]
            marks.append(Edit(start, end, "".join([mark for _, _, mark in cited])))
        if decision.problems:
            line, counted = line + text.count("\n", counted, decision.sentence.start), decision.sentence.start
            reason = "; ".join(problem.reason for problem in decision.problems)
            unsupported.append(Unsupported(*sentence, line, decision.problems[0].kind, reason))
    edits = sorted(insertion.kept_apart(text, marks) + bibliography.edits(), key=lambda edit: edit.start)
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


def decide(report: Report, sources: PreparedSources, conversation: Conversation) -> Task[list[Decision]]:
    """What becomes of each sentence that has a mark or makes a claim, in reading order."""
    marked = check_marks(report, sources)
    uses_model = conversation.llm is not None and len(sources) > 0 and not report.is_well_cited()
    picked = (
        {sentence.start for sentence in (yield from recognition.by_model(report, conversation))}
        if uses_model
        else set()
    )
    claims = [Decision(s) for s in report.sentences if s.is_prose and not s.marks and (s.is_claim or s.start in picked)]
    # A sentence that lost its marks is a claim like any other, as it would be if the result were traced again.
    bare = [d for d in marked if not any(d.marks) and d.sentence.is_prose and not d.sentence.is_cited]
    match_claims(claims + bare, sources)
    decisions = sorted(marked + claims, key=lambda decision: decision.sentence.start)
    if uses_model:
        yield from settle_open(decisions, sources, conversation)
    return decisions
