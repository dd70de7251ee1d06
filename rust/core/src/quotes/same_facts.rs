//! The default rules for quotes: spelling may drift, but figures, directions and negations may not.

use super::QuoteRules;
use crate::compare::{Class, Statement};
use crate::facts::Scanner;
use crate::syntax;
use crate::text::{Span, char_at, char_before, is_han, is_letter, is_space, narrow, skip_back, trim_span};

/// In letters; a Han character counts as two.
const MIN_QUOTE_LETTERS: usize = 6;

pub struct SameFacts;

impl QuoteRules for SameFacts {
    /// Models quote the parts of a Chinese sentence between its semicolons as sentences.
    fn sentences(&self, text: &str) -> Vec<Span> {
        let mut parts = Vec::new();
        for mut sentence in syntax::sentences(text) {
            while let Some(at) = memchr::memmem::find(&text.as_bytes()[sentence.clone()], "；".as_bytes()) {
                let mut end = sentence.start + at + '；'.len_utf8();
                while let Some(mark_end) = syntax::marks::mark_end(&text[..sentence.end], end) {
                    end = mark_end;
                }
                parts.push(sentence.start..end);
                sentence = trim_span(text, end..sentence.end, is_space);
            }
            if !sentence.is_empty() {
                parts.push(sentence);
            }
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
        syntax::body(sentence)
    }

    fn autojunk(&self) -> bool {
        false
    }

    fn is_quote(&self, quote: &str) -> bool {
        let letters = quote.chars().filter(|c| c.is_alphanumeric()).take(MIN_QUOTE_LETTERS);
        letters.map(|c| 1 + usize::from(is_han(c))).sum::<usize>() >= MIN_QUOTE_LETTERS
    }

    fn agrees(&self, quote: &str, candidate: &str) -> bool {
        let statement = |text: &str| Statement::of(Scanner::standard(), &text[syntax::body(text)]);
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
            let mut inside = syntax::sentences(&text[from..to])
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
}
