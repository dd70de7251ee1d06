"""The real SDK over HTTP, sync and async."""

import asyncio
import json
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import factsieve
from tests.helpers.server import completion

REPORT = "Sales rose 5%. Demand is said to be weak everywhere."
PICK = '{"sentences": ["Demand is said to be weak everywhere."]}'
BY_MODEL, BY_RULES = (
    ["Demand is said to be weak everywhere."],
    ["Sales rose 5%.", "Demand is said to be weak everywhere."],
)
SOON = {"retry-after-ms": "1"}


@pytest.fixture(params=["sync", "async"])
def recognize(request, server):
    def run(*script, report=REPORT, model=None, **options):
        server.script = script
        model = model or factsieve.Model("m", base_url=server.url, **options)
        return (
            factsieve.recognize(report, model)
            if request.param == "sync"
            else asyncio.run(factsieve.arecognize(report, model))
        )

    return run


def sentences(result):
    return [claim.sentence for claim in result.claims]


def test_success(recognize, server):
    result = recognize(completion(PICK), extra_body={"enable_thinking": False})
    usage = result.usage["content_recognition"]
    assert (sentences(result), result.degraded) == (BY_MODEL, None)
    assert (usage.calls, usage.prompt_tokens, usage.completion_tokens, usage.seconds > 0) == (1, 11, 7, True)
    [request] = server.requests
    assert (
        request["model"],
        request["enable_thinking"],
        request["response_format"]["json_schema"]["schema"]["required"],
    ) == ("m", False, ["sentences"])


def test_a_rate_limit_is_waited_out(recognize, server):
    result = recognize({"status": 429, "headers": {"Retry-After": "0.05"}}, completion(PICK))
    assert (sentences(result), result.degraded, len(server.requests)) == (BY_MODEL, None, 2)


@pytest.mark.parametrize(
    ("step", "calls", "problem"),
    [
        ({"status": 500, "headers": SOON}, 6, "the server answered 500"),
        ({"status": 401}, 1, "the server answered 401"),
        ({"status": 400}, 3, "the server answered 400"),
        (
            {"body": "<html>Log in</html>", "headers": {"Content-Type": "text/html"}},
            1,
            "the server's answer was not a chat completion",
        ),
        ({"body": '{"choices": null}'}, 1, "the server's answer was not a chat completion"),
        ({"body": '{"choi'}, 1, "the call failed (JSONDecodeError)"),
        (completion(None), 1, "the reply held no answer"),
        (completion('{"sentences": ["Sales ro', "length"), 1, "the reply was cut off"),
    ],
)
def test_a_failure_leaves_the_rules_result(recognize, server, step, calls, problem):
    result = recognize(step)
    assert (sentences(result), len(server.requests)) == (BY_RULES, calls)
    assert result.degraded.split("; ")[0] == f"content_recognition: {problem}"


@pytest.mark.parametrize("stall", [{"delay": 30}, {"trickle": 0.03}])
def test_a_time_out(recognize, stall):
    result = recognize({**completion(PICK), **stall}, timeout=0.1, max_retries=0)
    assert (sentences(result), result.degraded) == (BY_RULES, "content_recognition: the call failed (APITimeoutError)")


@pytest.mark.parametrize(
    "formats", [["json_schema", "json_object", "json_object"], ["json_schema", "json_object", None, None]]
)
def test_a_refused_response_format_is_dropped_for_good(recognize, server, formats):
    model, refusals = factsieve.Model("m", base_url=server.url), [{"status": 400}] * (len(formats) - 2)
    for _ in range(2):
        assert sentences(recognize(*refusals, completion(PICK), model=model)) == BY_MODEL
    assert [request.get("response_format", {}).get("type") for request in server.requests] == formats


def test_sections_go_concurrently_within_the_bound(recognize, server):
    report = "".join(f"## Part {n}\n\n{'Calm words fill this part. ' * 60}\n\n" for n in range(6))
    result = recognize({**completion('{"sentences": []}'), "delay": 0.2}, report=report, concurrency=2)
    assert (result.usage["content_recognition"].calls, server.most_at_once) == (6, 2)


def test_the_bound_holds_across_calls(server):
    server.script = [{**completion(PICK), "delay": 0.15}]
    model = factsieve.Model("m", base_url=server.url, concurrency=2)
    with ThreadPoolExecutor(6) as threads:
        results = [threads.submit(factsieve.recognize, REPORT, model) for _ in range(3)]
        results += [threads.submit(asyncio.run, factsieve.arecognize(REPORT, model)) for _ in range(3)]
    assert ([sentences(result.result()) for result in results], server.most_at_once) == ([BY_MODEL] * 6, 2)
    assert pickle.loads(pickle.dumps(model)) == model


def test_a_server_that_fails_on_a_schema_is_asked_without(recognize, server):
    assert sentences(recognize({"status": 500}, completion(PICK), max_retries=0)) == BY_MODEL
    assert server.requests[-1]["response_format"] == {"type": "json_object"}


def test_content_may_be_a_list(recognize):
    assert sentences(recognize(completion([{"type": "text", "text": PICK}]))) == BY_MODEL


@pytest.mark.parametrize(
    "message", ["This model's maximum context length is 4096 tokens", "the request exceeds the available context size"]
)
def test_a_request_that_is_too_long_is_split_and_named(recognize, server, message):
    overflow = {"status": 400, "body": json.dumps({"error": {"message": message}})}
    result = recognize(overflow, completion('{"sentences": []}'), completion(PICK), concurrency=1)
    assert (sentences(result), result.degraded) == (BY_MODEL, None)
    assert [request["response_format"]["type"] for request in server.requests] == ["json_schema"] * 3
    assert recognize(overflow).degraded == "content_recognition: the request is longer than the model's context"


def test_a_query_in_the_address_is_kept(recognize, server):
    recognize(
        completion(PICK), model=factsieve.Model("m", base_url=f"{server.url}/deployments/d?api-version=2024-10-21")
    )
    assert server.requests[0]["path"] == "/v1/deployments/d/chat/completions?api-version=2024-10-21"


def test_a_bad_key_costs_one_request(server):
    server.script = [{"status": 401}]
    report = "".join(f"## Part {n}\n\n{f'Plant {n} is large. ' * 90}\n\n" for n in range(9))
    traced = factsieve.trace(report, ["The plants are big."], factsieve.Model("m", base_url=server.url))
    assert (len(server.requests), traced.degraded) == (1, "content_recognition: the server answered 401")


@pytest.mark.parametrize("llm", ["f.Model('m', base_url='{0}')", "lambda _: request.urlopen('{0}', b'{{}}')"])
def test_ctrl_c_stops_a_stalled_call(server, llm):
    server.script = [{"delay": 600}]
    code = f"import factsieve as f; from urllib import request; f.recognize('Sales rose.', {llm.format(server.url)})"
    restore = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"  # a background job ignores it
    with subprocess.Popen([sys.executable, "-c", f"{restore}; {code}"], stderr=subprocess.PIPE) as process:
        try:
            while not server.requests and process.poll() is None:
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=30)[1]
        finally:
            process.kill()


def test_settings_are_checked_and_the_key_is_not_shown():
    with pytest.raises(ValueError, match="needs a base_url"):
        factsieve.Model("m")
    with pytest.raises(ValueError, match="concurrency must be at least 1"):
        factsieve.Model("m", base_url="http://127.0.0.1:1", concurrency=0)
    assert "SECRET" not in repr(factsieve.Model("m", api_key="SECRET"))
