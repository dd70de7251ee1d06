//! What must go with a sentence for it to be understood without its document: a heading, or an earlier sentence.

use smallvec::SmallVec;

use super::candidate::Document;
use super::leaning::{Leaning, leaning};
use super::mentions::{definite_subject, first_mention, introduction};
use crate::document::{Role, Segment};
use crate::facts::{Kind, Scanner};
use crate::syntax::{block_marker_end, ends_like_sentence, is_boilerplate};
use crate::text::offsets::char_count;
use crate::text::{Span, is_han, is_letter};

/// In reading order.
pub type Needs = SmallVec<[Span; 4]>;

/// How many sentences back a subject is looked for.
const REACH: usize = 6;
/// In characters.
const SHORT_SENTENCE: usize = 100;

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
        !is_quotation && !words.starts_with('—') && leaning(words) == Leaning::None && !is_boilerplate(words)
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
    // A subject from another paragraph is a guess, so the heading comes too.
    let is_guess =
        open >= Leaning::OnSubject && !is_shown && subject.as_ref().is_some_and(|span| !is_own_paragraph(span));
    let lacks_subject =
        is_guess || (subject.is_none() && (open != Leaning::None || !((is_named && !is_fragment) || is_shown)));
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
