//! What every call needs to cross from Python to Rust and back.

use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyString};

pyo3::create_exception!(factsieve, LimitError, PyValueError, "The input is past a stated limit of size or nesting.");

/// A Python string as UTF-8. Each lone surrogate becomes one U+FFFD, so character offsets still hold.
pub enum Text {
    Shared(PyBackedStr),
    Repaired(String),
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Shared(text) => text,
            Self::Repaired(text) => text,
        }
    }
}

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let string = object.cast::<PyString>()?;
        if let Ok(shared) = PyBackedStr::try_from(string.to_owned()) {
            return Ok(Self::Shared(shared));
        }
        let wide = string.call_method1("encode", ("utf-32-le", "surrogatepass"))?;
        let (points, _) = wide.cast::<PyBytes>()?.as_bytes().as_chunks::<4>();
        let repair = |point| char::from_u32(u32::from_le_bytes(point)).unwrap_or(char::REPLACEMENT_CHARACTER);
        Ok(Self::Repaired(points.iter().copied().map(repair).collect()))
    }
}

/// Runs `work` without the GIL. A refusal becomes `LimitError`, and a panic an ordinary `RuntimeError`.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> factsieve_core::Result<T> + Send) -> PyResult<T> {
    match py.detach(|| catch_unwind(AssertUnwindSafe(work))) {
        Ok(result) => result.map_err(|refusal| LimitError::new_err(refusal.to_string())),
        Err(_) => Err(PyRuntimeError::new_err("internal error in factsieve; please report the input that caused it")),
    }
}
