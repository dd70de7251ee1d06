//! Fractions and multiples. A fraction is a share in percent, and a multiple has the unit "times".

use super::numerals::{digit_run, in_han, in_words};
use super::{Amount, Unit};
use crate::lang::en;
use crate::text::lexicon::listed;
use crate::text::{byte_at, char_at, char_before, is_digit, is_han, literal, word_at, word_before};

type Found = Option<(Amount, usize)>;

pub fn share(numerator: f64, denominator: f64, end: usize) -> Found {
    (numerator < denominator).then(|| (Amount::exactly(100.0 * numerator / denominator, 1.0, Unit::PERCENT), end))
}

pub fn multiple(size: f64) -> Amount {
    Amount::exactly(size, if size < 1.0 { 0.01 } else { 0.1 }, Unit::TIMES)
}

/// "two-thirds", "a quarter of" or "half of". With no hyphen and no "of", the words can mean a rank or a time.
pub fn share_in_words(text: &str, at: usize) -> Found {
    let first = word_at(text, at);
    let before_of = |end: usize| text[end..].starts_with(" of ") || text[end..].starts_with(" the ");
    let is_period = || listed(en::BEFORE_PERIODS, word_before(text, at));
    if first.eq_ignore_ascii_case("half") {
        let end = at + first.len();
        let scale = [(" a million", 1e6), (" a billion", 1e9)].iter().find_map(|(words, size)| {
            Some((Amount::exactly(size / 2.0, size / 10.0, Unit::NONE), literal(text, end, words)?))
        });
        return scale.or_else(|| share(1.0, 2.0, end).filter(|_| before_of(end) && !is_period()));
    }
    let (numerator, joint) = match first {
        "a" | "A" => (1.0, at + 1),
        _ => in_words(text, at).map(|numeral| (numeral.digits, numeral.end))?,
    };
    let word = matches!(byte_at(text, joint), b' ' | b'-').then(|| word_at(text, joint + 1))?;
    let singular = if numerator > 1.0 { word.strip_suffix('s')? } else { word };
    let denominator = 2 + en::DENOMINATORS.split(' ').position(|name| name == singular)?;
    let end = joint + 1 + word.len();
    let by_a_share = word_before(text, at) == "by" && !text[end..].starts_with(" party") && byte_at(text, end) != b'-';
    let is_share = byte_at(text, joint) == b'-' || ((before_of(end) || by_a_share) && !is_period());
    share(numerator, denominator as f64, end).filter(|_| is_share)
}

/// "2/3 of" or 约2/3. Elsewhere such digits can be a date or a score.
pub fn share_in_digits(text: &str, at: usize, numerator: f64, slash: usize) -> Found {
    let mut denominator = 0.0;
    let (end, 1..=2) = digit_run(text, literal(text, slash, "/")?, &mut denominator) else { return None };
    let is_share = text[end..].starts_with(" of ") || is_han(char_before(text, at)) || char_at(text, end) == '的';
    share(numerator, denominator, end).filter(|_| is_share && denominator <= 10.0 && byte_at(text, end) != b'/')
}

/// 翻番, 翻倍 or 翻了两番, from the end of 翻. Each 番 is a doubling.
pub fn doublings(text: &str, at: usize) -> Found {
    let at = literal(text, at, "了").unwrap_or(at);
    let mut count = 0.0;
    let (count, end) = match in_han(text, at, |_| false) {
        Some(numeral) => (numeral.digits, numeral.end),
        None if is_digit(char_at(text, at)) => {
            let (end, _) = digit_run(text, at, &mut count);
            (count, end)
        }
        None => (1.0, at),
    };
    let end = literal(text, end, "番").or(literal(text, end, "倍").filter(|_| count == 1.0))?;
    (count <= 10.0).then(|| (multiple(count.exp2()), end))
}
