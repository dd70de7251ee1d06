//! The word lists of `lang` as one look-up from a word to its part in a comparison.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::lang::concepts::CONCEPTS;
pub use crate::lang::concepts::Family;
use crate::lang::{en, zh};
use crate::text::lexicon::{Lexicon, each, word_key, word_map};

/// A row of `CONCEPTS`, or past its end, one of `PLACES`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Concept(u8);

impl Concept {
    pub const DOWN: Self = Self(1);

    pub fn family(self) -> Family {
        CONCEPTS.get(usize::from(self.0)).map_or(Family::Place, |row| row.0)
    }

    pub fn key(self) -> u64 {
        crate::text::hash_of(1 + u64::from(self.0))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Meaning {
    /// Adds nothing: a restatement may add or drop it.
    Filler,
    /// Too common to search by, though it can change what is said.
    Function,
    Negation,
    Concept(Concept),
    /// An ordinary word that only begins like one of the above.
    Plain,
}

fn entries() -> impl Iterator<Item = (&'static str, Meaning)> {
    let concepts = CONCEPTS.iter().zip(0..).flat_map(|((_, words), row)| each(words, Meaning::Concept(Concept(row))));
    let lists = [
        (en::FILLERS, Meaning::Filler),
        (zh::FILLERS, Meaning::Filler),
        (en::FUNCTION_WORDS, Meaning::Function),
        (zh::FUNCTION_WORDS, Meaning::Function),
        (en::NEGATIONS, Meaning::Negation),
        (zh::NEGATIONS, Meaning::Negation),
        (zh::LOOK_ALIKES, Meaning::Plain),
    ];
    let places = zh::PLACES
        .split_ascii_whitespace()
        .zip(CONCEPTS.len() as u8..)
        .flat_map(|(names, row)| names.split('/').map(move |name| (name, Meaning::Concept(Concept(row)))));
    concepts.chain(places).chain(lists.into_iter().flat_map(|(words, meaning)| each(words, meaning)))
}

pub static ENGLISH: LazyLock<FxHashMap<u64, Meaning>> =
    LazyLock::new(|| word_map(entries().filter(|(word, _)| word.is_ascii())));
pub static CHINESE: LazyLock<Lexicon<Meaning>> =
    LazyLock::new(|| Lexicon::new(entries().filter(|(word, _)| !word.is_ascii())));

/// The concept that a whole word means, if any.
pub fn concept_of(word: &str) -> Option<Concept> {
    let meaning = match word.is_ascii() {
        true => ENGLISH.get(&word_key(word)),
        false => CHINESE.longest(word, 0).filter(|&(end, _)| end == word.len()).map(|(_, meaning)| meaning),
    };
    match meaning {
        Some(&Meaning::Concept(concept)) => Some(concept),
        _ => None,
    }
}
