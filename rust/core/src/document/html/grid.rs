//! An HTML table as Markdown, with spanning cells repeated so that every value stays under its header.

use std::ops::Range;

use super::page::Page;
use crate::syntax::table;
use crate::text::is_digit;

/// Cells with more than this are the columns of a page laid out with a table.
const MAX_CELL_BYTES: usize = 900;
const MAX_CELL_LINES: usize = 8;
const MAX_COLUMNS: usize = 256;
/// Spans may make a table this many times its written size; past that they are ignored.
const MAX_GROWTH: usize = 4;

pub struct Cell {
    pub lines: Range<u32>,
    pub columns: u16,
    pub rows: u16,
}

pub struct Grid {
    cells: Vec<Cell>,
    row_starts: Vec<usize>,
    pub holds_table: bool,
    pub first_container: usize,
}

impl Grid {
    pub fn new(first_container: usize) -> Self {
        Self { cells: Vec::new(), row_starts: Vec::new(), holds_table: false, first_container }
    }

    pub fn start_row(&mut self) {
        self.row_starts.push(self.cells.len());
    }

    pub fn add(&mut self, cell: Cell) {
        self.cells.push(cell);
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        let ends = self.row_starts.iter().skip(1).copied().chain([self.cells.len()]);
        self.row_starts.iter().zip(ends).map(|(&start, end)| &self.cells[start..end])
    }

    /// The first line that the table replaces, and its Markdown. None when the table is only layout.
    pub fn to_markdown(&self, page: &Page) -> Option<(usize, String)> {
        let lines = |cell: &Cell| &page.lines[cell.lines.start as usize..cell.lines.end as usize];
        let bytes = |cell: &Cell| lines(cell).iter().map(|line| line.span().len()).sum::<usize>();
        let is_data = |cell: &Cell| cell.lines.len() <= MAX_CELL_LINES && bytes(cell) <= MAX_CELL_BYTES;
        let has_columns = self.rows().any(|row| row.iter().filter(|cell| !cell.lines.is_empty()).nth(1).is_some());
        let first = self.cells.first()?.lines.start as usize;
        let holds_all = self.cells.iter().map(|cell| cell.lines.len()).sum::<usize>() == page.lines.len() - first;
        if self.holds_table || !has_columns || !holds_all || !self.cells.iter().all(is_data) {
            return None;
        }
        let text = |cell: &Cell| {
            let parts: Vec<&str> =
                lines(cell).iter().map(|line| page.text[line.span()].trim_start_matches("- ")).collect();
            parts.join(" ").replace('|', "\\|").replace('\n', " ")
        };
        let allowance = 4096 + MAX_GROWTH * self.cells.iter().map(|cell| bytes(cell) + 4).sum::<usize>();
        self.write(text, Some(allowance)).or_else(|| self.write(text, None)).map(|markdown| (first, markdown))
    }

    /// With an allowance, spans are filled in unless the result outgrows it.
    fn write(&self, text: impl Fn(&Cell) -> String, allowance: Option<usize>) -> Option<String> {
        let mut out = String::new();
        // For each column, the text that reaches down into it and for how many more rows.
        let mut columns: Vec<(String, u16)> = Vec::new();
        let mut rows =
            self.rows().filter(|row| row.iter().any(|cell| !cell.lines.is_empty() || cell.rows > 1)).peekable();
        let mut is_header = true;
        while let Some(row) = rows.next() {
            if is_header && row.len() == 1 && rows.peek().is_some() && row[0].rows <= 1 {
                out.extend([&text(&row[0]), "\n\n"]);
                continue;
            }
            let mut column = 0;
            for cell in row {
                let content = text(cell);
                let (across, down) = if allowance.is_some() {
                    (usize::from(cell.columns).clamp(1, MAX_COLUMNS), cell.rows.max(1))
                } else {
                    (1, 1)
                };
                for copy in 0..across {
                    column += columns[column.min(columns.len())..].iter().take_while(|(_, left)| *left > 0).count();
                    columns.resize_with(columns.len().max(column + 1), Default::default);
                    // A heading is repeated over its columns, but a figure is said once.
                    let repeats = copy == 0 || (row.len() > 1 && (is_header || !content.contains(is_digit)));
                    columns[column] = (if repeats { content.clone() } else { String::new() }, down);
                }
                if allowance.is_some_and(|allowance| columns.len() > allowance) {
                    return None;
                }
            }
            while columns.pop_if(|(_, left)| *left == 0).is_some() {}
            table::write_row(
                &mut out,
                columns.iter().map(|(text, left)| if *left > 0 { text.as_str() } else { "" }),
                is_header,
            );
            columns.iter_mut().for_each(|(_, left)| *left = left.saturating_sub(1));
            is_header = false;
            if allowance.is_some_and(|allowance| out.len() > allowance) {
                return None;
            }
        }
        Some(out)
    }
}
