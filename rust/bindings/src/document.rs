//! Bytes as text, and text as a reader sees it.

use factsieve_core::document;
use pyo3::prelude::*;

use crate::boundary::detached;
use crate::text::Text;

#[pyfunction]
pub fn decode(py: Python, data: &[u8], declared: &str) -> PyResult<(Option<String>, &'static str)> {
    detached(py, || Ok(document::decode(data, declared)))
}

/// The clean text, and a page's title and date.
#[pyfunction]
pub fn read_text(py: Python, text: Text) -> PyResult<(String, String, String)> {
    detached(py, || document::read(&text).map(|(text, own)| (text.into_owned(), own.title, own.published)))
}
