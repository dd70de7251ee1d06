"""From characters and where they stand to paragraphs in reading order. Lengths in ems go by the size of the type."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from factsieve.files.grids import as_text

# The gaps, in ems, that part two words and two cells or columns.
WORD_GAP, CELL_GAP = 0.15, 0.9
# A run of this many ems is prose rather than a cell.
PROSE_EMS = 11
HEADING_SIZE, SCRIPT_SIZE = 1.15, 0.85
STOPS = tuple('.!?:。！？：”")）')


class Box(NamedTuple):
    """A character, a run of them, or a table, whose `size` is 0."""

    left: float
    right: float
    top: float
    bottom: float
    size: float
    text: str

    @property
    def is_prose(self) -> bool:
        return 0 < PROSE_EMS * self.size < self.right - self.left


class Row(NamedTuple):
    runs: list[Box]
    top: float
    size: float
    height_share: float = 0.0


def rows_of(boxes: list[Box]) -> list[Row]:
    runs, rows = list(_runs(boxes)), []
    level: list[Box] = []
    for run in sorted(runs, key=lambda run: run.top if not run.size else run.bottom - run.size):
        if level and not (run.size and level[0].size and abs(run.bottom - level[0].bottom) < run.size / 2):
            rows.append(level)
            level = []
        level.append(run)
    # Runs may touch, though the file does not draw them one after the other.
    return [_row(list(_runs(sorted(level)))) for level in [*rows, level] if level]


def _row(runs: list[Box]) -> Row:
    return Row(runs, min(run.top for run in runs), max(runs, key=lambda run: len(run.text)).size)


def _runs(boxes: list[Box]) -> Iterator[Box]:
    """Joins the boxes that are drawn one after another along a line."""
    run: Box | None = None
    script, is_spaced = "", False
    for box in boxes:
        if box.text.isspace():
            is_spaced = True
            continue
        if run is None or not _follows(run, box, is_spaced):
            yield from [_with_script(run, script)] if run else []
            run, script = box, ""
        elif box.size < SCRIPT_SIZE * run.size and box.bottom < run.bottom - run.size / 5:
            run, script = run._replace(right=box.right), script + box.text
        else:
            run, script = _extended(_with_script(run, script), box, is_spaced), ""
        is_spaced = False
    yield from [_with_script(run, script)] if run else []


def _extended(run: Box, box: Box, is_spaced: bool) -> Box:
    """A soft hyphen that is not used can be drawn as a space of no width."""
    is_apart = box.left - run.right > WORD_GAP * run.size / (3 if is_spaced else 1)
    space = " " if is_apart and not _is_wide(run.text[-1] + box.text[0]) else ""
    larger = box if box.size > run.size else run
    return Box(run.left, box.right, larger.top, larger.bottom, larger.size, run.text + space + box.text)


def _with_script(run: Box, script: str) -> Box:
    """A power is written 10^6 and a footnote's number [4], so that neither joins the figure before it."""
    if script[:1].isdigit() and not re.search(r"\b(?:10|[kc]?m)$", run.text):
        return run._replace(text=f"{run.text}[{script}]")
    return run._replace(text=run.text + ("^" if script[-1:].isdigit() else "") + script) if script else run


def _is_wide(text: str) -> bool:
    """Whether it has a character of a script that is written without spaces."""
    return max(text) > "\u2e7f"


def _follows(run: Box, box: Box, is_spaced: bool) -> bool:
    """Justified lines stretch their spaces."""
    size = max(run.size, box.size)
    is_level = box.top < run.bottom - size / 3 and run.top < box.bottom - size / 5
    return (
        bool(run.size and box.size)
        and is_level
        and -size < box.left - run.right < (1.6 if is_spaced else 1) * CELL_GAP * size
    )


def _columns(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows cut at a gutter, between whatever spans it: left, then right."""
    prose = [run for row in rows for run in row.runs if run.is_prose]
    starts = Counter(round(run.left) for run in prose)

    def support(gutter: int) -> int:
        return min(sum(run.right < gutter for run in prose), sum(run.left >= gutter - 1 for run in prose))

    gutter = max((left for left, _ in starts.most_common(6)), key=support, default=0)
    if support(gutter) < 2:
        yield rows
        return
    sides: tuple[list[Row], list[Row]] = [], []
    across: list[Row] = []
    for row in [*rows, None]:
        runs = row.runs if row else []
        left, right = [run for run in runs if run.right < gutter], [run for run in runs if run.left >= gutter - 2]
        is_table = len(left) > 1 and right and not any(run.is_prose for run in runs) and not (sides[0] and sides[1])
        if row and len(left) + len(right) == len(runs) and not is_table:
            yield from [across] if across else []
            across = []
            for side, own in zip(sides, (left, right), strict=True):
                side += [_row(own)] if own else []
        else:
            for side in filter(None, sides):
                yield from _columns(side)
            sides, across = ([], []), [*across, row] if row else across
    yield from [across] if across else []


def write_pages(pages: list[list[Row]]) -> list[str]:
    """Each page's text starts with what parts it from the page before, which is a mere space inside a sentence."""
    sizes: Counter[float] = Counter()
    for run in (run for rows in pages for row in rows for run in row.runs if run.size):
        sizes[round(run.size, 1)] += len(run.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    texts, last, was_full = [], None, False
    for rows in pages:
        parts = []
        for column in _columns(rows):
            edge = max((run.right for row in column for run in row.runs if run.size), default=0)
            steps = sorted(b.top - a.top for a, b in pairwise(column) if a.size and b.size)
            leading = min(steps[len(steps) // 4], 2.2 * body) if steps else 0
            for at, row in enumerate(column):
                is_near = last is not None and (not at or row.top - last.top < 1.25 * max(leading, 1.2 * row.size))
                parts.append(_joint(last, row, was_full, is_near, at > 0, body) + _line(row))
                last, was_full = row, edge - row.runs[-1].right < 8 * row.size and row.runs[-1].is_prose
        texts.append("".join(parts))
    return texts


def _joint(last: Row | None, row: Row, was_full: bool, is_near: bool, in_column: bool, body: float) -> str:
    """A single line break is left for the reader of wrapped text to join."""
    heading = "## " if row.size > HEADING_SIZE * body and len(row.runs) == 1 else ""
    if last is None:
        return heading[1:]
    if len(last.runs) > 1 and len(row.runs) > 1:
        return "\n"
    is_alike = row.size > 0 and abs(last.size - row.size) < 0.5 and len(last.runs) == len(row.runs) == 1
    before, after = last.runs[-1].text, row.runs[0].text
    is_indented = row.runs[0].left > last.runs[0].left + row.size / 2 or not in_column
    is_item = re.match(
        r"[•●▪◆–-] ?|\d{1,2}[.、)] |[(（][\d一二三四五六七八九十]+[)）]|[一二三四五六七八九十]+、|\[\d+\]", after
    )
    if not (is_alike and is_near and (was_full or heading)) or is_item or (is_indented and before.endswith(STOPS)):
        return f"\n\n{heading}"
    if before.endswith("-") and after[0].islower() and not heading:
        return "\n"
    return "" if _is_wide(before[-1] + after[0]) or before.endswith("-") else " "


def _line(row: Row) -> str:
    """Cells keep their places, so that the reader of columns aligned by spaces finds the table."""
    if len(row.runs) == 1:
        return as_text(row.runs[0].text) if row.size else row.runs[0].text
    line, width = "", 0
    for run in row.runs:
        gap = max(round(run.left / (0.4 * max(row.size, 5))) - width, 2 if line else 0)
        line += " " * gap + as_text(run.text)
        width += gap + len(run.text) + sum(map(_is_wide, run.text))
    return line
