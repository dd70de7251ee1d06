//! What each fact of a sentence is worth.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::weights::Weights;
use crate::compare::Quantity;
use crate::document::Role;
use crate::facts::Kind;
use crate::facts::{Dimension, Fact, Value};
use crate::lang::{en, zh};
use crate::text::lexicon::phrases;
use crate::text::{Span, hash_of};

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

/// Where a text has words that state a result or a decision, last first.
pub struct Findings(Vec<Span>);

impl Findings {
    pub fn of(text: &str) -> Self {
        static CUES: LazyLock<AhoCorasick> = LazyLock::new(|| phrases(&[en::FINDINGS, zh::FINDINGS]));
        let mut found: Vec<Span> = CUES.find_iter(text).map(|cue| cue.range()).collect();
        found.reverse();
        Self(found)
    }

    /// To be asked in reading order.
    pub fn are_in(&mut self, sentence: &Span) -> bool {
        while self.0.pop_if(|cue| cue.start < sentence.start).is_some() {}
        self.0.last().is_some_and(|cue| cue.end <= sentence.end)
    }
}

/// The gain of a sentence that has such words.
pub fn finding(text: &str) -> Gain {
    Gain { key: hash_of(text) as u32, worth: FINDING_WORTH, is_figure: false }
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
