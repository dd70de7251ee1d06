//! What claims and queries are searched by: content words, Han characters, pairs of neighbours, and the sentence as a whole.

use super::{Class, Token};

/// Turns a stream of tokens into terms.
#[derive(Default)]
pub struct Terms {
    /// The last content token's term and end.
    previous: Option<(u64, usize)>,
    whole: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Word,
    Han,
    HanPair,
    Digits,
}

impl Shape {
    /// A Chinese word of two characters and a pair weighs a little more than an English word.
    pub fn weight(self) -> f32 {
        match self {
            Self::Word | Self::Digits => 1.0,
            Self::Han => 0.7,
            Self::HanPair => 0.3,
        }
    }
}

impl Terms {
    #[inline]
    pub fn push(&mut self, token: &Token, mut found: impl FnMut(u64, Shape)) {
        if !token.has_content() {
            return;
        }
        let (term, span) = (token.term(), token.span());
        self.whole = pair(self.whole, term);
        match token.class {
            Class::Code => found(term, Shape::Digits),
            Class::Han => {
                found(term, if span.len() > 4 { Shape::Word } else { Shape::Han });
                if let Some((before, _)) = self.previous.filter(|&(_, end)| end == span.start) {
                    found(pair(before, term), Shape::HanPair);
                }
                self.previous = Some((term, span.end));
            }
            _ => found(term, Shape::Word),
        }
    }

    /// One term for all the content so far, in order. It finds a copied sentence among any number of look-alikes.
    pub fn whole(&self) -> u64 {
        self.whole
    }
}

fn pair(first: u64, second: u64) -> u64 {
    (first.rotate_left(23) ^ second).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
