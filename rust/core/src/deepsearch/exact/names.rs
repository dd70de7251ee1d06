//! English entities, by their capitals.

use crate::facts::Kind;
use crate::text::{Span, byte_at, char_before, skip, skip_back};

fn in_token(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'&' | b'.' | b'\'' | b'-')
}

fn glues(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '/'
}

fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{3000}' | '\u{a0}')
}

/// Whether byte `at` extends a token. The dot of "end.Start" does not.
fn extends(text: &str, at: usize) -> bool {
    let bytes = text.as_bytes();
    in_token(byte_at(text, at))
        && !(bytes[at] == b'.'
            && at > 0
            && bytes[at - 1].is_ascii_lowercase()
            && byte_at(text, at + 1).is_ascii_uppercase())
}

fn opens_sentence(text: &str, start: usize) -> bool {
    let before = skip_back(text, start, is_blank);
    let c = char_before(text, before);
    before == 0
        || (!c.is_ascii_alphanumeric()
            && ".!?…。！？\n\r:：|-*•·\"'“”‘’()（）[]【】《》«»{}".chars().any(|mark| mark == c))
}

/// Reads the token that holds the capital at `capital`, and any run of title words that it opens, none of which
/// starts before `floor`. Returns where it stopped.
pub fn scan(text: &str, capital: usize, floor: usize, found: &mut Vec<(Kind, Span)>) -> usize {
    let bytes = text.as_bytes();
    let mut start = capital;
    while start > floor && extends(text, start - 1) {
        start -= 1;
    }
    start = skip(text, start, |c| !c.is_ascii_alphabetic());
    let mut in_title_run = false;
    loop {
        let mut end = start + 1;
        while extends(text, end) {
            end += 1;
        }
        let token = text[start..end].trim_end_matches(['&', '.', '\'', '-']).as_bytes();
        if token.len() >= 2 && !glues(char_before(text, start)) && !glues(byte_at(text, end) as char) {
            let inner_capital = token[1..].iter().any(u8::is_ascii_uppercase);
            let title = !inner_capital && bytes[start].is_ascii_uppercase() && !opens_sentence(text, start);
            if inner_capital || (title && !in_title_run) {
                found.push((Kind::Entity, start..start + token.len()));
            }
            in_title_run = title;
        }
        start = skip(text, end, is_blank);
        if !in_title_run || !byte_at(text, start).is_ascii_alphabetic() {
            return end;
        }
    }
}
