//! From a claim to its verdict: which sources to ask, and how their opinions add up.

use super::assessment::Assessment;
use super::claim::Claim;
use super::findings::{Finding, Kind};
use super::index::Index;
use super::opinion::{Inquiry, Opinion};
use super::policy::{self, Status};
use super::probability::Features;
use super::reading::{self, Reading};
use super::retrieval::{Accumulator, Query, Retrieved};
use crate::Result;
use crate::facts::Scanner;
use crate::text::Span;
use crate::text::limits::check_limit;

#[derive(Debug, Clone, Copy, Default)]
pub struct Question<'a> {
    pub claim: &'a str,
    /// The text before the claim.
    pub context: &'a str,
    /// The only sources to look in, if any are named.
    pub among: Option<&'a [usize]>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Match {
    pub source: usize,
    pub span: Span,
    /// How likely it is that the claim was drawn from this source. 1 when the source supports it.
    pub score: f32,
    /// What this source says on its own, or with the other matches when they support the claim between them.
    pub status: Status,
    /// Whether the source says something else, so that it is not worth offering.
    pub has_conflict: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    pub status: Status,
    pub probability: f32,
    /// The passages that it rests on, or else the closest ones. Best first.
    pub matches: Vec<Match>,
    /// Whether it takes all of the matches to support the claim.
    pub is_joint: bool,
    pub findings: Vec<Finding>,
    /// Whether anything but wording speaks against it.
    pub has_conflict: bool,
    pub features: Features,
}

/// Judges a batch of claims against one index.
pub struct Verifier<'a> {
    pub(super) index: &'a Index,
    scanner: &'a Scanner,
    pub(super) accumulator: Accumulator,
}

impl<'a> Verifier<'a> {
    pub fn new(index: &'a Index, scanner: &'a Scanner) -> Self {
        Self { index, scanner, accumulator: Accumulator::default() }
    }

    pub(super) fn read<'q>(&self, question: &Question<'q>) -> Result<Claim<'q>>
    where
        'a: 'q,
    {
        check_limit("the claim's size in bytes", question.claim.len(), reading::MAX_BYTES)?;
        Ok(Claim::new(self.scanner, question.claim, question.context, Reading::of(self.scanner, question.claim)))
    }

    pub(super) fn inquiry<'q>(&self, claim: &'q Claim<'q>) -> Inquiry<'q>
    where
        'a: 'q,
    {
        Inquiry { index: self.index, scanner: self.scanner, claim, query: Query::new(self.index, &claim.reading) }
    }

    /// The likeliest sources, best first. A few sources are all asked, since a figure can be written in other digits.
    pub(super) fn candidates(&mut self, query: &Query, among: Option<&[usize]>) -> Vec<usize> {
        let count = self.index.sources.len();
        let mut sources: Vec<usize> = among.map_or_else(Vec::new, <[usize]>::to_vec);
        if among.is_none() {
            let everywhere = 0..self.index.sentence_count() as u32;
            let found = if count > 1 {
                query.search(self.index, &everywhere, policy::SEARCHED_SENTENCES, &mut self.accumulator)
            } else {
                Vec::new()
            };
            let few = 0..if count <= policy::JUDGED_SOURCES { count } else { 0 };
            for source in found.into_iter().map(|sentence| self.index.source_of(sentence)).chain(few) {
                if sources.len() < policy::JUDGED_SOURCES && !sources.contains(&source) {
                    sources.push(source);
                }
            }
        }
        sources
    }

    /// Stops once `wanted` sources each support the claim.
    pub fn verdict(&mut self, question: &Question, wanted: usize) -> Result<Verdict> {
        let claim = self.read(question)?;
        let inquiry = self.inquiry(&claim);
        let sources = self.candidates(&inquiry.query, question.among);
        let (mut opinions, mut passed_over) = (Vec::<Opinion>::new(), Vec::new());
        for &source in &sources {
            // Beside a source that states the figures, one that has none of them is not worth a close reading.
            if opinions.iter().any(|opinion| opinion.status == Status::Supported) && inquiry.lacks_amounts(source) {
                continue;
            }
            let retrieved = inquiry.query.retrieve(self.index, &self.index.sources[source], &mut self.accumulator);
            let share = retrieved.overlap.in_source;
            let is_ahead = |opinion: &Opinion| opinion.retrieved.overlap.in_source > share + policy::FAR_BEHIND;
            if share < policy::NEARLY_ALL && opinions.iter().any(is_ahead) {
                passed_over.push((source, retrieved));
                continue;
            }
            opinions.push(inquiry.opinion(source, retrieved));
            if opinions.iter().filter(|opinion| opinion.status == Status::Supported).count() >= wanted {
                break;
            }
        }
        opinions.sort_by(Opinion::best_first);
        Ok(self.joint(&inquiry, &opinions, &passed_over).unwrap_or_else(|| self.combine(&inquiry, opinions, &sources)))
    }

    /// The verdict when no source supports the claim alone, but several do between them.
    fn joint(&self, inquiry: &Inquiry, opinions: &[Opinion], passed_over: &[(usize, Retrieved)]) -> Option<Verdict> {
        const SENTENCES_EACH: usize = 3;
        let words = &inquiry.claim.reading.words;
        let is_covered = |word: usize| {
            words[word].figure.is_some()
                || words[word].direction().is_some()
                || opinions.iter().any(|opinion| opinion.assessment.is_aligned[word])
                || passed_over.iter().any(|&(source, _)| inquiry.supplies(source, word..word + 1))
        };
        if opinions.len() + passed_over.len() < 2
            || opinions[0].status == Status::Supported
            || !(0..words.len()).all(is_covered)
        {
            return None;
        }
        let retrieved = opinions
            .iter()
            .map(|opinion| (opinion.source, &opinion.retrieved))
            .chain(passed_over.iter().map(|(source, retrieved)| (*source, retrieved)));
        let closest = retrieved.flat_map(|(source, retrieved)| {
            retrieved.sentences.iter().take(SENTENCES_EACH).map(move |&at| (source, at))
        });
        let passage = inquiry.excerpts(closest);
        let assessment =
            (!passage.is_empty()).then(|| Assessment::of(inquiry.claim, &passage)).filter(Assessment::is_faultless)?;
        let mut sources: Vec<usize> = Vec::new();
        for &(source, _) in &assessment.sentences {
            if !sources.contains(&source) {
                sources.push(source);
            }
        }
        let matches: Vec<Match> = (sources.iter())
            .filter_map(|&source| {
                Some(Match {
                    source,
                    span: self.quote(source, &assessment.sentences, &[])?,
                    score: 1.0,
                    status: Status::Supported,
                    has_conflict: false,
                })
            })
            .collect();
        let main = &opinions[0];
        let Opinion { probability, features, assessment, .. } =
            inquiry.conclude(main.source, main.retrieved.clone(), assessment);
        let verdict = Verdict {
            status: Status::Supported,
            probability,
            is_joint: matches.len() > 1,
            matches,
            findings: assessment.findings,
            has_conflict: false,
            features,
        };
        (sources.len() <= policy::MAX_MATCHES).then_some(verdict)
    }

    /// `opinions` has the supporting ones first, then the likeliest.
    fn combine(&self, inquiry: &Inquiry, mut opinions: Vec<Opinion>, sources: &[usize]) -> Verdict {
        let is_likely = |opinion: &Opinion| {
            opinion.status == Status::Supported
                || (opinion.status == Status::Unconfirmed
                    && !opinion.has_conflict
                    && opinion.probability >= policy::LIKELY)
        };
        if !opinions.iter().any(is_likely) {
            let contradicting = opinions.iter().position(|opinion| opinion.status == Status::Contradicted);
            let closest = (0..opinions.len()).rev().max_by(|&a, &b| {
                opinions[a].assessment.aligned_share().total_cmp(&opinions[b].assessment.aligned_share())
            });
            let probability = opinions.first().map_or(0.0, |opinion| opinion.probability);
            if let Some(lead) = contradicting.or(closest.filter(|_| probability < policy::LIKELY)) {
                opinions[..=lead].rotate_right(1);
            }
        }
        let matches = opinions.iter().filter_map(|opinion| self.matched(opinion)).collect();
        if opinions.is_empty() {
            opinions.push(inquiry.without_source());
        }
        let lead = &mut opinions[0];
        // What one source lacks, another may have.
        let is_elsewhere = |finding: &Finding| {
            finding.source_span.is_none()
                && sources.iter().any(|&other| other != lead.source && inquiry.supplies(other, finding.words.clone()))
        };
        let mut findings = std::mem::take(&mut lead.assessment.findings);
        let is_lacking = findings
            .iter()
            .any(|finding| matches!(finding.kind, Kind::MissingFigure | Kind::MissingName) && !is_elsewhere(finding));
        let status = if lead.status == Status::Unsupported && !is_lacking && !findings.is_empty() {
            Status::Unconfirmed
        } else {
            lead.status
        };
        if lead.assessment.sentences.is_empty() && lead.retrieved.sentences.is_empty() {
            findings.insert(0, inquiry.no_passage());
        }
        Verdict {
            status,
            probability: lead.probability,
            matches,
            is_joint: false,
            findings,
            has_conflict: lead.has_conflict,
            features: lead.features,
        }
    }

    fn matched(&self, opinion: &Opinion) -> Option<Match> {
        let score = if opinion.status == Status::Supported { 1.0 } else { opinion.relevance };
        let span = self.quote(opinion.source, &opinion.assessment.sentences, &opinion.retrieved.sentences)?;
        Some(Match { source: opinion.source, span, score, status: opinion.status, has_conflict: opinion.is_ruled_out })
    }

    /// One stretch of a source: the sentence with most of the claim, and those near it that have more.
    pub(super) fn quote(&self, position: usize, sentences: &[(usize, u32)], closest: &[u32]) -> Option<Span> {
        let source = &self.index.sources[position];
        let used = || sentences.iter().filter(|(source, _)| *source == position).map(|&(_, sentence)| sentence);
        let center = used().chain(closest.iter().copied()).next()?;
        let near = used().filter(|at| at.abs_diff(center) < policy::QUOTED_SENTENCES);
        let (first, last) = near.fold((center, center), |(first, last), at| (first.min(at), last.max(at)));
        Some(source.segment(first).span().start..source.segment(last).span().end)
    }
}
