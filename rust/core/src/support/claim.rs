//! A claim as weighted terms, and the search for the sentences that have them.

use std::ops::{BitOr, Range};

use rustc_hash::FxHashMap;

use super::index::Index;
use super::reading::Reading;
use super::terms::Terms;
use crate::compare::{Class, tokenize};
use crate::facts::Scanner;

pub const MAX_TERMS: usize = 256;
/// The rarest terms are looked up first, until they have led to this many sentences.
const MAX_POSTINGS: usize = 2000;

/// A word that no source has at all is a stronger sign of new content than its rarity alone.
const UNSEEN_WEIGHT: f32 = 1.4;

/// A set of a claim's terms.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Mask([u64; MAX_TERMS / 64]);

impl Mask {
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn has(&self, slot: usize) -> bool {
        self.0[slot / 64] >> (slot % 64) & 1 == 1
    }

    pub fn set(&mut self, slot: usize) {
        self.0[slot / 64] |= 1 << (slot % 64);
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

pub struct Term {
    pub key: u64,
    pub id: Option<u32>,
    pub weight: f32,
    pub is_name: bool,
}

pub struct Claim {
    pub reading: Reading,
    pub terms: Vec<Term>,
    /// The digits of its figures as written. They help to find a passage, but values decide whether it agrees.
    pub digits: Vec<Option<u32>>,
    slots: FxHashMap<u32, u8>,
    pub total: f32,
}

impl Claim {
    pub fn new(index: &Index, scanner: &Scanner, text: &str) -> Self {
        let reading = Reading::of(scanner, text);
        let everywhere = 0..index.sentence_count() as u32;
        let (mut terms, mut stream) = (Vec::<Term>::new(), Terms::default());
        for (at, token) in reading.tokens.iter().enumerate() {
            stream.push(token, |key, shape| {
                if terms.len() < MAX_TERMS && terms.iter().all(|term| term.key != key) {
                    let id = index.id(key);
                    let weight = rarity(index.holders(id, &everywhere).len(), everywhere.len()) * shape.weight();
                    let weight = if id.is_none() { weight * UNSEEN_WEIGHT } else { weight };
                    terms.push(Term { key, id, weight, is_name: token.class == Class::Name && at > 0 });
                }
            });
        }
        let mut digits = Vec::new();
        for figure in &reading.figures {
            tokenize(&reading.text, reading.tokens[figure.token].span(), |token| {
                digits.extend((token.class == Class::Code).then(|| index.id(token.key)))
            });
        }
        let slots = terms.iter().enumerate().filter_map(|(slot, term)| Some((term.id?, slot as u8))).collect();
        Self { total: terms.iter().map(|term| term.weight).sum(), reading, terms, digits, slots }
    }

    /// Each place in `ids` that holds one of its terms, and which.
    pub fn slots_in(&self, ids: &[u32]) -> impl Iterator<Item = (usize, usize)> {
        ids.iter().enumerate().filter_map(|(place, id)| Some((place, usize::from(*self.slots.get(id)?))))
    }

    pub fn mask(&self, ids: &[u32]) -> Mask {
        let mut mask = Mask::default();
        self.slots_in(ids).for_each(|(_, slot)| mask.set(slot));
        mask
    }

    pub fn mask_where(&self, holds: impl Fn(usize, &Term) -> bool) -> Mask {
        let mut mask = Mask::default();
        self.terms.iter().enumerate().filter(|&(slot, term)| holds(slot, term)).for_each(|(slot, _)| mask.set(slot));
        mask
    }

    /// The share of the claim's weight that `mask` holds.
    pub fn coverage(&self, mask: Mask) -> f32 {
        let mut sum = 0.0;
        for (word, mut bits) in mask.0.into_iter().enumerate() {
            while bits != 0 {
                sum += self.terms[64 * word + bits.trailing_zeros() as usize].weight;
                bits &= bits - 1;
            }
        }
        sum / self.total.max(f32::MIN_POSITIVE)
    }

    /// Up to `count` sentences within `range` that share the most with the claim, best first.
    pub fn search(&self, index: &Index, range: &Range<u32>, count: usize) -> Vec<u32> {
        let digits = self.digits.iter().map(|&id| (id, rarity(index.holders(id, range).len(), range.len())));
        let mut lists: Vec<(&[u32], f32)> = self
            .terms
            .iter()
            .map(|term| (term.id, term.weight))
            .chain(digits)
            .map(|(id, weight)| (index.holders(id, range), weight))
            .collect();
        lists.sort_by_key(|(holders, _)| holders.len());
        let mut scores = vec![0.0_f32; range.len()];
        let (mut found, mut read) = (Vec::new(), 0);
        for (holders, weight) in lists {
            if read > 0 && read + holders.len() > MAX_POSTINGS {
                break;
            }
            read += holders.len();
            for &sentence in holders {
                let score = &mut scores[(sentence - range.start) as usize];
                if *score == 0.0 {
                    found.push(sentence);
                }
                *score += weight;
            }
        }
        // The bits of a positive float sort as it does.
        let order = |&sentence: &u32| (!scores[(sentence - range.start) as usize].to_bits(), sentence);
        if found.len() > count {
            found.select_nth_unstable_by_key(count, order);
            found.truncate(count);
        }
        found.sort_unstable_by_key(order);
        found
    }
}

/// Depends on the share of sentences that have a term, not their number, so one threshold suits any collection.
fn rarity(holders: usize, sentences: usize) -> f32 {
    (1.0 + 1.0 / (0.01 + holders as f32 / (sentences + 30) as f32)).ln()
}
