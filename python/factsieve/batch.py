"""Many jobs as JSON Lines: one job a line in, one record a line out, in order."""

import json
import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from factsieve import _checks
from factsieve._results import dumps
from factsieve.evidence.selection import select_evidence
from factsieve.llm.client import LLM
from factsieve.tracing.pipeline import trace

__all__ = ["run_job", "run_lines"]

# For each task: its function, the keys that a job must have, and those that it may have.
TASKS: dict[str, tuple[Any, tuple[str, ...], tuple[str, ...]]] = {
    "evidence": (
        select_evidence,
        ("documents",),
        ("budget", "per_document", "lead", "query", "total", "units", "organisations"),
    ),
    "trace": (trace, ("report", "sources"), ("style", "cite")),
}
# Jobs travel to a worker in chunks of about this size, and this many chunks a worker are under way.
CHUNK_CHARS, CHUNK_LINES, CHUNKS_AHEAD = 1 << 19, 64, 3


def run_job(task: str, job: Mapping[str, Any], **defaults: Any) -> dict[str, Any]:
    """The result of one "evidence" or "trace" job as plain data, with the job's `id`. Its keys override `defaults`."""
    function, required, optional = TASKS[_checks.choice("task", task, TASKS)]
    if not isinstance(job, Mapping):
        raise TypeError(f"a job must be a JSON object, not {type(job).__name__}")
    if missing := [key for key in required if key not in job]:
        raise ValueError(f"the job has no {missing[0]!r}")
    if unknown := job.keys() - {"id", *required, *optional}:
        raise ValueError(f"the job has an unknown key, {min(unknown)!r}")
    result = function(**{**defaults, **{key: value for key, value in job.items() if key != "id"}})
    return {"id": job.get("id"), **result.to_dict(), **({"prompt": result.render()} if task == "evidence" else {})}


def run_lines(
    task: str, lines: Iterable[str], *, workers: int | None = None, llm: LLM | None = None, **defaults: Any
) -> Iterator[tuple[bytes, bool]]:
    """For each line that is not blank, its record as a line of UTF-8, and whether the job succeeded.

    A record has the job's `line`, and either its result or an `error`. `workers` defaults to all cores, or to one
    with a `judge`, whose models use them all.
    """
    _checks.choice("task", task, TASKS)
    has_judge = defaults.get("judge") is not None
    workers = (1 if has_judge else _cores()) if workers is None else _checks.integer("workers", workers, 1)
    defaults = defaults if llm is None else {**defaults, "llm": llm}
    chunks = _chunks(lines, 1 if llm or has_judge else CHUNK_LINES)
    first = next(chunks, [])
    second = next(chunks, None) if workers > 1 else None
    if second is None:
        for chunk in chain([first], chunks):
            yield from _run_chunk(task, chunk, defaults)
        return

    from concurrent.futures import Future, ProcessPoolExecutor

    under_way: deque[Future[list[tuple[bytes, bool]]]] = deque()
    with ProcessPoolExecutor(workers) as pool:
        for chunk in chain([first, second], chunks):
            under_way.append(pool.submit(_run_chunk, task, chunk, defaults))
            if len(under_way) >= CHUNKS_AHEAD * workers:
                yield from under_way.popleft().result()
        while under_way:
            yield from under_way.popleft().result()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _chunks(lines: Iterable[str], max_lines: int) -> Iterator[list[tuple[int, str]]]:
    chunk, size = [], 0
    for number, line in enumerate(lines, 1):
        if line and not line.isspace():
            chunk.append((number, line))
            size += len(line)
        if len(chunk) >= max_lines or size >= CHUNK_CHARS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _run_chunk(task: str, chunk: list[tuple[int, str]], defaults: dict[str, Any]) -> list[tuple[bytes, bool]]:
    records = []
    for number, line in chunk:
        job = None
        try:
            line.encode()  # bytes that were not text arrive as lone surrogates
            job = json.loads(line)
            record = run_job(task, job, **defaults)
        except UnicodeEncodeError:
            record = {"id": None, "error": "the line is not valid text in the file's encoding"}
        except json.JSONDecodeError as error:
            record = {"id": None, "error": f"the line is not JSON: {error.msg} at column {error.colno}"}
        except (TypeError, ValueError, RuntimeError) as error:
            record = {"id": job.get("id") if isinstance(job, dict) else None, "error": str(error)}
        records.append((f"{dumps({'line': number, **record})}\n".encode(), "error" not in record))
    return records
