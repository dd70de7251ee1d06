"""From lines of jobs to lines of records."""

import json
import os
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

from factsieve import _checks
from factsieve._results import dumps
from factsieve.batch.jobs import TASKS, run_job
from factsieve.llm.client import LLM

Line: TypeAlias = tuple[int, str]  # with its number
Outcome: TypeAlias = tuple[bytes, bool]

# Jobs travel to a worker in chunks of about this size, and this many chunks a worker are under way.
CHUNK_CHARS, CHUNK_LINES, CHUNKS_AHEAD = 1 << 19, 64, 3
KILLED = "the job's worker died, and so did one that tried it alone; it may need more memory"


def run_lines(
    task: str, lines: Iterable[str | None], *, workers: int | None = None, llm: LLM | None = None, **defaults: Any
) -> Iterator[Outcome]:
    """For each line that is not blank, its record as a line of UTF-8, and whether the job succeeded.

    A record has the job's `line`, and either its result or an `error`. `workers` defaults to all cores, or to one
    with a `judge`, whose models use them all. A None among the lines asks for all the records so far, before any
    more is read.
    """
    _checks.choice("task", task, TASKS)
    has_judge = defaults.get("judge") is not None
    workers = (1 if has_judge else _cores()) if workers is None else _checks.integer("workers", workers, 1)
    run = partial(_run_line, task, defaults if llm is None else {**defaults, "llm": llm})
    chunks = _chunks(lines, 1 if llm or has_judge or workers == 1 else CHUNK_LINES)
    if workers == 1:
        yield from map(run, chain.from_iterable(chunks))
        return

    from factsieve.batch.workers import Pool

    with Pool(
        run, workers, when_fatal=lambda line: _outcome(line[0], {"id": job_id(line[1]), "error": KILLED})
    ) as pool:
        ahead: list[Line] = []
        for chunk in chain(chunks, [[]]):
            if ahead and (chunk or pool.is_busy):
                pool.submit(ahead)
            else:  # one chunk alone is not worth a process
                yield from map(run, ahead)
            yield from pool.results(leave=CHUNKS_AHEAD * workers if chunk else 0)
            ahead = chunk


def parse_job(line: str) -> Any:
    return json.loads(line, parse_constant=lambda name: None if name == "NaN" else float(name))


def job_id(line: str) -> Any:
    """The `id` that the record of this line has."""
    try:
        line.encode()
        job = parse_job(line)
    except (ValueError, RecursionError):
        return None
    return job.get("id") if isinstance(job, dict) else None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _chunks(lines: Iterable[str | None], max_lines: int) -> Iterator[list[Line]]:
    """An empty chunk stands for a pause."""
    chunk: list[Line] = []
    number = size = 0
    for line in lines:
        number += line is not None
        if line and not line.isspace():
            chunk.append((number, line))
            size += len(line)
        if chunk and (line is None or len(chunk) >= max_lines or size >= CHUNK_CHARS):
            yield chunk
            chunk, size = [], 0
        if line is None:
            yield []
    if chunk:
        yield chunk


def _run_line(task: str, defaults: dict[str, Any], numbered: Line) -> Outcome:
    number, line = numbered
    try:
        line.encode()  # bytes that were not text arrive as lone surrogates
        record = run_job(task, parse_job(line), **defaults)
    except UnicodeEncodeError:
        record = {"id": None, "error": "the line is not valid text in the file's encoding"}
    except json.JSONDecodeError as error:
        record = {"id": None, "error": f"the line is not JSON: {error.msg} at column {error.colno}"}
    except (TypeError, ValueError, RuntimeError) as error:
        record = {"id": job_id(line), "error": str(error)}
    return _outcome(number, record)


def _outcome(number: int, record: dict[str, Any]) -> Outcome:
    return f"{dumps({'line': number, **record})}\n".encode(), "error" not in record
