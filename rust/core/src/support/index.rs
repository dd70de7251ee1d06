//! The sources, split into sentences and indexed by term.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::reading::Reading;
use super::terms::Terms;
use crate::compare::tokenize;
use crate::document::{Layout, Segment};
use crate::facts::Scanner;
use crate::text::Span;
use crate::text::offsets::CharIndex;
use crate::{Result, document};

pub struct Source {
    /// The visible text of HTML, or else the content with whatever is not shown blanked out.
    pub text: String,
    pub is_visible_text: bool,
    pub refusal: Option<crate::Error>,
    offsets: CharIndex,
    pub(super) layout: Layout,
    /// Its title and date of publication, which speak for every sentence.
    about: (String, OnceLock<Reading>),
    /// Its segments' positions among those of all sources.
    pub(super) sentences: Range<u32>,
}

/// Lists of numbers, stored end to end.
struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    fn get(&self, at: u32) -> &[u32] {
        &self.items[self.starts[at as usize] as usize..self.starts[at as usize + 1] as usize]
    }

    /// For each of `count` items, the lists that hold it, in rising order.
    fn inverted(&self, count: usize) -> Self {
        let mut starts = vec![0; count + 1];
        self.items.iter().for_each(|&item| starts[item as usize] += 1);
        (1..=count).for_each(|at| starts[at] += starts[at - 1]);
        let mut items = vec![0; self.items.len()];
        for list in (0..self.starts.len() as u32 - 1).rev() {
            for &item in self.get(list) {
                starts[item as usize] -= 1;
                items[starts[item as usize] as usize] = list;
            }
        }
        Self { starts, items }
    }
}

pub struct Index {
    pub sources: Vec<Source>,
    /// Keyed by the upper half of a term, which is enough to tell a collection's terms apart.
    ids: FxHashMap<u32, u32>,
    terms: Lists,
    postings: Lists,
    readings: Vec<OnceLock<Box<Reading>>>,
}

fn short(term: u64) -> u32 {
    (term >> 32) as u32 ^ term as u32
}

impl Index {
    /// The most text, in bytes, that one set of sources may hold.
    pub const MAX_BYTES: usize = 1 << 30;

    /// Each source is its content and a line about it. One past a limit is kept empty, with its refusal.
    pub fn new(scanner: &Scanner, given: &[(&str, &str)]) -> Result<Self> {
        let size = given.iter().map(|(content, _)| content.len()).sum();
        crate::text::limits::check_limit("the size in bytes of all the sources", size, Self::MAX_BYTES)?;
        let mut ids = FxHashMap::with_capacity_and_hasher((size / 6).min(1 << 15), Default::default());
        let mut terms = Lists { starts: vec![0], items: Vec::with_capacity(size / 4) };
        // For each term, the last sentence that had it, so that each sentence lists it once.
        let mut last_seen: Vec<u32> = Vec::new();
        let mut sources = Vec::with_capacity(given.len());
        for &(content, about) in given {
            let (text, is_visible_text, refusal) = match document::visible_text(content) {
                Ok(visible) => (visible.text, visible.is_extracted, None),
                Err(refusal) => (String::new(), true, Some(refusal)),
            };
            let layout = Layout::of(scanner, &text);
            let first = terms.starts.len() as u32 - 1;
            for segment in &layout.segments {
                let (sentence, mut stream) = (terms.starts.len() as u32, Terms::default());
                tokenize(&text, segment.span(), |token| {
                    stream.push(&token, |term, _| {
                        let id = *ids.entry(short(term)).or_insert_with(|| {
                            last_seen.push(0);
                            last_seen.len() as u32 - 1
                        });
                        if std::mem::replace(&mut last_seen[id as usize], sentence) != sentence {
                            terms.items.push(id);
                        }
                    });
                });
                terms.starts.push(terms.items.len() as u32);
            }
            let sentences = first..terms.starts.len() as u32 - 1;
            sources.push(Source {
                offsets: CharIndex::new(&text),
                text,
                is_visible_text,
                refusal,
                layout,
                about: (about.to_owned(), OnceLock::new()),
                sentences,
            });
        }
        let readings = (1..terms.starts.len()).map(|_| OnceLock::new()).collect();
        Ok(Self { sources, postings: terms.inverted(ids.len()), ids, terms, readings })
    }

    pub(super) fn sentence_count(&self) -> usize {
        self.readings.len()
    }

    pub(super) fn id(&self, term: u64) -> Option<u32> {
        self.ids.get(&short(term)).copied()
    }

    pub(super) fn terms(&self, sentence: u32) -> &[u32] {
        self.terms.get(sentence)
    }

    /// The sentences within `range` that hold a term.
    pub(super) fn holders(&self, id: Option<u32>, range: &Range<u32>) -> &[u32] {
        let all = id.map_or(&[][..], |id| self.postings.get(id));
        if range.len() == self.sentence_count() {
            return all;
        }
        let rest = &all[all.partition_point(|&at| at < range.start)..];
        &rest[..rest[..rest.len().min(range.len())].partition_point(|&at| at < range.end)]
    }

    pub(super) fn source_of(&self, sentence: u32) -> usize {
        self.sources.partition_point(|source| source.sentences.end <= sentence)
    }

    pub(super) fn reading(&self, scanner: &Scanner, source: &Source, sentence: u32) -> &Reading {
        self.readings[sentence as usize].get_or_init(|| {
            Box::new(Reading::in_scope(scanner, &source.text, &source.layout, source.segment(sentence)))
        })
    }
}

impl Source {
    pub fn char_span(&self, span: &Span) -> (usize, usize) {
        (self.offsets.at(&self.text, span.start), self.offsets.at(&self.text, span.end))
    }

    pub(super) fn about(&self, scanner: &Scanner) -> &Reading {
        self.about.1.get_or_init(|| Reading::of(scanner, &self.about.0))
    }

    pub(super) fn segment(&self, sentence: u32) -> &Segment {
        &self.layout.segments[(sentence - self.sentences.start) as usize]
    }

    /// The sentence that holds byte `at`, or the first one after it.
    pub(super) fn sentence_at(&self, at: usize) -> u32 {
        self.sentences.start + self.layout.position(at) as u32
    }

    /// The headings and table header that stand over a sentence.
    pub(super) fn above(&self, sentence: u32) -> impl Iterator<Item = u32> {
        let scope = self.layout.scope(self.segment(sentence));
        scope
            .context()
            .chain(Some(scope.heading.clone()).filter(|span| !span.is_empty()))
            .map(|span| self.sentence_at(span.start))
    }
}
