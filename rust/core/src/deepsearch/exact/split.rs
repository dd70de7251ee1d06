//! DeepSearch's three ways of splitting sentences, and its noise filter.

use std::rc::Rc;
use std::sync::LazyLock;

use regex::Regex;

use crate::deepsearch::blocks::{Header, Paragraph};
use crate::deepsearch::tables;
use crate::text::offsets::{byte_offset, char_count};
use crate::text::{Span, byte_at, char_at, find_bytes, is_decimal, is_space, line_spans, pattern, skip, trim_span};

/// The trimmed pieces of `text`, empty ones included. `ends` hears of each mark and of the offset after it.
fn pieces(text: &str, ends: impl Fn(char, usize) -> bool) -> Vec<Span> {
    let mark = |a: u8, b: u8, c: u8| {
        ((a == b'.') & (b.wrapping_sub(b'0') > 9))
            | (a == b'!')
            | (a == b'?')
            | (a == b';')
            | (a == b'\n')
            | ((a == 0xe3) & (b == 0x80) & (c == 0x82))
            | ((a == 0xef) & (b == 0xbc) & ((c == 0x81) | (c == 0x9f) | (c == 0x9b)))
    };
    let mut spans = Vec::with_capacity(8);
    let (mut start, mut from) = (0, 0);
    while let Some(at) = find_bytes(text, from, mark) {
        let c = char_at(text, at);
        from = at + c.len_utf8();
        if matches!(c, '。' | '！' | '？' | '!' | '?') || ends(c, from) {
            spans.push(trim_span(text, start..from, is_space));
            start = from;
        }
    }
    spans.extend(Some(trim_span(text, start..text.len(), is_space)).filter(|rest| !rest.is_empty()));
    spans
}

pub fn report_sentences(text: &str) -> Vec<Span> {
    pieces(text, |mark, _| mark != '.')
}

pub fn window_sentences(block: &str) -> Vec<Span> {
    pieces(block, |mark, after| {
        mark == '.'
            && is_space(char_at(block, after))
            && byte_at(block, skip(block, after, is_space)).is_ascii_uppercase()
    })
}

pub fn paragraphs(text: &str) -> Vec<Paragraph<'_>> {
    let lines: Vec<&str> = line_spans(text).map(|line| text[line].trim_matches(is_space)).collect();
    let mut paragraphs = Vec::with_capacity(text.len() / 100);
    for group in lines.chunk_by(|a, b| a.starts_with('|') && b.starts_with('|')) {
        let line = group[0];
        if !line.starts_with('|') {
            let sentences = pieces(line, |mark, after| mark == '.' && is_space(char_at(line, after)));
            paragraphs.extend(sentences.into_iter().map(|span| Paragraph::new(&line[span])));
            continue;
        }
        let mut block = group.join("\n");
        if tables::is_table(&block) {
            if let Some((header, pieces)) = tables::split(&block, tables::PIECE_CHARS) {
                let header = Rc::new(scanned(header));
                paragraphs
                    .extend(pieces.map(|rows| Paragraph { header: Some(header.clone()), ..Paragraph::new(rows) }));
                continue;
            }
            block.truncate(byte_offset(&block, tables::PIECE_CHARS));
        }
        paragraphs.push(Paragraph::new(block));
    }
    paragraphs
}

/// No pattern reaches from a table's rule into its first row, so their facts can be counted apart.
fn scanned(header: &str) -> Header {
    let (mut found, mut counts) = (Vec::new(), [0; 5]);
    super::anchors::scan(header, &mut found);
    found.iter().for_each(|(kind, _)| counts[*kind as usize] += 1);
    Header { text: header.to_owned(), chars: char_count(header), counts }
}

/// Its navigation words are all shorter than ten characters, so the length test covers them.
pub fn is_noise(paragraph: &str, chars: usize) -> bool {
    let text = paragraph.trim_end_matches(is_space);
    let chars = chars - char_count(&paragraph[text.len()..]);
    let hashes = skip(text, 0, |c| c == '#');
    let pipes = bytecount::count(text.as_bytes(), b'|');
    chars < 10
        || ((1..=6).contains(&hashes) && is_space(char_at(text, hashes)))
        || (pipes >= 2 && chars - pipes <= 80 && !text.chars().any(is_decimal))
        || is_only_citations(text)
}

fn is_only_citations(text: &str) -> bool {
    const ENOUGH: usize = 6;
    static CITATION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\[[\s\x1c-\x1f]*\d+[\s\x1c-\x1f]*\]|https?://[^\s\x1c-\x1f，,。；;）)]+"));
    let opening = text.char_indices().take_while(|&(at, c)| c != '[' && !(c == 'h' && text[at..].starts_with("http")));
    if opening.skip(ENOUGH - 1).any(|(_, c)| !is_space(c)) {
        return false;
    }
    char_count(CITATION.replace_all(text, "").trim_matches(is_space)) < ENOUGH
}
