//! What may follow a number: a magnitude or a unit.

use crate::lang::currencies::CODES;
use crate::lang::units::{Dimension, MAGNITUDES, UNITS};
use crate::lang::zh;
use crate::text::lexicon::{Lexicon, each};

const FIRST_OWN: usize = UNITS.len() + CODES.len();

/// A row of the unit table; past its end a currency code; and past those, one of the caller's own units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unit(u16);

impl Unit {
    pub const NONE: Self = Self(0);
    pub const PERCENT: Self = Self::named("%");
    pub const POINTS: Self = Self::named("pp");
    pub const TIMES: Self = Self::named("times");

    pub const fn named(name: &str) -> Self {
        let mut row = 0;
        while !UNITS[row].0.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
            row += 1;
        }
        Self(row as u16)
    }

    pub fn dimension(self) -> Dimension {
        match UNITS.get(usize::from(self.0)) {
            Some(row) => row.1,
            None if usize::from(self.0) < FIRST_OWN => Dimension::Money,
            None => Dimension::Own,
        }
    }

    pub fn size(self) -> f64 {
        UNITS.get(usize::from(self.0)).map_or(1.0, |row| row.2)
    }

    pub(super) fn name(self, own: &[String]) -> &str {
        match usize::from(self.0) {
            row if row < UNITS.len() => UNITS[row].0,
            row if row < FIRST_OWN => CODES[row - UNITS.len()],
            row => &own[row - FIRST_OWN],
        }
    }

    /// The currency of an ISO 4217 code.
    pub(super) fn of_code(code: &str) -> Option<Self> {
        let position = CODES.binary_search(&code).ok()?;
        Some(Self(UNITS.iter().position(|row| row.0 == code).unwrap_or(UNITS.len() + position) as u16))
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Suffix {
    /// A power of ten.
    Magnitude(i32),
    Unit(Unit),
    /// A word that only begins like a unit.
    Other,
}

pub fn lexicon(own: &[String]) -> Lexicon<Suffix> {
    let known =
        UNITS.iter().zip(0..).flat_map(|(row, at)| row.3.split('|').map(move |word| (word, Suffix::Unit(Unit(at)))));
    let own = own.iter().zip(FIRST_OWN as u16..).map(|(word, at)| (word.as_str(), Suffix::Unit(Unit(at))));
    let magnitudes = MAGNITUDES.iter().flat_map(|&(words, power)| each(words, Suffix::Magnitude(power)));
    Lexicon::new(known.chain(own).chain(magnitudes).chain(each(zh::NOT_UNITS, Suffix::Other)))
}
