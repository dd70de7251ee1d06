"""Reading documents from files, and writing output all or nothing."""

import json
import os
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

from factsieve._documents import read_documents, unwrapped
from factsieve._results import Record
from factsieve.files import reader, text

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
FORMATS = "HTML, Markdown, text, PDF, DOCX, XLSX, CSV or JSON"


def read_text(path: str, encoding: str | None) -> str:
    try:
        return text.decode(text.read_bytes(path), encoding)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def read_records(
    paths: Sequence[str], encoding: str | None, leave_out: Sequence[str | None] = ()
) -> tuple[list[Record], list[str]]:
    """The documents in files and folders, and notes on the files of a folder that were passed over."""
    records: list[Record] = []
    notes = []
    excluded = {os.path.realpath(path) for path in leave_out if path}
    for path in paths:
        files = [path]
        if os.path.isdir(path):
            found = [file for file in _walk(path) if os.path.realpath(file) not in excluded]
            files = [file for file in found if file.lower().endswith(reader.SUFFIXES + JSON_SUFFIXES)]
            notes += [f"{file} was skipped: it is not {FORMATS}" for file in sorted(set(found) - set(files))]
            if not files:
                raise ValueError(f"{path}: the folder has no {FORMATS} files")
        for file in files:
            if file.lower().endswith(JSON_SUFFIXES):
                records += _records(file, read_text(file, encoding))
                continue
            try:
                with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
                    records.append(reader.read(file, encoding=encoding).to_dict())
                notes += [f"{file}: {warning.message}" for warning in caught]
            except (ValueError, ImportError) as error:
                if file == path:
                    raise
                # One file does not stop a folder, and it keeps its number.
                records.append({"content": None, "title": os.path.basename(file)})
                notes.append(str(error))
    return records, notes


def _walk(folder: str) -> Iterator[str]:
    """In natural order, so that 2.md is the second source and 10.md the tenth. Office's lock files are left out."""
    names = [name for name in os.listdir(folder) if not name.startswith((".", "~$"))]
    for name in sorted(names, key=lambda name: re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name.lower())):
        path = os.path.join(folder, name)
        yield from _walk(path) if os.path.isdir(path) and not os.path.islink(path) else [path]


def _records(path: str, text: str) -> list[Record]:
    suffix = os.path.splitext(path)[1].lower()
    pieces = (
        [(1, text)] if suffix == ".json" else [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    )
    records = []
    for number, piece in pieces:
        try:
            value = unwrapped(json.loads(piece))
            documents, skipped = read_documents([value] if isinstance(value, dict) else value, "records")
        except json.JSONDecodeError as error:
            raise ValueError(f"{path}: line {number + error.lineno - 1} is not JSON: {error.msg}") from None
        except (TypeError, ValueError, RecursionError) as error:
            place = (
                str(error) if suffix == ".json" else f"line {number}: {str(error).replace('records[0]', 'the record')}"
            )
            raise ValueError(f"{path}: {place}") from None
        null = {entry.position for entry in skipped}
        records += [{**d.to_dict(), "content": None if at in null else d.content} for at, d in enumerate(documents)]
    return records


@contextmanager
def output(path: str | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that takes the place of `path` only once it is complete."""
    if path is None or path == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe cannot be replaced
        with open(path, "wb") as device:
            yield device
        return
    target = os.path.realpath(path)
    draft = f"{target}.{os.getpid()}.partial"
    try:
        with open(draft, "xb") as file:
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            yield file
        os.replace(draft, target)
    except OSError as error:
        error.filename = path if error.filename in (None, draft) else error.filename
        raise
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)


def write(path: str | None, text: str) -> None:
    with output(path) as file:
        file.write(text.encode("utf-8", "replace"))
