//! Phrases, clauses and subjects, the scope of each governor, and the period of each figure.

use std::ops::Range;

use super::{Clause, Governors, Kind, Pause, Reading, Role, Word};
use crate::lang::classes::{Class, Governor, Marker};
use crate::lang::en;
use crate::text::lexicon::listed;
use crate::text::{char_at, is_han, word_at};

pub fn annotate(reading: &mut Reading) {
    settle_pauses(reading);
    mark_phrases(&mut reading.words);
    reading.clauses = find_clauses(reading);
    for (number, clause) in reading.clauses.iter().enumerate() {
        reading.words[clause.words.clone()].iter_mut().for_each(|word| word.clause = number as u16);
    }
    mark_scopes(reading);
}

fn is_predicate(word: &Word) -> bool {
    !word.is_aside
        && (word.link.is_copula()
            || (word.kind == Kind::Verb && word.link.marker != Marker::Other)
            || (word.kind == Kind::Operator && word.governor().is_some_and(|governor| governor != Governor::Condition)))
}

/// Tells an "and" between clauses from one between items, and a relative "that" from that of "said that".
fn settle_pauses(reading: &mut Reading) {
    let words = &mut reading.words;
    let mut has_predicate = false;
    for at in 1..words.len() {
        let (previous, word) = (words[at - 1], words[at]);
        has_predicate = (has_predicate && previous.link.pause < Pause::Comma) || is_predicate(&previous);
        let is_chinese = is_han(char_at(&reading.text, word.span().start));
        let opens_clause = || {
            let mut run =
                words[at..].iter().enumerate().take_while(|(step, next)| *step == 0 || next.link.pause == Pause::None);
            run.any(|(step, next)| is_predicate(next) && next.link.marker == Marker::None && step < 8)
        };
        let opens_own_clause = || {
            words[at + 1..]
                .iter()
                .take(6)
                .take_while(|next| next.link.pause == Pause::None)
                .skip(1)
                .any(|next| is_predicate(next) && !next.is_passive && next.link.marker == Marker::None)
        };
        // A colon is the "is" of "Revenue: $5 million", unless a whole clause follows it.
        if word.link.colon && word.link.pause < Pause::Conjunction {
            let opens = opens_clause();
            let is_label = !has_predicate && !opens;
            let link = &mut words[at].link;
            (link.be, link.pause) = if is_label {
                (true, link.pause)
            } else {
                (link.be, if opens { Pause::Conjunction } else { Pause::Comma })
            };
            continue;
        }
        words[at].link.pause = match word.link.pause {
            _ if word.is_aside => word.link.pause.min(Pause::List),
            Pause::List | Pause::Comma
                if (word.link.and || word.link.or) && !is_chinese && has_predicate && opens_clause() =>
            {
                Pause::Conjunction
            }
            Pause::Complement if previous.kind != Kind::Verb && is_predicate(&word) => Pause::Relative,
            Pause::None | Pause::Comma
                if word.class == Class::Preposition && has_predicate && !is_chinese && opens_own_clause() =>
            {
                Pause::Conjunction
            }
            Pause::None if word.class == Class::Cause || word.governor() == Some(Governor::Condition) => {
                Pause::Conjunction
            }
            Pause::None
                if previous.class == Class::Reporting
                    && previous.kind == Kind::Verb
                    && word.link.marker == Marker::None
                    && opens_clause() =>
            {
                Pause::Complement
            }
            pause => pause,
        };
    }
}

fn mark_phrases(words: &mut [Word]) {
    for at in 1..words.len() {
        let (previous, word) = (words[at - 1], words[at]);
        let is_modifier = matches!(previous.kind, Kind::Noun | Kind::Name | Kind::Adjective | Kind::Amount)
            || previous.link.possessive && previous.kind == Kind::Date;
        let continues = word.link.is_bare()
            && word.is_aside == previous.is_aside
            && (word.link.joined
                || (is_modifier && matches!(word.kind, Kind::Noun | Kind::Name | Kind::Adjective))
                || (word.link.possessive && word.kind != Kind::Verb));
        words[at].phrase = if continues { previous.phrase } else { at as u16 };
        words[at].segment = if word.link.pause < Pause::Comma { previous.segment } else { at as u16 };
    }
    if let Some(first) = words.first_mut() {
        (first.phrase, first.segment) = (0, 0);
    }
}

/// A segment with a predicate is a clause. One without goes with the clause that it introduces or follows.
fn find_clauses(reading: &Reading) -> Vec<Clause> {
    let words = &reading.words;
    let mut clauses: Vec<Clause> = Vec::new();
    // The subject of the last main clause, and the first phrase that is waiting for a predicate.
    let (mut main_subject, mut waiting) = (0..0, None::<Range<usize>>);
    let (mut start, mut last_measure) = (0, None::<usize>);
    for segment in words.chunk_by(|a, b| a.segment == b.segment) {
        let range = start..start + segment.len();
        start = range.end;
        let (first, pause) = (&segment[0], segment[0].link.pause);
        let is_chinese =
            is_han(char_at(&reading.text, first.span().start)) || is_han(char_at(&reading.text, first.span().end));
        // Chinese needs no verb between a measure and its figure.
        let bare_figure =
            || (1..segment.len()).find(|&at| is_chinese && segment[at].kind == Kind::Amount && !segment[at].is_aside);
        let verbal_noun = || {
            segment[..segment.len() - 1]
                .iter()
                .position(|word| word.is_verbal && !word.link.possessive)
                .filter(|_| first.link.marker == Marker::None)
        };
        let predicate =
            segment.iter().position(is_predicate).or_else(bare_figure).or_else(verbal_noun).map(|at| range.start + at);
        let own = subject_within(words, range.start..predicate.unwrap_or(range.end));
        let leads_on = pause >= Pause::Conjunction
            || (is_chinese && (first.kind == Kind::Date || first.link.marker == Marker::In));
        let starts_anew = clauses.last().is_none_or(|last| match last.predicate {
            Some(_) => predicate.is_some() || leads_on,
            None => {
                pause == Pause::Stop || (matches!(pause, Pause::Relative | Pause::Complement) && predicate.is_some())
            }
        });
        if starts_anew {
            clauses.push(Clause { words: range.clone(), ..Clause::default() });
        }
        let Some(clause) = clauses.last_mut() else { continue };
        clause.words.end = range.end;
        if pause == Pause::Stop && !is_chinese {
            waiting = None;
        }
        if predicate.is_none() {
            if clause.predicate.is_none() && !own.is_empty() {
                waiting = Some(waiting.map_or(own.start, |earlier| earlier.start)..own.end);
                clause.subject = waiting.clone().unwrap_or_default();
            }
            continue;
        }
        clause.predicate = predicate;
        if pause == Pause::Relative && own.is_empty() && range.start > 0 {
            let antecedent =
                words[..range.start].iter().rfind(|word| !word.is_aside).map_or(0, |word| word.phrase.into());
            clause.subject = antecedent..range.start;
        } else if pause == Pause::Relative {
            clause.subject = own;
        } else {
            // In "Spain, Italy and France rose" the subject begins in an earlier segment.
            let earlier = waiting.take().filter(|earlier| own.is_empty() || earlier.end == own.start);
            main_subject = match earlier {
                Some(earlier) if own.is_empty() => earlier,
                Some(earlier) if words[own.clone()].iter().any(|word| word.link.and || word.link.or) => {
                    earlier.start..own.end
                }
                _ if own.is_empty() => main_subject,
                _ => own,
            };
            clause.subject = main_subject.clone();
            // In 实现营收42亿元，同比增长12%, what grew is what the figure before measures.
            let is_change = segment.iter().any(|word| word.direction().is_some())
                && segment.iter().any(|word| word.kind == Kind::Amount);
            if let Some(measure) = last_measure.filter(|_| is_chinese && is_change && main_subject.end <= range.start) {
                clause.subject = main_subject.start.min(measure)..main_subject.end.max(measure + 1);
            }
            if let Some(amount) = range
                .clone()
                .find(|&at| words[at].kind == Kind::Amount)
                .filter(|_| !is_change || main_subject.end > range.start)
            {
                last_measure = (range.start..amount).rfind(|&at| words[at].is_nominal());
            }
        }
    }
    clauses
}

/// From the first noun phrase that no preposition leads, to the last noun.
fn subject_within(words: &[Word], range: Range<usize>) -> Range<usize> {
    let is_part = |at: &usize| !words[*at].is_aside && (words[*at].is_nominal() || words[*at].kind == Kind::Amount);
    let first = range.clone().filter(is_part).find(|&at| {
        let phrase = usize::from(words[at].phrase);
        // The "after" of "after Acme left" leads a clause, not a phrase.
        words[phrase].link.marker == Marker::None
            || (phrase == range.start + 1
                && words[range.start].link.pause == Pause::Conjunction
                && words[phrase].link.marker == Marker::Other)
    });
    match first.zip(range.rev().find(is_part)) {
        Some((first, last)) => usize::from(words[first].phrase)..last + 1,
        None => 0..0,
    }
}

fn mark_scopes(reading: &mut Reading) {
    let is_inverted = listed(en::INVERTED_CONDITIONS, word_at(&reading.text, 0));
    let everywhere = if is_inverted { Governors::of(Governor::Condition) } else { Governors::default() };
    for word in &mut reading.words {
        word.governors = if word.is_asked { Governors::of(Governor::Question) } else { everywhere };
    }
    for at in 0..reading.words.len() {
        if let Some(governor) = reading.words[at].governor() {
            let scope = scope(reading, at, governor);
            reading.words[scope].iter_mut().for_each(|word| word.governors = word.governors | Governors::of(governor));
        }
    }
}

fn scope(reading: &Reading, at: usize, governor: Governor) -> Range<usize> {
    let (words, own) = (&reading.words, &reading.words[at]);
    let until = |ends: &dyn Fn(usize) -> bool| (at + 1..words.len()).find(|&next| ends(next)).unwrap_or(words.len());
    let sentence_start = (0..=at).rfind(|&at| words[at].link.pause == Pause::Stop).unwrap_or(0);
    let is_last_of_segment =
        words.get(at + 1).is_none_or(|next| next.link.pause >= Pause::Comma && next.link.pause != Pause::Complement);
    if own.is_aside {
        // "(estimated)" speaks of the words before it.
        let alone = !words[..at].last().is_some_and(|previous| previous.is_aside)
            && words.get(at + 1).is_none_or(|next| !next.is_aside);
        return if alone { usize::from(own.segment)..at } else { at + 1..until(&|next| !words[next].is_aside) };
    }
    match governor {
        Governor::Negation => {
            at + 1..until(&|next| {
                words[next].link.pause >= Pause::Comma
                    && words[next].link.pause != Pause::Complement
                    && !words[next].link.or
            })
        }
        // These can follow what they govern: "…, if regulators agree", "…, which is false", "…, critics claim".
        Governor::Condition | Governor::Denial => sentence_start..until(&|next| words[next].link.pause == Pause::Stop),
        _ if is_last_of_segment
            && (own.kind != Kind::Noun
                || governor == Governor::Allegation
                || words.get(at + 1).is_some_and(|next| next.link.colon)) =>
        {
            sentence_start..until(&|next| words[next].link.pause == Pause::Stop)
        }
        _ if matches!(own.kind, Kind::Noun | Kind::Adjective)
            && !own.link.be
            && words[usize::from(own.segment)].link.marker != Marker::According =>
        {
            at + 1..until(&|next| words[next].link.pause >= Pause::Comma && words[next].link.pause != Pause::Complement)
        }
        _ => {
            // In "the file you want to open" the verb belongs to a clause within the clause.
            let is_inner = own.kind == Kind::Verb
                && at > 0
                && words[at - 1].is_nominal()
                && reading
                    .clause(at)
                    .predicate
                    .is_some_and(|first| first + 1 < at && words[first].governor().is_none());
            let in_relative = is_inner || words[usize::from(own.segment)].link.pause == Pause::Relative;
            let is_chinese = is_han(char_at(&reading.text, own.span().start));
            // It reaches over later predicates of the same subject, and in Chinese over all that is forecast or alleged.
            let reaches_on = governor == Governor::Allegation
                || (is_chinese
                    && at <= usize::from(own.segment) + 1
                    && governor == Governor::Future
                    && own.end - own.start > 3);
            at + 1..until(&|next| {
                let (word, clause) = (&words[next], reading.clause(next));
                let is_new =
                    word.clause != own.clause && clause.words.start == next && word.link.pause != Pause::Complement;
                word.link.pause == Pause::Stop && !(is_chinese && reaches_on)
                    || (is_new && (in_relative || (clause.subject.start >= next && !reaches_on)))
            })
        }
    }
}

impl Reading {
    /// The preposition that leads the phrase of a word.
    pub fn marker(&self, word: usize) -> Marker {
        self.words[usize::from(self.words[word].phrase)].link.marker
    }

    pub fn phrase(&self, word: usize) -> Range<usize> {
        let start = self.words[word].phrase;
        usize::from(start)..word + self.words[word..].iter().take_while(|next| next.phrase == start).count()
    }

    /// The word after this one, past any brackets.
    pub fn next(&self, word: usize) -> Option<usize> {
        (word + 1..self.words.len()).find(|&at| !self.words[at].is_aside || self.words[word].is_aside)
    }

    pub fn previous(&self, word: usize) -> Option<usize> {
        (0..word).rfind(|&at| !self.words[at].is_aside || self.words[word].is_aside)
    }

    /// Whether a subject is missing, or only points back: "it", "the firm", 该公司.
    pub fn is_anaphoric(&self, subject: Range<usize>) -> bool {
        self.words[subject].iter().all(|word| word.is_anaphor() || word.is_aside || word.kind == Kind::Date)
    }

    /// The subject of a word's clause, or the one earlier in the sentence that it points back to.
    pub fn resolved_subject(&self, word: usize) -> Range<usize> {
        let clauses = &self.clauses[..=usize::from(self.words[word].clause)];
        let named = clauses.iter().rfind(|clause| !self.is_anaphoric(clause.subject.clone()));
        named.unwrap_or(self.clause(word)).subject.clone()
    }

    /// In "hydrogen is a fuel that burns", the subject of the clause that a relative one completes.
    pub fn equated_subject(&self, word: usize) -> Range<usize> {
        let clause = self.clause(word);
        let is_relative = self.words[clause.words.start].link.pause == Pause::Relative && clause.words.start > 0;
        let outer = is_relative.then(|| self.clause(clause.words.start - 1));
        let is_equation = |outer: &&Clause| {
            outer.predicate.is_some_and(|at| self.words[at].link.be && self.words[at].kind != Kind::Verb)
        };
        outer.filter(is_equation).map_or(0..0, |outer| outer.subject.clone())
    }

    /// The subject of its first clause that has one.
    pub fn main_subject(&self) -> Range<usize> {
        self.clauses.iter().map(|clause| clause.subject.clone()).find(|subject| !subject.is_empty()).unwrap_or_default()
    }

    /// Whether a word is within a modifier that a 的 closes before the word at `head`.
    pub fn modifies(&self, word: usize, head: usize) -> bool {
        let between = self.words.get(word + 1..=head).unwrap_or_default();
        between.iter().any(|word| word.link.possessive) && between.iter().all(|word| word.link.pause <= Pause::List)
    }

    /// For an amount that has no noun of its own, the last amount before it that has one.
    pub fn base_amount(&self, amount: usize) -> Option<usize> {
        let leans = |at: usize| {
            let segment = usize::from(self.words[at].segment);
            let is_bare = self.words[segment..at].iter().all(|word| !word.is_nominal() || word.is_basis());
            self.words[at].is_aside
                || (segment > 0
                    && is_bare
                    && !self.words[segment].link.such_as
                    && !self.words[segment].link.and
                    && self.words[segment..=at].iter().any(|word| word.direction().is_some()))
        };
        (0..amount).rfind(|&at| self.words[at].kind == Kind::Amount && !leans(at)).filter(|_| leans(amount))
    }

    pub fn role(&self, noun: usize, verb: usize) -> Role {
        let is_passive = self.words[verb].is_passive;
        match self.marker(noun) {
            Marker::By if is_passive => Role::Agent,
            Marker::Object if noun < verb => Role::Patient,
            Marker::None if noun < verb && is_passive => Role::Patient,
            Marker::None if noun < verb => Role::Agent,
            Marker::None => Role::Patient,
            _ => Role::Other,
        }
    }

    /// The date that says when a word holds: the one that is attached to it, or else the nearest that can reach it.
    pub fn period(&self, word: usize) -> Option<usize> {
        let (words, clause) = (&self.words, &self.clause(word).words);
        let is_date = |at: &usize| words[*at].kind == Kind::Date;
        let is_base = |at: usize| matches!(words[at].link.marker, Marker::Than | Marker::From);
        // "$90 million in 2024" and "$90 million (2024)".
        let trailing = |amount: usize| {
            let is_chinese = |at: usize| self.text[words[at].span()].contains(is_han);
            let mut after = (amount + 1..clause.end)
                .take_while(|&at| words[at].kind != Kind::Amount && words[at].link.pause == Pause::None);
            after.find(is_date).filter(|&at| !is_base(at) && (!is_chinese(at) || words[at].is_aside))
        };
        let is_taken = |date: usize| {
            let amount = (clause.start..date).rfind(|&at| words[at].kind == Kind::Amount);
            amount.is_some_and(|amount| trailing(amount) == Some(date))
        };
        let is_free = |at: &usize| is_date(at) && !is_base(*at) && !is_taken(*at);
        let adjacent = word.checked_sub(1).filter(|at| is_date(at) && words[word].link.is_bare() && !is_taken(*at));
        (adjacent.or_else(|| trailing(word)))
            .or_else(|| (clause.start..word).rfind(is_free))
            .or_else(|| (word + 1..clause.end).find(|at| is_date(at) && !is_base(*at)))
            .or_else(|| (0..word).rfind(|at| is_date(at) && !is_base(*at)))
    }
}
