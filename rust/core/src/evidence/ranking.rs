//! Ranks the sentences and rows of a whole section by the new facts that each adds for its length.

use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::candidate::{Candidate, Document};
use super::gains::{Gain, add_gains};
use super::groups::Groups;
use super::noise;
use super::query::Query;
use crate::Result;
use crate::document::{self, Layout, Role, Segment, cut, lead_end};
use crate::facts::Scanner;
use crate::text::offsets::char_count;
use crate::text::{Span, char_before, is_space, skip};

/// A shorter sentence counts as this long, so that a fragment of digits does not beat what can be read.
const SHORTEST_CHARS: u32 = 22;
/// The bonus of a paragraph's first sentence, halved for its second and so on: it says what the rest elaborates.
const OPENING_BONUS: f32 = 2.0;
/// What a fact is still worth when its document has already given it.
const REPEAT_WORTH: f32 = 0.5;
const KEY_PASSAGES_PER_DOCUMENT: usize = 5;

pub struct Options<'a> {
    pub lead: usize,
    /// A longer sentence can never be afforded, and is offered in parts.
    pub longest: usize,
    /// How many characters of candidates are worth ranking, in all and from one document.
    pub reach: usize,
    pub reach_per_document: usize,
    pub query: &'a str,
}

pub struct Ranking<'a> {
    pub documents: Vec<Result<Document<'a>>>,
    /// Best first, and then the shortest candidate of each document.
    pub coverage: Vec<Candidate>,
    /// Each document's best for the query, then each one's second best, and so on.
    pub key: Vec<Candidate>,
}

#[derive(Default)]
struct Pool {
    candidates: Vec<Candidate>,
    facts: Vec<Gain>,
    in_leads: Vec<Candidate>,
    for_query: Vec<(usize, Candidate)>,
}

pub fn rank<'a>(scanner: &Scanner, texts: &[&'a str], options: &Options) -> Ranking<'a> {
    let read = |text: &&'a str| {
        let (text, metadata) = document::read(text)?;
        Ok(Document {
            lead_end: lead_end(scanner, &text, options.lead),
            layout: Layout::of(scanner, &text),
            text,
            metadata,
        })
    };
    let documents: Vec<Result<Document>> = texts.iter().map(read).collect();
    let query = Query::of_content_words(options.query);
    let mut pool = Pool::default();
    for (position, document) in documents.iter().enumerate() {
        document.iter().for_each(|document| pool.gather(scanner, position, document, &query, options));
    }
    let mut groups = Groups::new(scanner, &documents, &pool.facts);
    let in_leads: FxHashSet<usize> = pool.in_leads.iter().map(|candidate| groups.of(candidate)).collect();
    // Few candidates are ever offered, so the dearer tests wait until then.
    let mut admit = |candidate: &Candidate| {
        let words = &documents[candidate.document].as_ref().ok()?.text[candidate.segment.span()];
        let group = groups.of(candidate);
        (!in_leads.contains(&group) && !crate::syntax::is_boilerplate(words))
            .then(|| Candidate { group, ..candidate.clone() })
    };
    let coverage = pool.lazy_greedy(documents.len(), options, &mut admit);
    pool.for_query.sort_by_key(|(place, _)| *place);
    let key = pool.for_query.iter().filter_map(|(_, candidate)| admit(candidate)).collect();
    drop(groups);
    Ranking { documents, coverage, key }
}

impl Pool {
    fn gather(&mut self, scanner: &Scanner, position: usize, document: &Document, query: &Query, options: &Options) {
        let text = &*document.text;
        let (mut facts, mut anchors) = (Vec::new(), Vec::new());
        let mut for_query = Vec::new();
        let mut place = 0;
        for segment in document.layout.segments.iter().filter(|segment| segment.role != Role::Context) {
            let opens = matches!(char_before(text, segment.span().start), '\0' | '\n');
            place = if opens { 0 } else { place + 1 };
            for part in parts(scanner, document, segment, options.longest) {
                let words = &text[part.span()];
                let (chars, first) = (char_count(words), self.facts.len() as u32);
                facts.clear();
                scanner.scan(words, |fact| facts.push(fact));
                add_gains(&mut self.facts, words, &facts, part.role);
                let candidate = Candidate {
                    document: position,
                    segment: part,
                    score: 0.0,
                    group: 0,
                    chars: chars as u32,
                    place,
                    facts: first..self.facts.len() as u32,
                };
                anchors.clear();
                anchors.extend(facts.iter().filter(|fact| !fact.is_weak()).map(|fact| (fact.kind, fact.span.clone())));
                if part.span().end <= document.lead_end {
                    self.in_leads.push(candidate);
                } else if !noise::is_noise(words, chars, &anchors) {
                    for_query.extend(
                        query.score(words, 500).map(|score| Candidate { score: score as f32, ..candidate.clone() }),
                    );
                    self.candidates.extend((!anchors.is_empty()).then_some(candidate));
                }
            }
        }
        for_query.sort_by(|a, b| b.score.total_cmp(&a.score));
        self.for_query.extend(for_query.into_iter().take(KEY_PASSAGES_PER_DOCUMENT).enumerate());
    }

    fn facts_of(&self, candidate: &Candidate) -> impl Iterator<Item = ((u32, u32), f32)> {
        self.facts[candidate.facts.start as usize..candidate.facts.end as usize]
            .iter()
            .map(|gain| ((candidate.document as u32, gain.key), gain.worth))
    }

    /// Takes the best candidate again and again. Scores only fall, so each is checked afresh only when it comes up.
    fn lazy_greedy(
        &self,
        documents: usize,
        options: &Options,
        admit: &mut impl FnMut(&Candidate) -> Option<Candidate>,
    ) -> Vec<Candidate> {
        let mut covered: FxHashSet<(u32, u32)> =
            self.in_leads.iter().flat_map(|candidate| self.facts_of(candidate)).map(|(key, _)| key).collect();
        let score = |candidate: &Candidate, is_covered: &dyn Fn(&(u32, u32)) -> bool| {
            let gain: f32 = self
                .facts_of(candidate)
                .map(|(key, worth)| if is_covered(&key) { worth * REPEAT_WORTH } else { worth })
                .sum();
            gain * (1.0 + OPENING_BONUS / (1 + candidate.place) as f32) / candidate.chars.max(SHORTEST_CHARS) as f32
        };
        // The bits of a positive float sort as it does; the complement puts earlier candidates first.
        let mut heap: BinaryHeap<(u32, u32)> = self
            .candidates
            .iter()
            .zip(0_u32..)
            .map(|(candidate, at)| (score(candidate, &|_| false).to_bits(), !at))
            .collect();
        let (mut ranked, mut taken, mut total) = (Vec::<Candidate>::new(), vec![0; documents], 0);
        let mut offered = FxHashSet::default();
        let mut counted_groups = FxHashSet::default();
        let mut unrepresented = self.candidates.chunk_by(|a, b| a.document == b.document).count();
        while let Some((_, at)) = heap.pop().filter(|_| total < options.reach || unrepresented > 0) {
            let candidate = &self.candidates[!at as usize];
            let is_first = taken[candidate.document] == 0;
            if !is_first && (total >= options.reach || taken[candidate.document] >= options.reach_per_document) {
                continue;
            }
            let now = score(candidate, &|key| covered.contains(key));
            if heap.peek().is_some_and(|&next| next > (now.to_bits(), at)) {
                heap.push((now.to_bits(), at));
            } else if let Some(candidate) =
                admit(candidate).filter(|candidate| offered.insert((candidate.document, candidate.group)))
            {
                covered.extend(self.facts_of(&candidate).map(|(key, _)| key));
                if counted_groups.insert(candidate.group) {
                    unrepresented -= usize::from(is_first);
                    taken[candidate.document] += candidate.chars as usize;
                    total += if taken[candidate.document] <= options.longest { candidate.chars as usize } else { 0 };
                }
                ranked.push(Candidate { score: now, ..candidate });
            }
        }
        for of_document in self.candidates.chunk_by(|a, b| a.document == b.document) {
            let shortest = of_document.iter().min_by_key(|candidate| candidate.chars).and_then(&mut *admit);
            let unlisted = shortest.filter(|candidate| !offered.contains(&(candidate.document, candidate.group)));
            ranked.extend(unlisted.map(|candidate| Candidate { score: score(&candidate, &|_| false), ..candidate }));
        }
        ranked
    }
}

/// A segment whole, unless the lead ends inside it or it is too long ever to fit. A row is never parted.
fn parts(scanner: &Scanner, document: &Document, segment: &Segment, longest: usize) -> impl Iterator<Item = Segment> {
    const SHORTEST_PART: usize = 60;
    let (text, Range { mut start, end }) = (&*document.text, segment.span());
    std::iter::from_fn(move || {
        let stop = if (start + 1..end).contains(&document.lead_end) {
            document.lead_end
        } else if end - start > longest && longest >= SHORTEST_PART && segment.role == Role::Sentence {
            // Measured on the whole sentence, so that its parts are small enough to leave room for others.
            let is_too_long =
                start > segment.span().start.max(document.lead_end) || char_count(&text[start..end]) > longest;
            Some(start + cut(scanner, &text[start..end], longest / 2))
                .filter(|&cut| cut > start && is_too_long)
                .unwrap_or(end)
        } else {
            end
        };
        let part: Span = start..stop;
        start = skip(&text[..end], stop, is_space);
        (!part.is_empty()).then(|| segment.narrowed(part))
    })
}
