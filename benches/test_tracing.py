import json
from functools import partial
from types import SimpleNamespace

import pytest
from rapidfuzz import fuzz, process

import factsieve
from benches import peers
from factsieve import deepsearch
from tests.helpers import texts, upstream

LANGUAGES = pytest.mark.parametrize("language", ["zh", "en"])
SIZES = pytest.mark.parametrize("sentences", [300, 3000])
RULES = pytest.mark.parametrize("tool", ["peer", "exact", "default"])


def of(tool, name):
    return getattr(upstream, name) if tool == "peer" else partial(getattr(deepsearch, name), exact=tool == "exact")


def report_and_quotes(language, count):
    """A sentence on each line, since DeepSearch does not split English at full stops."""
    sentences = [sentence.strip() for sentence in texts.sentences(language, count)]
    return sentences, [texts.drifted(sentence) for sentence in sentences[count // 20 :: count // 10]]


@LANGUAGES
@SIZES
@RULES
def test_ten_quotes(cold, language, sentences, tool):
    lines, quotes = report_and_quotes(language, sentences)
    reply = json.dumps({"sentences": quotes})
    found = cold(
        of(tool, "validate_and_enhance_sentences"), reply, "\n".join(lines), 0.9, rounds=1 if tool == "peer" else 30
    )
    assert len(found) == 10


@LANGUAGES
@pytest.mark.parametrize("sentences", [300, pytest.param(3000, marks=pytest.mark.slow)])
@RULES
def test_inexact_quote(cold, language, sentences, tool):
    lines, quotes = report_and_quotes(language, sentences)
    assert cold(of(tool, "find_matches"), " ".join(lines), quotes[5:6], 80, rounds=1 if tool == "peer" else 30)


@LANGUAGES
@SIZES
@pytest.mark.parametrize("tool", ["peer", "align"])
def test_prepared_report(cold, language, sentences, tool):
    lines, quotes = report_and_quotes(language, sentences)
    prepared = factsieve.PreparedText("\n".join(lines))
    tools = {
        "peer": lambda quotes: [
            process.extractOne(quote, lines, scorer=fuzz.ratio, score_cutoff=90) for quote in quotes
        ],
        "align": lambda quotes: factsieve.align(quotes, prepared),
    }
    assert all(cold(tools[tool], quotes, rounds=200))


@LANGUAGES
@pytest.mark.parametrize("tool", ["peer", "attribute"])
def test_attribute(cold, language, tool):
    sources = [texts.document(language, 2000, seed) for seed in range(8)]
    claim = texts.drifted(texts.sentences(language, 5, seed=3)[4])
    assert cold(peers.cite_right_sources if tool == "peer" else factsieve.attribute, claim, sources, rounds=10)


@LANGUAGES
@pytest.mark.parametrize("tool", ["claims", "marks", "check"])
def test_thousand_claims(cold, language, tool):
    sources = [texts.document(language, seed=seed) for seed in range(100)]
    mark = "[citation:{}] " if tool == "marks" else " "
    claims = [
        texts.drifted(s) + mark.format(seed + 1)
        for seed in range(100)
        for s in texts.sentences(language, 50, seed)[::5]
    ]
    report = texts.paragraphs([texts.without_marks(claim) for claim in claims])
    assert len(cold(factsieve.check if tool == "check" else factsieve.trace, report, sources, rounds=5).claims) == 1000


@LANGUAGES
@pytest.mark.parametrize("tool", ["peer", "exact"])
def test_inside_deepsearch(cold, language, tool):
    """A section and one inexact quote, through DeepSearch's own functions."""

    def work(documents, quote):
        leads = [upstream.outline_summary_text(document) for document in documents]
        section = upstream.append_rule_coverage_to_core(leads, [SimpleNamespace(original_content=d) for d in documents])
        return section and upstream.find_matches(documents[0], [quote], 80)

    arguments = texts.worst_case(language), texts.drifted(texts.sentences(language, 40)[-1])
    if tool == "peer":
        assert cold(work, *arguments, rounds=1)
    else:
        with deepsearch.install(exact=True):
            assert cold(work, *arguments)
