//! The sentences of a block, with their marks and their plain words.

use super::blocks::{Block, Kind, holds};
use super::pointers::{Form, Found, Target};
use super::{Mark, Pointer, Role, Sentence, cells};
use crate::syntax;
use crate::text::{Span, is_space, skip, trim_span};

/// A longer line in bold is a statement, and no label.
const MAX_LABEL_BYTES: usize = 60;

impl Block {
    /// The spans of its sentences. A row is one, and none ends inside a link or code.
    fn spans(&self, text: &str, pointers: &[Found], formulas: &[Span]) -> Vec<Span> {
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
        let asides: Vec<Span> = (pointers.iter().filter(|pointer| pointer.form == Form::Aside))
            .map(|aside| aside.span.start.max(whole.start)..aside.span.end.min(whole.end))
            .collect();
        for aside in &asides {
            source[aside.start - whole.start..aside.end - whole.start].fill(b' ');
        }
        let mut spans: Vec<Span> = Vec::new();
        for found in syntax::sentences(&String::from_utf8_lossy(&source)) {
            let (start, mut end) = (whole.start + found.start, whole.start + found.end);
            end = holds(formulas, end)
                .or(holds(&self.whole, end))
                .filter(|span| span.start < end)
                .map_or(end, |span| span.end);
            while let Some(aside) = holds(&asides, skip(text, end, is_space)) {
                end = aside.end;
            }
            match spans.last_mut() {
                Some(last) if last.end > start => last.end = end.max(last.end),
                _ => spans.push(start..end - usize::from(text[start..end].ends_with('\\') && end < whole.end)),
            }
        }
        spans
    }

    fn role(&self, sentence: &str) -> Role {
        let is_label = || {
            let inside = sentence.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
            sentence.len() == self.span.len()
                && inside.is_some_and(|inside| {
                    inside.len() <= MAX_LABEL_BYTES && !inside.contains('*') && !syntax::ends_like_sentence(inside)
                })
        };
        match self.kind {
            Kind::Heading(_) => Role::Heading,
            Kind::Row => Role::Row,
            _ if sentence.len() > 2 && sentence.starts_with("$$") && sentence.trim_end().ends_with("$$") => {
                Role::Formula
            }
            Kind::Paragraph if is_label() => Role::Label,
            _ => Role::Text,
        }
    }

    /// `unit` is that of a row's table.
    pub fn sentences(&self, text: &str, unit: &str, found: &mut Vec<Sentence>) {
        let block = &text[self.span.clone()];
        // In prose, "$$" is more often a price band than a formula.
        let dollars: Vec<usize> = if block.starts_with("$$") {
            block.match_indices("$$").map(|(at, _)| self.span.start + at).collect()
        } else {
            Vec::new()
        };
        let formulas: Vec<Span> = dollars.chunks_exact(2).map(|pair| pair[0]..pair[1] + 2).collect();
        let is_open_formula = dollars.len() % 2 == 1;
        let is_comment = self.kind == Kind::Html
            && ["<!--", "<pre", "<script", "<style", "<code"]
                .iter()
                .any(|opener| text[self.span.clone()].trim_start().starts_with(opener));
        // Renderers disagree on whether an indented line after a table is a row or code.
        let may_be_code = self.kind == Kind::Row && text[..self.span.start].ends_with("\n    ");
        let is_prose = matches!(self.kind, Kind::Paragraph | Kind::Item);
        let first = found.len();
        if is_open_formula || is_comment || may_be_code {
            return;
        }
        let mut pointers = self.pointers(text);
        pointers.retain(|pointer| holds(&formulas, pointer.span.start).is_none());
        let mut rest = &pointers[..];
        for span in self.spans(text, &pointers, &formulas).into_iter().filter(|span| !span.is_empty()) {
            let is_entry =
                super::references::entry_number(&text[span.clone()]).is_some() && text[span.clone()].starts_with('[');
            // Text after it could turn a broken table into a real one, or a last line of "1." into a list.
            let last_line = text[span.clone()].rsplit(['\n', '\r']).next().unwrap_or("");
            let is_fragile = last_line.ends_with('|')
                || (last_line.len() < span.len()
                    && !last_line.contains(|c: char| c.is_alphabetic() || c == '%')
                    && syntax::block_marker_end(&format!("{} ", last_line.trim())) > 0);
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|pointer| pointer.span.start < span.end));
            let role = self.role(&text[span.clone()]);
            let is_prose = is_prose && !is_entry && !is_fragile && role != Role::Formula;
            let mut sentence = Sentence { span, role, is_prose, ..Sentence::default() };
            self.read(text, own, &mut sentence);
            if self.kind == Kind::Row && !self.header.is_empty() {
                let words_of = |cell: Span| self.words(text, cell, own, |_, _| {});
                sentence.cells =
                    cells::read(text, sentence.span.clone(), text[self.header.clone()].trim(), unit, words_of);
            }
            match found[first..].last_mut() {
                // Marks on a line of their own belong to the sentence before.
                Some(last) if !sentence.words.contains(char::is_alphanumeric) && !own.is_empty() => {
                    (last.span.end, last.is_cited) = (sentence.span.end, last.is_cited | sentence.is_cited);
                    last.marks.append(&mut sentence.marks);
                    let offset = last.words.len();
                    last.pointers.extend(sentence.pointers.into_iter().map(|pointer| Pointer { offset, ..pointer }));
                }
                _ if !sentence.marks.is_empty() || !sentence.cells.is_empty() => found.push(sentence),
                _ if sentence.words.contains(char::is_alphabetic)
                    && !(is_entry && text[sentence.span.clone()].contains("://")) =>
                {
                    found.push(sentence)
                }
                _ => {}
            }
        }
    }

    fn read(&self, text: &str, own: &[Found], sentence: &mut Sentence) {
        let (span, pointers) = (sentence.span.clone(), &mut sentence.pointers);
        sentence.words = self.words(text, span.clone(), own, |found, offset| {
            let to_pointer = |target: &Target| Pointer { span: found.span.clone(), offset, target: target.clone() };
            pointers.extend(found.targets.iter().map(to_pointer));
        });
        for found in own.iter().filter(|found| found.form != Form::Words) {
            let source = |target: &Target| if let Target::Source(number) = target { Some(*number) } else { None };
            let sources: Vec<u64> = found.targets.iter().filter_map(source).collect();
            if sources.is_empty() {
                let is_bare_address =
                    matches!(found.targets[..], [Target::Address(_)]) && !text[found.span.clone()].contains('[');
                sentence.is_cited |= found.form == Form::Mark || !(found.targets.is_empty() || is_bare_address);
            } else {
                let is_escaped = text[span.start.min(found.span.start)..found.span.start].ends_with('\\');
                sentence.marks.push(Mark { span: found.span.start - usize::from(is_escaped)..found.span.end, sources });
            }
        }
        if self.kind == Kind::Html {
            sentence.words = crate::document::clean(&sentence.words).map(String::from).unwrap_or_default();
            sentence.pointers.iter_mut().for_each(|pointer| pointer.offset = sentence.words.len());
        }
    }

    /// A stretch without its markup and marks. `passing` is told each pointer, and how much of the words precedes its end.
    fn words(
        &self,
        text: &str,
        Span { start, end }: Span,
        own: &[Found],
        mut passing: impl FnMut(&Found, usize),
    ) -> String {
        let is_cell = self.kind == Kind::Row;
        let skipped = if is_cell { own.partition_point(|found| found.span.end <= start) } else { 0 };
        let pointers = own[skipped..].iter().take_while(|found| found.span.start < end).map(|found| {
            let span = &found.span;
            (if found.form == Form::Words { span.end..span.end } else { span.clone() }, Some(found))
        });
        let silent = self.silent[self.silent.partition_point(|span| span.end <= start)..]
            .iter()
            .take_while(|span| span.start < end);
        let mut dropped: Vec<(Span, Option<&Found>)> =
            pointers.chain(silent.map(|span| (span.clone(), None))).collect();
        dropped.sort_by_key(|(span, _)| span.start);
        let (mut words, mut done) = (String::with_capacity(end - start), start);
        for (span, found) in dropped.iter().chain([&(end..end, None)]) {
            let mut kept = &text[done..span.start.clamp(done, end)];
            if found.is_some() && !span.is_empty() && text[span.end..].starts_with([' ', '.', ',', ';', '[']) {
                kept = kept.trim_end_matches(' ');
            }
            // A mark between two numbers must not join them.
            if words.ends_with(|c: char| c.is_ascii_digit()) && kept.starts_with(|c: char| c.is_ascii_digit()) {
                words.push(' ');
            }
            words.extend(kept.split(['*', '[', '`', '\\']));
            done = done.max(span.end).min(end);
            if let Some(found) = found {
                passing(found, words.len());
            }
        }
        words
    }
}
