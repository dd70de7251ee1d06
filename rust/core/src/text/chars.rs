//! Classes of characters, spelled out where the standard ones are slower or differ from Python's.

use std::sync::LazyLock;

use regex::Regex;

pub fn is_han(c: char) -> bool {
    matches!(c, '\u{4e00}'..='\u{9fff}' | '\u{3400}'..='\u{4dbf}')
}

/// Han, kana and full-width punctuation: text that is written without spaces.
pub fn is_wide(c: char) -> bool {
    matches!(c, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ff65}')
}

/// A letter of a script that puts spaces between its words.
#[inline(always)]
pub fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || (matches!(c, '\u{c0}'..='\u{1fff}' | '\u{ac00}'..='\u{d7a3}') && c.is_alphabetic())
}

/// An ASCII or full-width digit.
#[inline(always)]
pub fn is_digit(c: char) -> bool {
    matches!(c, '0'..='9' | '０'..='９')
}

/// White space as Python sees it, which includes the four information separators.
#[inline(always)]
pub fn is_space(c: char) -> bool {
    matches!(c, '\t'..='\r' | '\x1c'..=' ') || (matches!(c, '\u{85}'..='\u{3000}') && c.is_whitespace())
}

/// A decimal digit of any script.
#[inline(always)]
pub fn is_decimal(c: char) -> bool {
    #[cold]
    fn is_rare_decimal(c: char) -> bool {
        static DECIMAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d"));
        c.is_numeric() && DECIMAL.is_match(c.encode_utf8(&mut [0; 4]))
    }
    match c {
        '0'..='9' | '０'..='９' => true,
        '\0'..='\u{65f}' | '\u{2000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffff}' => false,
        _ => is_rare_decimal(c),
    }
}

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns in the source are valid")
}

/// The ASCII twin of a full-width form.
pub fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => (c as u32 - 0xfee0) as u8 as char,
        _ => c,
    }
}
