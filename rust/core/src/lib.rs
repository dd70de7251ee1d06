//! Everything in factsieve that walks over text. Ranges are in bytes until [`offsets`] converts them.

pub mod attribute;
pub mod clean;
mod compare;
pub mod coverage;
pub mod decode;
mod dedup;
pub mod error;
mod exact;
pub mod facts;
pub mod keywords;
mod lexicon;
pub mod markdown;
mod marks;
mod noise;
pub mod offsets;
pub mod rules;
pub mod score;
pub mod select;
pub mod similarity;
pub mod split;
mod standard;
mod table;
mod text;

pub use error::{Error, Result};
pub use exact::Exact;
pub use standard::Standard;
pub use text::Span;
