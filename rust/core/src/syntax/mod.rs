//! Where sentences, citation marks and table cells begin and end. Nothing here knows what the words mean.

pub mod addresses;
mod edges;
mod injection;
pub mod marks;
mod notices;
mod sentences;
pub(crate) mod table;
mod wrap;

pub(crate) use edges::{block_marker_end, body, ends_in_title, ends_like_sentence};
pub use injection::addresses_checker;
pub use notices::{is_boilerplate, is_call_to_action, is_signpost};
pub use sentences::sentences;
pub(crate) use sentences::split_block;
pub(crate) use wrap::continues;
