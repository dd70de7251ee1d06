"""The real SDK over HTTP, sync and async."""

import asyncio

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
        ({"status": 500, "headers": SOON}, 3, "the server answered 500"),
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


def test_a_time_out(recognize):
    result = recognize({**completion(PICK), "delay": 30}, timeout=0.1, max_retries=0)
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


def test_settings_are_checked_and_the_key_is_not_shown():
    with pytest.raises(ValueError, match="needs a base_url"):
        factsieve.Model("m")
    with pytest.raises(ValueError, match="concurrency must be at least 1"):
        factsieve.Model("m", base_url="http://127.0.0.1:1", concurrency=0)
    assert "SECRET" not in repr(factsieve.Model("m", api_key="SECRET"))
