//! What must go with a sentence for it to be understood without its document: a heading, or an earlier sentence.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::candidate::Document;
use super::mentions::{definite_subject, first_mention, introduction};
use crate::compare::{Class, Family, find_token};
use crate::document::{Role, Segment};
use crate::facts::{Kind, Scanner};
use crate::lang::{en, zh};
use crate::syntax::{block_marker_end, ends_like_sentence, is_boilerplate};
use crate::text::lexicon::{Lexicon, listed};
use crate::text::offsets::char_count;
use crate::text::{Span, is_han, is_letter, skip, word_at};

/// In reading order.
pub type Needs = SmallVec<[Span; 4]>;

/// How many sentences back a subject is looked for.
const REACH: usize = 6;
/// A referring word counts within this many words of the start, which leaves room for a date or an adverb.
const OPENING_WORDS: usize = 10;
const OPENING_HAN: usize = 24;
const MAX_PHRASE_BYTES: usize = 15;
const SHORT_SENTENCE: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leaning {
    None,
    /// It opens with a measure, such as "Revenue", and does not say whose.
    Ownerless,
    /// It has a pronoun, or "the firm", for its subject.
    OnSubject,
    /// It goes on from the sentence before: "This meant", 其中.
    OnSentence,
}

fn leaning(sentence: &str) -> Leaning {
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

fn is_one_paragraph(text: &str, span: Span) -> bool {
    memchr::memchr(b'\n', &text.as_bytes()[span]).is_none()
}

fn has_name(scanner: &Scanner, sentence: &str) -> bool {
    let mut found = false;
    scanner.scan(sentence, |fact| found |= fact.kind == Kind::Entity);
    found
}

/// A short line that is not marked as a heading may as well be a credit, a counter or code.
fn is_topic(heading: &str) -> bool {
    let is_plain = |c: char| c.is_alphabetic() || matches!(c, ' ' | '-' | '&' | '·' | '、' | '\'' | '’');
    block_marker_end(heading) > 0
        || (!heading.is_empty() && heading.trim_end_matches([':', '：']).chars().all(is_plain))
}

/// Whether the document's title is all that says what a sentence is about.
pub fn leans_on_title(sentence: &str, needs: &Needs) -> bool {
    needs.is_empty() && leaning(sentence) != Leaning::None
}

/// The sentences before `segment` in its section, nearest first.
fn earlier<'a>(document: &'a Document, segment: &Segment) -> impl Iterator<Item = Span> + use<'a> {
    let (layout, floor) = (&document.layout, document.layout.scope(segment).heading.end);
    let before = layout.segments[..layout.position(segment.span().start)].iter().rev().take(REACH);
    before.take_while(move |one| one.role == Role::Sentence && one.span().start >= floor).map(Segment::span)
}

/// The likeliest of `near` to give the subject of a pronoun: one with a name, in the same paragraph for choice.
fn antecedent(scanner: &Scanner, text: &str, near: impl Iterator<Item = Span>, start: usize) -> Option<Span> {
    let stands_alone = |span: &Span| {
        let words = &text[span.clone()];
        let is_quotation = words.starts_with(['"', '“']) && words.ends_with(['"', '”']);
        !is_quotation && leaning(words) == Leaning::None && !is_boilerplate(words)
    };
    let near: SmallVec<[Span; REACH]> = near.filter(stands_alone).collect();
    // Few Chinese names can be told from words, so there the nearest sentence is taken.
    let is_named = |span: &&Span| !text[(*span).clone()].contains(is_han) && has_name(scanner, &text[(*span).clone()]);
    let own_paragraph = &near[..near.iter().take_while(|span| is_one_paragraph(text, span.end..start)).count()];
    let named = |spans: &[Span]| spans.iter().take(2).find(is_named).cloned();
    named(own_paragraph).or(own_paragraph.first().cloned()).or_else(|| named(&near)).or(near.first().cloned())
}

/// `is_named` says whether the segment has a name of its own.
pub fn needs(scanner: &Scanner, document: &Document, segment: &Segment, is_named: bool) -> Needs {
    let Document { text, layout, .. } = document;
    let (scope, start, words) = (layout.scope(segment), segment.span().start, &text[segment.span()]);
    let mut needs: Needs = scope.context().collect();
    let mut open = if segment.role == Role::Sentence { leaning(words) } else { Leaning::None };
    let mut earlier = earlier(document, segment);
    let is_own_paragraph = |span: &Span| is_one_paragraph(text, span.end..start);
    if open == Leaning::OnSentence
        && let Some(previous) = earlier.next()
    {
        open = leaning(&text[previous.clone()]);
        needs.push(previous);
    }
    let subject = match open {
        Leaning::None => definite_subject(words)
            .filter(|noun| !noun.split(|c| !is_letter(c)).any(|word| word.len() > 2 && document.topic.has(word)))
            .and_then(|noun| first_mention(document, noun, start)),
        Leaning::Ownerless if is_named || !scope.heading.is_empty() => None,
        Leaning::Ownerless => earlier.take_while(is_own_paragraph).find(|span| has_name(scanner, &text[span.clone()])),
        Leaning::OnSubject | Leaning::OnSentence => antecedent(scanner, text, earlier, start),
    };
    // Under a heading that is further up, a sentence would seem to belong to the last one that was shown.
    let is_nested = !needs.is_empty() && !scope.dated_heading.is_empty();
    // A title is shown with the document, so only a sentence that has no subject at all repeats it.
    let is_shown = scope.is_title && !document.title.is_empty();
    let is_fragment = segment.role == Role::Sentence && !ends_like_sentence(words);
    let lacks_subject = subject.is_none() && (open != Leaning::None || !((is_named && !is_fragment) || is_shown));
    let heading = Some(scope.heading.clone()).filter(|own| own.end <= start && is_topic(&text[own.clone()]));
    needs.extend(subject.into_iter().chain(heading.filter(|_| is_nested || lacks_subject)));
    needs.iter_mut().for_each(|span| *span = document.first_printing(span.clone()));
    in_order(needs)
}

/// `needs`, and what explains a sentence without changing its meaning: who a bare surname is, or what it is part of.
pub fn full_needs(scanner: &Scanner, document: &Document, segment: &Segment, is_named: bool) -> Needs {
    let mut needs = needs(scanner, document, segment, is_named);
    let introduces = (segment.role == Role::Sentence).then(|| introduction(document, segment.span())).flatten();
    if let Some(span) = introduces {
        let own = &document.layout.segments[document.layout.position(span.start)];
        if leaning(&document.text[span.clone()]) == Leaning::OnSentence {
            needs.extend(earlier(document, own).next());
        }
        needs.push(span);
    }
    // A short sentence that has nothing of the title is most often a step in its paragraph's argument.
    let (text, span) = (&*document.text, segment.span());
    let words = &text[span.clone()];
    if needs.is_empty() && !is_named && char_count(words) <= SHORT_SENTENCE && !document.topic.is_echoed_by(words) {
        needs.extend(earlier(document, segment).take_while(|one| is_one_paragraph(text, one.end..span.start)).last());
    }
    in_order(needs)
}

fn in_order(mut needs: Needs) -> Needs {
    needs.sort_by_key(|span| span.start);
    needs.dedup();
    needs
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
