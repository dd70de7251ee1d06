//! Restatements across a section.

use rustc_hash::FxHashMap;

use super::candidate::{Candidate, Document};
use super::context::{leans_on_title, needs};
use super::gains::Gain;
use crate::facts::Scanner;
use crate::text::hash_of;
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

    /// The same words mean something else under another heading or header, or after another subject.
    fn fingerprint(&self, candidate: &Candidate) -> u64 {
        let Ok(document @ Document { text, layout, .. }) = &self.documents[candidate.document] else { return 0 };
        let scope = layout.scope(&candidate.segment);
        let above = needs(self.scanner, document, &candidate.segment, candidate.is_named);
        let heading = (!scope.is_title && !above.contains(&scope.heading)).then(|| scope.heading.clone());
        let words = &text[candidate.segment.span()];
        let title = if leans_on_title(words, &above) { &*document.title } else { "" };
        let own = hash_of((compare::fingerprint(self.scanner, words), title));
        let spans = above.into_iter().chain(heading).filter(|span| !span.is_empty());
        spans.fold(own, |hash, span| hash_of((hash, &text[span])))
    }
}
