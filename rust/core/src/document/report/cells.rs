//! A table's row as claims: each value after its row's label and its column's name.

use super::pointers::is_source_label;
use crate::lang::en;
use crate::syntax::table;
use crate::text::{Span, is_digit};

const MAX_LABEL_BYTES: usize = 200;

#[derive(Debug, Clone, PartialEq)]
pub struct Cell {
    pub span: Span,
    /// Such as "Acme 2024 sales: $40 million".
    pub words: String,
}

fn shortened(label: &str) -> &str {
    &label[..label.floor_char_boundary(MAX_LABEL_BYTES)]
}

/// "Sales ($m)" as "Sales" and "$m".
fn split_unit(label: &str) -> Option<(&str, &str)> {
    label.strip_suffix([')', '）'])?.rsplit_once(['(', '（']).filter(|(_, unit)| !unit.contains(is_digit))
}

/// A tick or a cross is all that its cell says, and would otherwise be passed over as punctuation.
fn spelled_out(value: &str) -> String {
    match value.chars().next() {
        Some('✓' | '✔' | '✅' | '√') => format!("yes {value}"),
        Some('✗' | '✘' | '❌' | '×') => format!("not {value}"),
        _ => value.to_owned(),
    }
}

fn with_unit(number: &str, unit: &str) -> String {
    let scale = unit.trim_start_matches(['$', '€', '£', '¥']);
    let (sign, scale) = (&unit[..unit.len() - scale.len()], scale.trim());
    let space = if scale.starts_with(|c: char| c.is_ascii_alphabetic()) && (sign.is_empty() || scale.len() > 2) {
        " "
    } else {
        ""
    };
    [sign, number, space, scale].concat()
}

/// `words_of` gives a stretch of the text without its markup and marks. `unit` is the whole table's, if it has one.
pub fn read(text: &str, row: Span, header: &str, unit: &str, words_of: impl Fn(Span) -> String) -> Vec<Cell> {
    let spans: Vec<Span> =
        table::cells(&text[row.clone()]).map(|cell| row.start + cell.start..row.start + cell.end).collect();
    let values: Vec<String> = spans.iter().map(|span| spelled_out(words_of(span.clone()).trim())).collect();
    let columns: Vec<String> =
        table::cells(header).map(|cell| shortened(&header[cell]).replace(['*', '`'], "")).collect();
    // A serial number labels nothing, so the next cell is the label, and the number is a value like any other.
    let is_serial = values.len() > 2 && (1..=2).contains(&values[0].len()) && values[0].chars().all(is_digit);
    let label_at = usize::from(is_serial && !values[1].contains(is_digit));
    let is_ranking = columns.first().is_some_and(|name| name.to_lowercase().contains("rank") || name.contains("排名"));
    let cell = |at: usize| {
        let (value, column) = (values[at].as_str(), columns.get(at).map_or("", String::as_str));
        let is_blank = !value.contains(char::is_alphanumeric)
            || en::BLANK_CELLS.iter().any(|blank| value.eq_ignore_ascii_case(blank));
        let is_label = values.len() > 1 && (at == label_at || (at < label_at && !is_ranking));
        if is_blank || is_label || is_source_label(column) {
            return None;
        }
        let label = if at == label_at { "" } else { shortened(&values[label_at]) };
        let is_bare = value.chars().all(|c| is_digit(c) || ",.-+ ".contains(c));
        let (label, column, value) = match (split_unit(label), split_unit(column)) {
            _ if !is_bare => (label, column, value.to_owned()),
            (_, Some((column, unit))) => (label, column, with_unit(value, unit)),
            (Some((label, unit)), None) => (label, column, with_unit(value, unit)),
            (None, None) => (label, column, with_unit(value, unit)),
        };
        let words = format!("{} {}: {value}", label.trim(), column.trim());
        Some(Cell { span: spans[at].clone(), words: words.trim_start_matches([' ', ':']).to_owned() })
    };
    (0..values.len()).filter_map(cell).collect()
}
