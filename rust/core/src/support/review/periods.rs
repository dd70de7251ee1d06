//! Whether a figure or an event keeps its bound, its measure and its period.

use crate::support::alignment::{Counterpart, Place};
use crate::support::figures::{Agreement, agreement, is_same_period};
use crate::support::findings::Kind as Fault;
use crate::support::reading::Kind;

use super::Review;

impl Review<'_, '_> {
    /// An amount belongs to its bound and its period.
    pub fn amounts(&mut self) {
        let (alignment, claim) = (self.alignment, self.alignment.claim);
        for (word, place) in self.placed().filter(|&(word, _)| claim.reading.words[word].figure.is_some()) {
            let (excerpt, theirs) = (&alignment.passage[place.excerpt], place.word..place.word + 1);
            if agreement(&claim.reading, word, excerpt, place.word) == Agreement::DropsBound {
                self.report_difference(Fault::DroppedModality, word..word + 1, place.excerpt, theirs.clone());
            }
            if claim.reading.words[word].kind != Kind::Amount || !claim.has_amount(word) {
                continue;
            }
            if let Some(other) = self.other_measure(word, place) {
                let message = format!(
                    "gives {} for {}",
                    self.theirs(place.excerpt, theirs.clone()),
                    self.theirs(place.excerpt, other..other + 1)
                );
                self.report(Fault::CrossedRoles, word..word + 1, place.excerpt, theirs.clone(), message);
            }
            let (own, stated) = (claim.reading.period(word), excerpt.reading.period(place.word));
            let is_other =
                match (own.and_then(|at| claim.reading.date(at)), stated.and_then(|at| excerpt.reading.date(at))) {
                    // A date with no place is already a finding.
                    (Some(_), _) if own.is_some_and(|at| alignment.counterparts[at] == Counterpart::None) => false,
                    (Some(own), Some(stated)) if own == stated => false,
                    (Some(own), _) => excerpt.period(place.word).is_some_and(|stated| !is_same_period(own, stated)),
                    (None, Some(stated)) if own.is_none() => match claim.heading_period() {
                        Some(own) => stated.year > 0 && !is_same_period(own, stated),
                        None => {
                            stated.day == 0
                                && (stated.quarter, stated.half) != (0, 0)
                                && !claim.context_has(crate::compare::Quantity::Date(stated).key())
                        }
                    },
                    _ => false,
                };
            if is_other {
                let period = stated.map_or("another period".to_owned(), |at| self.theirs(place.excerpt, at..at + 1));
                let message = format!("gives {} for {period}", self.theirs(place.excerpt, theirs.clone()));
                self.report(
                    Fault::OtherPeriod,
                    word..word + 1,
                    place.excerpt,
                    stated.map_or(theirs, |at| at..at + 1),
                    message,
                );
            }
        }
    }

    /// An amount in brackets, or one with no words of its own such as "up 40%", is about the amount before it.
    /// Gives the source's amount before it, where that is not the claim's.
    fn other_measure(&self, word: usize, place: Place) -> Option<usize> {
        let (own, theirs) = (&self.alignment.claim.reading, self.alignment.passage[place.excerpt].reading);
        let stated = theirs.base_amount(place.word)?;
        match own.base_amount(word) {
            Some(base) => {
                self.alignment.place(base).is_some_and(|at| at != Place { word: stated, ..place }).then_some(stated)
            }
            None => theirs.words[place.word].is_aside.then_some(stated),
        }
    }

    /// A clause's date must be that of its predicate, and not one from elsewhere in the sentence.
    pub fn periods(&mut self) {
        let (alignment, reading) = (self.alignment, &self.alignment.claim.reading);
        for clause in &reading.clauses {
            let Some(verb) =
                clause.predicate.and_then(|first| (first..clause.words.end).find(|&at| alignment.place(at).is_some()))
            else {
                continue;
            };
            let Some(date) = reading.period(verb).filter(|at| clause.words.contains(at)) else { continue };
            let (Some(place), Some(own)) = (alignment.place(verb), alignment.place(date)) else { continue };
            let theirs = alignment.passage[place.excerpt].reading;
            let in_clause = |at: usize| theirs.clause(place.word).words.contains(&at);
            if let Some(stated) =
                theirs.period(place.word).filter(|&at| !alignment.matches(date, Place { word: at, ..place }))
                && !(own.excerpt == place.excerpt && in_clause(own.word))
            {
                self.report_difference(Fault::OtherPeriod, date..date + 1, place.excerpt, stated..stated + 1);
            }
        }
    }
}
