//! Refusals of input past a stated limit.

/// The largest text that one call reads as a document, a source or a report.
pub const MAX_TEXT_BYTES: usize = 64 << 20;

pub type Result<T> = std::result::Result<T, Error>;

/// A limit, and the value that broke it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{what} is {actual}, past the limit of {limit}")]
pub struct Error {
    pub what: &'static str,
    pub actual: usize,
    pub limit: usize,
}

pub fn check_limit(what: &'static str, actual: usize, limit: usize) -> Result<()> {
    if actual > limit {
        return Err(Error { what, actual, limit });
    }
    Ok(())
}

pub fn check_size(text: &str) -> Result<()> {
    check_limit("the text's size in bytes", text.len(), MAX_TEXT_BYTES)
}
