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
from factsieve.deepsearch._matching import (
    classify_and_match,
    exact_match,
    find_matches,
    find_similar_sentence,
    fuzzy_match,
    split_into_sentences,
    validate_and_enhance_sentences,
)
from factsieve.evidence.coverage import CoverageOptions, CoveragePassage
