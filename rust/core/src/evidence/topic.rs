//! What is shown of a document anyway, so that a passage need not say it.

use memchr::memmem;

use crate::compare::{Class, find_token, tokenize};

const MAX_TITLE_BYTES: usize = 300;
const MAX_SHOWN_BYTES: usize = 600;

pub struct Topic {
    title_words: Vec<u64>,
    /// In lower case, the title or, when there is none, the lead.
    shown: String,
}

impl Topic {
    pub fn new(title: &str, lead: &str) -> Self {
        let mut title_words = Vec::new();
        tokenize(title, 0..title.floor_char_boundary(MAX_TITLE_BYTES), |token| {
            if matches!(token.class, Class::Word | Class::Name | Class::Han) {
                title_words.push(token.key);
            }
        });
        let shown = if title.is_empty() { lead } else { title };
        Self { title_words, shown: shown[..shown.floor_char_boundary(MAX_SHOWN_BYTES)].to_ascii_lowercase() }
    }

    pub fn has(&self, word: &str) -> bool {
        memmem::find(self.shown.as_bytes(), word.to_ascii_lowercase().as_bytes()).is_some()
    }

    /// Whether it has a word of the title. Any sentence will do where there is none.
    pub fn is_echoed_by(&self, sentence: &str) -> bool {
        let is_in_title = |key| self.title_words.contains(&key).then_some(());
        self.title_words.is_empty() || find_token(sentence, 0..sentence.len(), |token| is_in_title(token.key)).is_some()
    }
}
