//! A text that is indexed once for many quotes.

use factsieve_core::quotes::{SameFacts, SentenceIndex, WindowIndex};
use factsieve_core::text::offsets::CharIndex;
use pyo3::prelude::*;

use crate::boundary::detached;
use crate::text::Text;

type Alignment = (usize, usize, f64);
type Refusal = (usize, String);

#[pyclass(frozen, module = "factsieve._core")]
pub struct Aligner {
    text: String,
    offsets: CharIndex,
    sentences: SentenceIndex,
    windows: WindowIndex,
}

#[pymethods]
impl Aligner {
    #[new]
    fn new(py: Python, text: Text) -> PyResult<Self> {
        detached(py, || {
            let sentences = SentenceIndex::new(&SameFacts::Proof, &text)?;
            Ok(Self {
                text: text.to_owned(),
                offsets: CharIndex::new(&text),
                sentences,
                windows: WindowIndex::default(),
            })
        })
    }

    /// For each quote, the span and ratio of its sentence; or with `partial`, failing that, of its window.
    /// Then the position of each quote that was refused, and why.
    fn align(
        &self,
        py: Python,
        quotes: Vec<Text>,
        threshold: f64,
        partial: bool,
    ) -> PyResult<(Vec<Option<Alignment>>, Vec<Refusal>)> {
        let align = |quote: &Text| -> factsieve_core::Result<_> {
            let found = match self.sentences.closest(&SameFacts::Proof, &self.text, quote, threshold)? {
                None if partial => self.windows.closest(&SameFacts::Proof, &self.text, quote, 100.0 * threshold)?,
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
        detached(py, || {
            let mut refused = Vec::new();
            let results = quotes.iter().map(align).enumerate();
            let found = results.map(|(at, one)| one.map_err(|error| refused.push((at, error.to_string()))).ok()?);
            Ok((found.collect(), refused))
        })
    }
}
