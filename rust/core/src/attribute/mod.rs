//! Matching claims to sources: retrieve by shared terms, then check figures, direction, negation and subject.

mod checks;
mod claim;
mod index;
mod judge;
mod overlap;
mod reading;
mod terms;
mod worthiness;

pub use checks::Objection;
use claim::Claim;
pub use index::{Index, Source};
use judge::{Closest, Judge};
pub use worthiness::needs_citation;

use crate::compare::Class;
use crate::error::check_limit;
use crate::facts::Scanner;
use crate::similarity::WindowIndex;
use crate::text::Span;
use crate::{Result, Standard, clean};

pub const MAX_SOURCES_PER_CLAIM: usize = 3;
const SEARCHED_SENTENCES: usize = 16;
const JUDGED_SOURCES: usize = 4;
/// A part of a claim is short, so chance overlap is likelier and it must score higher.
const PART_SUPPORTED: f32 = 0.7;
/// With less of the claim in one passage, other sources may hold the rest.
const WHOLLY_COVERED: f32 = 0.8;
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

    /// The closest passages of the likeliest sources, or of those named, best first.
    fn closest(&self, claim: &Claim, named: Option<&[usize]>) -> Vec<Closest> {
        let mut sources: Vec<usize> = named.unwrap_or_default().to_vec();
        if named.is_none() {
            for sentence in claim.search(self.index, &(0..self.index.sentence_count() as u32), SEARCHED_SENTENCES) {
                let source = self.index.source_of(sentence);
                sources.extend((sources.len() < JUDGED_SOURCES && !sources.contains(&source)).then_some(source));
            }
        }
        let mut found: Vec<Closest> =
            sources.into_iter().filter_map(|source| self.judge(claim).closest(source, None)).collect();
        found.sort_by(|a, b| b.score.total_cmp(&a.score));
        found
    }

    /// Looks among all the sources, or only those `named`.
    pub fn verdict(&self, text: &str, named: Option<&[usize]>, min_score: f32) -> Result<Verdict> {
        check_limit("the claim's size in bytes", text.len(), reading::MAX_BYTES)?;
        let claim = Claim::new(self.index, self.scanner, text);
        let closest = self.closest(&claim, named);
        let (mut matches, mut refusal, mut coverage) = (Vec::new(), None::<(Match, Objection)>, 0.0_f32);
        for candidate in closest.iter().take_while(|candidate| candidate.score >= min_score) {
            match self.judge(&claim).check(candidate) {
                (found, None) => {
                    coverage = coverage.max(candidate.coverage);
                    matches.push(found);
                }
                (found, Some(objection)) => refusal = refusal.or(Some((found, objection))),
            }
        }
        if coverage < WHOLLY_COVERED
            && closest.len() > 1
            && let Some(parts) = self.joint(&claim, named)
        {
            return Ok(Verdict::Joint(parts));
        }
        matches.truncate(MAX_SOURCES_PER_CLAIM);
        Ok(match refusal {
            _ if !matches.is_empty() => Verdict::Supported(matches),
            Some((found, objection)) => Verdict::Unsupported(Some(found), Some(objection)),
            None => Verdict::Unsupported(
                closest
                    .first()
                    .filter(|best| named.is_some() && best.coverage > 0.0)
                    .map(|best| self.judge(&claim).check(best).0),
                None,
            ),
        })
    }

    /// One match for each source, if two or three of them support every part of the claim between them.
    fn joint(&self, claim: &Claim, named: Option<&[usize]>) -> Option<Vec<Match>> {
        let parts = parts(claim);
        let mut matches: Vec<Match> = Vec::new();
        for part in parts.iter().filter(|_| (2..=2 * MAX_SOURCES_PER_CLAIM).contains(&parts.len())) {
            let part = Claim::new(self.index, self.scanner, part);
            let closest = self.closest(&part, named);
            let checked = closest
                .iter()
                .take_while(|candidate| candidate.score >= PART_SUPPORTED)
                .map(|candidate| self.judge(&part).check(candidate));
            let found = checked.filter(|(_, objection)| objection.is_none()).map(|(found, _)| found).next()?;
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
            Ok((closest.source, clean::clean(&lines.join("\n"))?.into_owned()))
        };
        self.closest(&claim, named).iter().take(MAX_SOURCES_PER_CLAIM).map(excerpt).collect()
    }

    /// A model's quote as a match, if the source has it and it passes every check but that of shared words.
    pub fn confirm(&self, text: &str, source: usize, quote: &str) -> Result<Option<Match>> {
        let found = WindowIndex::default().closest(
            &Standard,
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

/// The claim's clauses as claims of their own. One too short to stand alone joins the next, and one with no
/// subject of its own borrows that of the first.
fn parts(claim: &Claim) -> Vec<String> {
    let reading = &claim.reading;
    let is_han = |at: usize| reading.tokens[at].class == Class::Han;
    let mut spans: Vec<Span> = Vec::new();
    let mut open = false;
    for (at, clause) in reading.clauses.iter().enumerate() {
        let is_short = clause.terms.len() < if clause.tokens.clone().any(is_han) { 5 } else { 3 };
        let has_amount = reading
            .figures
            .iter()
            .any(|figure| figure.clause == at && matches!(figure.quantity, crate::compare::Quantity::Amount(_)));
        match spans.last_mut() {
            Some(last) if open || is_short => last.end = clause.tokens.end,
            _ => spans.push(clause.tokens.clone()),
        }
        open = is_short && !has_amount && spans.len() == 1 && (open || at == 0);
    }
    let names_it = |&at: &usize| {
        matches!(reading.tokens[at].class, Class::Name | Class::Han) && reading.tokens[at].concept.is_none()
    };
    let subject: Vec<usize> =
        (0..reading.tokens.len()).skip_while(|at| !names_it(at)).take_while(names_it).take(4).collect();
    let text =
        |first: usize, last: usize| &reading.text[reading.tokens[first].span().start..reading.tokens[last].span().end];
    let own = spans.into_iter().map(|span| {
        let has_subject = reading.tokens[span.start].class == Class::Name
            || (is_han(span.start)
                && reading.tokens[span.clone()]
                    .iter()
                    .take(4)
                    .all(|token| token.class == Class::Han && token.concept.is_none()));
        let borrowed = subject.first().zip(subject.last()).filter(|&(_, &last)| last < span.start && !has_subject);
        format!("{} {}", borrowed.map_or("", |(&first, &last)| text(first, last)), text(span.start, span.end - 1))
    });
    own.collect()
}
