//! The one comparison of figures and polarity, shared by dedup, quote alignment and attribution.

mod figures;
mod tokens;
mod vocabulary;

pub use figures::{Figure, Quantity};
pub use tokens::{Class, Token, tokenize};
pub use vocabulary::{Concept, Family};

use crate::facts::Scanner;
use crate::score::Kind;
use crate::text::Span;

/// A text as tokens and figures. Citation marks and addresses are left out.
#[derive(Default)]
pub struct Statement {
    pub tokens: Vec<Token>,
    pub figures: Vec<Figure>,
    pub names: Vec<Span>,
}

impl Statement {
    pub fn of(scanner: &Scanner, text: &str) -> Self {
        let mut statement = Self { tokens: Vec::with_capacity(text.len() / 3), ..Self::default() };
        let mut done = 0;
        scanner.scan(text, |fact| {
            if fact.kind == Kind::Entity {
                statement.names.push(fact.span);
            } else if matches!(fact.kind, Kind::Number | Kind::Date | Kind::Citation) {
                tokenize(text, done..fact.span.start, |token| statement.tokens.push(token));
                done = fact.span.end;
                for quantity in Quantity::of(&fact.value) {
                    statement.figures.push(Figure { quantity, token: statement.tokens.len() });
                    statement.tokens.push(Token::new(quantity.key(), Class::Figure, fact.span.clone()));
                }
            }
        });
        tokenize(text, done..text.len(), |token| statement.tokens.push(token));
        statement
    }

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
pub fn differ_by_prefix(a: &[Token], b: &[Token]) -> bool {
    let has = |tokens: &[Token], key: u64| tokens.iter().any(|token| token.key as u32 == key as u32);
    let negates = |a: &[Token], b: &[Token]| {
        let mut prefixed = a.iter().filter(|token| token.without_prefix != 0).take(16);
        prefixed.any(|token| {
            has(b, token.without_prefix.into()) && !has(b, token.key) && !has(a, token.without_prefix.into())
        })
    };
    negates(a, b) || negates(b, a)
}
