//! A Markdown report's structure, with character offsets.

use factsieve_core::document::report;
use factsieve_core::support::needs_citation;
use factsieve_core::syntax::marks;
use factsieve_core::text::offsets::CharOffsets;
use pyo3::prelude::*;

use crate::boundary::{Text, detached};
use crate::evidence::Scanner;

/// A `[citation:N]` mark, and the source numbers that it names.
#[pyclass(frozen, get_all, module = "factsieve._core")]
#[derive(Clone)]
pub struct Mark {
    start: usize,
    end: usize,
    sources: Vec<u64>,
}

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
    /// Whether it has a mark that points into the report's own references.
    is_cited: bool,
    is_prose: bool,
    /// Whether the rules say that it needs a source.
    is_claim: bool,
    can_take_mark: bool,
}

/// A numbered line of a reference list.
#[pyclass(frozen, get_all, module = "factsieve._core")]
#[derive(Clone)]
pub struct Entry {
    number: u64,
    start: usize,
    end: usize,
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
}

#[pyfunction]
pub fn read_report(py: Python, text: Text, scanner: &Scanner) -> PyResult<Structure> {
    detached(py, || {
        let report = report::read(&text)?;
        let mut offsets = CharOffsets::new(&text);
        let sentences = report.sentences.into_iter().map(|sentence| Sentence {
            start: offsets.at(sentence.span.start),
            can_take_mark: sentence.is_prose && !sentence.is_cited && sentence.marks.is_empty(),
            marks: (sentence.marks.into_iter())
                .map(|mark| Mark {
                    start: offsets.at(mark.span.start),
                    end: offsets.at(mark.span.end),
                    sources: mark.sources,
                })
                .collect(),
            end: offsets.at(sentence.span.end),
            is_claim: needs_citation(scanner.get(), &sentence.words),
            words: sentence.words,
            context: sentence.context,
            is_cited: sentence.is_cited,
            is_prose: sentence.is_prose,
        });
        let sentences = sentences.collect();
        let references = report.references.map(|section| References {
            start: offsets.at(section.span.start),
            entries: (section.entries.iter())
                .map(|entry| Entry {
                    number: entry.number,
                    start: offsets.at(entry.line.start),
                    end: offsets.at(entry.line.end),
                })
                .collect(),
            end: offsets.at(section.span.end),
        });
        let headings = report.headings.iter().map(|&at| offsets.at(at)).collect();
        Ok(Structure { sentences, headings, references, last_number: report.last_number, end: offsets.at(report.end) })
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
