//! Citation marks in running text: `[1]`, `[^1]`, `[[1]](url)`, and `[citation:1]` in its common spellings.

use crate::lang::en;
use crate::text::lexicon::listed;
use crate::text::{byte_at, char_at, is_digit, literal, narrow, skip, word_at};

const MAX_MARK_BYTES: usize = 200;
const MAX_RANGE: u64 = 50;
const OPENERS: [char; 5] = ['[', '【', '［', '(', '（'];

/// The end of the mark that starts at `at`, of any kind.
#[inline]
pub fn mark_end(text: &str, at: usize) -> Option<usize> {
    if !OPENERS.contains(&char_at(text, at)) {
        return None;
    }
    numbered(text, at).or_else(|| source_mark(text, at).map(|(end, _)| end)).or_else(|| deepsearch_mark(text, at))
}

/// A mark that points into the report's own reference list. Four digits in brackets are a year.
fn numbered(text: &str, at: usize) -> Option<usize> {
    if let Some(label) = literal(text, at, "[^") {
        return literal(text, skip(text, label, |c| c.is_alphanumeric() || c == '-' || c == '_'), "]");
    }
    let (open, close) = [("[[", "]]"), ("[", "]"), ("【", "】"), ("［", "］")]
        .into_iter()
        .find(|(open, _)| text[at..].starts_with(open))?;
    let first = skip(text, at + open.len(), |c| c == ' ');
    let last = skip(text, first, |c| is_digit(c) || matches!(c, ',' | '，' | '、' | ';' | '；' | '-' | '–' | ' '));
    if !(1..=3).contains(&text[first..last].chars().take(4).take_while(|&c| is_digit(c)).count()) {
        return None;
    }
    let end = literal(text, last, close)?;
    Some(link_target_end(text, end).unwrap_or(end))
}

fn deepsearch_mark(text: &str, at: usize) -> Option<usize> {
    if let Some(id) = literal(text, at, "[checked_citation:") {
        return literal(text, skip(text, id, is_digit), "]");
    }
    let mut at = literal(text, literal(text, at, "[source_tracer_result]")?, "[")?;
    loop {
        match byte_at(text, at) {
            b']' => return link_target_end(text, at + 1),
            b'[' | b'\n' | 0 => return None,
            byte => at += 1 + usize::from(byte == b'\\'),
        }
    }
}

/// The end of `(address)`.
pub fn link_target_end(text: &str, at: usize) -> Option<usize> {
    let start = literal(text, at, "(")?;
    let mut depth = 1;
    for (offset, byte) in text[start..].bytes().enumerate() {
        match byte {
            b'(' => depth += 1,
            b')' if depth == 1 => return Some(start + offset + 1),
            b')' => depth -= 1,
            b'[' if text[..start + offset].ends_with("://") => {}
            b'[' | b'\n' | b' ' => break,
            _ => {}
        }
    }
    None
}

/// The end of a mark such as `[citation:1,3-4]`, and the source numbers that it names.
pub fn source_mark(text: &str, at: usize) -> Option<(usize, Vec<u64>)> {
    let open = char_at(text, at);
    let labels = if narrow(open) == '(' { en::MARK_LABELS_IN_PARENTHESES } else { en::MARK_LABELS };
    let is_label = |word: &str| listed(labels, word);
    let start = skip(text, at + open.len_utf8(), |c| c == ' ' || c == '^');
    if !matches!(byte_at(text, start) | 0x20, b'c' | b's' | b'r') || !is_label(word_at(text, start)) {
        return None;
    }
    let mut near = text[start..].char_indices().take_while(|&(offset, c)| offset < MAX_MARK_BYTES && c != '\n');
    let (length, close) = near.find(|&(_, c)| matches!(narrow(c), ']' | '】' | ')'))?;
    let inside: String = text[start..start + length].chars().map(narrow).collect();
    let mut numbers = Vec::new();
    for part in inside.split([',', ';', '、', ':', ' ']).filter(|part| !part.is_empty() && !is_label(part)) {
        let digits = part.trim_start_matches(|c: char| c.is_ascii_alphabetic()).trim_start_matches(['_', '#']);
        let (low, high) = digits.split_once(['-', '–', '~']).unwrap_or((digits, digits));
        let (low, high): (u64, u64) = (low.parse().ok()?, high.parse().ok()?);
        let label = word_at(part, 0);
        if high < low || high - low > MAX_RANGE || !(label.is_empty() || is_label(label)) {
            return None;
        }
        numbers.extend(low..=high);
    }
    (!numbers.is_empty()).then_some((start + length + close.len_utf8(), numbers))
}

/// The numbers of a label such as `1, 3-4`.
pub fn numbers(label: &str) -> Vec<u64> {
    let label = label.replace('–', "-").replace(" -", "-").replace("- ", "-");
    let range = |part: &str| {
        let (low, high) = part.split_once('-').unwrap_or((part, part));
        let (low, high) = (low.parse::<u64>().ok()?, high.parse::<u64>().ok()?);
        Some(if high >= low && high - low <= MAX_RANGE { (low..=high).collect() } else { vec![low, high] })
    };
    label.split(|c: char| !c.is_ascii_digit() && c != '-').filter_map(range).flatten().collect()
}

/// `text` less its `[citation:N]` marks.
pub fn without_source_marks(text: &str) -> String {
    let (mut kept, mut done) = (String::with_capacity(text.len()), 0);
    for (at, _) in text.match_indices(OPENERS) {
        if let Some((end, _)) = source_mark(text, at).filter(|_| at >= done) {
            kept.push_str(&text[done..at]);
            done = end;
        }
    }
    kept + &text[done..]
}
