//! Named entities, by their spelling alone: capitals in English, organisation suffixes in Chinese.

use super::{Scanner, dates};
use crate::lang::{en, zh};
use crate::syntax::ends_in_title;
use crate::text::lexicon::listed;
use crate::text::{Span, byte_at, char_at, char_before, is_han, is_letter, literal, skip, skip_back};

const MAX_NAME_CHARS: usize = 20;

/// The start of the name that a suffix at `suffix` closes, no earlier than `floor`.
pub fn organisation_start(text: &str, floor: usize, suffix: usize) -> Option<usize> {
    let mut start = suffix;
    for (taken, c) in text[floor..suffix].chars().rev().take(MAX_NAME_CHARS).take_while(|&c| is_han(c)).enumerate() {
        if zh::NEVER_IN_NAMES.contains(&c) || (taken >= 2 && zh::RARELY_IN_NAMES.contains(&c)) {
            break;
        }
        start -= 3;
    }
    (suffix - start >= 6).then_some(start)
}

/// The end of a token such as Acme, AT&T, U.S, O'Neil or GPT-4.
#[inline]
pub fn token_end(text: &str, mut at: usize) -> usize {
    loop {
        at = skip(text, at, |c| is_letter(c) || c.is_ascii_digit());
        let next = byte_at(text, at + 1);
        let joins = match byte_at(text, at) {
            b'&' | b'-' | b'_' => next.is_ascii_alphanumeric(),
            b'\'' => next.is_ascii_uppercase(),
            b'.' => match char_before(text, at) {
                'A'..='Z' => next.is_ascii_uppercase() && !byte_at(text, at + 2).is_ascii_lowercase(),
                last => last.is_ascii_digit() && next.is_ascii_digit(),
            },
            _ => false,
        };
        if !joins {
            return at;
        }
        at += 1;
    }
}

#[derive(PartialEq)]
enum Shape {
    Plain,
    Title,
    InnerCapital,
}

#[inline]
fn shape(token: &str) -> Shape {
    let first = char_at(token, 0);
    let rest = token.get(first.len_utf8()..).unwrap_or("");
    if rest.bytes().any(|byte| byte.is_ascii_uppercase()) {
        Shape::InnerCapital
    } else if first.is_uppercase() && !rest.is_empty() {
        Shape::Title
    } else {
        Shape::Plain
    }
}

fn opens_sentence(text: &str, start: usize) -> bool {
    let before = skip_back(text, start, |c| matches!(c, ' ' | '\t' | '\u{a0}' | '\u{3000}'));
    match char_before(text, before) {
        'a'..='z' | '0'..='9' | ',' => false,
        '.' => !ends_in_title(text, before - 1),
        c => "\0!?…。！？\n\r:：|-*#>•·\"'“”‘’()（）[]【】《》«»{}".contains(c),
    }
}

impl Scanner {
    /// The end of the name that begins with `token`. A capital that only opens a sentence is no sign of one.
    pub(super) fn name_end(&self, text: &str, token: Span) -> Option<usize> {
        let word = &text[token.clone()];
        let shape = shape(word);
        if shape == Shape::Plain || text[..token.start].ends_with('/') || word.contains('_') {
            return None;
        }
        let mut end = token.end;
        while let Some(next) = literal(text, end, " ") {
            let is_suffix =
                |suffix: &&String| literal(text, next, suffix).is_some_and(|end| !is_letter(char_at(text, end)));
            if let Some(suffix) = self.latin_organisations.iter().find(is_suffix) {
                return Some(next + suffix.len());
            }
            if shape == Shape::InnerCapital || !char_at(text, next).is_uppercase() {
                break;
            }
            let next_end = token_end(text, next);
            if self::shape(&text[next..next_end]) != Shape::Title || dates::from_month(text, next).is_some() {
                break;
            }
            end = next_end;
        }
        let is_name = shape == Shape::InnerCapital
            || !opens_sentence(text, token.start)
            || (end > token.end && !listed(en::NOT_NAME_OPENERS, word));
        is_name.then_some(end)
    }
}
