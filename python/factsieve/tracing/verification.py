"""`verify` and `attribute`: one claim against its sources."""

from factsieve import _checks, _core
from factsieve.llm.client import LLM
from factsieve.llm.conversation import Conversation, run
from factsieve.tracing import judges
from factsieve.tracing.cases import Case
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
    run(judges.consult([case], ready, judges.checked(judge), conversation), llm)
    if conversation.degraded:
        _warn(f"the model failed, so the rules' verdict stands: {conversation.degraded}", 3)
    return case.verdict


def attribute(claim: str, sources: Sources, *, min_score: float = MIN_SCORE) -> list[Match]:
    """Up to three sources that `claim` was likely drawn from, best first. Only `verify` says that they support it.

    A source that conflicts with the claim is never offered, whatever `min_score` is. One that cannot be read gives a
    warning.
    """
    min_score = _checks.share("min_score", min_score)
    ruling, ready = _rule(Question(_checks.text("claim", claim)), sources)
    likely = [found for found in ruling.matches if not found.has_conflict and found.score >= min_score]
    likely.sort(key=lambda found: -found.score)
    return [ready._match(found) for found in likely[: _core.MAX_MATCHES]]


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
