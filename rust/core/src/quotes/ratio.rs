//! The ratio of Python's `difflib.SequenceMatcher`: twice the matched characters over both lengths.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::QuoteRules;
use crate::Result;
use crate::text::Span;
use crate::text::limits::check_limit;

const BUCKETS: usize = 256;
const NONE: u32 = u32::MAX;
const AUTOJUNK_FROM: usize = 200;
/// The measure is quadratic at worst, so a search that would run for seconds is refused.
const MAX_EXHAUSTIVE_STEPS: usize = 1_000_000_000;
const MAX_STEPS: usize = 100_000_000;
const STEPS_A_CHARACTER: usize = 32;

pub fn ratio(matched: usize, total: usize) -> f64 {
    if total == 0 { 1.0 } else { 2.0 * matched as f64 / total as f64 }
}

/// Scratch space and a work count for the comparisons of one search.
pub struct Matcher {
    autojunk: bool,
    steps: usize,
    max_steps: usize,
    /// The positions of `b`, chained in rising order for each bucket of characters.
    first: [u32; BUCKETS],
    next: Vec<u32>,
    popular: Vec<bool>,
}

impl Matcher {
    /// For a search in a text of `chars` characters.
    pub fn new(rules: &dyn QuoteRules, chars: usize) -> Self {
        let max_steps =
            if rules.is_exhaustive() { MAX_EXHAUSTIVE_STEPS } else { MAX_STEPS + STEPS_A_CHARACTER * chars };
        let (next, popular) = Default::default();
        Self { autojunk: rules.autojunk(), steps: 0, max_steps, first: [NONE; BUCKETS], next, popular }
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        check_limit("the number of steps to compare this quote", self.steps, self.max_steps)
    }

    /// The total length of the matching blocks.
    pub fn matched(&mut self, a: &[char], b: &[char]) -> Result<usize> {
        self.index(b)?;
        let mut total = 0;
        let mut open = vec![(0..a.len(), 0..b.len())];
        while let Some((in_a, in_b)) = open.pop() {
            if in_a.is_empty() || in_b.is_empty() {
                continue;
            }
            let (mut i, mut j, mut size) = self.longest(a, b, &in_a, &in_b)?;
            // A block cannot be found through popular characters, but it grows over them.
            while i > in_a.start && j > in_b.start && a[i - 1] == b[j - 1] {
                (i, j, size) = (i - 1, j - 1, size + 1);
            }
            size += a[i + size..in_a.end].iter().zip(&b[j + size..in_b.end]).take_while(|(x, y)| x == y).count();
            if size > 0 {
                total += size;
                open.extend([(in_a.start..i, in_b.start..j), (i + size..in_a.end, j + size..in_b.end)]);
            }
        }
        Ok(total)
    }

    fn index(&mut self, b: &[char]) -> Result<()> {
        self.popular.clear();
        if self.autojunk && b.len() >= AUTOJUNK_FROM {
            let mut counts: FxHashMap<char, usize> = FxHashMap::default();
            b.iter().for_each(|&c| *counts.entry(c).or_default() += 1);
            self.popular.extend(b.iter().map(|c| counts[c] > b.len() / 100 + 1));
        }
        self.popular.resize(b.len(), false);
        self.first.fill(NONE);
        self.next.resize(b.len(), NONE);
        for (j, &c) in b.iter().enumerate().rev().filter(|&(j, _)| !self.popular[j]) {
            self.next[j] = std::mem::replace(&mut self.first[c as usize % BUCKETS], j as u32);
        }
        self.spend(4 * b.len())
    }

    /// The longest common run, earliest in `a` and then in `b`. A run as long as the best so far must cross
    /// every n-th position of `a`, so only those are tried, growing each hit both ways.
    fn longest(&mut self, a: &[char], b: &[char], in_a: &Span, in_b: &Span) -> Result<(usize, usize, usize)> {
        let (mut size, mut start) = (0, (in_a.start, in_b.start));
        let mut i = in_a.start;
        while i < in_a.end {
            let same = |i: usize, j: usize| a[i] == b[j] && !self.popular[j];
            let mut steps = 1;
            let mut j = self.first[a[i] as usize % BUCKETS] as usize;
            while j < in_b.end {
                if j >= in_b.start && a[i] == b[j] {
                    let back = (1..=(i - in_a.start).min(j - in_b.start)).take_while(|&k| same(i - k, j - k)).count();
                    let run = back + (0..(in_a.end - i).min(in_b.end - j)).take_while(|&k| same(i + k, j + k)).count();
                    if (run, Reverse((i - back, j - back))) > (size, Reverse(start)) {
                        (size, start) = (run, (i - back, j - back));
                    }
                    steps += run;
                }
                steps += 2;
                j = self.next[j] as usize;
            }
            self.spend(steps)?;
            i += size.max(1);
        }
        Ok((start.0, start.1, size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_as_difflib_does() {
        let chars = |text: &str| text.chars().collect::<Vec<_>>();
        for (a, b, matched) in [("tide", "diet", 1), ("diet", "tide", 2), ("abxcd", "abcd", 4), ("", "a", 0)] {
            assert_eq!(
                Matcher::new(&super::super::SameFacts::Proof, 0).matched(&chars(a), &chars(b)),
                Ok(matched),
                "{a} / {b}"
            );
        }
    }
}
