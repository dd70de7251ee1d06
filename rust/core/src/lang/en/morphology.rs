//! The endings and prefixes that are taken off a word before it is compared.

/// "likely" for "unlikely".
#[inline]
pub fn without_prefix(word: &str) -> Option<&str> {
    match word.as_bytes() {
        [b'u', b'n', _, _, _, _, ..] | [b'i', b'n' | b'm' | b'l' | b'r', _, _, _, _, _, ..] => Some(&word[2..]),
        [b'n', b'o', b'n', _, _, _, _, ..] | [b'd', b'i', b's', _, _, _, _, _, ..] => Some(&word[3..]),
        _ => None,
    }
}

/// Strips the commonest English endings, so that "approving" meets "approved".
#[inline(always)]
pub fn stem(word: &str) -> &str {
    const MIN_STEM: usize = 3;
    let is_plural = word.len() > MIN_STEM && word.ends_with('s') && !word.ends_with("ss");
    let word = &word[..word.len() - usize::from(is_plural)];
    let ending = match word.as_bytes() {
        [_, _, _, .., b'a', b't', b'i', b'n', b'g'] | [_, _, _, .., b'a', b't', b'i', b'o', b'n'] => 5,
        [_, _, _, .., b'a', b't', b'e', b'd']
        | [_, _, _, .., b'a', b'l', b'l', b'y']
        | [_, _, _, .., b'm', b'e', b'n', b't'] => 4,
        [_, _, _, .., b'i', b'n', b'g'] | [_, _, _, .., b'i', b'e', b'd'] | [_, _, _, .., b'i', b'o', b'n'] => 3,
        [_, _, _, .., b'i', b't', b'y'] | [_, _, _, .., b'a', b't', b'e'] | [_, _, _, .., b'i', b'v', b'e'] => 3,
        [_, _, _, .., b'e', b'd']
        | [_, _, _, .., b'l', b'y']
        | [_, _, _, .., b'i', b'e']
        | [_, _, _, .., b'a', b'l'] => 2,
        [_, _, _, .., b'y' | b'e'] => 1,
        _ => 0,
    };
    let word = &word[..word.len() - ending];
    match word.as_bytes() {
        [_, _, .., a, b] if a == b && b.is_ascii() => &word[..word.len() - 1],
        _ => word,
    }
}
