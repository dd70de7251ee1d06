//! Web addresses that stand in text.

use crate::text::{Span, is_han};

pub fn is_web_address(text: &str) -> bool {
    ["http://", "https://"]
        .iter()
        .any(|scheme| text.get(..scheme.len()).is_some_and(|own| own.eq_ignore_ascii_case(scheme)))
}

/// The end of the address at `at`, without a stop or a bracket of the text around it. Chinese prose runs on from an
/// address with no space, so only a reference entry `may_be_chinese`.
pub fn address_end(text: &str, at: usize, may_be_chinese: bool) -> Option<usize> {
    let rest = Some(&text[at..]).filter(|rest| is_web_address(rest))?;
    let (mut depth, mut in_host) = (0, false);
    let ends = |&(offset, c): &(usize, char)| match c {
        '(' | ')' => {
            depth += if c == '(' { 1 } else { -1 };
            depth < 0
        }
        '[' => {
            in_host = rest[..offset].ends_with("://");
            !in_host
        }
        ']' => !std::mem::take(&mut in_host),
        '<' | '>' | '"' | '|' | '`' => true,
        _ if is_han(c) => !may_be_chinese,
        _ => !(c.is_ascii_graphic() || c.is_alphanumeric() || c == '–'),
    };
    let length = rest.char_indices().find(ends).map_or(rest.len(), |(offset, _)| offset);
    Some(at + rest[..length].trim_end_matches(['.', ',', ';', '!', '?', '*', '\'', '(']).len())
}

/// The addresses in a reference entry.
pub fn addresses(entry: &str) -> Vec<Span> {
    let mut found: Vec<Span> = Vec::new();
    for (at, _) in entry.match_indices(['h', 'H']) {
        if found.last().is_none_or(|last| last.end <= at) {
            found.extend(address_end(entry, at, true).map(|end| at..end));
        }
    }
    found
}
