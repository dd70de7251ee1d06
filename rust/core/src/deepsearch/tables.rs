//! Long tables in pieces that each repeat the header, so that no row loses its column names.

use crate::syntax::table::is_rule;
use crate::text::offsets::char_count;

/// The longest piece of a table that the coverage pipeline treats as one paragraph.
pub const PIECE_CHARS: usize = 500;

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
