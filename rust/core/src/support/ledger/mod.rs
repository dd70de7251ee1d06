//! Figures as entries with a label and a period, for tables and for figures that the writer worked out.
//!
//! A table has no word order to align, and a computed figure stands nowhere in the source. So here a clause holds when
//! its words are exactly an entry's label, and each of its amounts is that entry's, or follows from two such entries.

mod arithmetic;
mod entries;

use self::arithmetic::Derivation;
use self::entries::{Entry, amount_at, direction_of, entries, label_of};
use std::ops::Range;

use super::claim::Claim;
use super::figures::{Agreement, agreement, amounts};
use super::findings::{Finding, Kind as Fault};
use super::passage::Excerpt;
use super::reading::{Kind, Reading, Word};
use super::review::quoted;
use crate::facts::{Amount, Date, Unit};
use crate::lang::classes::{Bound, Class, Marker};

/// More entries than this for one label are a dump, in which some pair gives any figure by chance.
const MAX_ENTRIES: usize = 24;

/// How a clause of the claim fares. No findings of fault means that it holds.
pub struct Settled {
    pub words: Range<usize>,
    pub findings: Vec<Finding>,
    /// The source and sentence of each entry that it rests on.
    pub sentences: Vec<(usize, u32)>,
}

/// One clause of a claim against the entries.
struct Reckoning<'a, 's> {
    claim: &'a Claim<'a>,
    entries: &'a [Entry<'a, 's>],
    words: Range<usize>,
    label: Vec<usize>,
}

/// The clauses of the claim that the passage's entries settle, one way or the other.
pub fn settle(claim: &Claim, passage: &[Excerpt]) -> Vec<Settled> {
    let (reading, entries) = (&claim.reading, entries(passage));
    let mut names: Vec<usize> = Vec::new();
    let mut settled = Vec::new();
    for clause in &reading.clauses {
        let mut label = label_of(reading, clause.words.start);
        // "Acme's revenue was…, and profit was…" goes on about Acme.
        if label.iter().all(|&at| reading.words[at].kind != Kind::Name) {
            label.splice(0..0, names.iter().copied());
        }
        names = label.iter().copied().filter(|&at| reading.words[at].kind == Kind::Name).collect();
        let reckoning = Reckoning { claim, entries: &entries, words: clause.words.clone(), label };
        settled.extend(reckoning.settle());
    }
    settled
}

impl<'a, 's> Reckoning<'a, 's> {
    fn reading(&self) -> &'a Reading {
        &self.claim.reading
    }

    fn find(&self, wanted: impl Fn(&Word) -> bool) -> Option<usize> {
        self.words.clone().find(|&at| wanted(&self.reading().words[at]))
    }

    fn settle(&self) -> Option<Settled> {
        let reading = self.reading();
        let own: Vec<usize> = self.words.clone().filter(|&at| amount_at(reading, at).is_some()).collect();
        // Every word must count in the reckoning: as the label, a figure, a period or the kind of sum.
        let is_idle = |word: &Word| {
            word.is_aside && word.figure.is_none()
                || !word.governors.is_empty()
                || (matches!(word.class, Class::Droppable | Class::Reporting) && !word.is_year_on_year())
        };
        let is_loose_figure = |at: usize| {
            let is_period = || {
                own.iter().any(|&word| reading.period(word) == Some(at))
                    || matches!(reading.marker(at), Marker::Than | Marker::From)
            };
            reading.words[at].figure.is_some()
                && !own.contains(&at)
                && !(reading.date(at).is_some()
                    && (is_period() || self.find(|word| word.class == Class::Sum).is_some()))
        };
        let has_source = self.words.clone().any(|at| reading.marker(at) == Marker::According);
        if own.is_empty()
            || own.len() > MAX_ENTRIES
            || self.find(is_idle).is_some()
            || self.words.clone().any(is_loose_figure)
            || has_source
        {
            return None;
        }
        let mut settled = Settled { words: self.words.clone(), findings: Vec::new(), sentences: Vec::new() };
        for &word in &own {
            let (finding, entries) = self.stated(word).or_else(|| self.computed(word))?;
            settled.findings.extend(finding);
            settled.sentences.extend(entries.iter().map(|entry| (entry.excerpt.source, entry.excerpt.sentence)));
        }
        // Where a change began and ended is borne out only together with its direction.
        let has_ends = own.iter().any(|&word| matches!(reading.marker(word), Marker::To | Marker::From));
        let moved = self.find(|word| word.direction().is_some());
        let is_faulted = settled.findings.iter().any(|finding| finding.kind != Fault::Computed);
        (is_faulted || !has_ends || moved.is_some_and(|moved| self.has_moved(moved, &own))).then_some(settled)
    }

    fn period(&self, word: usize) -> Option<Date> {
        self.reading().period(word).and_then(|at| self.reading().date(at)).or_else(|| self.claim.heading_period())
    }

    fn labelled(&self, required: &[usize], allowed: &[usize]) -> Vec<&'a Entry<'a, 's>> {
        self.entries.iter().filter(|entry| entry.has_label(self.claim, required, allowed)).take(MAX_ENTRIES).collect()
    }

    fn levels(&self, required: &[usize], allowed: &[usize]) -> Vec<&'a Entry<'a, 's>> {
        let mut entries = self.labelled(required, allowed);
        entries.retain(|entry| entry.direction.is_none() && entry.is_exact());
        entries
    }

    fn finding(&self, kind: Fault, word: usize, entry: &Entry, message: String) -> Finding {
        Finding {
            kind,
            message,
            claim_span: self.reading().span_in(self.claim.text, self.reading().span(word..word + 1)),
            source: Some(entry.excerpt.source),
            source_span: Some(entry.excerpt.span(entry.word..entry.word + 1)),
            words: word..word + 1,
            is_anchored: true,
        }
    }

    /// An amount that a table's cell gives, or gives otherwise.
    fn stated(&self, word: usize) -> Option<(Option<Finding>, Vec<&'a Entry<'a, 's>>)> {
        let (reading, period) = (self.reading(), self.period(word));
        let direction = direction_of(reading, word);
        let is_previous = self.find(|word| word.class == Class::PreviousPeriod).is_some();
        let basis =
            |words: &[Word]| words.iter().find(|word| word.is_basis() && !word.is_year_on_year()).map(|word| word.key);
        let mut entries = self.labelled(&self.label, &self.label);
        entries.retain(|entry| {
            entry.reading().cell.is_some()
                && entry.is_for(period)
                && (period.is_some() || entry.has_class(Class::PreviousPeriod) == is_previous)
                && entry.direction.is_some() == direction.is_some()
                && basis(&entry.reading().words) == basis(&reading.words[self.words.clone()])
                && self.find(|word| matches!(word.class, Class::Sum | Class::Share)).is_some()
                    == (entry.has_class(Class::Sum) || entry.has_class(Class::Share))
        });
        let fit = |entry: &Entry| match direction.zip(entry.direction) {
            Some((own, theirs)) if own != theirs => {
                let turned = Amount { value: -entry.amount.value, ..entry.amount };
                amount_at(reading, word)
                    .map_or(Agreement::Unrelated, |claimed| amounts(&claimed, self.bound(word), &turned, Bound::Exact))
            }
            _ => agreement(reading, word, entry.excerpt, entry.word),
        };
        let best = *entries.iter().min_by_key(|entry| fit(entry))?;
        let message = || {
            format!("says {} where the claim says {}", quoted(best.wording()), quoted(reading.wording(word..word + 1)))
        };
        match fit(best) {
            Agreement::Follows => Some((None, vec![best])),
            Agreement::Conflicts if period.is_some() || entries.len() == 1 => {
                Some((Some(self.finding(Fault::OtherFigure, word, best, message())), vec![best]))
            }
            _ => None,
        }
    }

    fn bound(&self, word: usize) -> Bound {
        self.reading().figure(word).map_or(Bound::Exact, |figure| figure.bound)
    }

    /// An amount that follows from two entries. One that the source gives in prose counts too, beside a computed one.
    fn computed(&self, word: usize) -> Option<(Option<Finding>, Vec<&'a Entry<'a, 's>>)> {
        let (reading, claimed) = (self.reading(), amount_at(self.reading(), word)?);
        let derivations = match direction_of(reading, word) {
            Some(direction) => self.changes(word, &claimed, direction),
            None if self.find(|word| word.class == Class::Sum).is_some() => self.sums(word),
            None if matches!(reading.marker(word), Marker::To | Marker::From) => {
                let is_given = |entry: &&Entry| {
                    entry.is_for(
                        self.period(word)
                            .filter(|_| reading.marker(word) == Marker::To || reading.period(word) > Some(word)),
                    ) && agreement(reading, word, entry.excerpt, entry.word) == Agreement::Follows
                };
                return self
                    .levels(&self.label, &self.label)
                    .into_iter()
                    .find(is_given)
                    .map(|entry| (None, vec![entry]));
            }
            None if claimed.unit == Unit::PERCENT => self.shares(word),
            None => Vec::new(),
        };
        let follows = |derivation: &&Derivation| {
            amounts(&claimed, self.bound(word), &derivation.value, Bound::Exact) == Agreement::Follows
        };
        let (kind, derivation) = match derivations.iter().find(follows) {
            Some(derivation) => (Fault::Computed, derivation),
            None => (Fault::MissingFigure, derivations.first()?),
        };
        let but = if kind == Fault::Computed {
            String::new()
        } else {
            format!(", where the claim says {}", quoted(reading.wording(word..word + 1)))
        };
        let message = format!("gives {}{but}", derivation.sum);
        Some((Some(self.finding(kind, word, derivation.entries[0], message)), derivation.entries.clone()))
    }
}
