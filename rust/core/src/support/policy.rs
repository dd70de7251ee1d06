//! Every threshold of a verdict, and the rules that turn findings into a status.

use super::assessment::Assessment;
use super::claim::Claim;
use super::findings::{Finding, Kind};

/// How many sentences lead to the sources that are judged, and how many sources those may be.
pub const SEARCHED_SENTENCES: usize = 16;
pub const JUDGED_SOURCES: usize = 4;
/// How many of a source's sentences a claim is aligned with: the closest, then others that have what those lack.
pub const CLOSEST_SENTENCES: usize = 5;
pub const FURTHER_SENTENCES: usize = 3;
/// With this share of a claim's terms, the closest sentence is first tried alone.
pub const NEARLY_ALL: f32 = 0.7;
/// A source is not aligned with when it has this much less of a claim's words than another, and not nearly all.
pub const FAR_BEHIND: f32 = 0.1;
pub const MAX_MATCHES: usize = 3;
/// Sentences this close together are quoted as one passage.
pub const QUOTED_SENTENCES: u32 = 3;
/// From this probability a claim is more likely supported than not.
pub const LIKELY: f32 = 0.5;
/// A claim with fewer aligned words than this names no subject and measure that a source could contradict.
const LEAST_COMMON_WORDS: usize = 2;
/// Below this aligned share the claim is worded freely, and what looks like a conflict is mostly chance.
pub const CLOSE_WORDING: f32 = 0.6;
/// A near copy of a sentence has at most so many edits, and keeps at least this share of its pairs of neighbouring words.
pub const NEAR_COPIES: [(usize, f32); 3] = [(1, 0.4), (2, 0.6), (4, 0.75)];
/// An edit that breaks more pairs than this is rewording.
pub const LONGEST_SLIP: usize = 4;

/// With more findings of mere wording than this, the alignment is too loose for a conflict to rule a source out.
const STRAY_FINDINGS: usize = 1;
/// Any source on the subject has half the words of a claim as short as this.
const SHORT_CLAIM_WORDS: usize = 8;

/// Best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Supported,
    Unconfirmed,
    Contradicted,
    Unsupported,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Supported => "supported",
            Self::Unconfirmed => "unconfirmed",
            Self::Contradicted => "contradicted",
            Self::Unsupported => "unsupported",
        }
    }
}

fn is_lack(finding: &Finding) -> bool {
    matches!(finding.kind, Kind::MissingFigure | Kind::MissingName)
}

/// Whether the source says the same of the same thing in all but one figure, direction or negation.
pub fn contradicts(assessment: &Assessment) -> bool {
    let mut faults = assessment.faults().filter(|finding| finding.kind != Kind::MissingFigure);
    // Two turns, as in "did not rise" for "fell", may cancel out.
    let turns = faults.clone().filter(|finding| finding.kind != Kind::OtherFigure).count();
    let common = assessment.is_aligned.iter().filter(|&&is_aligned| is_aligned).count();
    let is_whole = common >= LEAST_COMMON_WORDS || common + 1 == assessment.is_aligned.len();
    is_whole
        && common > 0
        && turns <= 1
        && faults.clone().next().is_some()
        && faults.all(|finding| finding.kind.can_contradict())
}

/// Whether anything but wording speaks against the claim: a figure, a name, a role or a modality.
pub fn has_conflict(assessment: &Assessment) -> bool {
    let is_close = assessment.aligned_share() >= CLOSE_WORDING;
    let conflicts = |finding: &Finding| {
        finding.kind == Kind::MissingFigure || (finding.kind < Kind::MissingFigure && finding.is_anchored && is_close)
    };
    assessment.faults().any(conflicts) || contradicts(assessment)
}

/// Whether the source so plainly says something else that it is not even worth offering as a likely source.
pub fn rules_out(claim: &Claim, assessment: &Assessment) -> bool {
    let faults = || assessment.faults().filter(|finding| finding.kind != Kind::MissingName);
    // The claim copies a figure with the words around it, but for one: "shipments" for "prices".
    let is_swap = |finding: &Finding| {
        let word = finding.words.start;
        finding.kind == Kind::ReplacedWord
            && claim.has_amount(word)
            && claim.reading.figure(word).is_none()
            && claim.reading.clauses.len() == 1
    };
    let is_plain = faults().filter(|finding| finding.kind > Kind::MissingFigure).count() <= STRAY_FINDINGS;
    // The claim has nothing but the source's words, and puts a figure with the wrong ones.
    let is_shuffle = |finding: &Finding| {
        matches!(finding.kind, Kind::Spliced | Kind::CrossedRoles) && claim.has_amount(finding.words.start)
    };
    let words = claim.reading.words.len();
    let is_short = words <= SHORT_CLAIM_WORDS;
    (is_short && assessment.aligned_share() == 1.0 && faults().any(is_shuffle) && claim.reading.figures.len() > 1)
        || (is_short && assessment.aligned_share() <= 0.5)
        || faults().any(|finding| finding.kind == Kind::MissingFigure)
        || (is_plain && has_conflict(assessment))
        || (faults().count() == 1 && faults().all(is_swap))
}

/// `is_disputed` says that another sentence of the source may yet bear the claim out.
pub fn status(assessment: &Assessment, is_disputed: bool) -> Status {
    if assessment.is_faultless() {
        Status::Supported
    } else if contradicts(assessment) && !is_disputed {
        Status::Contradicted
    } else if assessment.faults().any(is_lack) {
        Status::Unsupported
    } else {
        Status::Unconfirmed
    }
}

/// Keeps a probability on the side of one half that a settled status puts it on.
pub fn within_status(probability: f32, status: Status) -> f32 {
    match status {
        Status::Supported => probability.max(LIKELY),
        Status::Contradicted => probability.min(LIKELY / 2.0),
        Status::Unsupported | Status::Unconfirmed => probability,
    }
}
