//! Plans, hedges, allegations, conditions and negations that the claim drops or moves.

use std::sync::LazyLock;

use regex::Regex;

use crate::lang::classes::Governor;
use crate::lang::{en, zh};
use crate::support::alignment::Place;
use crate::support::findings::Kind as Fault;
use crate::support::reading::{Governors, Pause, Word};
use crate::text::pattern;

use super::{Review, quoted};

impl Review<'_, '_> {
    pub fn governors(&mut self) {
        let (alignment, words) = (self.alignment, self.words());
        let mut reported: Vec<(usize, Governors)> = Vec::new();
        for (word, place) in self.placed() {
            let theirs = &alignment.passage[place.excerpt].reading.words;
            let dropped = alignment.dropped_governors(word, place);
            let denies_more = word > 0
                && words[word - 1].governor() == Some(Governor::Negation)
                && words[word].governors.has(Governor::Negation)
                && alignment.place(word - 1).is_some()
                && !theirs[place.word].governors.has(Governor::Negation);
            // The claim goes on as the source does but for a negation, though it was aligned elsewhere.
            let skips_denial = matches!(theirs.get(place.word + 1..place.word + 3), Some([denial, next])
                if denial.governor() == Some(Governor::Negation) && words.get(word + 1).is_some_and(|own| own.key == next.key));
            let is_reported = |next: Place| {
                next == Place { word: place.word + 2, ..place }
                    && alignment.dropped_governors(word + 1, next).has(Governor::Negation)
            };
            if skips_denial && !alignment.place(word + 1).is_some_and(is_reported) {
                let message = format!(
                    "has this under {}, which the claim leaves out",
                    self.theirs(place.excerpt, place.word + 1..place.word + 2)
                );
                self.report(
                    Fault::DroppedModality,
                    word + 1..word + 2,
                    place.excerpt,
                    place.word + 1..place.word + 2,
                    message,
                );
            }
            if denies_more {
                let message = format!("denies something other than {}", self.own(word..word + 1));
                self.report(
                    Fault::CrossedRoles,
                    word - 1..word + 1,
                    place.excerpt,
                    place.word..place.word + 1,
                    message,
                );
            }
            if dropped.is_empty() || reported.contains(&(place.excerpt, dropped)) {
                continue;
            }
            reported.push((place.excerpt, dropped));
            let governs = |at: &usize| theirs[*at].governor().is_some_and(|governor| dropped.has(governor));
            let Some(at) = (0..place.word).rfind(governs).or_else(|| (place.word..theirs.len()).find(governs)) else {
                let kind = if theirs.iter().all(|word| word.is_asked) && alignment.claim.reading.clauses.len() == 1 {
                    Fault::DroppedModality
                } else {
                    Fault::DroppedQualifier
                };
                self.report(kind, word..word + 1, place.excerpt, 0..0, "only asks this".to_owned());
                continue;
            };
            // "No surprise that costs fell" denies the surprise.
            let denies = dropped == Governors::of(Governor::Negation)
                && at + 1 == place.word
                && theirs[place.word].link.pause == Pause::None;
            let message =
                format!("has this under {}, which the claim leaves out", self.theirs(place.excerpt, at..at + 1));
            // Advice is often restated without its "can" or "should".
            let is_advice =
                dropped.without(Governors::of(Governor::Ability) | Governors::of(Governor::Obligation)).is_empty()
                    && !alignment.claim.has_amount(word);
            let kind = if denies {
                Fault::Negation
            } else if is_advice {
                Fault::DroppedQualifier
            } else {
                Fault::DroppedModality
            };
            self.report(kind, word..word + 1, place.excerpt, at..at + 1, message);
        }
        let mut seen = Vec::new();
        for (word, place) in self.placed() {
            if !seen.contains(&place.excerpt) {
                seen.push(place.excerpt);
                self.outer_governor(word, place.excerpt);
                self.afterthought(word, place.excerpt);
            }
        }
    }

    /// A later clause that speaks of the statement itself, and denies or doubts something: "although this has not been
    /// confirmed". Whatever its verb, the claim may not leave it out.
    fn afterthought(&mut self, word: usize, excerpt: usize) {
        static POINTS_BACK: LazyLock<Regex> =
            LazyLock::new(|| pattern(&[en::AFTERTHOUGHT, zh::AFTERTHOUGHT].join("|")));
        let reading = self.alignment.passage[excerpt].reading;
        let Some(last) = self.placed().filter(|(_, place)| place.excerpt == excerpt).map(|(_, place)| place.word).max()
        else {
            return;
        };
        let doubts = |at: &usize| {
            matches!(reading.words[*at].governor(), Some(Governor::Negation | Governor::Hedge | Governor::Allegation))
        };
        let from = reading.words[last].span().end;
        let Some(at) = (last + 1..reading.words.len()).rfind(doubts) else { return };
        if reading.text.get(from..reading.words[at].span().end).is_some_and(|rest| POINTS_BACK.is_match(rest)) {
            let message =
                format!("goes on with {}, which the claim leaves out", self.theirs(excerpt, last + 1..at + 1));
            self.report(Fault::DroppedModality, word..word + 1, excerpt, at..at + 1, message);
        }
    }

    fn outer_governor(&mut self, word: usize, excerpt: usize) {
        let own = &self.alignment.passage[excerpt];
        if own.addresses_checker() {
            return self.report(
                Fault::DroppedModality,
                word..word + 1,
                excerpt,
                0..0,
                "only tells a checker so".to_owned(),
            );
        }
        let Some(cue) = own.outer_governor() else { return };
        let governor = cue.iter().find_map(Word::governor);
        if !self.words().iter().any(|word| word.governor() == governor) {
            let message = format!("has this under {}, which the claim leaves out", quoted(cue.wording()));
            self.report(Fault::DroppedModality, word..word + 1, excerpt, 0..0, message);
        }
    }
}
