//! Unicode normalisation that skips the long runs of ASCII and Han, which it cannot change.

use unicode_normalization::UnicodeNormalization;

use super::{char_at, char_before, collapse_spaces, find_bytes, narrow, skip};

/// NFKC with white space collapsed. Characters that `keep` names stay as they are.
pub fn normalize(text: &str, keep: impl Fn(char) -> bool) -> String {
    let is_stable = |c: char| matches!(c, '\0'..='\x7f' | '\u{4e00}'..='\u{9fff}' | '。' | '、' | '“' | '”');
    let may_change = |a: u8, b: u8, _| (a >= 0xc0) & !((a.wrapping_sub(0xe5) < 5) | ((a == 0xe4) & (b >= 0xb8)));
    let mut normal = String::with_capacity(text.len());
    let (mut copied, mut from) = (0, 0);
    while let Some(at) = find_bytes(text, from, may_change) {
        let c = char_at(text, at);
        from = at + c.len_utf8();
        if is_stable(c) || keep(c) {
            continue;
        }
        if narrow(c) != c && is_stable(char_at(text, from)) {
            normal.push_str(&text[copied..at]);
            normal.push(narrow(c));
        } else {
            // A combining mark joins the character before it, so that one is normalised too.
            let start =
                if at > copied && !keep(char_before(text, at)) { at - char_before(text, at).len_utf8() } else { at };
            from = skip(text, from, |c| !is_stable(c) && !keep(c));
            normal.push_str(&text[copied..start]);
            normal.extend(text[start..from].nfkc());
        }
        copied = from;
    }
    normal.push_str(&text[copied..]);
    collapse_spaces(&normal)
}
