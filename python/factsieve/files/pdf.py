"""A PDF's pages as text: what each shows, without its running headers and page numbers."""

import io
import logging
import re
import warnings
from collections import Counter
from typing import Any

from factsieve.files import grids
from factsieve.files.typesetting import Box, Row, rows_of, write_pages

# The share of a page's height, at each end, in which a header or footer stands.
MARGIN = 0.11
PAGE_NUMBER = re.compile(
    r"(?i)[-–— ]*(?:page |第 ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?页)?(?:,? ?(?:/|of|共) ?\d{1,4}(?: ?页)?)?[-–— ]*"
)
SMALLEST_POINTS = 2


def read_pdf(data: bytes) -> tuple[list[str], str]:
    """The text of each page, and the title."""
    import pdfplumber
    from pdfminer.pdfdocument import PDFEncryptionError

    logging.getLogger("pdfminer").addHandler(_QUIET)  # it warns of every odd font
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            pages = [_page(page) for page in pdf.pages]
            title = pdf.metadata.get("Title")
    except Exception as error:  # a damaged file can fail anywhere in the library
        if isinstance(next(iter(error.args), None), PDFEncryptionError):
            raise ValueError("the PDF is encrypted: save a copy without its password") from error
        raise ValueError(f"the PDF is damaged ({type(error).__name__})") from error
    if not pages:
        raise ValueError("the PDF is damaged: it has no pages")
    texts = write_pages(_without_furniture([rows for rows, _ in pages]))
    scanned = [
        at for at, ((_, is_picture), text) in enumerate(zip(pages, texts, strict=True), 1) if is_picture and not text
    ]
    if not any(texts) or 2 * len(scanned) > len(pages):
        raise ValueError("the PDF has no text to read, so it is probably scanned: run OCR on it first")
    if sum(text.count("(cid:") for text in texts) > sum(map(len, texts)) / 20:
        raise ValueError("the PDF's fonts do not say which characters they draw: run OCR on it first")
    if scanned:
        warnings.warn(f"these pages of the PDF are only pictures, and were not read: {scanned}", stacklevel=4)
    return texts, title if isinstance(title, str) else ""


_QUIET = logging.NullHandler()


def _page(page: Any) -> tuple[list[Row], bool]:
    """Its rows, with heights as shares of its own, and whether a picture fills it."""
    grounds = [shape for shape in page.rects + page.curves if shape["fill"] and not _is_white(shape)] + page.images
    drawn: set[tuple[str, int, int]] = set()

    def is_seen(char: dict[str, Any]) -> bool:
        """Bold is sometimes made by drawing a character twice."""
        place = char["text"], round(char["x0"]), round(char["top"])
        is_new = place not in drawn
        drawn.add(place)
        is_lost = _is_white(char) and not any(_holds(ground, char) for ground in grounds)
        return is_new and char["size"] >= SMALLEST_POINTS and char["upright"] and not is_lost and _holds(whole, char)

    whole = _area(page)
    seen = {id(char) for char in page.chars if is_seen(char)}
    shown = page.filter(lambda one: one["object_type"] != "char" or id(one) in seen)
    chars, boxes = shown.chars, []
    for table in shown.find_tables():
        area = _area(table)
        inside = [char for char in chars if _holds(area, char)]
        if inside and len(table.rows) > 1 and len(table.columns) > 1:
            boxes.append(Box(area["x0"], area["x1"], area["top"], area["bottom"], 0, _table(table, inside)))
            chars = [char for char in chars if not _holds(area, char)]
    rows = rows_of([*map(_box, chars), *boxes])
    rows = [row._replace(height_share=(row.top - whole["top"]) / page.height) for row in rows]
    is_picture = any(image["width"] * image["height"] > page.width * page.height / 2 for image in page.images)
    page.close()
    return rows, is_picture


def _area(part: Any) -> dict[str, float]:
    return dict(zip(("x0", "top", "x1", "bottom"), part.bbox, strict=True))


def _box(char: dict[str, Any]) -> Box:
    text = char["text"].replace("\xad", "-").replace("\u2010", "-") or " "  # a hyphen, since it was drawn
    return Box(char["x0"], char["x1"], char["top"], char["bottom"], char["size"], text)


def _is_white(shape: dict[str, Any]) -> bool:
    return shape["non_stroking_color"] in ((1,), (1, 1, 1), (0, 0, 0, 0), 1)


def _holds(area: dict[str, Any], char: dict[str, Any]) -> bool:
    x, y = (char["x0"] + char["x1"]) / 2, (char["top"] + char["bottom"]) / 2
    return bool(area["x0"] <= x < area["x1"] and area["top"] <= y < area["bottom"])


def _table(table: Any, chars: list[dict[str, Any]]) -> str:
    """A cell that spans several is repeated in each, unless it is a figure."""
    lefts, tops = (sorted({cell[side] for cell in table.cells}) for side in (0, 1))
    grid = [[""] * len(lefts) for _ in tops]
    bands = {(top, bottom) for _, top, _, bottom in table.cells}
    by_band = {band: [c for c in chars if band[0] <= (c["top"] + c["bottom"]) / 2 < band[1]] for band in bands}
    for left, top, right, bottom in table.cells:
        own = [_box(char) for char in by_band[top, bottom] if left <= (char["x0"] + char["x1"]) / 2 < right]
        text = ""
        for row in rows_of(own):
            line = " ".join(run.text for run in row.runs)
            is_one = not (text[-1:] + line[:1]).isascii() or re.fullmatch(r"[\d.,-]+", text + line)
            text += line if is_one or not text else f" {line}"
        places = [
            (y, x)
            for y, at in enumerate(tops)
            if top <= at < bottom
            for x, on in enumerate(lefts)
            if left <= on < right
        ]
        for y, x in places[:1] if grids.is_figure(text) else places:
            grid[y][x] = text
    return grids.markdown(row for row in grid if any(row))


def _without_furniture(pages: list[list[Row]]) -> list[list[Row]]:
    """A row at the edge of a page goes if it is a page number, or if other pages have it there too, but for digits."""

    def key(rows: list[Row], at: int) -> tuple[str, int] | None:
        row = rows[at]
        is_outer = (at < 2 and row.height_share < MARGIN) or (at >= len(rows) - 2 and row.height_share > 1 - MARGIN)
        text = " ".join(run.text for run in row.runs)
        # A line of the body is never set apart from its neighbours.
        gaps = [abs(rows[near].top - row.top) for near in (at - 2, at - 1, at + 1, at + 2) if 0 <= near < len(rows)]
        is_apart = not gaps or max(gaps) > 3.2 * row.size or len(gaps) == 1
        if not (is_outer and row.size and is_apart):
            return None
        numbered = re.sub(r"^\W*\d{1,4}\b|\b\d{1,4}\W*$|(?i:page |第 ?)\d+", "", text).strip()
        return "" if PAGE_NUMBER.fullmatch(text) else numbered, round(row.height_share * 50)

    keys = [[key(rows, at) for at in range(len(rows))] for rows in pages]
    counts = Counter(found for own in keys for found in set(own))
    least = max(2, len(pages) // 4)
    return [
        [row for row, found in zip(rows, own, strict=True) if not found or (found[0] and counts[found] < least)]
        for rows, own in zip(pages, keys, strict=True)
    ]
