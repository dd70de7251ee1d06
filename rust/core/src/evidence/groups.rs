//! Restatements across a section.

use rustc_hash::FxHashMap;

use super::candidate::{Candidate, Document};
use super::gains::Gain;
use crate::document::Segment;
use crate::facts::Scanner;
use crate::lang::{en, zh};
use crate::text::lexicon::listed;
use crate::text::{hash_of, word_at};
use crate::{Result, compare};

/// Sorts candidates into groups of restatements. Words are compared only between those with the same facts.
pub struct Groups<'a> {
    scanner: &'a Scanner,
    documents: &'a [Result<Document<'a>>],
    facts: &'a [Gain],
    /// For each set of facts, its first candidate while that is still the only one.
    by_facts: FxHashMap<u32, Option<(Candidate, usize)>>,
    by_words: FxHashMap<u64, usize>,
    count: usize,
}

impl<'a> Groups<'a> {
    pub fn new(scanner: &'a Scanner, documents: &'a [Result<Document<'a>>], facts: &'a [Gain]) -> Self {
        Self { scanner, documents, facts, by_facts: FxHashMap::default(), by_words: FxHashMap::default(), count: 0 }
    }

    pub fn of(&mut self, candidate: &Candidate) -> usize {
        let figures = self.facts[candidate.facts.start as usize..candidate.facts.end as usize]
            .iter()
            .filter(|gain| gain.is_figure);
        let key = figures.fold(0_u32, |sum, gain| sum.wrapping_add(gain.key));
        self.count += 1;
        match self.by_facts.get_mut(&key).map(Option::take) {
            None => {
                self.by_facts.insert(key, Some((candidate.clone(), self.count)));
                return self.count;
            }
            Some(Some((first, group))) => drop(self.by_words.insert(self.fingerprint(&first), group)),
            Some(None) => {}
        }
        *self.by_words.entry(self.fingerprint(candidate)).or_insert(self.count)
    }

    /// The same words mean something else under another heading or header, or after another sentence if they
    /// open with a pronoun.
    fn fingerprint(&self, candidate: &Candidate) -> u64 {
        let Ok(Document { text, layout, .. }) = &self.documents[candidate.document] else { return 0 };
        let (scope, span) = (layout.scope(&candidate.segment), candidate.segment.span());
        let words = &text[span.clone()];
        let points_back = words.starts_with(zh::ANAPHORS) || listed(en::ANAPHORS, word_at(words, 0));
        let earlier = &layout.segments[..layout.segments.partition_point(|segment| segment.span().start < span.start)];
        let above = scope
            .context()
            .chain((!scope.is_title).then(|| scope.heading.clone()))
            .chain(earlier.last().filter(|_| points_back).map(Segment::span));
        above
            .filter(|span| !span.is_empty())
            .fold(compare::fingerprint(self.scanner, words), |hash, span| hash_of((hash, &text[span])))
    }
}
