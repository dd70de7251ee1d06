//! Cleaning by successive deletions. Their order shows in the output, and a second cleaning can delete more.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::{find_bytes, is_space, pattern, skip};

const TAGS: &str = "script|style|div|span|p|br|li|ul|ol|a|img|td|tr|th|table|thead|tbody|h[1-6]|section|header|\
                    footer|nav|strong|em|b|i|u|blockquote|pre|code";

/// Python's IGNORECASE also takes İ and ı for i, and its `\s` four more characters.
fn like_python(source: &str) -> Regex {
    pattern(&format!("(?i){}", source.replace('i', "[iİı]").replace(r"\s", r"[\s\x1c-\x1f]")))
}

static OPENER: LazyLock<Regex> = LazyLock::new(|| like_python(r"<(script|style)(?:[^\pL\pN_<>][^<>]*)?>"));
static CLOSER: LazyLock<Regex> = LazyLock::new(|| like_python(r"</(script|style)\s*>"));
static TAG: LazyLock<Regex> = LazyLock::new(|| like_python(&format!(r"</?(?:{TAGS})(?:\s[^<>]*)?>")));
static SPACES: LazyLock<Regex> = LazyLock::new(|| pattern("[ \t]{2,}|\t"));
static BLANK_LINES: LazyLock<Regex> = LazyLock::new(|| pattern("\n{3,}"));
static CONTROLS: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b-\u200d\ufeff]+"));

pub fn clean(text: &str) -> Cow<'_, str> {
    let is_spaces = |a: u8, b: u8, _| (a == b'\t') | ((a == b' ') & (b == b' '));
    let is_blank_lines = |a: u8, b: u8, c: u8| (a == b'\n') & (b == a) & (c == a);
    let is_control = |a: u8, b: u8, c: u8| {
        ((a < b' ') & (a != b'\n') & (a != b'\t'))
            | (a == 0x7f)
            | ((a == 0xe2) & (b == 0x80) & (c.wrapping_sub(0x8b) < 3))
            | ((a == 0xef) & (b == 0xbb))
    };
    let needs_work = |a, b, c| (a == b'<') | is_spaces(a, b, c) | is_blank_lines(a, b, c) | is_control(a, b, c);
    if find_bytes(text, 0, needs_work).is_none() {
        return text.trim_matches(is_space).into();
    }
    let mut text = Cow::from(text);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if text.contains('<') {
        text = TAG.replace_all(&without_comments(&without_scripts(&text)), "").into_owned().into();
    }
    replace(&mut text, &SPACES, " ", is_spaces);
    replace(&mut text, &BLANK_LINES, "\n\n", is_blank_lines);
    replace(&mut text, &CONTROLS, "", is_control);
    let mut text = text.into_owned();
    text.truncate(text.trim_end_matches(is_space).len());
    text.drain(..skip(&text, 0, is_space));
    text.into()
}

/// Each match of `pass` is at a place that `is_near` finds, or starts one byte before, and these are found far faster.
#[inline(always)]
fn replace(text: &mut Cow<str>, pass: &Regex, replacement: &str, is_near: impl Fn(u8, u8, u8) -> bool + Copy) {
    let (mut changed, mut copied) = (String::new(), 0);
    while let Some(near) = find_bytes(text, copied, is_near)
        && let Some(found) = pass.find_at(text, text.floor_char_boundary(near.saturating_sub(1)).max(copied))
    {
        changed.extend([&text[copied..found.start()], replacement]);
        copied = found.end();
    }
    if copied > 0 {
        *text = (changed + &text[copied..]).into();
    }
}

/// A tag's name as Python's back-reference compares it: İ is i, but ı and ſ are themselves.
fn tag_name(tag: &str) -> String {
    let name = tag.trim_start_matches(['<', '/']).chars().take_while(|c| c.is_ascii_alphabetic() || "İıſ".contains(*c));
    name.map(|c| if c == 'İ' { 'i' } else { c.to_ascii_lowercase() }).collect()
}

fn without_scripts(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut never_closed: Vec<String> = Vec::new();
    let (mut copied, mut from) = (0, 0);
    while let Some(opener) = OPENER.find_at(text, from) {
        from = opener.end();
        let name = tag_name(opener.as_str());
        if never_closed.contains(&name) {
            continue;
        }
        match CLOSER.find_iter(&text[from..]).find(|closer| tag_name(closer.as_str()) == name) {
            Some(closer) => {
                kept.push_str(&text[copied..opener.start()]);
                from += closer.end();
                copied = from;
            }
            None => never_closed.push(name),
        }
    }
    kept + &text[copied..]
}

fn without_comments(mut text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    while let Some(start) = memchr::memmem::find(text.as_bytes(), b"<!--")
        && let Some(length) = memchr::memmem::find(&text.as_bytes()[start + 4..], b"-->")
    {
        kept.push_str(&text[..start]);
        text = &text[start + 4 + length + 3..];
    }
    kept + text
}
