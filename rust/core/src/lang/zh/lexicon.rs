//! jieba's commoner words, and OpenCC's table of traditional characters. `rust/tools/lexicons.py` writes both.

use std::borrow::Cow;
use std::sync::LazyLock;

const FIRST_HAN: usize = 0x4e00;
const HAN_COUNT: usize = 0xa000 - FIRST_HAN;

/// Each word, its part of speech as in the English lexicon or `w` for a verbal noun, and four times the logarithm of its frequency.
pub fn dictionary() -> impl Iterator<Item = (&'static str, u8, u8)> {
    include_str!("lexicon.tsv").lines().map(|line| {
        let tab = line.bytes().position(|byte| byte == b'\t').expect("each line has three fields");
        (&line[..tab], line.as_bytes()[tab + 1], line[tab + 3..].parse().expect("the third field is a number"))
    })
}

/// Four times the logarithm of all the words' frequencies together.
pub const TOTAL_FREQUENCY: u8 = 72;

#[inline]
pub fn simplified(c: char) -> char {
    static TABLE: LazyLock<Vec<char>> = LazyLock::new(|| {
        let mut table: Vec<char> = ('\u{4e00}'..='\u{9fff}').collect();
        for mut pair in include_str!("traditional.txt").lines().map(str::chars) {
            if let (Some(traditional), Some(simple)) = (pair.next(), pair.next()) {
                table[traditional as usize - FIRST_HAN] = simple;
            }
        }
        table
    });
    match (c as usize).checked_sub(FIRST_HAN) {
        Some(at) if at < HAN_COUNT => TABLE[at],
        _ => c,
    }
}

/// `text` in simplified characters, each at the byte offset that it had.
pub fn simplify(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || text.chars().all(|c| simplified(c) == c) {
        return text.into();
    }
    text.chars().map(simplified).collect::<String>().into()
}
