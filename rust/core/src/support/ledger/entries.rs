//! The amounts of a passage, each with its label, period and direction.

use crate::compare::Quantity;
use crate::facts::{Amount, Date};
use crate::lang::classes::{Bound, Class, Marker};
use crate::support::claim::Claim;
use crate::support::figures::is_same_period;
use crate::support::passage::Excerpt;
use crate::support::reading::{Kind, Reading, Word};

/// An amount of a source, and what it measures.
#[derive(Clone)]
pub struct Entry<'a, 's> {
    pub excerpt: &'a Excerpt<'s>,
    pub word: usize,
    pub amount: Amount,
    pub label: Vec<usize>,
    pub period: Option<Date>,
    /// For a change rather than a level, 1 or -1 as its words say.
    pub direction: Option<f64>,
}

pub fn amount_at(reading: &Reading, word: usize) -> Option<Amount> {
    match reading.figure(word)?.quantity {
        Quantity::Amount(amount) if !amount.weak => Some(amount),
        _ => None,
    }
}

/// Whether a word says what is measured, rather than when or how it moved.
pub fn is_label(word: &Word) -> bool {
    let is_other = matches!(
        word.class,
        Class::Droppable
            | Class::Reporting
            | Class::Change
            | Class::Sum
            | Class::Share
            | Class::Pronoun
            | Class::Anaphor
            | Class::ThisPeriod
            | Class::PreviousPeriod
    );
    !(is_other
        || (word.is_aside && word.class != Class::Qualifier)
        || word.figure.is_some()
        || word.direction().is_some()
        || word.is_basis())
}

/// The label of a clause: its own words, after the subject that it takes over.
pub fn label_of(reading: &Reading, word: usize) -> Vec<usize> {
    let clause = reading.clause(word);
    let words = match &reading.cell {
        Some(cell) => (0..0).chain(cell.optional.end..reading.words.len()),
        None => (clause.subject.start..clause.subject.end.min(clause.words.start)).chain(clause.words.clone()),
    };
    words.filter(|&at| is_label(&reading.words[at]) && reading.marker(at) != Marker::According).collect()
}

/// The direction of the change that an amount gives, or None for a level.
pub fn direction_of(reading: &Reading, word: usize) -> Option<f64> {
    let clause = &reading.words
        [if reading.cell.is_some() { 0..reading.words.len() } else { reading.clause(word).words.clone() }];
    let is_level = matches!(reading.marker(word), Marker::To | Marker::From | Marker::Than);
    let is_signed = || clause.iter().any(|word| word.class == Class::Change || word.is_basis()).then_some(1.0);
    clause.iter().find_map(Word::direction).or_else(is_signed).filter(|_| !is_level)
}

pub fn entries<'a, 's>(passage: &'a [Excerpt<'s>]) -> Vec<Entry<'a, 's>> {
    let of_excerpt = |excerpt: &'a Excerpt<'s>| {
        let reading = excerpt.reading;
        let first = reading.cell.as_ref().map_or(0, |cell| cell.value);
        let is_plain = reading
            .words
            .iter()
            .all(|word| word.class != Class::Respectively && (reading.cell.is_none() || word.governor().is_none()));
        // A footnote may say that the figure is a target, or restated.
        let is_plain =
            is_plain && !(reading.cell.is_some() && reading.text.replace("**", "").contains(['*', '†', '‡']));
        (first..reading.words.len()).filter(move |&at| is_plain && reading.words[at].governors.is_empty()).filter_map(
            move |word| {
                let amount = amount_at(reading, word)?;
                let (label, direction) = (label_of(reading, word), direction_of(reading, word));
                Some(Entry { excerpt, word, amount, label, period: excerpt.period(word), direction })
            },
        )
    };
    passage.iter().flat_map(of_excerpt).collect()
}

impl Entry<'_, '_> {
    pub fn reading(&self) -> &Reading {
        self.excerpt.reading
    }

    pub fn has_class(&self, class: Class) -> bool {
        self.reading().words[self.reading().clause(self.word).words.clone()].iter().any(|word| word.class == class)
    }

    pub fn is_exact(&self) -> bool {
        self.reading().figure(self.word).is_some_and(|figure| matches!(figure.bound, Bound::Exact | Bound::Approximate))
    }

    pub fn wording(&self) -> &str {
        self.reading().wording(self.word..self.word + 1)
    }

    /// Whether it has every one of the claim's `required` words, and no label but the `allowed` ones.
    pub fn has_label(&self, claim: &Claim, required: &[usize], allowed: &[usize]) -> bool {
        let reading = self.reading();
        let position = |word: usize| self.label.iter().position(|&at| claim.means(word, &reading.words[at]));
        let is_around = |word: usize| {
            let is_name = claim.reading.words[word].kind == Kind::Name;
            let is_displaced =
                is_name && reading.cell.is_none() && self.label.iter().any(|&at| reading.words[at].kind == Kind::Name);
            let in_cell = reading.cell.is_some() && reading.words.iter().any(|other| claim.means(word, other));
            in_cell || (!is_displaced && self.excerpt.surroundings().have(is_name, |other| claim.means(word, other)))
        };
        let is_said = |&at: &usize| {
            allowed.iter().any(|&word| claim.means(word, &reading.words[at]))
                || claim.context_has(reading.words[at].key)
        };
        // With a verb, the order of the words says who did what.
        let has_verb = reading.cell.is_none() && self.label.iter().any(|&at| reading.words[at].kind == Kind::Verb);
        !self.label.is_empty()
            && self.label.iter().all(is_said)
            && required.iter().any(|&word| position(word).is_some())
            && required.iter().all(|&word| position(word).is_some() || is_around(word))
            && (!has_verb || required.iter().filter_map(|&word| position(word)).is_sorted())
            && self.excerpt.outer_governor().is_none()
    }

    pub fn is_for(&self, period: Option<Date>) -> bool {
        match (period, self.period) {
            (Some(own), Some(stated)) => is_same_period(own, stated),
            (Some(_), None) => false,
            (None, _) => true,
        }
    }
}
