//! The rules that give DeepSearch 0.1.11's output byte for byte, faults included.
//!
//! Its patterns need look-around and backtracking, so they are written out here as linear scans.

mod anchors;
mod clean;
mod dedup;
mod names;
mod numbers;
mod screen;
mod split;

use std::borrow::Cow;

use crate::Result;
use crate::deepsearch::blocks::{Block, Paragraph};
use crate::deepsearch::rules::{CoverageRules, KeywordRules, RuleSet};
use crate::facts::Kind;
use crate::quotes::QuoteRules;
use crate::text::offsets::{byte_offset, char_count, slice_len};
use crate::text::{Span, find_bytes, is_han, limits, normalize};

pub struct Exact;

impl CoverageRules for Exact {
    fn clean<'a>(&self, text: &'a str) -> Result<Cow<'a, str>> {
        limits::check_size(text)?;
        Ok(clean::clean(text))
    }

    fn cut(&self, text: &str, max_chars: usize) -> usize {
        byte_offset(text, max_chars)
    }

    fn lead_end(&self, cleaned: &str, max_chars: usize) -> usize {
        self.cut(cleaned, max_chars)
    }

    fn paragraphs<'a>(&self, cleaned: &'a str) -> Vec<Paragraph<'a>> {
        split::paragraphs(cleaned)
    }

    fn is_noise(&self, paragraph: &str, chars: usize, _anchors: &[(Kind, Span)]) -> bool {
        split::is_noise(paragraph, chars)
    }

    fn anchors(&self, text: &str, found: &mut Vec<(Kind, Span)>) {
        anchors::scan(text, found);
    }

    fn repeats(&self, blocks: &[Block]) -> Vec<bool> {
        dedup::repeats(blocks)
    }

    fn may_repeat(&self, blocks: &[Block], positions: &[usize]) -> bool {
        dedup::may_repeat(blocks, positions)
    }

    fn normalize(&self, text: &str) -> String {
        normalize(text, |_| false)
    }
}

impl KeywordRules for Exact {
    fn readable<'a>(&self, text: &'a str) -> Result<Cow<'a, str>> {
        limits::check_size(text)?;
        Ok(text.into())
    }

    fn window_sentences(&self, block: &str) -> Vec<Span> {
        split::window_sentences(block)
    }

    fn needs_space(&self, sentence: &str) -> bool {
        find_bytes(sentence, 0, |a, _, _| a >= 0xe3).is_none_or(|at| !sentence[at..].chars().any(is_han))
    }

    fn overlong_table<'a>(&self, table: &'a str, max_chars: isize) -> &'a str {
        &table[..byte_offset(table, slice_len(char_count(table), max_chars))]
    }
}

impl QuoteRules for Exact {
    fn sentences(&self, text: &str) -> Vec<Span> {
        split::report_sentences(text)
    }

    fn fold(&self, text: &str, chars: &mut Vec<char>, offsets: Option<&mut Vec<usize>>) {
        chars.extend(text.chars());
        if let Some(offsets) = offsets {
            offsets.extend(text.char_indices().map(|(at, _)| at));
        }
    }

    fn comparable(&self, sentence: &str) -> Span {
        0..sentence.len()
    }

    fn autojunk(&self) -> bool {
        true
    }

    fn is_exhaustive(&self) -> bool {
        true
    }

    fn is_quote(&self, _quote: &str) -> bool {
        true
    }

    fn agrees(&self, _quote: &str, _candidate: &str) -> bool {
        true
    }

    fn is_sentence(&self, _found: &Span, _sentences: &[Span]) -> bool {
        true
    }

    fn settle(&self, _text: &str, found: Span, _quote: &str) -> Option<Span> {
        Some(found)
    }
}

impl RuleSet for Exact {
    fn quotes(&self) -> &dyn QuoteRules {
        self
    }

    fn highlights(&self) -> &dyn QuoteRules {
        self
    }

    fn unmatched_score(&self) -> f64 {
        super::fragments::EXACT_FLOOR
    }
}
