//! Dates in both languages. Each function gives the date that starts at a known place, and its end.

use std::fmt;

use super::numerals::{digit_run, in_han};
use crate::lang::zh::han_digit;
use crate::lang::{en, zh};
use crate::text::lexicon::listed;
use crate::text::{after_space, byte_at, char_at, is_digit, is_letter, literal, skip, word_at, word_before};

/// A part that the text leaves out is 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
    pub quarter: u8,
    pub half: u8,
    pub decade: bool,
    /// As in 01/02/2024, where month and day may be the other way round.
    pub ambiguous: bool,
}

impl Date {
    /// A key that sorts dates of one precision.
    pub fn order(&self) -> (u16, u8, u8) {
        (self.year, self.month.max(3 * self.quarter).max(6 * self.half), self.day)
    }

    /// The month, quarter, half or year before it.
    pub fn previous(self) -> Self {
        let last_year = Self { year: self.year.saturating_sub(1), ..self };
        match (self.month, self.quarter, self.half) {
            (1, ..) => Self { month: 12, ..last_year },
            (_, 1, _) => Self { quarter: 4, ..last_year },
            (.., 1) => Self { half: 2, ..last_year },
            (0, 0, 0) => last_year,
            (month, quarter, half) => Self {
                month: month.saturating_sub(1),
                quarter: quarter.saturating_sub(1),
                half: half.saturating_sub(1),
                ..self
            },
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.year {
            0 if self.month > 0 => out.write_str("-")?,
            0 => {}
            year if self.decade => write!(out, "{:03}X", year / 10)?,
            year => write!(out, "{year:04}")?,
        }
        for part in [self.month, self.day].into_iter().filter(|&part| part > 0 && !self.ambiguous) {
            write!(out, "-{part:02}")?;
        }
        let mut periods = [('Q', self.quarter), ('H', self.half)].into_iter().filter(|&(_, number)| number > 0);
        periods.try_for_each(|(letter, number)| write!(out, "{}{letter}{number}", if self.year > 0 { "-" } else { "" }))
    }
}

type Found = Option<(Date, usize)>;

/// A whole number in digits: its value, its length and its end.
#[inline(always)]
fn whole(text: &str, at: usize) -> (u16, i32, usize) {
    let mut value = 0.0;
    let (end, count) = digit_run(text, at, &mut value);
    (value as u16, count, end)
}

/// Whether the number that ends here goes on, as 3.5 and 3,500 do after their 3.
fn goes_on(text: &str, end: usize) -> bool {
    byte_at(text, end) == b'%'
        || (byte_at(text, end) == b'.' && is_digit(char_at(text, end + 1)))
        || (byte_at(text, end) == b',' && whole(text, end + 1).1 == 3)
}

fn year(text: &str, at: usize) -> Option<(u16, usize)> {
    let (year @ 1000..=2199, 4, end) = whole(text, at) else { return None };
    (!goes_on(text, end)).then_some((year, end))
}

/// `date` with the year that follows it, if one does.
fn and_year(text: &str, date: Date, end: usize) -> (Date, usize) {
    let joints = [", ", " of ", " ", ",\u{a0}", "\u{a0}", ",", "-"];
    joints
        .iter()
        .find_map(|joint| year(text, literal(text, end, joint)?))
        .map_or((date, end), |(year, end)| (Date { year, ..date }, end))
}

/// A number up to `max`, in digits or characters, before one of `units`.
#[inline]
fn counted(text: &str, at: usize, max: u16, units: &[char]) -> Option<(u8, usize)> {
    let at = after_space(text, at);
    let (value, end) = match whole(text, at) {
        (value, 1..=2, end) => (value, after_space(text, end)),
        (_, 0, _) => in_han(text, at, |_| false).map(|numeral| (numeral.digits as u16, numeral.end))?,
        _ => return None,
    };
    ((1..=max).contains(&value) && units.contains(&char_at(text, end))).then_some((value as u8, end + 3))
}

/// 3月15日, 第三季度, 上半年 or Q3, within `year`.
pub fn within_year(text: &str, at: usize, year: u16) -> Found {
    let date = Date { year, ..Date::default() };
    if let Some((month, end)) = counted(text, at, 12, &['月']) {
        let (day, end) =
            counted(text, end, 31, zh::DAY_SUFFIXES).unwrap_or((0, literal(text, end, "份").unwrap_or(end)));
        return Some((Date { month, day, ..date }, end));
    }
    if let Some((quarter, end)) = counted(text, literal(text, at, "第").unwrap_or(at), 4, &['季']) {
        return Some((Date { quarter, ..date }, literal(text, end, "度").unwrap_or(end)));
    }
    let half =
        zh::HALVES.iter().zip(1..).find_map(|(word, half)| Some((Date { half, ..date }, literal(text, at, word)?)));
    let interim =
        || zh::INTERIM_REPORTS.iter().find_map(|word| Some((Date { half: 1, ..date }, literal(text, at, word)?)));
    half.or_else(interim).or_else(|| period_code(text, after_space(text, at), date))
}

fn period_code(text: &str, at: usize, date: Date) -> Found {
    let date = match (byte_at(text, at), byte_at(text, at + 1).wrapping_sub(b'0')) {
        (b'Q', quarter @ 1..=4) => Date { quarter, ..date },
        (b'H', half @ 1..=2) => Date { half, ..date },
        _ => return None,
    };
    (!byte_at(text, at + 2).is_ascii_alphanumeric()).then_some((date, at + 2))
}

fn chinese_year(text: &str, year: u16, digits_end: usize) -> Found {
    let at = after_space(text, digits_end);
    let end = zh::YEAR_SUFFIXES.iter().find_map(|word| literal(text, at, word))?;
    let date = Date { year, decade: text[..end].ends_with('代'), ..Date::default() };
    within_year(text, end, year).or(Some((date, end)))
}

/// A date that starts with a digit. A year on its own is left to [`lone_year`].
#[inline]
pub fn in_digits(text: &str, at: usize) -> Found {
    let (first, count, end) = whole(text, at);
    let next = char_at(text, end);
    if matches!(next, '-' | '/' | '.')
        && let Some(found) = numeric(text, first, count, end)
    {
        return Some(found);
    }
    match count {
        4 if next == 's' && first % 10 == 0 && !is_letter(char_at(text, end + 1)) => {
            Some((Date { year: first, decade: true, ..Date::default() }, end + 1))
        }
        4 if (1000..2200).contains(&first) => chinese_year(text, first, end)
            .or_else(|| period_code(text, after_space(text, end), Date { year: first, ..Date::default() })),
        3 => chinese_year(text, first, end).filter(|(date, _)| date.month > 0 || text[..at].ends_with("公元")),
        1 | 2 if matches!(char_at(text, after_space(text, end)), '月' | '季') => within_year(text, at, 0),
        1 | 2 if (1..=31).contains(&first) && matches!(next, ' ' | 's' | 'n' | 'r' | 't') => {
            let name = literal(text, ordinal_end(text, end), " ")?;
            let (month, end) = month(text, literal(text, name, "of ").unwrap_or(name))?;
            Some(and_year(text, Date { month, day: first as u8, ..Date::default() }, end))
        }
        _ => None,
    }
}

/// 2024-03-15, 2024-03 or 15/03/2024.
fn numeric(text: &str, first: u16, first_count: i32, end: usize) -> Found {
    let joint = byte_at(text, end);
    let (second, second_count @ 1..=2, end) = whole(text, end + 1) else { return None };
    let (third, third_count, last) = if byte_at(text, end) == joint { whole(text, end + 1) } else { (0, 0, end) };
    let (year, month, day, end) = match (first_count, third_count) {
        (4, 1..=2) => (first, second, third, last),
        (4, 0) if joint != b'.' && second_count == 2 && second != (first + 1) % 100 => (first, second, 0, end),
        (1..=2, 4) if first > 12 => (third, second, first, last),
        (1..=2, 4) => (third, first, second, last),
        _ => return None,
    };
    let ambiguous = third_count == 4 && day <= 12 && day != month;
    let date = Date { year, month: month as u8, day: day as u8, ambiguous, ..Date::default() };
    ((1000..2200).contains(&year) && (1..=12).contains(&month) && day <= 31).then_some((date, end))
}

/// Four digits with no unit, unless they count something: "1200 trucks".
pub fn lone_year(text: &str, at: usize) -> Found {
    let (year, end) = year(text, at)?;
    let next = word_at(text, after_space(text, end));
    let counts = (year < 1900 || year % 100 == 0)
        && next.len() > 3
        && next.ends_with('s')
        && next.starts_with(char::is_lowercase);
    let dated = || listed(en::BEFORE_YEARS, word_before(text, at));
    (if counts { dated() } else { year >= 1400 || dated() }).then_some((Date { year, ..Date::default() }, end))
}

/// 二〇二四年三月, 三月五日 or 三季度.
pub fn in_han_numerals(text: &str, at: usize) -> Found {
    let (year, count) = text[at..]
        .chars()
        .take(4)
        .map_while(han_digit)
        .fold((0, 0), |(year, count), digit| (year * 10 + u16::from(digit), count + 1));
    if count == 4 {
        return chinese_year(text, year, at + 12);
    }
    // Most numerals count something else, and are spared the reading.
    let end = skip(text, at, |c| c == '十' || han_digit(c).is_some());
    matches!(char_at(text, end), '月' | '季').then(|| within_year(text, at, 0))?
}

fn ordinal_end(text: &str, at: usize) -> usize {
    if matches!(word_at(text, at), "st" | "nd" | "rd" | "th") { at + 2 } else { at }
}

fn month(text: &str, at: usize) -> Option<(u8, usize)> {
    let word = byte_at(text, at).is_ascii_uppercase().then(|| word_at(text, at)).filter(|word| word.len() >= 3)?;
    let month = en::MONTHS
        .iter()
        .position(|names| names.as_bytes()[..3].eq_ignore_ascii_case(&word.as_bytes()[..3]) && listed(names, word))?;
    let end = at + word.len();
    let shortened = word.len() < en::MONTHS[month].find(' ').unwrap_or(0);
    Some((
        month as u8 + 1,
        if shortened && text[end..].starts_with(". ") && is_digit(char_at(text, end + 2)) { end + 1 } else { end },
    ))
}

/// March 15, 2024; March 2024; or "in March".
pub fn from_month(text: &str, at: usize) -> Found {
    let (month, name_end) = month(text, at)?;
    let (day, end) = match Some(after_space(text, name_end)).filter(|&at| at > name_end).map(|at| whole(text, at)) {
        Some((day @ 1..=31, 1..=2, end)) if !goes_on(text, end) => (day as u8, ordinal_end(text, end)),
        _ => (0, name_end),
    };
    let found = and_year(text, Date { month, day, ..Date::default() }, end);
    (found.1 > name_end || listed(en::BEFORE_MONTHS, word_before(text, at))).then_some(found)
}

/// Q3 2024, H1 2024 or FY2024.
pub fn from_code(text: &str, at: usize) -> Found {
    if let Some(digits) = literal(text, at, "FY") {
        let (year, count @ (2 | 4), end) = whole(text, after_space(text, digits)) else { return None };
        return Some((Date { year: if count == 2 { 2000 + year } else { year }, ..Date::default() }, end));
    }
    let (date, end) = period_code(text, at, Date::default())?;
    Some(and_year(text, date, end)).filter(|(date, _)| date.quarter > 0 || date.year > 0)
}

/// "third quarter of 2024" or "first half of 2024", from the end of its ordinal.
pub fn from_ordinal(text: &str, end: usize, ordinal: u8) -> Found {
    let noun = matches!(byte_at(text, end), b' ' | b'-').then(|| word_at(text, end + 1))?;
    let date = match noun {
        "quarter" | "Quarter" => Date { quarter: ordinal, ..Date::default() },
        "half" | "Half" if ordinal <= 2 => Date { half: ordinal, ..Date::default() },
        _ => return None,
    };
    Some(and_year(text, date, end + 1 + noun.len())).filter(|(date, _)| date.quarter > 0 || date.year > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    type Reader = fn(&str, usize) -> Found;

    #[test]
    fn dates_in_iso_form() {
        let cases: [(Reader, &str, Option<&str>); 12] = [
            (in_digits, "2024年3月15日", Some("2024-03-15")),
            (in_digits, "2024年第三季度", Some("2024-Q3")),
            (in_digits, "15th of March 2024", Some("2024-03-15")),
            (in_digits, "15/03/2024", Some("2024-03-15")),
            (in_digits, "01/02/2024", Some("2024")),
            (in_digits, "1990s", Some("199X")),
            (in_digits, "2024-13-01", None),
            (from_month, "Sept. 5, 2024", Some("2024-09-05")),
            (from_month, "May 3,500 people", None),
            (from_code, "FY24", Some("2024")),
            (in_han_numerals, "二〇二四年三月", Some("2024-03")),
            (lone_year, "1200 trucks", None),
        ];
        for (read, text, expected) in cases {
            assert_eq!(read(text, 0).map(|(date, _)| date.to_string()).as_deref(), expected, "{text}");
        }
    }
}
