//! A Markdown report as sentences, the marks that they carry, and the places where something may be inserted.

mod blocks;
mod cells;
mod context;
mod html;
mod pointers;
mod references;
mod sentences;

pub use cells::Cell;
pub use context::Context;
pub use html::to_html;
pub use pointers::Target;
pub use references::is_reference_heading;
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

/// One of the places that a mark or a link names.
#[derive(Debug, Clone, PartialEq)]
pub struct Pointer {
    pub span: Span,
    /// How much of its sentence's words comes before it.
    pub offset: usize,
    pub target: Target,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Text,
    Heading,
    /// A short line in bold that serves as a heading.
    Label,
    Row,
    Formula,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sentence {
    pub role: Role,
    /// With its closing punctuation, and the marks after that.
    pub span: Span,
    /// What it says, without markup or marks.
    pub words: String,
    /// The headings above it and the sentences just before it, a line each.
    pub context: String,
    /// Its `[citation:N]` marks, which `trace` rewrites.
    pub marks: Vec<Mark>,
    /// What those and all its other marks and links name.
    pub pointers: Vec<Pointer>,
    /// The values of a row.
    pub cells: Vec<Cell>,
    /// Whether it has a mark that points into the report's own references.
    pub is_cited: bool,
    /// False in headings, tables and HTML, which get no new marks.
    pub is_prose: bool,
}

#[derive(Debug, Default)]
pub struct Report {
    /// All that lie outside code and the reference list.
    pub sentences: Vec<Sentence>,
    /// Where each heading starts.
    pub headings: Vec<usize>,
    pub references: Option<References>,
    /// The highest number that the report's own marks, entries and footnotes use.
    pub last_number: u64,
    /// Where a new section can go: the end, or before a last block that was left open and would swallow it.
    pub end: usize,
    /// The text of each footnote, whose label starts with `^`, and the address of each link definition.
    pub definitions: Vec<(String, String)>,
    /// Where the last outermost block starts. More text can change only that one.
    pub last_block: usize,
    /// What the text after it is read with.
    pub context: Context,
}

/// With `earlier`, the text goes on from a part of the report that left that context.
pub fn read(text: &str, earlier: Option<&Context>) -> Result<Report> {
    check_size(text)?;
    let body = if earlier.is_some() { 0..text.len() } else { blocks::body(text) };
    let text = &text[..body.end];
    let blocks::Parsed { blocks, end, definitions, last_block } = blocks::parse(text, body.start);
    let references = references::find(text, &blocks);
    let outside =
        |block: &&blocks::Block| references.as_ref().is_none_or(|section| !section.span.contains(&block.span.start));
    let mut sentences = Vec::new();
    let mut context = earlier.cloned().unwrap_or_default();
    for block in blocks.iter().filter(outside) {
        let first = sentences.len();
        block.sentences(text, context.unit(), &mut sentences);
        for (at, sentence) in sentences[first..].iter_mut().enumerate() {
            sentence.context = context.text();
            match sentence.role {
                Role::Text => context.add_sentence(&sentence.words, at == 0 && block.kind == blocks::Kind::Paragraph),
                Role::Label => context.add_heading(usize::MAX, &sentence.words),
                _ => {}
            }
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
    let listed = references.iter().flat_map(|section| &section.entries).map(|entry| entry.number);
    let labelled = definitions.iter().filter_map(|(label, _)| label_number(label));
    let marked = sentences.iter().flat_map(|sentence| &sentence.pointers).filter_map(|pointer| match &pointer.target {
        Target::Entry(number) => u16::try_from(*number).ok().map(u64::from),
        Target::Footnote(label) => label_number(label),
        Target::Address(_) => label_number(text[pointer.span.clone()].split(']').next()?),
        Target::Source(_) | Target::Position(_) => None,
    });
    let last_number = listed.chain(labelled).chain(marked).max().unwrap_or(0);
    Ok(Report { sentences, headings, references, last_number, end, definitions, last_block, context })
}

/// The number of a label that is nothing else.
fn label_number(label: &str) -> Option<u64> {
    label.trim_start_matches(['^', '[', '(']).parse::<u16>().ok().map(u64::from)
}
