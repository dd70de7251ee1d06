//! The lists of `words.txt` as tables, and the words that each word can stand for.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::lang::classes::{Bound, Class, Function, Section, groups};
use crate::lang::en::lexicon::lemma;
use crate::text::hash_of;
use crate::text::lexicon::word_key;

/// All that the lists say of one word or phrase.
#[derive(Debug, Clone, Copy, Default)]
pub struct Listing {
    pub function: Option<Function>,
    pub class: Option<Class>,
    pub bound_before: Option<Bound>,
    pub bound_after: Option<Bound>,
    /// The most words of a phrase that starts with it.
    pub longest_phrase: u8,
}

impl Listing {
    pub fn is_listed(&self) -> bool {
        self.function.is_some() || self.class.is_some() || self.bound_before.is_some() || self.bound_after.is_some()
    }
}

#[derive(Default)]
pub struct Vocabulary {
    /// By the key of a word as it is written.
    pub written: FxHashMap<u64, Listing>,
    /// By the key of its base form.
    pub inflected: FxHashMap<u64, Listing>,
    synonyms: FxHashMap<u64, SmallVec<[u64; 4]>>,
}

/// The key of a phrase with one more word.
pub fn extended(phrase: u64, word: u64) -> u64 {
    hash_of((phrase, word))
}

pub fn chinese_key(word: &str) -> u64 {
    word.chars().fold(0, with_character)
}

#[inline]
pub fn with_character(key: u64, c: char) -> u64 {
    (key.rotate_left(21) ^ u64::from(c)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary::default();
    for (section, line) in groups() {
        let keys: Vec<u64> = line.split(' ').map(|entry| vocabulary.add(entry, section)).collect();
        if matches!(section, Section::Class(_)) {
            keys.iter().for_each(|&key| vocabulary.synonyms.entry(key).or_default().extend(keys.iter().copied()));
        }
    }
    vocabulary
});

impl Vocabulary {
    /// Returns the key that a [`Word`] of this entry has.
    fn add(&mut self, entry: &str, section: Section) -> u64 {
        let mut parts = entry.split(['_', '-', '.']);
        let (first, count) = (parts.next().unwrap_or(entry), parts.clone().count() as u8 + 1);
        let keys = match entry.is_ascii() {
            true => [word_key(first), lemma(first, word_key(first)).key],
            false => [chinese_key(entry); 2],
        };
        // An entry that is itself inflected, such as "projected", is listed in that form only.
        let inflects = matches!(section, Section::Class(class) if class != Class::Pronoun) && keys[0] == keys[1];
        let table = if inflects && entry.is_ascii() { &mut self.inflected } else { &mut self.written };
        let opener = table.entry(keys[0]).or_default();
        opener.longest_phrase = opener.longest_phrase.max(count);
        let key = parts.map(word_key).fold(keys[0], extended);
        let listing = table.entry(key).or_default();
        match section {
            Section::Function(function) => listing.function = listing.function.or(Some(function)),
            Section::Class(class) => listing.class = listing.class.or(Some(class)),
            Section::BoundBefore(bound) => listing.bound_before = Some(bound),
            Section::BoundAfter(bound) => listing.bound_after = Some(bound),
        }
        if count > 1 { key } else { keys[1] }
    }
}

/// The key of a listed word in its base form.
pub fn key_of(word: &str) -> u64 {
    if word.is_ascii() { word_key(word) } else { chinese_key(word) }
}

pub fn synonyms(key: u64) -> &'static [u64] {
    VOCABULARY.synonyms.get(&key).map_or(&[], |keys| keys)
}

pub fn is_synonym(key: u64, other: u64) -> bool {
    synonyms(other).contains(&key)
}
