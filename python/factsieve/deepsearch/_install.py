"""Swapping factsieve into a running DeepSearch.

A function is swapped by replacing its code, not its name, which reaches every caller that already holds it.
"""

import functools
import importlib
import inspect
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any, Self

from factsieve import _core
from factsieve.deepsearch import _evidence, _matching, _preprocessing, _tracer
from factsieve.deepsearch._rules import rules, warn

DISTRIBUTION = "openjiuwen-deepsearch"
EXTRACTOR = "research_collector.collector_evidence"

# By module under openjiuwen_deepsearch.algorithm. Each has a namesake here, but for a leading underscore or a class.
TEXT_FUNCTIONS = {
    EXTRACTOR: [
        "outline_summary_text",
        "outline_summary_tail_text",
        "extract_coverage_passages",
        "extract_key_passages",
    ],
    "report.evidence": ["_append_rule_coverage_to_core"],
    "report.compact_doc_info": ["format_key_passage_block", "build_coverage_passage_block"],
    "source_trace.content_analyzer": ["find_similar_sentence", "validate_and_enhance_sentences"],
    "source_trace.source_match_algo": ["exact_match", "fuzzy_match", "classify_and_match"],
    "source_trace.citation_verify_research": ["CitationVerifyResearch.find_matches"],
}
TRACER_FUNCTIONS = {
    "source_trace.source_tracer_preprocessors": [
        "preprocess_report",
        "preprocess_search_record",
        "generate_origin_report_data",
    ],
    "source_trace.add_source": ["add_source_references"],
}
# The modules that were compared with ours, for each release.
CHECKED = {"0.1.11": {*TEXT_FUNCTIONS, *TRACER_FUNCTIONS}, "0.1.10": {EXTRACTOR}}
# What a page past our limits gives, since DeepSearch would lose the whole section to an exception.
WHEN_REFUSED: dict[str, Callable[[], object]] = {
    "outline_summary_text": str,
    "outline_summary_tail_text": str,
    "extract_coverage_passages": list,
    "extract_key_passages": list,
}


@dataclass(eq=False)
class Installation:
    """What `install` swapped, and what it skipped and why. Leaving a `with` block undoes it."""

    exact: bool
    swapped: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    _replacements: dict[FunctionType, Callable[..., Any]] = field(default_factory=dict, repr=False)

    def undo(self) -> None:
        """Goes back to the installation before this one, or to DeepSearch's own code."""
        if self in _stack:
            _stack.remove(self)
            _refresh()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.undo()


_stack: list[Installation] = []
_originals: dict[FunctionType, tuple[CodeType, dict[str, Any] | None]] = {}


def deepsearch_version(needed_by: str) -> str:
    from importlib import metadata

    try:
        return metadata.version(DISTRIBUTION)
    except metadata.PackageNotFoundError:
        raise ImportError(f"{needed_by} needs DeepSearch: pip install {DISTRIBUTION}==0.1.11") from None


def install(exact: bool = False) -> Installation:
    """Makes DeepSearch's text functions run on factsieve, importing DeepSearch if need be. The latest call wins."""
    rules(exact)
    version = deepsearch_version(needed_by="install()")
    installation, checked = Installation(exact), CHECKED.get(version, set())
    for module_name, names in (TEXT_FUNCTIONS | TRACER_FUNCTIONS).items():
        for name in names:
            if module_name not in checked:
                installation.skipped[f"{module_name}.{name}"] = f"it has not been checked in DeepSearch {version}"
            elif exact and module_name in TRACER_FUNCTIONS:
                installation.skipped[f"{module_name}.{name}"] = "it has no exact mode"
            else:
                module = importlib.import_module(f"openjiuwen_deepsearch.algorithm.{module_name}")
                function: Any = functools.reduce(getattr, name.split("."), module)
                installation._replacements[function] = _replacement(name.split(".")[-1].lstrip("_"), exact, module)
                installation.swapped.append(f"{module_name}.{name}")
    if checked != CHECKED["0.1.11"]:
        swapped = "only its extractor" if checked else "nothing"
        warnings.warn(
            f"factsieve is checked against DeepSearch 0.1.11; in {version} it swapped {swapped}", stacklevel=2
        )
    _stack.append(installation)
    _refresh()
    return installation


def installed() -> Installation | None:
    """The installation in force, if any."""
    return _stack[-1] if _stack else None


def uninstall() -> None:
    """Undoes every call of `install`."""
    _stack.clear()
    _refresh()


def _replacement(name: str, exact: bool, module: Any) -> Callable[..., Any]:
    home = next(home for home in (_evidence, _matching, _preprocessing, _tracer) if hasattr(home, name))
    function: Callable[..., Any] = getattr(home, name)
    if "exact" in inspect.signature(function).parameters:
        function = functools.partial(function, exact=exact)

    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            result = function(*args, **kwargs)
        except _core.LimitError as refusal:
            if exact or name not in WHEN_REFUSED:
                raise
            warn("a document gave no evidence: %s", refusal)
            return WHEN_REFUSED[name]()
        return [module.CoveragePassage(**vars(p)) for p in result] if name == "extract_coverage_passages" else result

    return call


def _forward(*args: Any, _factsieve: Any = None, **kwargs: Any) -> Any:
    return _factsieve(*args, **kwargs)


def _refresh() -> None:
    for function, (code, keyword_defaults) in _originals.items():
        function.__code__, function.__kwdefaults__ = code, keyword_defaults
        del function.__dict__["__signature__"]
    _originals.clear()
    for function, replacement in _stack[-1]._replacements.items() if _stack else ():
        _originals[function] = function.__code__, function.__kwdefaults__
        function.__dict__["__signature__"] = inspect.signature(function)
        function.__kwdefaults__ = {"_factsieve": replacement}
        function.__code__ = _forward.__code__
