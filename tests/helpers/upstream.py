"""The real DeepSearch, under the names that `factsieve.deepsearch` uses."""

import atexit
import contextlib
import importlib
import os
import shutil
import tempfile
from functools import cache

MODULES = [
    "research_collector.collector_evidence",
    "report.compact_doc_info",
    "source_trace.content_analyzer",
    "source_trace.source_match_algo",
    "source_trace.citation_verify_research",
    "report.evidence",
]
SCRATCH = tempfile.mkdtemp(prefix="deepsearch-")
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)


@cache
def module(name: str):
    """Importing its framework writes into the working directory and under XDG_DATA_HOME."""
    os.environ["XDG_DATA_HOME"] = SCRATCH
    with contextlib.chdir(SCRATCH):
        return importlib.import_module(f"openjiuwen_deepsearch.algorithm.{name}")


@cache
def __getattr__(name: str):
    for holder in map(module, MODULES if not name.startswith("__") else []):
        for owner in (holder, getattr(holder, "CitationVerifyResearch", None)):
            if found := getattr(owner, name, None) or getattr(owner, f"_{name}", None):
                return found
    raise AttributeError(name)


def clear_cache() -> None:
    module(MODULES[0])._extract_coverage_passages_cached.cache_clear()
