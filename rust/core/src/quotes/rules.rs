//! The seam between the search for a quote and the decision of what counts as the same words.

use crate::text::Span;

pub trait QuoteRules {
    fn sentences(&self, text: &str) -> Vec<Span>;

    /// Appends the characters that similarity compares, and their byte offsets when asked for.
    fn fold(&self, text: &str, chars: &mut Vec<char>, offsets: Option<&mut Vec<usize>>);

    /// The part of a sentence that similarity compares.
    fn comparable(&self, sentence: &str) -> Span;

    /// Whether difflib's heuristic of ignoring frequent characters applies.
    fn autojunk(&self) -> bool;

    /// Whether every window is weighed, however long the quote and however long that takes.
    fn is_exhaustive(&self) -> bool;

    /// Whether a quote says enough to be looked for.
    fn is_quote(&self, quote: &str) -> bool;

    /// Whether a candidate that looks like the quote also says the same.
    fn agrees(&self, quote: &str, candidate: &str) -> bool;

    /// Whether a quote found verbatim at `found` counts as a sentence of the text.
    fn is_sentence(&self, found: &Span, sentences: &[Span]) -> bool;

    /// The span to report for a quote that was found at `found`, if it stands there.
    fn settle(&self, text: &str, found: Span, quote: &str) -> Option<Span>;
}
