//! Prepared sources, the reading of a report, and quote alignment.

use factsieve_core::attribute::{self, Attributor, Index, Verdict};
use factsieve_core::offsets::CharOffsets;
use factsieve_core::similarity::{SentenceIndex, WindowIndex};
use factsieve_core::{Span, Standard, markdown};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::boundary::{Text, detached};
use crate::evidence::Scanner;

type Chars = (usize, usize);
/// Source, start, end and score.
type Match = (usize, usize, usize, f32);
/// A claim, and the only sources to look in, if any are named.
type Question = (Text, Option<Vec<usize>>);
/// "supported", "joint", "contradicted", "open" or "refused"; the matches; and the objection.
type Answer = (&'static str, Vec<Match>, Option<String>);
/// Span, words, marks with their source numbers, whether it is cited, is prose, and needs a citation.
type Sentence = (usize, usize, String, Vec<(usize, usize, Vec<u64>)>, bool, bool, bool);
/// Span, and each entry's number and span.
type References = (usize, usize, Vec<(u64, usize, usize)>);

#[pyclass(frozen, module = "factsieve._core")]
pub struct Sources {
    index: Index,
    scanner: Py<Scanner>,
}

impl Sources {
    fn attributor(&self) -> Attributor<'_> {
        Attributor { index: &self.index, scanner: self.scanner.get().get() }
    }

    fn chars(&self, source: usize, span: &Span) -> Chars {
        self.index.sources[source].char_span(span)
    }

    fn in_chars(&self, found: &attribute::Match) -> Match {
        let (start, end) = self.chars(found.source, &found.span);
        (found.source, start, end, found.score)
    }

    fn check_positions<'a>(&self, positions: impl IntoIterator<Item = &'a usize>) -> PyResult<()> {
        match positions.into_iter().find(|&&position| position >= self.index.sources.len()) {
            Some(position) => Err(PyIndexError::new_err(format!("there is no source at position {position}"))),
            None => Ok(()),
        }
    }
}

#[pymethods]
impl Sources {
    #[new]
    fn new(py: Python, sources: Vec<(Text, Text)>, scanner: Py<Scanner>) -> PyResult<Self> {
        let given: Vec<(&str, &str)> = sources.iter().map(|(content, about)| (&**content, &**about)).collect();
        Ok(Self { index: detached(py, || Index::new(scanner.get().get(), &given))?, scanner })
    }

    /// For each source, its visible text if that is not its content, and its refusal if it had one.
    fn readings(&self) -> Vec<(Option<&str>, Option<String>)> {
        self.index
            .sources
            .iter()
            .map(|source| {
                (source.is_visible_text.then_some(&*source.text), source.refusal.as_ref().map(ToString::to_string))
            })
            .collect()
    }

    fn verdicts(&self, py: Python, questions: Vec<Question>, min_score: f32, wanted: usize) -> PyResult<Vec<Answer>> {
        self.check_positions(questions.iter().flat_map(|(_, named)| named.iter().flatten()))?;
        let answer = |(claim, named): &Question| {
            let (kind, matches, objection) = match self.attributor().verdict(claim, named.as_deref(), min_score, wanted)
            {
                Ok(Verdict::Supported(matches)) => ("supported", matches, None),
                Ok(Verdict::Joint(matches)) => ("joint", matches, None),
                Ok(Verdict::Unsupported(closest, objection)) => {
                    let kind = if objection.as_ref().is_some_and(attribute::Objection::contradicts) {
                        "contradicted"
                    } else {
                        "open"
                    };
                    (kind, Vec::from_iter(closest), objection.map(|objection| objection.to_string()))
                }
                Err(refusal) => ("refused", Vec::new(), Some(refusal.to_string())),
            };
            (kind, matches.iter().map(|found| self.in_chars(found)).collect(), objection)
        };
        detached(py, || Ok(questions.iter().map(answer).collect()))
    }

    /// For each claim, the passages of each likely source that a model should read.
    fn excerpts(&self, py: Python, questions: Vec<Question>) -> PyResult<Vec<Vec<(usize, String)>>> {
        self.check_positions(questions.iter().flat_map(|(_, named)| named.iter().flatten()))?;
        detached(py, || {
            questions.iter().map(|(claim, named)| self.attributor().excerpts(claim, named.as_deref())).collect()
        })
    }

    /// For each claim, source and quote from a model, the match if it stands.
    fn confirm(&self, py: Python, offers: Vec<(Text, usize, Text)>) -> PyResult<Vec<Option<Match>>> {
        self.check_positions(offers.iter().map(|(_, source, _)| source))?;
        let confirm = |(claim, source, quote): &(Text, usize, Text)| {
            self.attributor().confirm(claim, *source, quote).ok().flatten()
        };
        detached(py, || Ok(offers.iter().map(|offer| confirm(offer).map(|found| self.in_chars(&found))).collect()))
    }
}

/// The sentences, the starts of the headings, the reference section, the last number used, and the end.
#[pyfunction]
#[allow(clippy::type_complexity)]
pub fn read_report(
    py: Python,
    text: Text,
    scanner: &Scanner,
) -> PyResult<(Vec<Sentence>, Vec<usize>, Option<References>, u64, usize)> {
    detached(py, || {
        let report = markdown::read(&text)?;
        let mut offsets = CharOffsets::new(&text);
        let sentences = report.sentences.into_iter().map(|sentence| {
            let start = offsets.at(sentence.span.start);
            let marks = sentence
                .marks
                .into_iter()
                .map(|mark| (offsets.at(mark.span.start), offsets.at(mark.span.end), mark.sources))
                .collect();
            let is_claim = attribute::needs_citation(scanner.get(), &sentence.words);
            (
                start,
                offsets.at(sentence.span.end),
                sentence.words,
                marks,
                sentence.is_cited,
                sentence.is_prose,
                is_claim,
            )
        });
        let sentences = sentences.collect();
        let references = report.references.map(|section| {
            let (start, end) = offsets.span(&section.span);
            (
                start,
                end,
                section
                    .entries
                    .iter()
                    .map(|entry| (entry.number, offsets.at(entry.line.start), offsets.at(entry.line.end)))
                    .collect(),
            )
        });
        let headings = report.headings.iter().map(|&at| offsets.at(at)).collect();
        Ok((sentences, headings, references, report.last_number, offsets.at(report.end)))
    })
}

#[pyfunction]
pub fn markdown_to_html(py: Python, text: Text) -> PyResult<String> {
    detached(py, || Ok(markdown::to_html(&text)))
}

#[pyclass(frozen, module = "factsieve._core")]
pub struct Aligner {
    text: String,
    offsets: factsieve_core::offsets::CharIndex,
    sentences: SentenceIndex,
    windows: WindowIndex,
}

#[pymethods]
impl Aligner {
    #[new]
    fn new(py: Python, text: Text) -> PyResult<Self> {
        detached(py, || {
            let sentences = SentenceIndex::new(&Standard, &text)?;
            Ok(Self {
                text: text.to_owned(),
                offsets: factsieve_core::offsets::CharIndex::new(&text),
                sentences,
                windows: WindowIndex::default(),
            })
        })
    }

    /// For each quote, the span and ratio of its sentence; or with `partial`, failing that, of its window.
    fn align(
        &self,
        py: Python,
        quotes: Vec<Text>,
        threshold: f64,
        partial: bool,
    ) -> PyResult<Vec<Option<(usize, usize, f64)>>> {
        let align = |quote: &Text| {
            let found = match self.sentences.closest(&Standard, &self.text, quote, threshold)? {
                None if partial => self.windows.closest(&Standard, &self.text, quote, 100.0 * threshold)?,
                found => found,
            };
            Ok(found.map(|found| {
                (
                    self.offsets.at(&self.text, found.span.start),
                    self.offsets.at(&self.text, found.span.end),
                    found.ratio,
                )
            }))
        };
        detached(py, || quotes.iter().map(align).collect())
    }
}
