//! A Markdown report as sentences, the marks that they carry, and the places where something may be inserted.

mod blocks;
mod context;
mod html;
mod references;
mod sentences;

pub use html::to_html;
pub use references::{Entry, References};

use crate::Result;
use crate::text::Span;
use crate::text::limits::check_size;

#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    pub span: Span,
    /// The source numbers of a `[citation:N]` mark.
    pub sources: Vec<u64>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sentence {
    /// With its closing punctuation, and the marks after that.
    pub span: Span,
    /// What it says, without markup or marks.
    pub words: String,
    /// The headings above it and the sentences just before it, a line each.
    pub context: String,
    pub marks: Vec<Mark>,
    /// Whether it has a mark that points into the report's own references.
    pub is_cited: bool,
    /// False in headings, tables and HTML, which get no new marks.
    pub is_prose: bool,
}

#[derive(Debug, Default)]
pub struct Report {
    /// Those of prose, and any other that has a `[citation:N]` mark.
    pub sentences: Vec<Sentence>,
    /// Where each heading starts.
    pub headings: Vec<usize>,
    pub references: Option<References>,
    /// The highest number that the report's own marks, entries and footnotes use.
    pub last_number: u64,
    /// Where a new section can go: the end, or before a last block that was left open and would swallow it.
    pub end: usize,
}

pub fn read(text: &str) -> Result<Report> {
    check_size(text)?;
    let blocks::Parsed { blocks, end, last_label } = blocks::parse(text);
    let references = references::find(text, &blocks);
    let outside =
        |block: &&blocks::Block| references.as_ref().is_none_or(|section| !section.span.contains(&block.span.start));
    let listed = references.iter().flat_map(|section| &section.entries).map(|entry| entry.number);
    let mut last_number = listed.fold(last_label, u64::max);
    let mut sentences = Vec::new();
    let mut context = context::Context::default();
    for block in blocks.iter().filter(outside) {
        let first = sentences.len();
        block.sentences(text, &mut sentences, &mut last_number);
        for sentence in &mut sentences[first..] {
            sentence.context = context.text();
            context.add_sentence(&sentence.words);
        }
        if let blocks::Kind::Heading(level) = block.kind {
            context.add_heading(level, &text[block.span.clone()]);
        }
    }
    let headings = blocks
        .iter()
        .filter(|block| matches!(block.kind, blocks::Kind::Heading(_)))
        .map(|block| block.span.start)
        .collect();
    Ok(Report { sentences, headings, references, last_number, end })
}
