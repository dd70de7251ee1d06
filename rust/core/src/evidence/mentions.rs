//! English words that point back at an earlier mention: a bare surname, or the noun of "The campaign".

use memchr::memmem;

use super::candidate::Document;
use crate::document::Role;
use crate::lang::en;
use crate::text::lexicon::listed;
use crate::text::{Span, char_at, char_before, find_bytes, is_letter, word_at, word_before};

/// How far back a mention is looked for, which keeps the time linear.
const REACH_BYTES: usize = 16_000;
/// A noun is expected within this many words of its article.
const NOUN_WORDS: usize = 3;
/// So many of a sentence's bare names are looked up.
const MAX_NAMES: usize = 4;
/// The subject may follow a phrase as long as this.
const MAX_PHRASE_BYTES: usize = 30;

fn whole_words<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    memmem::find_iter(text.as_bytes(), word)
        .filter(move |&at| !is_letter(char_before(text, at)) && !is_letter(char_at(text, at + word.len())))
}

/// Where `word` stands in the reach before `end`, earliest first.
fn earlier<'a>(text: &'a str, word: &'a str, end: usize) -> impl Iterator<Item = usize> + 'a {
    let start = text.floor_char_boundary(end.saturating_sub(REACH_BYTES));
    whole_words(&text[start..end], word).map(move |at| start + at)
}

/// None unless it ends by `before`: a long sentence is offered in parts, and a part cannot bring the whole.
fn sentence_at(document: &Document, at: usize, before: usize) -> Option<Span> {
    let segment = document.layout.segments.get(document.layout.position(at))?;
    Some(segment.span()).filter(|span| segment.role == Role::Sentence && span.contains(&at) && span.end <= before)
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
    let capital = |from| find_bytes(words, from, |byte, _, _| byte.wrapping_sub(b'A') < 26);
    let capitals = std::iter::successors(capital(0), |at| capital(at + 1));
    let names = capitals.filter(|&at| !is_letter(char_before(words, at))).map(|at| (at, word_at(words, at)));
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
    names.filter(is_bare).take(MAX_NAMES).filter(|(_, name)| !document.topic.has(name)).find_map(|(_, name)| {
        let first = earlier(text, name, sentence.start).next().filter(|&first| follows_name(text, first))?;
        sentence_at(document, first, sentence.start)
    })
}

/// The words after the article of a subject such as "The new version", where nothing in the sentence says which.
pub fn definite_subject(sentence: &str) -> Option<&str> {
    let comma = sentence.bytes().take(MAX_PHRASE_BYTES + 1).position(|byte| byte == b',');
    let clause = comma.and_then(|at| sentence[at..].strip_prefix(", ")).unwrap_or("");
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
    words
        .filter_map(|word| earlier(&document.text, word, before).next())
        .find_map(|at| sentence_at(document, at, before))
}
