//! A claim, read closely, with what the text before it says of its subject and its time.

use std::cell::OnceCell;

use super::passage::Quoted;
use super::reading::{Kind, Reading, Word, alternatives};
use crate::facts::{Date, Scanner};
use crate::syntax::sentences;

/// How much of the context, from its end, can bear on a claim.
const CONTEXT_BYTES: usize = 1500;

pub struct Claim<'a> {
    /// As the caller wrote it.
    pub text: &'a str,
    pub reading: Reading,
    scanner: &'a Scanner,
    context: &'a str,
    /// The context's sentences, nearest first, and whether each is a heading.
    earlier: OnceCell<Vec<(Reading, bool)>>,
    alternatives: Vec<OnceCell<Vec<u64>>>,
}

impl<'a> Claim<'a> {
    pub fn new(scanner: &'a Scanner, text: &'a str, context: &'a str, reading: Reading) -> Self {
        let context = &context[context.ceil_char_boundary(context.len().saturating_sub(CONTEXT_BYTES))..];
        let alternatives = vec![OnceCell::new(); reading.words.len()];
        Self { text, reading, scanner, context, earlier: OnceCell::new(), alternatives }
    }

    /// One claim for each item of the lists that "respectively" pairs up.
    pub fn distributed(&self) -> Vec<Self> {
        self.reading
            .distributed()
            .into_iter()
            .map(|one| Self::new(self.scanner, self.text, self.context, one))
            .collect()
    }

    /// The keys of the other words that can bear out one of its words.
    pub fn alternatives(&self, word: usize) -> &[u64] {
        self.alternatives[word].get_or_init(|| match self.reading.words[word] {
            Word { figure: Some(_), .. } => Vec::new(),
            ref other => alternatives(other, &self.reading.text[other.span()]).collect(),
        })
    }

    /// Whether a source's word says what one of its own does. Figures are compared elsewhere.
    pub fn means(&self, word: usize, other: &Word) -> bool {
        let own = &self.reading.words[word];
        // "Cut" and "fell" are one only beside a figure.
        let moves_alike = || own.direction().is_some() && own.direction() == other.direction() && self.has_amount(word);
        own.key == other.key || moves_alike() || self.alternatives(word).contains(&other.key)
    }

    /// Whether the clause of a word has an amount that is more than a small count.
    pub fn has_amount(&self, word: usize) -> bool {
        let reading = &self.reading;
        let is_amount = |at: usize| {
            reading.words[at].kind == Kind::Amount
                && reading.figure(at).is_some_and(|figure| !figure.quantity.is_weak())
        };
        reading.clause(word).words.clone().any(is_amount)
    }

    fn earlier(&self) -> &[(Reading, bool)] {
        self.earlier.get_or_init(|| {
            let lines = sentences(self.context).into_iter().rev().map(|span| &self.context[span]);
            lines.map(|line| (Reading::of(self.scanner, line), line.starts_with('#'))).collect()
        })
    }

    pub fn has_context(&self) -> bool {
        !self.context.is_empty()
    }

    pub fn context_has(&self, key: u64) -> bool {
        self.earlier().iter().any(|(reading, _)| reading.words.iter().any(|word| word.key == key))
    }

    /// The nearest subject with a name in it, or heading with one, that comes before the claim.
    pub fn topic(&self) -> Option<Quoted<'_>> {
        self.earlier().iter().find_map(|(reading, is_heading)| {
            let words = if *is_heading { 0..reading.words.len() } else { reading.main_subject() };
            Some(Quoted { reading, words }).filter(|topic| topic.names().next().is_some())
        })
    }

    /// The one date of the nearest heading, if it has one.
    pub fn heading_period(&self) -> Option<Date> {
        let (heading, _) = self.earlier().iter().find(|(_, is_heading)| *is_heading)?;
        let mut dates = (0..heading.words.len()).filter_map(|at| heading.date(at));
        dates.next().filter(|_| dates.next().is_none())
    }
}
