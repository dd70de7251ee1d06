//! Spans, offsets, word-list look-up and limits: what every other folder is built from.

mod chars;
mod cursor;
pub(crate) mod lexicon;
pub mod limits;
mod normalize;
pub mod offsets;

use std::hash::{BuildHasher, Hash};

pub(crate) use chars::*;
pub(crate) use cursor::*;
pub(crate) use normalize::normalize;

/// A range of bytes.
pub type Span = std::ops::Range<usize>;

/// A hash that is the same in every process.
pub(crate) fn hash_of(value: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(value)
}
