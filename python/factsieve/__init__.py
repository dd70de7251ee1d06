"""Fact-dense evidence and checked citations, in Chinese and English."""

from factsieve._core import LimitError, __version__
from factsieve._documents import Document, Skipped
from factsieve._facts import Fact, find_facts
from factsieve._results import to_json
from factsieve.evidence.outline import Outline, aoutline, outline
from factsieve.evidence.result import Evidence, Passage
from factsieve.evidence.selection import select_evidence
from factsieve.llm import Model, PromptError, Usage, build_prompt_messages
from factsieve.tracing.alignment import Alignment, PreparedText, align
from factsieve.tracing.pipeline import atrace, trace
from factsieve.tracing.recognition import Claim, Recognized, arecognize, recognize
from factsieve.tracing.result import Citation, Edit, Match, Traced, Unsupported
from factsieve.tracing.sources import PreparedSources, attribute

__all__ = [
    "Alignment",
    "Citation",
    "Claim",
    "Document",
    "Edit",
    "Evidence",
    "Fact",
    "LimitError",
    "Match",
    "Model",
    "Outline",
    "Passage",
    "PreparedSources",
    "PreparedText",
    "PromptError",
    "Recognized",
    "Skipped",
    "Traced",
    "Unsupported",
    "Usage",
    "__version__",
    "align",
    "aoutline",
    "arecognize",
    "atrace",
    "attribute",
    "build_prompt_messages",
    "find_facts",
    "outline",
    "recognize",
    "select_evidence",
    "to_json",
    "trace",
]
