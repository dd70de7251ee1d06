import itertools
import json
import pickle
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import factsieve
from factsieve import verify
from tests.helpers import planted, texts, tricky

DOCUMENTS = Path(__file__).with_name("documents.txt").read_text(encoding="utf-8").split("\n\n\n")


def shown(claim, sources, **options):
    """Each finding's kind, with the words that its spans point at."""
    findings = verify(claim, sources, **options).findings
    return [
        (f.kind, claim[slice(*f.claim_span)], f.source_span and sources[f.source][slice(*f.source_span)])
        for f in findings
    ]


@pytest.mark.parametrize(
    ("claim", "source", "first"),
    [
        ("😀 Sales rose 9%.", "😀😀 Sales rose 5%.", ("other_figure", "9%", "5%")),
        ("該廠營收下降5%。", "很好。該廠營收增長5%。", ("opposite", "下降", "增長")),
        ("Corvex paid the fine.", "Corvex never paid the fine.", ("negation", "paid", "never")),
        ("It opened in 1921.", "It opened in 1985.", ("other_period", "1921", "1985")),
        ("Corvex sued Tessera.", "Corvex sued Halvard.", ("other_name", "Tessera", "Halvard")),
        ("Halvard sued Corvex.", "Corvex sued Halvard.", ("crossed_roles", "Halvard sued", "sued")),
        ("Corvex hired staff.", "Corvex plans to hire staff.", ("dropped_modality", "hired", "plans")),
        ("Corvex's revenue rose 5%.", "Corvex's cloud revenue rose 5%.", ("dropped_qualifier", "revenue", "cloud")),
        ("It is a solar farm.", "It is a wi\u00adnd\u00a0farm.", ("replaced_word", "solar", "wi\u00adnd")),
        ("Corvex illegally bought it.", "Corvex bought it.", ("added", "illegally", None)),
        ("Corvex bought it for $7 million.", "Corvex bought it.", ("missing_figure", "$7 million", None)),
    ],
)
def test_findings_point_at_the_words(claim, source, first):
    assert shown(claim, [source])[0] == first


def test_a_computed_figure_shows_its_sum():
    verdict = verify("Sales grew 50% in 2024.", ["Sales were $90 million in 2024 and $60 million in 2023."])
    assert (verdict.status, verdict.findings[0].kind) == ("supported", "computed")
    assert verdict.reason == "source 1 gives ($90 million − $60 million) / $60 million = 50%"


def test_a_verdict_is_plain_data():
    verdict = verify("Sales rose 5%.", ["Calm.", {"index": 7, "content": "Good. Sales rose 5% in 2024."}])
    assert pickle.loads(pickle.dumps(verdict)) == verdict
    assert json.loads(verdict.to_json()) == {
        "status": "supported",
        "probability": verdict.probability,
        "matches": [
            {
                "source": 1,
                "quote": "Sales rose 5% in 2024.",
                "quote_start": 6,
                "quote_end": 28,
                "score": 1.0,
                "page": None,
            }
        ],
        "findings": [],
        "decided_by": "rules",
    }


def test_the_probability_follows_the_evidence():
    source = "The harbour authority dredged the northern channel last winter to admit larger ships."
    claims = [source, "The harbour authority deepened the northern channel last winter.", "Bakers prefer rye flour."]
    copied, reworded, unrelated = (verify(claim, [source]).probability for claim in claims)
    assert 1 >= copied > reworded > 0.5 > unrelated >= 0


@pytest.mark.parametrize(
    ("context", "claim", "status"),
    [
        ("Corvex is a haulier.", "It earned $5 million.", "supported"),
        ("Halvard is a miner.", "It earned $5 million.", "unconfirmed"),
        ("# Corvex", "Revenue rose 9%.", "supported"),
        ("# Halvard", "Revenue rose 9%.", "unconfirmed"),
        ("# Market Overview", "Revenue rose 9%.", "supported"),
    ],
)
def test_the_context_says_who_is_meant(context, claim, status):
    assert verify(claim, ["Corvex earned $5 million. Corvex revenue rose 9%."], context=context).status == status


def test_a_copy_is_found_among_ten_thousand_look_alikes():
    line = "The Leeds plant shipped {} trucks, {} vans, {} buses and {} trailers."
    sources = [line.format(*digits) for digits in itertools.product(range(10), repeat=4)]
    prepared = factsieve.PreparedSources(sources)
    for position in (0, 1234, 4321, 9999):
        verdict = verify(sources[position], prepared)
        assert (verdict.status, verdict.matches[0].source) == ("supported", position)
    assert verify(line.format(1, 2, 3, 44), prepared).status != "supported"


@pytest.mark.parametrize("language", ["zh", "en"])
def test_other_sources_do_not_change_what_one_source_says(language):
    own, *others = (texts.document(language, 1500, seed) for seed in range(6))
    together = factsieve.PreparedSources([own, *others])._index
    for claim in texts.sentences(language, 10) + texts.sentences(language, 10, seed=99):
        question = factsieve.tracing.verdict.Question(texts.drifted(claim), "", [0])
        [alone], [among] = (
            factsieve.PreparedSources([own])._index.verdicts([question], 1),
            together.verdicts([question], 1),
        )
        assert (alone.status, alone.probability) == (among.status, among.probability)


def test_planted_faults_are_not_confirmed():
    tried, wrong = Counter(), []
    for kind, claim, source in planted.claims(DOCUMENTS, 100):
        tried[kind] += 1
        if (verify(claim, [source]).status == "supported") != (kind == "verbatim"):
            wrong.append((kind, claim))
    assert wrong == []
    assert min(tried[kind] for kind in ["verbatim", *planted.MUTATIONS]) >= 3


def test_likely_claims_are_cited_only_on_request():
    source = "The harbour authority dredged the northern channel in 2021 to admit larger ships."
    report = "The harbour authority deepened the northern channel in 2021. Oslo had 12 storms."
    strict, likely = (factsieve.trace(report, [source], cite=cite) for cite in ("supported", "likely"))
    assert (strict.markdown, [claim.kind for claim in strict.unsupported]) == (report, ["unconfirmed", "unsupported"])
    assert ([c.verified for c in likely.citations], [claim.kind for claim in likely.unsupported]) == (
        [False],
        ["unsupported"],
    )


@given(st.lists(st.sampled_from(tricky.PIECES), max_size=12), st.lists(st.sampled_from(tricky.PIECES), max_size=12))
def test_spans_lie_within_their_texts(claim_pieces, source_pieces):
    claim = "It " + "".join(claim_pieces)
    prepared = factsieve.PreparedSources(["".join(source_pieces + claim_pieces[::2])])
    for finding in verify(claim, prepared, context="".join(source_pieces)).findings:
        assert 0 <= finding.claim_span[0] <= finding.claim_span[1] <= len(claim)
        assert finding.source_span is None or finding.source_span[1] <= len(prepared.documents[0].content)


def test_bad_input():
    assert (verify("Sales rose 5%.", []).status, verify("Sales rose 5%.", []).reason) == (
        "unsupported",
        "no source says this",
    )
    with pytest.raises(ValueError, match="the claim is empty"):
        verify(" ", ["a"])
    with pytest.raises(TypeError, match="context must be a string"):
        verify("a", ["a"], context=5)
    with pytest.raises(TypeError, match="judge must have"):
        verify("a", ["a"], judge="local")
    with pytest.raises(ValueError, match="cite must be one of"):
        factsieve.trace("a", ["a"], cite="all")
    with pytest.raises(factsieve.LimitError, match="the claim's size"):
        verify("sales " * 2000, ["a"])
