//! Turns a text into content words. Function words and punctuation become the link of the word after them.

use super::english::{self, Guess};
use super::vocabulary::Listing;
use super::{Figure, Kind, Link, Pause, Reading, Word, chinese};
use crate::compare::{Family, Quantity, Token, concept_of};
use crate::facts::{self, Fact, Scanner, Value, currency};
use crate::lang::classes::{Bound, Class, Function, Marker};
use crate::lang::en;
use crate::syntax::block_marker_end;
use crate::text::lexicon::listed;
use crate::text::{
    Span, byte_at, char_at, char_before, is_digit, is_han, is_letter, is_space, narrow, skip, word_before,
};

pub struct Builder<'a> {
    pub text: &'a str,
    pub words: Vec<Word>,
    /// For each English word whose kind depends on its neighbours, its position and what the lexicon says.
    pub guesses: Vec<(usize, Guess)>,
    /// Whether no word has come since the last stop, so that a capital shows no name.
    pub at_opening: bool,
    /// In 《》.
    pub in_title: bool,
    /// Whether every word has a capital, as in a heading, so that one shows no name.
    pub is_title_case: bool,
    pub link: Link,
    figures: Vec<Figure>,
    /// The bound that the next figure has, and where its words start.
    bound: Option<(Bound, usize)>,
    /// Where the next amount starts.
    next_amount: usize,
    depth: u32,
    /// The link that an open bracket interrupted.
    outer_link: Link,
}

pub fn read(scanner: &Scanner, text: String) -> Reading {
    let mut builder = Builder {
        text: &text,
        words: Vec::with_capacity(text.len() / 6),
        guesses: Vec::new(),
        at_opening: true,
        in_title: false,
        is_title_case: is_title_case(&text),
        link: Link::default(),
        figures: Vec::new(),
        bound: None,
        next_amount: usize::MAX,
        depth: 0,
        outer_link: Link::default(),
    };
    let mut done = block_marker_end(&text);
    scanner.scan(&text, |fact| {
        if fact.span.start >= done && !matches!(fact.kind, facts::Kind::Entity | facts::Kind::Time) {
            builder.next_amount = if fact.value == Value::None { usize::MAX } else { fact.span.start };
            builder.add_text(done..fact.span.start);
            builder.add_fact(&fact);
            done = fact.span.end;
        }
    });
    builder.add_text(done..text.len());
    english::settle_kinds(&mut builder);
    chinese::settle_kinds(&mut builder);
    let Builder { words, figures, .. } = builder;
    Reading { text, words, figures, ..Reading::default() }
}

impl Builder<'_> {
    fn add_text(&mut self, span: Span) {
        let (text, mut at) = (&self.text[..span.end], span.start);
        while at < text.len() {
            let c = char_at(text, at);
            at = match c {
                ' ' => {
                    self.link.spaced |= is_han(char_before(text, at)) && is_han(char_at(text, at + 1));
                    at + 1
                }
                _ if is_han(c) => chinese::add_run(self, at..skip(text, at, is_han)),
                _ if is_letter(c) || c == '&' => english::add_word(self, text, at),
                _ if is_digit(c) => self.add_code(text, at),
                '\'' | '’' if at > 0 => english::add_clitic(self, text, at),
                _ if c.is_alphanumeric() || matches!(c, '<' | '>' | '≤' | '≥' | '≠' | '↑' | '↓' | '✓' | '✗' | '±') => {
                    self.add_symbol(c, at)
                }
                _ => self.add_punctuation(c, at),
            };
        }
    }

    /// Digits that are no figure, as in H100 or 1.2.3.
    fn add_code(&mut self, text: &str, at: usize) -> usize {
        let mut end = skip(text, at, is_digit);
        while matches!(byte_at(text, end), b'.' | b'-') && is_digit(char_at(text, end + 1)) {
            end = skip(text, end + 1, is_digit);
        }
        self.link.joined |= is_letter(char_before(text, at));
        self.push(at..end, Word { key: Token::code(&text[at..end]), kind: Kind::Name, ..Word::default() });
        end
    }

    /// A sign that says something, or a character of a script that is not read.
    fn add_symbol(&mut self, c: char, at: usize) -> usize {
        let end = at + c.len_utf8();
        match c {
            '>' | '≥' | '<' | '≤' if self.precedes_amount(end) => {
                self.bound = Some((if matches!(c, '>' | '≥') { Bound::Floor } else { Bound::Ceiling }, at));
            }
            _ => {
                self.link.joined |= self.words.last().is_some_and(|last| last.span().end == at);
                self.push(at..end, Word { key: u64::from(c), kind: Kind::Noun, ..Word::default() });
            }
        }
        end
    }

    fn add_punctuation(&mut self, c: char, at: usize) -> usize {
        let end = at + c.len_utf8();
        let (before, after) = (char_before(self.text, at), char_at(self.text, end));
        match narrow(c) {
            ',' => (self.link.pause, self.link.marker) = (self.link.pause.max(Pause::Comma), Marker::None),
            '、' => (self.link.pause, self.link.and) = (self.link.pause.max(Pause::List), true),
            '/' => self.pause(Pause::List),
            // Beside a figure, an arrow is its direction and no bullet.
            '↑' | '↓' | '▲' | '▼' | '↗' | '↘' | '⬆' | '⬇'
                if self.precedes_amount(end) || self.words.last().is_some_and(|last| last.figure.is_some()) =>
            {
                return self.add_symbol(c, at);
            }
            '-' | '‑' | '–' | '~' if before.is_alphanumeric() && after.is_alphanumeric() => self.link.joined = true,
            '-' | '–' | '—' if is_space(before) || c == '—' => self.pause(Pause::Comma),
            '|' | '=' => self.link.be = true,
            ':' if is_digit(before) && is_digit(after) => self.link.joined = true,
            ':' => (self.link.colon, self.at_opening) = (true, true),
            '.' if self.ends_abbreviation(at)
                || !(is_space(after)
                    || is_han(after)
                    || "\"”’)*".contains(after)
                    || (before.is_lowercase() && after.is_uppercase())) => {}
            '.' | '。' | ';' | '!' | '?' => {
                let start = self.words.iter().rposition(|word| word.link.pause == Pause::Stop).unwrap_or(0);
                self.words[start..].iter_mut().for_each(|word| word.is_asked |= narrow(c) == '?');
                self.link = Link { pause: Pause::Stop, ..Link::default() };
                (self.at_opening, self.depth) = (true, 0);
            }
            '"' | '“' => {
                self.at_opening |= after.is_alphabetic() && matches!(self.link.pause, Pause::Comma | Pause::Complement)
            }
            '《' | '》' => self.in_title = c == '《',
            '】' => self.link.spaced = true,
            '(' if !self.in_title => {
                self.depth += 1;
                self.outer_link = std::mem::take(&mut self.link);
            }
            ')' if self.depth > 0 => (self.depth, self.link) = (self.depth - 1, self.outer_link),
            _ => {}
        }
        end
    }

    fn ends_abbreviation(&self, stop: usize) -> bool {
        let word = word_before(self.text, stop);
        word.len() == 1
            || [en::TITLES, en::FINAL_ABBREVIATIONS, en::LINKING_ABBREVIATIONS].iter().any(|list| listed(list, word))
            || (byte_at(self.text, stop + 1) == b' ' && char_at(self.text, stop + 2).is_lowercase())
    }

    pub fn pause(&mut self, pause: Pause) {
        self.link.pause = self.link.pause.max(pause);
    }

    pub fn precedes_amount(&self, end: usize) -> bool {
        skip(self.text, end, |c| is_space(c) || c == '*' || c == '了') == self.next_amount
    }

    fn add_fact(&mut self, fact: &Fact) {
        let (text, span) = (self.text, fact.span.clone());
        let is_small_count = matches!(fact.value, Value::Amount(a) if a.value < 100.0 && a.unit == facts::Unit::NONE);
        let pointers = if fact.kind == facts::Kind::Citation {
            en::ADDRESS_POINTERS
        } else if is_small_count {
            en::PASSAGE_POINTERS
        } else {
            ""
        };
        if listed(pointers, word_before(text, span.start)) {
            self.link = self.words.pop().map_or(self.link, |pointer| pointer.link);
            self.guesses.retain(|(at, _)| *at < self.words.len());
            return;
        } else if is_small_count && is_list_number(text, &span) {
            return;
        }
        let (mut bound, start) = self.bound.take().unwrap_or((Bound::Exact, span.start));
        let written = &text[span.clone()];
        let after = char_at(text, span.end);
        if written.contains(['多', '余', '>']) || matches!(after, '+' | '多' | '余') {
            bound = Bound::Floor;
        } else if written.contains('<') {
            bound = Bound::Ceiling;
        }
        let is_range = matches!(fact.value, Value::Amount(amount) if amount.high != amount.value);
        for (at, quantity) in Quantity::of(&fact.value).enumerate() {
            let follows_date = self.words.last().is_some_and(|last| last.kind == Kind::Date);
            if (is_range && at == 1) || (self.link.joined && follows_date) || self.closes_range(&quantity) {
                self.link = Link { marker: Marker::To, ..Link::default() };
                let is_change = self.words.iter().rev().nth(1).is_some_and(|word| word.direction().is_some())
                    || self.words.last().is_some_and(|low| low.link.marker == Marker::By);
                if let Some(low) = self.words.last_mut().filter(|_| !is_change) {
                    low.link.marker = Marker::From;
                }
            }
            let (kind, is_open) = match quantity {
                Quantity::Amount(amount) => (Kind::Amount, currency::is_open(written, amount.unit)),
                Quantity::Date(_) => (Kind::Date, false),
            };
            let figure = Some(self.figures.len() as u16);
            self.figures.push(Figure { quantity, bound, is_open });
            self.push(start..span.end, Word { key: quantity.key(), kind, figure, ..Word::default() });
        }
    }

    /// Whether a figure is the upper end in "$3 billion to $5 billion".
    fn closes_range(&self, quantity: &Quantity) -> bool {
        let follows_figure = self.words.last().is_some_and(|last| last.figure.is_some());
        follows_figure
            && self.link.marker == Marker::To
            && self.figures.last().is_some_and(|low| low.quantity.rivals(quantity) || low.quantity.is_weak())
    }

    /// Adds a word or phrase as its listing says. Returns whether it became a word of the reading.
    pub fn add_listed(&mut self, span: Span, listing: Listing, mut word: Word) -> bool {
        let after_figure = self.words.last().and_then(|last| last.figure).filter(|_| self.link.is_bare());
        if let Some(bound) = listing.bound_before.filter(|_| self.precedes_amount(span.end)) {
            // "not more than" is listed whole, so a bound that is already there is only made rougher.
            self.bound = self.bound.filter(|_| bound == Bound::Approximate).or(Some((bound, span.start)));
            return false;
        } else if let Some((bound, figure)) = listing.bound_after.zip(after_figure) {
            self.figures[usize::from(figure)].bound = bound;
            return false;
        } else if after_figure.is_some() && matches!(&self.text[span.clone()], "多" | "余") {
            return false;
        } else if let Some(function) = listing.function {
            self.add_function(function);
            return false;
        }
        word.class = listing.class.unwrap_or_default();
        word.concept = concept_of(&self.text[span.clone()]);
        word.is_superlative |= word.concept.is_some_and(|concept| concept.family() == Family::Extreme);
        word.kind = match word.class {
            Class::Pronoun => Kind::Pronoun,
            Class::Time => Kind::Date,
            Class::Partitive => Kind::Adverb,
            Class::Preposition | Class::Cause | Class::Rate | Class::Respectively => Kind::Operator,
            _ => word.kind,
        };
        self.push(span, word);
        if word.class == Class::Preposition {
            self.link.marker = Marker::Other;
        }
        true
    }

    pub fn add_function(&mut self, function: Function) {
        let link = &mut self.link;
        match function {
            Function::Article => link.article = true,
            Function::Be => link.be = true,
            Function::Have => link.have = true,
            Function::Possessive => link.possessive = true,
            // Of two, as in "from within" or "in between", the more telling one counts.
            Function::Marker(marker)
                if link.marker == Marker::None || matches!(marker, Marker::Than | Marker::From) =>
            {
                link.marker = marker
            }
            Function::Marker(_) | Function::Light => {}
            Function::And => (link.pause, link.and) = (link.pause.max(Pause::List), true),
            Function::SuchAs => (link.pause, link.such_as) = (link.pause.max(Pause::List), true),
            Function::Or => (link.pause, link.or) = (link.pause.max(Pause::List), true),
            Function::Conjunction => *link = Link { pause: link.pause.max(Pause::Conjunction), ..Link::default() },
            Function::Relative => *link = Link { pause: Pause::Relative, ..Link::default() },
            Function::That if link.marker != Marker::None => link.article = true,
            Function::That => link.pause = link.pause.max(Pause::Complement),
        }
        self.at_opening &= function == Function::Light;
    }

    pub fn push(&mut self, span: Span, word: Word) {
        let link = std::mem::take(&mut self.link);
        self.words.push(Word {
            start: span.start as u32,
            end: span.end as u32,
            link,
            is_aside: self.depth > 0,
            ..word
        });
        self.at_opening = false;
    }
}

/// The 1 of "(1)" or "1)".
fn is_list_number(text: &str, span: &Span) -> bool {
    let opens = text[..span.start].trim_end().chars().next_back().is_none_or(|c| "(（:：;；,，。".contains(c));
    span.len() == 1 && opens && text[span.end..].starts_with([')', '）'])
}

fn is_title_case(text: &str) -> bool {
    !text.ends_with('.') && text.split(' ').all(|word| word.len() < 5 || !word.starts_with(char::is_lowercase))
}
