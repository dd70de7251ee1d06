//! Recognising a restatement. Two texts are one only when nothing but spelling and filler differs.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::{Class, Family, Quantity, Statement};
use crate::facts::Scanner;
use crate::lang::zh;

/// Equal for restatements: the same words and figures in the same order, but for a single date, which may move.
pub fn fingerprint(scanner: &Scanner, text: &str) -> u64 {
    let text = &text[crate::syntax::body(text)];
    let has_noun = memchr::memmem::find(text.as_bytes(), zh::OPTIONAL_NOUN.as_bytes()).is_some();
    let text = &if has_noun { text.replace(zh::OPTIONAL_NOUN, "").into() } else { Cow::from(text) };
    let statement = Statement::of(scanner, text);
    let mut dates = statement.figures.iter().filter(|figure| matches!(figure.quantity, Quantity::Date(_)));
    let only_date = dates.next().filter(|_| dates.next().is_none());
    let mut hasher = FxHasher::default();
    only_date.map(|figure| figure.quantity.key()).hash(&mut hasher);
    for (at, token) in statement.tokens.iter().enumerate() {
        let word = &text[token.span()];
        let before_figure = statement.tokens.get(at + 1).is_some_and(|next| next.class == Class::Figure);
        match (token.class, token.concept) {
            (Class::Filler | Class::Break, _) => {}
            (Class::Function, _) if before_figure && word == "by" => {}
            (Class::Figure, _) if only_date.is_some_and(|figure| figure.token == at) => {}
            // 增至 and 降至 give the level reached, where 增长 and 下降 give the change.
            (_, Some(concept)) if concept.family() == Family::Direction => {
                (concept.key(), word.ends_with('至')).hash(&mut hasher)
            }
            (Class::Word | Class::Name, _) => crate::text::lexicon::word_key(word).hash(&mut hasher),
            _ => token.key.hash(&mut hasher),
        }
    }
    // Signs that no token holds, and the bracketed source, can be all that differs.
    text.chars()
        .filter(|c| matches!(c, '<' | '>' | '≤' | '≥' | '≈' | '↑' | '↓' | '±' | '(' | '?'))
        .for_each(|c| c.hash(&mut hasher));
    hasher.finish()
}
