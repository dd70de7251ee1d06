//! The two ends of a sentence: the list marker that opens it, and the stops and marks that close it.

use super::marks::mark_end;
use crate::lang::en;
use crate::text::lexicon::listed;
use crate::text::{Span, byte_at, char_at, char_before, is_digit, is_han, is_letter, is_space, skip, skip_back};

/// The end of the heading, quote or list marker that opens `line`, or 0.
pub fn block_marker_end(line: &str) -> usize {
    let first = char_at(line, 0);
    let end = match first {
        '#' | '>' => skip(line, 0, |c| c == first),
        '-' | '*' | '+' => 1,
        '•' | '·' | '●' | '▪' | '◆' => return skip(line, first.len_utf8(), |c| c == ' '),
        '0'..='9' => {
            let digits = line.bytes().take(4).take_while(u8::is_ascii_digit).count();
            match char_at(line, digits) {
                '.' | ')' if digits <= 2 && is_han(char_at(line, digits + 1)) => return digits + 1,
                '.' | ')' if digits <= 3 => digits + 1,
                '、' | '）' if digits <= 2 && !byte_at(line, digits + 3).is_ascii_digit() => return digits + 3,
                _ => return 0,
            }
        }
        _ => return 0,
    };
    if byte_at(line, end) == b' ' { skip(line, end, |c| c == ' ') } else { 0 }
}

pub fn is_stop(c: char) -> bool {
    matches!(c, '.' | '!' | '?' | '。' | '！' | '？' | '…')
}

pub fn is_closer(c: char) -> bool {
    matches!(c, '”' | '’' | ')' | '）' | '」' | '』' | '】' | '》' | ']' | '»')
}

/// The word before the period at `stop`, with its inner periods: "U.S". Empty after a digit or in a host name.
pub fn dotted_word(text: &str, stop: usize) -> &str {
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
    let is_title = word.starts_with(char::is_uppercase) && !en::CAPITALISED_LINKING.contains(&word);
    (1..=6).contains(&word.len())
        && listed(if is_title { en::TITLES } else { en::LINKING_ABBREVIATIONS }, word)
        && !en::NOT_ABBREVIATIONS.contains(&word)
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
