//! Words and Han characters as hashed tokens.

use super::vocabulary::{CHINESE, Concept, ENGLISH, Meaning};
use crate::lang::en::{stem, without_prefix};
use crate::lang::zh::lexicon::simplified;
use crate::text::lexicon::word_key;
use crate::text::{Span, after_space, byte_at, char_at, hash_of, is_digit, is_letter, literal, narrow, skip, word_at};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Word,
    /// A word with a capital.
    Name,
    /// A Han character, or a Chinese word of the vocabulary.
    Han,
    /// Digits that no fact accounts for, as in H100.
    Code,
    Figure,
    Negation,
    Function,
    Filler,
    /// The end of a clause.
    Break,
}

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub key: u64,
    start: u32,
    end: u32,
    /// For a word such as "unlikely", the low half of the key of "likely". Otherwise 0.
    pub without_prefix: u32,
    pub class: Class,
    pub concept: Option<Concept>,
}

impl Token {
    pub fn new(key: u64, class: Class, span: Span) -> Self {
        Self { key, start: span.start as u32, end: span.end as u32, without_prefix: 0, class, concept: None }
    }

    /// The key of a run of digits.
    pub fn code(digits: &str) -> u64 {
        hash_of(
            !digits
                .chars()
                .filter(|&c| c != ',')
                .fold(0_u64, |key, c| key.wrapping_mul(31).wrapping_add(narrow(c).into())),
        )
    }

    pub fn span(&self) -> Span {
        self.start as usize..self.end as usize
    }

    pub fn has_content(&self) -> bool {
        matches!(self.class, Class::Word | Class::Name | Class::Han | Class::Code)
    }

    /// One key for all the words of a concept.
    pub fn term(&self) -> u64 {
        self.concept.map_or(self.key, Concept::key)
    }

    fn meaning(mut self, meaning: Option<Meaning>) -> Self {
        match meaning {
            Some(Meaning::Filler) => self.class = Class::Filler,
            Some(Meaning::Function) => self.class = Class::Function,
            Some(Meaning::Negation) => self.class = Class::Negation,
            Some(Meaning::Concept(concept)) => self.concept = Some(concept),
            Some(Meaning::Plain) | None => {}
        }
        self
    }
}

#[inline]
pub fn tokenize(text: &str, span: Span, mut found: impl FnMut(Token)) {
    find_token(text, span, |token| {
        found(token);
        None::<()>
    });
}

/// What `wanted` gives for the first token that it takes. The text after that is not read.
#[inline]
pub fn find_token<T>(text: &str, span: Span, mut wanted: impl FnMut(Token) -> Option<T>) -> Option<T> {
    let (english, chinese) = (&*ENGLISH, &*CHINESE);
    let text = &text[..span.end];
    let mut at = span.start;
    let mut result = None;
    while at < text.len() && result.is_none() {
        let mut found = |token| result = wanted(token);
        let c = char_at(text, at);
        let mut end = at + c.len_utf8();
        if is_letter(c) {
            end = skip(text, end, is_letter);
            let word = &text[at..end];
            let key = word_key(word);
            let mut meaning = english.get(&key).copied();
            if word.ends_with('n')
                && let Some(contracted) = literal(text, end, "'t").or_else(|| literal(text, end, "’t"))
            {
                (end, meaning) = (contracted, Some(Meaning::Negation));
            } else if meaning.is_some() && is_idiom(text, at..end) {
                meaning = None;
            }
            let stem = if meaning.is_some() { word } else { stem(word) };
            let key = if stem.len() == word.len() { key } else { word_key(stem) };
            let token =
                Token::new(key, if c.is_uppercase() { Class::Name } else { Class::Word }, at..end).meaning(meaning);
            found(Token {
                without_prefix: without_prefix(word).map_or(0, |rest| word_key(self::stem(rest)) as u32),
                ..token
            });
        } else if matches!(c, '\u{3040}'..='\u{9fff}' | '\u{20000}'..) && c <= '\u{323af}' {
            match chinese.longest(text, at) {
                Some((entry_end, &meaning)) => {
                    end = entry_end;
                    found(Token::new(hash_of(&text[at..end]), Class::Han, at..end).meaning(Some(meaning)));
                }
                None => found(Token::new(hash_of(u64::from(simplified(c)) << 8), Class::Han, at..end)),
            }
        } else if is_digit(c) {
            end = skip(text, end, is_digit);
            while matches!(byte_at(text, end), b'.' | b',') && is_digit(char_at(text, end + 1)) {
                end = skip(text, end + 1, is_digit);
            }
            found(Token::new(Token::code(&text[at..end]), Class::Code, at..end));
        } else if matches!(narrow(c), ',' | ';' | ':' | '!' | '?' | '。' | '|' | '\t' | '—') {
            found(Token::new(0, Class::Break, at..end));
        }
        at = end + usize::from(byte_at(text, end) == b' ');
    }
    result
}

/// "not only", "up to", "No. 1", "US" and the A of "Plan A": a listed word that does not have its listed meaning.
fn is_idiom(text: &str, word: Span) -> bool {
    let next = || word_at(text, after_space(text, word.end));
    match &text[word.clone()] {
        "not" | "Not" => matches!(next(), "only" | "just"),
        "up" | "Up" => next() == "to" || text[..word.start].ends_with("set ") || text[..word.start].ends_with('-'),
        "No" => byte_at(text, word.end) == b'.',
        "A" | "S" => word.start > 0,
        "US" | "IT" | "WHO" | "May" => true,
        _ => false,
    }
}
