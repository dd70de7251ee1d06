//! A quick proof that a block lacks a key of another, by a search for a part of the key that no spelling changes.

use memchr::memmem::Finder;
use unicode_normalization::char::decompose_compatible;

use crate::facts::Kind;
use crate::text::{char_at, find_bytes, is_decimal, is_han, is_space, skip};

/// What the normalised text of a block must have, if the block is to have a key.
pub struct Needle {
    part: Finder<'static>,
    /// The character that follows it, perhaps after spaces.
    unit: Option<char>,
}

impl Needle {
    /// None for a key that may be written in too many ways.
    pub fn of(kind: Kind, key: &str) -> Option<Self> {
        let (part, unit) = match key.find(is_decimal) {
            _ if kind == Kind::Citation || key.chars().any(|c| !c.is_ascii() && is_decimal(c)) => return None,
            Some(start) if kind != Kind::Entity => {
                let whole = skip(key, start, is_decimal);
                let has_fraction = key[whole..].starts_with('.');
                let end = if has_fraction { skip(key, whole + 1, is_decimal) } else { whole };
                // A comma may stand before the last three digits.
                (&key[start.max(whole.saturating_sub(3))..end], Some(char_at(key, end)).filter(|&c| is_han(c)))
            }
            // A combining mark may join the last letter.
            _ => (key.strip_suffix(|c: char| c.is_ascii()).unwrap_or(key), None),
        };
        (!part.is_empty()).then(|| Self { part: Finder::new(part).into_owned(), unit })
    }

    pub fn is_in(&self, text: &str) -> bool {
        let mut from = 0;
        while let Some(at) = self.part.find(&text.as_bytes()[from..]).map(|at| from + at) {
            let end = at + self.part.needle().len();
            if self.unit.is_none_or(|unit| char_at(text, skip(text, end, is_space)) == unit) {
                return true;
            }
            from = at + 1;
        }
        false
    }
}

/// Whether normalising it could make a needle that it does not have as it stands.
pub fn is_disguised(text: &str) -> bool {
    let is_unusual = |a: u8, b: u8, c: u8| {
        let is_han = a.wrapping_sub(0xe4) < 6;
        let is_punctuation = ((a == 0xe3) & (b == 0x80) & (c < 0xa0))
            | ((a == 0xe2) & (b == 0x80) & (c < 0xa0))
            | ((a == 0xef) & (b == 0xbc) & ((c == 0x8c) | (c.wrapping_sub(0x88) < 2) | (c.wrapping_sub(0x9a) < 2)));
        (a >= 0xc0) & !(is_han | is_punctuation)
    };
    let mut from = 0;
    while let Some(at) = find_bytes(text, from, is_unusual) {
        let (c, mut disguises) = (char_at(text, at), false);
        decompose_compatible(c, |part| disguises |= part.is_ascii_graphic() || is_han(part));
        if disguises {
            return true;
        }
        from = at + 1;
    }
    false
}
