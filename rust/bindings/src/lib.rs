//! `factsieve._core`: converts arguments, releases the GIL and maps errors.

mod allocator;
mod boundary;
mod deepsearch;
mod document;
mod evidence;
mod quotes;
mod report;
mod section;
mod support;
mod text;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // A panic's message can quote the text that caused it, which must not reach a log.
    std::panic::set_hook(Box::new(|panic| {
        panic.location().into_iter().for_each(|place| eprintln!("factsieve: internal error at {place}"))
    }));
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("FEATURE_NAMES", factsieve_core::support::FEATURE_NAMES.to_vec())?;
    module.add("LIKELY", factsieve_core::support::LIKELY)?;
    module.add("MAX_MATCHES", factsieve_core::support::MAX_MATCHES)?;
    module.add("LimitError", module.py().get_type::<boundary::LimitError>())?;
    module.add_function(wrap_pyfunction!(document::decode, module)?)?;
    module.add_function(wrap_pyfunction!(document::read_text, module)?)?;
    module.add_function(wrap_pyfunction!(report::read_report, module)?)?;
    module.add_function(wrap_pyfunction!(report::markdown_to_html, module)?)?;
    module.add_function(wrap_pyfunction!(report::without_source_marks, module)?)?;
    module.add_function(wrap_pyfunction!(report::addresses_in, module)?)?;
    module.add_function(wrap_pyfunction!(support::is_chinese, module)?)?;
    module.add_class::<report::Context>()?;
    module.add_class::<report::Pointer>()?;
    module.add_class::<report::Entry>()?;
    module.add_class::<report::Mark>()?;
    module.add_class::<report::References>()?;
    module.add_class::<report::Sentence>()?;
    module.add_class::<report::Structure>()?;
    module.add_class::<quotes::Aligner>()?;
    module.add_class::<support::Brief>()?;
    module.add_class::<support::Finding>()?;
    module.add_class::<support::Match>()?;
    module.add_class::<support::Verdict>()?;
    module.add_class::<support::Sources>()?;
    module.add_class::<evidence::Cleaned>()?;
    module.add_class::<evidence::Scanner>()?;
    module.add_class::<section::Section>()?;
    module.add_class::<deepsearch::Blocks>()?;
    module.add_class::<deepsearch::RuleSet>()
}
