"""`factsieve mcp`, through the SDK's own client."""

import asyncio
import os
import sys
from pathlib import Path

import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client

SOURCES = ["It rained.", {"content": "Acme sales rose 5% in 2024.", "title": "Review", "url": "https://a.example/"}]


def converse(calls, *options):
    """The server's tools and its reply to each call, as they are on the wire, and its log."""

    async def session(log):
        arguments = ["-m", "factsieve", "mcp", *options]
        command = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        async with stdio_client(command, log) as streams, ClientSession(*streams) as client:
            await client.initialize()
            replies = [await client.list_tools()] + [await client.call_tool(*call) for call in calls]
            return [reply.model_dump(by_alias=True) for reply in replies]

    with open("log", "w") as log:
        listing, *replies = asyncio.run(session(log))
    return listing["tools"], replies, Path("log").read_text()


def test_each_tool_gives_a_structured_result():
    report = "Acme sales rose 5% in 2024.\n\nAcme sales fell 5% in 2024 [citation:2]."
    tools, replies, log = converse(
        [
            ("select_evidence", {"documents": [*SOURCES, {"content": None}, "营收50亿元。"], "lead": 0}),
            ("verify_claims", {"claims": report.split("\n\n"), "sources": SOURCES}),
            ("check_report", {"report": report, "sources": SOURCES}),
            ("trace_report", {"report": report, "sources": SOURCES, "style": "footnotes"}),
        ]
    )
    evidence, verified, audit, traced = (reply["structuredContent"] for reply in replies)
    assert [(bool(tool["outputSchema"]), tool["annotations"]["readOnlyHint"]) for tool in tools] == [(True, True)] * 4
    assert [passage["document"] for passage in evidence["passages"]] == [2, 4]
    assert (evidence["skipped"], "Review" in evidence["prompt"]) == ({"3": "its content is null"}, True)
    assert [verdict["status"] for verdict in verified["verdicts"]] == ["supported", "contradicted"]
    assert verified["verdicts"][0]["matches"] == [{"source": 2, "quote": "Acme sales rose 5% in 2024."}]
    assert (audit["ok"], [(one["line"], one["cited"]) for one in audit["claims"]]) == (False, [(1, []), (3, [2])])
    assert (traced["markdown"].count("[^1]"), [claim["line"] for claim in traced["problems"]]) == (2, [3])
    assert "Acme" not in log


def test_it_opens_nothing_and_outlives_bad_input(server):
    Path("secret.txt").write_text("The vault holds 900 kg.")
    named = [os.path.abspath("secret.txt"), server.url, {"content": "Calm.", "url": server.url}]
    _, (empty, mistyped, evidence), log = converse(
        [
            ("check_report", {"report": " ", "sources": SOURCES}),
            ("select_evidence", {"documents": [{"body": "Acme"}]}),
            ("select_evidence", {"documents": named}),
        ]
    )
    assert (empty["isError"], "the report is empty" in empty["content"][0]["text"]) == (True, True)
    assert (mistyped["isError"], "content" in mistyped["content"][0]["text"]) == (True, True)
    assert ("vault" in evidence["structuredContent"]["prompt"], server.requests, "Acme" in log) == (False, [], False)


@pytest.mark.judge
def test_a_judge_serves_every_call():
    call = (
        "verify_claims",
        {"claims": ["Acme bought Borealis."], "sources": ["Borealis now belongs to Acme, its buyer."]},
    )
    _, replies, _ = converse([call, call], "--judge")
    verdicts = [reply["structuredContent"]["verdicts"][0] for reply in replies]
    assert [(verdict["status"], verdict["decided_by"]) for verdict in verdicts] == [("supported", "judge")] * 2
