//! What a rule set supplies to the three pipelines. `Standard` and `Exact` are the two that exist.

use std::borrow::Cow;

use crate::Result;
use crate::deepsearch::blocks::{Block, Paragraph};
use crate::facts::Kind;
use crate::quotes::QuoteRules;
use crate::text::Span;

pub trait RuleSet: CoverageRules + KeywordRules + Sync {
    fn quotes(&self) -> &dyn QuoteRules;

    /// The rules for showing where the quote of a verdict stands.
    fn highlights(&self) -> &dyn QuoteRules;

    /// The score of an exact match that matched nothing.
    fn unmatched_score(&self) -> f64;
}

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

    /// False when it is sure that no block at `positions` repeats an earlier one, and this is quicker to tell.
    fn may_repeat(&self, _blocks: &[Block], _positions: &[usize]) -> bool {
        true
    }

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
