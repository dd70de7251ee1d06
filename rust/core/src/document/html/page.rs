//! A rendered page: its visible lines, and the block elements that hold them.

use std::ops::Range;

use super::hint::Cue;
use super::tree::Id;
use crate::text::Span;

#[derive(Clone, Copy)]
pub struct Line {
    pub start: u32,
    pub end: u32,
    pub link_bytes: u32,
    /// False after a mere line break.
    pub after_block: bool,
}

impl Line {
    pub fn span(&self) -> Span {
        self.start as usize..self.end as usize
    }
}

/// A block element, by its lines. Inner ones come before those that hold them.
pub struct Container {
    pub lines: Range<u32>,
    pub cue: Cue,
}

#[derive(Default)]
pub struct Page {
    pub text: String,
    pub lines: Vec<Line>,
    pub containers: Vec<Container>,
    /// The outermost elements that are kept for a script to show.
    pub put_away: Vec<Id>,
}
