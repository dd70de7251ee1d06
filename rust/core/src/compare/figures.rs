//! When two figures are the same, and when they compete to state one thing.

use crate::facts::{Amount, Date, Dimension, Unit, Value};
use crate::text::hash_of;

/// One amount or date. A range is two.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Quantity {
    Amount(Amount),
    Date(Date),
}

#[derive(Debug, Clone, Copy)]
pub struct Figure {
    pub quantity: Quantity,
    /// Its position among the statement's tokens.
    pub token: usize,
}

impl Quantity {
    pub fn of(value: &Value) -> impl Iterator<Item = Self> + use<> {
        let ends = match *value {
            Value::None => [None, None],
            Value::Date(date) => [Some(Self::Date(date)), None],
            Value::Amount(amount) => {
                let end = |value| Self::Amount(Amount { value, high: value, ..amount });
                [Some(end(amount.value)), (amount.high != amount.value).then(|| end(amount.high))]
            }
        };
        ends.into_iter().flatten()
    }

    /// The same for every spelling of one value and unit.
    pub fn key(&self) -> u64 {
        match self {
            Self::Amount(amount) => hash_of((amount.value.to_bits().swap_bytes(), amount.unit, amount.per)),
            Self::Date(date) => hash_of(date),
        }
    }

    /// A small count in words, or a month on its own, which a source may leave unsaid.
    pub fn is_weak(&self) -> bool {
        match self {
            Self::Amount(amount) => amount.weak,
            Self::Date(date) => date.year == 0 && date.day == 0 && date.month > 0,
        }
    }

    /// An amount's size in the base unit of its dimension, or a date's year.
    pub fn magnitude(&self) -> f64 {
        match self {
            Self::Amount(amount) => amount.value.abs() * amount.unit.size(),
            Self::Date(date) => date.year.into(),
        }
    }

    pub fn unsigned(self) -> Self {
        match self {
            Self::Amount(amount) => {
                Self::Amount(Amount { value: amount.value.abs(), high: amount.high.abs(), ..amount })
            }
            date => date,
        }
    }

    /// A table's value in the magnitude and unit that its header gives. A share keeps its own.
    pub fn scaled(self, power: i32, unit: Unit) -> Self {
        let amount = match self {
            Self::Amount(amount) if matches!(amount.unit.dimension(), Dimension::Bare | Dimension::Money) => amount,
            Self::Date(date)
                if date == (Date { year: date.year, ..Date::default() }) && (power != 0 || unit != Unit::NONE) =>
            {
                Amount { value: date.year.into(), high: 0.0, step: 1.0, unit: Unit::NONE, per: Unit::NONE, weak: false }
            }
            other => return other,
        };
        let (factor, unit) = (10_f64.powi(power), if amount.unit == Unit::NONE { unit } else { amount.unit });
        Self::Amount(Amount {
            value: amount.value * factor,
            high: amount.value * factor,
            step: amount.step * factor,
            unit,
            ..amount
        })
    }

    /// Whether two dates can be the same time: they agree in every part that both give.
    pub fn overlaps(&self, other: &Self) -> bool {
        let (Self::Date(a), Self::Date(b)) = (*self, *other) else { return false };
        let (a, b) = (
            Date { year: if b.year == 0 { 0 } else { a.year }, ..a },
            Date { year: if a.year == 0 { 0 } else { b.year }, ..b },
        );
        date_follows(&a, &b) || date_follows(&b, &a)
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.follows_from(other) && other.follows_from(self)
    }

    /// Whether a source that gives `source` bears this figure out: the same, honestly rounded, or less precise.
    pub fn follows_from(&self, source: &Self) -> bool {
        match (self, source) {
            (Self::Amount(claimed), Self::Amount(source)) => {
                source.value_as(claimed).is_some_and(|value| claimed.is_rough_rounding_of(value))
            }
            (Self::Date(claimed), Self::Date(source)) => date_follows(claimed, source),
            // Four bare digits can be read as a year on one side and as a count on the other.
            (Self::Date(date), Self::Amount(amount)) | (Self::Amount(amount), Self::Date(date)) => {
                *date == Date { year: date.year, ..Date::default() }
                    && amount.value == f64::from(date.year)
                    && is_count(amount.unit)
            }
        }
    }

    /// Whether the two are of one kind, so that they could be rival values of one thing.
    pub fn rivals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Amount(a), Self::Amount(b)) => {
                let share = |unit: Unit| matches!(unit.dimension(), Dimension::Ratio | Dimension::Points);
                a.unit == b.unit
                    || (a.unit.dimension() == b.unit.dimension()
                        && !matches!(a.unit.dimension(), Dimension::Own | Dimension::Count))
                    || (share(a.unit) && share(b.unit))
            }
            (Self::Date(a), Self::Date(b)) => {
                (a.year > 0 && b.year > 0) || (a.month > 0 && b.month > 0) || (a.quarter > 0 && b.quarter > 0)
            }
            _ => false,
        }
    }
}

fn is_count(unit: Unit) -> bool {
    matches!(unit.dimension(), Dimension::Bare | Dimension::Count)
}

impl Amount {
    /// Its value in the unit of `other`, if it has one there.
    pub fn value_as(&self, other: &Self) -> Option<f64> {
        let (from, to) = (self.unit, other.unit);
        if self.per != other.per && self.per != Unit::NONE && other.per != Unit::NONE {
            return None;
        }
        let anything = const { Unit::named("个") };
        match (from.dimension(), to.dimension()) {
            _ if from == to => Some(self.value),
            (Dimension::Bare, Dimension::Ratio | Dimension::Points)
            | (Dimension::Ratio | Dimension::Points, Dimension::Bare) => None,
            (Dimension::Bare, _) | (_, Dimension::Bare) => Some(self.value),
            (Dimension::Count, Dimension::Count) => (from == anything || to == anything).then_some(self.value),
            (Dimension::Own | Dimension::Money, _) => None,
            (a, b) => (a == b).then(|| self.value * from.size() / to.size()),
        }
    }

    /// Whether it is `value` rounded to the last digit that it writes.
    pub fn is_rounding_of(&self, value: f64) -> bool {
        self.is_within((self.step / 2.0).min(self.value.abs() * 0.125), value)
    }

    /// Whether it is, also when its trailing zeros are taken as rounding, while that stays within 5%.
    pub fn is_rough_rounding_of(&self, value: f64) -> bool {
        let (size, mut step) = (self.value.abs(), self.step);
        while step >= 1.0 && size >= 100.0 && step < size && size % (step * 10.0) == 0.0 {
            step *= 10.0;
        }
        self.is_rounding_of(value) || self.is_within((step / 2.0).min(size * 0.05), value)
    }

    fn is_within(&self, tolerance: f64, value: f64) -> bool {
        const SLACK: f64 = 1e-9;
        (value - self.value).abs() <= tolerance + self.value.abs() * SLACK
    }

    pub fn is_round(&self) -> bool {
        self.step > 1.0 || self.value % 5.0 == 0.0
    }
}

fn date_follows(claimed: &Date, source: &Date) -> bool {
    let part = |claimed: u8, source: u8| claimed == 0 || claimed == source;
    let year = if claimed.decade {
        claimed.year / 10 == source.year / 10
    } else {
        claimed.year == 0 || (claimed.year == source.year && !source.decade)
    };
    let quarter = source.quarter.max(source.month.div_ceil(3));
    let swapped =
        (claimed.ambiguous != source.ambiguous) && part(claimed.month, source.day) && part(claimed.day, source.month);
    year && ((part(claimed.month, source.month) && part(claimed.day, source.day)) || swapped)
        && part(claimed.quarter, quarter)
        && part(claimed.half, source.half.max(quarter.div_ceil(2)))
}
