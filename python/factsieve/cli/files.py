"""Reading documents from files and folders."""

import json
import os
import re
import warnings
from collections.abc import Iterator, Sequence

from factsieve._documents import read_documents, unwrapped
from factsieve._results import Record
from factsieve.cli.output import protect
from factsieve.files import reader, text

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
READABLE = reader.SUFFIXES + JSON_SUFFIXES
# Documents that we cannot read, but that a report may well cite.
OTHER_DOCUMENTS = (".doc", ".xls", ".ppt", ".pptx", ".rtf", ".odt", ".ods", ".odp", ".epub", ".mht", ".mhtml", ".wps")
FORMATS = "HTML, Markdown, text, PDF, DOCX, XLSX, CSV or JSON"


def read_text(path: str, encoding: str | None) -> str:
    try:
        return text.decode(text.read_bytes(path), encoding)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def read_records(
    paths: Sequence[str], encoding: str | None, report: str | None = None, output: str | None = None
) -> tuple[list[Record], list[str]]:
    """The documents in files and folders, and notes on them. A folder's `report` is not one of its documents."""
    records: list[Record] = []
    notes: list[str] = []
    for path in paths:
        if os.path.isdir(path):
            _read_folder(path, _files_in(path, report, output), encoding, records, notes)
        else:
            records += _read(path, encoding, notes)
    return records, notes


def _files_in(folder: str, report: str | None, output: str | None) -> list[str]:
    own = report and os.path.realpath(report)
    files = [file for file in _walk(folder) if not own or os.path.realpath(file) != own]
    if not (readable := [file for file in files if file.lower().endswith(READABLE)]):
        raise ValueError(f"{folder}: the folder has no {FORMATS} files")
    protect(readable, output)
    return files


def _read_folder(folder: str, files: list[str], encoding: str | None, records: list[Record], notes: list[str]) -> None:
    before = len(records)
    for file in files:
        try:
            if not os.path.isfile(file):  # opening a pipe would wait for ever
                raise ValueError("it is not a file that can be read")
            if not file.lower().endswith(READABLE):
                raise ValueError(f"it is not {FORMATS}")
            records += _read(file, encoding, notes)
        except (ValueError, ImportError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else str(error).removeprefix(f"{file}: ")
            if _is_source(os.path.relpath(file, folder)):
                records.append({"content": None, "title": os.path.basename(file), "is_noted": True})
                notes.append(f"{file} was skipped: {reason}; it keeps its number, {len(records)}")
            else:
                notes.append(f"{file} was skipped: {reason}; it has no number")
    if len(records) == before and notes:
        raise ValueError(f"{folder}: the folder has no documents; {notes[-1]}")


def _is_source(name: str) -> bool:
    """Whether a file that was skipped is meant as a source, like `2.png`, or is a stray, like `metadata.json`."""
    stem, suffix = os.path.splitext(name.lower())
    return suffix in (*reader.SUFFIXES, *OTHER_DOCUMENTS) or (os.sep not in stem and bool(re.search("[0-9]", stem)))


def _read(file: str, encoding: str | None, notes: list[str]) -> list[Record]:
    if file.lower().endswith(JSON_SUFFIXES):
        return _records(file, read_text(file, encoding))
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        record = reader.read(file, encoding=encoding).to_dict()
    notes += [f"{file}: {warning.message}" for warning in caught]
    return [record]


def _walk(folder: str) -> Iterator[str]:
    """In natural order, so that 2.md is the second source and 10.md the tenth. Office's lock files are left out."""
    names = [name for name in os.listdir(folder) if not name.startswith((".", "~$"))]
    for name in sorted(names, key=lambda name: re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name.lower())):
        path = os.path.join(folder, name)
        is_open = os.path.isdir(path) and not os.path.islink(path) and os.access(path, os.R_OK | os.X_OK)
        yield from _walk(path) if is_open else [path]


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
