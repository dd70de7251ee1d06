//! Dropping a block that equals an earlier one, or that shares 85% of its anchor keys with one.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Exact, anchors, screen};
use crate::deepsearch::blocks::Block;
use crate::deepsearch::rules::CoverageRules;
use crate::text::{hash_of, is_decimal, is_space};

const RATIO: f64 = 0.85;

/// The keys of the blocks kept so far, with an index so that a probe meets only likely twins.
#[derive(Default)]
struct Kept {
    key_sets: Vec<Vec<u64>>,
    holders: FxHashMap<u64, SmallVec<[u32; 4]>>,
}

pub fn repeats(blocks: &[Block]) -> Vec<bool> {
    let mut texts = FxHashSet::default();
    let mut kept = Kept::default();
    let mut is_repeat = |block: &Block| {
        let normalized = Exact.normalize(&block.text);
        if texts.contains(&normalized) || kept.has_twin(&keys(&block.text)) {
            return true;
        }
        // DeepSearch probes with the keys of the raw text, but stores those of the normalised one.
        kept.insert(keys(&normalized));
        texts.insert(normalized);
        false
    };
    blocks.iter().zip(screen::suspects(blocks)).map(|(block, suspect)| suspect && is_repeat(block)).collect()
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
        let spare = keys.len() * 15 / 100;
        let mut holders: Vec<&[u32]> =
            keys.iter().map(|key| self.holders.get(key).map_or(&[][..], |list| list)).collect();
        holders.select_nth_unstable_by_key(spare, |list| list.len());
        holders[..=spare].iter().copied().flatten().any(|&holder| {
            let other = &self.key_sets[holder as usize];
            let shared = keys.iter().filter(|key| other.binary_search(key).is_ok()).count();
            shared as f64 / (keys.len() + other.len() - shared) as f64 >= RATIO
        })
    }
}

fn keys(text: &str) -> Vec<u64> {
    let mut found = Vec::with_capacity(64);
    anchors::scan(text, &mut found);
    let mut folded = String::new();
    let mut keys: Vec<u64> = found.into_iter().map(|(_, span)| key(&text[span], &mut folded)).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// An anchor with a digit loses its commas and the spaces after its digits, and its ％ is %.
fn key(anchor: &str, folded: &mut String) -> u64 {
    let may_fold = anchor.bytes().any(|byte| byte <= b' ' || matches!(byte, b',' | 0xc2 | 0xe1..=0xe3 | 0xef));
    if !may_fold || !anchor.chars().any(is_python_digit) {
        return hash_of(anchor);
    }
    folded.clear();
    for c in anchor.chars() {
        if !(matches!(c, ',' | '，') || (is_space(c) && folded.ends_with(is_decimal))) {
            folded.push(if c == '％' { '%' } else { c });
        }
    }
    hash_of(folded.as_str())
}

/// `str.isdigit`: decimals, and the raised, lowered and circled digits.
fn is_python_digit(c: char) -> bool {
    is_decimal(c)
        || matches!(c as u32, 0xB2..=0xB3 | 0xB9 | 0x1369..=0x1371 | 0x19DA | 0x2070 | 0x2074..=0x2079 | 0x2080..=0x2089
            | 0x2460..=0x2468 | 0x2474..=0x247C | 0x2488..=0x2490 | 0x24EA | 0x24F5..=0x24FD | 0x24FF | 0x2776..=0x277E
            | 0x2780..=0x2788 | 0x278A..=0x2792 | 0x10A40..=0x10A43 | 0x10E60..=0x10E68 | 0x11052..=0x1105A
            | 0x1F100..=0x1F10A)
}
