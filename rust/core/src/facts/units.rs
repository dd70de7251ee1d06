//! What may follow a number: a magnitude or a unit.

use crate::lang::units::{Dimension, MAGNITUDES, UNITS};
use crate::lang::zh;
use crate::text::lexicon::{Lexicon, each};

/// A row of the unit table, or past its end, one of the caller's own units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unit(u16);

impl Unit {
    pub const NONE: Self = Self(0);
    pub const PERCENT: Self = Self::named("%");

    pub const fn named(name: &str) -> Self {
        let mut row = 0;
        while !UNITS[row].0.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
            row += 1;
        }
        Self(row as u16)
    }

    pub fn dimension(self) -> Dimension {
        UNITS.get(usize::from(self.0)).map_or(Dimension::Own, |row| row.1)
    }

    pub fn size(self) -> f64 {
        UNITS.get(usize::from(self.0)).map_or(1.0, |row| row.2)
    }

    pub(super) fn name(self, own: &[String]) -> &str {
        UNITS.get(usize::from(self.0)).map_or_else(|| own[usize::from(self.0) - UNITS.len()].as_str(), |row| row.0)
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
    let own = own.iter().zip(UNITS.len() as u16..).map(|(word, at)| (word.as_str(), Suffix::Unit(Unit(at))));
    let magnitudes = MAGNITUDES.iter().flat_map(|&(words, power)| each(words, Suffix::Magnitude(power)));
    Lexicon::new(known.chain(own).chain(magnitudes).chain(each(zh::NOT_UNITS, Suffix::Other)))
}
