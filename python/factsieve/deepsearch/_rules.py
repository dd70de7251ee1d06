"""The two rule sets, as far as they differ on the Python side."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from factsieve import _core
from factsieve.deepsearch._budget import fit_in_order
from factsieve.deepsearch._coverage import coverage_passages, shorten
from factsieve.evidence.blocks import coverage_block, defuse, key_block
from factsieve.evidence.coverage import CoverageOptions
from factsieve.evidence.selection import BUDGET, LEAD, PER_DOCUMENT, select_evidence

CANDIDATE_POOL = 128


class Rules(NamedTuple):
    core: _core.RuleSet
    shown: Callable[[str], str]  # how a page's text enters a block
    section: Callable[[Sequence[str]], list[list[str]]]  # the coverage passages of each document


def warn(message: str, *values: object) -> None:
    """DeepSearch's result shapes have no place for what was skipped, so it is logged. Never pass document text."""
    import logging

    logging.getLogger("factsieve").warning(message, *values)


def fit(core: _core.RuleSet, texts: Sequence[str], budget: int) -> list[str]:
    fitting = (texts[at] for at in fit_in_order([len(text) for text in texts], budget))
    return [shortened for text in fitting if (shortened := shorten(core, text, budget)) or not text]


def first_come(
    contents: Sequence[str], budget: int = BUDGET, per_document: int = PER_DOCUMENT, lead: int = LEAD
) -> list[list[str]]:
    """DeepSearch's way: each document takes what it wants of the budget, until none is left."""
    section: list[list[str]] = []
    for content in contents:
        tail = EXACT.core.lead_or_tail(content, lead, True) if budget > 0 else ""
        found = coverage_passages(EXACT.core, tail, CANDIDATE_POOL, 1, per_document, CoverageOptions()) if tail else []
        section.append(fit(EXACT.core, [passage.text for passage in found], budget))
        budget -= sum(map(len, section[-1]))
    return section


def exact_section(contents: Sequence[str], budget: int, per_document: int, lead: int) -> dict[str, object]:
    """The leads, passages and prompt that DeepSearch makes of a section."""
    leads = [EXACT.core.lead_or_tail(content, lead, False) for content in contents]
    section = first_come(contents, budget, per_document, lead)
    blocks = [key_block(number, [text] if text else [], str) for number, text in enumerate(leads, 1)]
    return {
        "leads": leads,
        "passages": [{"document": at, "text": text} for at, texts in enumerate(section) for text in texts],
        "prompt": "\n\n".join(filter(None, [*blocks, coverage_block(enumerate(section, 1), str)])),
    }


def _all_at_once(contents: Sequence[str]) -> list[list[str]]:
    evidence = select_evidence(contents)
    for entry in evidence.skipped:
        warn("document %d gave no evidence: %s", entry.position + 1, entry.reason)
    section: list[list[str]] = [[] for _ in contents]
    for passage in evidence.passages:
        section[passage.document].append(passage.text)
    return section


EXACT = Rules(_core.RuleSet(True), str, first_come)
DEFAULT = Rules(_core.RuleSet(False), defuse, _all_at_once)


def rules(exact: bool) -> Rules:
    if not isinstance(exact, bool):
        raise TypeError(f"exact must be True or False, not {type(exact).__name__}")
    return EXACT if exact else DEFAULT
