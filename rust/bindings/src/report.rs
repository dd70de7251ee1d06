//! A Markdown report's structure, with character offsets.

use factsieve_core::document::report;
use factsieve_core::support::needs_citation;
use factsieve_core::syntax::{addresses, marks};
use factsieve_core::text::offsets::CharOffsets;
use pyo3::prelude::*;

use crate::boundary::detached;
use crate::evidence::Scanner;
use crate::text::Text;

/// A `[citation:N]` mark, and the source numbers that it names.
#[pyclass(frozen, get_all, module = "factsieve._core")]
#[derive(Clone)]
pub struct Mark {
    start: usize,
    end: usize,
    sources: Vec<u64>,
}

/// One of the places that a mark or a link names.
#[pyclass(frozen, get_all, module = "factsieve._core")]
#[derive(Clone)]
pub struct Pointer {
    start: usize,
    end: usize,
    /// How much of its sentence's words comes before it.
    offset: usize,
    kind: &'static str,
    label: String,
}

/// What a part of a report leaves for the next to be read with.
#[pyclass(frozen, module = "factsieve._core")]
#[derive(Clone)]
pub struct Context(report::Context);

#[pyclass(frozen, get_all, module = "factsieve._core")]
#[derive(Clone)]
pub struct Sentence {
    start: usize,
    end: usize,
    /// What it says, without markup or marks.
    words: String,
    /// The headings above it and the sentences just before it.
    context: String,
    marks: Vec<Mark>,
    pointers: Vec<Pointer>,
    /// The start, end and words of each value of a row.
    cells: Vec<(usize, usize, String)>,
    /// Whether it has a mark that points into the report's own references.
    is_cited: bool,
    is_prose: bool,
    /// Whether the rules say that it needs a source.
    is_claim: bool,
    can_take_mark: bool,
}

/// An entry of a reference list. Its number is 0 in a list without numbers.
#[pyclass(frozen, get_all, module = "factsieve._core")]
#[derive(Clone)]
pub struct Entry {
    number: u64,
    start: usize,
    /// The end of its first line.
    end: usize,
    text: String,
}

#[pyclass(frozen, get_all, module = "factsieve._core")]
#[derive(Clone)]
pub struct References {
    start: usize,
    end: usize,
    entries: Vec<Entry>,
}

/// Reading a list copies it, so a caller reads each one once.
#[pyclass(frozen, get_all, module = "factsieve._core")]
pub struct Structure {
    sentences: Vec<Sentence>,
    /// Where each heading starts.
    headings: Vec<usize>,
    references: Option<References>,
    /// The highest number that the report's own marks, entries and footnotes use.
    last_number: u64,
    /// Where a new section can go.
    end: usize,
    definitions: Vec<(String, String)>,
    last_block: usize,
    context: Context,
}

fn sentence(found: report::Sentence, scanner: &Scanner, offsets: &mut CharOffsets) -> Sentence {
    let (start, is_claim) = (offsets.at(found.span.start), needs_citation(scanner.get(), &found));
    let mut in_words = CharOffsets::new(&found.words);
    let pointers = found.pointers.into_iter().map(|pointer| {
        let (kind, label) = match pointer.target {
            report::Target::Source(number) => ("source", number.to_string()),
            report::Target::Entry(number) => ("entry", number.to_string()),
            report::Target::Position(number) => ("position", number.to_string()),
            report::Target::Footnote(label) => ("footnote", label),
            report::Target::Address(address) => ("address", address),
        };
        let (start, end) = (offsets.at(pointer.span.start), offsets.at(pointer.span.end));
        Pointer { start, end, offset: in_words.at(pointer.offset), kind, label }
    });
    Sentence {
        start,
        pointers: pointers.collect(),
        can_take_mark: found.is_prose && !found.is_cited && found.marks.is_empty(),
        marks: (found.marks.into_iter())
            .map(|mark| Mark {
                start: offsets.at(mark.span.start),
                end: offsets.at(mark.span.end),
                sources: mark.sources,
            })
            .collect(),
        cells: (found.cells.into_iter())
            .map(|cell| (offsets.at(cell.span.start), offsets.at(cell.span.end), cell.words))
            .collect(),
        end: offsets.at(found.span.end),
        is_claim,
        words: found.words,
        context: found.context,
        is_cited: found.is_cited,
        is_prose: found.is_prose,
    }
}

#[pyfunction]
pub fn read_report(py: Python, text: Text, scanner: &Scanner, earlier: Option<&Context>) -> PyResult<Structure> {
    detached(py, || {
        let report = report::read(&text, earlier.map(|context| &context.0))?;
        let mut offsets = CharOffsets::new(&text);
        let sentences = report.sentences.into_iter().map(|found| sentence(found, scanner, &mut offsets)).collect();
        let references = report.references.map(|section| References {
            start: offsets.at(section.span.start),
            entries: (section.entries.iter())
                .map(|entry| Entry {
                    number: entry.number,
                    start: offsets.at(entry.line.start),
                    end: offsets.at(entry.line.end),
                    text: text[entry.line.start..entry.end].to_owned(),
                })
                .collect(),
            end: offsets.at(section.span.end),
        });
        let headings = report.headings.iter().map(|&at| offsets.at(at)).collect();
        Ok(Structure {
            sentences,
            headings,
            references,
            last_number: report.last_number,
            end: offsets.at(report.end),
            definitions: report.definitions,
            last_block: offsets.at(report.last_block),
            context: Context(report.context),
        })
    })
}

#[pyfunction]
pub fn without_source_marks(py: Python, texts: Vec<Text>) -> PyResult<Vec<String>> {
    detached(py, || Ok(texts.iter().map(|text| marks::without_source_marks(text)).collect()))
}

#[pyfunction]
pub fn markdown_to_html(py: Python, text: Text) -> PyResult<String> {
    detached(py, || Ok(report::to_html(&text)))
}

/// The web addresses in a reference entry.
#[pyfunction]
pub fn addresses_in(py: Python, entry: Text) -> PyResult<Vec<String>> {
    detached(py, || Ok(addresses::addresses(&entry).into_iter().map(|span| entry[span].to_owned()).collect()))
}
