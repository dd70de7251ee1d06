"""Subsection headings for a section, from its evidence."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from factsieve import _checks
from factsieve._documents import DocumentLike, Skipped
from factsieve._results import Result
from factsieve.evidence.blocks import defuse
from factsieve.evidence.selection import BUDGET, select_evidence
from factsieve.llm.client import LLM
from factsieve.llm.conversation import Conversation, Task, arun, run
from factsieve.llm.types import Usage

PROMPT = "sub_section_outline"
PROVENANCE_WORDS = r"(?i)\b(?:key|coverage)[\s_-]*passages?\b|\bdocument[\s_-]*(?:\d+|N)\b|文档\s*\d+(?!\d|年)|={3}"
NUMBERING = r"^(?:#+\s*|[-*]\s+|\d{1,2}(?:\.\d{1,2})*[.、)]\s*(?!\d)|[一二三四五六七八九十]+、)+"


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
) -> Outline:
    """Asks a model for a section's subsection headings. Without the coverage block it sees only the leads."""
    return run(_outline(title, description, documents, llm, structured_evidence_guide, coverage_rule_block_enable), llm)


async def aoutline(
    title: str,
    description: str,
    documents: Iterable[DocumentLike],
    *,
    llm: LLM,
    structured_evidence_guide: str = "",
    coverage_rule_block_enable: bool = True,
) -> Outline:
    """`outline`, without blocking the event loop."""
    return await arun(
        _outline(title, description, documents, llm, structured_evidence_guide, coverage_rule_block_enable), llm
    )


def _outline(
    title: str, description: str, documents: Iterable[DocumentLike], llm: LLM, guide: str, coverage: bool
) -> Task[Outline]:
    if llm is None:
        raise TypeError("an outline needs a model: pass llm=")
    conversation = Conversation(llm)
    evidence = select_evidence(documents, budget=BUDGET if coverage else 0)
    context = {
        "section_title": _checks.text("title", title),
        "section_description": _checks.text("description", description),
        "structured_evidence_guide": defuse(_checks.text_or_none("structured_evidence_guide", guide)),
        "evidence": evidence.render(),
    }
    [(offered, is_sound)] = yield from conversation.ask(PROMPT, [context], "headings")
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
