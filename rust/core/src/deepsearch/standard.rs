//! The default rules: the shared cleaner, splitter, scanner and comparison, fitted to the pipelines.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::blocks::{Block, Paragraph};
use super::rules::{CoverageRules, KeywordRules, RuleSet};
use super::tables;
use crate::compare::fingerprint;
use crate::document::{self, Layout, Role};
use crate::evidence::noise;
use crate::facts::{Kind, Scanner};
use crate::quotes::{QuoteRules, SameFacts};
use crate::text::offsets::char_count;
use crate::text::{Span, is_digit, is_space, normalize, skip};
use crate::{Result, syntax};

pub struct Standard;

impl CoverageRules for Standard {
    fn clean<'a>(&self, text: &'a str) -> Result<Cow<'a, str>> {
        document::clean(text)
    }

    fn cut(&self, text: &str, max_chars: usize) -> usize {
        document::cut(Scanner::standard(), text, max_chars)
    }

    fn lead_end(&self, cleaned: &str, max_chars: usize) -> usize {
        document::lead_end(Scanner::standard(), cleaned, max_chars)
    }

    fn paragraphs<'a>(&self, cleaned: &'a str) -> Vec<Paragraph<'a>> {
        let layout = Layout::of(Scanner::standard(), cleaned);
        let mut paragraphs = Vec::new();
        for run in layout.segments.chunk_by(|a, b| a.role == Role::Row && b.role == Role::Row && a.scope == b.scope) {
            let (scope, text) = (layout.scope(&run[0]), &cleaned[run[0].span()]);
            let heading = &cleaned[scope.dated_heading.clone()];
            match run[0].role {
                Role::Sentence => paragraphs.push(Paragraph { heading, ..Paragraph::new(text) }),
                // A heading keeps its place, so that no block is merged across it.
                Role::Context => paragraphs.extend((!text.starts_with('|')).then(|| Paragraph::new(""))),
                Role::Row => {
                    let above = [&cleaned[scope.unit_line.clone()], &cleaned[scope.header.clone()]].join("\n");
                    let room = tables::PIECE_CHARS.max(2 * char_count(&above));
                    let pieces = tables::pieces(char_count(&above), run.iter().map(|row| &cleaned[row.span()]), room);
                    let under_header = |rows: String| [above.trim(), &rows].concat().trim_start().to_owned();
                    paragraphs.extend(pieces.map(|rows| Paragraph { heading, ..Paragraph::new(under_header(rows)) }));
                }
            }
        }
        paragraphs
    }

    fn is_noise(&self, paragraph: &str, chars: usize, anchors: &[(Kind, Span)]) -> bool {
        noise::is_noise(paragraph, chars, anchors) || crate::syntax::is_boilerplate(paragraph)
    }

    fn anchors(&self, text: &str, found: &mut Vec<(Kind, Span)>) {
        Scanner::standard().scan(text, |fact| found.extend((!fact.is_weak()).then_some((fact.kind, fact.span))));
    }

    fn repeats(&self, blocks: &[Block]) -> Vec<bool> {
        let fingerprint = |text| fingerprint(Scanner::standard(), text);
        // Blocks that end differently are different, which spares reading the rest of most.
        let endings: Vec<u64> =
            blocks.iter().map(|block| fingerprint(block.text.rsplit('\n').next().unwrap_or(""))).collect();
        let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
        endings.iter().for_each(|&ending| *counts.entry(ending).or_default() += 1);
        let mut seen = FxHashSet::default();
        blocks
            .iter()
            .zip(endings)
            .map(|(block, ending)| counts[&ending] > 1 && !seen.insert(fingerprint(&block.text)))
            .collect()
    }

    /// NFKC would turn 10² into 102.
    fn normalize(&self, text: &str) -> String {
        normalize(text, |c| c.is_numeric() && !is_digit(c))
    }
}

impl KeywordRules for Standard {
    fn readable<'a>(&self, text: &'a str) -> Result<Cow<'a, str>> {
        document::clean(text)
    }

    /// Each sentence takes the white space after it along, so joining them restores the text.
    fn window_sentences(&self, block: &str) -> Vec<Span> {
        syntax::sentences(block).into_iter().map(|span| span.start..skip(block, span.end, is_space)).collect()
    }

    fn needs_space(&self, _sentence: &str) -> bool {
        false
    }

    fn overlong_table<'a>(&self, table: &'a str, _max_chars: isize) -> &'a str {
        table
    }
}

impl RuleSet for Standard {
    fn quotes(&self) -> &dyn QuoteRules {
        &SameFacts::Proof
    }

    fn highlights(&self) -> &dyn QuoteRules {
        &SameFacts::Highlight
    }

    fn unmatched_score(&self) -> f64 {
        0.0
    }
}
