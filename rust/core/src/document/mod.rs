//! Bytes, HTML or Markdown as the text that a reader sees, and that text as sentences under their headings.

mod clean;
mod cut;
mod decode;
mod html;
mod layout;
pub mod report;

pub use clean::{Visible, clean, is_invisible, plain_characters, visible_text};
pub use cut::{cut, lead_end};
pub use decode::decode;
pub use layout::{Layout, Role, Scope, Segment};
