//! The default rules for quotes: spelling may drift, but figures, directions and negations may not.

use super::QuoteRules;
use crate::compare::{Class, Statement, Token};
use crate::facts::Scanner;
use crate::lang::zh;
use crate::syntax;
use crate::text::lexicon::listed;
use crate::text::{Span, char_at, char_before, is_digit, is_han, is_letter, is_space, narrow, skip_back, trim_span};

/// In letters; a Han character counts as two.
const MIN_QUOTE_LETTERS: usize = 6;

/// So many tokens before a quote may deny it.
const NEGATION_REACH: usize = 6;

/// What a quote is looked for as.
#[derive(Clone, Copy, PartialEq)]
pub enum SameFacts {
    /// Finding it shows that the text says so. It must be more than a scrap, and any negation nearby refuses it.
    Proof,
    /// Someone has read the text and points at it, so only what plainly misquotes it is refused.
    Highlight,
}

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

    fn is_exhaustive(&self) -> bool {
        false
    }

    fn is_quote(&self, quote: &str) -> bool {
        let least = if *self == Self::Proof { MIN_QUOTE_LETTERS } else { 1 };
        let letters = quote.chars().filter(|c| c.is_alphanumeric()).take(MIN_QUOTE_LETTERS);
        letters.map(|c| 1 + usize::from(is_han(c))).sum::<usize>() >= least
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
        // A long word may have widened the span past what was read.
        let clause = &text[from..span.start.max(from)];
        let before = around.tokens.iter().rev().skip_while(|token| token.span().end > clause.len());
        let mut before = before
            .take_while(|token| token.class != Class::Break && !clause[token.span().end..].contains(". "))
            .take(NEGATION_REACH);
        let denied = match self {
            Self::Proof => before.any(|token| token.class == Class::Negation),
            Self::Highlight => {
                let mut quoted = around.tokens.iter().filter(|token| span.contains(&(from + token.span().start)));
                quoted.any(Token::has_content) && is_governed(clause, before)
            }
        };
        let is_verbatim = text[found.clone()] == *quote;
        if *self == Self::Highlight && is_verbatim && !denied {
            return (!splits_number(text, found.start) && !splits_number(text, found.end)).then_some(span);
        }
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
            .or_else(|| whole_sentences().filter(|span| !is_verbatim && agrees(span)))
    }
}

/// Whether a negation among the tokens `before` a quote, nearest first, applies to that quote: it stands right before
/// it, or denies a verb that reports it, as in "no evidence that".
fn is_governed<'a>(clause: &str, before: impl Iterator<Item = &'a Token>) -> bool {
    let opening = clause.trim_end();
    let is_reported = opening.ends_with(" that") || zh::REPORTING_VERBS.iter().any(|verb| opening.ends_with(verb));
    let mut words = before.filter(|token| token.class != Class::Filler && !listed("to yet", &clause[token.span()]));
    let is_negation = |token: &Token| token.class == Class::Negation && !listed("without", &clause[token.span()]);
    if is_reported { words.any(is_negation) } else { words.next().is_some_and(is_negation) }
}

fn splits_number(text: &str, at: usize) -> bool {
    let is_mark = |c: char| matches!(c, '.' | ',');
    let (before, after) = (char_before(text, at), char_at(text, at));
    (is_digit(before) && (is_digit(after) || is_mark(after) && is_digit(char_at(text, at + 1))))
        || (is_digit(after) && is_mark(before) && is_digit(char_before(text, at - 1)))
}
