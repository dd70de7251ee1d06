"""`factsieve compare`: the installed DeepSearch beside both rule sets."""

import contextlib
import importlib
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

from factsieve import deepsearch, find_facts
from factsieve.deepsearch._coverage import cached_blocks
from factsieve.deepsearch._install import EXTRACTOR, deepsearch_version

ROUNDS = 3
SHOWN_PASSAGES, SHOWN_CHARS = 3, 110
Section = tuple[list[str], list[list[str]]]  # each document's lead, and its passages


def measure(records: Sequence[dict[str, Any]]) -> dict[str, Any]:
    version = deepsearch_version(needed_by="compare")
    # Importing DeepSearch writes log files into the working directory, and its log lines to standard output.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        contextlib.chdir(scratch),
        contextlib.redirect_stdout(None),
    ):
        extractor, report = (
            importlib.import_module(f"openjiuwen_deepsearch.algorithm.{name}")
            for name in (EXTRACTOR, "report.evidence")
        )
    documents = [SimpleNamespace(original_content=record["content"] or "") for record in records]

    def timed(lead: Callable[..., str], append: Callable[..., Any]) -> tuple[float, Section]:
        seconds = []
        for _ in range(ROUNDS):
            extractor._extract_coverage_passages_cached.cache_clear()
            cached_blocks.cache_clear()
            started = time.perf_counter()
            leads, (_, passages) = [lead(d.original_content) for d in documents], append([], documents)
            seconds.append(time.perf_counter() - started)
        return min(seconds), (leads, [passages.get(number, []) for number in range(1, len(documents) + 1)])

    runs = {"deepsearch": timed(extractor.outline_summary_text, report._append_rule_coverage_to_core)}
    for name, exact in (("exact", True), ("default", False)):
        lead, append = deepsearch.outline_summary_text, deepsearch.append_rule_coverage_to_core
        runs[name] = timed(partial(lead, exact=exact), partial(append, exact=exact))
    theirs, exact_run, ours = (runs[name][1] for name in runs)
    return {
        "deepsearch_version": version,
        "identical": theirs == exact_run,
        "runs": {name: _summary(*run, runs["deepsearch"][0]) for name, run in runs.items()},
        "documents": [
            {
                "title": record["title"],
                "identical": all(theirs[part][at] == exact_run[part][at] for part in (0, 1)),
                "added": _only_in(ours, theirs, at),
                "dropped": _only_in(theirs, ours, at),
            }
            for at, record in enumerate(records)
        ],
    }


def _summary(seconds: float, section: Section, baseline: float) -> dict[str, Any]:
    passages = [passage for found in section[1] for passage in found]
    return {
        "milliseconds": round(1000 * seconds, 3),
        "speed_up": round(baseline / seconds, 1),
        "documents_heard": sum(map(bool, section[1])),
        "characters": sum(map(len, passages)),
        "figures": len({fact[4:] for passage in passages for fact in find_facts(passage) if fact.value is not None}),
    }


def _only_in(section: Section, other: Section, at: int) -> list[str]:
    """The sentences of a document's passages that the other run gives nowhere, whatever their spacing."""
    given = "".join("".join([other[0][at], *other[1][at]]).split())
    sentences = (sentence for passage in section[1][at] for sentence in deepsearch.split_into_sentences(passage))
    return [sentence for sentence in sentences if "".join(sentence.split()) not in given]


def describe(found: dict[str, Any]) -> str:
    differing = [document["title"] for document in found["documents"] if not document["identical"]]
    parity = f"DIFFERS on {', '.join(differing)}" if differing else "identical"
    lines = [f"exact=True against DeepSearch {found['deepsearch_version']}: {parity}", ""]
    lines.append(f"{'':12}{'time':>12}{'speed-up':>10}{'documents':>11}{'characters':>12}{'figures':>9}")
    for name, run in found["runs"].items():
        timing = f"{run['milliseconds']:>9.2f} ms{run['speed_up']:>9.1f}x"
        lines.append(f"{name:12}{timing}{run['documents_heard']:>11}{run['characters']:>12}{run['figures']:>9}")
    lines += ["", "What the default rules add (+) and drop (-); --json has it all:"]
    for document in found["documents"]:
        lines.append(f"{document['title']}: +{len(document['added'])} -{len(document['dropped'])} sentences")
        for sign, key in (("+", "added"), ("-", "dropped")):
            lines += [
                f"  {sign} {text[:SHOWN_CHARS]}{'…' * (len(text) > SHOWN_CHARS)}"
                for text in document[key][:SHOWN_PASSAGES]
            ]
    return "\n".join(lines)
