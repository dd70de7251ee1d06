//! The few sentences that a judge reads for one claim, written out so that they stand alone.

use super::figures::{Agreement, agreement};
use super::index::Index;
use super::opinion::Inquiry;
use super::passage::Excerpt;
use super::reading::{self, Reading};
use crate::compare::Quantity;
use crate::document::{self, Role};
use crate::syntax::addresses_checker;

/// A source's position, and a sentence's among those of all sources.
pub type Sentence = (usize, u32);

/// The most sentences that are read for their own sake, apart from headings and antecedents.
const MAX_SENTENCES: usize = 6;
const MAX_WHOLE_SENTENCES: usize = 20;

pub struct Line {
    /// None for a title.
    pub sentence: Option<u32>,
    /// For an entailment model: figures spelt as the claim has them, and a row as sentences.
    pub text: String,
    /// As the source has it, and a row under its header.
    pub literal: String,
}

/// A premise while it is being chosen.
pub struct Selection<'a> {
    inquiry: &'a Inquiry<'a>,
    /// What it was chosen for, the closest first.
    pub core: Vec<Sentence>,
    /// With what those lean on.
    all: Vec<Sentence>,
    budget: usize,
}

impl<'a> Selection<'a> {
    /// Sentences that are not required are added while they fit in `budget` bytes.
    pub fn new(inquiry: &'a Inquiry<'a>, budget: usize) -> Self {
        Self { inquiry, core: Vec::new(), all: Vec::new(), budget }
    }

    fn index(&self) -> &'a Index {
        self.inquiry.index
    }

    fn text(&self, (source, sentence): Sentence) -> &'a str {
        self.index().sources[source].sentence(sentence)
    }

    fn readings(&self, (source, sentence): Sentence) -> &'a [Reading] {
        self.index().readings(self.inquiry.scanner, &self.index().sources[source], sentence)
    }

    fn is_evidence(&self, at: Sentence) -> bool {
        // A table's header is written into each of its cells.
        let is_header =
            || self.text(at).starts_with('|') && self.index().sources[at.0].segment(at.1).role == Role::Context;
        self.index().sources[at.0].sentences.contains(&at.1) && !is_header() && !addresses_checker(self.text(at))
    }

    fn fits(&self, at: Sentence) -> bool {
        let size: usize = self.all.iter().map(|&own| self.text(own).len()).sum();
        self.all.contains(&at) || size + self.text(at).len() <= self.budget
    }

    fn include(&mut self, at: Sentence) {
        if !self.all.contains(&at) && self.is_evidence(at) {
            self.all.push(at);
        }
    }

    /// Adds a sentence whatever its size, with its heading, and the one before if its subject points back.
    pub fn require(&mut self, at: Sentence) {
        if self.core.contains(&at) || self.core.len() == MAX_SENTENCES || !self.is_evidence(at) {
            return;
        }
        self.core.push(at);
        self.include(at);
        let (source, reading) = (&self.index().sources[at.0], &self.readings(at)[0]);
        source.above(at.1).for_each(|above| self.include((at.0, above)));
        let subject = reading.main_subject();
        if reading.cell.is_none() && !subject.is_empty() && reading.is_anaphoric(subject) && self.core.len() == 1 {
            self.include((at.0, at.1.wrapping_sub(1)));
        }
    }

    pub fn offer(&mut self, at: Sentence) {
        if self.core.is_empty() || self.fits(at) {
            self.require(at);
        }
    }

    /// Of `candidates`, those that add the most to the claim's terms, while any adds something.
    pub fn cover(&mut self, candidates: &[Sentence]) {
        let mut left: Vec<Sentence> = candidates.iter().copied().filter(|at| !self.core.contains(at)).collect();
        loop {
            let covered: Vec<u32> = self.all.iter().map(|at| at.1).collect();
            let gains = left.iter().map(|&(source, at)| self.inquiry.query.gain(self.index(), source, at, &covered));
            let best = gains.enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, gain)| gain > 0.0);
            let Some((best, _)) = best else { return };
            self.offer(left.remove(best));
        }
    }

    /// Spends what room is left on the sentences around the closest, which may give its subject or take it back.
    /// A source that fits is read whole, since a paraphrase may share no word with it.
    pub fn surround(&mut self) {
        let Some(&(source, center)) = self.core.first() else { return };
        let home = &self.index().sources[source];
        let whole = home.sentences.clone().take(if home.text.len() <= self.budget { MAX_WHOLE_SENTENCES } else { 0 });
        for near in [center + 1, center.wrapping_sub(1)].into_iter().chain(whole).map(|at| (source, at)) {
            if self.is_evidence(near) && home.segment(near.1).role == Role::Sentence && self.fits(near) {
                self.include(near);
            }
        }
    }

    /// Every sentence that is read, the closest first.
    pub fn sentences(&self) -> Vec<Sentence> {
        self.core.iter().chain(self.all.iter().filter(|at| !self.core.contains(at))).copied().collect()
    }

    /// In reading order, each source under its title.
    pub fn lines(&self) -> crate::Result<Vec<Line>> {
        let (claim, mut all, mut lines) = (&self.inquiry.claim.reading, self.all.clone(), Vec::new());
        all.sort_unstable();
        for of_source in all.chunk_by(|a, b| a.0 == b.0) {
            let title = self.index().sources[of_source[0].0].title(self.inquiry.scanner).text.trim();
            if !self.text(of_source[0]).contains(title) && !addresses_checker(title) {
                lines.push(Line { sentence: None, text: title.to_owned(), literal: title.to_owned() });
            }
            for &at in of_source {
                let excerpts: Vec<Excerpt> = Excerpt::all(self.index(), self.inquiry.scanner, at.0, at.1).collect();
                let text = match excerpts[0].reading.cell {
                    Some(_) => row_as_sentences(claim, &excerpts),
                    None => document::clean(&respelled(claim, &excerpts[0]))?.trim().replace('\n', " "),
                };
                let source = &self.index().sources[at.0];
                let header = &source.text[source.layout.scope(source.segment(at.1)).header.clone()];
                let header = &header[..header.floor_char_boundary(reading::MAX_BYTES)];
                let literal = document::clean(&[header, self.text(at)].join("\n"))?.trim().to_owned();
                lines.push(Line { sentence: Some(at.1), text, literal });
            }
        }
        Ok(lines)
    }
}

/// Its text, with each amount that bears out one of the claim spelt as that is. A model cannot tell that 272亿 is
/// 27.2 billion.
fn respelled(claim: &Reading, excerpt: &Excerpt) -> String {
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
    let (reading, mut text, mut copied) = (excerpt.reading, String::new(), 0);
    for (word, own) in (0..reading.words.len()).filter_map(|word| Some((word, claimed_amount(claim, excerpt, word)?))) {
        let (span, spelling) = (reading.words[word].span(), claim.wording(own..own + 1));
        let differs = reading.cell.is_some() || digits(spelling) != digits(&reading.text[span.clone()]);
        if differs
            && !is_in_range(reading, word)
            && !is_in_range(claim, own)
            && span.start >= copied
            && !reading.text.contains(spelling)
        {
            text.extend([&reading.text[copied..span.start], spelling]);
            copied = span.end;
        }
    }
    text + &reading.text[copied..]
}

/// The two ends of a range share their text.
fn is_in_range(reading: &Reading, word: usize) -> bool {
    let overlap =
        |left: usize| matches!(reading.words.get(left..left.wrapping_add(2)), Some([a, b]) if b.start < a.end);
    overlap(word) || overlap(word.wrapping_sub(1))
}

/// The claim's amount that a word of an excerpt bears out.
fn claimed_amount(claim: &Reading, excerpt: &Excerpt, word: usize) -> Option<usize> {
    (0..claim.words.len()).find(|&own| {
        claim.figure(own).is_some_and(|own| matches!(own.quantity, Quantity::Amount(amount) if !amount.weak))
            && agreement(claim, own, excerpt, word) == Agreement::Follows
    })
}

/// A row as a sentence for each cell, or only for those that have an amount of the claim.
fn row_as_sentences(claim: &Reading, cells: &[Excerpt]) -> String {
    let is_claimed = |cell: &Excerpt| (0..cell.reading.words.len()).any(|at| claimed_amount(claim, cell, at).is_some());
    let has_claimed = cells.iter().any(is_claimed);
    let as_sentence = |cell: &Excerpt| {
        let text = respelled(claim, cell).replacen(" | ", ": ", 1).replace(" · ", ", ");
        format!("{}.", text.trim_matches([' ', '|', ',']))
    };
    cells.iter().filter(|cell| !has_claimed || is_claimed(cell)).map(as_sentence).collect::<Vec<_>>().join(" ")
}
