//! Tables whose columns are aligned by spaces, as Markdown.

use std::ops::Range;

use crate::syntax::{block_marker_end, ends_like_sentence, table};
use crate::text::{Span, find_bytes, is_digit, is_wide, line_spans};

const MAX_LINE_BYTES: usize = 600;
const MAX_HEADER_ROWS: usize = 3;

struct Cell<'a> {
    text: &'a str,
    /// In columns of a fixed-width font.
    place: Range<usize>,
}

/// What runs of two or more spaces part.
fn cells(line: &str) -> Vec<Cell<'_>> {
    let width = |text: &str| text.chars().map(|c| 1 + usize::from(is_wide(c))).sum::<usize>();
    let (mut cells, mut column) = (Vec::<Cell>::new(), 0);
    for piece in
        line.trim_end().split("  ").filter(|_| line.len() <= MAX_LINE_BYTES && !line.contains(['|', '│', '\t']))
    {
        let (text, start) = (piece.trim_start(), column + usize::from(piece.starts_with(' ')));
        column += width(piece) + 2;
        // Accounts set the currency sign at the left of its column.
        if !text.is_empty() && text != "$" {
            cells.push(Cell { text, place: start..column - 2 });
        }
    }
    cells
}

fn is_figure(cell: &Cell) -> bool {
    let digits = cell.text.chars().filter(|&c| is_digit(c)).count();
    digits > 0 && cell.text.chars().filter(|c| c.is_alphabetic()).count() <= digits + 2
}

fn is_row(cells: &[Cell]) -> bool {
    cells.len() >= 2 && !cells.iter().any(|cell| cell.text.len() > 20 && ends_like_sentence(cell.text))
}

pub fn tabulate(text: &str) -> Option<String> {
    let first_gap = memchr::memmem::find(text.as_bytes(), b"  ")?;
    find_bytes(text, first_gap, |a, b, c| {
        (a == b' ') & (b == b' ') & ((c.wrapping_sub(b'0') < 10) | (c == b'$') | (c == b'('))
    })?;
    let lines: Vec<Span> = line_spans(text).collect();
    let (mut out, mut copied, mut at) = (String::new(), 0, 0);
    while at < lines.len() {
        let is_rule = |line: &str| line.contains("--") && line.chars().all(|c| matches!(c, '-' | '=' | ' ' | '\r'));
        let texts = lines[at..].iter().map(|line| &text[line.clone()]);
        let run = texts
            .map(|line| (line, cells(line)))
            .take_while(|(line, cells)| is_rule(line) || (is_row(cells) && block_marker_end(line.trim_start()) == 0));
        let rows: Vec<Option<Vec<Cell>>> = run.map(|(line, cells)| (!is_rule(line)).then_some(cells)).collect();
        let count = rows.len();
        if let Some(table) = as_table(&rows.into_iter().flatten().collect::<Vec<_>>()) {
            out.extend([&text[copied..lines[at].start], "\n", &table]);
            copied = lines[at + count - 1].end;
        }
        at += count.max(1);
    }
    (copied > 0).then(|| out + &text[copied..])
}

/// None unless a row under the first has figures, and every cell has a column of its own.
fn as_table(rows: &[Vec<Cell>]) -> Option<String> {
    let has_figures = |row: &&Vec<Cell>| row[1..].iter().any(is_figure);
    let fullest = rows
        .iter()
        .skip(1)
        .rev()
        .max_by_key(|row| row.len())
        .filter(|_| rows[1..].iter().any(|row| has_figures(&row)))?;
    let fullest = if rows[0].len() > fullest.len() { &rows[0] } else { fullest };
    let mut out = String::new();
    // Without a header, the first row's figures would be taken for the names of the columns.
    let is_year =
        |cell: &Cell| cell.text.starts_with(['1', '2']) && cell.text.chars().take_while(|&c| is_digit(c)).count() == 4;
    if rows[0].iter().skip(1).any(|cell| is_figure(cell) && !is_year(cell) && !cell.text.contains(char::is_alphabetic))
    {
        table::write_row(&mut out, fullest.iter().map(|_| ""), true);
    }
    for (at, row) in rows.iter().enumerate() {
        let mut placed = vec![""; fullest.len()];
        for (own, cell) in row.iter().enumerate() {
            let distance =
                |other: &Cell| (other.place.start + other.place.end).abs_diff(cell.place.start + cell.place.end);
            let column = match row.len() == fullest.len() || (own == 0 && cell.place.start <= fullest[0].place.start) {
                true => own,
                false => (0..fullest.len()).min_by_key(|&column| distance(&fullest[column]))?,
            };
            if !std::mem::replace(&mut placed[column], cell.text).is_empty() {
                return None;
            }
        }
        // A heading that is centred over several columns belongs to each of them.
        let spans =
            at < MAX_HEADER_ROWS && rows.get(at + 1).is_some_and(|next| !has_figures(&next) && next.len() > row.len());
        for column in (1..fullest.len()).filter(|_| spans) {
            let middle = fullest[column].place.start + fullest[column].place.end;
            let over = row.iter().filter(|cell| cell.place.start > fullest[0].place.start);
            placed[column] = over.min_by_key(|cell| (cell.place.start + cell.place.end).abs_diff(middle))?.text;
        }
        let is_header = out.is_empty();
        table::write_row(&mut out, placed.into_iter(), is_header);
    }
    Some(out)
}
