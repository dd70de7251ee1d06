//! Turns an alignment into findings: what is left over of the claim, and what does not fit where it was placed.

mod displacements;
mod leftovers;
mod modality;
mod omissions;
mod periods;
mod subjects;

use std::ops::Range;

use super::alignment::{Alignment, Counterpart, Place};
use super::findings::{Finding, Kind as Fault};
use super::reading::{Kind, Word};

const MAX_QUOTED_BYTES: usize = 120;

pub struct Review<'a, 's> {
    pub alignment: &'a Alignment<'a, 's>,
    pub findings: Vec<Finding>,
    /// For each excerpt, which of its words are aligned or already named in a finding.
    pub is_used: Vec<Vec<bool>>,
}

pub fn review(alignment: &Alignment) -> Vec<Finding> {
    let mut is_used: Vec<Vec<bool>> =
        alignment.passage.iter().map(|excerpt| vec![false; excerpt.reading.words.len()]).collect();
    for place in (0..alignment.counterparts.len()).filter_map(|word| alignment.place(word)) {
        is_used[place.excerpt][place.word] = true;
    }
    let mut review = Review { alignment, findings: Vec::new(), is_used };
    review.leftovers();
    review.joints();
    review.displacements();
    review.governors();
    review.periods();
    review.amounts();
    review.subjects();
    review.omissions();
    review.findings
}

pub fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(MAX_QUOTED_BYTES);
    format!(
        "\"{}{}\"",
        text[..end].split_whitespace().collect::<Vec<_>>().join(" "),
        if end < text.len() { "…" } else { "" }
    )
}

impl<'a, 's> Review<'a, 's> {
    pub fn words(&self) -> &'a [Word] {
        &self.alignment.claim.reading.words
    }

    pub fn placed(&self) -> impl Iterator<Item = (usize, Place)> + use<'a, 's> {
        let alignment = self.alignment;
        (0..alignment.counterparts.len()).filter_map(|word| Some((word, alignment.place(word)?)))
    }

    pub fn own(&self, words: Range<usize>) -> String {
        let claim = self.alignment.claim;
        quoted(&claim.text[claim.reading.span_in(claim.text, claim.reading.span(words))])
    }

    pub fn theirs(&self, excerpt: usize, words: Range<usize>) -> String {
        quoted(self.alignment.passage[excerpt].wording(words))
    }

    /// Adds a finding on some of the claim's words and, if `theirs` is not empty, on some of an excerpt's.
    pub fn report(&mut self, kind: Fault, words: Range<usize>, excerpt: usize, theirs: Range<usize>, message: String) {
        let (alignment, claim) = (self.alignment, self.alignment.claim);
        let is_placed = |at: usize| match alignment.counterparts.get(at) {
            Some(Counterpart::At(place)) => place.excerpt == excerpt,
            Some(Counterpart::None) => false,
            Some(Counterpart::Lent) | None => true,
        };
        let clause = claim.reading.clause(words.start).words.clone();
        let others = clause.filter(|at| !words.contains(at));
        let (placed, all) = others.fold((0, 0), |(placed, all), at| (placed + usize::from(is_placed(at)), all + 1));
        self.is_used[excerpt][theirs.clone()].fill(true);
        let excerpt = &alignment.passage[excerpt];
        self.findings.push(Finding {
            kind,
            message,
            claim_span: claim.reading.span_in(claim.text, claim.reading.span(words.clone())),
            source: Some(excerpt.source),
            source_span: (!theirs.is_empty()).then(|| excerpt.span(theirs)),
            is_anchored: is_placed(words.start.wrapping_sub(1)) && is_placed(words.end) && 4 * placed >= 3 * all,
            words,
        });
    }

    pub fn report_difference(&mut self, kind: Fault, words: Range<usize>, excerpt: usize, theirs: Range<usize>) {
        let message =
            format!("says {} where the claim says {}", self.theirs(excerpt, theirs.clone()), self.own(words.clone()));
        self.report(kind, words, excerpt, theirs, message);
    }

    fn joints(&mut self) {
        let (alignment, words) = (self.alignment, self.words());
        let placed: Vec<(usize, Place)> = self.placed().collect();
        // A date or an adverb can stand anywhere, so the words around it are also judged as neighbours.
        let floats = |three: &&[(usize, Place)]| {
            matches!(words[three[1].0].kind, Kind::Date | Kind::Adverb)
                && !(three[0].1.word + 1 == three[1].1.word && three[1].1.word + 1 == three[2].1.word)
                && words[three[0].0].segment == words[three[2].0].segment
        };
        let pairs = placed
            .windows(2)
            .map(|two| (two[0], two[1]))
            .chain(placed.windows(3).filter(floats).map(|three| (three[0], three[2])));
        for ((left, from), (right, to)) in pairs {
            if let Some(kind) = alignment.joint(left, from, right, to) {
                let verb = if kind == Fault::CrossedRoles { "in other roles" } else { "but not together" };
                let message = format!("has {} and {} {verb}", self.own(left..left + 1), self.own(right..right + 1));
                self.report(kind, left..right + 1, to.excerpt, to.word..to.word + 1, message);
            }
        }
        for &(word, place) in placed.iter().filter(|&&(word, place)| !alignment.markers_agree(word, place)) {
            let message = format!("gives {} another part", self.own(word..word + 1));
            let kind = if words[word].kind == Kind::Name || words[word].figure.is_some() {
                Fault::CrossedRoles
            } else {
                Fault::Spliced
            };
            self.report(kind, word..word + 1, place.excerpt, place.word..place.word + 1, message);
        }
    }
}
