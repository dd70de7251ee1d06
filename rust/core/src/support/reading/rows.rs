//! A table's row as one reading for each cell: the row's label, the column's header, and the value in the table's unit.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Cell, Kind, Reading};
use crate::facts::{Dimension, Scanner, Unit};
use crate::lang::en;
use crate::syntax::table;
use crate::text::pattern;

const MAX_CELLS: usize = 32;
const MAX_LABEL_BYTES: usize = 200;
const MAX_VALUE_BYTES: usize = 1000;

fn cells(row: &str, max_bytes: usize) -> Vec<&str> {
    let row = row.trim();
    table::cells(row)
        .take(MAX_CELLS)
        .map(|cell| &row[cell])
        .map(|cell| &cell[..cell.floor_char_boundary(max_bytes)])
        .collect()
}

/// Each column's header, from all of its rows. A blank cell of an upper row is under the cell to its left.
fn column_names(header: &str) -> Vec<String> {
    let rows: Vec<Vec<&str>> =
        header.lines().filter(|line| !table::is_rule(line)).map(|line| cells(line, MAX_LABEL_BYTES)).collect();
    let name = |column: usize| {
        let mut parts: Vec<&str> = Vec::new();
        for (level, row) in rows.iter().enumerate() {
            let spans = level + 1 < rows.len() && column > 0;
            let left = row.iter().take(column + 1).skip(if spans { 1 } else { column });
            parts.extend(left.copied().rfind(|cell| !cell.is_empty()).filter(|cell| !parts.contains(cell)));
        }
        parts.join(" · ")
    };
    (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(name).collect()
}

pub fn read_row(scanner: &Scanner, row: &str, header: &str, unit_line: &str) -> Vec<Reading> {
    let (columns, values) = (column_names(header), cells(row, MAX_VALUE_BYTES));
    let corner = columns.first().map_or("", String::as_str);
    // A row may be labelled by several cells, as by a region and then a product.
    let has_digit = |cell: &&str| cell.contains(|c: char| c.is_ascii_digit());
    let label_cells = if values.iter().any(has_digit) {
        1 + values[1..].iter().take_while(|cell| !has_digit(cell)).count()
    } else {
        1
    };
    let read_cell = |at: usize| {
        let column = columns.get(at).map_or("", String::as_str);
        let label = values[..if at < label_cells { 1 } else { label_cells }].join(" · ");
        let names = format!("{} · {column}", &label[..label.floor_char_boundary(MAX_LABEL_BYTES)])
            .replace([',', ':', '，', '：'], " ");
        let names = spelled_out(&names);
        let is_numeric = has_digit(&values[at]);
        let lead = if is_numeric { format!("{corner} · ") } else { String::new() };
        let mut reading = Reading::of(scanner, &format!("{lead}{names} | {} |", values[at]));
        let value_start = reading.text.find(" | ").unwrap_or(0);
        let position = |byte: usize| reading.words.partition_point(|word| word.span().start < byte);
        let cell = Cell { optional: 0..position(lead.len()), value: position(value_start) };
        let stated = [names.clone(), spelled_out(corner), spelled_out(unit_line)].map(|place| scanner.scale_in(&place));
        let is_rate = names.contains("per ") || names.contains('每');
        let unit = stated.iter().map(|scale| scale.1).find(|&unit| unit != Unit::NONE).unwrap_or(Unit::NONE);
        let is_scaled = !is_rate && unit.dimension() != Dimension::Ratio;
        let power = stated.iter().map(|scale| scale.0).find(|&power| power != 0 && is_scaled).unwrap_or(0);
        for word in &mut reading.words[cell.value..] {
            let (Some(figure), written) = (word.figure, &reading.text[word.span()]) else { continue };
            let figure = &mut reading.figures[usize::from(figure)];
            let own_power = scanner.scale_in(written).0;
            figure.quantity = figure.quantity.scaled(if own_power == 0 { power } else { 0 }, unit);
            if matches!(figure.quantity, crate::compare::Quantity::Amount(_)) {
                word.kind = Kind::Amount;
            }
        }
        reading.cell = Some(cell);
        reading
    };
    (1..values.len()).filter(|&at| !values[at].is_empty()).map(read_cell).collect()
}

/// Analysts' shorthand in words: 2023A is the year, 2024E an estimate, and ($m) millions of dollars.
fn spelled_out(names: &str) -> String {
    static YEAR: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)\b(20\d\d)(?:A|([EF]))\b"));
    let year = |found: &Captures| format!("{}{}", &found[1], if found.get(2).is_some() { " forecast" } else { "" });
    en::SCALE_SHORTHAND
        .iter()
        .fold(YEAR.replace_all(names, year).into_owned(), |names, (short, long)| names.replace(short, long))
}
