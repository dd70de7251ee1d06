//! What claims are searched by: content words, Han characters, and pairs of neighbours.

use crate::compare::{Class, Token};

/// Turns a stream of tokens into terms.
#[derive(Default)]
pub struct Terms {
    /// The last token's term and end, if the next one may pair with it.
    previous: Option<(u64, usize)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Word,
    Han,
    HanPair,
}

impl Shape {
    /// A Chinese word of two characters and a pair weighs a little more than an English word.
    pub fn weight(self) -> f32 {
        match self {
            Self::Word => 1.0,
            Self::Han => 0.7,
            Self::HanPair => 0.3,
        }
    }
}

impl Terms {
    #[inline]
    pub fn push(&mut self, token: &Token, mut found: impl FnMut(u64, Shape)) {
        let previous = self.previous.take();
        if !token.has_content() {
            return;
        }
        let (term, span) = (token.term(), token.span());
        if token.class != Class::Han {
            return found(term, Shape::Word);
        }
        found(term, if span.len() > 4 { Shape::Word } else { Shape::Han });
        if let Some((before, _)) = previous.filter(|&(_, end)| end == span.start) {
            found(pair(before, term), Shape::HanPair);
        }
        self.previous = Some((term, span.end));
    }
}

pub fn pair(first: u64, second: u64) -> u64 {
    (first.rotate_left(23) ^ second).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The terms of some tokens, sorted, each once.
pub fn of(tokens: &[Token]) -> Vec<u64> {
    let (mut terms, mut found) = (Terms::default(), Vec::with_capacity(2 * tokens.len()));
    tokens.iter().for_each(|token| terms.push(token, |term, _| found.push(term)));
    found.sort_unstable();
    found.dedup();
    found
}

/// The share of `wanted` that `held` has. Both are sorted.
pub fn share(wanted: &[u64], held: &[u64]) -> f32 {
    let (mut i, mut j, mut shared) = (0, 0, 0);
    while let (Some(a), Some(b)) = (wanted.get(i), held.get(j)) {
        (i, j, shared) = (i + usize::from(a <= b), j + usize::from(a >= b), shared + u32::from(a == b));
    }
    shared as f32 / wanted.len().max(1) as f32
}
