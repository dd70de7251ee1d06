"""Rows of cells, from CSV, a sheet or a PDF, as Markdown tables."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

FIGURE = re.compile(r"[^\w]{0,3}\d[\d.,' ]*[^\w]{0,2}")
YEAR = re.compile(r"(?:19|20)\d\d")
DELIMITERS = ",;\t|"


def as_text(text: str) -> str:
    """Keeps a file's text from being read as HTML."""
    return re.sub(r"<(?=[A-Za-z/!])", "&lt;", text)


def markdown(rows: Iterable[Sequence[str]]) -> str:
    """A row of one cell above a table is a line of text. After a gap, a row without figures starts a new table."""
    return "\n\n".join(_blocks([" ".join(as_text(cell).split()) for cell in row] for row in rows))


def _blocks(rows: Iterable[list[str]]) -> Iterator[str]:
    table: list[list[str]] = []
    after_gap = False
    for row in rows:
        if not any(row):
            after_gap = True
            continue
        if after_gap and table and any(map(is_figure, table[-1])) and not any(map(is_figure, row)):
            yield _table(table)
            table = []
        after_gap = False
        if table or len(set(filter(None, row))) > 1:
            table.append(row)
        else:
            yield next(filter(None, row))
    if table:
        yield _table(table)


def is_figure(cell: str) -> bool:
    return bool(FIGURE.fullmatch(cell)) and not YEAR.fullmatch(cell)


def _table(rows: list[list[str]]) -> str:
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    rows = [[row[at] if at < len(row) else "" for at in used] for row in rows]
    if len(rows) > 2 and all(rows[1]) and not all(rows[0]) and not any(map(is_figure, rows[0] + rows[1])):
        # A heading stands over the blank cells to its right, and over a second row of headings.
        for at in range(1, len(used)):
            rows[0][at] = rows[0][at] or rows[0][at - 1]
        rows[0][0] = rows[1][0]
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(used) + "|", *lines[1:]])


def from_csv(text: str, suffix: str) -> str:
    """The delimiter is the one that gives the most rows the same number of cells. Excel may name it on a first line."""
    named = re.match(r"sep=(.)\r?\n", text)
    text = text[named.end() :] if named else text

    def rows(delimiter: str, limit: int | None = None) -> list[list[str]]:
        return list(csv.reader(io.StringIO(text[:limit], newline=""), delimiter=delimiter, skipinitialspace=True))

    def regularity(delimiter: str) -> int:
        widths = [len(row) for row in rows(delimiter, 20_000) if len(row) > 1]
        return max(map(widths.count, set(widths)), default=0)

    try:
        return markdown(rows(named[1] if named else "\t" if suffix == ".tsv" else max(DELIMITERS, key=regularity)))
    except csv.Error as error:
        raise ValueError(f"it is not valid CSV: {error}") from None
