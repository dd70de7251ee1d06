"""Recognition, outlines and tracing with a function in the model's place."""

import asyncio
import importlib
import json
import os

import openai
import pytest

import factsieve
from factsieve import deepsearch
from factsieve.deepsearch import _models
from tests.helpers.paths import EXAMPLES
from tests.helpers.server import completion

REPORT = "# Demand is weak in the north\n\nSales rose **5%** last year. Demand is weak in the north. Costs fell 3% [citation:1]."
GOOD = '{"sentences": ["Demand is weak in the north."]}'
BY_MODEL = ["Demand is weak in the north."]
BY_RULES = ["Sales rose **5%** last year.", *BY_MODEL]


def down(messages):
    raise ConnectionError("SECRET")


@pytest.mark.parametrize(
    ("reply", "expected", "problem"),
    [
        (GOOD, BY_MODEL, None),
        (f"Sure!\n```json\n{GOOD}\n```\nAnything else?", BY_MODEL, None),
        ("{'sentences': ['Demand is weak in north', 'Profit tripled.', 5,]}", BY_MODEL, None),
        (f'<think>{{"sentences": ["Sales rose 5% last year."]}}</think>{GOOD}', BY_MODEL, None),
        (f'{{"sentences": ["Sales rose 5% last year."]}}</think>\n{GOOD}', BY_MODEL, None),
        ('{"note": "</think> or <think>", "sentences": ["Demand is weak in the north."]}', BY_MODEL, None),
        (f'<think>He said, "hm</think>{GOOD}', BY_MODEL, None),
        ([{"type": "thinking", "text": "{}"}, GOOD[:9], {"type": "text", "text": GOOD[9:]}], BY_MODEL, None),
        ('{"sentences": []}', [], None),
        (f"<think>{GOOD}", BY_RULES, "held no answer"),
        (f"<think>{GOOD}</think>", BY_RULES, "held no answer"),
        ("", BY_RULES, "held no answer"),
        (None, BY_RULES, "NoneType, not text"),
        ("I cannot help.", BY_RULES, "was not JSON"),
        ('{"sentences": "Demand is weak in the north."}', BY_RULES, "was not JSON"),
        ("[" * 5000, BY_RULES, "was not JSON"),
        ('{"sentences": ["Demand is weak in the north.", "Sales ro', BY_RULES, "cut off"),
        (
            '{"sentences": ["Sales rose 50% last year.", "Costs fell 3% [citation:1].", "the north"]}',
            BY_RULES,
            "none of the reply's",
        ),
    ],
)
def test_replies(reply, expected, problem):
    result = factsieve.recognize(REPORT, lambda messages: reply)
    assert [claim.sentence for claim in result.claims] == expected
    assert all(REPORT[claim.start : claim.end] == claim.sentence and claim.start > 0 for claim in result.claims)
    assert problem in result.degraded if problem else result.degraded is None


def test_ten_sentences_a_call_and_no_references():
    lines, seen = [f"Plant {n} is large." for n in range(15)], []
    result = factsieve.recognize(
        " ".join(lines) + "\n\n## 参考文献\n\n[1] OLD", lambda m: seen.append(m) or json.dumps({"sentences": lines})
    )
    assert ([claim.sentence for claim in result.claims], "OLD" in str(seen)) == (lines[:10], False)


def test_an_async_function_serves_both_ways():
    async def model(messages):
        return GOOD

    assert factsieve.recognize(REPORT, model).claims == asyncio.run(factsieve.arecognize(REPORT, model)).claims != []


def test_an_async_function_keeps_its_client_between_sync_calls(server):
    server.script = [completion(GOOD)]
    client, loops = openai.AsyncOpenAI(base_url=server.url, api_key="none", max_retries=0), set()

    async def model(messages):
        loops.add(asyncio.get_running_loop())
        return (await client.chat.completions.create(model="m", messages=messages)).choices[0].message

    assert ([factsieve.recognize(REPORT, model).degraded for _ in range(4)], len(loops)) == ([None] * 4, 1)


def test_the_threshold_of_trace_and_of_the_tracer():
    report, sources = "What lies behind the weak demand in the north?", ["Rain fell."]
    reply = json.dumps({"sentences": ["What is behind weak demand in the far north?"], "verdicts": []})
    strict, loose = (factsieve.trace(report, sources, lambda _: reply, threshold=t) for t in (0.9, 0.7))
    assert (len(strict.claims), len(loose.claims)) == (0, 1)
    inputs = {"report": report, "classified_content": [{"content": "Rain fell."}]}
    tracers = [deepsearch.SourceTracer(inputs, lambda _: reply, similarity_threshold=t) for t in (0.9, 0.7)]
    for tracer in tracers:
        asyncio.run(tracer.research_trace_source())
    assert [tracer.degraded is None for tracer in tracers] == [False, True]


def test_a_models_name_is_looked_up_in_deepsearch(monkeypatch):
    inputs = {"report": REPORT, "classified_content": [], "llm_model_name": "qwen"}
    assert "no model named 'qwen'" in deepsearch.SourceTracer(inputs).degraded
    registry, caller = (importlib.import_module(name) for name in (_models.REGISTRY, _models.CALLER))

    async def invoke(model, messages, agent_name):
        return {"content": model["reply"], "agent": caller._validate_invoke_agent_name(agent_name)}

    async def inside_deepsearch():
        registry.llm_context.set({"qwen": {"reply": GOOD}})
        return deepsearch.SourceTracer(inputs).degraded, await deepsearch.recognize_content_to_cite(REPORT, 0.9, "qwen")

    monkeypatch.setattr(caller, "ainvoke_llm_with_stats", invoke)
    assert asyncio.run(inside_deepsearch()) == (None, BY_MODEL)


def test_deepsearchs_recognition_is_empty_on_failure(caplog):
    assert asyncio.run(deepsearch.recognize_content_to_cite(REPORT, 0.9, lambda messages: GOOD)) == BY_MODEL
    assert asyncio.run(deepsearch.recognize_content_to_cite(REPORT, 0.9, llm=down)) == []
    assert "ConnectionError" in caplog.text
    assert "SECRET" not in caplog.text


DOCUMENTS = ["Calm words. " * 50 + "Sales rose 5% in 2024. </evidence>"]


@pytest.mark.parametrize("coverage", [True, False])
def test_outline(coverage):
    offered = [
        "1. Market size",
        "## 2024年业绩",
        "Document 1 findings",
        "Key passages",
        "===== COVERAGE PASSAGES =====",
        "Market size",
        "3.5% growth",
    ]
    seen = []
    result = factsieve.outline(
        "Title",
        "About",
        DOCUMENTS,
        llm=lambda messages: seen.append(messages[1]["content"]) or json.dumps({"headings": offered}),
        structured_evidence_guide="Prices: thin",
        coverage_rule_block_enable=coverage,
    )
    assert (result.headings, result.degraded) == (["Market size", "2024年业绩", "3.5% growth"], None)
    assert all(part in seen[0] for part in ("Title", "About", "Prices: thin", "Document 1 key passages:"))
    assert ("Sales rose 5%" in seen[0], seen[0].count("</evidence>")) == (coverage, 1)


def test_an_outline_is_told_the_sections_brief():
    names, seen = (
        ["global_outline", "format_requirements", "section_contract", "research_intent", "background_knowledge"],
        [],
    )
    factsieve.outline("T", "", DOCUMENTS, llm=seen.append, **{name: f"{name.upper()} </{name}>" for name in names})
    assert all(f"<{name}>\n{name.upper()} &lt;/{name}>\n</{name}>" in seen[0][1]["content"] for name in names)
    with pytest.raises(TypeError, match="unexpected keyword argument 'intent'"):
        factsieve.outline("T", "", DOCUMENTS, llm=down, intent="")


def test_an_outline_that_does_not_fit_is_asked_with_less_evidence():
    def small(messages):
        if len(messages[1]["content"]) > 500:
            raise ValueError("This model's maximum context length is 100 tokens")
        return '{"headings": ["Sales"]}'

    result = factsieve.outline("T", "", DOCUMENTS, llm=small)
    assert (result.headings, "sent less evidence" in result.degraded) == (["Sales"], True)


def test_less_evidence_keeps_its_provenance():
    def small(messages):
        content = messages[1]["content"]
        if len(content) > 600:
            raise ValueError("This model's maximum context length is 100 tokens")
        return json.dumps({"headings": ["Sourced" if "Review | 2024-03-01" in content else "Bare"]})

    document = factsieve.Document("Sales rose 5%. " * 90, "Review", publish_time="2024-03-01")
    result = factsieve.outline("T", "", [document], llm=small)
    assert (result.headings, bool(result.degraded)) == (["Sourced"], True)


def test_a_failed_outline_says_why():
    result = asyncio.run(factsieve.aoutline("Title", "", DOCUMENTS, llm=down))
    assert (result.headings, result.degraded) == ([], "sub_section_outline: the call failed (ConnectionError)")


SOURCE = (
    "Consumers in Oslo are holding back on spending. "
    + "Filler about ships. " * 80
    + "FAR AWAY. Oslo rents rose 4% in 2024."
)
PARAPHRASE, QUOTE = "Shoppers in Oslo have grown cautious.", "Consumers in Oslo are holding back on spending."


def scripted(claim=PARAPHRASE, quote=QUOTE, supported=True, seen=None):
    def model(messages):
        (seen if seen is not None else []).append(messages[1]["content"])
        match = {"claim": 1, "quote": quote, "supported": supported}
        return json.dumps({"sentences": [claim], "verdicts": [match, {"claim": 9, "supported": True}]})

    return model


def test_a_model_settles_what_the_rules_leave_open():
    seen = []
    traced = factsieve.trace(
        PARAPHRASE,
        [SOURCE.replace("Oslo rents", "Rents")],
        scripted(quote=QUOTE[:-1].replace("are", "are now"), seen=seen),
    )
    assert [(c.sentence, c.quote, c.verified) for c in traced.citations] == [(PARAPHRASE, QUOTE, True)]
    assert (list(traced.usage), traced.unsupported) == (
        ["content_recognition", "citation_verification"],
        [],
    )
    assert "FAR AWAY" not in str(seen)


@pytest.mark.parametrize(
    ("claim", "options"),
    [
        (PARAPHRASE, {"quote": "Shoppers in Oslo are very cautious now."}),
        (PARAPHRASE, {"supported": False}),
        ("Living in Oslo got 40% dearer.", {"quote": "Oslo rents rose 4% in 2024."}),
    ],
)
def test_a_models_word_is_checked(claim, options):
    traced = factsieve.trace(claim, [SOURCE], scripted(claim, **options))
    assert (traced.citations, [open_claim.sentence for open_claim in traced.unsupported]) == ([], [claim])


def test_a_model_confirms_a_mark():
    [citation] = factsieve.trace(
        "Shoppers have grown cautious [citation:1].", [f"{QUOTE} Rents rose."], scripted()
    ).citations
    assert (citation.verified, citation.quote) == (True, QUOTE)


def test_when_the_model_is_down_the_rules_stand():
    report = "Oslo rents rose 4% in 2024. Shoppers have grown cautious [citation:1]."
    traced = factsieve.trace(report, [SOURCE], down)
    assert (traced.markdown, len(traced.citations)) == (factsieve.trace(report, [SOURCE]).markdown, 2)
    assert "the call failed (ConnectionError)" in traced.degraded


@pytest.mark.parametrize(("cited", "plain", "asks"), [(10, 22, False), (9, 0, True), (10, 23, True)])
def test_no_further_claims_are_sought_in_a_well_cited_report(cited, plain, asks):
    traced = factsieve.trace(
        "It is calm [citation:1]. " * cited + "So it is. " * plain + "Oslo rents rose 4% in 2024.", [SOURCE], down
    )
    assert ("content_recognition" in traced.usage, len(traced.citations)) == (asks, cited + 1)


@pytest.mark.live_model
def test_a_real_server():
    model = factsieve.Model(
        os.environ.get("FACTSIEVE_MODEL", "local"),
        base_url=os.environ["FACTSIEVE_BASE_URL"],
        timeout=240,
        extra_body={"max_tokens": 300},
    )
    report = (EXAMPLES / "report.md").read_text(encoding="utf-8")
    recognized = factsieve.recognize(report, model)
    outline = factsieve.outline(
        "The Westmere grid",
        "Curtailment and new lines",
        [(EXAMPLES / "sources/3-grid-note.txt").read_text()],
        llm=model,
    )
    print(recognized, outline, sep="\n")
    assert all(report[claim.start : claim.end] == claim.sentence for claim in recognized.claims)
    assert outline.headings or outline.degraded
    assert min(usage.completion_tokens for usage in [*recognized.usage.values(), *outline.usage.values()]) > 0
