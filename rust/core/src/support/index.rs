//! The sources, split into sentences and indexed by term. A sentence is read closely only when a claim comes near it.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::reading::{Reading, read_row};
use crate::Result;
use crate::compare::Terms;
use crate::compare::{Quantity, tokenize};
use crate::document::{self, Layout, Metadata, Role, Segment, Visible};
use crate::facts::Scanner;
use crate::facts::currency::Settlements;
use crate::text::limits::check_limit;
use crate::text::offsets::CharIndex;
use crate::text::{Span, is_han};

/// A longer "sentence" is a list or a dump, and is read in pieces.
const MAX_SENTENCE_BYTES: usize = 3000;
const MAX_TITLE_BYTES: usize = 1000;

/// A source as the caller gives it.
#[derive(Clone, Copy, Default)]
pub struct Given<'a> {
    pub content: &'a str,
    pub title: &'a str,
    pub published: &'a str,
}

pub struct Source {
    /// The visible text of HTML, or else the content with whatever is not shown blanked out.
    pub text: String,
    pub is_visible_text: bool,
    pub refusal: Option<crate::Error>,
    pub metadata: Metadata,
    offsets: CharIndex,
    pub(super) layout: Layout,
    /// Its segments' positions among those of all sources.
    pub(super) sentences: Range<u32>,
    pub(super) settlements: Settlements,
    is_chinese: OnceLock<bool>,
    title: String,
    published: String,
    title_reading: OnceLock<Reading>,
    /// The terms of its title, sorted.
    title_terms: OnceLock<Vec<u64>>,
    /// Every figure with its sentence, in the order of [`Quantity::magnitude`].
    figures: OnceLock<Vec<(Quantity, u32)>>,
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
    /// Keyed by half of a term, which is enough to tell a collection's terms apart.
    ids: FxHashMap<u32, u32>,
    terms: Lists,
    postings: Lists,
    readings: Vec<OnceLock<Box<[Reading]>>>,
}

fn short(term: u64) -> u32 {
    (term >> 32) as u32 ^ term as u32
}

impl Index {
    /// The most text, in bytes, that one set of sources may hold.
    pub const MAX_BYTES: usize = 1 << 30;

    /// A source past a limit is kept empty, with its refusal.
    pub fn new(scanner: &Scanner, given: &[Given]) -> Result<Self> {
        let size = given.iter().map(|source| source.content.len()).sum();
        check_limit("the size in bytes of all the sources", size, Self::MAX_BYTES)?;
        let mut ids = FxHashMap::with_capacity_and_hasher((size / 6).min(1 << 15), Default::default());
        let mut terms = Lists { starts: vec![0], items: Vec::with_capacity(size / 4) };
        // For each term, the last sentence that had it, so that each sentence lists it once.
        let mut last_seen: Vec<u32> = Vec::new();
        let mut sources = Vec::with_capacity(given.len());
        for given in given {
            let mut source = Source::new(scanner, given);
            let first = terms.starts.len() as u32 - 1;
            for segment in &source.layout.segments {
                let (sentence, mut stream) = (terms.starts.len() as u32, Terms::default());
                let mut add = |term| {
                    let id = *ids.entry(short(term)).or_insert_with(|| {
                        last_seen.push(0);
                        last_seen.len() as u32 - 1
                    });
                    if std::mem::replace(&mut last_seen[id as usize], sentence) != sentence {
                        terms.items.push(id);
                    }
                };
                tokenize(&source.text, segment.span(), |token| stream.push(&token, |term, _| add(term)));
                add(stream.whole());
                terms.starts.push(terms.items.len() as u32);
            }
            source.sentences = first..terms.starts.len() as u32 - 1;
            sources.push(source);
        }
        let readings = (1..terms.starts.len()).map(|_| OnceLock::new()).collect();
        Ok(Self { sources, postings: terms.inverted(ids.len()), ids, terms, readings })
    }

    pub fn sentence_count(&self) -> usize {
        self.readings.len()
    }

    pub(super) fn id(&self, term: u64) -> Option<u32> {
        self.ids.get(&short(term)).copied()
    }

    pub(super) fn terms(&self, sentence: u32) -> &[u32] {
        self.terms.get(sentence)
    }

    /// The sentences within `range` that hold a term.
    pub(super) fn postings(&self, id: Option<u32>, range: &Range<u32>) -> &[u32] {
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

    /// A sentence as it stands, then once for each item of a list that it distributes; or a row's cells.
    pub(super) fn readings(&self, scanner: &Scanner, source: &Source, sentence: u32) -> &[Reading] {
        self.readings[sentence as usize].get_or_init(|| {
            let (text, segment) = (&source.text, source.segment(sentence));
            let scope = source.layout.scope(segment);
            if segment.role == Role::Row && !scope.header.is_empty() {
                let [row, header, unit_line] =
                    [segment.span(), scope.header.clone(), scope.unit_line.clone()].map(|span| {
                        &text[span.start..text.floor_char_boundary(span.end.min(span.start + MAX_SENTENCE_BYTES))]
                    });
                let cells = read_row(scanner, row, header, unit_line);
                if !cells.is_empty() {
                    return cells.into();
                }
            }
            let whole = Reading::of(scanner, &text[segment.span()]);
            let items = whole.distributed();
            [whole].into_iter().chain(items).collect()
        })
    }

    /// A source's figures whose magnitude is within `range`, each with its sentence.
    pub(super) fn figures<'a>(
        &self,
        scanner: &Scanner,
        source: &'a Source,
        range: Range<f64>,
    ) -> &'a [(Quantity, u32)] {
        let all = source.figures.get_or_init(|| {
            let mut figures = Vec::new();
            for (segment, sentence) in source.layout.segments.iter().zip(source.sentences.clone()) {
                let text = document::plain_characters(&source.text[segment.span()]);
                scanner.scan(&text, |fact| figures.extend(Quantity::of(&fact.value).map(|value| (value, sentence))));
                if segment.role == Role::Row {
                    let cells = self.readings(scanner, source, sentence).iter().flat_map(|cell| &cell.figures);
                    figures.extend(cells.map(|figure| (figure.quantity, sentence)));
                }
            }
            for line in [&source.title, &source.published] {
                scanner.scan(line, |fact| figures.extend(Quantity::of(&fact.value).map(|value| (value, u32::MAX))));
            }
            figures.sort_by(|a, b| a.0.magnitude().total_cmp(&b.0.magnitude()));
            figures
        });
        let rest = &all[all.partition_point(|figure| figure.0.magnitude() < range.start)..];
        &rest[..rest.partition_point(|figure| figure.0.magnitude() <= range.end)]
    }
}

impl Source {
    fn new(scanner: &Scanner, given: &Given) -> Self {
        let (Visible { text, is_extracted: is_visible_text, metadata }, refusal) =
            match document::visible_text(given.content) {
                Ok(visible) => (visible, None),
                Err(refusal) => {
                    (Visible { text: String::new(), is_extracted: true, metadata: Metadata::default() }, Some(refusal))
                }
            };
        let mut layout = Layout::of(scanner, &text);
        if layout.segments.iter().any(|segment| segment.span().len() > MAX_SENTENCE_BYTES) {
            layout.segments = layout.segments.iter().flat_map(|segment| pieces(&text, segment)).collect();
        }
        let [title, published] = [(given.title, &metadata.title), (given.published, &metadata.published)]
            .map(|(given, own)| if given.is_empty() { own } else { given })
            .map(|line| line[..line.floor_char_boundary(MAX_TITLE_BYTES)].to_owned());
        Self {
            offsets: CharIndex::new(&text),
            text,
            is_visible_text,
            refusal,
            metadata,
            layout,
            sentences: 0..0,
            settlements: Settlements::default(),
            is_chinese: OnceLock::new(),
            title,
            published,
            title_reading: OnceLock::new(),
            title_terms: OnceLock::new(),
            figures: OnceLock::new(),
        }
    }

    pub fn char_span(&self, span: &Span) -> (usize, usize) {
        (self.offsets.at(&self.text, span.start), self.offsets.at(&self.text, span.end))
    }

    /// Each sentence, with its position among those of all sources.
    pub fn each_sentence(&self) -> impl Iterator<Item = (u32, &str)> {
        self.sentences.clone().map(|at| (at, self.sentence(at)))
    }

    pub(super) fn title(&self, scanner: &Scanner) -> &Reading {
        self.title_reading.get_or_init(|| Reading::of(scanner, &self.title))
    }

    pub(super) fn title_has(&self, term: u64) -> bool {
        let terms = self.title_terms.get_or_init(|| {
            let (mut stream, mut terms) = (Terms::default(), Vec::new());
            tokenize(&self.title, 0..self.title.len(), |token| stream.push(&token, |term, _| terms.push(term)));
            terms.sort_unstable();
            terms
        });
        terms.binary_search(&term).is_ok()
    }

    /// Going by a sample of its text.
    pub fn is_chinese(&self) -> bool {
        const SAMPLE_BYTES: usize = 1500;
        let start = self.text.floor_char_boundary(self.text.len().saturating_sub(SAMPLE_BYTES) / 2);
        *self
            .is_chinese
            .get_or_init(|| is_chinese(&self.text[start..self.text.floor_char_boundary(start + SAMPLE_BYTES)]))
    }

    pub(super) fn segment(&self, sentence: u32) -> &Segment {
        &self.layout.segments[(sentence - self.sentences.start) as usize]
    }

    pub(super) fn sentence(&self, sentence: u32) -> &str {
        &self.text[self.segment(sentence).span()]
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

/// Chinese text often quotes Latin names, so one Han character counts for a word of six letters.
pub fn is_chinese(text: &str) -> bool {
    !text.is_ascii()
        && 6 * text.chars().filter(|&c| is_han(c)).count() > text.bytes().filter(u8::is_ascii_alphabetic).count()
}

/// A segment in pieces of at most `MAX_SENTENCE_BYTES`, parted after a comma or else at a space.
fn pieces(text: &str, segment: &Segment) -> impl Iterator<Item = Segment> {
    let Range { mut start, end } = segment.span();
    std::iter::from_fn(move || {
        let mut stop = end;
        if end - start > MAX_SENTENCE_BYTES && segment.role == Role::Sentence {
            let (earliest, latest) = (start + MAX_SENTENCE_BYTES / 2, start + MAX_SENTENCE_BYTES);
            let near = text.floor_char_boundary(earliest)..text.floor_char_boundary(latest);
            let after = |mark: &str| text[near.clone()].rfind(mark).map(|at| near.start + at + mark.len());
            stop = ["；", "; ", "，", ", ", " "].into_iter().find_map(after).unwrap_or(near.end);
        }
        (start < end).then(|| segment.narrowed(std::mem::replace(&mut start, stop)..stop))
    })
}
