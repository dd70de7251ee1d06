"""The command's options."""

import json
from argparse import ArgumentParser
from typing import Any

from factsieve import __version__
from factsieve.evidence.selection import BUDGET, LEAD, PER_DOCUMENT
from factsieve.tracing import CITES, STYLES

FILES = "HTML, Markdown, text, PDF, DOCX, XLSX, CSV or JSON files, or folders; - for standard input"


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="factsieve", description="Fact-dense evidence and checked citations.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"factsieve {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    evidence = _command(commands, "evidence", "pick the fact-dense passages of documents, and print the prompt block")
    evidence.add_argument("files", nargs="*", metavar="FILE", help=FILES)
    evidence.add_argument(
        "--budget", type=int, default=BUDGET, metavar="N", help="characters of passages in all (%(default)s)"
    )
    evidence.add_argument(
        "--per-document", type=int, default=PER_DOCUMENT, metavar="N", help="from one document (%(default)s)"
    )
    evidence.add_argument(
        "--lead", type=int, default=LEAD, metavar="N", help="characters of each opening (%(default)s)"
    )
    evidence.add_argument("--query", help="put the passages that answer this first")
    evidence.add_argument("--total", type=int, metavar="N", help="characters of all that is printed")
    evidence.add_argument("--exact", action="store_true", help="give DeepSearch's output, faults included")
    _add_formats(evidence)

    check = _command(commands, "check", "audit a report's claims and marks; exit with 1 on a fault, 3 if only in doubt")
    check.add_argument("report", nargs="?", metavar="REPORT", help="a Markdown file; - for standard input")
    check.add_argument("--sources", nargs="+", action="extend", metavar="PATH", help=FILES)
    _add_gate(check)
    _add_judge(check)
    _add_formats(check)
    _add_model(check, required=False)

    verify = _command(commands, "verify", "judge one claim against sources, and exit as `check` does")
    verify.add_argument("claim", nargs="?", metavar="CLAIM", help="the claim's own words")
    verify.add_argument("--sources", nargs="+", action="extend", metavar="PATH", help=FILES)
    verify.add_argument("--context", default="", help='the text before the claim, which says what "it" is')
    _add_gate(verify)
    _add_judge(verify)
    _add_formats(verify, has_page=False)
    _add_model(verify, required=False)

    trace = _command(commands, "trace", "cite a report's claims, and print it with its references")
    trace.add_argument("report", nargs="?", metavar="REPORT", help="a Markdown file; - for standard input")
    trace.add_argument("--sources", nargs="+", action="extend", metavar="PATH", help=FILES)
    trace.add_argument("--style", choices=STYLES, default=STYLES[0], help="the form of the marks (%(default)s)")
    trace.add_argument("--cite", choices=CITES, default=CITES[0], help="which claims get a new mark (%(default)s)")
    trace.add_argument("--check", action="store_true", help="list the claims that fail, and exit as `check` does")
    _add_gate(trace)
    _add_judge(trace)
    _add_formats(trace)
    _add_model(trace, required=False)

    outline = _command(commands, "outline", "ask a model for the subsection headings of a section")
    outline.add_argument("files", nargs="+", metavar="FILE", help=FILES)
    outline.add_argument("--title", required=True, help="the section's title")
    outline.add_argument("--description", default="", help="what the section should cover")
    outline.add_argument("--guide", metavar="FILE", help="a structured evidence guide")
    outline.add_argument("--no-coverage", action="store_true", help="show the model only each document's opening")
    outline.add_argument("--json", action="store_true", help="print the whole result as JSON")
    _add_model(outline, required=True)

    compare = _command(commands, "compare", "run the installed DeepSearch and both rule sets on your documents")
    compare.add_argument("files", nargs="+", metavar="FILE", help=FILES)
    compare.add_argument("--json", action="store_true", help="print the comparison as JSON")

    purpose = "serve evidence, verify, check and trace to an agent, over the Model Context Protocol on standard input"
    mcp = commands.add_parser("mcp", help=purpose, description=purpose, allow_abbrev=False)
    _add_judge(mcp)
    _add_model(mcp, required=False)
    return parser


def _command(commands: Any, name: str, purpose: str) -> ArgumentParser:
    command: ArgumentParser = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
    command.add_argument("--encoding", help="the input's encoding, where it is not declared and is in doubt")
    command.add_argument("-o", "--output", metavar="FILE", help="write here, all or nothing, not to standard output")
    return command


def _add_gate(command: ArgumentParser) -> None:
    command.add_argument("--allow-unconfirmed", action="store_true", help="exit with 0, not 3, on unconfirmed claims")


def _add_judge(command: ArgumentParser) -> None:
    command.add_argument("--judge", action="store_true", help="also judge meaning and translation, with local models")


def _add_formats(command: ArgumentParser, has_page: bool = True) -> None:
    formats = command.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print the whole result as JSON")
    if has_page:
        formats.add_argument("--html", action="store_true", help="print a self-contained page")
    formats.add_argument("--batch", metavar="FILE", help="run JSON Lines, one job a line; - for standard input")
    command.add_argument("--workers", type=int, metavar="N", help="processes for --batch (all cores)")
    command.add_argument("--resume", action="store_true", help="go on with a --batch that was stopped, given its -o")


def _add_model(command: ArgumentParser, required: bool) -> None:
    model = command.add_argument_group("model", "the key is read from OPENAI_API_KEY; a local server needs none")
    model.add_argument("--model", required=required, metavar="NAME", help="a model at an OpenAI-compatible endpoint")
    model.add_argument("--base-url", metavar="URL", help="that endpoint")
    model.add_argument("--timeout", type=float, default=60.0, metavar="SECONDS", help="for each try (%(default)s)")
    model.add_argument("--extra-body", type=json.loads, metavar="JSON", help="added to every request")
    model.add_argument("--prompts", metavar="FOLDER", help="your own prompts")
    model.add_argument("--prompt-variables", type=json.loads, metavar="JSON", help="further values that they use")
