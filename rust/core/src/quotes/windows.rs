//! The stretch of a text, as long as a quote, that is closest to it.

use std::cmp::Reverse;
use std::sync::OnceLock;

use rapidfuzz::distance::indel::BatchComparator;

use super::QuoteRules;
use super::ratio::{Matcher, ratio};
use super::{Found, occurrences};
use crate::Result;
use crate::text::char_at;
use crate::text::limits::check_size;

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
        let mut matcher = Matcher::new(rules.autojunk());
        let mut best: Option<((usize, Reverse<usize>), Found)> = None;
        for (Reverse(bound), start) in likely_windows(&wanted, chars, needed, &mut matcher)? {
            let wins =
                |matched| matched >= needed && best.as_ref().is_none_or(|(top, _)| (matched, Reverse(start)) > *top);
            if !wins(bound) {
                break;
            }
            let matched = matcher.matched(&wanted, &chars[start..start + length])?;
            let last = offsets[start + length - 1];
            if wins(matched) {
                matcher.spend(100 * length)?;
                if let Some(span) = rules.settle(text, offsets[start]..last + char_at(text, last).len_utf8(), quote) {
                    best = Some(((matched, Reverse(start)), Found { span, ratio: ratio(matched, 2 * length) }));
                }
            }
        }
        Ok(best.map(|(_, found)| found))
    }
}

pub(crate) fn verbatim(rules: &dyn QuoteRules, text: &str, quote: &str) -> Option<crate::text::Span> {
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
