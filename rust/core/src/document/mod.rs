//! Bytes, HTML or Markdown as the text that a reader sees, and that text as sentences under their headings.

mod clean;
mod cut;
mod decode;
mod html;
mod layout;
pub mod report;

pub use clean::{Visible, clean, is_invisible, plain_characters, read, visible_text};
pub use cut::{cut, lead_end};
pub use decode::decode;
pub use html::Metadata;
pub use layout::{Layout, Role, Scope, Segment};
