"""Fact-dense evidence and checked citations, in Chinese and English."""

from factsieve._core import LimitError, __version__
from factsieve._documents import Document, Skipped
from factsieve._facts import Fact, find_facts
from factsieve._results import to_json
from factsieve.evidence.result import Evidence, Passage
from factsieve.evidence.selection import select_evidence
from factsieve.tracing.result import Citation, Match, Traced, Unsupported

__all__ = [
    "Citation",
    "Document",
    "Evidence",
    "Fact",
    "LimitError",
    "Match",
    "Passage",
    "Skipped",
    "Traced",
    "Unsupported",
    "__version__",
    "to_json",
]
