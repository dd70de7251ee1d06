"""DeepSearch's own names and signatures. With `exact=True`, its text functions give its output byte for byte."""

from factsieve.deepsearch._evidence import (
    append_rule_coverage_to_core,
    build_coverage_passage_block,
    extract_coverage_passages,
    extract_fact_anchors,
    extract_key_passages,
    extract_keywords,
    fit_coverage_to_budget,
    format_key_passage_block,
    normalize_content_for_dedup,
    outline_summary_tail_text,
    outline_summary_text,
    split_passages,
)
from factsieve.deepsearch._install import Installation, install, installed, uninstall
from factsieve.deepsearch._matching import (
    classify_and_match,
    exact_match,
    find_matches,
    find_similar_sentence,
    fuzzy_match,
    split_into_sentences,
    validate_and_enhance_sentences,
)
from factsieve.deepsearch._preprocessing import preprocess_report, preprocess_search_record
from factsieve.deepsearch._tracer import (
    SourceTracer,
    add_source_references,
    generate_origin_report_data,
    recognize_content_to_cite,
)
from factsieve.evidence.coverage import CoverageOptions, CoveragePassage

__all__ = [
    "CoverageOptions",
    "CoveragePassage",
    "Installation",
    "SourceTracer",
    "add_source_references",
    "append_rule_coverage_to_core",
    "build_coverage_passage_block",
    "classify_and_match",
    "exact_match",
    "extract_coverage_passages",
    "extract_fact_anchors",
    "extract_key_passages",
    "extract_keywords",
    "find_matches",
    "find_similar_sentence",
    "fit_coverage_to_budget",
    "format_key_passage_block",
    "fuzzy_match",
    "generate_origin_report_data",
    "install",
    "installed",
    "normalize_content_for_dedup",
    "outline_summary_tail_text",
    "outline_summary_text",
    "preprocess_report",
    "preprocess_search_record",
    "recognize_content_to_cite",
    "split_into_sentences",
    "split_passages",
    "uninstall",
    "validate_and_enhance_sentences",
]
