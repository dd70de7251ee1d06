//! Sentences, safe cuts, and the place of each sentence under its heading or table header.

mod cut;
mod layout;
mod sentences;
mod wrap;

pub use cut::{cut, lead_end};
pub use layout::{Layout, Role, Scope, Segment};
pub use sentences::{body, ends_in_title, ends_like_sentence, sentences};
pub use wrap::{block_marker_end, continues};
