//! Byte offsets, which Rust uses, to character offsets, which Python uses.

use std::ops::Range;

pub fn char_count(text: &str) -> usize {
    bytecount::num_chars(text.as_bytes())
}

/// The byte offset of character number `chars`, or the text's length when it is shorter.
pub fn byte_offset(text: &str, chars: usize) -> usize {
    if text.len() <= chars || (text.len() <= 4 * chars && char_count(text) <= chars) {
        return text.len();
    }
    text.char_indices().nth(chars).map_or(text.len(), |(at, _)| at)
}

/// The number of items in Python's `items[:stop]`.
pub fn slice_len(len: usize, stop: isize) -> usize {
    if stop < 0 { len.saturating_add_signed(stop) } else { len.min(stop.unsigned_abs()) }
}

/// Converts offsets in any order, at a cost in proportion to the distance from the last one.
pub struct CharOffsets<'a> {
    text: &'a [u8],
    byte: usize,
    chars: usize,
}

impl<'a> CharOffsets<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), byte: 0, chars: 0 }
    }

    pub fn at(&mut self, byte: usize) -> usize {
        if byte >= self.byte {
            self.chars += bytecount::num_chars(&self.text[self.byte..byte]);
        } else {
            self.chars -= bytecount::num_chars(&self.text[byte..self.byte]);
        }
        self.byte = byte;
        self.chars
    }

    pub fn span(&mut self, bytes: &Range<usize>) -> (usize, usize) {
        (self.at(bytes.start), self.at(bytes.end))
    }
}

/// Converts any offset of a text that is kept, in constant time.
pub struct CharIndex(Vec<u32>);

impl CharIndex {
    const STRIDE: usize = 256;

    pub fn new(text: &str) -> Self {
        let mut counts = vec![0];
        text.as_bytes()
            .chunks(Self::STRIDE)
            .for_each(|chunk| counts.push(counts[counts.len() - 1] + bytecount::num_chars(chunk) as u32));
        Self(counts)
    }

    pub fn at(&self, text: &str, byte: usize) -> usize {
        self.0[byte / Self::STRIDE] as usize + bytecount::num_chars(&text.as_bytes()[byte - byte % Self::STRIDE..byte])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_conversion_agrees_with_counting() {
        let text = "aé中😀".repeat(80);
        let (index, mut offsets) = (CharIndex::new(&text), CharOffsets::new(&text));
        let starts: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        for chars in (0..starts.len()).map(|step| step * 37 % starts.len()) {
            let byte = starts[chars];
            assert_eq!((offsets.at(byte), index.at(&text, byte), byte_offset(&text, chars)), (chars, chars, byte));
        }
    }

    #[test]
    fn slices_count_as_in_python() {
        assert_eq!([2, 9, -1, -9].map(|stop| slice_len(5, stop)), [2, 5, 4, 0]);
    }
}
