//! The blocks of running text in a report.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::syntax::marks::mark_end;
use crate::text::Span;

const MAX_NOTE_BYTES: usize = 4000;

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
    pub silent: Vec<Span>,
    /// Code, math and tags, in which a mark is only text.
    pub literal: Vec<Span>,
    /// Links, code and tags, which nothing may be put inside. They do not overlap.
    pub whole: Vec<Span>,
    /// Each link, with its address.
    pub links: Vec<(Span, String)>,
    /// The header of a row's table.
    pub header: Span,
    after_break: bool,
}

pub struct Parsed {
    pub blocks: Vec<Block>,
    pub end: usize,
    /// The text of each footnote, whose label starts with `^`, and the address of each link definition.
    pub definitions: Vec<(String, String)>,
    /// Where the line of the last outermost block starts.
    pub last_block: usize,
}

pub fn holds(spans: &[Span], at: usize) -> Option<&Span> {
    spans.get(spans.partition_point(|span| span.end <= at)).filter(|span| span.start <= at)
}

/// The report itself: without a byte-order mark, front matter, or a fence that a model has wrapped all of it in.
pub fn body(text: &str) -> Span {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let opening = text[start..].trim_start();
    let (first, rest) = opening.split_once('\n').unwrap_or((opening, ""));
    let fence = &first[..first.len() - first.trim_start_matches(['`', '~']).len()];
    let language = first[fence.len()..].trim().to_ascii_lowercase();
    if fence.len() >= 3
        && (language == "markdown" || language == "md" || (language.is_empty() && rest.starts_with("# ")))
    {
        let fences = rest.lines().filter(|line| line.starts_with(fence)).count();
        // An even number of fences are those of its own code, and the outer one was left open.
        let closed = rest.trim_end().strip_suffix(fence).filter(|inside| inside.ends_with('\n') && fences % 2 == 1);
        if closed.is_some() || fences % 2 == 0 {
            let start = text.len() - rest.len();
            return start..start + closed.unwrap_or(rest).len();
        }
    }
    // The parser would take any later stretch between two rules for front matter too, and hide its claims.
    let first_event =
        || Parser::new_ext(&text[start..], Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter().next();
    match text[start..].starts_with("---").then(first_event).flatten() {
        Some((Event::Start(Tag::MetadataBlock(_)), span)) => start + span.end..text.len(),
        _ => start..text.len(),
    }
}

/// Reads `text` from `skipped` on.
pub fn parse(text: &str, skipped: usize) -> Parsed {
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_TASKLISTS;
    let parser = Parser::new_ext(&text[skipped..], options);
    let definitions = parser.reference_definitions().iter();
    let definitions = definitions.map(|(label, definition)| (label.to_owned(), definition.dest.to_string())).collect();
    let mut parsed = Parsed { blocks: Vec::new(), end: text.len(), definitions, last_block: 0 };
    // The kind of the block being read, whether it has begun, and the depth of blocks that hold no claims.
    let (mut kind, mut begun, mut muted, mut depth) = (Kind::Paragraph, false, 0, 0);
    let mut header = 0..0;
    let mut link: Option<Span> = None;
    for (event, span) in
        parser.into_offset_iter().map(|(event, span)| (event, span.start + skipped..span.end + skipped))
    {
        if let Event::Start(tag) = &event
            && depth == 0
        {
            parsed.last_block = text[..span.start].trim_end_matches([' ', '\t']).len().max(skipped);
            if is_left_open(tag, &text[span.clone()]) {
                parsed.end = parsed.last_block;
            }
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
                Event::Start(Tag::CodeBlock(_)) => muted += 1,
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    let note = &text[span.start..text.floor_char_boundary(span.end.min(span.start + MAX_NOTE_BYTES))];
                    parsed.definitions.push((
                        format!("^{label}"),
                        note.split_once("]:").map_or(note, |(_, note)| note).trim().to_owned(),
                    ));
                    muted += 1;
                }
                Event::End(TagEnd::CodeBlock | TagEnd::FootnoteDefinition) => muted -= 1,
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
            // The parser leaves the backslash of an escape out of its text.
            let start = span.start - usize::from(text[..span.start].ends_with('\\'));
            let header = if kind == Kind::Row && !header.contains(&start) { header.clone() } else { 0..0 };
            parsed.blocks.push(Block {
                kind,
                span: start..start,
                silent: Vec::new(),
                literal: Vec::new(),
                whole: Vec::new(),
                links: Vec::new(),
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
            let is_fence =
                last.trim_start().starts_with(fence) && last.trim().bytes().all(|byte| byte == fence.as_bytes()[0]);
            !is_fence || last.starts_with("    ") || last.starts_with('\t')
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
            Event::Start(Tag::Link { dest_url, .. }) => {
                self.links.push((span.clone(), dest_url.to_string()));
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
}
