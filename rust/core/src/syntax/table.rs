//! The syntax of tables, by pipes or by tabs: where one ends, and its cells.

use crate::text::{Span, is_space, trim_span};

/// A line such as `|---|:-:|`.
pub fn is_rule(line: &str) -> bool {
    let line = line.trim_matches(is_space);
    !line.is_empty() && line.chars().all(|c| matches!(c, '-' | ':' | '|') || is_space(c))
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
            && crate::syntax::block_marker_end(&content.replacen('\t', " ", 1)) == 0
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
