//! One sentence splitter for Chinese and English.

use super::wrap::{block_marker_end, continues};
use crate::lexicon::listed;
use crate::marks::mark_end;
use crate::text::{
    Span, byte_at, char_at, char_before, find_bytes, is_digit, is_letter, is_space, is_wide, line_spans, skip,
    skip_back, trim_span, word_at,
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

pub(super) fn split_block(text: &str, mut found: impl FnMut(Span)) {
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

fn is_stop(c: char) -> bool {
    matches!(c, '.' | '!' | '?' | '。' | '！' | '？' | '…')
}

fn is_closer(c: char) -> bool {
    matches!(c, '”' | '’' | ')' | '）' | '」' | '』' | '】' | '》' | ']' | '»')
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
    let before_numbers = "no nos fig figs vol p pp art sec ch eq ref est c ca rs jan feb mar apr jun jul aug sep sept oct nov dec max min avg";
    let may_end = "inc ltd co corp bros jr sr etc al llc plc dept univ ave blvd rd ft mt est ed eds ph.d";
    let starters = "the a an it its he she they we i this that these those there in on at for as but however and yet his her \
                    their our if when while after according by since last meanwhile some many most";
    if word.is_empty() || word.len() > 6 {
        true
    } else if ends_in_title(text, stop) || ((is_digit(next) || next == '$') && listed(before_numbers, word)) {
        false
    } else if word.contains('.') || (word.len() == 1 && word.starts_with(char::is_uppercase)) || listed(may_end, word) {
        (listed(starters, next_word) && byte_at(text, next_start + next_word.len()) != b'.')
            || (end > stops_end && next.is_uppercase())
    } else {
        true
    }
}

/// The word before the period at `stop`, with its inner periods: "U.S". Empty after a digit or in a host name.
fn dotted_word(text: &str, stop: usize) -> &str {
    let start = stop - text[..stop].chars().rev().take(8).take_while(|&c| c.is_ascii_alphabetic() || c == '.').count();
    let (word, before) = (&text[start..stop], char_before(text, start));
    let is_host = word.contains('.') && word.split('.').any(|part| part.len() > 2);
    if is_digit(before) || is_letter(before) || matches!(before, '°' | '/' | '\'' | '’') || is_host {
        ""
    } else {
        word
    }
}

/// Whether the period at `stop` closes an abbreviation that cannot end a sentence.
pub fn ends_in_title(text: &str, stop: usize) -> bool {
    let word = dotted_word(text, stop);
    let titles = "mr mrs ms dr prof st gen gov sen rep rev lt col capt sgt hon pres messrs";
    let linking = "vs v e.g i.e cf approx viz incl excl";
    (1..=6).contains(&word.len())
        && word != "V"
        && listed(if word.starts_with(char::is_uppercase) && word != "Approx" { titles } else { linking }, word)
        && word != "MS"
}

/// `sentence` without its list marker, and without the stops and citation marks that close it.
pub fn body(sentence: &str) -> Span {
    let start = block_marker_end(sentence);
    let mut end = sentence.len();
    loop {
        end = skip_back(sentence, end, |c| is_stop(c) || is_space(c) || matches!(c, '*' | ';' | '；')).max(start);
        if !sentence[..end].ends_with([']', '】', ')']) {
            return start..end;
        }
        let near = sentence.as_bytes()[start..end]
            .iter()
            .enumerate()
            .rev()
            .filter(|&(_, &byte)| byte == b'[' || byte == 0xe3)
            .take(3);
        match near.map(|(offset, _)| start + offset).filter(|&at| mark_end(sentence, at) == Some(end)).last() {
            Some(mark) => end = mark,
            None => return start..end,
        }
    }
}

pub fn ends_like_sentence(line: &str) -> bool {
    let bare = line.trim_end_matches(|c| is_closer(c) || matches!(c, '"' | '\'' | '*'));
    bare.ends_with(is_stop) || line[body(line).end..].contains(is_stop)
}
