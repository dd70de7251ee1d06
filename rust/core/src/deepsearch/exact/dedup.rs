//! Dropping a block that equals an earlier one, or that shares 85% of its anchor keys with one.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::screen::{Needle, is_disguised};
use super::{Exact, anchors};
use crate::deepsearch::blocks::Block;
use crate::deepsearch::rules::CoverageRules;
use crate::facts::Kind;
use crate::text::{hash_of, is_decimal, is_space};

const RATIO: f64 = 0.85;
/// Past this many pairs of blocks, or anchors to look for, the index is the cheaper.
const MAX_PAIRS: usize = 4000;
const MAX_ANCHORS: usize = 1000;
const MIN_NEEDLES: usize = 8;

/// What has been worked out of a block, which is little for most.
#[derive(Default, Clone)]
struct Earlier {
    is_disguised: OnceCell<bool>,
    normalized: OnceCell<String>,
    keys: OnceCell<Vec<u64>>,
}

/// The keys of the blocks kept so far, with an index so that a probe meets only likely twins.
#[derive(Default)]
struct Kept {
    key_sets: Vec<Vec<u64>>,
    holders: FxHashMap<u64, SmallVec<[u32; 4]>>,
}

pub fn repeats(blocks: &[Block]) -> Vec<bool> {
    let mut texts = FxHashSet::default();
    let mut kept = Kept::default();
    let is_repeat = |block: &Block| {
        let normalized = Exact.normalize(&block.text);
        if texts.contains(&normalized) || kept.has_twin(&keys(&block.text)) {
            return true;
        }
        // DeepSearch probes with the keys of the raw text, but stores those of the normalised one.
        kept.insert(keys(&normalized));
        texts.insert(normalized);
        false
    };
    blocks.iter().map(is_repeat).collect()
}

/// Whether a block at one of `positions` is like any before it, kept or not.
pub fn may_repeat(blocks: &[Block], positions: &[usize]) -> bool {
    let known = vec![Earlier::default(); blocks.len()];
    let normalized = |at: usize| known[at].normalized.get_or_init(|| Exact.normalize(&blocks[at].text));
    let has_like = |&later: &usize| {
        let (mut own, mut needles) = (Vec::with_capacity(32), Vec::with_capacity(2 * MIN_NEEDLES));
        each_key(&blocks[later].text, |kind, key| {
            if !own.contains(&hash_of(key)) {
                own.push(hash_of(key));
                // The first few nearly always settle it.
                needles
                    .extend((needles.len() <= spare(own.len()) + MIN_NEEDLES).then(|| Needle::of(kind, key)).flatten());
            }
        });
        (0..later).any(|at| {
            let is_disguised = *known[at].is_disguised.get_or_init(|| is_disguised(&blocks[at].text));
            let text = if is_disguised { normalized(at) } else { &blocks[at].text };
            needles.iter().filter(|needle| !needle.is_in(text)).nth(spare(own.len())).is_none()
                && (normalized(at) == normalized(later)
                    || own.len() >= 2 && are_twins(&own, known[at].keys.get_or_init(|| keys(normalized(at)))))
        })
    };
    let mut later = positions.iter().filter(|&&at| at > 0);
    let anchors: usize = later.clone().map(|&at| blocks[at].features.total()).sum();
    positions.len() * blocks.len() > MAX_PAIRS || anchors > MAX_ANCHORS || later.any(has_like)
}

/// How many of so many keys a twin may lack.
fn spare(keys: usize) -> usize {
    keys * 15 / 100
}

/// `other` is sorted.
fn are_twins(keys: &[u64], other: &[u64]) -> bool {
    let shared = keys.iter().filter(|key| other.binary_search(key).is_ok()).count();
    shared as f64 / (keys.len() + other.len() - shared) as f64 >= RATIO
}

impl Kept {
    fn insert(&mut self, keys: Vec<u64>) {
        for &key in &keys {
            self.holders.entry(key).or_default().push(self.key_sets.len() as u32);
        }
        self.key_sets.push(keys);
    }

    fn has_twin(&self, keys: &[u64]) -> bool {
        if keys.len() < 2 {
            return false;
        }
        // A twin lacks at most `spare` of the keys, so it holds one of any `spare + 1`: ask the rarest.
        let spare = spare(keys.len());
        let mut holders: Vec<&[u32]> =
            keys.iter().map(|key| self.holders.get(key).map_or(&[][..], |list| list)).collect();
        holders.select_nth_unstable_by_key(spare, |list| list.len());
        holders[..=spare].iter().copied().flatten().any(|&holder| are_twins(keys, &self.key_sets[holder as usize]))
    }
}

fn keys(text: &str) -> Vec<u64> {
    let mut keys = Vec::new();
    each_key(text, |_, key| keys.push(hash_of(key)));
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// An anchor with a digit loses its commas and the spaces after its digits, and its ％ is %.
fn each_key(text: &str, mut found: impl FnMut(Kind, &str)) {
    let (mut anchors, mut folded) = (Vec::with_capacity(64), String::new());
    anchors::scan(text, &mut anchors);
    for (kind, anchor) in anchors.into_iter().map(|(kind, span)| (kind, &text[span])) {
        let may_fold = anchor.bytes().any(|byte| byte <= b' ' || matches!(byte, b',' | 0xc2 | 0xe1..=0xe3 | 0xef));
        if !may_fold || !anchor.chars().any(is_python_digit) {
            found(kind, anchor);
            continue;
        }
        folded.clear();
        for c in anchor.chars() {
            if !(matches!(c, ',' | '，') || (is_space(c) && folded.ends_with(is_decimal))) {
                folded.push(if c == '％' { '%' } else { c });
            }
        }
        found(kind, &folded);
    }
}

/// `str.isdigit`: decimals, and the raised, lowered and circled digits.
fn is_python_digit(c: char) -> bool {
    is_decimal(c)
        || matches!(c as u32, 0xB2..=0xB3 | 0xB9 | 0x1369..=0x1371 | 0x19DA | 0x2070 | 0x2074..=0x2079 | 0x2080..=0x2089
            | 0x2460..=0x2468 | 0x2474..=0x247C | 0x2488..=0x2490 | 0x24EA | 0x24F5..=0x24FD | 0x24FF | 0x2776..=0x277E
            | 0x2780..=0x2788 | 0x278A..=0x2792 | 0x10A40..=0x10A43 | 0x10E60..=0x10E68 | 0x11052..=0x1105A
            | 0x1F100..=0x1F10A)
}
