"""Calling DeepSearch and our exact rules alike."""

import inspect

import pytest

from factsieve import deepsearch
from tests.helpers import upstream


def comparable(result):
    """DeepSearch's own summed `structure` differs in its last bit between Python versions."""
    if isinstance(result, list) and result and hasattr(result[0], "features"):
        return [
            {**vars(p), "features": {**p.features, "structure": pytest.approx(p.features["structure"], rel=1e-14)}}
            for p in result
        ]
    return result


def assert_same(name, *args, **kwargs):
    theirs = getattr(upstream, name)(*args, **kwargs)
    ours = getattr(deepsearch, name)(*args, **kwargs, exact=True)
    plain = [vars(p) for p in ours] if isinstance(ours, list) and ours and hasattr(ours[0], "features") else ours
    assert plain == comparable(theirs), (name, args, kwargs)
    assert type(ours) is type(theirs)


def assert_same_on_document(text):
    for name in (
        "outline_summary_text",
        "outline_summary_tail_text",
        "extract_fact_anchors",
        "normalize_content_for_dedup",
        "split_passages",
        "split_into_sentences",
    ):
        assert_same(name, text)
    assert_same("extract_coverage_passages", text, 128, 1, 10**6)
    assert_same("extract_key_passages", text, "2024 revenue 营收增长 it kg")


def parameters(function):
    return [(p.name, p.default) for p in inspect.signature(function).parameters.values() if p.name != "exact"]
