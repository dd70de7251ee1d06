//! Lines that hold figures or names and still say nothing: menus, footers, lists of links.

use crate::facts::Kind;
use crate::syntax::{ends_like_sentence, is_signpost};
use crate::text::{Span, is_han};

/// The shortest paragraph, unless it gives words and an amount.
const MIN_CHARS: usize = 10;

pub fn is_noise(text: &str, chars: usize, facts: &[(Kind, Span)]) -> bool {
    let has = |wanted| facts.iter().any(|(kind, _)| *kind == wanted);
    // Whether there are this many letters outside the facts; names are words too, unless `apart_from_names`.
    let has_letters = |least: usize, apart_from_names: bool| {
        let spans = facts.iter().filter(|(kind, _)| apart_from_names || *kind != Kind::Entity).map(|(_, span)| span);
        let starts = [0].into_iter().chain(spans.clone().map(|span| span.end));
        let between = starts
            .zip(spans.map(|span| span.start).chain([text.len()]))
            .flat_map(|(start, end)| text[start..end].chars());
        between.filter(|&c| is_han(c) || c.is_alphabetic()).nth(least - 1).is_some()
    };
    if text.starts_with('|') {
        return !(has(Kind::Number) || has(Kind::Date) || has(Kind::Entity));
    } else if has(Kind::Number) {
        return !has_letters(2, false);
    }
    let is_menu = memchr::memchr_iter(b'|', text.as_bytes()).nth(1).is_some();
    let is_bare_name = has(Kind::Entity) && !has(Kind::Date) && !has_letters(4, true) && !ends_like_sentence(text);
    chars < MIN_CHARS || is_menu || is_bare_name || !has_letters(if has(Kind::Citation) { 6 } else { 3 }, false)
}

/// A question, a pointer such as "(See above.)", a placeholder in square brackets, or a line of code.
pub fn states_nothing(text: &str) -> bool {
    let is_code = text.ends_with([';', '{', '}']) && text.is_ascii() && (text.contains(" = ") || text.contains(");"));
    let is_placeholder = text.starts_with('[') && text.find(']') == Some(text.len() - 1);
    is_code || is_placeholder || text.starts_with("(See ") || text.trim_end_matches(['"', '”']).ends_with(['?', '？'])
}

/// A signpost, or a line without a capital or a stop, as programs print them.
pub fn is_aside(text: &str, has_amount: bool) -> bool {
    let is_output = || {
        text.chars().all(|c| (c.is_ascii() && !c.is_ascii_uppercase()) || c == '│')
            && !text.starts_with(['|', '-', '*'])
            && !ends_like_sentence(text)
    };
    (!has_amount && is_signpost(text)) || is_output()
}
