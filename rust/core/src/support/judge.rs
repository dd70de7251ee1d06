//! How far one source bears a claim out.

use std::cell::LazyCell;

use super::Match;
use super::checks::{Objection, Passage, check};
use super::claim::{Claim, MAX_TERMS, Mask};
use super::index::{Index, Source};
use super::overlap::Overlap;
use super::reading::Reading;
use super::terms;
use crate::document::Role;
use crate::facts::Scanner;
use crate::text::Span;

const CANDIDATES: usize = 6;
const PASSAGE_SENTENCES: usize = 3;
/// What a sentence must add to the claim's coverage to be worth quoting.
const WORTH_QUOTING: f32 = 0.08;

const WHOLE: f32 = 0.8;

/// The sentences of a source that are closest to a claim, before any check.
pub struct Closest {
    pub source: usize,
    /// The closest, then those that add most to it.
    chosen: Vec<u32>,
    candidates: Vec<u32>,
    /// How likely it is, going by shared words alone, that the source supports the claim.
    pub score: f32,
    pub coverage: f32,
    /// Whether the passage has so many of the claim's terms that no other source need hold the rest.
    pub is_whole: bool,
    in_one_sentence: bool,
}

pub struct Judge<'a> {
    pub index: &'a Index,
    pub scanner: &'a Scanner,
    pub claim: &'a Claim,
}

impl Judge<'_> {
    fn mask(&self, source: &Source, sentence: u32) -> Mask {
        source
            .above(sentence)
            .chain([sentence])
            .fold(Mask::default(), |mask, at| mask | self.claim.mask(self.index.terms(at)))
    }

    fn mentions(&self, source: &Source, key: u64, id: Option<u32>) -> bool {
        !self.index.holders(id, &source.sentences).is_empty() || source.about(self.scanner).has(key)
    }

    /// With `within`, only the sentences that overlap that span of the source count.
    pub fn closest(&self, position: usize, within: Option<&Span>) -> Option<Closest> {
        let (claim, source) = (self.claim, &self.index.sources[position]);
        let range = within.map_or(source.sentences.clone(), |span| {
            source.sentence_at(span.start)
                ..(source.sentence_at(span.end.saturating_sub(1)) + 1).min(source.sentences.end)
        });
        let mut candidates = if within.is_some() { Vec::new() } else { claim.search(self.index, &range, CANDIDATES) };
        if candidates.is_empty() {
            candidates.extend(range.clone().take(CANDIDATES));
        }
        let digit_share = |sentence: u32| {
            let held =
                claim.digits.iter().filter(|id| id.is_some_and(|id| self.index.terms(sentence).contains(&id))).count();
            held as f32 / claim.digits.len().max(1) as f32
        };
        let mut masks: Vec<(u32, Mask)> =
            candidates.iter().map(|&sentence| (sentence, self.mask(source, sentence))).collect();
        let merit = |&(sentence, mask): &(u32, Mask)| {
            claim.coverage(mask) + 0.25 * digit_share(sentence)
                - if source.segment(sentence).role == Role::Context { 0.2 } else { 0.0 }
        };
        let (anchor, mut covered) =
            masks.iter().rev().map(|entry| (merit(entry), *entry)).max_by(|a, b| a.0.total_cmp(&b.0))?.1;
        let in_sentence = claim.coverage(covered);

        for neighbour in [anchor.wrapping_sub(1), anchor + 1].into_iter().filter(|at| range.contains(at)) {
            if !candidates.contains(&neighbour) {
                candidates.push(neighbour);
                masks.push((neighbour, self.mask(source, neighbour)));
            }
        }
        let mut chosen = vec![anchor];
        while chosen.len() < PASSAGE_SENTENCES {
            let gains = masks
                .iter()
                .map(|&(sentence, mask)| (claim.coverage(covered | mask) - claim.coverage(covered), sentence, mask));
            let Some((_, sentence, mask)) =
                gains.filter(|gain| gain.0 >= WORTH_QUOTING).max_by(|a, b| a.0.total_cmp(&b.0))
            else {
                break;
            };
            chosen.push(sentence);
            covered = covered | mask;
        }
        let titled = claim.mask_where(|_, term| source.about(self.scanner).has(term.key));
        let seen = masks.iter().fold(titled, |seen, &(_, mask)| seen | mask);
        let mentioned =
            seen | claim.mask_where(|slot, term| !seen.has(slot) && self.mentions(source, term.key, term.id));
        let in_source = claim.coverage(mentioned);
        let overlap = Overlap {
            in_sentence,
            in_source,
            phrases: self.phrase_share(&candidates),
            strangers: claim
                .terms
                .iter()
                .enumerate()
                .filter(|&(slot, term)| term.is_name && !mentioned.has(slot))
                .count(),
            source_bytes: source.text.len(),
        };
        Some(Closest {
            source: position,
            score: overlap.score(claim),
            coverage: claim.coverage(covered | titled),
            in_one_sentence: covered == mentioned && chosen.len() == 1 && digit_share(anchor) == 1.0,
            is_whole: (covered | titled).len() as f32 >= WHOLE * claim.terms.len() as f32,
            chosen,
            candidates,
        })
    }

    /// The share of the claim's neighbouring terms that also stand close together in one of `sentences`.
    fn phrase_share(&self, sentences: &[u32]) -> f32 {
        const REACH: usize = 3;
        let mut together = Mask::default();
        for &sentence in sentences {
            let mut places = [u16::MAX; MAX_TERMS];
            self.claim
                .slots_in(self.index.terms(sentence))
                .for_each(|(place, slot)| places[slot] = place.min(60_000) as u16);
            let close = |&slot: &usize| {
                places[slot] != u16::MAX && usize::from(places[slot].abs_diff(places[slot - 1])) <= REACH
            };
            (1..self.claim.terms.len()).filter(close).for_each(|slot| together.set(slot));
        }
        if self.claim.terms.len() < 2 { 1.0 } else { together.len() as f32 / (self.claim.terms.len() - 1) as f32 }
    }

    /// The match that the closest sentences make, and what speaks against it, if anything does.
    pub fn check(&self, closest: &Closest) -> (Match, Option<Objection>) {
        let (index, source) = (self.index, &self.index.sources[closest.source]);
        let anchor = closest.chosen[0];
        let is_lacking = |&&id: &&Option<u32>| id.is_some_and(|id| !index.terms(anchor).contains(&id));
        let with_digits = self
            .claim
            .digits
            .iter()
            .filter(is_lacking)
            .flat_map(|&id| index.holders(id, &source.sentences).iter().take(3));
        // A sentence that has all of the claim leaves no room for a rival that fits better.
        let rivals = if closest.in_one_sentence { 1 } else { closest.candidates.len() };
        let mut sentences: Vec<u32> = Vec::new();
        for &sentence in closest.chosen.iter().chain(&closest.candidates[..rivals]).chain(with_digits) {
            sentences.extend((!sentences.contains(&sentence)).then_some(sentence));
        }
        let near = LazyCell::new(|| {
            source
                .above(anchor)
                .chain(anchor.saturating_sub(1).max(source.sentences.start)..=anchor)
                .collect::<Vec<u32>>()
        });
        let readings: Vec<&Reading> =
            sentences.iter().map(|&sentence| index.reading(self.scanner, source, sentence)).collect();
        let passage = Passage {
            shares: readings.iter().map(|reading| terms::share(&self.claim.reading.terms, &reading.terms)).collect(),
            sentences: readings,
            about: source.about(self.scanner),
            mentions: &|key| {
                self.mentions(source, key, index.id(key))
                    || source
                        .about(self.scanner)
                        .text
                        .split(|c: char| !c.is_ascii_digit())
                        .any(|digits| crate::compare::Token::code(digits) == key)
            },
            is_near: &|key| {
                source.about(self.scanner).has(key)
                    || index.id(key).is_some_and(|id| near.iter().any(|&at| index.terms(at).contains(&id)))
            },
        };
        let (quoted, objection) = match check(&self.claim.reading, &passage) {
            Ok(givers) => {
                let givers: Vec<u32> = givers.into_iter().map(|at| sentences[at]).collect();
                // The quote is one stretch of text, so it is built around a sentence that gives a figure.
                let center = if givers.is_empty() || givers.contains(&anchor) { anchor } else { givers[0] };
                let around = closest
                    .chosen
                    .iter()
                    .chain(&givers)
                    .copied()
                    .filter(|at| at.abs_diff(center) < PASSAGE_SENTENCES as u32);
                (around.fold((center, center), |(first, last), at| (first.min(at), last.max(at))), None)
            }
            Err((objection, at)) => ((sentences[at], sentences[at]), Some(objection)),
        };
        let span = source.segment(quoted.0).span().start..source.segment(quoted.1).span().end;
        (Match { source: closest.source, span, score: closest.score }, objection)
    }

    /// The closest sentence with its neighbours and context, for a model to read.
    pub fn excerpt(&self, closest: &Closest) -> Vec<Span> {
        let source = &self.index.sources[closest.source];
        let anchor = closest.chosen[0];
        let around = (anchor.saturating_sub(1)..=anchor + 1).filter(|at| source.sentences.contains(at));
        let mut sentences: Vec<u32> =
            around.chain(closest.chosen.iter().copied()).chain(source.above(anchor)).collect();
        sentences.sort_unstable();
        sentences.dedup();
        sentences.into_iter().map(|at| source.segment(at).span()).collect()
    }
}
