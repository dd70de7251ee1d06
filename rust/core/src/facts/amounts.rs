//! A numeral with its currency, magnitude and unit, or a range of two.

use super::cues::Cue;
use super::numerals::{Numeral, in_digits, in_han, in_words, ten_to};
use super::units::Suffix;
use super::{Dimension, Scanner, Unit};
use crate::lang::currencies::WORD_LIKE_CODES;
use crate::lang::zh::han_digit;
use crate::text::lexicon::listed;
use crate::text::{after_space, byte_at, char_at, char_before, is_digit, is_letter, literal, word_at};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Amount {
    pub value: f64,
    /// The upper end of a range; otherwise the same as `value`.
    pub high: f64,
    /// The place value of the last digit that was written: 1e8 for "4.3 billion".
    pub step: f64,
    pub unit: Unit,
    pub per: Unit,
    pub weak: bool,
}

impl Amount {
    fn of(numeral: &Numeral, unit: Unit) -> Self {
        Self::exactly(numeral.value(), ten_to(numeral.power), unit)
    }

    pub fn exactly(value: f64, step: f64, unit: Unit) -> Self {
        Self { value, high: value, step, unit, per: Unit::NONE, weak: false }
    }

    pub fn negate(&mut self) {
        self.high = if self.high == self.value { -self.value } else { self.high };
        self.value = -self.value;
    }
}

impl Scanner {
    #[inline]
    fn suffix(&self, text: &str, at: usize) -> Option<(usize, Suffix)> {
        let whole = |end: usize| {
            !(text.as_bytes()[end - 1].is_ascii_alphanumeric() && byte_at(text, end).is_ascii_alphanumeric())
        };
        let known = self.suffixes.matches(text, at).find(|&(end, _)| whole(end)).map(|(end, &suffix)| (end, suffix));
        known.or_else(|| {
            let code = byte_at(text, at + 2).is_ascii_uppercase().then(|| word_at(text, at))?;
            Some((at + 3, Suffix::Unit(Unit::of_code(code).filter(|_| !listed(WORD_LIKE_CODES, code))?)))
        })
    }

    /// The power of ten and the unit that a table's caption or header states, as in 单位：百万元 or "(in thousands)".
    pub fn scale_in(&self, text: &str) -> (i32, Unit) {
        let (mut power, mut unit, mut at) = (0, Unit::NONE, 0);
        while at < text.len() {
            let c = char_at(text, at);
            let starts_word = !(c.is_ascii_alphabetic() && char_before(text, at).is_ascii_alphanumeric());
            let mut next = at + c.len_utf8();
            match self.suffix(text, at).filter(|_| starts_word) {
                Some((end, Suffix::Magnitude(more))) if !c.is_ascii() || end > next => {
                    (power, next) = (power + more, end)
                }
                Some((end, Suffix::Unit(found)))
                    if !matches!(found.dimension(), Dimension::Count | Dimension::Months | Dimension::Seconds) =>
                {
                    (unit, next) = (found, end)
                }
                _ if c == '$' => unit = Unit::named("USD"),
                _ => {}
            }
            at = next;
        }
        (power, unit)
    }

    /// Reads the magnitudes and the unit after a numeral, moving its end.
    #[inline]
    fn with_suffixes(&self, text: &str, numeral: &mut Numeral, currency: Unit) -> Amount {
        let (mut unit, mut per) = (currency, Unit::NONE);
        for _ in 0..4 {
            let attached = numeral.end;
            let at = match char_at(text, attached) {
                '多' | '余' | '餘' => attached + 3,
                '-' if byte_at(text, attached + 1).is_ascii_lowercase() => attached + 1,
                _ => after_space(text, attached),
            };
            let one_letter = byte_at(text, at).is_ascii_alphabetic() && !is_letter(char_at(text, at + 1));
            if one_letter && currency != Unit::NONE {
                let power = [b'k', b'm', b'b', b't'].iter().position(|&letter| letter == byte_at(text, at) | 0x20);
                if let Some(power) = power.filter(|_| at == attached) {
                    (numeral.power, numeral.end) = (numeral.power + 3 * (power as i32 + 1), at + 1);
                }
                break;
            }
            if one_letter && at > attached && !b"mgtLWV".contains(&byte_at(text, at)) {
                break;
            }
            match self.suffix(text, at) {
                Some((end, Suffix::Magnitude(power))) => {
                    (numeral.power, numeral.end) = (numeral.power + power, end);
                    add_lower_part(text, numeral, power);
                }
                Some((end, Suffix::Unit(found))) if currency == Unit::NONE || found.dimension() == Dimension::Money => {
                    // In 新台币50元 the 元 only repeats the currency.
                    unit =
                        if currency == Unit::NONE || found != const { Unit::named("CNY") } { found } else { currency };
                    numeral.end = end;
                    if found == const { Unit::named("成") } {
                        self.add_tenth(text, numeral);
                    }
                    break;
                }
                _ => break,
            }
        }
        if unit != Unit::NONE && byte_at(text, numeral.end) == b'/' {
            match self.suffix(text, numeral.end + 1) {
                Some((end, Suffix::Unit(found))) => (per, numeral.end) = (found, end),
                _ if byte_at(text, numeral.end + 1) == b's' && !is_letter(char_at(text, numeral.end + 2)) => {
                    (per, numeral.end) = (const { Unit::named("s") }, numeral.end + 2);
                }
                _ => {}
            }
        }
        Amount { per, ..Amount::of(numeral, unit) }
    }

    /// The 五 of 三成五, or the 半 of 两成半, unless it begins the next figure.
    fn add_tenth(&self, text: &str, numeral: &mut Numeral) {
        let c = char_at(text, numeral.end);
        let end = numeral.end + c.len_utf8();
        let digit = han_digit(c).map(u32::from).or(c.to_digit(10)).or((c == '半').then_some(5));
        if let Some(digit) = digit.filter(|_| !is_digit(char_at(text, end)) && self.suffix(text, end).is_none()) {
            *numeral = Numeral { digits: 10.0 * numeral.digits + f64::from(digit), power: numeral.power - 1, end };
        }
    }

    /// The magnitude and unit after the bracket that closes a negative, as in "$(4.3) million" or "(5)%".
    pub(super) fn amount_in_brackets(&self, text: &str, open: usize, currency: Unit) -> Option<(Amount, usize)> {
        let at = after_space(text, literal(text, open, "(")?);
        let mut numeral = is_digit(char_at(text, at)).then(|| in_digits(text, at))?;
        let inside = self.with_suffixes(text, &mut numeral, currency);
        numeral.end = literal(text, after_space(text, numeral.end), ")")?;
        let mut amount =
            if inside.unit == currency { self.with_suffixes(text, &mut numeral, currency) } else { inside };
        amount.negate();
        Some((amount, numeral.end))
    }

    /// The amount whose digits start at `at`, and its end.
    #[inline]
    pub(super) fn amount_in_digits(&self, text: &str, at: usize, currency: Unit) -> (Amount, usize) {
        let written = in_digits(text, at);
        let mut first = written;
        let amount = self.with_suffixes(text, &mut first, currency);
        self.range(text, at, &written, &first, &amount).unwrap_or((amount, first.end))
    }

    #[inline]
    fn range(
        &self,
        text: &str,
        start: usize,
        written: &Numeral,
        first: &Numeral,
        low: &Amount,
    ) -> Option<(Amount, usize)> {
        let bare = first.end == written.end;
        let joint = after_space(text, first.end);
        let mut at = match char_at(text, joint) {
            '-' if joint > first.end && byte_at(text, joint + 1) != b' ' => return None,
            c @ ('-' | '–' | '—' | '~' | '～' | '至' | '到') => after_space(text, joint + c.len_utf8()),
            't' if bare => literal(text, joint, "to ")?,
            'a' if bare && follows_between(text, start) => literal(text, joint, "and ")?,
            _ => return None,
        };
        let currency = if low.unit.dimension() == Dimension::Money { low.unit } else { Unit::NONE };
        if currency != Unit::NONE
            && let Some((end, Cue::Currency(_))) = self.cues.longest(text, at)
        {
            at = after_space(text, end);
        }
        let second_written = is_digit(char_at(text, at)).then(|| in_digits(text, at))?;
        let mut second = second_written;
        let high = self.with_suffixes(text, &mut second, currency);
        // In "3-5 million" the magnitude belongs to both ends; in "900-2 million" it does not.
        let shared =
            if bare && written.value() < second_written.value() { second.power - second_written.power } else { 0 };
        let value = Numeral { power: first.power + shared, ..*first }.value();
        let same_unit = low.unit == high.unit || low.unit == Unit::NONE;
        (same_unit && value < high.value).then_some((Amount { value, ..high }, second.end))
    }

    /// 三百五十亿元, 百分之二十 or 三分之一. Lone numerals that belong to ordinary words give nothing.
    pub(super) fn amount_in_han(&self, text: &str, at: usize) -> Option<(Amount, usize)> {
        let is_unit = |at| matches!(self.suffix(text, at), Some((_, Suffix::Unit(_) | Suffix::Other)));
        let numeral_at =
            |at| if is_digit(char_at(text, at)) { Some(in_digits(text, at)) } else { in_han(text, at, is_unit) };
        if let Some(start) = literal(text, at, "百分之") {
            let numeral =
                numeral_at(start).or(literal(text, start, "百").map(|end| Numeral { digits: 100.0, power: 0, end }))?;
            return Some((Amount::of(&numeral, Unit::PERCENT), numeral.end));
        }
        let mut numeral = in_han(text, at, is_unit)?;
        if let Some(part) = literal(text, numeral.end, "分之").and_then(numeral_at).filter(|_| numeral.digits > 0.0) {
            let share = Numeral { digits: 100.0 * part.value() / numeral.value(), power: 0, end: part.end };
            return Some((Amount::of(&share, Unit::PERCENT), share.end));
        }
        let mut amount = self.with_suffixes(text, &mut numeral, Unit::NONE);
        amount.weak = amount.value <= 10.0 && amount.unit.dimension() == Dimension::Count;
        let is_figure = match amount.unit {
            Unit::NONE => amount.value > 10.0,
            unit if unit == const { Unit::named("成") } => !text[numeral.end..].starts_with("不变"),
            unit => (amount.value != 1.0 && amount.value != 0.0) || unit == Unit::TIMES,
        };
        is_figure.then_some((amount, numeral.end))
    }

    pub(super) fn amount_in_words(&self, text: &str, at: usize) -> Option<(Amount, usize)> {
        let mut numeral = in_words(text, at)?;
        let mut amount = self.with_suffixes(text, &mut numeral, Unit::NONE);
        amount.weak = amount.value <= 10.0
            && matches!(amount.unit.dimension(), Dimension::Bare | Dimension::Count | Dimension::Seconds);
        (amount.value != 1.0 || amount.unit != Unit::NONE).then_some((amount, numeral.end))
    }
}

/// Whether "between" stands before the number at `start`, or before its currency sign.
fn follows_between(text: &str, start: usize) -> bool {
    let near = &text[text.floor_char_boundary(start.saturating_sub(16))..start];
    near.trim_end_matches(|c| c != ' ').ends_with("etween ")
}

/// The 2000万 of 1亿2000万, the 5千 of 3万5千, or the 5000 of 3万5000.
fn add_lower_part(text: &str, numeral: &mut Numeral, magnitude: i32) {
    if !matches!(magnitude, 4 | 8) || !is_digit(char_at(text, numeral.end)) {
        return;
    }
    let mut part = in_digits(text, numeral.end);
    for c in text[part.end..].chars().take(2) {
        let Some(power) = ["百", "千", "万萬"].iter().position(|chars| chars.contains(c)) else { break };
        (part.power, part.end) = (part.power + power as i32 + 2, part.end + 3);
    }
    if (ten_to(magnitude - 2)..ten_to(magnitude)).contains(&part.value()) {
        *numeral = Numeral { digits: numeral.digits * ten_to(numeral.power - part.power) + part.digits, ..part };
    }
}
