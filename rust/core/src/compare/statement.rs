//! A text as tokens and figures: the form in which two texts are compared.

use super::figures::{Figure, Quantity};
use super::tokens::{Class, Token, tokenize};
use crate::facts::Kind;
use crate::facts::Scanner;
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
}
