//! Everything in factsieve that walks over text. Ranges are in bytes until [`text::offsets`] converts them.
//!
//! A folder uses only those before it in this order: `text`, `lang`, `syntax`, `facts`, `document`, `compare`,
//! `quotes`, `evidence`, `support`, `deepsearch`.

pub mod compare;
pub mod deepsearch;
pub mod document;
pub mod evidence;
pub mod facts;
mod lang;
pub mod quotes;
pub mod support;
pub mod syntax;
pub mod text;

pub use text::Span;
pub use text::limits::{Error, Result};
