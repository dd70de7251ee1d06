//! What a reader has in mind on coming to a sentence: the headings above it, and the sentences just before.

use std::collections::VecDeque;

const SENTENCES: usize = 2;
const MAX_HEADING_BYTES: usize = 150;
const MAX_SENTENCE_BYTES: usize = 300;

#[derive(Default)]
pub struct Context {
    /// Each with its level, outermost first.
    headings: Vec<(usize, String)>,
    sentences: VecDeque<String>,
}

fn line(text: &str, max_bytes: usize) -> String {
    text[..text.floor_char_boundary(max_bytes)].trim().replace(['\n', '\r'], " ")
}

impl Context {
    pub fn add_heading(&mut self, level: usize, text: &str) {
        self.headings.retain(|(outer, _)| *outer < level);
        self.headings.push((level, line(text, MAX_HEADING_BYTES)));
        self.sentences.clear();
    }

    pub fn add_sentence(&mut self, words: &str) {
        if self.sentences.len() == SENTENCES {
            self.sentences.pop_front();
        }
        self.sentences.push_back(line(words, MAX_SENTENCE_BYTES));
    }

    pub fn text(&self) -> String {
        let headings = self.headings.iter().flat_map(|(_, heading)| ["# ", heading, "\n\n"]);
        headings.chain(self.sentences.iter().flat_map(|sentence| [sentence, "\n\n"])).collect()
    }
}
