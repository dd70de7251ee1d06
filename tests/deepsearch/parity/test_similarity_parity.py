import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import texts, tricky
from tests.helpers.parity import assert_same

# Few letters make ties and popular characters common.
small = st.text("abcd 。\n好;", max_size=40)
long = st.lists(
    st.sampled_from(["ab", "the plant ", "sold ", "数据", "X", "7", "qz", "é"]), min_size=50, max_size=120
).map("".join)
thresholds = st.sampled_from([0, 0.3, 0.5, 0.7692307692307693, 0.8, 0.9, 1.0, 1.5])


@st.composite
def with_drift(draw, sentences):
    """A report, and a quote that is one of its sentences with a few characters changed."""
    parts = draw(st.lists(sentences, min_size=1, max_size=4))
    quote = draw(st.sampled_from(parts))
    for at, removed, added in draw(
        st.lists(st.tuples(st.integers(0, len(quote)), st.integers(0, 3), st.text("abX好", max_size=2)), max_size=4)
    ):
        quote = quote[:at] + added + quote[at + removed :]
    return quote, "。".join(parts)


pairs = st.tuples(small, small) | with_drift(small) | with_drift(long) | with_drift(tricky.text)


@given(pairs, thresholds)
def test_sentences(pair, threshold):
    quote, report = pair
    assert_same("find_similar_sentence", quote, report, threshold)
    assert_same(
        "validate_and_enhance_sentences",
        json.dumps({"sentences": [quote, "", 1, quote[::-1], quote]}),
        report,
        threshold,
    )


@given(pairs, thresholds)
def test_source_matchers(pair, threshold):
    fact, source = pair
    assert_same("exact_match", source, fact)
    assert_same("fuzzy_match", source, fact, threshold)
    assert_same("classify_and_match", source, fact)


@given(st.tuples(small, small) | with_drift(small) | with_drift(tricky.text), st.sampled_from([0, 30, 57, 80, 100]))
def test_windows(pair, threshold):
    assert_same("find_matches", pair[1], [pair[0], "", pair[0][:5]], threshold)


@settings(max_examples=12)
@given(with_drift(long))
def test_windows_past_200_characters(pair):
    assert_same("find_matches", pair[1][:420], [pair[0][:230]], 20)


@pytest.mark.parametrize("extra", ["", "a"])
def test_autojunk_starts_at_200_characters(extra):
    assert_same("find_similar_sentence", "X" + "ab" * 99 + extra, "Y" + "ab" * 99 + extra, 0.9)


@pytest.mark.parametrize("reply", ["[]", "{}", '{"sentences": "a"}', '{"sentences": [NaN, true, ["a"]]}'])
def test_wrongly_shaped_replies(reply):
    assert_same("validate_and_enhance_sentences", reply, "a", 0.9)


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_long_report(language):
    sentences = texts.sentences(language, 120)
    quotes = [sentence[:9] + sentence[11:] for sentence in sentences[::20]]
    assert_same("validate_and_enhance_sentences", json.dumps({"sentences": quotes}), "\n".join(sentences), 0.9)
    assert_same("find_matches", "".join(sentences[:25]), quotes[:3], 80)
