//! What each fact of a sentence is worth.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::weights::Weights;
use crate::compare::Quantity;
use crate::document::Role;
use crate::facts::Kind;
use crate::facts::{Dimension, Fact, Value};
use crate::lang::{en, zh};
use crate::text::hash_of;

/// A fact as the ranking sees it.
#[derive(Clone, Copy)]
pub struct Gain {
    pub key: u32,
    pub worth: f32,
    pub is_figure: bool,
}

/// Facts that are parted by no more than this are items of a list.
const LIST_GAP_BYTES: usize = 9;
// The data has no labels for these three, so they are not fitted.
const FINDING_WORTH: f32 = 0.8;
const TIME_WORTH: f32 = 0.1;
const CITATION_WORTH: f32 = 0.05;

/// Each further fact of one kind and unit is worth less: a list of years says less than a date, a sum and a share.
/// The cells of a row do not fade, since each answers to its own column.
pub fn add_gains(gains: &mut Vec<Gain>, text: &str, facts: &[Fact], role: Role, weights: &Weights) {
    let (mut faded, mut last_end) = ([0.0; 32], 0);
    gains.extend(facts.iter().map(|fact| {
        let class = match fact.value {
            Value::Amount(amount) => Kind::NAMES.len() + amount.unit.dimension() as usize,
            _ => fact.kind as usize,
        };
        let is_listed = fact.span.start <= std::mem::replace(&mut last_end, fact.span.end) + LIST_GAP_BYTES;
        let step = if is_listed { weights.in_list } else { weights.apart };
        faded[class] += if faded[class] == 0.0 {
            1.0
        } else if role == Role::Row {
            0.0
        } else {
            step
        };
        let figure = Quantity::of(&fact.value).next();
        let key = figure.map_or_else(|| hash_of(&text[fact.span.clone()]), |quantity| quantity.key());
        Gain {
            key: (key ^ key >> 32) as u32,
            worth: worth(text, fact, weights) / faded[class],
            is_figure: figure.is_some(),
        }
    }));
}

/// The gain of a sentence that states a result or a decision.
pub fn finding(text: &str) -> Option<Gain> {
    static CUES: LazyLock<AhoCorasick> =
        LazyLock::new(|| AhoCorasick::new(en::FINDINGS.iter().chain(zh::FINDINGS)).expect("the list is small"));
    CUES.is_match(text).then(|| Gain { key: hash_of(text) as u32, worth: FINDING_WORTH, is_figure: false })
}

fn worth(text: &str, fact: &Fact, weights: &Weights) -> f32 {
    match (fact.kind, fact.value) {
        (_, Value::Amount(amount)) => match amount.unit.dimension() {
            _ if amount.weak => weights.weak,
            Dimension::Money | Dimension::Ratio | Dimension::Points => weights.money,
            _ if text.as_bytes()[fact.span.clone()].iter().any(u8::is_ascii_digit) => 1.0,
            _ => weights.in_words,
        },
        (Kind::Date, _) => weights.date,
        (Kind::Entity, _) => weights.entity,
        (Kind::Time, _) => TIME_WORTH,
        (Kind::Citation, _) => CITATION_WORTH,
        (Kind::Number, _) => 0.0,
    }
}
