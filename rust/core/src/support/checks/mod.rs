//! The checks that shared words cannot stand in for: figures, direction, negation and subject.

mod figures;
mod polarity;
mod subject;

use std::fmt;

use super::reading::Reading;
use crate::compare::Class;

/// Why a passage does not bear a claim out.
#[derive(Debug, Clone, PartialEq)]
pub enum Objection {
    Missing(String),
    /// The claim's words, and the source's.
    Differs(String, String),
    Denied,
    OtherSubject,
}

impl Objection {
    /// Whether the source says otherwise, rather than nothing.
    pub fn contradicts(&self) -> bool {
        matches!(self, Self::Differs(..) | Self::Denied)
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing(figure) => write!(out, "does not give \"{figure}\""),
            Self::Differs(claimed, stated) => write!(out, "says \"{stated}\" where the claim says \"{claimed}\""),
            Self::Denied => out.write_str("differs from the claim by a negation"),
            Self::OtherSubject => out.write_str("says this of something else"),
        }
    }
}

/// The sentences of one source that bear on a claim, the closest first.
pub struct Passage<'a> {
    pub sentences: Vec<&'a Reading>,
    /// For each, the share of the claim's terms that it has.
    pub shares: Vec<f32>,
    /// Its title and date.
    pub about: &'a Reading,
    /// Whether the source has a term anywhere.
    pub mentions: &'a dyn Fn(u64) -> bool,
    /// Whether the closest sentence has a term, or the one before it, or its headings, or the title.
    pub is_near: &'a dyn Fn(u64) -> bool,
}

/// The objection, with the position of the sentence that it rests on. Or else the sentences that give the figures.
pub fn check(claim: &Reading, passage: &Passage) -> Result<Vec<usize>, (Objection, usize)> {
    if claim.text.trim() == passage.sentences[0].text {
        return Ok(Vec::new());
    } else if subject::is_other(claim, passage) {
        return Err((Objection::OtherSubject, 0));
    }
    let mut givers = Vec::new();
    let mut missing = None;
    for figure in &claim.figures {
        match figures::check(claim, figure, passage) {
            Ok(giver) => givers.extend(giver),
            Err(found) if found.0.contradicts() => return Err(found),
            Err(found) => missing = missing.or(Some(found)),
        }
    }
    polarity::check_in_place(claim, passage.sentences[0]).map_err(|objection| (objection, 0))?;
    (0..claim.clauses.len()).try_for_each(|clause| polarity::check_clause(claim, clause, passage))?;
    let code = (0..claim.tokens.len())
        .find(|&at| claim.tokens[at].class == Class::Code && !(passage.mentions)(claim.tokens[at].key));
    missing.or(code.map(|at| (Objection::Missing(claim.words(at).to_owned()), 0))).map_or(Ok(givers), Err)
}
