//! Words that point back at an earlier mention: a bare surname, the noun of "The campaign", or a word of the title.

use memchr::memmem;
use smallvec::SmallVec;

use super::candidate::Document;
use crate::compare::{Class, tokenize};
use crate::document::Role;
use crate::lang::en;
use crate::text::lexicon::listed;
use crate::text::{Span, char_at, char_before, is_letter, word_at, word_before};

/// How far back a mention is looked for, which keeps the time linear.
const REACH_BYTES: usize = 16_000;
/// A noun is expected within this many words of its article.
const NOUN_WORDS: usize = 3;
/// So many of a sentence's bare names are looked up.
const MAX_NAMES: usize = 4;
const MAX_TITLE_BYTES: usize = 300;

fn whole_words<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    memmem::find_iter(text.as_bytes(), word)
        .filter(move |&at| !is_letter(char_before(text, at)) && !is_letter(char_at(text, at + word.len())))
}

/// Where `word` stands in the reach before `end`, earliest first.
fn earlier<'a>(text: &'a str, word: &'a str, end: usize) -> impl Iterator<Item = usize> + 'a {
    let start = text.floor_char_boundary(end.saturating_sub(REACH_BYTES));
    whole_words(&text[start..end], word).map(move |at| start + at)
}

fn sentence_at(document: &Document, at: usize) -> Option<Span> {
    let segment = document.layout.segments.get(document.layout.position(at))?;
    Some(segment.span()).filter(|span| segment.role == Role::Sentence && span.contains(&at))
}

/// Whether a given name stands just before `at`, and not a title or a word that only opens the sentence.
fn follows_name(text: &str, at: usize) -> bool {
    let before = text[..at].strip_suffix(' ').map_or("", |before| before.strip_suffix('.').unwrap_or(before));
    let word = word_before(before, before.len());
    let is_initial = word.len() == 1 && word != "A" && word != "I";
    word.starts_with(char::is_uppercase)
        && (is_initial || !text[..at].ends_with(". "))
        && (is_initial || !(listed(en::NOT_NAME_OPENERS, word) || listed(en::TITLES, word)))
}

/// The sentence that gives in full the first name that `sentence` gives only in part.
pub fn introduction(document: &Document, sentence: Span) -> Option<Span> {
    let (text, words) = (&*document.text, &document.text[sentence.clone()]);
    let capitals = words.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_uppercase());
    let names = capitals.filter(|&(at, _)| !is_letter(char_before(words, at))).map(|(at, _)| (at, word_at(words, at)));
    let is_bare = |&(at, name): &(usize, &str)| {
        let next = words[at + name.len()..].strip_prefix([' ', '-']).unwrap_or("");
        name.len() > 2
            && name.ends_with(char::is_lowercase)
            && !next.starts_with(char::is_uppercase)
            && !follows_name(words, at)
            && !listed(en::NOT_NAME_OPENERS, name)
            && !listed(en::FUNCTION_WORDS, name)
            && whole_words(&words[..at], name).next().is_none()
    };
    names.filter(is_bare).take(MAX_NAMES).filter(|(_, name)| !document.announces(name)).find_map(|(_, name)| {
        let first = earlier(text, name, sentence.start).next().filter(|&first| follows_name(text, first))?;
        sentence_at(document, first)
    })
}

/// The words after the article of a subject such as "The new version", where nothing in the sentence says which.
pub fn definite_subject(sentence: &str) -> Option<&str> {
    let clause = sentence.split_once(", ").filter(|(phrase, _)| phrase.len() <= 30).map_or("", |(_, rest)| rest);
    let rest = sentence.strip_prefix("The ").or(clause.strip_prefix("the "))?;
    let mut end = 0;
    for word in rest.split(' ').take(NOUN_WORDS + 1) {
        let is_verb = end > 0 && (word.ends_with("ed") || listed(en::FINITE_VERBS, word));
        if word.starts_with(char::is_uppercase) || (!is_verb && listed(en::DEFINING_WORDS, word)) {
            return None;
        } else if is_verb || listed(en::FUNCTION_WORDS, word) || listed(en::FILLERS, word) {
            break;
        }
        end += word.len() + 1;
    }
    Some(&rest[..end.checked_sub(1)?])
}

/// The sentence that first has a word of `subject`, the last word for choice.
pub fn first_mention(document: &Document, subject: &str, before: usize) -> Option<Span> {
    let words = subject.rsplit(|c| !is_letter(c)).filter(|word| word.len() > 3);
    words.filter_map(|word| earlier(&document.text, word, before).next()).find_map(|at| sentence_at(document, at))
}

/// The words of a title.
pub struct Topic(SmallVec<[u64; 32]>);

impl Topic {
    pub fn of(title: &str) -> Self {
        let mut keys = SmallVec::new();
        tokenize(title, 0..title.floor_char_boundary(MAX_TITLE_BYTES), |token| {
            keys.extend(matches!(token.class, Class::Word | Class::Name | Class::Han).then_some(token.key))
        });
        Self(keys)
    }

    /// Any sentence will do where there is no title.
    pub fn is_echoed_by(&self, sentence: &str) -> bool {
        let mut found = self.0.is_empty();
        if !found {
            tokenize(sentence, 0..sentence.len(), |token| found |= self.0.contains(&token.key));
        }
        found
    }
}
