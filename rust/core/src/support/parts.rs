//! A claim's clauses as claims of their own, so that different sources can support them.

use super::reading::Reading;
use crate::compare::{Class, Quantity, Token};
use crate::text::Span;

const SUBJECT_TOKENS: usize = 4;

/// A clause too slight to stand alone joins its neighbour, and one with no subject borrows that of the first.
pub fn of(claim: &Reading) -> Vec<String> {
    let mut spans: Vec<Span> = Vec::new();
    let mut is_waiting = false;
    for (at, clause) in claim.clauses.iter().enumerate() {
        let count = |class| claim.clause_tokens(at).iter().filter(|token| token.class == class).count();
        let has_amount =
            claim.figures.iter().any(|figure| figure.clause == at && matches!(figure.quantity, Quantity::Amount(_)));
        let is_slight = 3 * count(Class::Word) + count(Class::Han) < if has_amount { 4 } else { 9 };
        match spans.last_mut() {
            Some(last) if is_waiting || is_slight => last.end = clause.tokens.end,
            _ => spans.push(clause.tokens.clone()),
        }
        is_waiting = is_slight && !has_amount && (is_waiting || at == 0);
    }
    let names_it = |token: &Token| matches!(token.class, Class::Name | Class::Han) && token.concept.is_none();
    let first = claim.tokens.iter().position(names_it).unwrap_or(0);
    let subject =
        first..first + claim.tokens[first..].iter().take(SUBJECT_TOKENS).take_while(|token| names_it(token)).count();
    let bytes = |tokens: &Span| claim.tokens[tokens.start].span().start..claim.tokens[tokens.end - 1].span().end;
    let as_claim = |span: Span| {
        let own = bytes(&span);
        let has_subject =
            claim.tokens[span.start].class == Class::Name || claim.names.iter().any(|name| name.start == own.start);
        let borrows = !subject.is_empty() && subject.end <= span.start && !has_subject;
        [if borrows { &claim.text[bytes(&subject)] } else { "" }, &claim.text[own]].join(" ")
    };
    spans.into_iter().map(as_claim).collect()
}
