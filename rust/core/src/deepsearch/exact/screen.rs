//! A quick proof, from their digits alone, that most blocks repeat no other. It spares dedup two more scans of each.
//!
//! A number of three or more characters that touches no letter, dot or comma group lies whole inside one anchor, and
//! no anchor holds two. So each such number that another block lacks is a key that they cannot share.

use unicode_normalization::char::decompose_compatible;

use crate::deepsearch::blocks::Block;
use crate::text::{byte_at, char_at, find_bytes, is_decimal, is_space};

/// Every pair is compared, so past this many blocks the index in `dedup` is the cheaper.
const MAX_BLOCKS: usize = 200;
const BITS: usize = 2048;

struct Digits {
    /// A bit for every three or four digits and dots in a row, were the commas left out.
    held: [bool; BITS],
    /// The bits of the ends of its whole numbers.
    needed: Vec<u16>,
    /// How many keys it and a twin could have that the other lacks.
    spare: usize,
}

/// For each block, whether it may repeat another or be repeated.
pub fn suspects(blocks: &[Block]) -> Vec<bool> {
    let mut suspects = vec![blocks.len() > MAX_BLOCKS; blocks.len()];
    if !(2..=MAX_BLOCKS).contains(&blocks.len()) {
        return suspects;
    }
    let mut digits = Vec::new();
    digits.resize_with(blocks.len(), || Digits { held: [false; BITS], needed: Vec::with_capacity(32), spare: 0 });
    digits.iter_mut().zip(blocks).for_each(|(digits, block)| digits.read(block));
    for (later, of_later) in digits.iter().enumerate() {
        for (earlier, of_earlier) in digits[..later].iter().enumerate() {
            if !of_earlier.lacks(of_later, of_later.spare) && !of_later.lacks(of_earlier, of_later.spare) {
                (suspects[earlier], suspects[later]) = (true, true);
            }
        }
    }
    suspects
}

fn bit(gram: u32) -> u16 {
    (gram.wrapping_mul(0x9e37_79b1) >> 21) as u16
}

impl Digits {
    fn read(&mut self, block: &Block) {
        // Joining paragraphs can make one more anchor at each seam, and free a number from a date.
        self.spare = (block.features.total() + 2 * block.paragraphs.len()) * 15 / 85;
        if has_disguised_digits(&block.text) {
            return self.held.fill(true);
        }
        let mut at = 0;
        while let Some(start) = find_bytes(&block.text, at, |a, _, _| a.wrapping_sub(b'0') < 10) {
            at = self.read_number(&block.text, start);
        }
    }

    /// Whether it lacks more than `spare` of the other's numbers.
    fn lacks(&self, other: &Self, spare: usize) -> bool {
        let held: usize = other.needed.iter().map(|&bit| usize::from(self.held[usize::from(bit) % BITS])).sum();
        other.needed.len() - held > spare
    }

    fn read_number(&mut self, text: &str, start: usize) -> usize {
        let (mut gram, mut dots, mut commas, mut at) = (0_u32, 0, 0, start);
        loop {
            match byte_at(text, at) {
                byte @ (b'0'..=b'9' | b'.') if byte != b'.' || byte_at(text, at + 1).is_ascii_digit() => {
                    (gram, dots, at) = (gram << 8 | u32::from(byte), dots + usize::from(byte == b'.'), at + 1);
                    for bit in [bit(gram), bit(gram & 0xff_ffff)] {
                        self.held[usize::from(bit) % BITS] = true;
                    }
                }
                b',' if byte_at(text, at + 1).is_ascii_digit() => (commas, at) = (commas + 1, at + 1),
                0xef if text[at..].starts_with('，') && byte_at(text, at + 3).is_ascii_digit() => {
                    (commas, at) = (commas + 1, at + 3)
                }
                _ => break,
            }
        }
        let before = start.checked_sub(1).map_or(0, |at| text.as_bytes()[at]);
        let stands_alone = !(before.is_ascii_alphabetic() || before == b'.' || byte_at(text, at).is_ascii_alphabetic());
        // "n=12.5" is the two anchors "n=12" and "5".
        let is_one_anchor = dots == 0 || (dots == 1 && !text[..start].trim_end_matches(is_space).ends_with('='));
        if at - start >= 3 && stands_alone && is_one_anchor && commas == 0 && !self.needed.contains(&bit(gram)) {
            self.needed.push(bit(gram));
        }
        at
    }
}

/// Whether it has digits outside ASCII, or characters that NFKC turns into digits, letters, dots or commas.
fn has_disguised_digits(text: &str) -> bool {
    let is_unusual = |a: u8, b: u8, c: u8| {
        let is_han = a.wrapping_sub(0xe4) < 6;
        let is_stop = (a == 0xe3) & (b == 0x80);
        let is_bracket_or_comma = (a == 0xef) & (b == 0xbc) & ((c == 0x8c) | (c == 0x88) | (c == 0x89));
        (a >= 0xc0) & !(is_han | is_stop | is_bracket_or_comma)
    };
    let mut from = 0;
    while let Some(at) = find_bytes(text, from, is_unusual) {
        let mut disguised = false;
        decompose_compatible(char_at(text, at), |part| {
            disguised |= is_decimal(part) || part.is_ascii_alphabetic() || matches!(part, '.' | ',')
        });
        if disguised {
            return true;
        }
        from = at + 1;
    }
    false
}
