//! Finding a report's own list of references.

use super::blocks::{Block, Kind};
use crate::lang::{en, zh};
use crate::syntax::block_marker_end;
use crate::text::{Span, is_space, line_spans, skip, trim_span};

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub number: u64,
    pub line: Span,
    /// The end of its last line.
    pub end: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct References {
    /// From its heading, if it has one, to the end of its last line.
    pub span: Span,
    pub entries: Vec<Entry>,
}

/// The number of a line such as `[3] …`, `- [3] …` or `3. …`.
pub fn entry_number(line: &str) -> Option<u64> {
    let marker = &line[..block_marker_end(line)];
    let bracketed =
        line[marker.len()..].strip_prefix(['[', '【', '\\']).map(|rest| rest.trim_start_matches(['[', '^']));
    let label = bracketed
        .filter(|rest| rest[skip(rest, 0, |c| c.is_ascii_digit())..].starts_with([']', '】', '\\']))
        .unwrap_or(marker);
    label[..skip(label, 0, |c| c.is_ascii_digit())].parse::<u16>().ok().filter(|&number| number < 1900).map(u64::from)
}

pub fn is_reference_heading(line: &str) -> bool {
    let numbering = |c: char| !c.is_alphabetic() || zh::HEADING_NUMERALS.contains(c);
    let name = line.trim_matches(numbering);
    let name = name
        .split_once(". ")
        .filter(|(numeral, _)| numeral.chars().all(|c| "IVX".contains(c)))
        .map_or(name, |(_, name)| name);
    let is_known = |name: &str| {
        en::REFERENCE_HEADINGS
            .iter()
            .chain(zh::REFERENCE_HEADINGS)
            .any(|known| name.trim().trim_start_matches("主要").trim_end_matches("列表").eq_ignore_ascii_case(known))
    };
    line.len() <= 80 && name.split(['(', '（', '/']).all(is_known)
}

fn lines(text: &str, span: Span) -> impl Iterator<Item = Span> {
    line_spans(&text[span.clone()])
        .map(move |line| trim_span(text, span.start + line.start..span.start + line.end, is_space))
        .filter(|line| !line.is_empty())
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |at| at + 1)
}

/// The last section that is named like a reference list and reads like one, or else a final run of `[1] …` lines.
pub fn find(text: &str, blocks: &[Block]) -> Option<References> {
    let mut end_of_search = text.len();
    let named = blocks.iter().enumerate().rev().find_map(|(at, block)| {
        let title = lines(text, block.span.clone()).next().filter(|line| is_reference_heading(&text[line.clone()]))?;
        let level = match block.kind {
            Kind::Heading(level) => level,
            Kind::Paragraph => usize::MAX,
            _ => return None,
        };
        let limit = std::mem::replace(&mut end_of_search, line_start(text, title.start));
        let mut later = blocks[at + 1..].iter().take_while(|next| next.span.start < limit);
        let end = later
            .find(|next| matches!(next.kind, Kind::Heading(next) if next <= level))
            .map_or(limit, |next| line_start(text, next.span.start));
        section(text, title, end, level != usize::MAX)
    });
    named.or_else(|| {
        let mut numbered = blocks.iter().rev().take_while(|block| {
            block.kind == Kind::Paragraph
                && text[block.span.clone()].starts_with('[')
                && entry_number(&text[block.span.clone()]).is_some()
        });
        let last = numbered.next()?;
        let start = numbered.last().unwrap_or(last).span.start;
        section(text, start..start, last.span.end, false)
    })
}

fn section(text: &str, title: Span, end: usize, has_heading: bool) -> Option<References> {
    let body: Vec<Span> = lines(text, title.end..end.max(title.end))
        .filter(|line| text[line.clone()].contains(char::is_alphanumeric))
        .collect();
    let points_elsewhere = |line: &Span| {
        let line = &text[line.clone()];
        line.contains("://")
            || line.contains("doi")
            || (entry_number(line).is_some() && line.contains(['[', '【']))
            || line.contains("et al")
            || line.contains('《')
    };
    let is_listed = |line: &Span| points_elsewhere(line) || block_marker_end(&text[line.clone()]) > 0;
    // "Sources" can head a part of the report, such as the sources of a country's power.
    let could_be_prose = ["sources", "来源"]
        .contains(&text[title.clone()].to_ascii_lowercase().trim_matches(|c: char| !c.is_alphabetic()));
    let states_figures =
        |line: &Span| !points_elsewhere(line) && (text[line.clone()].contains(['%', '％', '$']) || !is_listed(line));
    let is_list = match (has_heading, could_be_prose) {
        (_, true) if 2 * body.iter().filter(|line| states_figures(line)).count() > body.len() => false,
        (true, _) => true,
        (false, _) => body.first().is_some_and(is_listed),
    };
    let last = if has_heading && !body.iter().any(is_listed) {
        body.last()
    } else {
        body.iter().rfind(|line| is_listed(line))
    };
    let underline = lines(text, title.end..end.max(title.end))
        .next()
        .filter(|line| text[line.clone()].starts_with(['=', '-', '#', '*']) && body.is_empty());
    let end = last.or(underline.as_ref()).map_or(title.end, |line| line.end);
    let entries = entries(text, &body);
    is_list.then(|| References { span: line_start(text, title.start)..end, entries })
}

/// An entry goes on over the lines up to the next. With no numbers at all, each item of a list is one, numbered 0.
fn entries(text: &str, body: &[Span]) -> Vec<Entry> {
    let is_numbered = body.iter().any(|line| entry_number(&text[line.clone()]).is_some());
    let mut entries: Vec<Entry> = Vec::new();
    for line in body {
        let written = &text[line.clone()];
        let is_item = block_marker_end(written) > 0;
        let number = entry_number(written).or((!is_numbered && (is_item || written.contains("://"))).then_some(0));
        match (number, entries.last_mut()) {
            // Markdown renders "1." "1." "1." as 1, 2, 3.
            (Some(number), Some(last))
                if number <= last.number && written.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                let number = last.number + 1;
                entries.push(Entry { number, line: line.clone(), end: line.end })
            }
            (Some(0), Some(last)) if !is_numbered && !is_item && block_marker_end(&text[last.line.clone()]) > 0 => {
                last.end = line.end
            }
            (Some(number), _) => entries.push(Entry { number, line: line.clone(), end: line.end }),
            (None, Some(last)) => last.end = line.end,
            (None, None) => {}
        }
    }
    entries
}
