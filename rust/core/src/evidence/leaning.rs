//! Whether a sentence, by the way that it opens, leans on an earlier one.

use std::sync::LazyLock;

use smallvec::SmallVec;

use crate::compare::{Class, Family, find_token};
use crate::lang::{en, zh};
use crate::text::lexicon::{Lexicon, listed};
use crate::text::{is_han, is_letter, skip, word_at};

/// A referring word counts within this many words of the start, which leaves room for a date or an adverb.
const OPENING_WORDS: usize = 10;
const OPENING_HAN: usize = 24;
const MAX_PHRASE_BYTES: usize = 15;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leaning {
    None,
    /// It opens with a measure, such as "Revenue", and does not say whose.
    Ownerless,
    /// It has a pronoun, or "the firm", for its subject.
    OnSubject,
    /// It goes on from the sentence before: "This meant", 其中.
    OnSentence,
}

pub fn leaning(sentence: &str) -> Leaning {
    let opening = sentence.trim_start_matches(|c: char| !(is_han(c) || c.is_alphanumeric()));
    let leans = if opening.chars().take(OPENING_HAN).any(is_han) { chinese(opening) } else { english(opening) };
    let first_concept = || {
        find_token(opening, 0..opening.floor_char_boundary(60), |token| {
            let is_date = token.class == Class::Code || opening[token.span()].starts_with(['年', '月']);
            (token.has_content() && !is_date).then_some(token.concept)
        })?
    };
    let is_measure = || first_concept().is_some_and(|concept| concept.family() == Family::Measure);
    if leans == Leaning::None && is_measure() { Leaning::Ownerless } else { leans }
}

fn english(sentence: &str) -> Leaning {
    // The answer in an interview.
    if sentence.starts_with("A: ") {
        return Leaning::OnSentence;
    }
    let words: SmallVec<[&str; OPENING_WORDS]> =
        sentence.split(|c| !is_letter(c)).filter(|word| !word.is_empty()).take(OPENING_WORDS).collect();
    let start_of = |word: &str| word.as_ptr() as usize - sentence.as_ptr() as usize;
    let opens_clause = |word: &str| {
        let before = sentence[..start_of(word)].trim_end();
        before.is_empty() || before.ends_with(|c: char| c == ',' || c.is_ascii_digit()) || before == "But"
    };
    for (at, &word) in words.iter().enumerate() {
        let next = words.get(at + 1).copied().unwrap_or("");
        let is_lower = word.starts_with(char::is_lowercase);
        let is_pronoun = listed(en::SUBJECT_PRONOUNS, word) && (at == 0 || is_lower) && word != "IT";
        let is_referring =
            listed("the", word) && next.starts_with(char::is_lowercase) && listed(en::REFERRING_NOUNS, next);
        let is_pointing = at == 0 || word != "that" || sentence[start_of(word) + word.len()..].starts_with(',');
        if listed(en::DEMONSTRATIVES, word) && is_pointing && !listed(en::RELATIVE_NOUNS, next) {
            return Leaning::OnSentence;
        } else if is_pronoun || (is_referring && opens_clause(word)) {
            return Leaning::OnSubject;
        } else if !is_lower
            && next != "it"
            && (at > 0
                || !listed(en::NOT_NAME_OPENERS, word) && !sentence[start_of(word) + word.len()..].starts_with(','))
        {
            // What follows a name may well refer to that name.
            let is_month = en::MONTHS.iter().any(|names| listed(names, word));
            if !is_month {
                break;
            }
        }
    }
    // "At MIT, she led" has names, but none that could be the person.
    let opens_with_phrase = words.first().is_some_and(|first| listed(en::PLACE_PREPOSITIONS, first));
    let mut clauses = sentence.split(", ").skip(1).take(2);
    if opens_with_phrase && clauses.any(|clause| listed(en::PERSONAL_PRONOUNS, word_at(clause, 0))) {
        return Leaning::OnSubject;
    }
    // "…," she said.
    let quoted = memchr::memchr2(b'"', 0xe2, sentence.as_bytes()).and_then(|_| sentence.rsplit_once(['”', '"']));
    let speaker = quoted.map_or("", |(_, after)| word_at(after.trim_start_matches([',', ' ']), 0));
    if listed(en::SUBJECT_PRONOUNS, speaker) { Leaning::OnSubject } else { Leaning::None }
}

fn chinese(sentence: &str) -> Leaning {
    static OPENINGS: LazyLock<Lexicon<Leaning>> = LazyLock::new(|| {
        let lists = [
            (zh::NOT_REFERRING, Leaning::None),
            (zh::DEMONSTRATIVES, Leaning::OnSentence),
            (zh::REFERRING_SUBJECTS, Leaning::OnSubject),
        ];
        Lexicon::new(lists.into_iter().flat_map(|(words, leaning)| words.iter().map(move |&word| (word, leaning))))
    });
    let past_date = |at| skip(sentence, at, |c| matches!(c, '0'..='9' | '年' | '月' | '日' | '但' | '而' | ' '));
    let opening = |at| OPENINGS.longest(sentence, at).map_or(Leaning::None, |(_, &leaning)| leaning);
    let first = past_date(0);
    // After a short phrase of time or place, the subject opens the second clause.
    let mut phrase = sentence[first..].char_indices().take_while(|&(at, _)| at <= MAX_PHRASE_BYTES);
    let second = phrase.find(|(_, c)| matches!(c, '，' | ',')).map(|(at, c)| past_date(first + at + c.len_utf8()));
    opening(first).max(second.map_or(Leaning::None, opening))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_sentence_leans_on() {
        for (sentence, expected) in [
            ("In March 2020, he left.", Leaning::OnSubject),
            ("However, the firm grew.", Leaning::OnSubject),
            ("At Acme's works in Leeds, she led 40 people.", Leaning::OnSubject),
            ("Get it from Acme for $5.", Leaning::OnSubject),
            ("After that, Acme grew.", Leaning::OnSentence),
            ("Acme said that it grew.", Leaning::None),
            ("This meant 40 jobs.", Leaning::OnSentence),
            ("This year Acme grew.", Leaning::None),
            ("In 2024, revenue fell 9%.", Leaning::Ownerless),
            ("2024年，该公司增长。", Leaning::OnSubject),
            ("其中，水果下降2%。", Leaning::OnSentence),
            ("其他地区下降2%。", Leaning::None),
        ] {
            assert_eq!(leaning(sentence), expected, "{sentence}");
        }
    }
}
