//! Whether the source says it of the same subject.

use std::ops::Range;

use crate::lang::classes::Marker;
use crate::support::alignment::{Counterpart, Place};
use crate::support::findings::Kind as Fault;
use crate::support::passage::Quoted;
use crate::support::reading::{Kind, Word};

use super::{Review, quoted};

impl Review<'_, '_> {
    /// How many of the claim's first words are a copy of whole sentences in a row, or of the start of one.
    fn copied_words(&self) -> usize {
        let (alignment, passage) = (self.alignment, self.alignment.passage);
        let is_next = |last: Option<Place>, place: Place| match last {
            Some(last) if last.excerpt == place.excerpt => last.word + 1 == place.word,
            Some(last) => {
                let (before, after) = (&passage[last.excerpt], &passage[place.excerpt]);
                place.word == 0
                    && last.word + 1 == before.reading.words.len()
                    && (before.source, before.sentence + 1) == (after.source, after.sentence)
            }
            None => place.word == 0,
        };
        let is_copied = |word: &usize| {
            alignment
                .place(*word)
                .is_some_and(|place| is_next(word.checked_sub(1).and_then(|at| alignment.place(at)), place))
        };
        (0..alignment.counterparts.len()).take_while(is_copied).count()
    }

    /// Each predicate must be said of the same subject, whichever sentence it was found in.
    pub fn subjects(&mut self) {
        let (alignment, claim) = (self.alignment, self.alignment.claim);
        let (mut last_place, copied): (Option<Place>, _) = (None, self.copied_words());
        for (word, place) in self.placed() {
            let (clause, excerpt) = (claim.reading.clause(word), &alignment.passage[place.excerpt]);
            let same_clause = |other: Place| {
                other.excerpt == place.excerpt && alignment.word_at(other).clause == alignment.word_at(place).clause
            };
            let own = claim.reading.resolved_subject(word);
            let in_predicate = clause.predicate.is_some_and(|predicate| word >= predicate);
            let is_apposition = !in_predicate
                && own.contains(&word)
                && claim.reading.words[word].segment != claim.reading.words[own.start].segment;
            // Words that follow each other on both sides, or lie in one clause, have the subject that was just checked.
            let follows_on = alignment.before(word).is_some_and(|at| {
                let is_same_clause = claim.reading.words[at].clause == claim.reading.words[word].clause;
                let is_adjacent =
                    |last: Place| last.excerpt == place.excerpt && last.word + 1 == place.word && at + 1 == word;
                last_place == alignment.place(at)
                    && last_place.is_some_and(|last| (is_same_clause && same_clause(last)) || is_adjacent(last))
            });
            if !(in_predicate || is_apposition) {
                continue;
            }
            last_place = Some(place);
            if follows_on {
                continue;
            }
            let own = if is_apposition { own.start..claim.reading.words[word].segment.into() } else { own };
            let theirs = excerpt.reading.resolved_subject(place.word);
            let is_there = |at: usize| {
                alignment.place(at).is_some_and(same_clause)
                    || theirs
                        .clone()
                        .chain(excerpt.reading.equated_subject(place.word))
                        .any(|other| alignment.matches(at, Place { word: other, ..place }))
            };
            let named: Vec<usize> = own
                .clone()
                .chain(claim.reading.equated_subject(word))
                .filter(|&at| {
                    alignment.counterparts[at] != Counterpart::None
                        && claim.reading.words[at].is_nominal()
                        && !claim.reading.words[at].is_aside
                })
                .collect();
            let heads: Vec<usize> = named.iter().copied().filter(|&at| !claim.reading.words[at].is_anaphor()).collect();
            let is_same = heads.is_empty()
                || word < copied
                || heads.iter().any(|&at| is_there(at))
                || (excerpt.reading.is_anaphoric(theirs.clone()) && heads.iter().any(|&at| alignment.lends(at, place)))
                || (excerpt.reading.marker(place.word) == Marker::According);
            if !is_same && theirs.is_empty() {
                self.report(
                    Fault::Spliced,
                    word..word + 1,
                    place.excerpt,
                    0..0,
                    format!("does not say {} of {}", self.own(word..word + 1), self.own(own)),
                );
            } else if !is_same {
                // Between common nouns it may be the guess at the subject that is wrong.
                let are_names = heads.iter().any(|&at| claim.reading.words[at].kind == Kind::Name)
                    && excerpt.reading.words[theirs.clone()].iter().any(|word| word.kind == Kind::Name);
                let message =
                    format!("says this of {}, not of {}", self.theirs(place.excerpt, theirs.clone()), self.own(own));
                self.report(
                    if are_names { Fault::OtherSubject } else { Fault::Spliced },
                    word..word + 1,
                    place.excerpt,
                    theirs,
                    message,
                );
            } else if !named.iter().any(|&at| claim.reading.words[at].kind == Kind::Name)
                && (claim.reading.is_anaphoric(own.clone())
                    || (claim.has_amount(word) && claim.reading.phrase(own.start).end >= own.end))
            {
                self.topic(word, place, theirs);
            }
        }
    }

    /// A claim that names nobody is about whomever the text before it names.
    fn topic(&mut self, word: usize, place: Place, subject: Range<usize>) {
        let (claim, excerpt) = (self.alignment.claim, &self.alignment.passage[place.excerpt]);
        let Some(topic) = claim.topic().filter(|_| claim.has_context()) else { return };
        let surroundings = excerpt.surroundings();
        let own = Quoted { reading: excerpt.reading, words: subject };
        let Some(theirs) = [&own]
            .into_iter()
            .chain(&surroundings.antecedent)
            .chain(&surroundings.above)
            .find(|quoted| quoted.names().next().is_some())
        else {
            return;
        };
        let is_named = |name: &Word| theirs.iter().any(|other| other.key == name.key);
        let is_above = |name: &Word| {
            own.names().next().is_none()
                && surroundings
                    .above
                    .iter()
                    .flat_map(Quoted::iter)
                    .chain(&excerpt.reading.words)
                    .any(|other| other.key == name.key)
        };
        if !topic.names().any(|name| is_named(name) || is_above(name)) {
            let message = format!("says this of {}, not of {}", quoted(theirs.wording()), quoted(topic.wording()));
            self.report(Fault::OtherSubject, word..word + 1, place.excerpt, 0..0, message);
        }
    }
}
