"""DeepSearch's evidence functions."""

from collections.abc import Mapping, Sequence
from typing import Any

from factsieve import _checks
from factsieve._checks import integer, text_or_none
from factsieve._documents import read_documents
from factsieve.deepsearch._coverage import coverage_passages
from factsieve.deepsearch._rules import fit, rules
from factsieve.evidence.blocks import coverage_block, key_block
from factsieve.evidence.coverage import CoverageOptions, CoveragePassage
from factsieve.evidence.selection import LEAD, PER_DOCUMENT

_DEFAULT_OPTIONS = CoverageOptions()


def extract_coverage_passages(
    content: str | None,
    max_passages: int = 5,
    neighbor_window: int = 1,
    max_chars: int = PER_DOCUMENT,
    options: CoverageOptions | None = None,
    *,
    exact: bool = False,
) -> list[CoveragePassage]:
    """The `max_passages` most fact-dense paragraphs with their neighbours, merged, in reading order."""
    return coverage_passages(
        rules(exact).core,
        text_or_none("content", content),
        integer("max_passages", max_passages),
        integer("neighbor_window", neighbor_window),
        integer("max_chars", max_chars),
        _own_options(options),
    )


def _own_options(options: Any) -> CoverageOptions:
    if options is None or isinstance(options, CoverageOptions):
        return options or _DEFAULT_OPTIONS
    if type(options).__name__ != "CoverageOptions":  # DeepSearch's own class, which its callers hold after install()
        raise TypeError(f"options must be a CoverageOptions, not {type(options).__name__}")
    return CoverageOptions(**vars(options))


def extract_fact_anchors(text: str | None, *, exact: bool = False) -> set[str]:
    """The numbers, dates, times, entities and citations of `text`, as written."""
    return set(rules(exact).core.anchors(text_or_none("text", text)))


def outline_summary_text(content: str | None, max_chars: int = LEAD, *, exact: bool = False) -> str:
    """The opening of the cleaned content."""
    return rules(exact).core.lead_or_tail(text_or_none("content", content), integer("max_chars", max_chars), False)


def outline_summary_tail_text(content: str | None, max_chars: int = LEAD, *, exact: bool = False) -> str:
    """All of the cleaned content that `outline_summary_text` leaves."""
    return rules(exact).core.lead_or_tail(text_or_none("content", content), integer("max_chars", max_chars), True)


def normalize_content_for_dedup(content: Any, *, exact: bool = False) -> str:
    """NFKC, with white space collapsed. The default rules keep raised digits and fractions."""
    return rules(exact).core.normalize(str(content or ""))


def split_passages(content: str | None, max_length: int = 500, overlap: int = 200, *, exact: bool = False) -> list[str]:
    """Overlapping windows of sentences. Lists stay whole, and pieces of a table keep its header."""
    return rules(exact).core.windows(
        text_or_none("content", content), integer("max_length", max_length), integer("overlap", overlap)
    )


def extract_keywords(query: str, title: str = "", *, exact: bool = False) -> list[str]:
    """Up to 30 keywords: Chinese by windows of 4, 3 and 2 characters, then Latin words."""
    return rules(exact).core.keywords(_query(query, title))


def _query(query: object, title: object) -> str:
    return f"{_checks.text('query', query)} {_checks.text('title', title)}"


def extract_key_passages(
    content: str | None,
    query: str,
    title: str = "",
    max_passages: int = 5,
    max_length: int = 500,
    *,
    exact: bool = False,
) -> list[str]:
    """The windows with the most keywords, in reading order; or the first ones when none has any."""
    return rules(exact).core.key_passages(
        text_or_none("content", content),
        _query(query, title),
        integer("max_passages", max_passages),
        integer("max_length", max_length),
    )


def format_key_passage_block(passage_info: Mapping[str, Any], index: int, *, exact: bool = False) -> str:
    """A document's `key_passages`, or else its `passage_text`, under its header."""
    if not isinstance(passage_info, Mapping):
        raise TypeError(f"passage_info must be a mapping, not {type(passage_info).__name__}")
    given = passage_info.get("key_passages")
    listed = given if isinstance(given, list) else [given] if isinstance(given, str) else []
    passages = [passage for item in listed if (passage := str(item or "").strip())]
    fallback = passage_info.get("passage_text")
    return key_block(integer("index", index), passages or ([str(fallback)] if fallback else []), rules(exact).shown)


def build_coverage_passage_block(coverage_sections: Sequence[tuple[int, Sequence[str]]], *, exact: bool = False) -> str:
    """The coverage block for pairs of a document's number and its passages; empty when there are none."""
    sections = [(number, _checks.texts("passages", passages or ())) for number, passages in coverage_sections or ()]
    return coverage_block(sections, rules(exact).shown)


def fit_coverage_to_budget(texts: Sequence[str], budget: int, *, exact: bool = False) -> list[str]:
    """The texts that fit, in order. Only a first one that is too long is cut; later ones are skipped."""
    return fit(rules(exact).core, _checks.texts("texts", texts), integer("budget", budget))


def append_rule_coverage_to_core(
    core_content_list: Sequence[str], fulltext_evidences: Sequence[Any], *, exact: bool = False
) -> tuple[list[str], dict[int, list[str]]]:
    """The blocks with the section's coverage block after them, and its passages by document number."""
    blocks = _checks.texts("core_content_list", core_content_list)
    # Only the content is read, so that a record's other fields can be whatever DeepSearch puts there.
    given = [getattr(item, "original_content", item) or "" for item in fulltext_evidences or ()]
    contents = [document.content for document in read_documents(given, "fulltext_evidences")[0]]
    chosen = rules(exact)
    passages = {number: texts for number, texts in enumerate(chosen.section(contents), 1) if texts}
    return [*blocks, *filter(None, [coverage_block(passages.items(), chosen.shown)])], passages
