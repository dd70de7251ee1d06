"""A language model as a judge. Its "yes" counts only with a quote from the passage that it was sent."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

from factsieve._core import Brief
from factsieve.llm.conversation import Conversation, Task
from factsieve.tracing import premises
from factsieve.tracing.alignment import align
from factsieve.tracing.cases import Case
from factsieve.tracing.sources import PreparedSources

PROMPT = "citation_verification"
FIELDS = {"claim": "integer", "supported": "boolean", "quote": "string"}
CLAIMS_PER_CALL = 5
PREMISE_BYTES = 1500
QUOTE_SIMILARITY = 0.85
# A model's word has no probability of its own. These are priors, not measurements.
UPHELD, REFUSED = 0.9, 0.1


class _Asked(NamedTuple):
    claim: str
    passage: str


class LLMJudge:
    def __init__(self, conversation: Conversation, embed: premises.Embed | None) -> None:
        self._conversation, self._embed = conversation, embed
        self._answers: dict[_Asked, dict[str, Any]] = {}

    def review(self, cases: Sequence[Case], sources: PreparedSources) -> Task[None]:
        own = sources._index.briefs([case.question for case in cases], PREMISE_BYTES)
        read = [(case, brief) for case, brief in zip(cases, own, strict=True) if not (brief and brief.is_verbatim)]
        foreign = premises.across([case.question for case, _ in read], sources, self._embed, PREMISE_BYTES)
        briefs = [[one for one in (brief, other) if one] for (_, brief), other in zip(read, foreign, strict=True)]
        asked = [
            _Asked(case.question.claim, "\n".join(text for brief in own for _, text in brief.lines))
            for (case, _), own in zip(read, briefs, strict=True)
        ]
        yield from self._ask([one for one in dict.fromkeys(asked) if one.passage and one not in self._answers])
        for (case, _), sent, question in zip(read, briefs, asked, strict=True):
            answer = self._answers.get(question, {})
            if answer.get("supported") is True:
                _accept(case, _quoted(str(answer.get("quote") or ""), sent), sources)
            # Without embeddings, the sentence that says it in the other language may not have been sent.
            elif answer.get("supported") is False and (self._embed or _may_refuse(case, sent, sources)):
                case.verdict = case.lowered("unsupported", "llm", REFUSED)

    def _ask(self, questions: list[_Asked]) -> Task[None]:
        batches = [questions[at : at + CLAIMS_PER_CALL] for at in range(0, len(questions), CLAIMS_PER_CALL)]
        for batch, items, _ in (yield from self._conversation.ask(PROMPT, batches, _context, "verdicts", FIELDS)):
            by_number = {str(item.get("claim")): item for item in reversed(items)}  # of several answers, the first
            self._answers.update((one, by_number.get(str(number), {})) for number, one in enumerate(batch, 1))


def _context(batch: list[_Asked]) -> dict[str, object]:
    return {"claims": [{"text": claim, "passage": passage} for claim, passage in batch]}


def _may_refuse(case: Case, sent: list[Brief], sources: PreparedSources) -> bool:
    lines = {at for brief in sent for at, _ in brief.lines}
    [foreign] = sources._index.foreign([case.question])
    is_whole = all(at in lines for source in foreign for at, _ in sources._index.sentences(source))
    return is_whole or case.verdict.status == "supported"


def _quoted(quote: str, sent: list[Brief]) -> list[int]:
    """The sentences of the sources that a quote is of. None, if any line of it is not in what was sent."""
    lines = [line for brief in sent for line in brief.lines]
    passage, parts = "\n\n".join(text for _, text in lines), [part for part in quote.splitlines() if part.strip()]
    if len(quote) > 2 * len(passage):
        return []
    ends, sentences = list(accumulate(len(text) + 2 for _, text in lines)), []
    for found in align(parts, passage, threshold=QUOTE_SIMILARITY):
        if found is None:
            return []
        for (at, text), end in zip(lines, ends, strict=True):
            # A match is as long as the quote, so it can run a little way into a neighbour.
            overlap = min(end - 2, found.end) - max(end - 2 - len(text), found.start)
            if at is not None and overlap > 0 and 2 * overlap >= min(len(text), len(found.text)):
                sentences.append(at)
    return sentences


def _accept(case: Case, quoted: list[int], sources: PreparedSources) -> None:
    [brief] = sources._index.briefs_on([(case.question, quoted)])
    if brief is None or case.verdict.status == "supported":
        return
    if case.verdict.status == "contradicted":  # neither side wins, so a mark stays, unverified
        case.verdict = replace(case.verdict, status="unconfirmed", decided_by="llm")
    elif brief.objection is None:
        case.verdict = case.upheld(brief, sources, "llm", UPHELD)
