"""`check`: every claim of a report and every mark, against the sources."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from factsieve import _checks
from factsieve._core import Sentence
from factsieve._documents import Document, Skipped
from factsieve.llm.client import LLM
from factsieve.llm.conversation import Conversation, Task, arun, run
from factsieve.llm.types import Usage
from factsieve.pages import Viewable
from factsieve.tracing import judges
from factsieve.tracing.examination import Examined, examine
from factsieve.tracing.page import audit_page
from factsieve.tracing.report import Report
from factsieve.tracing.resolution import Resolver
from factsieve.tracing.sources import PreparedSources, Sources, prepared
from factsieve.tracing.verdict import AuditedClaim


@dataclass(frozen=True, slots=True)
class Audit(Viewable):
    """Offsets of claims index `report`; those of quotes index the content of `sources`."""

    ok: bool  # every claim is supported, and no mark is at fault
    claims: list[AuditedClaim]
    report: str = field(repr=False)
    sources: list[Document] = field(repr=False)
    numbers: list[int | None] = field(repr=False)  # of each source in the reference list
    skipped: list[Skipped]
    degraded: str | None  # why some of the model's help is missing, when it failed
    usage: dict[str, Usage]  # by prompt

    def to_html(self) -> str:
        """One self-contained page: the report, and each claim beside its source's passage."""
        return audit_page(self.report, [], self.claims, self.sources, self.numbers, self.skipped, self.degraded)


def check(report: str, sources: Sources, *, judge: judges.Judge | None = None, llm: LLM | None = None) -> Audit:
    """Judges each claim of a Markdown report against the sources that it cites, or against all if it cites none."""
    return run(_check(report, sources, judge, llm), llm)


async def acheck(report: str, sources: Sources, *, judge: judges.Judge | None = None, llm: LLM | None = None) -> Audit:
    """`check`, without blocking the event loop."""
    return await arun(_check(report, sources, judge, llm), llm)


def _check(text: str, sources: Sources, judge: judges.Judge | None, llm: LLM | None) -> Task[Audit]:
    conversation = Conversation(llm)
    report, ready = read(text, sources)
    resolver = Resolver(report, ready.documents)
    examined = yield from examine(claims_in(report), resolver, ready, judges.Panel(judge, conversation))
    claims = list(audited(report, examined))
    listed = list(ready.documents), resolver.numbers(), list(ready.skipped)
    return Audit(all(claim.ok for claim in claims), claims, text, *listed, conversation.degraded, conversation.usage)


def read(text: str, sources: Sources) -> tuple[Report, PreparedSources]:
    if not _checks.text("report", text).strip():
        raise ValueError("the report is empty")
    ready = prepared(sources)
    return Report(text, ready._scanner), ready


def claims_in(report: Report, picked: frozenset[int] = frozenset()) -> list[Sentence]:
    """Whatever has a mark is a claim too, and so are the sentences that start where `picked` says."""
    return [
        sentence
        for sentence in report.everything
        if sentence.is_claim or sentence.start in picked or any(p.kind != "address" for p in sentence.pointers)
    ]


def audited(report: Report, examined: Iterable[Examined]) -> Iterator[AuditedClaim]:
    for one in examined:
        verdict, start, end = one.verdict, one.statement.start, one.statement.end
        yield AuditedClaim(
            *(verdict.status, verdict.probability, verdict.matches, one.faults + verdict.findings, verdict.decided_by),
            *(report.text[start:end], start, end, report.line_at(start)),
            [position for target in one.alone for position in target],
            one.statement.words,
        )
