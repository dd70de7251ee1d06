"""Subsection headings for a section, from its evidence."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict, Unpack

from factsieve import _checks
from factsieve._documents import Document, DocumentLike, Skipped
from factsieve._results import Result
from factsieve.evidence.blocks import defuse
from factsieve.evidence.selection import BUDGET, LEAD, select_evidence
from factsieve.llm.client import LLM
from factsieve.llm.conversation import Conversation, Task, arun, run
from factsieve.llm.types import Usage

PROMPT = "sub_section_outline"
# One outline needs all the documents, so a request that is too long is sent again with less of each, down to this part.
SMALLEST_SHARE = 16
PROVENANCE_WORDS = r"(?i)\b(?:key|coverage)[\s_-]*passages?\b|\bdocument[\s_-]*(?:\d+|N)\b|文档\s*\d+(?!\d|年)|={3}"
NUMBERING = r"^(?:#+\s*|[-*]\s+|\d{1,2}(?:\.\d{1,2})*[.、)]\s*(?!\d)|[一二三四五六七八九十]+、)+"


class SectionBrief(TypedDict, total=False):
    """What else the model may be told of a section."""

    global_outline: str
    format_requirements: str
    section_contract: str  # what the section is to cover, and what it leaves to others
    research_intent: str
    background_knowledge: str


@dataclass(frozen=True, slots=True)
class Outline(Result):
    """`degraded` says why headings are missing, when the model failed."""

    headings: list[str]
    skipped: list[Skipped]
    degraded: str | None
    usage: dict[str, Usage]


def outline(
    title: str,
    description: str,
    documents: Iterable[DocumentLike],
    *,
    llm: LLM,
    structured_evidence_guide: str = "",
    coverage_rule_block_enable: bool = True,
    **brief: Unpack[SectionBrief],
) -> Outline:
    """Asks a model for a section's subsection headings. Without the coverage block it sees only the leads."""
    return run(
        _outline(title, description, documents, llm, structured_evidence_guide, coverage_rule_block_enable, brief), llm
    )


async def aoutline(
    title: str,
    description: str,
    documents: Iterable[DocumentLike],
    *,
    llm: LLM,
    structured_evidence_guide: str = "",
    coverage_rule_block_enable: bool = True,
    **brief: Unpack[SectionBrief],
) -> Outline:
    """`outline`, without blocking the event loop."""
    return await arun(
        _outline(title, description, documents, llm, structured_evidence_guide, coverage_rule_block_enable, brief), llm
    )


def _outline(
    title: str,
    description: str,
    documents: Iterable[DocumentLike],
    llm: LLM,
    guide: str,
    coverage: bool,
    brief: SectionBrief,
) -> Task[Outline]:
    if llm is None:
        raise TypeError("an outline needs a model: pass llm=")
    if unknown := brief.keys() - SectionBrief.__optional_keys__:
        raise TypeError(f"outline() got an unexpected keyword argument {min(unknown)!r}")
    conversation = Conversation(llm)
    evidence = select_evidence(documents, budget=BUDGET if coverage else 0)
    context = {
        "section_title": _checks.text("title", title),
        "section_description": _checks.text("description", description),
        "structured_evidence_guide": defuse(_checks.text_or_none("structured_evidence_guide", guide)),
        **{name: defuse(_checks.text_or_none(name, brief.get(name))) for name in SectionBrief.__optional_keys__},
    }

    def context_of(batch: list[int]) -> dict[str, str]:
        [share] = batch
        if share == 1:
            return {**context, "evidence": evidence.render()}
        conversation.complain(PROMPT, "the request was longer than the model's context, so it was sent less evidence")
        origins = zip(evidence.texts, evidence.titles, evidence.urls, evidence.dates, strict=True)
        read = [Document(text, title, url, publish_time=date) for text, title, url, date in origins]
        less = select_evidence(read, budget=BUDGET // share if coverage else 0, lead=LEAD // share)
        return {**context, "evidence": less.render()}

    [(_, offered, is_sound)] = yield from conversation.ask(PROMPT, [[1]], context_of, "headings", smaller=_half_as_much)
    whole = offered if is_sound else offered[:-1]  # the last of a cut-off reply may be half a heading
    tidied = (re.sub(NUMBERING, "", " ".join(heading.split())) for heading in whole)
    headings = list(
        dict.fromkeys(
            heading for heading in tidied if re.search(r"\w", heading) and not re.search(PROVENANCE_WORDS, heading)
        )
    )
    if is_sound and not headings:
        conversation.complain(PROMPT, "the reply had no usable heading")
    return Outline(headings, evidence.skipped, conversation.degraded, conversation.usage)


def _half_as_much(batch: list[int]) -> list[list[int]]:
    return [[2 * share] for share in batch if share < SMALLEST_SHARE]
