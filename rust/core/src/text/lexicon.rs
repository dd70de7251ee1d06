//! Word lists that answer "which entry starts here?" in one table look-up for most characters.

use std::cmp::Reverse;

use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::FxHashMap;

use crate::text::char_at;

const SLOTS: usize = 1 << 16;

struct Entry<T> {
    /// Its first eight bytes, which settle most comparisons in one step.
    head: u64,
    mask: u64,
    word: Box<str>,
    value: T,
}

#[inline(always)]
fn head(bytes: &[u8]) -> u64 {
    let length = bytes.len();
    // Two loads that may overlap, since a loop over a word's bytes is mispredicted at its end.
    match (bytes.first_chunk::<8>(), bytes.first_chunk::<4>().zip(bytes.last_chunk::<4>())) {
        (Some(first), _) => u64::from_le_bytes(*first),
        (_, Some((low, high))) => {
            u64::from(u32::from_le_bytes(*low)) | u64::from(u32::from_le_bytes(*high)) << (8 * (length - 4))
        }
        _ if length == 0 => 0,
        _ => [0, length / 2, length - 1].iter().fold(0, |head, &at| head | u64::from(bytes[at]) << (8 * at)),
    }
}

pub struct Lexicon<T> {
    /// For the low bits of a first character, its position in `groups`. Group 0 is empty.
    slots: Box<[u16; SLOTS]>,
    groups: Vec<Vec<Entry<T>>>,
    /// For each group, a bit for the sixth byte of each entry, which tells most second Han characters apart.
    sixth_bytes: Vec<u64>,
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
            groups[usize::from(*slot)].push(Entry {
                head: head(word.as_bytes()),
                mask: u64::MAX >> (64 - 8 * word.len().min(8)),
                word: word.into(),
                value,
            });
        }
        groups.iter_mut().for_each(|group| group.sort_by_key(|entry| Reverse(entry.word.len())));
        let bit = |entry: &Entry<T>| entry.word.as_bytes().get(5).map_or(u64::MAX, |byte| 1 << (byte % 64));
        let sixth_bytes = groups.iter().map(|group| group.iter().map(bit).fold(0, |all, one| all | one)).collect();
        Self { slots, groups, sixth_bytes }
    }

    #[inline(always)]
    pub fn may_start(&self, c: char) -> bool {
        self.slots[c as usize % SLOTS] != 0
    }

    /// Past Han characters, and the commonest Chinese punctuation, to where an entry may start.
    #[inline(always)]
    pub fn skip_han(&self, text: &str, mut at: usize) -> usize {
        while let Some(&[a @ 0xe3..=0xef, b, c, _, _, sixth, ..]) = text.as_bytes().get(at..) {
            let point = usize::from(a & 0x0f) << 12 | usize::from(b & 0x3f) << 6 | usize::from(c & 0x3f);
            // One branch for all the tests, since which of them fails cannot be predicted.
            let is_plain =
                (a.wrapping_sub(0xe4) < 6) | (point == '，' as usize) | (point.wrapping_sub('、' as usize) < 2);
            let may_match = self.sixth_bytes[usize::from(self.slots[point])] >> (sixth % 64) & 1;
            if may_match | u64::from(!is_plain) != 0 {
                break;
            }
            at += 3;
        }
        at
    }

    /// The entries that start at `at`, longest first, each with its end.
    #[inline(always)]
    pub fn matches<'a>(&'a self, text: &str, at: usize) -> impl Iterator<Item = (usize, &'a T)> {
        let rest = &text.as_bytes()[at..];
        let head = head(rest);
        let group = &self.groups[usize::from(self.slots[char_at(text, at) as usize % SLOTS])];
        group
            .iter()
            .filter(move |entry| {
                head & entry.mask == entry.head
                    && (entry.word.len() <= 8 || rest.starts_with(entry.word.as_bytes()))
                    && entry.word.len() <= rest.len()
            })
            .map(move |entry| (at + entry.word.len(), &entry.value))
    }

    #[inline(always)]
    pub fn longest(&self, text: &str, at: usize) -> Option<(usize, &T)> {
        self.matches(text, at).next()
    }
}

/// Finds any of a few dozen phrases. Of the kinds of match, the leftmost is the one that searches with SIMD.
pub fn phrases(lists: &[&[&str]]) -> AhoCorasick {
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(lists.concat()).expect("the list is small")
}

/// Each word of a space-separated list, paired with `value`.
pub fn each<T: Clone>(words: &str, value: T) -> impl Iterator<Item = (&str, T)> {
    words.split_ascii_whitespace().map(move |word| (word, value.clone()))
}

/// A hash of a Latin word that ignores ASCII case.
#[inline]
pub fn word_key(word: &str) -> u64 {
    let mix = |key: u64, chunk: &[u8]| {
        let product = u128::from(key ^ (head(chunk) | 0x2020_2020_2020_2020)) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    word.as_bytes().chunks(8).fold(0, mix)
}

/// Whole words by their [`word_key`].
pub fn word_map<'a, T>(entries: impl IntoIterator<Item = (&'a str, T)>) -> FxHashMap<u64, T> {
    entries.into_iter().map(|(word, value)| (word_key(word), value)).collect()
}

/// Whether a space-separated, lower-case list has `word`, in any ASCII case.
pub fn listed(words: &str, word: &str) -> bool {
    let (list, word) = (words.as_bytes(), word.as_bytes());
    let Some(first) = word.first() else { return false };
    let is_edge = |at: usize| list.get(at).is_none_or(|&byte| byte == b' ');
    let is_entry = |at: usize| {
        is_edge(at.wrapping_sub(1))
            && is_edge(at + word.len())
            && list.get(at..at + word.len()).is_some_and(|entry| entry.eq_ignore_ascii_case(word))
    };
    memchr::memchr_iter(first.to_ascii_lowercase(), list).any(is_entry)
}
