//! The functions that exist under both rule sets.

use std::borrow::Cow;

use factsieve_core::deepsearch::score::{Features, ScoreMode};
use factsieve_core::deepsearch::{Exact, Standard, coverage, fragments, keywords, query, rules};
use factsieve_core::quotes::{SentenceIndex, WindowIndex};
use factsieve_core::text::limits::check_size;
use factsieve_core::text::offsets::{CharOffsets, char_count, slice_len};
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyString};

use crate::boundary::detached;
use crate::text::Text;

/// The first paragraph and the one past the last, the text, the score and the features.
type Block<'a> = (usize, usize, &'a str, f64, [f64; 6]);

#[pyclass(frozen, module = "factsieve._core")]
pub struct RuleSet(&'static dyn rules::RuleSet);

/// Coverage blocks, best first. They stay on this side until Python has chosen those that fit.
#[pyclass(module = "factsieve._core")]
pub struct Blocks(coverage::Ranking<'static>);

#[pymethods]
impl Blocks {
    fn lengths(&self) -> Vec<usize> {
        self.0.best_first().map(|block| char_count(&block.text)).collect()
    }

    /// None if one of them repeats another. The repeats are then gone, and `lengths` must be asked again.
    fn take(&mut self, py: Python, ranks: Vec<usize>) -> PyResult<Option<Vec<Block<'_>>>> {
        let Some(blocks) = detached(py, || Ok(self.0.take(&ranks)))? else { return Ok(None) };
        let fields = blocks.into_iter().map(|block| {
            let Features { counts, structure } = block.features;
            let features = std::array::from_fn(|at| counts.get(at).map_or(structure, |&count| count.into()));
            (block.paragraphs.start, block.paragraphs.end, &*block.text, block.score, features)
        });
        Ok(Some(fields.collect()))
    }
}

#[pymethods]
impl RuleSet {
    #[new]
    fn new(exact: bool) -> Self {
        Self(if exact { &Exact } else { &Standard })
    }

    /// The lead of the cleaned text, or its tail.
    fn lead_or_tail<'py>(
        &self,
        original: Bound<'py, PyString>,
        max_chars: isize,
        tail: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, text) = (original.py(), original.extract::<Text>()?);
        let (cleaned, end) = detached(py, || {
            let cleaned = self.0.clean(&text)?;
            let end = self.0.lead_end(&cleaned, slice_len(char_count(&cleaned), max_chars));
            Ok((cleaned, end))
        })?;
        let part = if tail { &cleaned[end..] } else { &cleaned[..end] };
        match cleaned {
            // Slicing the caller's string is several times faster than decoding UTF-8.
            Cow::Borrowed(_) if text.is_faithful() => {
                let start = part.as_ptr().addr() - text.as_ptr().addr();
                let (start, end) = CharOffsets::new(&text).span(&(start..start + part.len()));
                original.get_item(PySlice::new(py, start as isize, end as isize, 1))
            }
            _ => Ok(PyString::new(py, part).into_any()),
        }
    }

    fn cut(&self, py: Python, text: Text, max_chars: usize) -> PyResult<usize> {
        detached(py, || Ok(char_count(&text[..self.0.cut(&text, max_chars)])))
    }

    fn blocks(&self, py: Python, text: Text, options: (usize, usize, usize, f64, bool)) -> PyResult<Blocks> {
        let (max_passages, neighbor_window, max_merge_span, expansion_density_threshold, by_density) = options;
        let score_mode = if by_density { ScoreMode::Density } else { ScoreMode::Absolute };
        let options = coverage::Options {
            max_passages,
            neighbor_window,
            max_merge_span,
            expansion_density_threshold,
            score_mode,
        };
        detached(py, || Ok(Blocks(coverage::Ranking::of(self.0, &self.0.clean(&text)?, &options))))
    }

    fn anchors<'py>(&self, py: Python<'py>, text: Text) -> PyResult<Bound<'py, PyAny>> {
        let mut found = Vec::new();
        detached(py, || check_size(&text).map(|()| self.0.anchors(&text, &mut found)))?;
        found.into_iter().map(|(_, span)| &text[span]).collect::<Vec<_>>().into_pyobject(py)
    }

    fn normalize(&self, py: Python, text: Text) -> PyResult<String> {
        detached(py, || Ok(self.0.normalize(&text)))
    }

    fn windows(&self, py: Python, text: Text, max_chars: isize, overlap: isize) -> PyResult<Vec<String>> {
        detached(py, || keywords::windows(self.0, &text, max_chars, overlap))
    }

    fn keywords(&self, py: Python, query: Text) -> PyResult<Vec<String>> {
        detached(py, || Ok(query::keywords(&query).into_iter().map(str::to_owned).collect()))
    }

    fn key_passages(
        &self,
        py: Python,
        text: Text,
        query: Text,
        count: isize,
        max_chars: isize,
    ) -> PyResult<Vec<String>> {
        detached(py, || keywords::key_passages(self.0, &text, &query, count, max_chars))
    }

    fn sentences<'py>(&self, py: Python<'py>, text: Text) -> PyResult<Bound<'py, PyAny>> {
        detached(py, || Ok(self.0.quotes().sentences(&text).into_iter().map(|span| &text[span]).collect::<Vec<_>>()))?
            .into_pyobject(py)
    }

    /// For each quote its sentence, or None. With `verbatim`, a quote that the text holds is its own sentence.
    fn similar(
        &self,
        py: Python,
        text: Text,
        quotes: Vec<Text>,
        threshold: f64,
        verbatim: bool,
    ) -> PyResult<Vec<Option<String>>> {
        let search = if verbatim { SentenceIndex::align } else { SentenceIndex::closest };
        detached(py, || {
            let index = SentenceIndex::new(self.0.quotes(), &text)?;
            quotes
                .iter()
                .map(|quote| {
                    Ok(search(&index, self.0.quotes(), &text, quote, threshold)?
                        .map(|found| text[found.span].to_owned()))
                })
                .collect()
        })
    }

    fn similar_windows(
        &self,
        py: Python,
        text: Text,
        quotes: Vec<Text>,
        percent: f64,
    ) -> PyResult<Vec<(usize, usize)>> {
        detached(py, || {
            let (index, mut offsets) = (WindowIndex::default(), CharOffsets::new(&text));
            let found =
                quotes.iter().filter_map(|quote| index.closest(self.0.highlights(), &text, quote, percent).transpose());
            found.map(|found| Ok(offsets.span(&found?.span))).collect()
        })
    }

    fn exact_match(&self, py: Python, source: Text, fact: Text) -> PyResult<(Vec<String>, f64)> {
        detached(py, || fragments::exact_fragments(self.0, &source, &fact).map(owned))
    }

    fn fuzzy_match(&self, py: Python, source: Text, fact: Text, threshold: f64) -> PyResult<(Vec<String>, f64)> {
        detached(py, || fragments::fuzzy_fragments(self.0, &source, &fact, threshold).map(owned))
    }

    fn classify(&self, py: Python, source: Text, fact: Text) -> PyResult<(&'static str, (Vec<String>, f64))> {
        detached(py, || fragments::classify(self.0, &source, &fact).map(|(class, found)| (class, owned(found))))
    }
}

fn owned(fragments: fragments::Fragments) -> (Vec<String>, f64) {
    (fragments.texts.into_iter().map(str::to_owned).collect(), fragments.score)
}
