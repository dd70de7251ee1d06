//! The last step of cleaning: invisible characters, white space, wrapped lines and the shape of tables.

use std::borrow::Cow;

use crate::lang::en;
use crate::syntax::continues;
use crate::syntax::table;
use crate::text::{char_at, char_before, find_bytes, is_digit, is_wide, line_spans, word_before};

/// Unicode's default-ignorable characters, and the two that stand in for objects and annotations.
pub fn is_invisible(c: char) -> bool {
    matches!(c as u32, 0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f
        | 0x202a..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfffc
        | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

pub fn tidy(text: &str) -> Cow<'_, str> {
    let plain = plain_characters(text);
    let mut out = String::with_capacity(plain.len());
    let mut lines = line_spans(&plain);
    let mut previous = "";
    while let Some(span) = lines.next() {
        let line = plain[span.clone()].trim_matches([' ', '\t']);
        let rows = table::extent(&plain[span.start..]);
        if rows > 0 {
            write_table(
                &mut out,
                [span].into_iter().chain(lines.by_ref().take(rows - 1)).map(|row| plain[row].trim_matches(' ')),
            );
            previous = "|";
            continue;
        }
        if continues(previous, line) {
            out.pop();
            join(&mut out, line);
        }
        if !(line.is_empty() && previous.is_empty()) {
            push_spaced(&mut out, line);
            out.push('\n');
        }
        previous = line;
    }
    out.truncate(out.trim_end().len());
    if out == text { text.into() } else { out.into() }
}

/// Drops invisible characters, and makes every kind of line end `\n` and of space or control a plain space.
pub fn plain_characters(text: &str) -> Cow<'_, str> {
    let unusual = |a: u8, b: u8, c: u8| {
        ((a < b' ') & (a != b'\n') & (a != b'\t'))
            | (a == 0x7f)
            // Dashes and curly quotes are common, and plain.
            | ((a.wrapping_sub(0xc2) <= 0xe2 - 0xc2) & !((a == 0xe2) & (b == 0x80) & (c.wrapping_sub(0x90) < 0x18)))
            | ((a == 0xe3) & (((b == 0x80) & (c == 0x80)) | (b == 0x85)))
            | ((a == 0xef) & (b != 0xbc))
            | (a >= 0xf0)
    };
    let mut out = String::new();
    let (mut copied, mut from) = (0, 0);
    while let Some(at) = find_bytes(text, from, unusual) {
        let c = char_at(text, at);
        from = at + c.len_utf8();
        let replacement = match c {
            '\r' if char_at(text, from) == '\n' => "",
            '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => "\n",
            // A soft hyphen at the end of a line shows as a hyphen.
            '\u{ad}' if matches!(char_at(text, from), '\n' | '\r') => "-",
            '\u{2009}' | '\u{202f}' if is_digit(char_before(text, at)) && is_digit(char_at(text, from)) => continue,
            _ if is_invisible(c) => "",
            _ if c.is_whitespace() || c.is_control() => " ",
            _ => continue,
        };
        out.extend([&text[copied..at], replacement]);
        copied = from;
    }
    if copied == 0 { text.into() } else { (out + &text[copied..]).into() }
}

fn push_spaced(out: &mut String, line: &str) {
    if find_bytes(line, 0, |a, b, _| (a == b'\t') | ((a == b' ') & (b == b' '))).is_none() {
        return out.push_str(line);
    }
    out.extend(line.split_ascii_whitespace().flat_map(|word| [" ", word]).skip(1));
}

/// Prepares `out` for the line that continues it.
fn join(out: &mut String, next: &str) {
    let (last, first) = (char_before(out, out.len()), char_at(next, 0));
    let broken_word = if last == '-' { word_before(out, out.len() - 1) } else { "" };
    if !broken_word.is_empty() && !out.ends_with(" -") {
        if first.is_lowercase() && !crate::text::lexicon::listed(en::HYPHENATED_PREFIXES, broken_word) {
            out.pop();
        }
    } else if !(is_wide(last) || is_wide(first)) {
        out.push(' ');
    }
}

fn write_table<'a>(out: &mut String, rows: impl Iterator<Item = &'a str>) {
    let mut spaced = String::new();
    for (at, row) in rows.enumerate().filter(|&(at, row)| at != 1 || !table::is_rule(row)) {
        spaced.clear();
        table::write_row(&mut spaced, table::cells(row).map(|cell| &row[cell]), at == 0);
        for line in spaced.lines() {
            push_spaced(out, line);
            out.push('\n');
        }
    }
}
