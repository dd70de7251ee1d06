//! Words, above all names and figures, that the claim takes from one place of the source and puts in another's.

use std::ops::Range;

use super::Review;
use crate::lang::classes::{Class, Marker};
use crate::support::alignment::Place;
use crate::support::findings::Kind as Fault;
use crate::support::reading::{Kind, Pause, Reading, Word};

/// How much longer than the displacing words the displaced ones may be.
const LENGTH_SLACK: usize = 3;

/// Words that follow each other on both sides.
struct Chunk {
    words: Range<usize>,
    start: Place,
}

impl Chunk {
    fn theirs(&self) -> Range<usize> {
        self.start.word..self.start.word + self.words.len()
    }
}

fn is_specific(word: &Word) -> bool {
    word.kind == Kind::Name || word.figure.is_some()
}

fn are_alike(a: &Word, b: &Word) -> bool {
    a.kind == b.kind || (a.is_nominal() && b.is_nominal())
}

/// Whether two words are in items of one plain list, whose order says nothing.
fn are_list_mates(reading: &Reading, a: usize, b: usize) -> bool {
    let (first, last) = (reading.phrase(a.min(b)), reading.phrase(a.max(b)));
    let is_item = |word: &Word| {
        !word.is_aside
            && !word.link.such_as
            && word.link.marker == Marker::None
            && !word.link.is_copula()
            && word.link.pause <= Pause::Comma
            && word.kind != Kind::Verb
    };
    let rest = &reading.words[first.end.min(last.start)..];
    let list = &rest[..rest.iter().take_while(|word| is_item(word)).count()];
    first != last
        && first.end + list.len() >= last.end
        && list.iter().any(|word| word.link.and || word.link.or)
        && list[0].link.pause > Pause::None
        && reading.words.iter().all(|word| word.class != Class::Respectively)
}

impl Review<'_, '_> {
    pub fn displacements(&mut self) {
        let mut chunks: Vec<Chunk> = Vec::new();
        for (word, place) in self.placed() {
            match chunks.last_mut() {
                Some(last)
                    if last.words.end == word
                        && last.start.excerpt == place.excerpt
                        && last.theirs().end == place.word =>
                {
                    last.words.end += 1
                }
                _ => chunks.push(Chunk { words: word..word + 1, start: place }),
            }
        }
        for (at, chunk) in chunks.iter().enumerate() {
            let before = chunks[..at].last().filter(|before| before.words.end == chunk.words.start);
            let after = chunks.get(at + 1).filter(|after| after.words.start == chunk.words.end);
            if let Some(place) = self.displaced(chunk, before, after) {
                self.report_difference(
                    Fault::CrossedRoles,
                    chunk.words.clone(),
                    place.excerpt,
                    place.word..place.word + 1,
                );
            }
        }
    }

    /// The source's word in whose place a chunk stands.
    fn displaced(&self, chunk: &Chunk, before: Option<&Chunk>, after: Option<&Chunk>) -> Option<Place> {
        let (alignment, claim) = (self.alignment, &self.alignment.claim.reading);
        let own = &claim.words[chunk.words.clone()];
        let can_be_exchanged = own.iter().any(is_specific) && own.iter().all(|word| word.kind != Kind::Verb);
        let changes_voice = |next: &Chunk| {
            next.words.clone().zip(next.theirs()).any(|(own, word)| {
                claim.words[own].is_passive != alignment.word_at(Place { word, ..next.start }).is_passive
            })
        };
        if before.into_iter().chain(after).any(changes_voice) {
            return None;
        }
        let exists = |place: &Place| place.word < alignment.passage[place.excerpt].reading.words.len();
        let left = before.map(|before| Place { word: before.theirs().end, ..before.start }).filter(exists);
        let right = after.and_then(|after| Some(Place { word: after.start.word.checked_sub(1)?, ..after.start }));
        let is_enclosed = left.zip(right).is_some_and(|(left, right)| {
            left.excerpt == right.excerpt
                && (left.word..left.word + own.len() + LENGTH_SLACK).contains(&right.word)
                && !(left.excerpt == chunk.start.excerpt && (left.word..=right.word).contains(&chunk.start.word))
        });
        let is_rival = |place: Place, word: usize, link_at: usize| {
            let (reading, other) = (alignment.passage[place.excerpt].reading, alignment.word_at(place));
            let (own_link, their_link) = (claim.words[link_at].link, reading.words[place.word + link_at - word].link);
            // Where the other word is in the claim too, the two have changed places.
            let is_exchange = can_be_exchanged
                && place.excerpt == chunk.start.excerpt
                && self.placed().any(|(at, used)| used == place && (at < word) != (place.word < chunk.start.word))
                && are_alike(other, &claim.words[word])
                && is_specific(other) == is_specific(&claim.words[word])
                && (own_link.pause, own_link.marker) == (their_link.pause, their_link.marker);
            let is_whole_item =
                claim.phrase(word).all(|at| chunk.words.contains(&at) || claim.words[at].kind != Kind::Name);
            // A list that is copied but for two items that change places may be a ranking.
            let passes_kept_item = || {
                let between = reading.phrase(place.word.min(chunk.start.word)).end
                    ..reading.phrase(place.word.max(chunk.start.word)).start;
                self.placed().any(|(_, used)| used.excerpt == place.excerpt && between.contains(&used.word))
            };
            let in_list = place.excerpt == chunk.start.excerpt
                && is_whole_item
                && !passes_kept_item()
                && are_list_mates(reading, place.word, chunk.start.word);
            (is_exchange
                || (is_enclosed
                    && !other.is_anaphor()
                    && (can_be_exchanged || (are_alike(other, &claim.words[word]) && other.class != Class::Droppable))))
                && !in_list
                && !alignment.matches(word, place)
        };
        let (first, last) = (chunk.words.start, chunk.words.end - 1);
        left.filter(|&place| is_rival(place, first, first)).or(right.filter(|&place| is_rival(place, last, last + 1)))
    }
}
