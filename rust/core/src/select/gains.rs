//! What each fact of a sentence is worth.

use crate::compare::Quantity;
use crate::facts::{Dimension, Fact, Value};
use crate::score::Kind;
use crate::split::Role;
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
        let (class, worth) = match (fact.kind, fact.value) {
            (_, Value::Amount(amount)) => {
                let in_digits = text.as_bytes()[fact.span.clone()].iter().any(u8::is_ascii_digit);
                let worth = match amount.unit.dimension() {
                    _ if amount.weak => 0.2,
                    Dimension::Money | Dimension::Ratio | Dimension::Points => 1.2,
                    _ => {
                        if in_digits {
                            1.0
                        } else {
                            0.4
                        }
                    }
                };
                (Kind::NAMES.len() + amount.unit.dimension() as usize, worth)
            }
            (kind, _) => (kind as usize, [0.0, 1.1, 0.1, 0.15, 0.05][kind as usize]),
        };
        let fading = if role == Role::Row { 1.0 } else { FADING[seen[class]] };
        seen[class] = (seen[class] + 1).min(FADING.len() - 1);
        let figure = Quantity::of(&fact.value).next();
        let key = figure.map_or_else(|| hash_of(&text[fact.span.clone()]), |quantity| quantity.key());
        Gain { key: (key ^ key >> 32) as u32, worth: worth * fading, is_figure: figure.is_some() }
    }));
}
