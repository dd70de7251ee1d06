//! What each fact of a sentence is worth.

use crate::compare::Quantity;
use crate::document::Role;
use crate::facts::Kind;
use crate::facts::{Dimension, Fact, Value};
use crate::text::hash_of;

/// A fact as the ranking sees it.
#[derive(Clone, Copy)]
pub struct Gain {
    pub key: u32,
    pub worth: f32,
    pub is_figure: bool,
}

/// Each further fact of one kind and unit is worth less: a list of years says less than a date, a sum and a share.
/// The cells of a row do not fade, since each answers to its own column.
pub fn add_gains(gains: &mut Vec<Gain>, text: &str, facts: &[Fact], role: Role) {
    const FADING: [f32; 6] = [1.0, 0.5, 0.35, 0.27, 0.24, 0.2];
    let mut seen = [0; 64];
    gains.extend(facts.iter().map(|fact| {
        let class = match fact.value {
            Value::Amount(amount) => Kind::NAMES.len() + amount.unit.dimension() as usize,
            _ => fact.kind as usize,
        };
        let fading = if role == Role::Row { 1.0 } else { FADING[seen[class]] };
        seen[class] = (seen[class] + 1).min(FADING.len() - 1);
        let figure = Quantity::of(&fact.value).next();
        let key = figure.map_or_else(|| hash_of(&text[fact.span.clone()]), |quantity| quantity.key());
        Gain { key: (key ^ key >> 32) as u32, worth: worth(text, fact) * fading, is_figure: figure.is_some() }
    }));
}

/// Relative to a plain count in digits. Chosen on the `facts` data of `benches/quality.py`.
fn worth(text: &str, fact: &Fact) -> f32 {
    match (fact.kind, fact.value) {
        (_, Value::Amount(amount)) => match amount.unit.dimension() {
            _ if amount.weak => 0.2,
            Dimension::Money | Dimension::Ratio | Dimension::Points => 1.2,
            _ if text.as_bytes()[fact.span.clone()].iter().any(u8::is_ascii_digit) => 1.0,
            _ => 0.4,
        },
        (Kind::Date, _) => 1.1,
        (Kind::Entity, _) => 0.15,
        (Kind::Time, _) => 0.1,
        (Kind::Citation, _) => 0.05,
        (Kind::Number, _) => 0.0,
    }
}
