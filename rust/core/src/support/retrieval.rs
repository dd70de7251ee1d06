//! Finding the sentences that share the most with a claim, by the idf of its terms.

use std::ops::Range;

use super::index::{Index, Source};
use super::policy;
use super::reading::Reading;
use crate::compare::tokenize;
use crate::compare::{Shape, Terms};

const MAX_TERMS: usize = 256;
/// The rarest terms are looked up first, until they have led to this many sentences. Digits are always looked up,
/// as far as the second limit, since they alone tell look-alikes apart.
const MAX_POSTINGS: usize = 1000;
const MAX_DIGIT_POSTINGS: usize = 20_000;

/// A sentence with this share of the terms may fit a claim better than the closest one.
const RIVAL_SHARE: f32 = 0.7;

pub struct Term {
    key: u64,
    id: Option<u32>,
    shape: Shape,
    /// Part of a figure. It helps to find a sentence, but values decide whether that agrees.
    in_figure: bool,
}

pub struct Query {
    terms: Vec<Term>,
    whole: Option<u32>,
}

/// Scores by sentence, kept between searches so that a search costs only what it reads.
#[derive(Default)]
pub struct Accumulator {
    scores: Vec<f32>,
}

/// Shares of a claim's weighted words, which do not depend on the other sources.
#[derive(Debug, Clone, Copy, Default)]
pub struct Overlap {
    /// In the best three sentences together.
    pub in_passage: f32,
    pub in_source: f32,
    /// Of neighbouring words, those that are also close together in one sentence.
    pub in_phrases: f32,
    /// The weight of the words that the source never has.
    pub unseen: f32,
}

/// What one source has for a claim.
#[derive(Debug, Clone, Default)]
pub struct Retrieved {
    /// The closest first.
    pub sentences: Vec<u32>,
    /// The share of the claim's terms that the closest has.
    pub closest_share: f32,
    pub overlap: Overlap,
}

impl Query {
    pub fn new(index: &Index, claim: &Reading) -> Self {
        let (mut terms, mut stream) = (Vec::<Term>::new(), Terms::default());
        let mut figures = claim.words.iter().filter(|word| word.figure.is_some()).peekable();
        tokenize(&claim.text, 0..claim.text.len(), |token| {
            while figures.next_if(|figure| figure.span().end <= token.span().start).is_some() {}
            let in_figure = figures.peek().is_some_and(|figure| figure.span().start <= token.span().start);
            stream.push(&token, |key, shape| {
                if terms.len() < MAX_TERMS && terms.iter().all(|term| term.key != key) {
                    terms.push(Term { key, id: index.id(key), shape, in_figure });
                }
            });
        });
        terms.sort_by_key(|term| term.in_figure);
        Self { terms, whole: index.id(stream.whole()) }
    }

    /// Up to `count` sentences within `range`, best first.
    pub fn search(&self, index: &Index, range: &Range<u32>, count: usize, accumulator: &mut Accumulator) -> Vec<u32> {
        let mut lists: Vec<(&[u32], Shape)> = (self.terms.iter().map(|term| (term.id, term.shape)))
            .chain([(self.whole, Shape::Digits)])
            .map(|(id, shape)| (index.postings(id, range), shape))
            .filter(|(postings, _)| !postings.is_empty())
            .collect();
        lists.sort_by_key(|(postings, _)| postings.len());
        if accumulator.scores.len() < range.len() {
            accumulator.scores = vec![0.0; range.len()];
        }
        let (scores, mut found, mut read) = (&mut accumulator.scores, Vec::new(), 0);
        let is_copied = !index.postings(self.whole, range).is_empty();
        for (postings, shape) in lists {
            let limit = if shape == Shape::Digits && !is_copied { MAX_DIGIT_POSTINGS } else { MAX_POSTINGS };
            if read > 0 && read + postings.len() > limit {
                continue;
            }
            read += postings.len();
            let weight = idf(postings.len(), range.len()) * shape.weight();
            for &sentence in &postings[..postings.len().min(MAX_DIGIT_POSTINGS)] {
                let score = &mut scores[(sentence - range.start) as usize];
                if *score == 0.0 {
                    found.push(sentence);
                }
                *score += weight;
            }
        }
        // The bits of a positive float sort as it does.
        let mut ranked: Vec<(u32, u32)> = found
            .into_iter()
            .map(|at| (!std::mem::take(&mut scores[(at - range.start) as usize]).to_bits(), at))
            .collect();
        if ranked.len() > count {
            ranked.select_nth_unstable(count);
            ranked.truncate(count);
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, sentence)| sentence).collect()
    }

    /// Whether a sentence has the claim's content and no other, in the same order.
    pub fn is_whole_of(&self, index: &Index, sentence: u32) -> bool {
        self.whole.is_some_and(|whole| index.terms(sentence).contains(&whole))
    }

    /// The weight of the terms that a sentence of a source has, and that the `covered` sentences lack.
    pub fn gain(&self, index: &Index, source: usize, sentence: u32, covered: &[u32]) -> f32 {
        let range = &index.sources[source].sentences;
        let is_in = |sentence: u32, term: &Term| term.id.is_some_and(|id| index.terms(sentence).contains(&id));
        let new = self.terms.iter().filter(|term| is_in(sentence, term) && !covered.iter().any(|&at| is_in(at, term)));
        new.map(|term| term.shape.weight() * idf(index.postings(term.id, range).len(), range.len())).sum()
    }

    /// For each of its terms, where in a sentence it first stands.
    fn places(&self, index: &Index, sentence: u32) -> Vec<Option<u16>> {
        let ids = index.terms(sentence);
        self.terms
            .iter()
            .map(|term| term.id.and_then(|own| ids.iter().position(|&id| id == own)).map(|place| place as u16))
            .collect()
    }

    /// The sentences of one source that are worth reading for the claim, and how much of it they have.
    pub fn retrieve(&self, index: &Index, source: &Source, accumulator: &mut Accumulator) -> Retrieved {
        let closest = self.search(index, &source.sentences, policy::CLOSEST_SENTENCES, accumulator);
        self.retrieve_among(index, source, closest, true)
    }

    /// With `may_add`, a term that none of the `closest` has brings in the nearest sentence that has it.
    pub fn retrieve_among(&self, index: &Index, source: &Source, closest: Vec<u32>, may_add: bool) -> Retrieved {
        let postings: Vec<&[u32]> = self.terms.iter().map(|term| index.postings(term.id, &source.sentences)).collect();
        let mut places: Vec<_> = closest.iter().map(|&sentence| self.places(index, sentence)).collect();
        let overlap = self.overlap(index, source, &closest, &places, &postings);
        // A sentence that adds no term can still be the better fit, or give the other figure of a sum.
        let has_figures = self.terms.iter().any(|term| term.in_figure);
        let count = |places: &[Option<u16>]| places.iter().flatten().count();
        let is_worth_reading = |at: usize| {
            let adds = |slot: usize| {
                self.terms[slot].shape != Shape::Han
                    && places[at][slot].is_some()
                    && places[..at].iter().all(|earlier| earlier[slot].is_none())
            };
            let is_rival = count(&places[at]) as f32
                >= RIVAL_SHARE * if has_figures { count(&places[0]) / 2 } else { self.terms.len() } as f32;
            at == 0 || !may_add || is_rival || (0..self.terms.len()).any(adds)
        };
        let mut sentences: Vec<u32> =
            (0..closest.len()).filter(|&at| is_worth_reading(at)).map(|at| closest[at]).collect();
        let closest_share = places.first().map_or(0.0, |best| count(best) as f32 / self.terms.len().max(1) as f32);
        for (slot, postings) in postings.iter().enumerate().filter(|_| may_add && !closest.is_empty()) {
            if self.terms[slot].shape != Shape::Han
                && places.len() < closest.len() + policy::FURTHER_SENTENCES
                && places.iter().all(|places| places[slot].is_none())
            {
                let after = postings.partition_point(|&at| at < closest[0]);
                let around = &postings[after.saturating_sub(1)..postings.len().min(after + 1)];
                if let Some(&nearest) = around.iter().min_by_key(|at| at.abs_diff(closest[0])) {
                    sentences.push(nearest);
                    places.push(self.places(index, nearest));
                }
            }
        }
        Retrieved { sentences, closest_share, overlap }
    }

    fn overlap(
        &self,
        index: &Index,
        source: &Source,
        sentences: &[u32],
        places: &[Vec<Option<u16>>],
        postings: &[&[u32]],
    ) -> Overlap {
        const REACH: u16 = 3;
        const PASSAGE_SENTENCES: usize = 3;
        let words = &self.terms[..self.terms.partition_point(|term| !term.in_figure)];
        let rarest = idf(1, source.sentences.len());
        let weight_of = |(term, postings): (&Term, &&[u32])| {
            term.shape.weight() * if postings.len() > 1 { idf(postings.len(), source.sentences.len()) } else { rarest }
        };
        let weights: Vec<f32> = words.iter().zip(postings).map(weight_of).collect();
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);

        let mut covered: Vec<bool> = words.iter().map(|term| source.title_has(term.key)).collect();
        let seen = sum_where(&weights, |slot| covered[slot] || !postings[slot].is_empty());
        for above in sentences.first().into_iter().flat_map(|&best| source.above(best)) {
            covered.iter_mut().zip(self.places(index, above)).for_each(|(covered, place)| *covered |= place.is_some());
        }
        for _ in 0..PASSAGE_SENTENCES.min(places.len()) {
            let gain = |places: &&Vec<Option<u16>>| {
                sum_where(&weights, |slot| !covered[slot] && places[slot].is_some()).to_bits()
            };
            if let Some(best) = places.iter().max_by_key(gain) {
                covered.iter_mut().zip(best).for_each(|(covered, place)| *covered |= place.is_some());
            }
        }
        let are_close = |slot: usize| {
            places.iter().any(|places| places[slot - 1].zip(places[slot]).is_some_and(|(a, b)| a.abs_diff(b) <= REACH))
        };
        let pairs = (1..words.len()).filter(|&slot| are_close(slot)).count();
        Overlap {
            in_passage: sum_where(&weights, |slot| covered[slot]) / total,
            in_source: seen / total,
            in_phrases: if words.len() < 2 { seen / total } else { pairs as f32 / (words.len() - 1) as f32 },
            unseen: (total - seen).max(0.0) / rarest,
        }
    }
}

fn sum_where(weights: &[f32], counts: impl Fn(usize) -> bool) -> f32 {
    weights.iter().enumerate().fold(0.0, |sum, (slot, weight)| if counts(slot) { sum + weight } else { sum })
}

/// Whether a source has every term of some words, in its text or its title.
pub fn mentions(index: &Index, source: &Source, words: &str) -> bool {
    let (mut stream, mut has_all) = (Terms::default(), true);
    tokenize(words, 0..words.len(), |token| {
        stream.push(&token, |term, _| {
            has_all &= !index.postings(index.id(term), &source.sentences).is_empty() || source.title_has(term)
        })
    });
    has_all
}

/// Depends on the share of sentences that have a term, not their number, so one scale suits any collection.
fn idf(frequency: usize, sentences: usize) -> f32 {
    (1.0 + 1.0 / (0.01 + frequency as f32 / (sentences + 30) as f32)).ln()
}
