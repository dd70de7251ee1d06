//! The edits that leave only what Markdown shows: no link targets, images, definitions or emphasis marks.

use std::borrow::Cow;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::tags;
use crate::text::{Span, char_at, char_before, find_bytes, is_digit, line_spans};

#[derive(Default)]
pub struct Markup {
    edits: Vec<(Span, Cow<'static, str>)>,
    tags: Vec<Span>,
    pub has_html: bool,
    /// Images, struck-out text, link titles and definitions: words that are in the source and not on the page.
    unseen: Vec<Span>,
}

pub fn read(text: &str) -> Markup {
    let mut markup = Markup::default();
    let sign = |a: u8, b: u8, _| {
        ((a == b']') & ((b == b'(') | (b == b':')))
            | ((a == b'*') & (b == b'*'))
            | ((a == b'~') & (b == b'~'))
            | (a == b'<')
            | ((a == b'&') & ((b == b'#') | (b.wrapping_sub(b'a') < 26)))
    };
    if find_bytes(text, 0, sign).is_some() {
        let code = markup.collect_edits(text);
        markup.tags = if text.contains('<') { tags::markup(text, &code) } else { Vec::new() };
        markup.has_html = !markup.tags.is_empty();
    }
    markup
}

impl Markup {
    /// Returns the spans of code, in which tags are only text.
    fn collect_edits(&mut self, text: &str) -> Vec<Span> {
        let mut code = Vec::new();
        // For each open link or emphasis, where its words start and how far they have got.
        let mut open: Vec<Option<Span>> = Vec::new();
        let mut shown = Vec::<Span>::new();
        let mut depth = 0;
        for (event, span) in
            Parser::new_ext(text, Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH).into_offset_iter()
        {
            if !matches!(event, Event::End(_))
                && let Some(inner) = open.last_mut()
            {
                *inner = Some(
                    inner.as_ref().map_or(span.start, |inner| inner.start)
                        ..span.end.max(inner.as_ref().map_or(0, |inner| inner.end)),
                );
            }
            match &event {
                Event::Start(Tag::BlockQuote(_) | Tag::List(_) | Tag::Item)
                | Event::End(TagEnd::BlockQuote(_) | TagEnd::List(_) | TagEnd::Item) => {}
                Event::End(_) => depth -= 1,
                other => {
                    shown.extend((depth == 0).then(|| span.clone()));
                    depth += usize::from(matches!(other, Event::Start(_)));
                }
            }
            match event {
                Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => code.push(span),
                // One tilde marks a range.
                Event::Start(Tag::Strikethrough) if !text[span.clone()].starts_with("~~") => {}
                Event::Start(Tag::Image { .. } | Tag::Strikethrough) => {
                    self.unseen.push(span.clone());
                    self.edits.push((span, " ".into()));
                }
                Event::Start(Tag::Link { title, link_type, .. }) => {
                    let written = (link_type == LinkType::Inline && !title.is_empty())
                        .then(|| text[span.clone()].rfind("]("))
                        .flatten();
                    self.unseen.extend(written.and_then(|at| {
                        Some(span.start + at + text[span.start + at..span.end].find(char::is_whitespace)?..span.end - 1)
                    }));
                    open.push(None);
                }
                Event::Start(Tag::Strong) => open.push(None),
                Event::End(tag @ (TagEnd::Link | TagEnd::Strong)) => self.unwrap(text, span, open.pop().flatten(), tag),
                Event::Text(decoded) if text[span.clone()].starts_with('&') && *decoded != text[span.clone()] => {
                    self.edits.push((span, decoded.into_string().into()));
                }
                _ => {}
            }
        }
        self.drop_definitions(text, &shown);
        self.edits.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        code
    }

    /// Drops what surrounds the words of a link or of bold text.
    fn unwrap(&mut self, text: &str, outer: Span, inner: Option<Span>, tag: TagEnd) {
        let Some(inner) = inner else { return self.edits.push((outer, "".into())) };
        let glues = |before: usize, after: usize| is_digit(char_before(text, before)) && is_digit(char_at(text, after));
        let (opener, closer) = match tag {
            // __init__ is a name, and 2**10 a power.
            TagEnd::Strong
                if !text[outer.start..].starts_with('*')
                    || glues(outer.start, inner.start)
                    || glues(inner.end, outer.end) =>
            {
                return;
            }
            TagEnd::Link if inner.len() <= 3 && text[inner.clone()].chars().all(is_digit) => ("[", "]"),
            _ => (
                if glues(outer.start, inner.start) { " " } else { "" },
                if glues(inner.end, outer.end) { " " } else { "" },
            ),
        };
        self.edits.extend([(outer.start..inner.start, opener.into()), (inner.end..outer.end, closer.into())]);
    }

    /// Link definitions, `[//]: # (comments)` among them, are what the parser passes over between blocks.
    fn drop_definitions(&mut self, text: &str, shown: &[Span]) {
        let starts = [0].into_iter().chain(shown.iter().map(|span| span.end));
        for (start, end) in
            starts.zip(shown.iter().map(|span| span.start).chain([text.len()])).filter(|(start, end)| start < end)
        {
            let gap = &text[start..end];
            let Some(first) = gap.find('[').filter(|_| gap.contains("]:")) else { continue };
            // "[1]: 国家统计局" parses as a definition too, but it is an entry in a list of sources.
            let is_entry = |line: &str| {
                line.split_once("]:").is_some_and(|(label, rest)| {
                    label[1..].chars().all(is_digit) && !rest.contains(['/', '#', '<', '"', '(', '\''])
                })
            };
            for line in line_spans(&gap[first..]).map(|line| start + first + line.start..start + first + line.end) {
                let content = text[line.clone()].trim();
                if content.contains(char::is_alphanumeric) && !(content.starts_with('[') && is_entry(content)) {
                    self.unseen.push(line.clone());
                    self.edits.push((line, "".into()));
                }
            }
        }
    }

    /// Whether it has HTML other than comments.
    pub fn has_elements(&self, text: &str) -> bool {
        self.tags.iter().any(|tag| !text[tag.clone()].starts_with("<!--"))
    }

    /// The text with a space for each character that is not shown, so that character offsets still hold.
    pub fn blanked(mut self, text: &str) -> String {
        self.unseen.append(&mut self.tags);
        self.unseen.sort_by_key(|span| span.start);
        let (mut out, mut done) = (String::with_capacity(text.len()), 0);
        for span in self.unseen.iter().filter(|span| !span.is_empty()) {
            out.push_str(&text[done..span.start.max(done)]);
            out.extend(text[span.start.max(done)..span.end.max(done)].chars().map(|_| ' '));
            done = done.max(span.end);
        }
        out + &text[done..]
    }

    /// The text with the edits made. When it has HTML, each `<` that is not markup is escaped for the parser.
    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.edits.is_empty() && !self.has_html {
            return text.into();
        }
        let mut out = String::with_capacity(text.len());
        let write = |out: &mut String, piece: &str| {
            out.push_str(&if self.has_html { piece.replace('<', "&lt;").into() } else { Cow::from(piece) })
        };
        let mut done = 0;
        let mut tags = self.tags.iter().peekable();
        for (span, replacement) in self.edits.iter().chain([&(text.len()..text.len(), "".into())]) {
            // A tag inside an edit is kept: losing a closing tag could hide the rest, and an opening one show it.
            while let Some(tag) = tags.next_if(|tag| tag.start < span.start || span.start == text.len()) {
                write(&mut out, &text[done.min(tag.start)..tag.start]);
                out.push_str(&text[tag.clone()]);
                done = done.max(tag.end);
            }
            if span.start >= done {
                write(&mut out, &text[done..span.start]);
                write(
                    &mut out,
                    &if self.has_html { replacement.replace('&', "&amp;").into() } else { replacement.clone() },
                );
                done = span.end;
            }
        }
        out.into()
    }
}
