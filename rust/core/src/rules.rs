//! What a rule set supplies to the three pipelines. `Standard` and `Exact` are the two that exist.

use std::borrow::Cow;

use crate::Result;
use crate::coverage::{Block, Paragraph};
use crate::score::Kind;
use crate::text::Span;

pub trait RuleSet: CoverageRules + KeywordRules + QuoteRules + Sync {}

impl<T: CoverageRules + KeywordRules + QuoteRules + Sync> RuleSet for T {}

pub trait CoverageRules {
    fn clean<'a>(&self, text: &'a str) -> Result<Cow<'a, str>>;

    /// Where `text` ends when it may keep at most `max_chars` characters.
    fn cut(&self, text: &str, max_chars: usize) -> usize;

    /// Where the lead of a cleaned document ends and its tail begins.
    fn lead_end(&self, cleaned: &str, max_chars: usize) -> usize;

    fn paragraphs<'a>(&self, cleaned: &'a str) -> Vec<Paragraph<'a>>;

    fn is_noise(&self, paragraph: &str, chars: usize, anchors: &[(Kind, Span)]) -> bool;

    /// Appends the facts of `text` to `found`.
    fn anchors(&self, text: &str, found: &mut Vec<(Kind, Span)>);

    /// For each block, whether it repeats an earlier one.
    fn repeats(&self, blocks: &[Block]) -> Vec<bool>;

    /// The form in which two texts count as copies.
    fn normalize(&self, text: &str) -> String;
}

pub trait KeywordRules {
    /// The text that windows are cut from.
    fn readable<'a>(&self, text: &'a str) -> Result<Cow<'a, str>>;

    fn window_sentences(&self, block: &str) -> Vec<Span>;

    /// Whether a window that holds this sentence needs spaces put between its sentences.
    fn needs_space(&self, sentence: &str) -> bool;

    /// What is kept of a table whose header alone fills a window.
    fn overlong_table<'a>(&self, table: &'a str, max_chars: isize) -> &'a str;
}

pub trait QuoteRules {
    fn sentences(&self, text: &str) -> Vec<Span>;

    /// Appends the characters that similarity compares, and their byte offsets when asked for.
    fn fold(&self, text: &str, chars: &mut Vec<char>, offsets: Option<&mut Vec<usize>>);

    /// The part of a sentence that similarity compares.
    fn comparable(&self, sentence: &str) -> Span;

    /// Whether difflib's heuristic of ignoring frequent characters applies.
    fn autojunk(&self) -> bool;

    /// Whether a quote says enough to be looked for.
    fn is_quote(&self, quote: &str) -> bool;

    /// Whether a candidate that looks like the quote also says the same.
    fn agrees(&self, quote: &str, candidate: &str) -> bool;

    /// Whether a quote found verbatim at `found` counts as a sentence of the text.
    fn is_sentence(&self, found: &Span, sentences: &[Span]) -> bool;

    /// The span to report for a quote that was found at `found`, if it stands there.
    fn settle(&self, text: &str, found: Span, quote: &str) -> Option<Span>;

    /// The score of an exact match that matched nothing.
    fn unmatched_score(&self) -> f64;
}
