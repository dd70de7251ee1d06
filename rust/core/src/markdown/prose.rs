//! The blocks of running text in a report, and their sentences.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::{Mark, Sentence};
use crate::marks::{mark_end, source_mark};
use crate::split;
use crate::text::{Span, find_bytes, is_space, trim_span};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Paragraph,
    Item,
    Heading(usize),
    Row,
    Html,
}

pub struct Block {
    pub kind: Kind,
    pub span: Span,
    /// Markup that says nothing: link targets, tags, images, and the `>` between quoted lines.
    silent: Vec<Span>,
    /// Code, math and tags, in which a mark is only text.
    literal: Vec<Span>,
    /// Links, code and tags, which nothing may be put inside. They do not overlap.
    whole: Vec<Span>,
    /// The header of a row's table.
    header: Span,
    after_break: bool,
}

pub struct Parsed {
    pub blocks: Vec<Block>,
    pub end: usize,
    /// The highest number that labels a footnote or a link definition.
    pub last_label: u64,
}

pub fn parse(text: &str) -> Parsed {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    // A byte-order mark would keep the first line from being a heading.
    let skipped = text.len() - text.trim_start_matches('\u{feff}').len();
    let parser = Parser::new_ext(&text[skipped..], options);
    let last_label = parser
        .reference_definitions()
        .iter()
        .filter_map(|(label, _)| label.parse::<u16>().ok())
        .max()
        .unwrap_or(0)
        .into();
    let mut parsed = Parsed { blocks: Vec::new(), end: text.len(), last_label };
    // The kind of the block being read, whether it has begun, and the depth of blocks that hold no claims.
    let (mut kind, mut begun, mut muted, mut depth) = (Kind::Paragraph, false, 0, 0);
    let mut header = 0..0;
    let mut link: Option<Span> = None;
    for (event, span) in
        parser.into_offset_iter().map(|(event, span)| (event, span.start + skipped..span.end + skipped))
    {
        if let Event::Start(tag) = &event
            && depth == 0
            && is_left_open(tag, &text[span.clone()])
        {
            parsed.end = text[..span.start].rfind('\n').map_or(skipped, |at| at + 1);
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        let is_inline = match &event {
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }) => true,
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image) => true,
            Event::Start(Tag::TableCell) | Event::End(TagEnd::TableCell) | Event::TaskListMarker(_) => continue,
            Event::Start(_) | Event::End(_) | Event::Rule => false,
            _ => true,
        };
        if !is_inline {
            begun = false;
            match event {
                Event::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_)) => muted += 1,
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    parsed.last_label = parsed.last_label.max(label.parse::<u16>().map_or(0, u64::from));
                    muted += 1;
                }
                Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_) | TagEnd::FootnoteDefinition) => muted -= 1,
                Event::Start(Tag::Heading { level, .. }) => kind = Kind::Heading(level as usize),
                Event::Start(Tag::Item) => kind = Kind::Item,
                Event::Start(Tag::TableHead) => (kind, header) = (Kind::Row, span),
                Event::Start(Tag::TableRow) => kind = Kind::Row,
                Event::Start(Tag::HtmlBlock) => kind = Kind::Html,
                Event::End(_) => kind = Kind::Paragraph,
                _ => {}
            }
            continue;
        } else if muted > 0 {
            continue;
        }
        if !std::mem::replace(&mut begun, true) {
            // A row matters only for its marks.
            parsed.blocks.pop_if(|last| {
                last.kind == Kind::Row && !text[last.span.clone()].contains(['[', '【', '［', '(', '（'])
            });
            // The parser leaves the backslash of an escape out of its text.
            let start = span.start - usize::from(text[..span.start].ends_with('\\'));
            let header = if kind == Kind::Row && !header.contains(&start) { header.clone() } else { 0..0 };
            parsed.blocks.push(Block {
                kind,
                span: start..start,
                silent: Vec::new(),
                literal: Vec::new(),
                whole: Vec::new(),
                header,
                after_break: false,
            });
        }
        if let Some(block) = parsed.blocks.last_mut() {
            block.add(text, &event, span, &mut link);
        }
    }
    parsed
}

fn is_left_open(tag: &Tag, block: &str) -> bool {
    match tag {
        Tag::CodeBlock(CodeBlockKind::Fenced(_)) => {
            let fence = &block[..block.len() - block.trim_start_matches(&block[..block.ceil_char_boundary(1)]).len()];
            let last = block.trim_end().rsplit_once(['\n', '\r']).map_or("", |(_, line)| line);
            !(last.trim_start().starts_with(fence)
                && last.trim().bytes().all(|byte| byte == fence.as_bytes()[0])
                && !last.starts_with("    ")
                && !last.starts_with('\t'))
        }
        Tag::HtmlBlock => {
            let lower = block.trim_start().to_ascii_lowercase();
            let closers = [
                ("<!--", "-->"),
                ("<script", "</script>"),
                ("<style", "</style>"),
                ("<pre", "</pre>"),
                ("<textarea", "</textarea>"),
                ("<?", "?>"),
                ("<![", "]]>"),
                ("<!", ">"),
            ];
            closers
                .iter()
                .find(|(opener, _)| lower.starts_with(opener))
                .is_some_and(|(_, closer)| !lower.contains(closer))
        }
        _ => false,
    }
}

fn holds(spans: &[Span], at: usize) -> Option<&Span> {
    spans.get(spans.partition_point(|span| span.end <= at)).filter(|span| span.start <= at)
}

fn push_apart(spans: &mut Vec<Span>, span: Span) {
    if spans.last().is_none_or(|last| last.end <= span.start) && !span.is_empty() {
        spans.push(span);
    }
}

impl Block {
    /// `link` is the open link's words so far.
    fn add(&mut self, text: &str, event: &Event, span: Span, link: &mut Option<Span>) {
        if std::mem::replace(&mut self.after_break, matches!(event, Event::SoftBreak | Event::HardBreak))
            && self.span.end < span.start
        {
            push_apart(&mut self.silent, self.span.end..span.start - usize::from(text[..span.start].ends_with('\\')));
        }
        match event {
            Event::Start(Tag::Link { .. }) => {
                push_apart(&mut self.whole, span.clone());
                *link = Some(span.start..span.start + 1);
            }
            Event::End(TagEnd::Link) => {
                if let Some(words) = link.take().filter(|words| mark_end(text, words.start).is_none()) {
                    push_apart(&mut self.silent, words.end..span.end);
                }
            }
            Event::Start(Tag::Image { .. }) | Event::InlineHtml(_) | Event::Code(_) => {
                if !matches!(event, Event::Code(_)) {
                    push_apart(&mut self.silent, span.clone());
                }
                push_apart(&mut self.literal, span.clone());
                push_apart(&mut self.whole, span.clone());
            }
            _ => {}
        }
        if let Some(words) = link.as_mut().filter(|_| !matches!(event, Event::Start(Tag::Link { .. }))) {
            words.end = words.end.max(span.end);
        }
        if !matches!(event, Event::Start(_)) {
            self.span.end = self.span.end.max(span.end);
        }
    }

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
        for found in split::sentences(&String::from_utf8_lossy(&source)) {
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
            self.spans(text).into_iter().filter(|span| !(is_formula || is_comment || may_be_code) && !span.is_empty())
        {
            let is_entry =
                super::references::entry_number(&text[span.clone()]).is_some() && text[span.clone()].starts_with('[');
            // Text after it could turn a broken table into a real one, or a last line of "1." into a list.
            let last_line = text[span.clone()].rsplit(['\n', '\r']).next().unwrap_or("");
            let is_fragile = last_line.ends_with('|')
                || (last_line.len() < span.len()
                    && !last_line.contains(|c: char| c.is_alphabetic() || c == '%')
                    && split::block_marker_end(&format!("{} ", last_line.trim())) > 0);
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
            Kind::Html => crate::clean::clean(&words).map(String::from).unwrap_or_default(),
            Kind::Row if !self.header.is_empty() => with_header(&words, text[self.header.clone()].trim()),
            _ => words,
        };
    }
}

/// A row as a claim: each value after the name of its column.
fn with_header(row: &str, header: &str) -> String {
    let mut names =
        crate::table::cells(header).map(|cell| &header[cell]).map(|name| &name[..name.floor_char_boundary(100)]);
    let cells = crate::table::cells(row)
        .enumerate()
        .map(|(at, cell)| [names.next().filter(|_| at > 0).unwrap_or(""), &row[cell]].join(" "));
    cells.collect::<Vec<_>>().join(" ")
}
