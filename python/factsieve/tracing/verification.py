"""`verify` and `attribute`: one claim against its sources."""

from dataclasses import replace

from factsieve import _checks, _core
from factsieve.llm.client import LLM
from factsieve.llm.conversation import Conversation, run
from factsieve.tracing import judges, premises
from factsieve.tracing.cases import Case, by_rules
from factsieve.tracing.citations import Match
from factsieve.tracing.sources import PreparedSources, Sources, prepared
from factsieve.tracing.verdict import Question, Verdict

MIN_SCORE = 0.5


def verify(
    claim: str, sources: Sources, *, context: str = "", judge: judges.Judge | None = None, llm: LLM | None = None
) -> Verdict:
    """Whether the sources support `claim`, contradict it, lack something that it has, or leave it unconfirmed.

    `context` is the text before the claim, which says what "it" is. A source that cannot be read gives a warning.
    """
    conversation = Conversation(llm)
    if not _checks.text("claim", claim).strip():
        raise ValueError("the claim is empty")
    question = Question(claim, _checks.text_or_none("context", context))
    ruling, ready = _rule(question, sources)
    case = Case.of(question, ruling, ready)
    run(judges.Panel(judge, conversation).consult([case], ready), llm)
    if conversation.degraded:
        _warn(f"the model failed, so the rules' verdict stands: {conversation.degraded}", 3)
    return case.verdict


def attribute(
    claim: str, sources: Sources, *, min_score: float = MIN_SCORE, judge: judges.Judge | None = None
) -> list[Match]:
    """Up to three sources that `claim` was likely drawn from, best first. Only `verify` says that they support it.

    A source that conflicts with the claim is never offered, whatever `min_score` is. One that cannot be read gives a
    warning. A judge adds those that say it in other words or in the other language, and drops those that it refuses.
    """
    min_score = _checks.share("min_score", min_score)
    question = Question(_checks.text("claim", claim))
    ruling, ready = _rule(question, sources)
    likely = {found.source: ready._match(found) for found in ruling.matches if not found.has_conflict}
    if judge is not None:
        likely = _judged(question, likely, ready, judges.Panel(judge, Conversation(None)))
    ranked = sorted(likely.values(), key=lambda match: -match.score)
    return [match for match in ranked if match.score >= min_score][: _core.MAX_MATCHES]


def _judged(
    question: Question, likely: dict[int, Match], sources: PreparedSources, panel: judges.Panel
) -> dict[int, Match]:
    [similar] = premises.similar_sentences([question], sources, panel.embed)
    foreign = list(dict.fromkeys(source for _, source, _ in similar))[: _core.MAX_MATCHES]
    asked = list(dict.fromkeys([*likely, *foreign]))
    cases = by_rules([question._replace(among=[source]) for source in asked], sources)
    run(panel.consult(cases, sources), None)
    found = {}
    for source, case in zip(asked, cases, strict=True):
        own, verdict = likely.get(source), case.verdict
        if verdict.status == "supported":
            found[source] = replace(verdict.matches[0], score=max(verdict.probability, own.score if own else 0))
        elif own and verdict.decided_by == "rules":
            found[source] = own
    return found


def _rule(question: Question, sources: Sources) -> tuple[_core.Verdict, PreparedSources]:
    ready = prepared(sources)
    if ready.skipped and ready is not sources:
        _warn("; ".join(f"sources[{s.position}] was skipped: {s.reason}" for s in ready.skipped), 4)
    [ruling] = ready._index.verdicts([question], _core.MAX_MATCHES)
    if ruling.refusal:
        raise _core.LimitError(ruling.refusal)
    return ruling, ready


def _warn(message: str, level: int) -> None:
    import warnings

    warnings.warn(message, stacklevel=level)
