//! Whatever in a block says where a fact is from: marks of every form, links and addresses.

use super::blocks::{Block, holds};
use crate::lang::{en, zh};
use crate::syntax::addresses::{address_end, is_web_address};
use crate::syntax::marks::{mark_end, numbers, source_mark};
use crate::text::lexicon::listed;
use crate::text::{Span, char_at, char_before, find_bytes, word_before};

/// How far the closer of a mark is looked for.
const MAX_MARK_BYTES: usize = 200;
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    /// `[citation:N]`: the source with this number.
    Source(u64),
    /// `[N]` or a superscript: an entry of the report's own list.
    Entry(u64),
    /// `[ID:n]`: the source at this position, from 0.
    Position(u64),
    Footnote(String),
    Address(String),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    /// One that the sentence splitter knows.
    Mark,
    /// Any other that is no part of what the sentence says.
    Aside,
    /// A link on the sentence's own words.
    Words,
}

pub struct Found {
    pub span: Span,
    pub form: Form,
    /// None for another tool's private mark.
    pub targets: Vec<Target>,
}

pub fn is_source_label(label: &str) -> bool {
    let label = label.trim_matches(|c: char| !c.is_alphabetic());
    (label.is_ascii() && !label.is_empty() && listed(en::LINK_LABELS, label)) || zh::LINK_LABELS.contains(&label)
}

impl Block {
    /// In order. None overlaps another.
    pub fn pointers(&self, text: &str) -> Vec<Found> {
        let text = &text[..self.span.end];
        let opener = |a: u8, b: u8, c: u8| {
            matches!(a, b'[' | b'(' | b'<' | b'^' | 0xc2 | 0xee)
                | ((a == b'h') & (b == b't') & (c == b't'))
                | ((a == 0xe2) & (b == 0x81))
                | ((a == 0xe3) & (c == 0x90))
                | ((a == 0xef) & (b == 0xbc) & ((c == 0xbb) | (c == 0x88)))
        };
        let (mut found, mut from, mut free) = (Vec::new(), self.span.start, self.span.start);
        while let Some(at) = find_bytes(text, from, opener) {
            from = at + 1;
            if let Some(mut pointer) = self.pointer(text, at) {
                pointer.span.start = pointer.span.start.max(free);
                // A link's words may hold a mark, which is then part of them.
                (from, free) = (pointer.span.end, pointer.span.end);
                found.push(pointer);
            }
        }
        set_aside(text, self.span.start, &mut found);
        found
    }

    fn pointer(&self, text: &str, at: usize) -> Option<Found> {
        // In "doubled![citation:1](note)" the parser sees an image; the writer did not.
        let is_image = |span: &Span| span.start + 1 == at && text[span.start..].starts_with('!');
        let is_tag = |span: &Span| span.start == at && text[at..].starts_with("<sup>");
        let is_hidden = |spans| holds(spans, at).is_some_and(|span| !is_image(span) && !is_tag(span));
        if is_hidden(&self.literal) || holds(&self.silent, at).is_some_and(|span| span.start + 1 != at && !is_tag(span))
        {
            return None;
        } else if let Some(end) = mark_end(text, at) {
            let targets = match source_mark(text, at) {
                Some((_, sources)) => sources.into_iter().map(Target::Source).collect(),
                None => own_targets(&text[at..end]),
            };
            return Some(Found { span: at..end, form: Form::Mark, targets });
        } else if let Ok(link) = self.links.binary_search_by_key(&at, |(span, _)| span.start) {
            let (span, address) = &self.links[link];
            let written = &text[span.clone()];
            if is_web_address(address) && !written.match_indices('[').any(|(at, _)| source_mark(written, at).is_some())
            {
                let label = written.trim_start_matches(['[', '<']).split(']').next().unwrap_or("");
                let form = if names_source(label, address) { Form::Aside } else { Form::Words };
                return Some(Found { span: span.clone(), form, targets: vec![Target::Address(address.clone())] });
            }
        }
        let address =
            || address_end(text, at, false).map(|end| (at..end, vec![Target::Address(text[at..end].to_owned())]));
        let (span, targets) = address().or_else(|| superscript(text, at)).or_else(|| foreign_mark(text, at))?;
        Some(Found { span, form: Form::Aside, targets })
    }
}

/// Of `[1,2]`, `[^a]` or `[[1]](address)`.
fn own_targets(mark: &str) -> Vec<Target> {
    let (label, target) = mark.rsplit_once("](").unwrap_or((mark, ""));
    if is_web_address(target) {
        vec![Target::Address(target[..target.len() - 1].to_owned())]
    } else if let Some(label) = label.strip_prefix("[^") {
        vec![Target::Footnote(label.trim_end_matches(']').to_owned())]
    } else if label.contains('_') {
        Vec::new()
    } else {
        numbers(label).into_iter().map(Target::Entry).collect()
    }
}

/// Whether a link's words are "source", `citation:Title`, or just its address or host.
fn names_source(label: &str, address: &str) -> bool {
    let is_address =
        label.contains('.') && label.contains(char::is_alphabetic) && address.contains(label.trim_end_matches('>'));
    is_address || is_source_label(label.split([':', '：']).next().unwrap_or(label))
}

fn closed<'a>(text: &'a str, at: usize, open: &str, close: &str) -> Option<(&'a str, usize)> {
    let rest = text[at..].strip_prefix(open)?;
    let length = rest[..rest.floor_char_boundary(MAX_MARK_BYTES)].find(close)?;
    Some((&rest[..length], at + open.len() + length + close.len()))
}

/// `<sup>1</sup>`, `^1^` or `¹`, unless it is a power, as in m² or 10³.
fn superscript(text: &str, at: usize) -> Option<(Span, Vec<Target>)> {
    let (label, end) = match closed(text, at, "<sup>", "</sup>").or_else(|| closed(text, at, "^", "^")) {
        Some((label, end)) => (label.to_owned(), end),
        None => {
            let digit =
                |c: char| SUPERSCRIPTS.iter().position(|&own| own == c).map(|digit| char::from(b'0' + digit as u8));
            let is_part = |c: &char| SUPERSCRIPTS.contains(c) || *c == ',';
            let run: String = text[at..].chars().take_while(is_part).take(MAX_MARK_BYTES).collect();
            let run = run.trim_end_matches(',');
            (run.chars().map(|c| digit(c).unwrap_or(c)).collect(), at + run.len())
        }
    };
    let before = char_before(text, at);
    let host = text[..at].bytes().rev().take(4).take_while(u8::is_ascii_alphanumeric).count();
    let is_power = (1..=2).contains(&host) || matches!(before, '米' | '里' | '⁻') || SUPERSCRIPTS.contains(&before);
    let is_isotope = before.is_whitespace() && char_at(text, end).is_ascii_uppercase();
    let is_numbers = label.chars().all(|c| c.is_ascii_digit() || "[], -–，".contains(c)) && !label.starts_with('-');
    let entries = numbers(&label);
    let is_mark = is_numbers && !entries.is_empty() && (label.starts_with('[') || !(is_power || is_isotope));
    is_mark.then(|| (at..end, entries.into_iter().map(Target::Entry).collect()))
}

/// `[ID:0]`, and the marks that only their own tool can resolve: `[web:3]`, `【4:0†a.pdf】`, or one in private characters.
fn foreign_mark(text: &str, at: usize) -> Option<(Span, Vec<Target>)> {
    let with_dagger = || closed(text, at, "【", "】").filter(|(inside, _)| inside.contains('†'));
    if let Some((_, end)) = closed(text, at, "\u{e200}", "\u{e201}").or_else(with_dagger) {
        return Some((at..end, Vec::new()));
    }
    let (inside, end) = closed(text, at, "[", "]")?;
    let (label, number) = inside.split_once([':', '：'])?;
    let number = number.trim().parse::<u64>().ok().filter(|&number| number < 1000)?;
    if label.eq_ignore_ascii_case("id") {
        return Some((at..end, vec![Target::Position(number)]));
    }
    let start = text[..at].strip_suffix(":contentReference").map_or(at, str::len);
    let end = closed(text, end, "{index=", "}").map_or(end, |(_, end)| end);
    (!label.is_empty() && label.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'))
        .then(|| (start..end, Vec::new()))
}

/// Where "Source:" starts, if `before` ends with it.
fn label_start(before: &str) -> Option<usize> {
    let before = before.trim_end_matches(['*', ' ']);
    let with_colon = before.strip_suffix([':', '：']).map(|before| before.trim_end_matches('*'));
    let before = with_colon.or(before.ends_with(" see").then_some(before))?;
    let chinese = zh::LINK_LABELS.iter().copied().find(|label| before.ends_with(label));
    let label = chinese.unwrap_or_else(|| word_before(before, before.len()));
    is_source_label(label).then(|| before.len() - label.len())
}

/// A run of links in brackets, after "Source:", or after a sentence's stop, cites and says nothing.
fn set_aside(text: &str, block_start: usize, found: &mut [Found]) {
    let are_joined = |a: &Found, b: &Found| text[a.span.end..b.span.start].chars().all(|c| " ,;，；、".contains(c));
    let mut free = block_start;
    for run in found.chunk_by_mut(are_joined) {
        let (start, end) = (run[0].span.start, run[run.len() - 1].span.end);
        let (before, after) = (&text[free.min(start)..start], &text[end..]);
        let labelled = label_start(before);
        let opening = before[..labelled.unwrap_or(before.len())].trim_end_matches(' ');
        let brackets = opening.strip_suffix(['(', '（']).zip(after.strip_prefix([')', '）']));
        let next = char_at(after.trim_start_matches(' '), 0);
        // A link whose words end in a stop is a sentence of its own.
        let is_sentence = [".](", "。]("].iter().any(|end| text[start..run[0].span.end].contains(end));
        let trails = !is_sentence
            && opening.ends_with(['.', '。', '!', '！'])
            && (matches!(next, '\0' | '\n' | '\r') || next.is_uppercase());
        let whole = match (brackets, labelled) {
            (Some((before, after)), _) => free + before.len()..text.len() - after.len(),
            (None, Some(label)) => free + label..end,
            (None, None) => start..end,
        };
        free = whole.end;
        if (brackets.is_some() || labelled.is_some() || trails) && run.iter().all(|one| one.form != Form::Mark) {
            let ends: Vec<usize> = run.iter().skip(1).map(|next| next.span.start).chain([whole.end]).collect();
            for (one, end) in run.iter_mut().zip(ends) {
                (one.form, one.span.end) = (Form::Aside, end);
            }
            run[0].span.start = whole.start;
        }
    }
}
