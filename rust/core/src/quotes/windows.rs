//! The stretch of a text, as long as a quote, that is closest to it.

use std::cmp::Reverse;
use std::sync::OnceLock;

use rapidfuzz::distance::indel::BatchComparator;
use rustc_hash::FxHashMap;

use super::QuoteRules;
use super::ratio::{Matcher, ratio};
use super::{Found, occurrences};
use crate::Result;
use crate::text::limits::check_size;
use crate::text::{Span, char_at};

/// Past this many characters, weighing every window would take too long.
const LONG_QUOTE: usize = 400;
const SEED: usize = 8;
/// For each character.
const STEPS_TO_SETTLE: usize = 100;

/// The folded characters of a text and their offsets, made when a quote is first not verbatim.
#[derive(Default)]
pub struct WindowIndex(OnceLock<(Vec<char>, Vec<usize>)>);

impl WindowIndex {
    /// The first window with the highest ratio, if that reaches `percent`.
    pub fn closest(&self, rules: &dyn QuoteRules, text: &str, quote: &str, percent: f64) -> Result<Option<Found>> {
        check_size(text)?;
        if !rules.is_quote(quote) {
            return Ok(None);
        }
        if let Some(span) = verbatim(rules, text, quote) {
            return Ok(Some(Found { span, ratio: 1.0 }));
        }
        let (chars, offsets) = self.0.get_or_init(|| {
            let (mut chars, mut offsets) = (Vec::new(), Vec::new());
            rules.fold(text, &mut chars, Some(&mut offsets));
            (chars, offsets)
        });
        let mut wanted = Vec::new();
        rules.fold(quote, &mut wanted, None);
        let length = wanted.len();
        let Some(needed) = (1..=length).find(|&matched| ratio(matched, 2 * length) * 100.0 >= percent) else {
            return Ok(None);
        };
        let mut matcher = Matcher::new(rules, chars.len());
        let mut best: Option<((usize, Reverse<usize>), Found)> = None;
        let windows = if length > LONG_QUOTE && !rules.is_exhaustive() {
            Vec::from_iter(seeded_window(&wanted, chars, length - needed).map(|window| (length, window)))
        } else {
            let likely = likely_windows(&wanted, chars, needed, &mut matcher)?.into_iter();
            likely.map(|(Reverse(bound), start)| (bound, start..start + length)).collect()
        };
        // Where the quote stands word for word and was refused, a window that is a little off must not let it in.
        let refused: Vec<Span> = occurrences(text, quote).collect();
        for (bound, window) in windows {
            let (start, last, total) = (window.start, offsets[window.end - 1], length + window.len());
            let wins = |matched| {
                ratio(matched, total) * 100.0 >= percent
                    && matched > 0
                    && best.as_ref().is_none_or(|(top, _)| (matched, Reverse(start)) > *top)
            };
            if !wins(bound) {
                break;
            } else if refused.iter().any(|span| span.start <= last && offsets[start] < span.end) {
                continue;
            }
            let matched = matcher.matched(&wanted, &chars[window])?;
            if wins(matched) {
                matcher.spend(STEPS_TO_SETTLE * length)?;
                if let Some(span) = rules.settle(text, offsets[start]..last + char_at(text, last).len_utf8(), quote) {
                    best = Some(((matched, Reverse(start)), Found { span, ratio: ratio(matched, total) }));
                }
            }
        }
        Ok(best.map(|(_, found)| found))
    }
}

pub(crate) fn verbatim(rules: &dyn QuoteRules, text: &str, quote: &str) -> Option<Span> {
    occurrences(text, quote).find_map(|found| rules.settle(text, found, quote))
}

/// The starts of the windows whose LCS with the quote reaches `needed`, with that LCS, best first.
fn likely_windows(
    wanted: &[char],
    chars: &[char],
    needed: usize,
    matcher: &mut Matcher,
) -> Result<Vec<(Reverse<usize>, usize)>> {
    let comparator = BatchComparator::new(wanted.iter().copied());
    let mut likely = Vec::new();
    let mut start = 0;
    while let Some(window) = chars.get(start..start + wanted.len()) {
        matcher.spend(wanted.len() * (1 + wanted.len() / 64))?;
        let lcs = comparator.similarity(window.iter().copied()) / 2;
        if lcs >= needed {
            likely.push((Reverse(lcs), start));
        }
        // Moving a window by one character changes its LCS by at most one.
        start += needed.saturating_sub(lcs).max(1);
    }
    likely.sort_unstable();
    Ok(likely)
}

/// Where most of a long quote's short runs of characters turn up, from the first of them to the last.
/// Words that were added or dropped may shift a run by `slack`.
fn seeded_window(wanted: &[char], chars: &[char], slack: usize) -> Option<Span> {
    let mut seeds: FxHashMap<&[char], Option<usize>> = FxHashMap::default();
    for (run, offset) in wanted.chunks_exact(SEED).zip((0..).step_by(SEED)) {
        // A run that the quote repeats says nothing of where it starts.
        seeds.entry(run).and_modify(|own| *own = None).or_insert(Some(offset));
    }
    // Each as the end of the quote that it implies, and its place in the quote.
    let hit = |(at, run): (usize, &[char])| seeds.get(run)?.map(|offset| (at + wanted.len() - offset, offset));
    let mut hits: Vec<(usize, usize)> = chars.windows(SEED).enumerate().filter_map(hit).collect();
    hits.sort_unstable();
    let within_slack = |first: usize| first..hits.partition_point(|&(end, _)| end <= hits[first].0 + 2 * slack);
    let cluster = &hits[(0..hits.len()).rev().map(within_slack).max_by_key(Span::len)?];
    // Chance gives single hits, so the ends are set by those that another bears out.
    let borne_out = || cluster.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1).flatten();
    let (first, last) = (borne_out().min_by_key(|hit| hit.1)?, borne_out().max_by_key(|hit| hit.1)?);
    let is_dense = borne_out().count() * SEED >= wanted.len() / 10;
    Some(first.0.saturating_sub(wanted.len())..last.0.min(chars.len())).filter(|span| is_dense && !span.is_empty())
}
