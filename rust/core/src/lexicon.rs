//! Word lists that answer "which entry starts here?" in one table look-up for most characters.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::text::char_at;

const SLOTS: usize = 1 << 16;

#[derive(Clone)]
pub struct Lexicon<T> {
    /// For the low bits of a first character, its position in `groups`. Group 0 is empty.
    slots: Box<[u16; SLOTS]>,
    groups: Vec<Vec<(Box<str>, T)>>,
}

impl<T> Lexicon<T> {
    /// Of two entries with one spelling, the first wins.
    pub fn new<'a>(entries: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        let mut slots: Box<[u16; SLOTS]> = vec![0; SLOTS].try_into().expect("the length is SLOTS");
        let mut groups = vec![Vec::new()];
        for (word, value) in entries.into_iter().filter(|(word, _)| !word.is_empty()) {
            let slot = &mut slots[char_at(word, 0) as usize % SLOTS];
            if *slot == 0 {
                *slot = groups.len() as u16;
                groups.push(Vec::new());
            }
            groups[usize::from(*slot)].push((Box::<str>::from(word), value));
        }
        groups.iter_mut().for_each(|group| group.sort_by_key(|(word, _)| Reverse(word.len())));
        Self { slots, groups }
    }

    #[inline(always)]
    pub fn may_start(&self, c: char) -> bool {
        self.slots[c as usize % SLOTS] != 0
    }

    /// The entries that start at `at`, longest first, each with its end.
    #[inline]
    pub fn matches<'a>(&'a self, text: &str, at: usize) -> impl Iterator<Item = (usize, &'a T)> {
        let rest = &text.as_bytes()[at..];
        let group = &self.groups[usize::from(self.slots[char_at(text, at) as usize % SLOTS])];
        group
            .iter()
            // The last byte tells most entries apart without a call to memcmp.
            .filter(move |(word, _)| {
                rest.get(word.len() - 1) == word.as_bytes().last() && rest.starts_with(word.as_bytes())
            })
            .map(move |(word, value)| (at + word.len(), value))
    }

    #[inline]
    pub fn longest(&self, text: &str, at: usize) -> Option<(usize, &T)> {
        self.matches(text, at).next()
    }
}

/// Each word of a space-separated list, paired with `value`.
pub fn each<T: Clone>(words: &str, value: T) -> impl Iterator<Item = (&str, T)> {
    words.split_ascii_whitespace().map(move |word| (word, value.clone()))
}

/// A hash of a Latin word that ignores ASCII case.
#[inline]
pub fn word_key(word: &str) -> u64 {
    word.bytes()
        .fold(0, |key: u64, byte| (key.rotate_left(7) ^ u64::from(byte | 0x20)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// Whole words by their [`word_key`].
pub fn word_map<'a, T>(entries: impl IntoIterator<Item = (&'a str, T)>) -> FxHashMap<u64, T> {
    entries.into_iter().map(|(word, value)| (word_key(word), value)).collect()
}

/// Whether a space-separated list has `word`, in any ASCII case.
pub fn listed(words: &str, word: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|entry| entry.eq_ignore_ascii_case(word.as_bytes()))
}
