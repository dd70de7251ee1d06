//! Where the rules and declarations of a style sheet begin and end.
//!
//! Most of a sheet cannot matter to its page, so it is passed over by its punctuation. Wherever that is not plain,
//! cssparser says where the token ends.

use cssparser::{ParseError, Parser};

use crate::text::{byte_at, find_bytes};

const MAX_DEPTH: usize = 8;

pub struct Statement<'a> {
    /// A rule's selectors, an at-rule's name and conditions, or a declaration.
    pub prelude: &'a str,
    pub block: Option<&'a str>,
}

/// Outside any rule, `is_top_level`, a stray semicolon ends nothing, and spoils the selector that it stands in.
pub fn statements(mut text: &str, is_top_level: bool) -> impl Iterator<Item = Statement<'_>> {
    std::iter::from_fn(move || {
        text = past_blanks(text, is_top_level);
        let is_ended_by_semicolon = !is_top_level || text.starts_with('@');
        let end = if is_ended_by_semicolon { find::<b'{', b';'>(text, 0, 0) } else { find::<b'{', b'{'>(text, 0, 0) };
        let close = (byte_at(text, end) == b'{').then(|| find::<b'}', b'}'>(text, end + 1, 0));
        let found = Statement { prelude: &text[..end], block: close.map(|close| &text[end + 1..close]) };
        let is_last = text.is_empty();
        text = text.get(close.unwrap_or(end) + 1..).unwrap_or("");
        (!is_last).then_some(found)
    })
}

fn past_blanks(mut text: &str, is_top_level: bool) -> &str {
    loop {
        text = text.trim_ascii_start();
        text = match text.as_bytes() {
            [b'/', b'*', ..] => &text[token_end(text, 0, 0)..],
            [b'<', b'!', b'-', b'-', ..] if is_top_level => &text[4..],
            [b'-', b'-', b'>', ..] if is_top_level => &text[3..],
            _ => return text,
        };
    }
}

/// Whether one of a list of selectors has only classes and ids that `exists` knows. Those in brackets do not count.
pub fn is_possible(selectors: &str, exists: impl Fn(&str) -> bool) -> bool {
    let mut start = 0;
    while start <= selectors.len() {
        let one = &selectors[start..find::<b',', b','>(selectors, start, 0)];
        let mut at = find::<b'.', b'#'>(one, 0, 0);
        while at < one.len() {
            let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | 0x80..);
            let end = at + 1 + one[at + 1..].bytes().take_while(is_in_name).count();
            let is_known = match byte_at(one, end) {
                b'\\' | 0 if end < one.len() => {
                    Parser::new(&one[at + 1..]).expect_ident().is_ok_and(|name| exists(name))
                }
                _ => exists(&one[at + 1..end]),
            };
            if !is_known {
                break;
            }
            at = find::<b'.', b'#'>(one, end, 0);
        }
        if at == one.len() {
            return true;
        }
        start += one.len() + 1;
    }
    false
}

pub fn has_stray_semicolon(selectors: &str) -> bool {
    find::<b';', b';'>(selectors, 0, 0) < selectors.len()
}

#[inline(always)]
fn is_special(byte: u8, next: u8) -> bool {
    let opens = (byte == b'(') | (byte == b'[') | (byte == b'{') | (byte == b'"') | (byte == b'\'');
    opens | (byte == b'\\') | ((byte == b'/') & (next == b'*'))
}

/// The first `A` or `B` that is not inside brackets, a string or a comment, or else the end. A token starts at `from`.
fn find<const A: u8, const B: u8>(text: &str, mut from: usize, depth: usize) -> usize {
    let mut token_start = from;
    while let Some(at) = find_bytes(text, from, |a, b, _| (a == A) | (a == B) | is_special(a, b)) {
        let byte = text.as_bytes()[at];
        let plain_until = |close: u8| {
            let stop = |a: u8, b: u8, _| (a == b')') | (a == b']') | is_special(a, b) | (a < b' ');
            find_bytes(text, at + 1, stop).filter(|&end| text.as_bytes()[end] == close).map(|end| end + 1)
        };
        let plain_end = match byte {
            _ if byte == A || byte == B => return at,
            b'\\' => {
                from = at + 2;
                continue;
            }
            b'{' if depth < MAX_DEPTH => Some(text.len().min(find::<b'}', b'}'>(text, at + 1, depth + 1) + 1)),
            b'(' => plain_until(b')'),
            b'[' => plain_until(b']'),
            b'"' | b'\'' => plain_until(byte),
            _ => None,
        };
        // What a round bracket opens depends on the name before it, which may be `url`.
        from = plain_end.unwrap_or_else(|| token_end(text, if byte == b'(' { token_start } else { at }, at));
        token_start = from;
    }
    text.len()
}

/// The end of the token, or the block, that holds byte `at`. A token starts at `from`.
fn token_end(text: &str, from: usize, at: usize) -> usize {
    let mut parser = Parser::new(&text[from..]);
    while from + parser.position().byte_index() <= at {
        let Ok(token) = parser.next_including_whitespace_and_comments() else { return text.len() };
        use cssparser::Token::{CurlyBracketBlock, Function, ParenthesisBlock, SquareBracketBlock};
        if matches!(token, CurlyBracketBlock | Function(_) | ParenthesisBlock | SquareBracketBlock) {
            let _ = parser.parse_nested_block(|_| Ok::<_, ParseError<()>>(()));
        }
    }
    from + parser.position().byte_index()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// cssparser alone is the reference, on every short run of the pieces that could mislead.
    #[test]
    fn a_block_ends_where_cssparser_says() {
        let pieces = ["{", "}", "(", ")", "[", "]", "\"", "'", "\\", "/*", "*/", "url(", "\\75 rl(", "\n", "é"];
        for number in 0..pieces.len().pow(5) {
            let digits = (0..5).map(|place| pieces[number / pieces.len().pow(place) % pieces.len()]);
            let text = format!("{{{}}}x}}y", digits.collect::<String>());
            assert_eq!(text.len().min(find::<b'}', b'}'>(&text, 1, 0) + 1), token_end(&text, 0, 0), "{text:?}");
        }
    }

    #[test]
    fn a_selector_needs_its_classes_and_ids() {
        for (selectors, expected) in [
            ("p.a > #a", true),
            (".a .b", false),
            (".b, .a:not(.b) [x='.b,']", true),
            (r".md\:a", true),
            (r".\61", true),
            (r".a\.b", false),
        ] {
            assert_eq!(is_possible(selectors, |name| ["a", "md:a"].contains(&name)), expected, "{selectors}");
        }
    }
}
