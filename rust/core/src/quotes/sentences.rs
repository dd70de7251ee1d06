//! The closest sentence. Three bounds of rising cost prune the search: length, shared pairs of characters, and LCS.

use std::cell::LazyCell;

use rapidfuzz::distance::indel::BatchComparator;

use super::QuoteRules;
use super::ratio::{Matcher, ratio};
use super::{Found, occurrences, verbatim};
use crate::Result;
use crate::text::Span;
use crate::text::limits::check_size;

/// Which pairs of neighbouring characters a text holds, hashed to 512 bits.
#[derive(Clone, Copy)]
struct Pairs([u64; 8]);

impl Pairs {
    fn of(chars: &[char]) -> Self {
        let mut bits = [0; 8];
        for pair in chars.windows(2) {
            let bit = ((pair[0] as u32) << 11 ^ pair[1] as u32).wrapping_mul(0x9e37_79b1) >> 23;
            bits[bit as usize / 64] |= 1 << (bit % 64);
        }
        Self(bits)
    }

    fn missing_from(&self, other: &Self) -> usize {
        self.0.iter().zip(other.0).map(|(mine, theirs)| (mine & !theirs).count_ones() as usize).sum()
    }
}

struct Entry {
    length: usize,
    start: usize,
    sentence: usize,
    pairs: Pairs,
}

/// The sentences of a text, prepared once for many quotes.
pub struct SentenceIndex {
    sentences: Vec<Span>,
    chars: Vec<char>,
    by_length: Vec<Entry>,
}

impl SentenceIndex {
    pub fn new(rules: &dyn QuoteRules, text: &str) -> Result<Self> {
        Self::comparing(rules, text, |sentence| sentence)
    }

    /// An index that compares only `part` of each sentence.
    pub(crate) fn comparing(rules: &dyn QuoteRules, text: &str, part: fn(&str) -> &str) -> Result<Self> {
        check_size(text)?;
        let sentences = rules.sentences(text);
        let mut chars = Vec::with_capacity(text.len());
        let mut by_length = Vec::new();
        for (sentence, span) in sentences.iter().enumerate() {
            let (start, compared) = (chars.len(), part(&text[span.clone()]));
            rules.fold(&compared[rules.comparable(compared)], &mut chars, None);
            if chars.len() > start {
                by_length.push(Entry {
                    length: chars.len() - start,
                    start,
                    sentence,
                    pairs: Pairs::of(&chars[start..]),
                });
            }
        }
        by_length.sort_by_cached_key(|entry| entry.length);
        Ok(Self { sentences, chars, by_length })
    }

    /// The quote itself where the text has it as a sentence, or else the closest one, or one of which it is the most.
    pub fn align(&self, rules: &dyn QuoteRules, text: &str, quote: &str, threshold: f64) -> Result<Option<Found>> {
        if !rules.is_quote(quote) {
            return Ok(None);
        } else if let Some(span) = occurrences(text, quote).find(|span| rules.is_sentence(span, &self.sentences)) {
            return Ok(Some(Found { span, ratio: 1.0 }));
        }
        Ok(self.closest(rules, text, quote, threshold)?.or_else(|| self.mostly(verbatim(rules, text, quote)?)))
    }

    /// The sentence that `quoted` covers more than half of.
    fn mostly(&self, quoted: Span) -> Option<Found> {
        let middle = quoted.start.midpoint(quoted.end);
        let span = self.sentences.get(self.sentences.partition_point(|span| span.end <= middle))?.clone();
        let shared = span.end.min(quoted.end).saturating_sub(span.start.max(quoted.start));
        (2 * shared > span.len()).then(|| Found { ratio: ratio(shared, span.len() + quoted.len()), span })
    }

    /// The first sentence with the highest ratio, if that reaches `threshold`.
    pub fn closest(&self, rules: &dyn QuoteRules, text: &str, quote: &str, threshold: f64) -> Result<Option<Found>> {
        if !rules.is_quote(quote) {
            return Ok(None);
        }
        let mut wanted = Vec::with_capacity(quote.len());
        rules.fold(&quote[rules.comparable(quote)], &mut wanted, None);
        let lcs = LazyCell::new(|| BatchComparator::new(wanted.iter().copied()));
        let mut matcher = Matcher::new(rules, self.chars.len());
        let mut best: Option<(f64, usize)> = None;
        for (rank, (bound, entry)) in self.candidates(&wanted, threshold).into_iter().enumerate() {
            let wins = |ratio: f64| {
                ratio > 0.0
                    && ratio >= threshold
                    && best.is_none_or(|(top, at)| ratio > top || (ratio == top && entry.sentence < at))
            };
            let (chars, total) = (&self.chars[entry.start..][..entry.length], wanted.len() + entry.length);
            if !wins(bound) {
                continue;
            }
            // The likeliest candidate usually wins, so it is not worth the set-up of the LCS bound.
            if rank > 0 {
                matcher.spend(entry.length * (1 + wanted.len() / 64))?;
                if !wins(ratio(lcs.similarity(chars.iter().copied()) / 2, total)) {
                    continue;
                }
            }
            let actual = ratio(matcher.matched(&wanted, chars)?, total);
            if wins(actual) && rules.agrees(quote, &text[self.sentences[entry.sentence].clone()]) {
                best = Some((actual, entry.sentence));
            }
        }
        Ok(best.map(|(ratio, sentence)| Found { span: self.sentences[sentence].clone(), ratio }))
    }

    /// The entries that may reach `threshold`, each with a bound on its ratio, likeliest first.
    fn candidates(&self, wanted: &[char], threshold: f64) -> Vec<(f64, &Entry)> {
        let (length, pairs) = (wanted.len(), Pairs::of(wanted));
        let in_reach = |entry: &Entry| ratio(length.min(entry.length), length + entry.length) >= threshold;
        let first = self.by_length.partition_point(|entry| entry.length < length && !in_reach(entry));
        let count = self.by_length[first..].partition_point(in_reach);
        let mut candidates: Vec<(f64, &Entry)> = self.by_length[first..first + count]
            .iter()
            .filter_map(|entry| {
                // An unmatched character of the quote breaks at most two of its pairs, and one of the sentence one.
                let matched = (2 * length + entry.length - pairs.missing_from(&entry.pairs)) / 3;
                let bound = ratio(matched.min(length).min(entry.length), length + entry.length);
                (bound >= threshold).then_some((bound, entry))
            })
            .collect();
        candidates.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.sentence.cmp(&b.1.sentence)));
        candidates
    }
}
