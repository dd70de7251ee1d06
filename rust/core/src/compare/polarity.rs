//! Whether two texts with nearly the same words agree in their figures, directions and negations.

use super::statement::Statement;
use super::tokens::{Class, Token};
use super::vocabulary::{Concept, Family};

impl Statement {
    /// What a rewording may not change, in order: negations, directions and other opposites, and codes such as H100.
    fn commitments(&self) -> impl Iterator<Item = u64> {
        self.tokens.iter().enumerate().filter_map(|(at, token)| match (token.class, token.concept) {
            (Class::Negation, _) => Some(0),
            (Class::Code, _) => {
                let letters = self.tokens[..at]
                    .last()
                    .filter(|before| before.class == Class::Name && before.span().end == token.span().start);
                Some(token.key ^ letters.map_or(0, |letters| letters.key))
            }
            (_, concept) => concept.filter(|concept| concept.family() != Family::Measure).map(Concept::key),
        })
    }

    /// Whether two near-identical texts have the same figures, directions and negations.
    pub fn says_the_same(&self, other: &Self) -> bool {
        let same_figures = self.figures.len() == other.figures.len()
            && self.figures.iter().zip(&other.figures).all(|(a, b)| a.quantity.equals(&b.quantity));
        let measures = |statement: &Self| -> Vec<Concept> {
            statement
                .tokens
                .iter()
                .filter_map(|token| token.concept)
                .filter(|concept| concept.family() == Family::Measure)
                .collect()
        };
        let (mine, theirs) = (measures(self), measures(other));
        same_figures
            && !differ_by_prefix(&self.tokens, &other.tokens)
            && self.commitments().eq(other.commitments())
            && (mine.len() != theirs.len() || mine == theirs)
    }
}

/// Whether one has "likely" where the other has "unlikely".
fn differ_by_prefix(a: &[Token], b: &[Token]) -> bool {
    let has = |tokens: &[Token], key: u64| tokens.iter().any(|token| token.key as u32 == key as u32);
    let negates = |a: &[Token], b: &[Token]| {
        let mut prefixed = a.iter().filter(|token| token.without_prefix != 0).take(16);
        prefixed.any(|token| {
            has(b, token.without_prefix.into()) && !has(b, token.key) && !has(a, token.without_prefix.into())
        })
    };
    negates(a, b) || negates(b, a)
}
