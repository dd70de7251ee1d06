//! The claim's words that found no place, and what the source has instead.

use std::ops::Range;

use crate::compare::Family;
use crate::lang::classes::{Class, Governor};
use crate::support::alignment::{Counterpart, Place};
use crate::support::figures::{Agreement, agreement};
use crate::support::findings::Kind as Fault;
use crate::support::reading::{Kind, Pause, Word, opposites};

use super::Review;

impl Review<'_, '_> {
    /// The claim's words that have no place, and the lent ones whose place the source gives to another.
    pub fn leftovers(&mut self) {
        let counterparts = &self.alignment.counterparts;
        let words = self.words();
        let is_single = |word: &Word| {
            word.figure.is_some()
                || word.governor() == Some(Governor::Negation)
                || word.concept.is_some_and(|c| c.family() != Family::Place && c.family() != Family::Measure)
        };
        let mut start = 0;
        while start < words.len() {
            let goes_on = |&at: &usize| {
                counterparts[at] == counterparts[start]
                    && words[at].link.pause == Pause::None
                    && !is_single(&words[at])
                    && !is_single(&words[start])
            };
            let run = start..start + 1 + (start + 1..words.len()).take_while(goes_on).count();
            match counterparts[start] {
                Counterpart::None => self.leftover(run.clone()),
                Counterpart::Lent => self.lent(run.clone()),
                Counterpart::At(_) => {}
            }
            start = run.end;
        }
    }

    /// The place of the nearest aligned word, in the same clause if there is one.
    fn anchor(&self, run: &Range<usize>) -> Option<Place> {
        let (alignment, words) = (self.alignment, self.words());
        let near = [alignment.before(run.start), alignment.after(run.end - 1)].into_iter().flatten();
        alignment.place(near.min_by_key(|&at| words[at].clause != words[run.start].clause)?)
    }

    /// The unaligned words that the source has in the place of a run of the claim's.
    fn occupant(&self, run: &Range<usize>) -> Option<(usize, Range<usize>)> {
        let (alignment, words) = (self.alignment, self.words());
        let left = run
            .start
            .checked_sub(1)
            .filter(|_| words[run.start].link.pause <= Pause::List)
            .and_then(|at| alignment.place(at));
        let right =
            words.get(run.end).filter(|next| next.link.pause <= Pause::List).and_then(|_| alignment.place(run.end));
        let free = |place: Place, at: usize| self.is_used[place.excerpt].get(at) == Some(&false);
        let after = |place: Place| {
            let theirs = &alignment.passage[place.excerpt].reading.words;
            let fits = |&at: &usize| free(place, at) && theirs[at].link.pause <= words[run.start].link.pause;
            let count = (place.word + 1..).take_while(fits).take(run.len() + 2).count();
            let is_linked_alike = count > 0 && theirs[place.word + 1].link.marker == words[run.start].link.marker;
            let count = if free(place, place.word + count + 1) { count.min(run.len()) } else { count };
            is_linked_alike.then_some((place.excerpt, place.word + 1..place.word + 1 + count))
        };
        let before = |place: Place| {
            let theirs = &alignment.passage[place.excerpt].reading.words;
            let fits = |&at: &usize| free(place, at) && theirs[at + 1].link.pause <= Pause::List;
            let count = (0..place.word).rev().take_while(fits).take(run.len() + 1).count();
            (count > 0).then_some((place.excerpt, place.word - count..place.word))
        };
        left.and_then(after).or_else(|| right.and_then(before))
    }

    fn leftover(&mut self, run: Range<usize>) {
        let (alignment, first) = (self.alignment, &self.words()[run.start]);
        let Some(anchor) = self.anchor(&run) else {
            return self.report(Fault::Added, run.clone(), 0, 0..0, format!("does not say {}", self.own(run)));
        };
        let excerpt = &alignment.passage[anchor.excerpt];
        let unused =
            || excerpt.reading.clause(anchor.word).words.clone().filter(|&at| !self.is_used[anchor.excerpt][at]);
        if first.figure.is_some() {
            let fit = |at: usize| {
                let marker = excerpt.reading.marker(at) != alignment.claim.reading.marker(run.start);
                (agreement(&alignment.claim.reading, run.start, excerpt, at), marker, at.abs_diff(anchor.word), at)
            };
            if let Some((agreement, has_other_part, _, at)) =
                unused().map(fit).filter(|fit| fit.0 < Agreement::Unrelated).min()
            {
                let kind = match agreement {
                    Agreement::Conflicts if first.kind == Kind::Date => Fault::OtherPeriod,
                    Agreement::Conflicts
                        if !has_other_part || alignment.markers_agree(run.start, Place { word: at, ..anchor }) =>
                    {
                        Fault::OtherFigure
                    }
                    Agreement::Follows => Fault::CrossedRoles,
                    _ => Fault::ReplacedWord,
                };
                return self.report_difference(kind, run, anchor.excerpt, at..at + 1);
            } else if let Some((own, stated)) = alignment.claim.reading.date(run.start).zip(excerpt.period(anchor.word))
                && own.year.min(stated.year) > 0
                && own.year != stated.year
                && alignment.claim.has_amount(run.start)
            {
                return self.report(
                    Fault::OtherPeriod,
                    run.clone(),
                    anchor.excerpt,
                    0..0,
                    format!("gives this for {stated}, not for {}", self.own(run)),
                );
            }
        } else if first.governor() == Some(Governor::Negation) {
            let focus = alignment.after(run.start).filter(|&at| at == run.end).and_then(|at| alignment.place(at));
            if let Some(focus) = focus.filter(|&focus| {
                focus.word == 0
                    || alignment.passage[focus.excerpt].reading.words[focus.word - 1].governor()
                        != Some(Governor::Negation)
            }) {
                let message = format!(
                    "asserts {}, which the claim denies",
                    self.theirs(focus.excerpt, focus.word..focus.word + 1)
                );
                let kind = if alignment.word_at(focus).governors.has(Governor::Negation)
                    && alignment.dropped_governors(run.end, focus).is_empty()
                    && self.placed().all(|(word, _)| self.words()[word].governor() != Some(Governor::Negation))
                {
                    Fault::ReplacedWord
                } else {
                    Fault::Negation
                };
                return self.report(kind, run, focus.excerpt, focus.word..focus.word + 1, message);
            }
        } else if let Some(at) = unused().find(|&at| run.len() == 1 && are_opposite(first, &excerpt.reading.words[at]))
        {
            // "Growth of -5%" is a fall.
            let has_negative = excerpt
                .reading
                .figures
                .iter()
                .chain(&alignment.claim.reading.figures)
                .any(|figure| figure.quantity.unsigned() != figure.quantity);
            let kind = if has_negative { Fault::ReplacedWord } else { Fault::Opposite };
            return self.report_difference(kind, run, anchor.excerpt, at..at + 1);
        }
        let has_name = |words: &[Word]| words.iter().any(|word| word.kind == Kind::Name);
        let in_sentence = |word: usize| {
            (0..excerpt.reading.words.len()).any(|at| alignment.matches(word, Place { word: at, ..anchor }))
        };
        let is_other = |(excerpt, theirs): &(usize, Range<usize>)| {
            !theirs.clone().any(|word| run.clone().any(|own| alignment.matches(own, Place { excerpt: *excerpt, word })))
        };
        match self.occupant(&run).filter(|occupant| is_other(occupant) || !run.clone().all(in_sentence)) {
            Some((excerpt, theirs)) => {
                let other = &alignment.passage[excerpt].reading.words[theirs.clone()];
                let is_claimed = theirs
                    .clone()
                    .any(|at| (0..self.words().len()).any(|word| alignment.matches(word, Place { excerpt, word: at })));
                let kind = match () {
                    () if is_claimed && run.clone().all(in_sentence) => Fault::CrossedRoles,
                    () if has_name(&self.words()[run.clone()])
                        && has_name(other)
                        && !abbreviates(&self.own(run.clone()), &self.theirs(excerpt, theirs.clone())) =>
                    {
                        Fault::OtherName
                    }
                    () => Fault::ReplacedWord,
                };
                self.report_difference(kind, run, excerpt, theirs);
            }
            None if run.clone().all(in_sentence) => self.report(
                Fault::Spliced,
                run.clone(),
                anchor.excerpt,
                0..0,
                format!("has {}, but not in this place", self.own(run)),
            ),
            None => {
                self.report(Fault::Added, run.clone(), anchor.excerpt, 0..0, format!("does not say {}", self.own(run)))
            }
        }
    }

    /// A lent word may stand for a pronoun or fill a gap, but it may not push a word of the sentence aside.
    fn lent(&mut self, run: Range<usize>) {
        let own = &self.words()[run.clone()];
        let Some((excerpt, theirs)) = self.occupant(&run) else { return };
        let reading = self.alignment.passage[excerpt].reading;
        let other = &reading.words[theirs.clone()];
        let has = |words: &[Word], kind: Kind| words.iter().any(|word| word.kind == kind);
        let is_anaphor = own.iter().all(|word| word.is_anaphor() || !word.is_nominal());
        let clashes = if has(own, Kind::Pronoun) && has(other, Kind::Pronoun) {
            own.iter().any(Word::is_personal) && other.iter().any(Word::is_personal)
        } else {
            !is_anaphor
                && !reading.is_anaphoric(theirs.clone())
                && (has(other, Kind::Name) || (has(own, Kind::Name) && other[other.len() - 1].kind == Kind::Noun))
        };
        if clashes
            && !other.iter().any(|theirs| own.iter().any(|word| word.key == theirs.key && word.kind == Kind::Name))
        {
            self.report_difference(
                if has(other, Kind::Name) { Fault::OtherName } else { Fault::ReplacedWord },
                run,
                excerpt,
                theirs,
            );
        }
    }
}

fn are_opposite(own: &Word, other: &Word) -> bool {
    let by_concept = own.concept.zip(other.concept).is_some_and(|(a, b)| {
        a != b && a.family() == b.family() && !matches!(a.family(), Family::Measure | Family::Place)
    });
    by_concept
        || (own.class == Class::Content
            && own.kind != Kind::Name
            && own.kind != Kind::Noun
            && opposites(own).any(|key| key == other.key))
}

/// Whether one may be the other's initials, as "RBC" is of "Regional Business Council".
fn abbreviates(a: &str, b: &str) -> bool {
    let capitals = |text: &str| text.chars().filter(char::is_ascii_uppercase).collect::<String>();
    capitals(a).len() > 1 && capitals(a) == capitals(b) && a.len().abs_diff(b.len()) > capitals(a).len()
}
