"""Word and Excel files as Markdown."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any
from xml.etree import ElementTree

from factsieve import _core
from factsieve.files import grids
from factsieve.files.text import MAX_FILE_BYTES

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MAX_CELLS = 5_000_000


def read_archive(data: bytes) -> str:
    """Going by what it holds, whatever its name says."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Reading stops at the size that an entry declares, so this is a true bound.
            if (size := sum(entry.file_size for entry in archive.infolist())) > MAX_FILE_BYTES:
                raise _core.LimitError(f"the archive expands to {size} bytes, past the limit of {MAX_FILE_BYTES}")
            folders = {name.partition("/")[0] for name in archive.namelist()}
            if "word" in folders:
                return _document(archive)
            if "xl" in folders:
                return _workbook(data, archive)
    except (ImportError, _core.LimitError, _Unreadable):
        raise
    except Exception as error:  # a damaged part can fail anywhere in the libraries
        raise ValueError(f"the file is damaged ({type(error).__name__})") from error
    raise ValueError("it is an archive, but not a DOCX or XLSX file")


class _Unreadable(ValueError):
    pass


def _document(archive: zipfile.ZipFile) -> str:
    import mammoth

    shown = io.BytesIO()
    with zipfile.ZipFile(shown, "w") as copy:
        for name in archive.namelist():
            if name.endswith((".xml", ".rels")):
                copy.writestr(name, _without_hidden_runs(archive.read(name)))
    html = mammoth.convert_to_html(shown, convert_image=lambda _: [], style_map="p.Title => h1:fresh").value
    # Without links, nothing is taken for a menu.
    text, _, _ = _core.read_text("<html><body>" + re.sub(r"</?a\b[^>]*>|↑(?=</a>)", "", html) + "</body></html>")
    return grids.as_text(text)


def _without_hidden_runs(part: bytes) -> bytes:
    """The converter takes no notice of text that is formatted as hidden."""
    if b"vanish" not in part:
        return part
    root = ElementTree.fromstring(part)
    for run in list(root.iter(f"{WORD}r")):
        if (flag := run.find(f"{WORD}rPr/{WORD}vanish")) is not None and flag.get(f"{WORD}val") not in ("0", "false"):
            run.clear()
    cleaned: bytes = ElementTree.tostring(root)
    return cleaned


def _workbook(data: bytes, archive: zipfile.ZipFile) -> str:
    import openpyxl

    sheets = [archive.read(name) for name in archive.namelist() if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
    if any(
        re.search(rb'<c (?![^>]*t="str")[^>]*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>', sheet) for sheet in sheets
    ):
        raise _Unreadable("it has formulas without their values: open it in a spreadsheet program and save it")
    merged = (found.decode() for sheet in sheets for found in re.findall(rb'<mergeCell ref="([A-Z\d:]+)"', sheet))
    ranges = map(openpyxl.worksheet.cell_range.CellRange, merged)
    _check_cells(sum(span.size["rows"] * span.size["columns"] for span in ranges))
    with warnings.catch_warnings(action="ignore"):  # of the features that it drops
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tables = [(sheet.title, grids.markdown(_rows(sheet))) for sheet in visible]
    return "\n\n".join(f"## {grids.as_text(title)}\n\n{table}" for title, table in tables if table)


def _check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise _core.LimitError(f"the number of cells is {count}, past the limit of {MAX_CELLS}")


def _rows(sheet: Any) -> list[list[str]]:
    """Only the cells that exist are visited, since one stray format can stretch a sheet to a million rows."""
    values = {place: _shown(cell) for place, cell in sheet._cells.items() if cell.value is not None}
    for span in sheet.merged_cells.ranges:
        # A heading is repeated over its cells, but a figure is said once.
        if not grids.is_figure(text := values.get((span.min_row, span.min_col), "")):
            values.update(dict.fromkeys(span.cells, text))
    hidden = {at for own in sheet.column_dimensions.values() if own.hidden for at in range(own.min, own.max + 1)}
    columns = sorted({column for _, column in values} - hidden)
    numbers = sorted(row for row in {row for row, _ in values} if not sheet.row_dimensions[row].hidden)
    _check_cells(len(columns) * len(numbers))
    rows: list[list[str]] = []
    for before, row in zip([0, *numbers], numbers, strict=False):
        is_after_gap = row > before + 1 and not sheet.row_dimensions[row - 1].hidden
        rows += [[]] * is_after_gap + [[values.get((row, column), "") for column in columns]]
    return rows


def _shown(cell: Any) -> str:
    """With the percent sign, currency or unit that its format adds."""
    value, pattern = cell.value, cell.number_format.split(";")[0]
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    pattern = re.sub(r"\[\$([^\]-]*)[^\]]*\]", r'"\1"', pattern)
    parts = re.fullmatch(r'((?:"[^"]*"|[^#0?])*)([#0?][#0?,.]*)(.*)', re.sub(r"\[[^\]]*\]|[_*].|\\", "", pattern))
    before, digits, after = parts.groups() if parts and "E+" not in pattern else ("", "", "")
    is_share = "%" in re.sub(r'"[^"]*"', "", after)
    value = value * (100 if is_share else 1) / 1000 ** (len(digits) - len(digits.rstrip(",")))
    grouping = "," if "," in digits.rstrip(",") else ""
    decimals = len(digits.partition(".")[2].rstrip(","))
    precision = f".{decimals}f" if "." in digits or is_share else ".15g"
    number = format(abs(value), grouping + precision)
    return f"{'-' if value < 0 else ''}{before}{number}{after}".replace('"', "").strip()
