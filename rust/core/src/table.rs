//! Markdown tables as whole units.

use crate::offsets::char_count;
use crate::text::{Span, is_space, trim_span};

/// The longest piece of a table that the coverage pipeline treats as one paragraph.
pub const PIECE_CHARS: usize = 500;

/// A line such as `|---|:-:|`.
pub fn is_rule(line: &str) -> bool {
    let line = line.trim_matches(is_space);
    !line.is_empty() && line.chars().all(|c| matches!(c, '-' | ':' | '|') || is_space(c))
}

/// A header, a rule, and at least one row.
pub fn is_table(block: &str) -> bool {
    let mut lines = crate::text::line_spans(block).map(|line| &block[line]);
    memchr::memchr(b'|', block.as_bytes()).is_some()
        && lines.next().is_some_and(|header| header.contains('|'))
        && lines.next().is_some_and(is_rule)
        && lines.any(|row| row.contains('|'))
}

/// The rows in pieces that make about `max_chars` with their header. Each row has a line feed before it.
pub fn pieces<'a>(
    header_chars: usize,
    rows: impl Iterator<Item = &'a str>,
    max_chars: usize,
) -> impl Iterator<Item = String> {
    let mut rows = rows.map(|row| (row, char_count(row) + 1)).peekable();
    std::iter::from_fn(move || {
        let (first, mut used) = rows.next()?;
        let mut piece = ["\n", first].concat();
        while let Some((row, chars)) = rows.next_if(|(_, chars)| header_chars + used + chars <= max_chars) {
            piece.extend(["\n", row]);
            used += chars;
        }
        Some(piece)
    })
}

/// The header and the [`pieces`] of a table that [`is_table`] accepts, unless its header alone fills one.
pub fn split(table: &str, max_chars: usize) -> Option<(&str, impl Iterator<Item = String>)> {
    let (header_end, _) = table.match_indices('\n').nth(1)?;
    let header = &table[..header_end];
    let chars = char_count(header);
    (chars < max_chars).then(|| (header, pieces(chars, table[header_end + 1..].split('\n'), max_chars)))
}

/// How many lines of a table, by pipes or by tabs, open `text`. 0 when none does.
pub fn extent(text: &str) -> usize {
    const MAX_TAB_CELL_BYTES: usize = 200;
    if memchr::memchr3(b'|', b'\t', b'\n', text.as_bytes()).is_none_or(|at| text.as_bytes()[at] == b'\n') {
        return 0;
    }
    let mut lines = text.split('\n').map(|line| line.trim_matches([' ', '\r']));
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return 0 };
    if first.contains('|')
        && second.contains('|')
        && (is_rule(second) || (first.starts_with('|') && second.starts_with('|')))
    {
        return 2 + lines.take_while(|line| line.contains('|')).count();
    }
    let is_tabbed = |line: &str| {
        let content = line.trim_matches(is_space);
        content.contains('\t')
            && crate::split::block_marker_end(&content.replacen('\t', " ", 1)) == 0
            && line.split('\t').all(|cell| cell.len() <= MAX_TAB_CELL_BYTES)
    };
    if is_tabbed(first) && is_tabbed(second) { 2 + lines.take_while(|line| is_tabbed(line)).count() } else { 0 }
}

/// The trimmed cells of a row, by tabs if it has no outer pipe, or else by pipes.
pub fn cells(row: &str) -> impl Iterator<Item = Span> {
    let joint = if row.contains('\t') && !row.starts_with('|') && !row.contains(" | ") { '\t' } else { '|' };
    let mut start = usize::from(row.starts_with('|'));
    let end = if row.ends_with('|') && !row.ends_with("\\|") { row.len() - 1 } else { row.len() }.max(start);
    let inner = start..end;
    let joints =
        row.match_indices(joint).map(|(at, _)| at).filter(move |at| inner.contains(at) && !row[..*at].ends_with('\\'));
    joints.chain([end]).map(move |at| trim_span(row, std::mem::replace(&mut start, at + 1)..at, is_space))
}

/// Appends a Markdown row, and after a header its rule.
pub fn write_row<'a>(out: &mut String, cells: impl Iterator<Item = &'a str>, is_header: bool) {
    let mut count = 0;
    for cell in cells {
        out.extend(["| ", cell, if cell.is_empty() { "" } else { " " }]);
        count += 1;
    }
    out.push_str("|\n");
    if is_header {
        out.extend([&"|---".repeat(count), "|\n"]);
    }
}
