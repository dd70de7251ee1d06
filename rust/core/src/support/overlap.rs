//! Shared words as a score from 0 to 1, on which 0.5 is the bar for support.
//!
//! The weights were chosen on the public attribution data that `benches/quality.py` scores.

use super::claim::Claim;
use crate::compare::Class;

/// Each share is of the claim's weighted terms.
pub struct Overlap {
    pub in_sentence: f32,
    pub in_source: f32,
    pub phrases: f32,
    /// How many of the claim's names the source never mentions.
    pub strangers: usize,
    pub source_bytes: usize,
}

struct Weights {
    sentence: f32,
    phrases: f32,
    /// What a figure counts for beside the terms. The checks make sure that the source has it.
    figure: f32,
    bar: f32,
    /// A long source holds more of any claim by chance, and so does any source of a short claim.
    long_source: f32,
    short_claim: f32,
}

/// Characters recur by chance far more than words do, so the Chinese bar is the higher.
const CHINESE: Weights =
    Weights { sentence: 0.15, phrases: 0.15, figure: 4.0, bar: 0.56, long_source: 0.0, short_claim: 0.2 };
const ENGLISH: Weights =
    Weights { sentence: 0.0, phrases: 0.45, figure: 2.0, bar: 0.16, long_source: 0.04, short_claim: 0.35 };
const STRANGER_PENALTY: f32 = 0.06;
const SHORT_SOURCE_BYTES: f32 = 1000.0;
/// Claims count as short below the first number of terms, and as shortest at the second.
const SHORT_CLAIM_TERMS: (f32, f32) = (9.0, 3.0);

impl Overlap {
    pub fn score(&self, claim: &Claim) -> f32 {
        let count = |class| claim.reading.tokens.iter().filter(|token| token.class == class).count();
        let weights = if count(Class::Han) > count(Class::Word) { CHINESE } else { ENGLISH };
        let words = (1.0 - weights.sentence - weights.phrases) * self.in_source
            + weights.sentence * self.in_sentence
            + weights.phrases * self.phrases;
        let figures = weights.figure
            * claim.reading.figures.iter().filter(|figure| !figure.quantity.is_weak()).count().min(3) as f32;
        let shared =
            (words * claim.total + figures) / (claim.total + figures) - STRANGER_PENALTY * self.strangers.min(2) as f32;
        let (longest, shortest) = SHORT_CLAIM_TERMS;
        let bar = weights.bar
            + weights.long_source * (self.source_bytes as f32 / SHORT_SOURCE_BYTES).max(1.0).ln()
            + weights.short_claim * ((longest - claim.terms.len() as f32) / (longest - shortest)).clamp(0.0, 1.0);
        match self.in_source > 0.0 {
            true if shared >= bar => (0.5 + 0.5 * (shared - bar) / (1.0 - bar)).min(1.0),
            true => (0.5 * shared / bar).max(0.0),
            false => 0.0,
        }
    }
}
