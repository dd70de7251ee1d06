//! The sentences of a block, with their marks and their plain words.

use super::blocks::{Block, Kind};
use super::{Mark, Sentence};
use crate::syntax;
use crate::syntax::marks::{mark_end, source_mark};
use crate::text::{Span, find_bytes, is_space, trim_span};

fn holds(spans: &[Span], at: usize) -> Option<&Span> {
    spans.get(spans.partition_point(|span| span.end <= at)).filter(|span| span.start <= at)
}

impl Block {
    /// The spans of its sentences. A row is one, and none ends inside a link or code.
    fn spans(&self, text: &str) -> Vec<Span> {
        let whole = trim_span(text, self.span.clone(), is_space);
        if matches!(self.kind, Kind::Row | Kind::Heading(_)) {
            return vec![whole];
        }
        let mut source = text[whole.clone()].to_owned().into_bytes();
        // Markup between lines must not look like the start of a new block.
        for span in self.silent.iter().filter(|span| {
            text[..span.start].ends_with(['\n', '\r'])
                && holds(&self.literal, span.start).is_none()
                && span.end <= whole.end
        }) {
            source[span.start - whole.start..span.end - whole.start].fill(b' ');
        }
        let mut spans: Vec<Span> = Vec::new();
        for found in syntax::sentences(&String::from_utf8_lossy(&source)) {
            let (start, mut end) = (whole.start + found.start, whole.start + found.end);
            end = holds(&self.whole, end).filter(|span| span.start < end).map_or(end, |span| span.end);
            match spans.last_mut() {
                Some(last) if last.end > start => last.end = end.max(last.end),
                _ => spans.push(start..end - usize::from(text[start..end].ends_with('\\') && end < whole.end)),
            }
        }
        spans
    }

    pub fn sentences(&self, text: &str, found: &mut Vec<Sentence>, last_number: &mut u64) {
        let is_formula = text[self.span.clone()].starts_with("$$");
        let is_comment = self.kind == Kind::Html
            && ["<!--", "<pre", "<script", "<style", "<code"]
                .iter()
                .any(|opener| text[self.span.clone()].trim_start().starts_with(opener));
        // Renderers disagree on whether an indented line after a table is a row or code.
        let may_be_code = self.kind == Kind::Row && text[..self.span.start].ends_with("\n    ");
        let is_prose = matches!(self.kind, Kind::Paragraph | Kind::Item);
        let first = found.len();
        for span in
            self.spans(text).into_iter().filter(|span| !(is_formula || is_comment || may_be_code || span.is_empty()))
        {
            let is_entry =
                super::references::entry_number(&text[span.clone()]).is_some() && text[span.clone()].starts_with('[');
            // Text after it could turn a broken table into a real one, or a last line of "1." into a list.
            let last_line = text[span.clone()].rsplit(['\n', '\r']).next().unwrap_or("");
            let is_fragile = last_line.ends_with('|')
                || (last_line.len() < span.len()
                    && !last_line.contains(|c: char| c.is_alphabetic() || c == '%')
                    && syntax::block_marker_end(&format!("{} ", last_line.trim())) > 0);
            let mut sentence = Sentence { span, is_prose: is_prose && !is_entry && !is_fragile, ..Sentence::default() };
            self.read_words(text, &mut sentence, last_number);
            match found[first..].last_mut() {
                // Marks on a line of their own belong to the sentence before.
                Some(last)
                    if !sentence.words.contains(char::is_alphanumeric)
                        && (sentence.is_cited || !sentence.marks.is_empty()) =>
                {
                    (last.span.end, last.is_cited) = (sentence.span.end, last.is_cited | sentence.is_cited);
                    last.marks.append(&mut sentence.marks);
                }
                _ if !sentence.marks.is_empty()
                    || (sentence.is_prose && sentence.words.contains(char::is_alphabetic)) =>
                {
                    found.push(sentence)
                }
                _ => {}
            }
        }
    }

    fn read_words(&self, text: &str, sentence: &mut Sentence, last_number: &mut u64) {
        let Span { start, end } = sentence.span;
        let text = &text[..end];
        let mut dropped: Vec<Span> = Vec::new();
        let mut from = start;
        let opener = |a: u8, b: u8, c: u8| {
            (a == b'[')
                | (a == b'(')
                | ((a == 0xe3) & (c == 0x90))
                | ((a == 0xef) & (b == 0xbc) & ((c == 0xbb) | (c == 0x88)))
        };
        while let Some(at) = find_bytes(text, from, opener) {
            from = at + 1;
            // In "doubled![citation:1](note)" the parser sees an image; the writer did not.
            let is_literal = holds(&self.literal, at)
                .is_some_and(|span| span.start + 1 != at || !text[span.start..].starts_with('!'));
            let Some(mark) = mark_end(text, at)
                .filter(|_| !is_literal && holds(&self.silent, at).is_none_or(|span| span.start + 1 == at))
            else {
                continue;
            };
            match source_mark(text, at) {
                Some((_, sources)) => {
                    sentence.marks.push(Mark { span: at - usize::from(text[start..at].ends_with('\\'))..mark, sources })
                }
                None => {
                    let label = text[at..mark].split(['(', ']', '_']).next().unwrap_or("");
                    *last_number = label
                        .split(|c: char| !c.is_ascii_digit())
                        .filter_map(|digits| digits.parse::<u16>().ok())
                        .map(u64::from)
                        .fold(*last_number, u64::max);
                    sentence.is_cited = true;
                }
            }
            dropped.push(at..mark);
            from = mark;
        }
        dropped.extend(
            self.silent[self.silent.partition_point(|span| span.end <= start)..]
                .iter()
                .take_while(|span| span.start < end)
                .cloned(),
        );
        dropped.sort_by_key(|span| span.start);
        let (mut words, mut done) = (String::with_capacity(end - start), start);
        for span in dropped.iter().chain([&(end..end)]) {
            let kept = &text[done..span.start.max(done)];
            // A mark between two numbers must not join them.
            if words.ends_with(|c: char| c.is_ascii_digit()) && kept.starts_with(|c: char| c.is_ascii_digit()) {
                words.push(' ');
            }
            words.extend(kept.split(['*', '[', '`', '\\']));
            done = done.max(span.end).min(end);
        }
        sentence.words = match self.kind {
            _ if sentence.marks.is_empty() => words,
            Kind::Html => crate::document::clean(&words).map(String::from).unwrap_or_default(),
            Kind::Row if !self.header.is_empty() => with_header(&words, text[self.header.clone()].trim()),
            _ => words,
        };
    }
}

/// A row as a claim: each value after the name of its column.
fn with_header(row: &str, header: &str) -> String {
    let mut names = crate::syntax::table::cells(header)
        .map(|cell| &header[cell])
        .map(|name| &name[..name.floor_char_boundary(100)]);
    let cells = crate::syntax::table::cells(row)
        .enumerate()
        .map(|(at, cell)| [names.next().filter(|_| at > 0).unwrap_or(""), &row[cell]].join(" "));
    cells.collect::<Vec<_>>().join(" ")
}
