//! Lines that hold figures or names and still say nothing: menus, footers, lists of links.

use crate::facts::Fact;
use crate::score::Kind;
use crate::split::ends_like_sentence;
use crate::text::is_han;

const MAX_BOILERPLATE_BYTES: usize = 400;
/// The spec's shortest paragraph. A shorter one counts only as words with an amount.
const MIN_CHARS: usize = 10;
const BOILERPLATE: [&str; 22] = [
    "©",
    "ⓒ",
    "Copyright ",
    "COPYRIGHT",
    "All rights reserved",
    "All Rights Reserved",
    "ICP备",
    "ICP证",
    "ICP 备",
    "版权所有",
    "版權所有",
    "公网安备",
    "责任编辑",
    "责编：",
    "免责声明：",
    "Tel:",
    "电话：",
    "上一篇：",
    "下一篇：",
    "Privacy Policy",
    "Cookie Policy",
    "Retrieved ",
];

pub fn is_noise(text: &str, chars: usize, facts: &[Fact]) -> bool {
    let has = |kind| facts.iter().any(|fact| fact.kind == kind);
    let mut done = 0;
    let around_figures = facts
        .iter()
        .filter(|fact| fact.kind != Kind::Entity)
        .map(|fact| fact.span.clone())
        .chain([const { usize::MAX..0 }]);
    let between = around_figures
        .flat_map(|span| text[std::mem::replace(&mut done, span.end)..span.start.min(text.len())].chars());
    let letters = between.filter(|&c| is_han(c) || c.is_alphabetic()).take(6).count();
    let is_row = text.starts_with('|');
    let is_menu = !is_row && memchr::memchr_iter(b'|', text.as_bytes()).nth(1).is_some() && !has(Kind::Number);
    let is_bare_name = chars < 40
        && facts.iter().all(|fact| fact.kind == Kind::Entity)
        && !facts.is_empty()
        && !ends_like_sentence(text);
    match (is_row, has(Kind::Number)) {
        (true, has_number) => !has_number && !has(Kind::Date) && !has(Kind::Entity),
        (false, true) => letters < 2 || is_boilerplate(text),
        (false, false) => {
            chars < MIN_CHARS
                || letters < if has(Kind::Citation) { 6 } else { 3 }
                || is_menu
                || is_bare_name
                || is_boilerplate(text)
        }
    }
}

fn is_boilerplate(text: &str) -> bool {
    static PHRASES: std::sync::LazyLock<aho_corasick::AhoCorasick> =
        std::sync::LazyLock::new(|| aho_corasick::AhoCorasick::new(BOILERPLATE).expect("the list is small"));
    text.len() <= MAX_BOILERPLATE_BYTES
        && PHRASES.find(text).is_some_and(|found| {
            // "Copyright law changed in 1998" is a fact; a notice goes on with a year or a sign.
            !matches!(&text[found.range()], "Copyright " | "Retrieved ")
                || !text[found.end()..].starts_with(char::is_lowercase)
        })
}
