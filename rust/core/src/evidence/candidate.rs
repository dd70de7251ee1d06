//! The documents of a section, and the sentences and rows that compete for its budget.

use std::borrow::Cow;
use std::ops::Range;

use crate::document::{Layout, Segment};

pub struct Document<'a> {
    pub text: Cow<'a, str>,
    pub lead_end: usize,
    pub layout: Layout,
    pub metadata: crate::document::Metadata,
}

#[derive(Clone)]
pub struct Candidate {
    pub document: usize,
    pub segment: Segment,
    pub score: f32,
    /// Restatements share a group.
    pub group: usize,
    pub(super) chars: u32,
    /// How many sentences of its paragraph come before it.
    pub(super) place: u32,
    pub(super) facts: Range<u32>,
}
