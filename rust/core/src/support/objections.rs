//! What keeps a judge from confirming a claim: a conflict in figures, names, roles or modality.
//!
//! Entailment models accept a dropped plan, another company's figure and swapped names, so those stay with the rules.
//! In a near copy of a sentence every such finding counts. In free wording most are accidents of the alignment, and
//! only those count that have aligned words around them, or that bear on an amount.

use std::ops::Range;

use super::assessment::Assessment;
use super::claim::Claim;
use super::figures::{Agreement, agreement};
use super::findings::{Finding, Kind as Fault};
use super::passage::Excerpt;
use super::policy;
use super::reading::{Kind, Pause, Reading, Word};
use super::review::quoted;
use crate::lang::classes::Governor;
use crate::lang::{en, zh};

pub struct Hearing<'a, 's> {
    pub claim: &'a Claim<'a>,
    /// The closest first.
    pub passage: &'a [Excerpt<'s>],
    pub assessment: &'a Assessment,
    pub is_across: bool,
}

impl Hearing<'_, '_> {
    pub fn objection(&self) -> Option<Finding> {
        let (is_copy, is_all_aligned) = (self.is_near_copy(), self.assessment.aligned_share() == 1.0);
        let counts = |finding: &&Finding| match finding.kind {
            Fault::MissingFigure | Fault::MissingName => true,
            _ if self.is_across => false,
            // With every word in place, it is not the wording that is in doubt.
            _ if is_copy => finding.kind < Fault::MissingFigure || is_all_aligned || self.is_specific(finding),
            _ => self.stands_in_free_wording(finding),
        };
        (self.assessment.faults().find(counts).cloned())
            .or_else(|| self.unstated_figure())
            .or_else(|| self.turned_direction())
            .or_else(|| self.crossed_subjects())
            .or_else(|| self.exchange())
            .or_else(|| self.is_across.then(|| self.foreign_name().or_else(|| self.foreign_modality())).flatten())
    }

    /// Whether the claim is one sentence of the passage with one or two edits, which is how a slip looks.
    pub fn is_near_copy(&self) -> bool {
        let follows_alike = |own: &[Word], theirs: &[Word]| {
            own[0].key == theirs[0].key && own[1].key == theirs[1].key && own[1].link == theirs[1].link
        };
        self.passage.iter().any(|excerpt| {
            let is_kept = |own| excerpt.reading.words.windows(2).any(|theirs| follows_alike(own, theirs));
            let kept: Vec<bool> = self.claim.reading.words.windows(2).map(is_kept).collect();
            let edits = kept.split(|&is_kept| is_kept).filter(|run| !run.is_empty()).count();
            let share = kept.iter().filter(|&&is_kept| is_kept).count() as f32 / kept.len().max(1) as f32;
            let is_local = kept.split(|&is_kept| is_kept).all(|run| run.len() <= policy::LONGEST_SLIP);
            is_local
                && policy::NEAR_COPIES
                    .iter()
                    .any(|&(most_edits, least_share)| edits <= most_edits && share >= least_share)
        })
    }

    /// Whether a finding is about a name, a figure or a modal, on either side.
    fn is_specific(&self, finding: &Finding) -> bool {
        let is_dropped = |excerpt: &Excerpt| {
            let is_governor = |&at: &usize| excerpt.reading.words[at].governor().is_some();
            (0..excerpt.reading.words.len()).filter(is_governor).any(|at| {
                finding.source_span.as_ref().is_some_and(|span| span.contains(&excerpt.span(at..at + 1).start))
            })
        };
        let own = &self.claim.reading.words[finding.words.clone()];
        self.passage.iter().any(is_dropped)
            || match finding.kind {
                Fault::DroppedQualifier => self.claim.has_amount(finding.words.start),
                _ => own.iter().any(|word| is_entity(word) || word.governor().is_some() || word.is_basis()),
            }
    }

    fn stands_in_free_wording(&self, finding: &Finding) -> bool {
        let is_close = self.assessment.aligned_share() >= policy::CLOSE_WORDING;
        let (is_anchored, has_amount) = (finding.is_anchored && is_close, self.claim.has_amount(finding.words.start));
        let own = &self.claim.reading.words[finding.words.clone()];
        let entities = own.iter().filter(|word| is_entity(word)).count();
        let has_governor = own.iter().any(|word| word.governor().is_some());
        match finding.kind {
            Fault::CrossedRoles => is_anchored && (entities >= 2 || has_governor),
            Fault::DroppedModality => has_amount || (is_anchored && entities > 0),
            Fault::DroppedQualifier => has_amount && is_anchored,
            Fault::ReplacedWord if own.len() == 1 && has_governor => is_anchored,
            Fault::ReplacedWord | Fault::Added => own.iter().any(Word::is_basis),
            kind => kind < Fault::MissingFigure && (is_anchored || has_amount),
        }
    }

    fn finding(&self, kind: Fault, words: Range<usize>, message: impl Fn(String) -> String) -> Finding {
        let claim_span = self.claim.reading.span_in(self.claim.text, self.claim.reading.span(words.clone()));
        let message = message(quoted(&self.claim.text[claim_span.clone()]));
        let source = Some(self.passage[0].source);
        Finding { kind, message, claim_span, source, source_span: None, words, is_anchored: true }
    }

    /// A figure that the source may have somewhere, but not in this passage with the same bound, rate and currency.
    fn unstated_figure(&self) -> Option<Finding> {
        let claim = &self.claim.reading;
        let is_stated = |word: usize, excerpt: &Excerpt| {
            (0..excerpt.reading.words.len()).any(|at| agreement(claim, word, excerpt, at) == Agreement::Follows)
                && (self.is_across || self.names_cell(excerpt.reading))
        };
        let is_computed = |word: usize| {
            self.assessment.findings.iter().any(|found| found.kind == Fault::Computed && found.words.contains(&word))
        };
        let word = (0..claim.words.len()).find(|&word| {
            let is_settled = (self.assessment.is_aligned[word] && claim.date(word).is_some()) || is_computed(word);
            claim.figure(word).is_some_and(|figure| !figure.quantity.is_weak() && !is_settled)
                && !self.passage.iter().any(|excerpt| is_stated(word, excerpt))
        })?;
        Some(self.finding(Fault::Spliced, word..word + 1, |own| format!("does not give {own} for this")))
    }

    /// Whether the claim has the names in the labels of a cell, such as its region.
    fn names_cell(&self, reading: &Reading) -> bool {
        let labels =
            reading.cell.as_ref().map_or(&[][..], |cell| &reading.words[cell.optional.end.min(cell.value)..cell.value]);
        let is_claimed = |label: &Word| (0..self.claim.reading.words.len()).any(|own| self.claim.means(own, label));
        labels.iter().filter(|label| label.kind == Kind::Name).all(is_claimed)
    }

    fn turned_direction(&self) -> Option<Finding> {
        let (claim, closest) = (&self.claim.reading, self.passage[0].reading);
        let moving = |reading: &Reading, way: f64| reading.words.iter().position(|word| word.direction() == Some(way));
        let is_only = |reading: &Reading, way: f64| moving(reading, way).is_some() && moving(reading, -way).is_none();
        let word = moving(claim, [1.0, -1.0].into_iter().find(|&way| is_only(claim, way) && is_only(closest, -way))?)?;
        Some(self.finding(Fault::Opposite, word..word + 1, |own| format!("says the opposite of {own}")))
    }

    /// Each side's subject is a name that the other has elsewhere, and no passive accounts for it.
    fn crossed_subjects(&self) -> Option<Finding> {
        let (claim, closest) = (&self.claim.reading, self.passage[0].reading);
        let demoted = |own: &Reading, other: &Reading| {
            let has = |words: Range<usize>, key: u64| other.words[words].iter().any(|word| word.key == key);
            own.main_subject().find(|&at| {
                let Word { kind, key, .. } = own.words[at];
                kind == Kind::Name && has(0..other.words.len(), key) && !has(other.main_subject(), key)
            })
        };
        let is_passive = |reading: &Reading| reading.words.iter().any(|word| word.is_passive);
        let word = demoted(closest, claim).and(demoted(claim, closest))?;
        (is_passive(claim) == is_passive(closest))
            .then(|| self.finding(Fault::CrossedRoles, word..word + 1, |own| format!("gives {own} another part")))
    }

    /// Two names or figures, each of which stands among the words that the source has around the other.
    fn exchange(&self) -> Option<Finding> {
        let claim = &self.claim.reading;
        let own = entities(claim);
        let word = self.passage.iter().find_map(|Excerpt { reading, .. }| {
            let theirs = entities(reading);
            let fit = |a: &Range<usize>, b: &Range<usize>| {
                let key = |reading: &Reading, at: usize| reading.words.get(at).map(|word| word.key);
                let sides = [(a.start.wrapping_sub(1), b.start.wrapping_sub(1)), (a.end, b.end)];
                let has_same_marker = claim.words[a.start].link.marker == reading.words[b.start].link.marker;
                sides.into_iter().filter(|&(a, b)| key(claim, a) == key(reading, b)).count()
                    + usize::from(has_same_marker)
            };
            let twin = |a: &Range<usize>| {
                let same = theirs.iter().filter(|b| claim.wording(a.clone()) == reading.wording((*b).clone()));
                Some((a.clone(), same.max_by_key(|b| fit(a, b))?))
            };
            let twins: Vec<_> = own.iter().filter_map(twin).collect();
            twins.iter().enumerate().find_map(|(at, (a, a_twin))| {
                let is_exchanged = twins[at + 1..].iter().any(|(b, b_twin)| {
                    let is_listed = claim.words[a.end..=b.start].iter().all(|word| word.link.pause == Pause::List);
                    !is_listed && fit(a, b_twin) > fit(a, a_twin) && fit(b, a_twin) > fit(b, b_twin)
                });
                is_exchanged.then(|| a.clone())
            })
        })?;
        Some(self.finding(Fault::CrossedRoles, word, |own| format!("has {own} in another's place")))
    }

    /// A name that a Chinese claim keeps in Latin letters must be there in English.
    fn foreign_name(&self) -> Option<Finding> {
        let claim = &self.claim.reading;
        let word = (0..claim.words.len())
            .filter(|_| super::is_chinese(&claim.text))
            .find(|&at| claim.wording(at..at + 1).is_ascii() && self.is_unseen_name(&claim.words[at]))?;
        Some(self.finding(Fault::OtherSubject, word..word + 1, |own| format!("does not say this of {own}")))
    }

    fn is_unseen_name(&self, name: &Word) -> bool {
        name.kind == Kind::Name
            && !self.passage.iter().any(|excerpt| excerpt.reading.words.iter().any(|word| word.key == name.key))
            && !self.passage[0].surroundings().have(true, |word| word.key == name.key)
    }

    /// The claim with another name as its subject, if only a model can tell that the passage has the real one. A model
    /// that accepts the decoy as well has not looked at the name.
    pub fn decoy(&self) -> Option<String> {
        let (claim, subject) = (&self.claim.reading, self.claim.reading.main_subject());
        let is_unseen = |name: &Range<usize>| claim.words[name.clone()].iter().all(|word| self.is_unseen_name(word));
        let name = entities(claim)
            .into_iter()
            .find(|name| self.is_across && subject.contains(&name.start) && is_unseen(name))?;
        let (span, mut text) = (claim.span(name), claim.text.clone());
        text.replace_range(span, if super::is_chinese(&claim.text) { zh::DECOY_NAME } else { en::DECOY_NAME });
        Some(text)
    }

    /// No word is aligned across languages, so a plan, doubt or denial anywhere in the sentence must be in the claim.
    fn foreign_modality(&self) -> Option<Finding> {
        use Governor::{Ability, Allegation, Denial, Future, Hedge, Negation, Obligation};
        // The two languages divide these up differently, so any word of a family answers any other.
        const FAMILIES: [&[Governor]; 2] = [&[Future, Hedge, Allegation, Ability, Obligation], &[Negation, Denial]];
        let (claim, closest) = (&self.claim.reading, &self.passage[0]);
        let is_in = |word: &Word, family: &[Governor]| word.governor().is_some_and(|own| family.contains(&own));
        let is_dropped = |word: &Word| {
            !is_in(word, &[Ability, Obligation])
                && FAMILIES
                    .iter()
                    .any(|family| is_in(word, family) && !claim.words.iter().any(|own| is_in(own, family)))
        };
        let outer = closest.outer_governor().filter(|cue| cue.iter().any(is_dropped)).map(|cue| cue.wording());
        let cue = closest.reading.words.iter().position(is_dropped).map(|at| closest.wording(at..at + 1)).or(outer)?;
        let message = |_| format!("has this under {}, which the claim leaves out", quoted(cue));
        (!claim.words.is_empty()).then(|| self.finding(Fault::DroppedModality, 0..claim.words.len(), message))
    }
}

fn is_entity(word: &Word) -> bool {
    word.kind == Kind::Name || word.figure.is_some()
}

/// The words of each figure and of each whole name.
fn entities(reading: &Reading) -> Vec<Range<usize>> {
    const MAX_ENTITIES: usize = 32;
    let is_one_name = |a: &Word, b: &Word| a.kind == Kind::Name && b.kind == Kind::Name && b.link.is_bare();
    let mut end = 0;
    let runs = reading.words.chunk_by(is_one_name).filter_map(|run| {
        end += run.len();
        is_entity(&run[0]).then_some(end - run.len()..end)
    });
    runs.take(MAX_ENTITIES).collect()
}
