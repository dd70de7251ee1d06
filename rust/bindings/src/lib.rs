//! `factsieve._core`: converts arguments, releases the GIL and maps errors.

mod allocator;
mod boundary;
mod evidence;
mod rule_set;
mod tracing;

use pyo3::prelude::*;

#[pyfunction]
fn decode(py: Python, data: &[u8]) -> PyResult<Option<String>> {
    boundary::detached(py, || Ok(factsieve_core::decode::decode(data)))
}

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // A panic's message can quote the text that caused it, which must not reach a log.
    std::panic::set_hook(Box::new(|panic| {
        panic.location().into_iter().for_each(|place| eprintln!("factsieve: internal error at {place}"))
    }));
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("LimitError", module.py().get_type::<boundary::LimitError>())?;
    module.add_function(wrap_pyfunction!(decode, module)?)?;
    module.add_function(wrap_pyfunction!(tracing::read_report, module)?)?;
    module.add_function(wrap_pyfunction!(tracing::markdown_to_html, module)?)?;
    module.add_class::<tracing::Aligner>()?;
    module.add_class::<tracing::Sources>()?;
    module.add_class::<evidence::Scanner>()?;
    module.add_class::<rule_set::Blocks>()?;
    module.add_class::<rule_set::RuleSet>()
}
