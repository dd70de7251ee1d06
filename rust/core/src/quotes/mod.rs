//! Finding the sentence, or the window of a text, that a quote came from.

mod ratio;
mod rules;
mod same_facts;
mod sentences;
mod windows;

pub use rules::QuoteRules;
pub use same_facts::SameFacts;
pub use sentences::SentenceIndex;
pub use windows::WindowIndex;
pub(crate) use windows::verbatim;

use crate::text::Span;

/// Where a quote stands in a text, and difflib's ratio between the two.
#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    pub span: Span,
    pub ratio: f64,
}

fn occurrences(text: &str, quote: &str) -> impl Iterator<Item = Span> {
    // Past this many refusals a quote is a fragment of everything, and more tries would only cost time.
    const MAX_TRIES: usize = 64;
    memchr::memmem::find_iter(text.as_bytes(), quote).take(MAX_TRIES).map(|start| start..start + quote.len())
}
