"""DeepSearch's sentence and quote matching."""

import json
from collections.abc import Sequence

from factsieve import _checks
from factsieve._checks import number, text, text_or_none
from factsieve.deepsearch._rules import rules


def split_into_sentences(text: str, *, exact: bool = False) -> list[str]:
    return rules(exact).core.sentences(text_or_none("text", text))


def find_similar_sentence(sentence: str, report: str, similarity_threshold: float, *, exact: bool = False) -> str:
    """The sentence of `report` closest to `sentence`, or "" when none reaches the threshold."""
    threshold = number("similarity_threshold", similarity_threshold)
    return rules(exact).core.similar(text("report", report), [text("sentence", sentence)], threshold, False)[0] or ""


def validate_and_enhance_sentences(
    llm_result: str, report: str, similarity_threshold: float, *, exact: bool = False
) -> list[str]:
    """The report's own wording of each sentence in a model's `{"sentences": [...]}`, once each."""
    reply = json.loads(text("llm_result", llm_result))
    listed = reply.get("sentences") if isinstance(reply, dict) else None
    quotes = [quote for quote in listed if isinstance(quote, str)] if isinstance(listed, list) else []
    threshold = number("similarity_threshold", similarity_threshold)
    found = rules(exact).core.similar(text("report", report), quotes, threshold, True)
    return list(dict.fromkeys(sentence for sentence in found if sentence is not None))


def _source_and_fact(citation_content: object, fact: object) -> tuple[str, str]:
    return text_or_none("citation_content", citation_content), text_or_none("fact", fact)


def exact_match(citation_content: str, fact: str, *, exact: bool = False) -> tuple[list[str], float]:
    """The sentences of `fact` that the source holds word for word, and a score from 0.85 to 1."""
    return rules(exact).core.exact_match(*_source_and_fact(citation_content, fact))


def fuzzy_match(
    citation_content: str, fact: str, threshold: float = 0.8, *, exact: bool = False
) -> tuple[list[str], float]:
    """The source's sentences that are close to those of `fact`, and a score from 0.3 to 0.7."""
    return rules(exact).core.fuzzy_match(*_source_and_fact(citation_content, fact), number("threshold", threshold))


def classify_and_match(citation_content: str, fact: str, *, exact: bool = False) -> tuple[str, list[str], float]:
    """One of "exact", "fuzzy" and "no_match", with the fragments and their score."""
    kind, (fragments, score) = rules(exact).core.classify(*_source_and_fact(citation_content, fact))
    return kind, fragments, score


def find_matches(
    text: str, fragments: Sequence[str], threshold: float, *, exact: bool = False
) -> list[tuple[int, int]]:
    """The span in `text` of each fragment that is found there with a similarity of `threshold` percent or more."""
    return rules(exact).core.similar_windows(
        _checks.text("text", text), _checks.texts("fragments", fragments), number("threshold", threshold)
    )
