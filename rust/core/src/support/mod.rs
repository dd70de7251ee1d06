//! Matching claims to sources: retrieve by shared terms, then check figures, direction, negation and subject.

mod checks;
mod claim;
mod index;
mod judge;
mod overlap;
mod parts;
mod reading;
mod terms;
mod worthiness;

pub use checks::Objection;
use claim::Claim;
pub use index::{Index, Source};
use judge::{Closest, Judge};
pub use worthiness::needs_citation;

use crate::facts::Scanner;
use crate::quotes::{SameFacts, WindowIndex};
use crate::text::Span;
use crate::text::limits::check_limit;
use crate::{Result, document};

pub const MAX_SOURCES_PER_CLAIM: usize = 3;
const SEARCHED_SENTENCES: usize = 16;
const JUDGED_SOURCES: usize = 4;
/// A part of a claim is short, so chance overlap is likelier and it must score higher.
const PART_SUPPORTED: f32 = 0.7;
/// When one match is enough, one this good ends the search.
const CONVINCING: f32 = 0.75;
/// A source that scores this far below one that supports the claim is only on the same topic.
const FAR_BEHIND: f32 = 0.25;
const MAX_EXCERPT_LINE_BYTES: usize = 1500;
const QUOTE_SIMILARITY_PERCENT: f64 = 85.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Match {
    pub source: usize,
    pub span: Span,
    pub score: f32,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    /// Each source supports the claim on its own. Best first.
    Supported(Vec<Match>),
    /// Each supports a part, and together all of it.
    Joint(Vec<Match>),
    /// The closest passage, if there is one, and what speaks against it, if that is more than its wording.
    Unsupported(Option<Match>, Option<Objection>),
}

pub struct Attributor<'a> {
    pub index: &'a Index,
    pub scanner: &'a Scanner,
}

impl Attributor<'_> {
    fn judge<'a>(&'a self, claim: &'a Claim) -> Judge<'a> {
        Judge { index: self.index, scanner: self.scanner, claim }
    }

    /// The closest passage of each likely source, or of those named, as they come.
    fn candidates(&self, claim: &Claim, named: Option<&[usize]>) -> impl Iterator<Item = Closest> {
        let mut sources: Vec<usize> = named.unwrap_or_default().to_vec();
        if named.is_none() {
            for sentence in claim.search(self.index, &(0..self.index.sentence_count() as u32), SEARCHED_SENTENCES) {
                let source = self.index.source_of(sentence);
                sources.extend((sources.len() < JUDGED_SOURCES && !sources.contains(&source)).then_some(source));
            }
        }
        sources.into_iter().filter_map(move |source| self.judge(claim).closest(source, None))
    }

    fn closest(&self, claim: &Claim, named: Option<&[usize]>) -> Vec<Closest> {
        best_first(self.candidates(claim, named))
    }

    /// Looks among all the sources, or only those `named`, for up to `wanted` that each support the claim.
    pub fn verdict(&self, text: &str, named: Option<&[usize]>, min_score: f32, wanted: usize) -> Result<Verdict> {
        check_limit("the claim's size in bytes", text.len(), reading::MAX_BYTES)?;
        let claim = Claim::new(self.index, self.scanner, text);
        let judge = self.judge(&claim);
        let mut candidates = self.candidates(&claim, named).peekable();
        if let Some(first) =
            candidates.peek().filter(|first| wanted == 1 && first.score >= CONVINCING.max(min_score) && first.is_whole)
            && let (found, None) = judge.check(first)
        {
            return Ok(Verdict::Supported(vec![found]));
        }
        let closest = best_first(candidates);
        let (mut matches, mut refusal, mut is_whole) = (Vec::new(), None::<(Match, Objection)>, false);
        for candidate in closest.iter().take_while(|candidate| candidate.score >= min_score) {
            if matches.first().is_some_and(|best: &Match| candidate.score < best.score - FAR_BEHIND) {
                break;
            }
            match judge.check(candidate) {
                (found, None) => {
                    is_whole |= candidate.is_whole;
                    matches.push(found);
                }
                (found, Some(objection)) => refusal = refusal.or(Some((found, objection))),
            }
            if matches.len() == wanted {
                break;
            }
        }
        if !is_whole
            && closest.len() > 1
            && let Some(parts) = self.joint(&claim, named, matches.first())
        {
            return Ok(Verdict::Joint(parts));
        }
        Ok(match refusal {
            _ if !matches.is_empty() => Verdict::Supported(matches),
            Some((found, objection)) => Verdict::Unsupported(Some(found), Some(objection)),
            None => Verdict::Unsupported(
                closest.first().filter(|best| named.is_some() && best.coverage > 0.0).map(|best| judge.check(best).0),
                None,
            ),
        })
    }

    /// One match for each source, if two or three support every part of the claim between them. A source that
    /// already supports most of it keeps the parts that it can.
    fn joint(&self, claim: &Claim, named: Option<&[usize]>, main: Option<&Match>) -> Option<Vec<Match>> {
        let parts = parts::of(&claim.reading);
        let mut matches: Vec<Match> = Vec::new();
        for part in parts.iter().filter(|_| (2..=2 * MAX_SOURCES_PER_CLAIM).contains(&parts.len())) {
            let part = Claim::new(self.index, self.scanner, part);
            let judge = self.judge(&part);
            let support = |candidate: Closest, min_score| {
                let checked =
                    (candidate.score >= min_score && candidate.coverage >= min_score).then(|| judge.check(&candidate));
                checked.filter(|(_, objection)| objection.is_none()).map(|(found, _)| found)
            };
            let found = (main.and_then(|main| support(judge.closest(main.source, None)?, 0.5))).or_else(|| {
                self.closest(&part, named).into_iter().find_map(|candidate| support(candidate, PART_SUPPORTED))
            })?;
            matches.extend(matches.iter().all(|earlier| earlier.source != found.source).then_some(found));
        }
        matches.sort_by(|a, b| b.score.total_cmp(&a.score));
        (2..=MAX_SOURCES_PER_CLAIM).contains(&matches.len()).then_some(matches)
    }

    /// For each of the likeliest sources, or of those named, the sentences that a model should read.
    pub fn excerpts(&self, text: &str, named: Option<&[usize]>) -> Result<Vec<(usize, String)>> {
        let claim = Claim::new(self.index, self.scanner, text);
        let excerpt = |closest: &Closest| {
            let source = &self.index.sources[closest.source].text;
            let lines: Vec<&str> = self
                .judge(&claim)
                .excerpt(closest)
                .into_iter()
                .map(|span| &source[span])
                .map(|line| &line[..line.floor_char_boundary(MAX_EXCERPT_LINE_BYTES)])
                .collect();
            Ok((closest.source, document::clean(&lines.join("\n"))?.into_owned()))
        };
        self.closest(&claim, named).iter().take(MAX_SOURCES_PER_CLAIM).map(excerpt).collect()
    }

    /// A model's quote as a match, if the source has it and it passes every check but that of shared words.
    pub fn confirm(&self, text: &str, source: usize, quote: &str) -> Result<Option<Match>> {
        let found = WindowIndex::default().closest(
            &SameFacts,
            &self.index.sources[source].text,
            quote,
            QUOTE_SIMILARITY_PERCENT,
        )?;
        let claim = Claim::new(self.index, self.scanner, text);
        let closest = found.and_then(|found| self.judge(&claim).closest(source, Some(&found.span)));
        Ok(closest
            .map(|closest| self.judge(&claim).check(&closest))
            .filter(|(_, objection)| objection.is_none())
            .map(|(found, _)| found))
    }
}

fn best_first(candidates: impl Iterator<Item = Closest>) -> Vec<Closest> {
    let mut sorted: Vec<Closest> = candidates.collect();
    sorted.sort_by(|a, b| b.score.total_cmp(&a.score));
    sorted
}
