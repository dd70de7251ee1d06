import json
import pickle
import random

import pytest

import factsieve
from factsieve import deepsearch
from tests.helpers import texts

REPORT = "😀 Demand was strong. Revenue grew by **20%** in fiscal 2024, the firm said. Costs were flat."


def test_offsets_of_sentences_and_of_parts():
    quotes = [
        "Revenue grew by 20% in fiscal 2024 the firm said",
        "grew by 20% in fiscal 2024",
        "grew by 25% in fiscal 2024",
        "",
        "20%",
    ]
    prepared = pickle.loads(pickle.dumps(factsieve.PreparedText(REPORT)))
    sentence, part, *refused = factsieve.align(quotes, prepared)
    assert sentence[:3] == ("Revenue grew by **20%** in fiscal 2024, the firm said.", 21, 75)
    assert (part.text, REPORT[part.start : part.end], refused) == (
        "grew by **20%** in fiscal 2024",
        part.text,
        [None] * 3,
    )
    assert factsieve.align(quotes[1:2], REPORT, partial=False) == [None]


def test_validation_gives_whole_sentences_once():
    reply = json.dumps({"sentences": ["Costs were flat.", "Costs were flat", "", "Revenue grew", "Profit tripled.", 7]})
    assert deepsearch.validate_and_enhance_sentences(reply, REPORT, 0.9) == ["Costs were flat."]


@pytest.mark.parametrize(
    ("text", "quote", "found"),
    [
        ("截至年底，公司员工总数为120人。", "公司的员工总数为120人", "，公司员工总数为120人"),
        (
            "Rents rose 9%. Acme had 52 plants in Ohio in 2020. 7 shut.",
            "Acme still had 52 plants in Ohio in 2020.",
            "Acme had 52 plants in Ohio in 2020.",
        ),
        ("公司员工总数为12000人。", "公司员工总数为120", None),
        ("没有证据表明该药物会导致肝损伤。", "该药物会导致肝损伤", None),
        ("So the plant's output fell 5% last year.", "the plant's output rose 5% last year", None),
    ],
)
def test_windows(text, quote, found):
    spans = deepsearch.find_matches(text, [quote], 80)
    assert [text[start:end].strip("，") for start, end in spans] == ([found.strip("，")] if found else [])


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        ("Demand was strong.", ("exact", ["Demand was strong"], 1.0)),
        (
            "Revenue grew 20% in fiscal 2024, the firm said.",
            ("fuzzy", ["Revenue grew by **20%** in fiscal 2024, the firm said."], 0.7),
        ),
        ("Revenue grew by 30% in fiscal 2024, the firm said.", ("no_match", [], 0.0)),
    ],
)
def test_classes(fact, expected):
    assert deepsearch.classify_and_match(REPORT, fact) == expected


def test_no_match_scores_nothing():
    assert deepsearch.exact_match("x", "y") == deepsearch.fuzzy_match("x", "y") == ([], 0.0)


def test_most_of_a_sentence_stands_for_it():
    reply = json.dumps({"sentences": ["Revenue grew by **20%** in fiscal 2024"]})
    [sentence] = deepsearch.validate_and_enhance_sentences(reply, REPORT, 0.9)
    assert sentence == "Revenue grew by **20%** in fiscal 2024, the firm said."


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_a_long_quote_with_words_dropped(lang):
    sentences = texts.sentences(lang, 900)
    text, whole = " ".join(sentences), " ".join(sentences[300:700])
    quote = whole[:50] + whole[50:-50].replace("披露" if lang == "zh" else "reported ", "") + whole[-50:]
    [found, other] = factsieve.align([quote, quote[::-1]], text)
    assert (quote != whole, found.text.strip(), other) == (True, whole.strip(), None)


def test_a_refused_quote_does_not_cost_the_others():
    hard = "".join(random.Random(1).choices("ab", k=200_000))
    with pytest.warns(UserWarning, match="quote 0 was not aligned: the number of steps"):
        refused, found = factsieve.align([hard[::-1], "Sales rose 5%."], f"{hard}. Sales rose 5%.")
    assert (refused, found.text) == (None, "Sales rose 5%.")
