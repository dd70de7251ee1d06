//! The documents of a section, and the sentences and rows that compete for its budget.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::context::Needs;
use super::topic::Topic;
use crate::document::{self, Layout, Metadata, Segment, lead_end};
use crate::facts::Scanner;
use crate::text::Span;

pub struct Document<'a> {
    pub text: Cow<'a, str>,
    pub lead_end: usize,
    pub layout: Layout,
    pub metadata: Metadata,
    /// The one that it was given, or else its own.
    pub title: String,
    pub topic: Topic,
    /// For a line that heads every page, where it first stands, by where it stands again.
    reprints: FxHashMap<usize, Span>,
}

impl<'a> Document<'a> {
    pub fn read(scanner: &Scanner, given: &'a str, title: &str, lead: usize) -> crate::Result<Self> {
        let (text, metadata) = document::read(given)?;
        let (layout, mut firsts, mut reprints) =
            (Layout::of(scanner, &text), FxHashMap::default(), FxHashMap::default());
        for line in layout.scopes.iter().map(|scope| &scope.dated_heading).filter(|line| !line.is_empty()) {
            let first: &Span = firsts.entry(&text[line.clone()]).or_insert_with(|| line.clone());
            if first != line && !text[line.clone()].starts_with('#') {
                reprints.insert(line.start, first.clone());
            }
        }
        drop(firsts);
        let title = if title.is_empty() { &metadata.title } else { title }.to_owned();
        let lead_end = lead_end(scanner, &text, lead);
        Ok(Self { topic: Topic::new(&title, &text[..lead_end]), title, lead_end, layout, text, metadata, reprints })
    }

    pub fn first_printing(&self, line: Span) -> Span {
        self.reprints.get(&line.start).cloned().unwrap_or(line)
    }
}

#[derive(Clone)]
pub struct Candidate {
    pub document: usize,
    pub segment: Segment,
    pub chars: u32,
    /// How many sentences of its paragraph come before it.
    pub place: u32,
    pub facts: Range<u32>,
    pub is_named: bool,
}

/// A candidate that is on offer.
#[derive(Clone)]
pub struct Ranked {
    pub document: usize,
    pub span: Span,
    pub score: f32,
    /// Restatements share a group.
    pub group: usize,
    pub needs: Needs,
}
