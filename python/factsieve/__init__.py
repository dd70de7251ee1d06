"""Fact-dense evidence and checked citations, in Chinese and English."""

import importlib

from factsieve._core import LimitError, __version__

TYPE_CHECKING = False  # importing typing would take longer than all the rest
if TYPE_CHECKING:
    from factsieve._documents import Document, Skipped
    from factsieve._facts import Fact, find_facts
    from factsieve._results import to_json
    from factsieve.evidence.outline import Outline, aoutline, outline
    from factsieve.evidence.result import Evidence, Passage
    from factsieve.evidence.selection import select_evidence
    from factsieve.files.reader import read
    from factsieve.inference.judge import LocalJudge
    from factsieve.llm import Model, PromptError, Usage, build_prompt_messages
    from factsieve.tracing.alignment import Alignment, PreparedText, align
    from factsieve.tracing.audit import Audit, acheck, check
    from factsieve.tracing.pipeline import atrace, trace
    from factsieve.tracing.recognition import Claim, Recognized, arecognize, recognize
    from factsieve.tracing.result import Citation, Edit, Match, Traced, Unsupported
    from factsieve.tracing.sources import PreparedSources
    from factsieve.tracing.streaming import TraceStream
    from factsieve.tracing.verdict import AuditedClaim, Finding, Verdict
    from factsieve.tracing.verification import attribute, verify
else:
    # These load on first use, which keeps `import factsieve` quick.
    _LAZY = {
        "_documents": ["Document", "Skipped"],
        "_facts": ["Fact", "find_facts"],
        "_results": ["to_json"],
        "evidence.result": ["Evidence", "Passage"],
        "evidence.selection": ["select_evidence"],
        "evidence.outline": ["Outline", "aoutline", "outline"],
        "files.reader": ["read"],
        "inference.judge": ["LocalJudge"],
        "llm": ["Model", "PromptError", "Usage", "build_prompt_messages"],
        "tracing.alignment": ["Alignment", "PreparedText", "align"],
        "tracing.audit": ["Audit", "acheck", "check"],
        "tracing.pipeline": ["atrace", "trace"],
        "tracing.recognition": ["Claim", "Recognized", "arecognize", "recognize"],
        "tracing.result": ["Citation", "Edit", "Match", "Traced", "Unsupported"],
        "tracing.sources": ["PreparedSources"],
        "tracing.streaming": ["TraceStream"],
        "tracing.verdict": ["AuditedClaim", "Finding", "Verdict"],
        "tracing.verification": ["attribute", "verify"],
    }

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return globals().setdefault(name, getattr(importlib.import_module(f"factsieve.{module}"), name))
        raise AttributeError(f"module 'factsieve' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Alignment",
    "Audit",
    "AuditedClaim",
    "Citation",
    "Claim",
    "Document",
    "Edit",
    "Evidence",
    "Fact",
    "Finding",
    "LimitError",
    "LocalJudge",
    "Match",
    "Model",
    "Outline",
    "Passage",
    "PreparedSources",
    "PreparedText",
    "PromptError",
    "Recognized",
    "Skipped",
    "TraceStream",
    "Traced",
    "Unsupported",
    "Usage",
    "Verdict",
    "__version__",
    "acheck",
    "align",
    "aoutline",
    "arecognize",
    "atrace",
    "attribute",
    "build_prompt_messages",
    "check",
    "find_facts",
    "outline",
    "read",
    "recognize",
    "select_evidence",
    "to_json",
    "trace",
    "verify",
]
