//! The ranked candidates of a section, and the budget that is spent on them.

use std::ops::Range;

use factsieve_core::evidence::budget::{self, Budget, Channel, Prices};
use factsieve_core::evidence::{Ranked, passages};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::boundary::guarded;

/// Past any budget that means a limit, and small enough to add up.
const MAX_PRICE: i64 = 1 << 48;

/// Document, score, spans, channel and page.
type Passage<'py> = (usize, f32, Bound<'py, PyTuple>, Bound<'py, PyString>, Option<usize>);

/// Its offsets count characters.
#[pyclass(module = "factsieve._core")]
pub struct Section {
    pub key: Vec<Ranked>,
    pub coverage: Vec<Ranked>,
    pub relevance: Vec<f32>,
    pub chosen: Vec<(Ranked, Channel)>,
}

struct Callbacks<'py> {
    measure: Option<Bound<'py, PyAny>>,
    headers: Bound<'py, PyAny>,
}

impl Prices for Callbacks<'_> {
    type Error = PyErr;

    fn text(&self, document: usize, span: &Range<usize>) -> PyResult<i64> {
        let Some(measure) = &self.measure else { return Ok(span.len() as i64) };
        Ok(measure.call1((document, span.start, span.end))?.extract::<i64>()?.min(MAX_PRICE))
    }

    fn headers(&self, document: usize) -> PyResult<i64> {
        self.headers.call1((document,))?.extract()
    }
}

#[pymethods]
impl Section {
    /// `limits` are for all, for a document and for the whole rendering.
    /// `joints` are the prices of a line break, and of one with a bullet. Without `measure` they are in characters.
    fn spend<'py>(
        &mut self,
        limits: (i64, i64, Option<i64>),
        joints: (i64, i64),
        measure: Option<Bound<'py, PyAny>>,
        headers: Bound<'py, PyAny>,
    ) -> PyResult<()> {
        let ((all, per_document, total), (joint, bullet)) = (limits, joints);
        let budget = Budget { all, per_document, total, joint, bullet, is_in_characters: measure.is_none() };
        let prices = Callbacks { measure, headers };
        self.chosen = guarded(|| budget::spend(budget, &prices, [&self.key, &self.coverage], &self.relevance))??;
        Ok(())
    }

    fn passages<'py>(&self, py: Python<'py>, mut page_starts: Vec<Vec<usize>>) -> PyResult<Vec<Passage<'py>>> {
        page_starts.resize(self.relevance.len(), Vec::new());
        let channels = ["coverage", "key"].map(|name| PyString::intern(py, name));
        let converted = guarded(|| passages(&self.chosen, &page_starts))?.into_iter().map(|one| {
            let spans = PyTuple::new(py, one.spans.iter().map(|span| (span.start, span.end)))?;
            Ok((one.document, one.score, spans, channels[one.channel as usize].clone(), one.page))
        });
        converted.collect()
    }

    fn drop_last(&mut self, documents: Vec<usize>) {
        budget::drop_last(&mut self.chosen, &documents);
    }
}
