//! Numerals in digits, in Chinese characters and in English words.

use crate::lang::en;
use crate::lang::zh::han_digit;
use crate::text::{after_space, byte_at, char_at, char_before, is_digit, is_han, literal, narrow, skip, word_at};

/// `digits` times ten to the `power`. Kept apart so that 4.3 billion is exactly 4,300,000,000.
#[derive(Debug, Clone, Copy)]
pub struct Numeral {
    pub digits: f64,
    pub power: i32,
    pub end: usize,
}

impl Numeral {
    pub fn value(&self) -> f64 {
        if self.power < 0 { self.digits / ten_to(-self.power) } else { self.digits * ten_to(self.power) }
    }
}

pub fn ten_to(power: i32) -> f64 {
    const POWERS: [f64; 16] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    POWERS.get(power as usize).copied().unwrap_or_else(|| 10_f64.powi(power))
}

/// Appends the run of digits at `at` to `value`. Returns its end and its length.
#[inline(always)]
pub fn digit_run(text: &str, mut at: usize, value: &mut f64) -> (usize, i32) {
    let mut count = 0;
    loop {
        let c = char_at(text, at);
        if !is_digit(c) {
            return (at, count);
        }
        *value = *value * 10.0 + f64::from(narrow(c) as u8 - b'0');
        (at, count) = (at + c.len_utf8(), count + 1);
    }
}

/// 1,234.5, .5, 10^6, 1.2×10⁻³ or 1e6.
#[inline]
pub fn in_digits(text: &str, start: usize) -> Numeral {
    let mut digits = 0.0;
    let (mut end, count) = digit_run(text, start, &mut digits);
    let has_comma_point = (1..=3).contains(&count) && add_groups(text, start, &mut digits, &mut end);
    let mut power = 0;
    let point = char_at(text, end);
    if (narrow(point) == '.' || (point == ',' && (has_comma_point || is_decimal_comma(text, start, end, digits))))
        && let (fraction_end, places @ 1..) = digit_run(text, end + point.len_utf8(), &mut digits)
    {
        (end, power) = (fraction_end, -places);
    } else if !point.is_ascii()
        && let Some(fraction) = vulgar(point)
    {
        return Numeral { digits: 100.0 * (digits + fraction), power: -2, end: end + point.len_utf8() };
    }
    if matches!(byte_at(text, end), b'^' | b'e' | b'E' | b'x' | b' ' | 0xc2 | 0xc3 | 0xe2) {
        let times_ten = ["×10", " × 10", "x10", " x 10"].iter().find_map(|sign| literal(text, end, sign));
        if let Some((raised_end, raised)) = exponent(text, times_ten.unwrap_or(end)) {
            let scientific = times_ten.is_some() || byte_at(text, end) | 0x20 == b'e';
            if scientific {
                return Numeral { digits, power: power + raised, end: raised_end };
            } else if digits == 10.0 && power == 0 {
                return Numeral { digits: 1.0, power: raised, end: raised_end };
            }
        }
    }
    Numeral { digits, power, end }
}

/// Reads the groups after a number's first digits: 1,234, 1'234, 742 000, 2,50,000 or 1.234,5.
/// Returns whether they were apart by full stops, which makes a comma the decimal point.
#[inline]
fn add_groups(text: &str, start: usize, digits: &mut f64, end: &mut usize) -> bool {
    let joint = char_at(text, *end);
    let is_joint = matches!(joint, ',' | '.' | ' ' | '\'' | '’' | '\u{a0}' | '\u{2009}' | '\u{202f}');
    if !is_joint || *digits == 0.0 || !is_digit(char_at(text, *end + joint.len_utf8())) {
        return false;
    }
    // Indian numbers have groups of two before the last one.
    const MAX_PAIRS: usize = 4;
    let (mut value, mut at, mut pairs, mut groups, mut has_padding) = (*digits, *end, 0, 0, false);
    let mut whole = (value, at);
    while char_at(text, at) == joint {
        let first = at + joint.len_utf8();
        match digit_run(text, first, &mut value) {
            (next, 3) => (whole, at, groups) = ((value, next), next, groups + 1),
            (next, 2) if joint == ',' && groups == 0 && pairs < MAX_PAIRS && *digits < 100.0 => {
                (at, pairs) = (next, pairs + 1)
            }
            _ => break,
        }
        has_padding |= byte_at(text, first) == b'0';
    }
    let (next, after_next) = (char_at(text, whole.1), char_at(text, text.ceil_char_boundary(whole.1 + 1)));
    let before_decimals = next == ',' && is_digit(after_next);
    let are_groups = match joint {
        '.' => before_decimals || (groups == 2 && next != '.'),
        // Spaces also part the columns of a table, which no word follows.
        ' ' => {
            let in_prose = is_han(next) || matches!(next, '.' | ',') || (next == ' ' && after_next.is_alphabetic());
            let after_number = text[..start].strip_suffix(' ').is_some_and(|before| before.ends_with(is_digit));
            has_padding || (in_prose && !after_number)
        }
        _ => true,
    };
    if are_groups {
        (*digits, *end) = whole;
    }
    are_groups && groups > 0 && joint != ','
}

/// Whether the comma at `comma`, which groups nothing, stands between a number's parts rather than in a list.
fn is_decimal_comma(text: &str, start: usize, comma: usize, whole: f64) -> bool {
    let (end, places) = digit_run(text, comma + 1, &mut 0.0);
    let (before, next) = (char_before(text, start), char_at(text, end));
    let in_list = (matches!(next, ',' | '.' | '-') && is_digit(char_at(text, end + 1)))
        || (matches!(before, ',' | '.' | '[' | '(' | '-' | '–')
            && is_digit(char_before(text, start.saturating_sub(before.len_utf8()))))
        || matches!(next, ']' | ')')
        || matches!(word_at(text, after_space(text, end)), "and" | "or");
    // Chinese is often typed with ASCII commas and no space after them.
    let in_chinese = is_han(before) || is_han(next);
    let is_year = (1900.0..2100.0).contains(&whole);
    ((1..=2).contains(&places) || (places > 0 && whole == 0.0))
        && !(in_list || in_chinese || is_year || before == '.' || text[start..comma].contains(','))
}

pub fn vulgar(c: char) -> Option<f64> {
    [('½', 0.5), ('¼', 0.25), ('¾', 0.75), ('⅓', 1.0 / 3.0), ('⅔', 2.0 / 3.0)]
        .iter()
        .find(|row| row.0 == c)
        .map(|row| row.1)
}

fn exponent(text: &str, at: usize) -> Option<(usize, i32)> {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
    let (end, written): (usize, String) = match char_at(text, at) {
        '^' | 'e' | 'E' => {
            let end =
                skip(text, at + 1 + usize::from(matches!(byte_at(text, at + 1), b'-' | b'+')), |c| c.is_ascii_digit());
            (end, text[at + 1..end].to_owned())
        }
        ' ' => return None,
        _ => {
            let end = skip(text, at, |c| RAISED.contains(c));
            (
                end,
                text[at..end]
                    .chars()
                    .filter_map(|c| RAISED.chars().zip("0123456789-".chars()).find(|pair| pair.0 == c))
                    .map(|pair| pair.1)
                    .collect(),
            )
        }
    };
    written.parse::<i8>().ok().filter(|_| !byte_at(text, end).is_ascii_alphabetic()).map(|power| (end, power.into()))
}

/// 三百五十, 一万二, 十二点五. A final 万 or 亿 is left to be read as a magnitude.
/// Digits in a row, as in 三四个 or 十三五, are no numeral. `is_unit` keeps the 千 of 千米 out.
pub fn in_han(text: &str, start: usize, is_unit: impl Fn(usize) -> bool) -> Option<Numeral> {
    let (mut total, mut section, mut digit) = (0.0, 0.0, None::<f64>);
    // The size of the last multiplier, which makes the 二 of 一万二 two thousand.
    let mut last = 10.0;
    let mut at = start;
    loop {
        let (c, next) = (char_at(text, at), at + 3);
        match (han_digit(c), c) {
            (Some(0), _) if at > start => last = 10.0,
            (Some(_), _) if digit.is_some() => return None,
            (Some(value), _) => digit = Some(value.into()),
            (_, '十' | '百' | '千') if !is_unit(at) && (digit.is_some() || c == '十') => {
                last = if c == '十' {
                    10.0
                } else if c == '百' {
                    100.0
                } else {
                    1000.0
                };
                section += digit.take().unwrap_or(1.0) * last;
            }
            (_, '万' | '萬' | '亿' | '億') if han_digit(char_at(text, next)).is_some() => {
                last = if matches!(c, '万' | '萬') { 1e4 } else { 1e8 };
                total += (std::mem::take(&mut section) + digit.take().unwrap_or(0.0)) * last;
            }
            _ => break,
        }
        at = next;
    }
    let rest = section + digit.unwrap_or(0.0) * last / 10.0;
    let mut numeral = Numeral { digits: total + rest, power: 0, end: at };
    if total > 0.0 && matches!(char_at(text, at), '万' | '萬') {
        numeral = Numeral { digits: total + rest * 1e4, power: 0, end: at + 3 };
    } else if matches!(char_at(text, at), '点' | '點') {
        for place in text[at + 3..].chars().map_while(han_digit) {
            numeral = Numeral { digits: numeral.digits * 10.0 + f64::from(place), power: numeral.power - 1, end: 0 };
            numeral.end = at + 3 + 3 * numeral.power.unsigned_abs() as usize;
        }
    }
    (at > start).then_some(numeral)
}

/// "twenty-five" or "two hundred and ten". A larger magnitude is left to be read as one.
pub fn in_words(text: &str, start: usize) -> Option<Numeral> {
    let position =
        |list: &str, at| list.split_ascii_whitespace().position(|entry| entry.eq_ignore_ascii_case(word_at(text, at)));
    let below_hundred = |at: usize| {
        let end = at + word_at(text, at).len();
        let Some(tens) = position(en::TENS_WORDS, at) else { return Some((position(en::SMALL_WORDS, at)?, end)) };
        let ones = matches!(byte_at(text, end), b'-' | b' ')
            .then(|| position(en::SMALL_WORDS, end + 1))
            .flatten()
            .filter(|&ones| ones < 10);
        Some((20 + 10 * tens + ones.unwrap_or(0), ones.map_or(end, |_| end + 1 + word_at(text, end + 1).len())))
    };
    let (mut value, mut end) = below_hundred(start)?;
    if let Some((rest, rest_end)) =
        [" hundred and ", " hundred "].iter().find_map(|word| below_hundred(literal(text, end, word)?))
    {
        (value, end) = (100 * value + rest, rest_end);
    }
    let with_half = literal(text, end, " and a half");
    Some(match with_half {
        Some(end) => Numeral { digits: 10.0 * value as f64 + 5.0, power: -1, end },
        None => Numeral { digits: value as f64, power: 0, end },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits() {
        let cases = [
            ("grouped", "1,234.5 t", 1234.5, "1,234.5"),
            ("a list, not a group", "12,34,5", 12.0, "12"),
            ("full width", "１２．５", 12.5, "１２．５"),
            ("a stop after it", "12. Next", 12.0, "12"),
            ("a power of ten", "10^6 cells", 1e6, "10^6"),
            ("scientific", "1.2×10⁻³", 0.0012, "1.2×10⁻³"),
            ("a footnote, not a power", "12² said", 12.0, "12"),
        ];
        for (name, text, value, read) in cases {
            let numeral = in_digits(text, 0);
            assert_eq!((numeral.value(), &text[..numeral.end]), (value, read), "{name}");
        }
    }

    #[test]
    fn han() {
        let cases = [
            ("plain", "三百五十", Some(350.0)),
            ("a zero holds a place", "一千零五", Some(1005.0)),
            ("the last multiplier is implied", "一万二", Some(12000.0)),
            ("a decimal", "十二点五", Some(12.5)),
            ("a rough count", "三四", None),
        ];
        for (name, text, value) in cases {
            assert_eq!(in_han(text, 0, |_| false).map(|numeral| numeral.value()), value, "{name}");
        }
    }

    #[test]
    fn words() {
        for (text, value) in [("twenty-five", 25.0), ("Two hundred and ten", 210.0), ("twenty twelve", 20.0)] {
            assert_eq!(in_words(text, 0).map(|numeral| numeral.value()), Some(value), "{text}");
        }
    }
}
