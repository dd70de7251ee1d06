//! Steps over UTF-8 by byte offset, on which the scanners are written in the place of patterns.

use super::{Span, is_letter, is_space};

/// The character that starts at byte `at`, or NUL if none does.
#[inline(always)]
pub fn char_at(text: &str, at: usize) -> char {
    match text.as_bytes().get(at..) {
        Some(&[byte @ ..0x80, ..]) => byte as char,
        // Han, spelled out because the standard decoder shows in every profile.
        Some(&[a @ 0xe1..=0xe9, b, c, ..]) => {
            char::from_u32(u32::from(a & 0x0f) << 12 | u32::from(b & 0x3f) << 6 | u32::from(c & 0x3f)).unwrap_or('\0')
        }
        Some([_, ..]) => text.get(at..).and_then(|rest| rest.chars().next()).unwrap_or('\0'),
        _ => '\0',
    }
}

/// The character that ends at byte `at`, or NUL at the start.
#[inline(always)]
pub fn char_before(text: &str, at: usize) -> char {
    match text.as_bytes()[..at] {
        [.., byte @ ..0x80] => byte as char,
        _ => text[..at].chars().next_back().unwrap_or('\0'),
    }
}

/// The byte at `at`, or NUL past the end.
#[inline(always)]
pub fn byte_at(text: &str, at: usize) -> u8 {
    text.as_bytes().get(at).copied().unwrap_or(0)
}

/// The end of the run of `wanted` characters that starts at `at`.
#[inline(always)]
pub fn skip(text: &str, mut at: usize, wanted: impl Fn(char) -> bool) -> usize {
    while let Some(&byte) = text.as_bytes().get(at) {
        if byte < 0x80 {
            if !wanted(byte as char) {
                break;
            }
            at += 1;
            continue;
        }
        let c = char_at(text, at);
        if !wanted(c) {
            break;
        }
        at += c.len_utf8();
    }
    at
}

/// The start of the run of `wanted` characters that ends at `at`.
#[inline(always)]
pub fn skip_back(text: &str, at: usize, wanted: impl Fn(char) -> bool) -> usize {
    text[..at].trim_end_matches(wanted).len()
}

/// Past one space of any width, if one is at `at`.
#[inline(always)]
pub fn after_space(text: &str, at: usize) -> usize {
    match char_at(text, at) {
        c @ (' ' | '\u{a0}' | '\u{2009}' | '\u{202f}' | '\u{3000}') => at + c.len_utf8(),
        _ => at,
    }
}

/// Past `wanted`, if it is at `at`.
#[inline(always)]
pub fn literal(text: &str, at: usize, wanted: &str) -> Option<usize> {
    text.as_bytes()[at..].starts_with(wanted.as_bytes()).then_some(at + wanted.len())
}

/// The run of letters that starts at `at`.
pub fn word_at(text: &str, at: usize) -> &str {
    &text[at..skip(text, at, is_letter)]
}

/// The run of letters that ends at `at`, or one space before it.
pub fn word_before(text: &str, at: usize) -> &str {
    let end = at - usize::from(text[..at].ends_with(' '));
    &text[skip_back(text, end, is_letter)..end]
}

pub fn trim_span(text: &str, span: Span, blank: impl Fn(char) -> bool + Copy) -> Span {
    let end = span.start + text[span.clone()].trim_end_matches(blank).len();
    end - text[span.start..end].trim_start_matches(blank).len()..end
}

/// The lines of `text`, without their line feeds.
pub fn line_spans(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).map(move |end| {
        let line = start..end;
        start = end + 1;
        line
    })
}

/// The first position from `from` whose byte and the two after it (NUL past the end) satisfy `hit`.
/// Write `hit` with `&` and `|`, so that the compiler tests sixteen positions at once.
#[inline(always)]
pub fn find_bytes(text: &str, mut from: usize, hit: impl Fn(u8, u8, u8) -> bool) -> Option<usize> {
    while let Some(window) = text.as_bytes().get(from..).and_then(|rest| rest.first_chunk::<18>()) {
        let hits: [u8; 16] = std::array::from_fn(|i| u8::from(hit(window[i], window[i + 1], window[i + 2])));
        let mask = u128::from_le_bytes(hits);
        if mask != 0 {
            return Some(from + mask.trailing_zeros() as usize / 8);
        }
        from += 16;
    }
    (from..text.len()).find(|&at| hit(byte_at(text, at), byte_at(text, at + 1), byte_at(text, at + 2)))
}

/// `text` with each run of white space as one space, and none at its ends.
pub fn collapse_spaces(text: &str) -> String {
    let mut collapsed = String::with_capacity(text.len());
    let mut start = skip(text, 0, is_space);
    let mut from = start;
    let unusual = |a: u8, b: u8, _| {
        (a < b' ') | (a == 0xc2) | (a == 0xe1) | (a == 0xe2) | (a == 0xe3) | ((a == b' ') & ((b <= b' ') | (b >= 0x80)))
    };
    while let Some(at) = find_bytes(text, from, unusual) {
        from = skip(text, at, is_space);
        if from == at {
            from += 1;
        } else {
            collapsed.extend([&text[start..at], if from < text.len() { " " } else { "" }]);
            start = from;
        }
    }
    collapsed + &text[start..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn find_bytes_sees_a_pair_at_every_position() {
        for at in 0..60 {
            let text = format!("{}ab{}", "x".repeat(at), "x".repeat(59 - at));
            assert_eq!(find_bytes(&text, 0, |a, b, _| (a == b'a') & (b == b'b')), Some(at));
            assert_eq!(find_bytes(&text, at + 1, |a, _, _| a == b'a'), None);
        }
    }
}
