//! What one source says of one claim. It does not depend on the other sources.

use super::alignment::MAX_EXCERPTS;
use super::assessment::Assessment;
use super::claim::Claim;
use super::figures::{Agreement, amounts};
use super::findings::{Finding, Kind};
use super::index::{Index, is_chinese};
use super::passage::Excerpt;
use super::policy::{self, Status};
use super::probability::{self, Circumstances, Features};
use super::reading::{self, Figure};
use super::retrieval::{Query, Retrieved, mentions};
use super::review::quoted;
use crate::compare::Quantity;
use crate::facts::{Amount, Date, Scanner, Unit};
use crate::lang::classes::Bound;
use crate::text::is_digit;

/// How far from a claim's amount a source's may lie and still be looked at.
const FIGURE_REACH: f64 = 0.3;

/// Past this many figures of about one size, a source is a dump of numbers.
const MAX_NEAR_FIGURES: usize = 5000;
const LATEST_YEAR: f64 = 2200.0;

pub struct Opinion {
    pub source: usize,
    pub retrieved: Retrieved,
    pub assessment: Assessment,
    pub status: Status,
    pub has_conflict: bool,
    pub is_ruled_out: bool,
    pub features: Features,
    pub probability: f32,
    pub relevance: f32,
}

impl Opinion {
    /// The supporting ones, then the likeliest.
    pub fn best_first(a: &Self, b: &Self) -> std::cmp::Ordering {
        let supports = |opinion: &Self| opinion.status == Status::Supported;
        supports(b).cmp(&supports(a)).then(b.probability.total_cmp(&a.probability))
    }
}

/// One claim, ready to be put to sources.
pub struct Inquiry<'a> {
    pub index: &'a Index,
    pub scanner: &'a Scanner,
    pub claim: &'a Claim<'a>,
    pub query: Query,
}

impl<'a> Inquiry<'a> {
    pub fn excerpts(&self, sentences: impl Iterator<Item = (usize, u32)>) -> Vec<Excerpt<'a>> {
        let all = sentences.flat_map(|(source, sentence)| Excerpt::all(self.index, self.scanner, source, sentence));
        all.take(MAX_EXCERPTS).collect()
    }

    fn assess(&self, source: usize, sentences: &[u32]) -> Assessment {
        if sentences.is_empty() {
            return Assessment { is_aligned: vec![false; self.claim.reading.words.len()], ..Assessment::default() };
        }
        Assessment::of(self.claim, &self.excerpts(sentences.iter().map(|&sentence| (source, sentence))))
    }

    pub fn opinion(&self, position: usize, mut retrieved: Retrieved) -> Opinion {
        // Most claims that hold rest on the closest sentence alone, which spares reading the others.
        let closest =
            (retrieved.closest_share >= policy::NEARLY_ALL).then(|| self.assess(position, &retrieved.sentences[..1]));
        if let Some(closest) = closest.as_ref().filter(|closest| closest.is_faultless()) {
            return self.conclude(position, retrieved, closest.clone());
        }
        let (sentences, range) = (&mut retrieved.sentences, &self.index.sources[position].sentences);
        for figure in self
            .claim
            .reading
            .figures
            .iter()
            .filter(|figure| !figure.quantity.is_weak())
            .take(policy::FURTHER_SENTENCES)
        {
            let has_it = |&sentence: &u32| self.sentence_has(position, sentence, figure);
            if !sentences.iter().any(has_it) {
                sentences
                    .extend(self.sentences_with(position, figure).filter(|sentence| range.contains(sentence)).take(1));
            }
        }
        let assessment = closest.filter(|_| sentences.len() == 1);
        self.opinion_on(position, retrieved, assessment)
    }

    /// Going by the given sentences alone, against which `assessment` may already be known.
    pub fn opinion_on(&self, position: usize, retrieved: Retrieved, assessment: Option<Assessment>) -> Opinion {
        let mut assessment = assessment.unwrap_or_else(|| self.assess(position, &retrieved.sentences));
        if !assessment.is_faultless() {
            self.add_lacks(position, &mut assessment);
        }
        self.conclude(position, retrieved, assessment)
    }

    pub fn sentence_has(&self, source: usize, sentence: u32, figure: &Figure) -> bool {
        let readings = self.index.readings(self.scanner, &self.index.sources[source], sentence);
        readings.iter().flat_map(|reading| &reading.figures).any(|other| figure.quantity.follows_from(&other.quantity))
    }

    /// The fewest of `candidates` that have the claim's figures which `known` lack. Of equals, the earlier.
    pub fn figure_sentences(&self, candidates: &[(usize, u32)], known: &[(usize, u32)]) -> Vec<(usize, u32)> {
        let has = |&(source, sentence): &(usize, u32), figure: &Figure| self.sentence_has(source, sentence, figure);
        let is_wanted = |figure: &&Figure| !figure.quantity.is_weak() && !known.iter().any(|at| has(at, figure));
        let (mut wanted, mut found) =
            (self.claim.reading.figures.iter().filter(is_wanted).collect::<Vec<_>>(), Vec::new());
        while found.len() < policy::FURTHER_SENTENCES {
            let count = |at: &&(usize, u32)| wanted.iter().filter(|figure| has(at, figure)).count();
            let Some(best) = candidates.iter().rev().max_by_key(count).filter(|best| count(best) > 0) else { break };
            wanted.retain(|figure| !has(best, figure));
            found.push(*best);
        }
        found
    }

    /// Whether a source has, anywhere, the figure or the name that another was found to lack.
    pub fn supplies(&self, source: usize, words: std::ops::Range<usize>) -> bool {
        match self.claim.reading.figure(words.start) {
            Some(figure) => self.has_figure(source, figure),
            None => mentions(self.index, &self.index.sources[source], self.claim.reading.wording(words)),
        }
    }

    /// Whether a source has none of the claim's amounts.
    pub fn lacks_amounts(&self, source: usize) -> bool {
        let is_amount = |figure: &&Figure| matches!(figure.quantity, Quantity::Amount(_)) && !figure.quantity.is_weak();
        let mut amounts = self.claim.reading.figures.iter().filter(is_amount).peekable();
        amounts.peek().is_some() && amounts.all(|figure| !self.has_figure(source, figure))
    }

    /// The opinion when no source shares a term with the claim.
    pub fn without_source(&self) -> Opinion {
        let claim = &self.claim.reading;
        let is_specific = |word: &reading::Word| word.kind == reading::Kind::Name || word.figure.is_some();
        let status = if claim.words.iter().any(is_specific) { Status::Unsupported } else { Status::Unconfirmed };
        let (retrieved, assessment, features) =
            (Retrieved::default(), Assessment::default(), [0.0; probability::FEATURE_NAMES.len()]);
        Opinion {
            source: 0,
            retrieved,
            assessment,
            status,
            has_conflict: false,
            is_ruled_out: false,
            features,
            probability: 0.0,
            relevance: 0.0,
        }
    }

    pub fn no_passage(&self) -> Finding {
        let (message, words) = ("no source says this".to_owned(), 0..self.claim.reading.words.len());
        let claim_span = 0..self.claim.text.len();
        Finding {
            kind: Kind::NoPassage,
            message,
            claim_span,
            source: None,
            source_span: None,
            words,
            is_anchored: false,
        }
    }

    /// The sentences that have a figure's value, or one near enough to be what it was rounded from.
    pub fn sentences_with(&self, source: usize, figure: &Figure) -> impl Iterator<Item = u32> {
        let (own, size, bound) = (figure.quantity.unsigned(), figure.quantity.magnitude(), figure.bound);
        let range = match own {
            Quantity::Amount(_) => size * (1.0 - FIGURE_REACH)..size * (1.0 + FIGURE_REACH),
            Quantity::Date(date) if date.year == 0 => 0.0..LATEST_YEAR,
            Quantity::Date(date) => size..size + if date.decade { 9.0 } else { 0.0 },
        };
        let has_value = move |other: &Quantity| match (own, other.unsigned()) {
            (Quantity::Amount(own), Quantity::Amount(other)) => {
                // Whether the currency, or what is counted, is the same is for the alignment to say.
                let is_alike = own.unit.dimension() == other.unit.dimension() && own.unit.size() == other.unit.size();
                let other = if is_alike { Amount { unit: own.unit, ..other } } else { other };
                [bound, Bound::Approximate]
                    .iter()
                    .any(|&bound| amounts(&own, bound, &other, Bound::Exact) == Agreement::Follows)
            }
            (own, other) => own.follows_from(&other),
        };
        let near = self.index.figures(self.scanner, &self.index.sources[source], range).iter().take(MAX_NEAR_FIGURES);
        near.filter(move |(other, _)| has_value(other)).map(|&(_, sentence)| sentence)
    }

    /// Whether a source has a figure anywhere. It may give a date's year apart from its day, and a number without its unit.
    fn has_figure(&self, source: usize, figure: &Figure) -> bool {
        let has = |quantity| self.sentences_with(source, &Figure { quantity, ..*figure }).next().is_some();
        has(figure.quantity)
            || match figure.quantity {
                Quantity::Date(date) => {
                    let (year, rest) = (Date { year: date.year, ..Date::default() }, Date { year: 0, ..date });
                    date.year > 0
                        && date != year
                        && !date.decade
                        && has(Quantity::Date(year))
                        && (date.day == 0 || has(Quantity::Date(rest)))
                }
                Quantity::Amount(amount) => {
                    amount.unit.size() != 1.0 && has(Quantity::Amount(Amount { unit: Unit::NONE, ..amount }))
                }
            }
    }

    pub fn is_across(&self, source: usize) -> bool {
        is_chinese(&self.claim.reading.text) != self.index.sources[source].is_chinese()
    }

    /// Adds a finding for each figure and name that the source has nowhere.
    pub fn add_lacks(&self, position: usize, assessment: &mut Assessment) {
        let (claim, source) = (&self.claim.reading, &self.index.sources[position]);
        let is_across = self.is_across(position);
        let mut at = 0;
        while at < claim.words.len() {
            let is_name = |&at: &usize| claim.words[at].kind == reading::Kind::Name;
            let words = at..at + (at..claim.phrase(at).end).take_while(is_name).count().max(1);
            at = words.end;
            let is_replaced = assessment
                .findings
                .iter()
                .any(|finding| finding.kind == Kind::OtherName && finding.words.contains(&words.start));
            let is_absent = |word: usize| {
                !assessment.is_aligned[word] && !mentions(self.index, source, claim.wording(word..word + 1))
            };
            let kind = match claim.figure(words.start) {
                Some(figure)
                    if !assessment.is_aligned[words.start]
                        && !figure.quantity.is_weak()
                        && !self.has_figure(position, figure) =>
                {
                    Kind::MissingFigure
                }
                None if words
                    .clone()
                    .any(|word| claim.wording(word..word + 1).starts_with(is_digit) && is_absent(word)) =>
                {
                    Kind::MissingFigure
                }
                // A name is spelt otherwise in the other language.
                None if is_name(&words.start)
                    && !is_across
                    && (words.clone().all(is_absent) || (is_replaced && words.clone().any(is_absent))) =>
                {
                    Kind::MissingName
                }
                _ => continue,
            };
            let claim_span = claim.span_in(self.claim.text, claim.span(words.clone()));
            let message = format!("does not have {}", quoted(&self.claim.text[claim_span.clone()]));
            assessment.findings.retain(|finding| !(finding.kind == Kind::Added && finding.words == words));
            assessment.findings.push(Finding {
                kind,
                message,
                claim_span,
                source: Some(position),
                source_span: None,
                words,
                is_anchored: true,
            });
        }
        assessment.findings.sort_by_key(|finding| finding.kind);
    }

    /// Whether the source has the claim's own figure, direction or assertion in another sentence that was read.
    fn is_disputed(&self, position: usize, passage: &[u32], assessment: &Assessment) -> bool {
        let others = passage.iter().filter(|&&sentence| !assessment.sentences.contains(&(position, sentence)));
        others.into_iter().any(|&sentence| {
            let other = self.assess(position, &[sentence]);
            let has_conflicting_words =
                assessment.faults().flat_map(|finding| finding.words.clone()).all(|word| other.is_aligned[word]);
            let is_about_else = other.faults().any(|finding| {
                finding.kind <= Kind::OtherSubject && finding.kind != Kind::DroppedModality && finding.is_anchored
            });
            let has_figures = self
                .claim
                .reading
                .words
                .iter()
                .zip(&other.is_aligned)
                .all(|(word, &is_aligned)| is_aligned || word.kind != reading::Kind::Amount);
            has_conflicting_words && has_figures && other.aligned_share() >= 0.5 && !is_about_else
        })
    }

    pub fn conclude(&self, position: usize, retrieved: Retrieved, assessment: Assessment) -> Opinion {
        let (claim, source) = (&self.claim.reading, &self.index.sources[position]);
        let is_disputed =
            policy::contradicts(&assessment) && self.is_disputed(position, &retrieved.sentences, &assessment);
        let status = policy::status(&assessment, is_disputed);
        let around = Circumstances {
            overlap: retrieved.overlap,
            source_bytes: source.text.len(),
            is_chinese: is_chinese(&claim.text),
            is_across: status != Status::Supported && self.is_across(position),
            has_conflict: policy::has_conflict(&assessment),
        };
        let features = probability::features(claim, &assessment, &around);
        Opinion {
            source: position,
            is_ruled_out: policy::rules_out(self.claim, &assessment),
            retrieved,
            assessment,
            status,
            has_conflict: around.has_conflict,
            probability: policy::within_status(probability::support(&features), status),
            relevance: probability::relevance(&features),
            features,
        }
    }
}
