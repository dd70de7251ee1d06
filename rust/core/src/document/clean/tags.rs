//! Telling HTML from prose that only looks like it, such as "the <script> tag" or "a <b while c> d".

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use crate::text::lexicon::{listed, word_key};
use crate::text::{Span, byte_at, is_space, pattern, skip};

const ELEMENTS: &str = "a abbr address article aside audio b big blockquote body br button canvas caption center cite code col \
    colgroup datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure font footer form h1 h2 h3 h4 h5 h6 head \
    header hr html i iframe img input ins kbd label li link main mark math meta nav noembed noframes noscript object ol option p \
    picture pre q rp rt ruby s samp script section select small source span strike strong style sub summary sup svg table tbody td \
    template textarea tfoot th thead time title tr tt u ul var video wbr";
/// Left open, these would take the rest of the text with them.
const SWALLOWING: &str =
    "script style template noscript noembed noframes textarea title iframe svg object select dialog datalist";

/// Whether `text` is HTML throughout, rather than Markdown that opens with a tag.
pub fn is_page(text: &str) -> bool {
    let text = text.trim_start_matches(|c| is_space(c) || c == '\u{feff}');
    if !text.starts_with('<') {
        return false;
    }
    let name = |at: usize| &text[at..skip(text, at, |c| c.is_ascii_alphanumeric() || c == '!' || c == '?')];
    let mut opening_tags = memchr::memchr_iter(b'<', text.as_bytes()).take(16).map(|at| (at, name(at + 1)));
    if opening_tags.any(|(at, name)| {
        listed("!doctype html head body", name) && text[..at].trim_end().bytes().last().is_none_or(|last| last == b'>')
    }) && text.contains("</")
    {
        return true;
    }
    let mut lines = text.split('\n').map(str::trim_end);
    let mut previous = lines.next().unwrap_or("");
    let is_markdown = lines.any(|line| {
        let after_blank = std::mem::replace(&mut previous, line).is_empty();
        line.starts_with(['#', '|']) && !line.contains('{')
            || (after_blank && line.starts_with(|c: char| c != '<' && !c.is_whitespace()))
    });
    listed("div p table article main section ul ol h1 h2 h3 header nav", name(1))
        && !is_markdown
        && text.trim_end().ends_with('>')
        && text.contains("</")
}

/// Where a browser would find tags in `text`, less those that are only mentioned and those in `code`.
pub fn markup(text: &str, code: &[Span]) -> Vec<Span> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#"(?-u)<!--|<![dD][oO][cC]|</?[A-Za-z][A-Za-z0-9:-]*(?:[\s/](?u:[^<>=]|=\s*"[^"]{0,}"|=\s*'[^']*'|=)*)?>"#,
        )
    });
    let mut last_closers: FxHashMap<u64, usize> = FxHashMap::default();
    for at in memchr::memmem::find_iter(text.as_bytes(), b"</") {
        last_closers.insert(word_key(tag_name(text, at + 2)), at);
    }
    let last_comment_end = memchr::memmem::rfind(text.as_bytes(), b"-->");
    let mut opened: Vec<u64> = Vec::new();
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(tag) = TAG.find_at(text, from) {
        let (start, mut end) = (tag.start(), tag.end());
        let line_before = text[..start].trim_end_matches([' ', '\t']);
        let is_markup =
            if code.get(code.partition_point(|span| span.end <= start)).is_some_and(|span| span.start <= start) {
                false
            } else if tag.as_str() == "<!--" {
                let close =
                    last_comment_end.filter(|&last| last >= start + 2).and_then(|_| text[start + 2..].find("-->"));
                let hides = close.is_some() || line_before.is_empty() || line_before.ends_with(['\n', '>']);
                end = close.map_or(if hides { text.len() } else { end }, |length| start + 2 + length + 3);
                hides
            } else if byte_at(text, start + 1) == b'/' {
                let name = tag_name(text, start + 2);
                opened.contains(&word_key(name)) || (listed(ELEMENTS, name) && !listed(SWALLOWING, name))
            } else {
                let name = tag_name(text, start + 1);
                let closed = last_closers.get(&word_key(name)).is_some_and(|&at| at > start);
                let is_element = name.is_empty()
                    || opens_element(name, &text[start + 1 + name.len()..end], closed, line_before, &text[end..]);
                if is_element && closed && opened.len() < 64 && !opened.contains(&word_key(name)) {
                    opened.push(word_key(name));
                }
                is_element
            };
        if is_markup {
            found.push(start..end);
        }
        from = end;
    }
    // A download that was cut short can end inside a tag.
    static CUT_TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?-u)<[A-Za-z][A-Za-z0-9]*\s+[\w-]+=["']"#));
    if !found.is_empty() && !text[from..].contains('>') {
        found.extend(CUT_TAG.find_at(text, from).map(|tag| tag.start()..text.len()));
    }
    found
}

fn tag_name(text: &str, at: usize) -> &str {
    &text[at..skip(text, at, |c| c.is_ascii_alphanumeric() || c == '-' || c == ':')]
}

fn opens_element(name: &str, attributes: &str, closed: bool, before: &str, after: &str) -> bool {
    static CODE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?-u)^\s*(?://|/\*|[\w$.#@*:"',\[\] -]{0,40}(?:[={]|\w\())"#));
    let attributes = attributes.trim_matches(|c| is_space(c) || c == '/' || c == '>');
    let follows_markup = before.ends_with('>');
    if attributes.split_ascii_whitespace().any(|word| word.eq_ignore_ascii_case("hidden")) {
        return true;
    }
    let has_values = attributes.contains("=\"")
        || attributes.contains("='")
        || attributes.split_ascii_whitespace().next().is_some_and(|first| first.contains('='));
    if listed(SWALLOWING, name) && !closed {
        return follows_markup
            || CODE.is_match(after)
            || (after.starts_with(['\n', '\r']) && (before.is_empty() || before.ends_with('\n')));
    }
    if attributes.is_empty() {
        return listed(ELEMENTS, name)
            && (closed
                || follows_markup
                || listed("br hr", name)
                || (name == "p" && (before.is_empty() || before.ends_with(['.', '。', '\n']))));
    }
    (has_values && (closed || listed(ELEMENTS, name)))
        || (listed(ELEMENTS, name) && (follows_markup || (closed && !attributes.contains(' '))))
}
