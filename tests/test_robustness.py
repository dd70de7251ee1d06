import asyncio
import contextlib
import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import factsieve
from factsieve import _core, deepsearch
from tests.helpers import shapes, texts, tricky
from tests.helpers.paths import ROOT


def use_everything(text):
    factsieve.find_facts(text)
    factsieve.select_evidence([text], lead=40, query=text[:20]).to_html().encode()
    deepsearch.extract_coverage_passages(text, max_chars=50)
    deepsearch.extract_key_passages(text, text[:20], max_length=30)
    deepsearch.classify_and_match(text, text[3:80])
    factsieve.align([text[2:60]], text)
    traced = factsieve.trace(f"{text}.", [text, {"title": text[:50], "url": text[:50], "content": text[::-1]}])
    return traced.to_html().encode(), traced.to_json().encode()


@given(
    st.lists(
        tricky.pieces | st.sampled_from(["\ud800", "[citation:1]", "三", "万", "March ", "not ", "`", "](", "!["]),
        max_size=40,
    ).map("".join)
)
def test_any_text_is_safe(text):
    assert all(use_everything(text))


@pytest.mark.parametrize("shape", shapes.ALL, ids=lambda shape: shape.__name__)
def test_every_shape_gives_a_result_or_a_refusal(shape):
    with contextlib.suppress(factsieve.LimitError):
        assert all(use_everything(shape(3000)))


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux resource limits")
@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ("PAGE + '<div>' * 5_000_000", "depth of nested HTML"),
        (
            "PAGE + '<p>' + ''.join(f'<b a={n}>' for n in range(400)) + '<p>x' * 200_000",
            "size in bytes of the HTML tree",
        ),
        ("PAGE + '<style>' + 'i p{color:red}' * 50_000 + '</style>' + '<p>x' * 50_000", "style sheet"),
        ("'5 kg ' * 20_000_000", "size in bytes"),
    ],
)
def test_refusals_come_within_a_cap_on_memory_and_time(document, cause):
    code = (
        "import resource, factsieve; from tests.helpers.shapes import PAGE\n"
        "resource.setrlimit(resource.RLIMIT_AS, (2 << 30,) * 2); resource.setrlimit(resource.RLIMIT_CPU, (20, 20))\n"
        f"print(factsieve.select_evidence([{document}]).skipped[0].reason)"
    )
    assert cause in subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)


def both_jobs(seed):
    document = texts.document("zh", seed=seed)
    return factsieve.select_evidence([document]), factsieve.trace(texts.without_marks(document[:500]), [document])


def test_threads_and_forks_agree():
    expected = [both_jobs(seed) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(both_jobs, range(4))) == expected
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(both_jobs, range(4)).get(60) == expected


def test_async_calls_read_their_input_off_the_event_loop():
    threads = []

    def sources():
        threads.append(threading.current_thread())
        yield "Acme sales rose 5%."

    assert asyncio.run(factsieve.atrace("Acme sales rose 5%.", sources())).citations
    assert threads[0] is not threading.main_thread()


def test_without_a_model_no_network_code_is_even_loaded():
    code = (
        "import sys, factsieve; factsieve.trace('Sales rose 5%.', ['Sales rose 5%.']); factsieve.select_evidence(['5 kg'])\n"
        "print(sorted({'openai', 'jinja2', 'json_repair', 'socket', 'asyncio'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_every_public_name_exists():
    assert [name for module in (factsieve, deepsearch) for name in module.__all__ if not hasattr(module, name)] == []


@pytest.mark.parametrize(
    "text",
    [
        "March Ⓐ",
        "TheFDA.\nn'tFD.edr.",
        "2" * 320 + "o",
        f"title 公司营收增长20%\ny = ro{'d' * 115}w[cit司营收增长39%。",
    ],
)
def test_what_the_fuzzers_found(text):
    assert all(use_everything(text))
    assert len(deepsearch.find_matches(text.split("\n")[-1], [text.split("\n")[0]], 40)) <= 1
    assert "Infinity" not in factsieve.to_json(factsieve.find_facts(text))


@pytest.mark.parametrize("report", ["Acme sold 6 kg|\n-|-", "Acme sold 6 kg,\n1."])
def test_a_mark_never_completes_a_table_or_a_list(report):
    assert factsieve.trace(report, ["Acme sold 6 kg, 1."]).markdown == report


@given(
    st.lists(st.sampled_from(["a" * 17, "é", "\u07ff\u0800", "中文", "\uffff", "😀", "\ud800", "\udfff"]), max_size=40),
    st.sampled_from([30, 3001]),
)
@settings(max_examples=60)
def test_a_long_string_reaches_the_core_unchanged(pieces, times):
    text = "".join(pieces) * times
    repaired = text.replace("\ud800", "\ufffd").replace("\udfff", "\ufffd")
    assert _core.without_source_marks([text]) == [repaired]
