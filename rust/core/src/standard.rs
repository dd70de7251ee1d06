//! The default rules: the shared cleaner, splitter, scanner and comparison, fitted to the pipelines.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compare::{Class, Statement};
use crate::coverage::{Block, Paragraph};
use crate::facts::Scanner;
use crate::offsets::char_count;
use crate::rules::{CoverageRules, KeywordRules, QuoteRules};
use crate::score::Kind;
use crate::split::{self, Layout, Role};
use crate::text::{
    Span, char_at, char_before, is_digit, is_han, is_letter, is_space, narrow, skip, skip_back, trim_span,
};
use crate::{Result, clean, dedup, noise, table};

/// In letters; a Han character counts as two.
const MIN_QUOTE_LETTERS: usize = 6;

pub struct Standard;

impl CoverageRules for Standard {
    fn clean<'a>(&self, text: &'a str) -> Result<Cow<'a, str>> {
        clean::clean(text)
    }

    fn cut(&self, text: &str, max_chars: usize) -> usize {
        split::cut(Scanner::standard(), text, max_chars)
    }

    fn lead_end(&self, cleaned: &str, max_chars: usize) -> usize {
        split::lead_end(Scanner::standard(), cleaned, max_chars)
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
                    let room = table::PIECE_CHARS.max(2 * char_count(&above));
                    let pieces = table::pieces(char_count(&above), run.iter().map(|row| &cleaned[row.span()]), room);
                    let under_header = |rows: String| [above.trim(), &rows].concat().trim_start().to_owned();
                    paragraphs.extend(pieces.map(|rows| Paragraph { heading, ..Paragraph::new(under_header(rows)) }));
                }
            }
        }
        paragraphs
    }

    fn is_noise(&self, paragraph: &str, chars: usize, anchors: &[(Kind, Span)]) -> bool {
        noise::is_noise(paragraph, chars, anchors) || noise::is_boilerplate(paragraph)
    }

    fn anchors(&self, text: &str, found: &mut Vec<(Kind, Span)>) {
        Scanner::standard().scan(text, |fact| found.extend((!fact.is_weak()).then_some((fact.kind, fact.span))));
    }

    fn repeats(&self, blocks: &[Block]) -> Vec<bool> {
        let fingerprint = |text| dedup::fingerprint(Scanner::standard(), text);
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
        dedup::normalize(text, |c| c.is_numeric() && !is_digit(c))
    }
}

impl KeywordRules for Standard {
    fn readable<'a>(&self, text: &'a str) -> Result<Cow<'a, str>> {
        clean::clean(text)
    }

    /// Each sentence takes the white space after it along, so joining them restores the text.
    fn window_sentences(&self, block: &str) -> Vec<Span> {
        split::sentences(block).into_iter().map(|span| span.start..skip(block, span.end, is_space)).collect()
    }

    fn needs_space(&self, _sentence: &str) -> bool {
        false
    }

    fn overlong_table<'a>(&self, table: &'a str, _max_chars: isize) -> &'a str {
        table
    }
}

impl QuoteRules for Standard {
    /// Models quote the parts of a Chinese sentence between its semicolons as sentences.
    fn sentences(&self, text: &str) -> Vec<Span> {
        let mut parts = Vec::new();
        for mut sentence in split::sentences(text) {
            while let Some(at) = memchr::memmem::find(&text.as_bytes()[sentence.clone()], "；".as_bytes()) {
                let mut end = sentence.start + at + '；'.len_utf8();
                while let Some(mark_end) = crate::marks::mark_end(&text[..sentence.end], end) {
                    end = mark_end;
                }
                parts.push(sentence.start..end);
                sentence = trim_span(text, end..sentence.end, is_space);
            }
            parts.extend((!sentence.is_empty()).then_some(sentence));
        }
        parts
    }

    fn fold(&self, text: &str, chars: &mut Vec<char>, mut offsets: Option<&mut Vec<usize>>) {
        for (at, c) in text.char_indices() {
            let folded = match c {
                'a'..='z' | '\u{4e00}'..='\u{9fff}' => c,
                '*' | '_' | '`' => continue,
                '。' => '.',
                '、' => ',',
                '“' | '”' | '「' | '」' => '"',
                '‘' | '’' => '\'',
                '【' => '[',
                '】' => ']',
                '–' | '—' => '-',
                _ if is_space(c) => continue,
                _ => narrow(c).to_ascii_lowercase(),
            };
            chars.push(folded);
            if let Some(offsets) = &mut offsets {
                offsets.push(at);
            }
        }
    }

    fn comparable(&self, sentence: &str) -> Span {
        split::body(sentence)
    }

    fn autojunk(&self) -> bool {
        false
    }

    fn is_quote(&self, quote: &str) -> bool {
        let letters = quote.chars().filter(|c| c.is_alphanumeric()).take(MIN_QUOTE_LETTERS);
        letters.map(|c| 1 + usize::from(is_han(c))).sum::<usize>() >= MIN_QUOTE_LETTERS
    }

    fn agrees(&self, quote: &str, candidate: &str) -> bool {
        let statement = |text: &str| Statement::of(Scanner::standard(), &text[split::body(text)]);
        statement(quote).says_the_same(&statement(candidate))
    }

    fn is_sentence(&self, found: &Span, sentences: &[Span]) -> bool {
        sentences.binary_search_by_key(&found.start, |span| span.start).is_ok()
            && sentences.binary_search_by_key(&found.end, |span| span.end).is_ok()
    }

    /// Widens the span to whole words and figures, and refuses it when its clause denies it.
    fn settle(&self, text: &str, found: Span, quote: &str) -> Option<Span> {
        const REACH: usize = 60;
        let in_clause = |c: &char| !matches!(narrow(*c), ';' | '!' | '?' | '。' | '\n') && *c != '，';
        let from = found.start
            - text[..found.start].chars().rev().take(REACH).take_while(in_clause).map(char::len_utf8).sum::<usize>();
        let to =
            found.end + text[found.end..].chars().take(REACH).take_while(in_clause).map(char::len_utf8).sum::<usize>();
        let around = Statement::of(Scanner::standard(), &text[from..to]);
        let mut span = found.clone();
        for token in around.tokens.iter().filter(|token| token.class != Class::Han || token.concept.is_some()) {
            let (start, end) = (from + token.span().start, from + token.span().end);
            if start < found.end && end > found.start {
                span = span.start.min(start)..span.end.max(end);
            }
        }
        if is_letter(char_before(text, span.start)) && is_letter(char_at(text, span.start)) {
            span.start = skip_back(text, span.start, is_letter);
        }
        let before = around.tokens.iter().rev().skip_while(|token| from + token.span().end > span.start);
        let denied = before
            .take_while(|token| {
                token.class != Class::Break && !text[from + token.span().end..span.start].contains(". ")
            })
            .take(6)
            .any(|token| token.class == Class::Negation);
        // A window is as long as the quote, so it can take in a figure of the next sentence, or stop short of its own.
        let whole_sentences = || {
            let mostly_inside = |sentence: &Span| {
                3 * sentence.end.min(found.end).saturating_sub(sentence.start.max(found.start)) >= 2 * sentence.len()
            };
            let mut inside = split::sentences(&text[from..to])
                .into_iter()
                .map(|span| from + span.start..from + span.end)
                .filter(mostly_inside);
            inside.next().map(|first| first.start..inside.next_back().unwrap_or(first).end)
        };
        let agrees = |span: &Span| self.agrees(quote, &text[span.clone()]);
        Some(span)
            .filter(|span| !denied && agrees(span))
            .or_else(|| whole_sentences().filter(|span| text[found.clone()] != *quote && agrees(span)))
    }

    fn unmatched_score(&self) -> f64 {
        0.0
    }
}
