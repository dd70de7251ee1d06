//! What the source has around the aligned words and the claim leaves out, where that changes what is said.
//!
//! Leaving out a detail keeps a sentence true. Leaving out the word that the rest depends on does not, whether or not
//! any list knows it: "mulls cutting jobs", "the father of Smith", 收购的传闻.

use std::ops::Range;

use super::Review;
use crate::compare::Quantity;
use crate::facts::Dimension;
use crate::lang::classes::{Class, Governor, Marker};
use crate::lang::{en, zh};
use crate::support::alignment::{Counterpart, Place};
use crate::support::findings::Kind as Fault;
use crate::support::reading::{Kind, Pause, Reading, Word};
use crate::syntax::ends_in_title;
use crate::text::{char_at, is_han};

/// One clause of a source, with the claim's word at each of its places.
struct Used<'a> {
    reading: &'a Reading,
    claim: &'a Reading,
    words: Range<usize>,
    aligned: &'a [Option<usize>],
    /// Whether what it says holds only of exactly its subject: it has a figure, a superlative, "only" or a negation.
    is_exact: bool,
    has_amount: bool,
    /// Whether the claim names its subject.
    has_name: bool,
}

impl Review<'_, '_> {
    pub fn omissions(&mut self) {
        let (alignment, claim) = (self.alignment, self.alignment.claim);
        let placed: Vec<(usize, Place)> = self.placed().collect();
        for (number, excerpt) in alignment.passage.iter().enumerate() {
            let reading = excerpt.reading;
            let mut aligned = vec![None; reading.words.len()];
            placed
                .iter()
                .filter(|(_, place)| place.excerpt == number)
                .for_each(|&(word, place)| aligned[place.word] = Some(word));
            for clause in &reading.clauses {
                let own = || aligned[clause.words.clone()].iter().flatten().copied();
                let Some(first) = own().next() else { continue };
                let is_exact = |word: usize| {
                    let own = &claim.reading.words[word];
                    own.is_superlative
                        || own.class == Class::Exclusive
                        || own.governor() == Some(Governor::Negation)
                        || (own.kind == Kind::Amount && claim.has_amount(word))
                };
                let subject = claim.reading.resolved_subject(first);
                let has_name = subject.into_iter().any(|at| {
                    claim.reading.words[at].kind == Kind::Name && alignment.counterparts[at] != Counterpart::None
                });
                let used = Used {
                    reading,
                    claim: &claim.reading,
                    words: clause.words.clone(),
                    aligned: &aligned,
                    is_exact: own().any(is_exact),
                    has_amount: own().any(|word| claim.has_amount(word)),
                    has_name,
                };
                let is_said = |at: usize| {
                    claim.context_has(reading.words[at].key)
                        || (0..claim.reading.words.len())
                            .any(|word| alignment.matches(word, Place { excerpt: number, word: at }))
                };
                let taken_over = clause.subject.clone().filter(|&at| {
                    used.is_exact
                        && at < clause.words.start
                        && aligned[clause.subject.clone()].iter().any(Option::is_some)
                });
                for at in clause
                    .words
                    .clone()
                    .chain(used.matrix())
                    .chain(used.frame())
                    .chain(used.whole())
                    .chain(used.exception())
                    .chain(taken_over.filter(|&at| used.narrows_subject(at)))
                {
                    let kind = if self.is_used[number][at] { None } else { used.fault(at) };
                    if let Some(kind) = kind.filter(|&kind| kind == Fault::DroppedModality || !is_said(at)) {
                        let near = (at..clause.words.end)
                            .chain(clause.words.clone().rev())
                            .find_map(|at| aligned[at])
                            .unwrap_or(first);
                        let message =
                            format!("has this with {}, which the claim leaves out", self.theirs(number, at..at + 1));
                        // An unlisted word only may govern, so it is no proof of a conflict.
                        let kind = if reading.words[at].class == Class::Preposition
                            || reading.words[at].governor() == Some(Governor::Negation)
                        {
                            kind
                        } else {
                            Fault::DroppedQualifier
                        };
                        self.report(kind, near..near + 1, number, at..at + 1, message);
                        break;
                    }
                }
            }
        }
    }
}

impl Used<'_> {
    fn is_chinese(&self, at: usize) -> bool {
        is_han(char_at(&self.reading.text, self.reading.words[at].span().start))
    }

    /// The word before it that takes it as what is said or thought: "denies that…", 有人爆料，….
    fn matrix(&self) -> Option<usize> {
        let words = &self.reading.words;
        let last = self.reading.previous(self.words.start)?;
        let takes_clause = match words[self.words.start].link.pause {
            // In "said on Tuesday that" and "told reporters that", it is the verb that takes it.
            Pause::Complement => {
                let verb = self.reading.clause(last).words.clone().rfind(|&at| words[at].kind == Kind::Verb);
                let is_adjunct = words[last].kind != Kind::Noun
                    || self.reading.marker(last) != Marker::None
                    || !words[usize::from(words[last].phrase)].link.article;
                return verb.filter(|_| is_adjunct && words[last].kind != Kind::Adjective).or(Some(last));
            }
            Pause::Comma => {
                self.is_chinese(last)
                    && words[last].kind == Kind::Verb
                    && usize::from(words[last].segment) < last
                    && words[last].clause == 0
                    && self.words.start <= 4
            }
            _ => false,
        };
        takes_clause.then_some(last)
    }

    /// Whether a word of a subject that an earlier clause states modifies the part of it that the claim has.
    fn narrows_subject(&self, at: usize) -> bool {
        let word = &self.reading.words[at];
        let is_kept = |other: usize| self.aligned[other].is_some() && self.reading.words[other].kind == Kind::Noun;
        !self.is_chinese(at) && word.kind != Kind::Name && (at + 1..self.reading.phrase(at).end).any(is_kept)
    }

    /// A word of an opening phrase that the claim leaves out whole. Such a phrase can be the case in which a figure or
    /// a prediction holds: "Excluding the sale, …", 建成后，…. One that only gives a date or a source is harmless.
    fn frame(&self) -> Option<usize> {
        let (reading, words) = (self.reading, &self.reading.words);
        let opening = 0..words.iter().take_while(|word| word.segment == 0).count();
        let first = self.words.clone().find(|&at| at >= opening.end && self.aligned[at].is_some())?;
        let is_prediction =
            self.words.clone().any(|at| self.aligned[at].is_some() && words[at].governors.has(Governor::Future));
        // Of 完成疗程的患者中, the claim may keep the noun and still lose the case.
        let is_lost_verb =
            |at: usize| words[at].kind == Kind::Verb && self.aligned[at].is_none() && self.is_chinese(at);
        let is_left_out =
            self.aligned[opening.clone()].iter().all(Option::is_none) || opening.clone().any(is_lost_verb);
        if !(self.is_exact || is_prediction)
            || !is_left_out
            || words[opening.end..=first].iter().any(|word| word.link.pause == Pause::Stop)
        {
            return None;
        }
        let is_adjunct = match reading.wording(opening.clone()).contains(is_han) {
            true => {
                reading.text[..words[opening.end].span().start]
                    .trim_end_matches(|c| !is_han(c))
                    .ends_with(zh::ADJUNCT_ENDINGS)
                    || words[0].class == Class::Preposition
                    || words[0].link.marker == Marker::In
            }
            false => {
                matches!(words[opening.end].link.pause, Pause::Comma | Pause::Relative)
                    && (!words[0].is_nominal() || words[0].link.marker != Marker::None)
                    && words[0].kind != Kind::Adjective
            }
        };
        let says_more = |&at: &usize| {
            words[at].kind != Kind::Date
                && self.aligned[at].is_none()
                && !matches!(words[at].class, Class::Droppable | Class::Reporting | Class::ThisPeriod)
        };
        let is_source = words[0].link.marker == Marker::According
            || words[opening.clone()].iter().any(|word| word.class == Class::Reporting);
        opening.rev().find(says_more).filter(|_| is_adjunct && !is_source)
    }

    /// The amount that the claim leaves out, though its own is a part of that: "35% use it, of whom 60%…".
    fn whole(&self) -> Option<usize> {
        let words = &self.reading.words;
        let is_amount = |at: &usize| words[*at].kind == Kind::Amount;
        let is_part = |at: &usize| {
            let before = self.reading.text[..words[*at].span().start].trim_end();
            self.aligned[*at].is_some() && en::OF_WHICH.iter().chain(zh::OF_WHICH).any(|cue| before.ends_with(cue))
        };
        let part = self.words.clone().filter(is_amount).find(is_part)?;
        (0..part).rfind(is_amount).filter(|&whole| self.aligned[whole].is_none())
    }

    /// The "except" of "except contractors and interns", where the claim starts in that list.
    fn exception(&self) -> Option<usize> {
        let words = &self.reading.words;
        let first = self.words.clone().find(|&at| self.aligned[at].is_some())?;
        let is_item = |at: &usize| {
            let link = words[*at + 1].link;
            words[*at].is_nominal()
                && words[*at].class == Class::Content
                && self.aligned[*at].is_none()
                && (link.and || link.or || link.is_bare() || link.pause == Pause::List)
                && !words[*at].link.is_copula()
        };
        let items = (0..first).rev().take_while(is_item).count();
        let at = first.checked_sub(items + 1)?;
        (items > 0 && words[at].class == Class::Preposition && !words[at].link.is_copula() && !self.is_chinese(at))
            .then_some(at)
    }

    fn fault(&self, at: usize) -> Option<Fault> {
        let (reading, word) = (self.reading, &self.reading.words[at]);
        if word.is_aside && !matches!(word.class, Class::Rate | Class::Qualifier)
            || matches!(
                word.class,
                Class::Droppable | Class::Reporting | Class::Pronoun | Class::Anaphor | Class::ThisPeriod
            )
        {
            return None;
        } else if word.governor().is_some() {
            // Its scope is checked apart. But the claim may have another of its kind, and a scope may be empty.
            let is_aligned = |other: usize| {
                self.aligned.get(other).is_some_and(Option::is_some) && reading.words[other].segment == word.segment
            };
            let (follows, precedes) = (is_aligned(at.wrapping_sub(1)), is_aligned(at + 1));
            let is_last = reading
                .words
                .get(at + 1)
                .is_none_or(|next| next.segment != word.segment || next.link.pause > Pause::None);
            let is_cut_out = (precedes && word.kind == Kind::Operator) || (follows && (precedes || is_last));
            return is_cut_out.then_some(Fault::DroppedModality);
        } else if word.class == Class::Partitive {
            return self.is_exact.then_some(Fault::DroppedQualifier);
        } else if !self.words.contains(&at) || [self.frame(), self.whole(), self.exception()].contains(&Some(at)) {
            return Some(Fault::DroppedModality);
        }
        let in_segment = |other: &usize| {
            let between = &reading.words[at.min(*other) + 1..=at.max(*other)];
            reading.words[*other].segment == word.segment && !between.iter().any(|word| word.link.spaced)
        };
        let next = (at + 1..self.words.end).find(|&other| self.aligned[other].is_some()).filter(in_segment);
        let last = (self.words.start..at).rfind(|&other| self.aligned[other].is_some()).filter(in_segment);
        // A claim that breaks off at "St." was split in the wrong place.
        if next.is_none()
            && last.is_some()
            && self.claim.text.strip_suffix('.').is_some_and(|text| ends_in_title(&self.claim.text, text.len()))
        {
            return None;
        }
        let is_joined = (word.link.joined && last == at.checked_sub(1))
            || (next == Some(at + 1) && reading.words[at + 1].link.joined);
        if is_joined
            || word.class == Class::Respectively
            || (self.is_exact && (self.has_amount || last.or(next).is_some()) && self.restricts(at, next))
        {
            return Some(Fault::DroppedQualifier);
        }
        match (last, next) {
            (_, Some(next)) if self.governs(at, next) => Some(Fault::DroppedModality),
            (Some(last), _) if self.completes(at, last, next) => Some(Fault::DroppedQualifier),
            _ => None,
        }
    }

    /// Whether it narrows what a figure or a superlative is said of.
    fn restricts(&self, at: usize, next: Option<usize>) -> bool {
        let (reading, word) = (self.reading, &self.reading.words[at]);
        let clause = reading.clause(at);
        let marker = reading.marker(at);
        let amount_after = (at + 1..self.words.end).find(|&other| reading.words[other].kind == Kind::Amount);
        let amount_before = (self.words.start..at).rfind(|&other| reading.words[other].kind == Kind::Amount);
        // What stands by a figure that the claim leaves out goes with that figure.
        let nearest = if self.is_chinese(at) { amount_after.or(amount_before) } else { amount_before.or(amount_after) };
        let goes_with_other =
            nearest.is_some_and(|other| self.aligned[other].is_none()) && !clause.subject.contains(&at);
        let is_duration = reading.figure(at).is_some_and(|figure| matches!(figure.quantity, Quantity::Amount(amount) if matches!(amount.unit.dimension(), Dimension::Months | Dimension::Seconds)));
        let is_part_of_period = is_duration
            && (marker != Marker::None
                || reading.words[at.saturating_sub(2)..(at + 2).min(reading.words.len())]
                    .iter()
                    .any(|word| word.kind == Kind::Date));
        match word.kind {
            // "The first nine months of 2024" is not 2024.
            Kind::Amount if is_part_of_period => true,
            _ if goes_with_other || marker == Marker::According => false,
            _ if matches!(word.class, Class::Rate | Class::PreviousPeriod) => true,
            Kind::Amount | Kind::Verb | Kind::Adverb | Kind::Operator => false,
            Kind::Date => word.governors.has(Governor::Negation),
            // "Revenue rose 5%" may leave it to the text around it to say whose.
            Kind::Name if marker == Marker::None && !self.has_name => false,
            // A first name or a title.
            _ if next.is_some_and(|next| {
                reading.words[next].phrase == word.phrase && reading.words[next].kind == Kind::Name
            }) =>
            {
                false
            }
            _ if clause.subject.contains(&at) => {
                reading.words[usize::from(word.segment)].link.pause != Pause::Comma
                    || reading.words[usize::from(word.segment)..clause.subject.end].iter().any(|word| word.link.and)
            }
            _ if matches!(marker, Marker::In | Marker::For) => true,
            _ => word.governors.has(Governor::Negation) || (next.is_some() && amount_before.is_none()),
        }
    }

    /// Whether the aligned word at `next` depends on it.
    fn governs(&self, at: usize, next: usize) -> bool {
        let (reading, word, dependent) = (self.reading, &self.reading.words[at], &self.reading.words[next]);
        let between = &reading.words[at + 1..=next];
        let is_coordinated = between.iter().any(|word| word.link.pause == Pause::List);
        let is_adjacent = usize::from(dependent.phrase) == at + 1 || dependent.phrase == word.phrase;
        match word.kind {
            _ if is_coordinated && !(word.class == Class::Preposition && between.iter().all(Word::is_nominal)) => false,
            _ if word.kind != Kind::Amount && reading.modifies(at, next) && self.is_chinese(at) && word.class == Class::Content
                && !self.is_exact
                && word.kind != Kind::Adjective =>
            {
                false
            }
            _ if word.class == Class::Preposition => between.iter().all(|word| word.kind != Kind::Verb),
            _ if matches!(word.class, Class::Qualifier | Class::Weakening) => is_adjacent || word.kind == Kind::Adverb,
            Kind::Verb => word.class != Class::Cause,
            // The "up" of "up from" only repeats the direction.
            Kind::Adverb => word.direction().is_none(),
            // "A third of the stores" are not the stores.
            Kind::Amount => (is_adjacent && reading.marker(next) == Marker::Of) || (next == at + 1 && dependent.link.possessive && reading.figure(at).is_some_and(|figure| matches!(figure.quantity, Quantity::Amount(amount) if amount.unit.dimension() == Dimension::Ratio))),
            Kind::Adjective => dependent.phrase != word.phrase && is_adjacent,
            // The head of "the father of Smith", unless the claim too has Smith after "of" or as a modifier.
            Kind::Noun if dependent.phrase != word.phrase && is_adjacent => {
                let own = self.aligned[next].unwrap_or(0);
                let is_modifier = reading
                    .phrase(next)
                    .all(|at| self.aligned[at].is_none_or(|own| self.claim.phrase(own).end > own + 1));
                let is_argument =
                    self.claim.marker(own) == Marker::None && !is_modifier && dependent.kind != Kind::Date;
                (reading.marker(next) != Marker::None && is_argument)
                    || (dependent.kind == Kind::Verb
                        && self.is_chinese(at)
                        && self.aligned[self.words.start..at].iter().any(Option::is_some)
                        && reading.marker(at) == Marker::None)
            }
            _ => false,
        }
    }

    /// Whether it is the head that the aligned word at `last` only modifies, or the verb of which that is the subject.
    fn completes(&self, at: usize, last: usize, next: Option<usize>) -> bool {
        let (reading, word, before) = (self.reading, &self.reading.words[at], &self.reading.words[last]);
        let head_is_kept =
            next.is_some_and(|next| reading.words[next].phrase == word.phrase || reading.modifies(at, next));
        if word.class == Class::Preposition && at == last + 1 && self.is_chinese(at) {
            return true;
        } else if word.phrase == before.phrase {
            return !head_is_kept && (before.is_nominal() || word.link.possessive);
        }
        let own = self.aligned[last].unwrap_or(0);
        let was_only_named = before.kind != Kind::Verb
            && reading.clause(at).predicate == Some(at)
            && self.claim.clause(own).predicate.is_some_and(|predicate| predicate <= own);
        next.is_none()
            && (was_only_named
                || (at == last + 1
                    && self.is_chinese(last)
                    && word.link.pause == Pause::None
                    && (reading.modifies(last, reading.phrase(at).end - 1)
                        || (word.kind == Kind::Verb && before.kind != Kind::Verb))))
    }
}
