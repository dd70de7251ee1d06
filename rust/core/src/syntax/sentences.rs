//! One sentence splitter for Chinese and English.

use super::edges::{block_marker_end, dotted_word, ends_in_title, is_closer, is_stop};
use super::wrap::continues;
use crate::lang::en;
use crate::syntax::marks::mark_end;
use crate::text::lexicon::listed;
use crate::text::{
    Span, byte_at, char_at, char_before, find_bytes, is_digit, is_space, is_wide, line_spans, skip, trim_span, word_at,
};

/// The sentences of `text`, trimmed, each with its closing quotes and citation marks.
pub fn sentences(text: &str) -> Vec<Span> {
    let mut found = Vec::new();
    let mut lines = line_spans(text).map(|line| trim_span(text, line, is_space)).peekable();
    while let Some(mut last) = lines.next() {
        let start = last.start;
        while let Some(next) = lines.next_if(|next| continues(&text[last.clone()], &text[next.clone()])) {
            last = next;
        }
        split_block(&text[start..last.end], |span| found.push(start + span.start..start + span.end));
    }
    found
}

pub fn split_block(text: &str, mut found: impl FnMut(Span)) {
    let stop = |a: u8, b: u8, c: u8| {
        ((a == b'.') & (b.wrapping_sub(b'0') > 9))
            | (a == b'!')
            | (a == b'?')
            | ((a == 0xe3) & (b == 0x80) & (c == 0x82))
            | ((a == 0xef) & (b == 0xbc) & ((c == 0x81) | (c == 0x9f)))
    };
    let mut pairs = OpenPairs::default();
    let (mut start, mut from) = (0, block_marker_end(text));
    while let Some(at) = find_bytes(text, from, stop) {
        let stops_end = skip(text, at, is_stop);
        from = trailer_end(text, stops_end, &mut pairs);
        if ends_here(text, at, stops_end, from) {
            found(start..from);
            start = skip(text, from, is_space);
        }
    }
    if start < text.len() {
        found(start..text.len());
    }
}

/// Whether a straight quote or an emphasis mark is open, so that the next one closes rather than opens.
#[derive(Default)]
struct OpenPairs {
    counted: usize,
    quote: bool,
    emphasis: bool,
}

impl OpenPairs {
    fn closes(&mut self, text: &str, at: usize) -> bool {
        let bytes = text.as_bytes();
        for mark in memchr::memchr2_iter(b'"', b'*', &bytes[self.counted..at]).map(|offset| self.counted + offset) {
            self.quote ^= bytes[mark] == b'"';
            self.emphasis ^= bytes[mark] == b'*' && bytes[mark + 1] != b'*' && (mark > 0 || bytes[1] != b' ');
        }
        self.counted = at;
        if bytes[at] == b'"' { self.quote } else { self.emphasis }
    }
}

/// Past the closing quotes, brackets, emphasis and citation marks that follow a stop.
fn trailer_end(text: &str, mut at: usize, pairs: &mut OpenPairs) -> usize {
    loop {
        let c = char_at(text, at);
        if is_closer(c) {
            at += c.len_utf8();
        } else if matches!(c, '"' | '*' | '\'' | '_' | '~') {
            let end = if c == '"' { at + 1 } else { skip(text, at, |next| next == c) };
            if !(end == text.len()
                || is_space(char_at(text, end))
                || (matches!(c, '"' | '*') && pairs.closes(text, at)))
            {
                return at;
            }
            at = end;
        } else if let Some(end) = mark_end(text, at + usize::from(c == ' ')) {
            at = end;
        } else {
            return at;
        }
    }
}

fn ends_here(text: &str, stop: usize, stops_end: usize, end: usize) -> bool {
    let next_start = skip(text, end, is_space);
    let next = char_at(text, next_start);
    if end == text.len() {
        return true;
    } else if matches!(next, ',' | '，' | '、' | ';' | '；' | '。' | ':' | '：') || text[stops_end..end].contains('》')
    {
        return false;
    } else if !text[stop..stops_end].is_ascii() {
        // The ！ of a title such as 《你好！世界》 ends nothing.
        let bracket = || text[end..].chars().take(20).find(|c| matches!(c, '《' | '》'));
        return text[stop..].starts_with('。') || bracket() != Some('》');
    }
    let is_period = byte_at(text, stop) == b'.';
    if next_start == end && !is_wide(next) {
        // With no space, only a citation mark or a Chinese sentence's ! or ? makes this an end.
        return (text[stops_end..end].ends_with(']') && next.is_uppercase())
            || (!is_period && is_wide(char_before(text, stop)));
    }
    let next_word = word_at(text, skip(text, next_start, |c| matches!(c, '"' | '“' | '*' | '(')));
    if next.is_lowercase() && !next_word.contains(char::is_uppercase) {
        return false;
    }
    if !is_period {
        return true;
    }
    let word = dotted_word(text, stop);
    if word.is_empty() || word.len() > 6 {
        true
    } else if ends_in_title(text, stop) || ((is_digit(next) || next == '$') && listed(en::BEFORE_NUMBERS, word)) {
        false
    } else if word.contains('.')
        || (word.len() == 1 && word.starts_with(char::is_uppercase))
        || listed(en::FINAL_ABBREVIATIONS, word)
    {
        (listed(en::SENTENCE_STARTERS, next_word) && byte_at(text, next_start + next_word.len()) != b'.')
            || (end > stops_end && next.is_uppercase())
    } else {
        true
    }
}
