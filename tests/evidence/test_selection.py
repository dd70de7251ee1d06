import json
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import factsieve
from factsieve import Document, deepsearch, select_evidence
from tests.helpers import shapes, texts, tricky

markup = st.lists(
    tricky.pieces
    | st.sampled_from(
        ["<p>", "<td>", "<table>", "<li>", "<div hidden>", "</div>", "<sup>", "[a](b)", "**", "## 2024\n", "\ud800"]
    ),
    max_size=50,
).map("".join)
sections = st.lists(markup | tricky.documents, max_size=4)
# Joining two sentences costs more than their sum under the last of these.
lengths = st.sampled_from([None, lambda text: len(text.split()), lambda text: len(text) ** 2 // 20])


@given(
    sections, st.integers(0, 200), st.integers(0, 120), st.integers(0, 60), lengths, st.sampled_from([None, "kg 营收"])
)
def test_invariants(documents, budget, per_document, lead, length, query):
    options = {"budget": budget, "per_document": per_document, "lead": lead, "length": length, "query": query}
    evidence = select_evidence(documents, **options)
    assert evidence == select_evidence(documents, **options)
    sizes = [
        sum((length or len)(p.text) for p in evidence.passages if p.document == at) for at in range(len(documents))
    ]
    assert sum(sizes) == evidence.used <= budget
    assert max(sizes, default=0) <= per_document
    assert all(
        len(opening) <= lead and text.startswith(opening)
        for opening, text in zip(evidence.leads, evidence.texts, strict=True)
    )
    for passage in evidence.passages:
        text = evidence.texts[passage.document]
        assert passage.text == "\n".join(text[start:end] for start, end in passage.spans)
        assert passage.spans[-1][1] > len(evidence.leads[passage.document])
        assert all(text[fact.start : fact.end] == fact.text for fact in passage.facts)
    assert [p.document for p in evidence.passages] == sorted(p.document for p in evidence.passages)


@given(
    st.lists(
        st.tuples(
            st.integers(1, 9999),
            st.sampled_from(["<td>", "<tr><td>", "<br>", "<p>", "<li>", "<i hidden>7</i>", "\f", "\0", "\n", " kg, "]),
        ),
        max_size=20,
    ),
    st.integers(0, 40),
)
def test_every_figure_is_one_that_the_page_shows(parts, lead):
    page = "<table><tr><td>sold " + "".join(f"{number}{joint}" for number, joint in parts) + "</table>"
    evidence = select_evidence([page], lead=lead, budget=90)
    shown = "\n".join([*evidence.leads, *(passage.text for passage in evidence.passages)])
    assert set(re.findall(r"\d+", shown)) <= {str(number) for number, _ in parts}


@given(markup | tricky.documents, st.integers(0, 80))
def test_lead_and_tail_make_up_the_cleaned_text(text, size):
    whole = deepsearch.outline_summary_text(text, size) + deepsearch.outline_summary_tail_text(text, size)
    assert [whole] == select_evidence([text]).texts


@pytest.mark.parametrize("language", ["zh", "en"])
def test_all_ten_documents_are_heard_and_the_budget_is_used(language):
    evidence = select_evidence(texts.worst_case(language))
    assert {passage.document for passage in evidence.passages} == set(range(10))
    assert 5900 < evidence.used <= 6000


def test_a_tokenizer_sets_the_budget():
    evidence = select_evidence(
        texts.worst_case("en"), budget=500, per_document=80, length=lambda text: len(text.split())
    )
    assert 480 < sum(len(passage.text.split()) for passage in evidence.passages) <= 500
    assert len({passage.document for passage in evidence.passages}) == 10


def test_one_long_sentence_with_a_whole_event_beats_scraps():
    event = "青岚控股集团于2024年3月5日将其持有的1200万股质押给江城商业银行，占其所持股份的12.5%，融资金额为3.6亿元，质押期限为两年。"
    scraps = "详见第3页的说明内容。另有2人列席了本次会议。附件共4份并已经存档。"
    [passage] = select_evidence([f"特此公告。{event}{scraps}"], lead=0, budget=len(event)).passages
    assert passage.text == event


def test_a_query_adds_passages_without_facts():
    document = "Sales rose 5% in 2024.\n\nThe battery chemistry is unusually stable.\n\nLunch was served in the hall."
    assert select_evidence([document], lead=0, query="progress in the battery").render() == (
        "Document 1 key passages:\n- The battery chemistry is unusually stable.\n\n"
        "===== COVERAGE PASSAGES =====\nDocument 1 coverage passages:\n- Sales rose 5% in 2024."
    )


def test_every_form_of_document():
    forms = [
        "It has 1 km.",
        Document("It has 2 km.", title="B"),
        {"original_content": "It has 3 km."},
        {"passage_text": "It has 4 km."},
    ]
    evidence = select_evidence(iter([*forms, {"content": None}]))
    assert evidence.leads == ["It has 1 km.", "It has 2 km.", "It has 3 km.", "It has 4 km.", ""]
    assert (evidence.titles[1], evidence.skipped) == ("B", [factsieve.Skipped(4, "its content is null")])


def test_results_are_plain():
    evidence = select_evidence(["营收50亿元。\ud800"], lead=0)
    assert pickle.loads(pickle.dumps(evidence)) == evidence
    [passage] = json.loads(evidence.to_json().encode())["passages"]
    assert passage["facts"] == [
        {"kind": "number", "text": "50亿元", "start": 2, "end": 6, "value": 5e9, "unit": "CNY", "high": None}
    ]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: shapes.PAGE + "<div>" * 600, "the depth of nested HTML elements is 513, past the limit of 512"),
        (lambda: "a" * (64 * 2**20 + 1), "the text's size in bytes is 67108865, past the limit of 67108864"),
    ],
)
def test_a_refused_document_is_reported_and_the_others_are_heard(make, reason):
    evidence = select_evidence([make(), "Sales rose 5% in 2024."], lead=0)
    assert (evidence.skipped, [passage.document for passage in evidence.passages]) == (
        [factsieve.Skipped(0, reason)],
        [1],
    )
    with pytest.raises(factsieve.LimitError, match=reason):
        deepsearch.extract_coverage_passages(make())


@pytest.mark.parametrize(
    ("documents", "options", "error", "message"),
    [
        ("one text", {}, TypeError, "documents must be a list"),
        ([5], {}, TypeError, r"documents\[0\] must be a string"),
        ([{"body": "a"}], {}, ValueError, r"documents\[0\] has none of the keys content"),
        ([{"content": b"a"}], {}, TypeError, "content must be a string, not bytes"),
        ([], {"budget": -1}, ValueError, "budget must be at least 0"),
        ([], {"lead": 1.5}, TypeError, "lead must be an integer"),
        ([], {"length": 5}, TypeError, "length must be a function"),
        (["a"], {"length": str.split}, TypeError, "what length returns must be an integer, not list"),
        ([], {"bugdet": 5}, TypeError, "bugdet"),
    ],
)
def test_bad_arguments(documents, options, error, message):
    with pytest.raises(error, match=message):
        select_evidence(documents, **options)


@given(sections, st.integers(0, 600), st.integers(0, 200), lengths, st.sampled_from([None, "kg 营收"]))
def test_a_total_bounds_all_that_is_rendered(documents, total, lead, length, query):
    titled = [{"content": text, "title": text[:20], "url": "https://a.example/"} for text in documents]
    evidence = select_evidence(titled, total=total, lead=lead, length=length, query=query)
    assert (length or len)(evidence.render()) <= total


@pytest.mark.parametrize(("count", "has_leads"), [(10, True), (2000, False)])
def test_a_total_is_put_to_use(count, has_leads):
    documents = [texts.document("en", seed=at % 50)[:1500] + f" It had {at} km." for at in range(count)]
    evidence = select_evidence(documents, total=6000)
    assert (5700 < len(evidence.render()) <= 6000, all(evidence.leads), any(evidence.leads)) == (
        True,
        has_leads,
        has_leads,
    )


def test_a_document_off_the_subject_is_owed_no_room():
    documents = ["Rain fell for 3 days.", "The battery holds 5 kWh. The battery weighs 40 kg. Its case costs $90."]
    evidence = select_evidence(documents, lead=0, query="battery", budget=72)
    assert ([passage.document for passage in evidence.passages], evidence.relevance) == ([1], [0, 1])


def test_a_question_prefers_its_kind_of_answer():
    document = "The bridge opened to cheers.\n\nThe bridge opened in 1931.\n\nThe bridge opened with 4 lanes."
    queries = ["When did the bridge open?", "How many did the bridge open?"]
    found = [select_evidence([document], lead=0, query=query, budget=32).passages[0].text for query in queries]
    assert found == ["The bridge opened in 1931.", "The bridge opened with 4 lanes."]


def test_provenance_is_shown_once():
    document = Document("Calm. Sales rose 5%.", "Review", "https://a.example/", None, "2024-03-01")
    lines = select_evidence([document], lead=5).render().splitlines()
    assert (
        [line for line in lines if "Review" in line]
        == [lines[1]]
        == ["Document 1 source: Review | 2024-03-01 | https://a.example/"]
    )


def test_a_part_of_a_long_sentence_does_not_need_the_whole():
    sentence = f"When Dana Holt came, {'it rained and it blew, ' * 12}and then Holt hired 40 pilots."
    assert "40 pilots" in select_evidence([sentence], lead=0, budget=150).render()


def test_white_space_keeps_an_element_from_being_empty():
    sheet = ".x { display: none } p:empty + .x { display: block }"
    page = f"<html><style>{sheet}</style><body><p>It sold 5 kg.</p><p> <div class=x>It sold 900 kg.</div></body></html>"
    assert select_evidence([page]).texts == ["It sold 5 kg."]
