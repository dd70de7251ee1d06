//! The fact scanner: typed spans with values that can be compared.

mod amounts;
mod cues;
pub(crate) mod currency;
mod dates;
mod fractions;
mod names;
mod numerals;
mod scan;
mod units;

use std::sync::LazyLock;

pub use amounts::Amount;
pub use dates::Date;
pub use units::Unit;

pub use crate::lang::units::Dimension;

use crate::text::Span;
use crate::text::lexicon::Lexicon;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Number,
    Date,
    Time,
    Entity,
    Citation,
}

impl Kind {
    pub const NAMES: [&str; 5] = ["number", "date", "time", "entity", "citation"];
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value {
    None,
    Amount(Amount),
    Date(Date),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fact {
    pub kind: Kind,
    pub span: Span,
    pub value: Value,
}

impl Fact {
    /// A small count in words, such as "two reasons": worth comparing, but no evidence by itself.
    pub fn is_weak(&self) -> bool {
        matches!(self.value, Value::Amount(amount) if amount.weak)
    }
}

pub struct Scanner {
    suffixes: Lexicon<units::Suffix>,
    cues: Lexicon<cues::Cue>,
    own_units: Vec<String>,
    latin_organisations: Vec<String>,
}

impl Scanner {
    /// The most units, or organisation suffixes, that a caller may add.
    pub const MAX_ADDED: usize = 10_000;

    pub fn new(units: &[String], organisations: &[String]) -> crate::Result<Self> {
        crate::text::limits::check_limit(
            "the number of added units or suffixes",
            units.len().max(organisations.len()),
            Self::MAX_ADDED,
        )?;
        let (latin, han): (Vec<String>, Vec<String>) =
            organisations.iter().cloned().partition(|suffix| suffix.is_ascii());
        Ok(Self {
            suffixes: units::lexicon(units),
            cues: cues::cues(&han),
            own_units: units.to_vec(),
            latin_organisations: latin,
        })
    }

    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Scanner> = LazyLock::new(|| Scanner::new(&[], &[]).expect("nothing is added"));
        &STANDARD
    }

    /// Calls `found` with each fact of `text`, in order. Facts never overlap.
    #[inline]
    pub fn scan(&self, text: &str, mut found: impl FnMut(Fact)) {
        scan::scan(self, text, &mut found);
    }

    /// The facts of `text`, less the weak ones. A bare `$` or `¥` has the currency that the text declares, if any.
    pub fn facts(&self, text: &str) -> Vec<Fact> {
        let (mut facts, settlements) = (Vec::new(), currency::Settlements::default());
        self.scan(text, |mut fact| {
            if let Value::Amount(amount) = &mut fact.value
                && currency::is_open(&text[fact.span.clone()], amount.unit)
                && let currency::Settlement::Declared(unit) = settlements.of(amount.unit, text)
            {
                amount.unit = unit;
            }
            if !fact.is_weak() {
                facts.push(fact);
            }
        });
        facts
    }

    /// One spelling for all the ways of writing an amount's unit.
    pub fn unit_name(&self, amount: &Amount) -> Option<String> {
        let name = |unit: Unit| unit.name(&self.own_units);
        match (amount.unit, amount.per) {
            (Unit::NONE, _) => None,
            (unit, Unit::NONE) => Some(name(unit).to_owned()),
            (unit, per) => Some([name(unit), name(per)].join("/")),
        }
    }
}
