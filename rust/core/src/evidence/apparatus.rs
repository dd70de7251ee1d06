//! What surrounds a text's findings and is full of figures: references, footnote links, captions and contact details.

use std::sync::LazyLock;

use regex::Regex;

use super::candidate::Document;
use crate::document::Segment;
use crate::document::report::is_reference_heading;
use crate::lang::{en, zh};
use crate::syntax::{is_boilerplate, is_call_to_action};
use crate::text::pattern;

/// A longer paragraph is prose, whatever it cites.
const MAX_ENTRY_BYTES: usize = 600;
/// A label of contact details ends within so many bytes of its line's start.
const CONTACT_REACH: usize = 75;

pub fn is_apparatus(document: &Document, segment: &Segment) -> bool {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| pattern(&[en::APPARATUS, zh::APPARATUS].concat().join("|")));
    let (text, span) = (&*document.text, segment.span());
    let near = text.floor_char_boundary(span.start.saturating_sub(MAX_ENTRY_BYTES));
    let start = memchr::memrchr(b'\n', &text.as_bytes()[near..span.start]).map_or(near, |at| near + at + 1);
    let rest = &text[span.end..text.floor_char_boundary(span.end + MAX_ENTRY_BYTES)];
    let line = &text[start..span.end + memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())];
    let heading = &text[document.layout.scope(segment).heading.clone()];
    is_boilerplate(&text[span.clone()])
        || is_call_to_action(&text[span])
        || (!heading.is_empty() && is_reference_heading(heading))
        || (line.len() <= MAX_ENTRY_BYTES && !line.starts_with('|') && (ENTRY.is_match(line) || is_contact(line)))
}

/// As one of the patterns, its reach would multiply the states of their automaton past what the cache holds.
fn is_contact(line: &str) -> bool {
    let opening = &line[..line.floor_char_boundary(CONTACT_REACH)];
    let is_label =
        |colon: usize| en::CONTACT_LABELS.iter().chain(zh::CONTACT_LABELS).any(|label| line[..colon].ends_with(label));
    memchr::memchr2_iter(b':', 0xef, opening.as_bytes()).any(|at| line[at..].starts_with([':', '：']) && is_label(at))
}
