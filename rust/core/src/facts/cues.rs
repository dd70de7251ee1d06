//! The characters and words at which a fact can begin, and what each one announces.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Unit;
use crate::lang::units::CURRENCY_PREFIXES;
use crate::lang::{en, zh};
use crate::text::lexicon::{Lexicon, each, word_map};

#[derive(Clone, Copy)]
pub enum Cue {
    Currency(Unit),
    Numeral,
    Period,
    Half,
    Halving,
    Doubling,
    Vulgar,
    Time,
    Organisation,
    Source,
}

pub fn cues(organisations: &[String]) -> Lexicon<Cue> {
    Lexicon::new(
        (CURRENCY_PREFIXES.iter().flat_map(|&(signs, unit)| each(signs, Cue::Currency(Unit::named(unit)))))
            .chain(each(zh::NUMERAL_OPENERS, Cue::Numeral).chain([("百分之", Cue::Numeral)]))
            .chain(each(zh::PERIOD_OPENERS, Cue::Period))
            .chain(each(zh::HALF_WORDS, Cue::Half).chain(each(zh::HALVING_WORDS, Cue::Halving)))
            .chain([("翻", Cue::Doubling)])
            .chain(each("½ ¼ ¾ ⅓ ⅔", Cue::Vulgar))
            .chain(each(zh::RELATIVE_TIMES, Cue::Time))
            .chain(each(zh::ORGANISATIONS, Cue::Organisation))
            .chain(organisations.iter().map(|suffix| (suffix.as_str(), Cue::Organisation)))
            .chain(each(zh::SOURCE_LABELS, Cue::Source).chain(each(en::SOURCE_LABELS, Cue::Source))),
    )
}

#[derive(Clone, Copy)]
pub enum Word {
    Month,
    Numeral,
    Ordinal(u8),
    Fraction,
    Multiple(f64),
    Relative,
    Address,
}

pub static WORDS: LazyLock<FxHashMap<u64, Word>> = LazyLock::new(|| {
    word_map(
        (en::MONTHS.iter().flat_map(|names| each(names, Word::Month)))
            .chain(each(en::SMALL_WORDS, Word::Numeral).chain(each(en::TENS_WORDS, Word::Numeral)))
            .chain(en::QUARTER_ORDINALS.into_iter().zip((1..).map(Word::Ordinal)))
            .chain(each(en::RELATIVE_WORDS, Word::Relative))
            .chain(each("a half", Word::Fraction))
            .chain(en::MULTIPLES.iter().flat_map(|&(words, size)| each(words, Word::Multiple(size))))
            .chain(each("http https www", Word::Address)),
    )
});
