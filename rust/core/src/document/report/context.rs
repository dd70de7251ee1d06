//! What a reader has in mind on coming to a sentence: the headings above it, and the sentences just before.

use std::collections::VecDeque;

use crate::lang::zh;

const SENTENCES: usize = 2;
const MAX_HEADING_BYTES: usize = 150;
const MAX_SENTENCE_BYTES: usize = 300;

#[derive(Debug, Clone, Default)]
pub struct Context {
    /// Each with its level, outermost first.
    headings: Vec<(usize, String)>,
    /// What the paragraph opened with, or what leads into the list. It often names the subject of all that follows.
    opening: String,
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
        self.opening.clear();
    }

    pub fn add_sentence(&mut self, words: &str, opens: bool) {
        if opens || words.ends_with([':', '：']) {
            self.opening = line(words, MAX_SENTENCE_BYTES);
        }
        if self.sentences.len() == SENTENCES {
            self.sentences.pop_front();
        }
        self.sentences.push_back(line(words, MAX_SENTENCE_BYTES));
    }

    /// What a line such as 单位：亿元 before a table gives.
    pub fn unit(&self) -> &str {
        let line = self.sentences.back().map_or("", |line| line.trim_matches(['(', ')', '（', '）']));
        line.strip_prefix(zh::UNIT_LINE).unwrap_or("")
    }

    pub fn text(&self) -> String {
        let headings = self.headings.iter().flat_map(|(_, heading)| ["# ", heading, "\n\n"]);
        let opening = Some(&self.opening).filter(|opening| !opening.is_empty() && !self.sentences.contains(opening));
        headings.chain(opening.into_iter().chain(&self.sentences).flat_map(|sentence| [sentence, "\n\n"])).collect()
    }
}
