//! The one pass over a text that decides which reader to try at each place.

use rustc_hash::FxHashMap;

use super::cues::{Cue, WORDS, Word};
use super::{Amount, Date, Dimension, Fact, Kind, Scanner, Unit, Value, dates, fractions, names, numerals};
use crate::lang::currencies::WORD_LIKE_CODES;
use crate::lang::{en, zh};
use crate::syntax::marks::mark_end;
use crate::text::lexicon::{listed, word_key};
use crate::text::{
    Span, after_space, byte_at, char_at, char_before, is_digit, is_han, is_letter, is_wide, literal, skip, skip_back,
    word_at, word_before,
};

struct Scan<'a> {
    scanner: &'a Scanner,
    words: &'a FxHashMap<u64, Word>,
    text: &'a str,
    found: &'a mut dyn FnMut(Fact),
    /// The end of the last fact.
    floor: usize,
}

pub fn scan(scanner: &Scanner, text: &str, found: &mut dyn FnMut(Fact)) {
    let mut scan = Scan { scanner, words: &WORDS, text, found, floor: 0 };
    let mut at = 0;
    while at < text.len() {
        let c = char_at(text, at);
        let next = at + c.len_utf8();
        at = match c {
            ' ' => next,
            '\u{4e00}'..='\u{9fff}' | '，' => match scanner.cues.skip_han(text, at) {
                stop if stop > at => stop,
                _ => scan.cue(at).unwrap_or(next),
            },
            '0'..='9' | '０'..='９' => scan.digits(at),
            '.' if is_digit(char_at(text, next)) && matches!(char_before(text, at), ' ' | '<' | '>' | '=' | '(') => {
                scan.digits(at)
            }
            '[' | '【' | '［' | '(' | '（' => scan.bracket(at).unwrap_or(next),
            _ if is_letter(c) => scan.word(at),
            _ => scan.cue(at).unwrap_or(next),
        };
    }
}

impl Scan<'_> {
    #[inline]
    fn emit(&mut self, kind: Kind, span: Span, value: Value) -> usize {
        self.floor = span.end;
        (self.found)(Fact { kind, span, value });
        self.floor
    }

    #[inline]
    fn date(&mut self, start: usize, found: Option<(Date, usize)>) -> Option<usize> {
        found.map(|(date, end)| self.emit(Kind::Date, start..end, Value::Date(date)))
    }

    /// Emits an amount, with the sign or the name of a statistic that stands before it.
    fn amount(&mut self, mut start: usize, (mut amount, end): (Amount, usize)) -> usize {
        // Hundreds of digits overflow, and no reader takes them for a figure.
        if !(amount.value.is_finite() && amount.high.is_finite()) {
            return end;
        }
        let text = self.text;
        let sign = char_before(text, start);
        if matches!(sign, '-' | '−' | '－' | '+' | '＋' | '±' | '负' | '負') && start > self.floor {
            let at = start - sign.len_utf8();
            let before = char_before(text, at);
            let is_hyphen = matches!(sign, '-' | '－')
                && (before.is_ascii_alphanumeric() || before == sign || (at == self.floor && at > 0));
            if !is_hyphen {
                start = at;
                if !matches!(sign, '+' | '＋' | '±') {
                    amount.negate();
                }
            }
        }
        if let Some(word_start) = self.minus_word(start).filter(|_| amount.value > 0.0) {
            start = word_start;
            amount.negate();
        }
        let operator = skip_back(text, start, |c| c == ' ');
        if text[..operator].ends_with(['<', '>', '=']) {
            let name_end = skip_back(text, operator - 1, |c| c == ' ');
            let name =
                ["R²", "p", "P", "n", "N", "r", "R", "α"].iter().find_map(|name| text[..name_end].strip_suffix(name));
            start = name
                .filter(|before| before.len() >= self.floor && !before.ends_with(is_letter))
                .map_or(start, str::len);
        }
        self.emit(Kind::Number, start..end, Value::Amount(amount))
    }

    /// The start of the "minus" or 零下 that stands before the amount at `start`.
    #[inline]
    fn minus_word(&self, start: usize) -> Option<usize> {
        let before = &self.text[self.floor.min(start)..start];
        if !(before.ends_with("s ") || before.ends_with("e ")) {
            return before.ends_with("零下").then(|| start - "零下".len());
        }
        let word = word_before(before, before.len());
        // In "plus or minus 3%" and "10 minus 3" the word is no sign.
        let is_operator = before.ends_with("or minus ") || (self.floor > 0 && before.len() == word.len() + 2);
        (listed(en::MINUS_WORDS, word) && !is_operator).then(|| start - word.len() - 1)
    }

    fn digits(&mut self, at: usize) -> usize {
        let text = self.text;
        if let Some(end) = self.date(at, dates::in_digits(text, at)) {
            return end;
        }
        let (amount, end) = self.scanner.amount_in_digits(text, at, Unit::NONE);
        // A span of years, as in 2020-2024年, is two dates.
        let is_year_like =
            amount.unit == Unit::NONE || (amount.high > amount.value && amount.unit.dimension() == Dimension::Months);
        if is_year_like
            && (1000.0..2200.0).contains(&amount.value)
            && amount.high < 2200.0
            && let Some(end) = self.date(at, dates::lone_year(text, at))
        {
            return self.short_year(end, amount.value as u16).unwrap_or(end);
        }
        if amount.unit == Unit::NONE {
            if let Some(share) = fractions::share_in_digits(text, at, amount.value, end) {
                return self.amount(at, share);
            }
            // Versions, telephone numbers and words such as 5G are not amounts.
            let third_part = matches!(byte_at(text, end), b'.' | b'-')
                && is_digit(char_at(text, end + 1))
                && text[at..end].contains(byte_at(text, end) as char);
            let tail = word_at(text, end);
            if third_part {
                return skip(text, end, |c| is_digit(c) || c == '.' || c == '-');
            } else if tail.len() > 4 || tail.starts_with(char::is_uppercase) {
                return end + tail.len();
            } else if !tail.is_empty() {
                return self.amount(at, (amount, end + tail.len()));
            }
        }
        self.amount(at, (amount, end))
    }

    /// The 24 of 2023-24.
    fn short_year(&mut self, first_end: usize, first: u16) -> Option<usize> {
        let start = ["-", "–", "/"].iter().find_map(|joint| literal(self.text, first_end, joint))?;
        let mut last = 0.0;
        let (end, 2) = numerals::digit_run(self.text, start, &mut last) else { return None };
        let year = first + (last as u16 + 100 - first % 100) % 100;
        self.date(start, Some((Date { year, ..Date::default() }, end)))
    }

    fn word(&mut self, at: usize) -> usize {
        let text = self.text;
        let end = skip(text, at, is_letter);
        if let Some(&word) = self.words.get(&word_key(&text[at..end]))
            && let Some(end) = self.known_word(word, at..end)
        {
            return end;
        }
        if text.as_bytes()[at..end].iter().all(u8::is_ascii_lowercase) {
            return if matches!(byte_at(text, end), b'0'..=b'9' | b'_') { names::token_end(text, end) } else { end };
        }
        if let Some(end) = self.cue(at).or_else(|| self.date(at, dates::from_code(text, at))) {
            return end;
        }
        if let Some(currency) = (end - at == 3).then(|| Unit::of_code(&text[at..end])).flatten()
            && let Some(found) = self.after_currency(end, currency)
            && (found.0.step >= 1e3 || !listed(WORD_LIKE_CODES, &text[at..end]))
        {
            return self.amount(at, found);
        }
        let token = at..names::token_end(text, end);
        match self.scanner.name_end(text, token.clone()) {
            Some(end) => self.emit(Kind::Entity, at..end, Value::None),
            None => token.end,
        }
    }

    fn known_word(&mut self, word: Word, span: Span) -> Option<usize> {
        let (text, at) = (self.text, span.start);
        match word {
            Word::Month => self.date(at, dates::from_month(text, at)),
            Word::Ordinal(ordinal) => self.date(at, dates::from_ordinal(text, span.end, ordinal)),
            Word::Numeral => (fractions::share_in_words(text, at).or_else(|| self.scanner.amount_in_words(text, at)))
                .map(|found| self.amount(at, found)),
            Word::Fraction => fractions::share_in_words(text, at).map(|found| self.amount(at, found)),
            Word::Multiple(size) => Some(self.amount(at, (fractions::multiple(size), span.end))),
            Word::Relative => {
                let noun = word_at(text, literal(text, span.end, " ")?);
                en::RELATIVE_PERIODS
                    .contains(&noun)
                    .then(|| self.emit(Kind::Time, at..span.end + 1 + noun.len(), Value::None))
            }
            Word::Address => {
                let start = literal(text, span.end, if span.len() == 3 { "." } else { "://" })?;
                let end = skip(text, start, |c| {
                    !(c.is_whitespace() || is_wide(c) || matches!(c, '<' | '>' | '"' | ')' | ']' | '|' | '”'))
                });
                let end = skip_back(text, end, |c| matches!(c, '.' | ',' | ';' | '!' | '?'));
                (end > start).then(|| self.emit(Kind::Citation, at..end, Value::None))
            }
        }
    }

    fn cue(&mut self, at: usize) -> Option<usize> {
        let text = self.text;
        let (end, &cue) = self.scanner.cues.longest(text, at)?;
        match cue {
            Cue::Time => Some(self.emit(Kind::Time, at..end, Value::None)),
            Cue::Period => self.date(at, dates::within_year(text, at, 0)),
            Cue::Currency(currency) => self.after_currency(end, currency).map(|found| self.amount(at, found)),
            Cue::Half => fractions::share(1.0, 2.0, end).map(|found| self.amount(at, found)),
            Cue::Halving => Some(self.amount(at, (fractions::multiple(0.5), end))),
            Cue::Doubling => fractions::doublings(text, end).map(|found| self.amount(at, found)),
            Cue::Vulgar if text[end..].starts_with(" of ") => {
                fractions::share(numerals::vulgar(char_at(text, at))?, 1.0, end).map(|found| self.amount(at, found))
            }
            Cue::Vulgar => Some(self.amount(at, self.scanner.amount_in_digits(text, at, Unit::NONE))),
            Cue::Numeral => {
                self.date(at, dates::in_han_numerals(text, at)).or_else(|| match self.scanner.amount_in_han(text, at) {
                    Some(found) => Some(self.amount(at, found)),
                    _ if char_at(text, at) == '一' => None,
                    _ => Some(skip(text, end, |c| zh::han_digit(c).is_some() || zh::MULTIPLIERS.contains(c))),
                })
            }
            Cue::Organisation => {
                let start = names::organisation_start(text, self.floor, at)?;
                let end = self.last_suffix_end(end);
                Some(self.emit(Kind::Entity, start..end, Value::None))
            }
            Cue::Source => {
                let name = after_space(text, end);
                let end = skip(text, name, |c| is_han(c) || is_letter(c));
                (end > name && !text[name..].starts_with("http"))
                    .then(|| self.emit(Kind::Citation, at..end, Value::None))
            }
        }
    }

    /// The amount after a currency's sign or code, which ends at `end`.
    fn after_currency(&self, end: usize, currency: Unit) -> Option<(Amount, usize)> {
        let (text, at) = (self.text, after_space(self.text, end));
        let is_negative = byte_at(text, at) == b'-';
        let digits = at + usize::from(is_negative);
        if !is_digit(char_at(text, digits)) {
            return self.scanner.amount_in_brackets(text, at, currency);
        }
        let mut found = self.scanner.amount_in_digits(text, digits, currency);
        if is_negative {
            found.0.negate();
        }
        Some(found)
    }

    /// Legal and branch endings, as in 集团股份有限公司 and 大学附属医院, belong to the same name.
    fn last_suffix_end(&self, mut end: usize) -> usize {
        let mut at = end;
        while is_han(char_at(self.text, at)) {
            match self.scanner.cues.longest(self.text, at) {
                Some((next, Cue::Organisation)) => (end, at) = (next, next),
                _ if at - end < 24 && zh::BETWEEN_SUFFIXES.contains(char_at(self.text, at)) => at += 3,
                _ => break,
            }
        }
        end
    }

    /// Brackets also hold asides and list numbers, so they make a negative only around the whole of a table's cell,
    /// before a unit, or after a word that announces a value.
    fn negative_in_brackets(&self, open: usize) -> Option<(Amount, usize)> {
        let (text, inner) = (self.text, literal(self.text, open, "(")?);
        let (amount, end) = match self.scanner.cues.longest(text, inner) {
            Some((sign_end, &Cue::Currency(currency))) => {
                let (mut amount, end) = self.after_currency(sign_end, currency)?;
                amount.negate();
                (amount, literal(text, end, ")")?)
            }
            _ => self.scanner.amount_in_brackets(text, open, Unit::NONE)?,
        };
        let (before, after) = (skip_back(text, open, |c| c == ' '), skip(text, end, |c| c == ' '));
        let is_cell =
            matches!(char_before(text, before), '|' | '\t') && matches!(char_at(text, after), '|' | '\t' | '\n' | '\0');
        let is_year = amount.unit == Unit::NONE && end - open == 6 && (1900.0..2100.0).contains(&-amount.value);
        let is_announced =
            listed(en::BEFORE_VALUES, word_before(text, open)) && (amount.unit != Unit::NONE || end - open > 4);
        let has_unit_after = text[..end].ends_with(")%") || text[..end].ends_with("illion");
        ((is_cell || is_announced || has_unit_after) && !is_year).then_some((amount, end))
    }

    fn bracket(&mut self, at: usize) -> Option<usize> {
        if let Some(found) = self.negative_in_brackets(at) {
            return Some(self.amount(at, found));
        }
        let end = mark_end(self.text, at).or_else(|| author_and_year(self.text, at))?;
        Some(self.emit(Kind::Citation, at..end, Value::None))
    }
}

/// The end of "(Wu et al., 2021)". Brackets that hold other figures are read for those instead.
fn author_and_year(text: &str, at: usize) -> Option<usize> {
    let start = literal(text, at, "(").or_else(|| literal(text, at, "（"))?;
    let first = char_at(text, start);
    if !(first.is_uppercase() || is_han(first)) {
        return None;
    }
    let (length, _) = text[start..]
        .char_indices()
        .take(80)
        .find(|&(_, c)| is_digit(c) || matches!(c, '(' | ')' | '（' | '）' | '\n'))?;
    let digits = start + length;
    let (_, year_end) = dates::lone_year(text, digits)?;
    let end = year_end + usize::from(byte_at(text, year_end).is_ascii_lowercase());
    let before = word_before(text, digits);
    let is_prose = listed(en::BEFORE_DATES_IN_PROSE, before) || en::MONTHS.iter().any(|names| listed(names, before));
    literal(text, end, ")").or_else(|| literal(text, end, "）")).filter(|_| !is_prose)
}
