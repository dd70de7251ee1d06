//! What passes between the coverage pipeline and a rule set: paragraphs, and the blocks that they merge into.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use super::score::Features;

pub struct Paragraph<'a> {
    pub text: Cow<'a, str>,
    /// A heading that a block must carry when it starts with this paragraph, or "".
    pub heading: &'a str,
    pub header: Option<Rc<Header>>,
}

/// The start that the pieces of a table share. It can be far longer than their rows, so it is scanned once.
pub struct Header {
    pub text: String,
    pub chars: usize,
    pub counts: [u32; 5],
}

impl<'a> Paragraph<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), heading: "", header: None }
    }

    pub fn whole(&self) -> Cow<'_, str> {
        self.header.as_ref().map_or(Cow::from(&*self.text), |header| [&header.text, &*self.text].concat().into())
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    pub text: String,
    pub score: f64,
    pub paragraphs: Range<usize>,
    pub features: Features,
}
