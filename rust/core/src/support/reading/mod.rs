//! A sentence read closely: its content words, how each is linked to the one before, and what governs it.
//!
//! There is no parser. The structure is guessed from word order and function words, and a wrong guess is made alike on
//! both sides of an alignment wherever their wording is alike. Elsewhere it costs a confirmation, and gives none.

mod builder;
mod chinese;
mod english;
mod lists;
mod rows;
mod structure;
mod vocabulary;
mod word;

use std::ops::Range;

pub use rows::read_row;
pub use word::{Clause, Figure, Governors, Kind, Link, Pause, Role, Word, alternatives, opposites};

use crate::compare::Quantity;
use crate::document::{is_invisible, plain_characters};
use crate::facts::{Date, Scanner};
use crate::lang::zh::lexicon::simplify;
use crate::text::{Span, char_at};

/// The longest claim, and the most of a source's sentence that is read as one.
pub const MAX_BYTES: usize = 6000;

#[derive(Clone, Default)]
pub struct Reading {
    /// With plain spaces and simplified characters.
    pub text: String,
    pub words: Vec<Word>,
    pub figures: Vec<Figure>,
    pub clauses: Vec<Clause>,
    /// For a table's cell, the words of the row's label and of the column's header. Its text is then not the source's.
    pub cell: Option<Cell>,
}

#[derive(Clone)]
pub struct Cell {
    /// The words of the table's corner, which a claim may use or leave out.
    pub optional: Range<usize>,
    /// The position of the value's first word.
    pub value: usize,
}

impl Reading {
    pub fn of(scanner: &Scanner, text: &str) -> Self {
        let plain = plain_characters(&text[..text.floor_char_boundary(MAX_BYTES)]);
        let mut reading = builder::read(scanner, simplify(&plain).into_owned());
        structure::annotate(&mut reading);
        reading
    }

    /// One reading for each item of the lists that "respectively" pairs up.
    pub fn distributed(&self) -> Vec<Self> {
        lists::distribute(self)
    }

    pub fn figure(&self, word: usize) -> Option<&Figure> {
        self.words[word].figure.map(|at| &self.figures[usize::from(at)])
    }

    pub fn date(&self, word: usize) -> Option<Date> {
        match self.figure(word)?.quantity {
            Quantity::Date(date) => Some(date),
            Quantity::Amount(_) => None,
        }
    }

    /// Whether it is a cell that holds a figure, which has no word order to align with.
    pub fn is_figure_cell(&self) -> bool {
        self.cell.as_ref().is_some_and(|cell| self.words[cell.value..].iter().any(|word| word.kind == Kind::Amount))
    }

    pub fn clause(&self, word: usize) -> &Clause {
        &self.clauses[usize::from(self.words[word].clause)]
    }

    pub fn span(&self, words: Range<usize>) -> Span {
        self.words[words.start].span().start..self.words[words.end - 1].span().end
    }

    pub fn wording(&self, words: Range<usize>) -> &str {
        &self.text[self.span(words)]
    }

    /// Where a span of its text lies in `original`, the text that it was read from.
    pub fn span_in(&self, original: &str, span: Span) -> Span {
        if self.cell.is_some() {
            return 0..original.len();
        } else if original.len() == self.text.len() {
            return span;
        }
        let offset = |wanted: usize| {
            let (mut read, mut at) = (0, 0);
            while read < wanted && at < original.len() {
                let c = char_at(original, at);
                at += c.len_utf8();
                let is_kept = c == '\u{ad}' && char_at(&self.text, read) == '-';
                if is_kept || !(is_invisible(c) || (c == '\r' && char_at(original, at) == '\n')) {
                    read += char_at(&self.text, read).len_utf8();
                }
            }
            at
        };
        offset(span.start)..offset(span.end)
    }
}
