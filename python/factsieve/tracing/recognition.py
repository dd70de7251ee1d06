"""Finding the sentences of a report that need a source."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from factsieve import _checks
from factsieve._core import Sentence
from factsieve._results import Result
from factsieve.llm.client import LLM
from factsieve.llm.conversation import Conversation, Task, arun, run
from factsieve.llm.templates import is_customised
from factsieve.llm.types import Usage
from factsieve.tracing.alignment import THRESHOLD, align
from factsieve.tracing.report import Report

PROMPT = "content_recognition"
SENTENCES_PER_CALL = 10
# A call's share of the report ends at the first heading past the smaller size, or else at the larger.
SECTION_CHARS = (1500, 4000)


@dataclass(frozen=True, slots=True)
class Claim(Result):
    sentence: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Recognized(Result):
    """Where the model failed, `claims` has the rules' picks instead, and `degraded` says why."""

    claims: list[Claim]
    degraded: str | None
    usage: dict[str, Usage]


def recognize(report: str, llm: LLM | None = None, *, threshold: float = THRESHOLD) -> Recognized:
    """The sentences that need a source and have none, in the report's own words and order.

    Without a model, these are all but questions, signposts and labels.
    """
    return run(_recognize(report, llm, threshold), llm)


async def arecognize(report: str, llm: LLM | None = None, *, threshold: float = THRESHOLD) -> Recognized:
    """`recognize`, without blocking the event loop."""
    return await arun(_recognize(report, llm, threshold), llm)


def _recognize(text: str, llm: LLM | None, threshold: float) -> Task[Recognized]:
    report, conversation = Report(text), Conversation(llm)
    _checks.share("threshold", threshold)
    picked = by_rules(report.sentences) if llm is None else (yield from by_model(report, conversation, threshold))
    claims = [Claim(report[sentence], sentence.start, sentence.end) for sentence in picked]
    return Recognized(claims, conversation.degraded, conversation.usage)


def by_rules(sentences: list[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if sentence.is_claim and sentence.can_take_mark]


def by_model(report: Report, conversation: Conversation, threshold: float = THRESHOLD) -> Task[list[Sentence]]:
    sections = [section for section in _sections(report) if any(sentence.can_take_mark for sentence in section)]

    def text_of(section: list[Sentence]) -> str:
        return report.text[_opening(report, section[0]) : section[-1].end]

    answers = yield from conversation.ask(PROMPT, sections, lambda section: {"report": text_of(section)}, "sentences")
    picked = []
    for section, quotes, is_sound in sorted(answers, key=lambda answer: answer.asked[0].start):
        open_ones = [sentence for sentence in section if sentence.can_take_mark]
        # The limit is stated in system.md, so one's own sets another.
        most = len(section) if is_customised(PROMPT, conversation.prompt_dir) else SENTENCES_PER_CALL
        start = _opening(report, section[0])
        found = dict.fromkeys(_quoted(quotes[: 2 * most], open_ones, text_of(section), start, threshold))
        if quotes and not found:
            conversation.complain(PROMPT, "none of the reply's sentences is an uncited sentence of the report")
        chosen = set(list(found)[:most])
        uses_rules = not is_sound or (quotes and not found)
        picked += [sentence for sentence in open_ones if sentence.start in chosen or (uses_rules and sentence.is_claim)]
    return picked


def _opening(report: Report, sentence: Sentence) -> int:
    """Where a section's text starts: at the heading just above its first sentence, if there is one."""
    heading = report.headings[: bisect_right(report.headings, sentence.start)][-1:]
    is_near = heading and report.text.count("\n", heading[0], sentence.start) <= 2
    return heading[0] if is_near else sentence.start


def _quoted(quotes: list[str], sentences: list[Sentence], text: str, offset: int, threshold: float) -> Iterator[int]:
    """The starts of the sentences of which a quote covers a good part."""
    # A heading may repeat a sentence's words, so everything but the sentences is blanked out.
    parts, done = [], 0
    for sentence in sentences:
        parts += ["\n" * (sentence.start - offset - done), text[sentence.start - offset : sentence.end - offset]]
        done = sentence.end - offset
    for found in filter(
        None, align([quote for quote in quotes if len(quote) <= len(text) + 100], "".join(parts), threshold=threshold)
    ):
        for sentence in sentences:
            overlap = min(offset + found.end, sentence.end) - max(offset + found.start, sentence.start)
            if 2 * overlap >= sentence.end - sentence.start or (overlap > 0 and found.text.endswith("；")):
                yield sentence.start


def _sections(report: Report) -> list[list[Sentence]]:
    """Runs of sentences, none of which spans the reference section."""
    smaller, larger = SECTION_CHARS
    sections: list[list[Sentence]] = []
    for sentence in report.sentences:
        start = sections[-1][0].start if sections else -larger
        under_heading = sections and bisect_right(report.headings, sections[-1][-1].end) < bisect_right(
            report.headings, sentence.start
        )
        is_full = sentence.end - start > larger or (under_heading and sentence.start - start > smaller)
        if is_full or (report.references and start < report.references.start < sentence.start):
            sections.append([])
        sections[-1].append(sentence)
    return sections
