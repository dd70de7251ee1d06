"""`--batch`: reading jobs as they arrive, and keeping each record as it is finished."""

import codecs
import io
import json
import os
import select
import shutil
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, repeat
from typing import Any

from factsieve import batch
from factsieve.batch.lines import job_id
from factsieve.cli import gate
from factsieve.cli.output import is_stream, protect, replacing, say, stream

BLOCK_BYTES = 1 << 16


class Tally:
    def __init__(self, task: str, allow_unconfirmed: bool) -> None:
        self._task, self._allow_unconfirmed = task, allow_unconfirmed
        self.errors = 0
        self.statuses: Counter[int] = Counter()

    def add(self, record: bytes, succeeded: bool) -> None:
        status = gate.PASSED
        if succeeded and self._task in ("check", "verify"):
            plain = json.loads(record)
            status = gate.record_status(plain.get("claims", [plain]), self._allow_unconfirmed)
        self.errors += not succeeded
        self.statuses[status] += 1

    def conclude(self) -> int:
        faulty, in_doubt = self.statuses[gate.FAILED], self.statuses[gate.IN_DOUBT]
        if self.errors:
            say(f'jobs that failed: {self.errors}; see their records\' "error"')
        if faulty or in_doubt:
            say(f"jobs with a fault in a claim or a mark: {faulty}; with only unconfirmed claims: {in_doubt}")
        return gate.FAILED if self.errors or faulty else gate.IN_DOUBT if in_doubt else gate.PASSED


def run(task: str, options: Namespace, **defaults: Any) -> int:
    path, tally = options.output, Tally(task, getattr(options, "allow_unconfirmed", False))
    try:
        decoder = codecs.getincrementaldecoder(options.encoding or "utf-8-sig")("surrogateescape")
    except LookupError as error:
        raise ValueError(error) from None
    draft = None if is_stream(path) else f"{os.path.realpath(path)}.partial"
    if options.resume and not draft:
        raise ValueError("--resume needs -o FILE, the file that the earlier run wrote")
    protect([options.batch], draft)
    is_piped = options.batch == "-"
    with open(sys.stdin.fileno() if is_piped else options.batch, "rb", buffering=0, closefd=not is_piped) as source:
        lines = _arriving(source, decoder)
        if draft and options.resume:
            lines = _after_kept(lines, path, draft, tally)
        elif draft and os.path.exists(draft):
            say(f"starting afresh; --resume would have gone on from {draft}")
        records = batch.run_lines(task, lines, workers=options.workers, **defaults)
        try:
            with replacing(path, draft, "ab" if options.resume else "wb") if draft else stream(path) as file:
                _write(records, file, tally)
        except BaseException as error:
            # Even an empty draft stays after a stop, or --resume would take an older output for this run's.
            is_stopped = isinstance(error, KeyboardInterrupt)
            if draft and (tally.statuses or is_stopped):
                say(f"stopped; {tally.statuses.total()} records are kept in {draft}. Add --resume to go on")
            elif draft and os.path.exists(draft):
                os.remove(draft)
            elif is_stopped:
                say(f"stopped after {tally.statuses.total()} records")
            raise
    return tally.conclude()


def _write(records: Any, file: Any, tally: Tally) -> None:
    with closing(records):
        for record, succeeded in _with_progress(records):
            file.write(record)
            file.flush()
            tally.add(record, succeeded)


def _with_progress(records: Iterable[tuple[bytes, bool]]) -> Iterable[tuple[bytes, bool]]:
    if not sys.stderr.isatty():
        return records
    from tqdm import tqdm

    return tqdm(records, unit=" jobs")


def _arriving(source: io.FileIO, decoder: codecs.IncrementalDecoder) -> Iterator[str | None]:
    """Its lines, with a None wherever reading on would mean waiting."""
    newlines, may_wait = io.IncrementalNewlineDecoder(decoder, translate=True), not source.seekable()
    pieces: list[str] = []
    while True:
        # Windows cannot tell whether a pipe has more.
        if may_wait and (os.name == "nt" or not select.select([source], [], [], 0)[0]):
            yield None
        block = source.read(BLOCK_BYTES)
        *ended, rest = newlines.decode(block, final=not block).split("\n")
        for end in ended:
            yield "".join([*pieces, end])
            pieces = []
        pieces.append(rest)
        if not block:
            yield "".join(pieces)
            return


def _after_kept(lines: Iterator[str | None], path: str, draft: str, tally: Tally) -> Iterator[str | None]:
    """Blanks the lines that have their records, and leaves just those records in `draft`."""
    kept = draft if os.path.exists(draft) else path
    if not os.path.exists(kept):
        return lines
    numbered = enumerate((line for line in lines if line is not None), 1)
    jobs = ((number, line) for number, line in numbered if line.strip())
    done = size = 0
    with open(kept, "rb") as file:
        # A last line without its end was cut short.
        for count, record in enumerate((line for line in file if line.endswith(b"\n")), 1):
            done, job = next(jobs, (0, ""))
            try:
                plain = json.loads(record)
                is_its_own = (plain["line"], plain["id"]) == (done, job_id(job))
            except (ValueError, TypeError, KeyError):
                is_its_own = False
            if not is_its_own:
                raise ValueError(f"{kept}: record {count} is not that of job {count}, so this run cannot go on from it")
            tally.add(record, "error" not in plain)
            size += len(record)
    if kept != draft:
        shutil.copyfile(kept, draft)
    os.truncate(draft, size)
    say(f"going on after {tally.statuses.total()} records")
    return chain(repeat("", done), lines)
