//! What every call needs to cross from Python to Rust and back.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(factsieve, LimitError, PyValueError, "The input is past a stated limit of size or nesting.");

/// Runs `work` without the GIL. A refusal becomes `LimitError`, and a panic an ordinary `RuntimeError`.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> factsieve_core::Result<T> + Send) -> PyResult<T> {
    py.detach(|| guarded(work))?.map_err(|refusal| LimitError::new_err(refusal.to_string()))
}

/// Turns a panic into an ordinary `RuntimeError`.
pub fn guarded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| PyRuntimeError::new_err("internal error in factsieve; please report the input that caused it"))
}
