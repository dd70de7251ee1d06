//! What an alignment leaves over, as typed findings.

use crate::text::Span;

/// The gravest come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The source has another figure in the same place.
    OtherFigure,
    /// It says "fell" for "rose", or "rejected" for "approved".
    Opposite,
    /// One side denies what the other asserts.
    Negation,
    /// It gives the figure for another period, or another date in the same place.
    OtherPeriod,
    OtherName,
    /// It has the same words in other roles.
    CrossedRoles,
    /// It has the words under a plan, a hedge, an allegation, a condition or a bound that the claim leaves out.
    DroppedModality,
    /// It says this of someone or something else.
    OtherSubject,
    MissingFigure,
    MissingName,
    /// It says this only of a part, a rate or a kind that the claim leaves out.
    DroppedQualifier,
    ReplacedWord,
    /// The claim joins words that the source has apart.
    Spliced,
    /// The claim says something that has no counterpart.
    Added,
    NoPassage,
    /// No fault: a figure follows from others, and the message shows the sum.
    Computed,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::OtherFigure => "other_figure",
            Self::Opposite => "opposite",
            Self::Negation => "negation",
            Self::OtherPeriod => "other_period",
            Self::OtherName => "other_name",
            Self::CrossedRoles => "crossed_roles",
            Self::OtherSubject => "other_subject",
            Self::DroppedModality => "dropped_modality",
            Self::MissingFigure => "missing_figure",
            Self::MissingName => "missing_name",
            Self::DroppedQualifier => "dropped_qualifier",
            Self::ReplacedWord => "replaced_word",
            Self::Spliced => "spliced",
            Self::Added => "added",
            Self::NoPassage => "no_passage",
            Self::Computed => "computed",
        }
    }

    /// Whether, with nothing else amiss, it shows that the claim is false.
    pub fn can_contradict(self) -> bool {
        matches!(self, Self::OtherFigure | Self::Opposite | Self::Negation)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    /// With a `source`, the rest of a sentence whose subject is that source.
    pub message: String,
    pub claim_span: Span,
    pub source: Option<usize>,
    pub source_span: Option<Span>,
    /// The claim's words that it is about.
    pub(super) words: std::ops::Range<usize>,
    /// Whether the words around it are aligned, so that it is no mere accident of free wording.
    pub(super) is_anchored: bool,
}
