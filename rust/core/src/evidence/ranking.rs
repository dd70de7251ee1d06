//! Ranks the sentences and rows of a whole section by the new facts that each adds for its length.

use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::apparatus::is_apparatus;
use super::candidate::{Candidate, Document, Ranked};
use super::context::{Needs, full_needs};
use super::gains::{Findings, Gain, add_gains, finding};
use super::groups::Groups;
use super::relevance::{ANSWER_BONUS, Query};
use super::weights::Weights;
use super::{containment, noise};
use crate::Result;
use crate::document::{Role, Segment, cut};
use crate::facts::{Kind, Scanner};
use crate::syntax::{block_marker_end, ends_like_sentence};
use crate::text::offsets::char_count;
use crate::text::{Span, char_before, is_space, skip};

/// With less than this share of the best score for a query, a sentence or a document is off the subject.
const ON_SUBJECT: f32 = 0.3;
/// What the facts of such a document are still worth.
const OFF_SUBJECT_WORTH: f32 = 0.1;
/// So many are offered for a query, however small the budget, since the best may not fit.
const LEAST_KEY_CANDIDATES: usize = 30;
const LIKELY_ANSWERS: usize = 8;
/// A line without a stop, and of no more characters than this, is a label.
const LONGEST_LABEL: usize = 70;
/// Beside this many sentences with figures, one that has only a single name, or none of the title's words, is filler.
const ENOUGH_FIGURES: usize = 3;

pub struct Options<'a> {
    pub lead: usize,
    /// A longer sentence can never be afforded, and is offered in parts.
    pub longest: usize,
    /// How many characters of candidates are worth ranking, in all and from one document.
    pub reach: usize,
    pub reach_per_document: usize,
    pub query: &'a str,
    pub weights: Weights,
}

pub struct Ranking<'a> {
    pub documents: Vec<Result<Document<'a>>>,
    /// Each document's best score for the query, as a share of the best of all. 0 when it is off the subject.
    pub relevance: Vec<f32>,
    /// Best first, and then the shortest candidate of each document.
    pub coverage: Vec<Ranked>,
    /// The best for the query first.
    pub key: Vec<Ranked>,
}

struct Pool<'a> {
    scanner: &'a Scanner,
    documents: &'a [Result<Document<'a>>],
    options: &'a Options<'a>,
    candidates: Vec<Candidate>,
    facts: Vec<Gain>,
    in_leads: Vec<Candidate>,
    for_query: Vec<(f32, Candidate)>,
}

pub fn rank<'a>(scanner: &Scanner, texts: &[&'a str], titles: &[&str], options: &Options) -> Ranking<'a> {
    let documents: Vec<Result<Document>> =
        texts.iter().zip(titles).map(|(text, title)| Document::read(scanner, text, title, options.lead)).collect();
    let query = Query::new(options.query);
    let scores = query.scores(&documents);
    let bests: Vec<f32> = scores.iter().map(|own| own.iter().copied().fold(0.0, f32::max)).collect();
    let best = bests.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let share = |at: usize| bests.get(at).map(|own| own / best).filter(|&share| share >= ON_SUBJECT).unwrap_or(0.0);
    let relevance: Vec<f32> = (0..documents.len()).map(share).collect();

    let (candidates, facts, in_leads, for_query) = Default::default();
    let mut pool = Pool { scanner, documents: &documents, options, candidates, facts, in_leads, for_query };
    for (position, document) in documents.iter().enumerate() {
        let relevant = |at: usize| scores.get(position).map(|own| own[at]).filter(|&score| score >= ON_SUBJECT * best);
        document.iter().for_each(|document| pool.gather(position, document, relevant, query.wanted));
    }
    pool.for_query.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut groups = Groups::new(scanner, &documents, &pool.facts);
    let in_leads: FxHashSet<usize> = pool.in_leads.iter().map(|candidate| groups.of(candidate)).collect();
    // Few candidates are ever offered, so the dearer tests wait until then.
    let mut admit = |candidate: &Candidate, score: f32, needs: Needs| {
        let (document, span) = (candidate.document, candidate.segment.span());
        let group =
            (!is_apparatus(documents[document].as_ref().ok()?, &candidate.segment)).then(|| groups.of(candidate))?;
        (!in_leads.contains(&group)).then_some(Ranked { document, span, score, group, needs })
    };
    let (mut key, mut coverage) = (pool.most_relevant(&mut admit), pool.lazy_greedy(&relevance, &mut admit));
    drop(groups);
    [&mut key, &mut coverage].into_iter().for_each(|ranked| containment::merge(&documents, ranked));
    Ranking { documents, relevance, coverage, key }
}

impl Pool<'_> {
    /// `relevant` gives a segment's score for the query, and `wanted` the kind of fact that the query asks for.
    fn gather(
        &mut self,
        position: usize,
        document: &Document,
        relevant: impl Fn(usize) -> Option<f32>,
        wanted: Option<Kind>,
    ) {
        let text = &*document.text;
        let mut findings = Findings::of(text);
        let (mut facts, mut anchors) = (Vec::new(), Vec::new());
        let (mut place, mut figured, mut filler) = (0, 0, Vec::new());
        for (at, segment) in document.layout.segments.iter().enumerate().filter(|(_, one)| one.role != Role::Context) {
            let opens = matches!(char_before(text, segment.span().start), '\0' | '\n');
            place = if opens { 0 } else { place + 1 };
            for part in parts(self.scanner, document, segment, self.options.longest) {
                let words = &text[part.span()];
                let first = self.facts.len() as u32;
                facts.clear();
                let marker = block_marker_end(words);
                self.scanner.scan(words, |fact| {
                    // The number of a list's item is no figure.
                    if fact.span.end > marker {
                        facts.push(fact);
                    }
                });
                let has_cue = findings.are_in(&part.span());
                let score = relevant(at);
                if facts.is_empty() && !has_cue && score.is_none() && part.span().end > document.lead_end {
                    continue;
                }
                let chars = char_count(words);
                add_gains(&mut self.facts, words, &facts, part.role, &self.options.weights);
                anchors.clear();
                anchors.extend(facts.iter().filter(|fact| !fact.is_weak()).map(|fact| (fact.kind, fact.span.clone())));
                let has = |wanted: Kind| anchors.iter().any(|(kind, _)| *kind == wanted);
                let finding = (has_cue && !has(Kind::Number)).then(|| finding(words));
                self.facts.extend(finding);
                let (own, is_named) = (first..self.facts.len() as u32, has(Kind::Entity));
                let candidate =
                    Candidate { document: position, segment: part, chars: chars as u32, place, facts: own, is_named };
                if part.span().end <= document.lead_end {
                    self.in_leads.push(candidate);
                    continue;
                }
                let is_heading = document.layout.scope(segment).heading == segment.span();
                let (is_noise, has_stop) = (noise::is_noise(words, chars, &anchors), ends_like_sentence(words));
                // A short sentence, or a bare name, may be just what was asked for.
                if let Some(score) = score.filter(|_| !is_heading && (!is_noise || has_stop)) {
                    let bonus = if wanted.is_some_and(has) { ANSWER_BONUS } else { 1.0 };
                    self.for_query.push((score * bonus, candidate.clone()));
                }
                // A name is a fact only in a sentence, and a line that ends in a colon only leads to one.
                let is_whole = part.role == Role::Row
                    || part.span() != segment.span()
                    || chars > LONGEST_LABEL
                    || !words.ends_with([':', '：']);
                let has_figure = has(Kind::Number) || has(Kind::Date) || part.role == Role::Row;
                let has_fact =
                    has_figure || ((finding.is_some() || !anchors.is_empty()) && (chars > LONGEST_LABEL || has_stop));
                if !is_noise && is_whole && has_fact && !noise::states_nothing(words) {
                    figured += usize::from(has_figure && has_stop || part.role == Role::Row);
                    let is_slight =
                        !has_figure && finding.is_none() && (anchors.len() < 2 || !document.topic.is_echoed_by(words));
                    if is_slight || noise::is_aside(words, has(Kind::Number)) {
                        filler.push(self.candidates.len());
                    }
                    self.candidates.push(candidate);
                }
            }
        }
        if let Some(&first) = filler.first().filter(|_| figured >= ENOUGH_FIGURES) {
            let rest = self.candidates.split_off(first).into_iter().zip(first..);
            self.candidates.extend(rest.filter(|(_, at)| filler.binary_search(at).is_err()).map(|(one, _)| one));
        }
    }

    fn needs(&self, candidate: &Candidate) -> Needs {
        let document = self.documents[candidate.document].as_ref();
        document.map(|own| full_needs(self.scanner, own, &candidate.segment, candidate.is_named)).unwrap_or_default()
    }

    /// None when it needs no earlier sentence.
    fn without_sentences(&self, one: &Ranked) -> Option<Ranked> {
        let layout = &self.documents[one.document].as_ref().ok()?.layout;
        let scope = layout.scope(&layout.segments[layout.position(one.span.start)]);
        let is_heading = |span: &&Span| **span == scope.heading || scope.context().any(|own| own.len() == span.len());
        let needs: Needs = one.needs.iter().filter(is_heading).cloned().collect();
        (needs.len() < one.needs.len()).then(|| Ranked { needs, ..one.clone() })
    }

    fn most_relevant(&self, admit: &mut impl FnMut(&Candidate, f32, Needs) -> Option<Ranked>) -> Vec<Ranked> {
        let (mut ranked, mut taken, mut total) = (Vec::new(), vec![0; self.documents.len()], 0);
        for (score, candidate) in &self.for_query {
            let is_wanted = ranked.len() < LEAST_KEY_CANDIDATES;
            if !is_wanted && total >= self.options.reach {
                break;
            } else if is_wanted || taken[candidate.document] < self.options.reach_per_document {
                let Some(one) = admit(candidate, *score, self.needs(candidate)) else { continue };
                // Where the budget cannot bear its antecedent too, a likely answer is better bare than left out.
                let bare = (ranked.len() < LIKELY_ANSWERS).then(|| self.without_sentences(&one));
                ranked.extend([one].into_iter().chain(bare.flatten()));
                taken[candidate.document] += candidate.chars as usize;
                total += if taken[candidate.document] <= self.options.longest { candidate.chars as usize } else { 0 };
            }
        }
        ranked
    }

    fn facts_of(&self, candidate: &Candidate) -> impl Iterator<Item = ((u32, u32), f32)> {
        self.facts[candidate.facts.start as usize..candidate.facts.end as usize]
            .iter()
            .map(|gain| ((candidate.document as u32, gain.key), gain.worth))
    }

    /// Takes the best candidate again and again. Scores only fall, so each is checked afresh only when it comes up,
    /// and only then is its context found and counted.
    fn lazy_greedy(
        &self,
        relevance: &[f32],
        admit: &mut impl FnMut(&Candidate, f32, Needs) -> Option<Ranked>,
    ) -> Vec<Ranked> {
        let (options, weights) = (self.options, &self.options.weights);
        let has_subject = relevance.iter().any(|&share| share > 0.0);
        let is_off_subject = |document: usize| has_subject && relevance[document] == 0.0;
        let mut covered: FxHashSet<(u32, u32)> =
            self.in_leads.iter().flat_map(|candidate| self.facts_of(candidate)).map(|(key, _)| key).collect();
        let score = |candidate: &Candidate, context: usize, is_covered: &dyn Fn(&(u32, u32)) -> bool| {
            let worth = |(key, worth)| if is_covered(&key) { worth * weights.repeat } else { worth };
            let gain = self.facts_of(candidate).map(worth).sum::<f32>()
                * (1.0 + weights.opening / (1 + candidate.place) as f32);
            let size = (candidate.chars as f32).max(weights.shortest) + weights.context * context as f32;
            gain / size * if is_off_subject(candidate.document) { OFF_SUBJECT_WORTH } else { 1.0 }
        };
        // The bits of a positive float sort as it does; the complement puts earlier candidates first.
        let mut heap: BinaryHeap<(u32, u32)> =
            self.candidates.iter().zip(0_u32..).map(|(one, at)| (score(one, 0, &|_| false).to_bits(), !at)).collect();
        let (mut ranked, mut taken, mut total) = (Vec::new(), vec![0; self.documents.len()], 0);
        let (mut offered, mut counted_groups, mut shown) =
            (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
        let mut contexts = FxHashMap::<u32, Needs>::default();
        let owed =
            || self.candidates.chunk_by(|a, b| a.document == b.document).filter(|own| !is_off_subject(own[0].document));
        let mut unrepresented = owed().count();
        while let Some((_, at)) = heap.pop().filter(|_| total < options.reach || unrepresented > 0) {
            let candidate = &self.candidates[!at as usize];
            let document = candidate.document;
            let is_owed = taken[document] == 0 && !is_off_subject(document);
            if !is_owed && (total >= options.reach || taken[document] >= options.reach_per_document) {
                continue;
            }
            let needs = contexts.remove(&at).unwrap_or_else(|| self.needs(candidate));
            let Ok(Document { text, layout, .. }) = &self.documents[document] else { continue };
            // A table's header serves all of its rows, so no one row bears it.
            let header = &layout.scope(&candidate.segment).header;
            let unpaid = needs.iter().filter(|&span| span != header && !shown.contains(&(document, span.start)));
            let now = score(candidate, unpaid.map(|span| char_count(&text[span.clone()])).sum(), &|key| {
                covered.contains(key)
            });
            if heap.peek().is_some_and(|&next| next > (now.to_bits(), at)) {
                heap.push((now.to_bits(), at));
                contexts.insert(at, needs);
            } else if let Some(one) = admit(candidate, now, needs).filter(|one| offered.insert((document, one.group))) {
                covered.extend(self.facts_of(candidate).map(|(key, _)| key));
                shown.extend(one.needs.iter().chain([&one.span]).map(|span| (document, span.start)));
                if counted_groups.insert(one.group) {
                    unrepresented -= usize::from(is_owed);
                    taken[document] += candidate.chars as usize;
                    total += if taken[document] <= options.longest { candidate.chars as usize } else { 0 };
                }
                ranked.push(one);
            }
        }
        for shortest in owed().filter_map(|own| own.iter().min_by_key(|candidate| candidate.chars)) {
            let admitted = admit(shortest, score(shortest, 0, &|_| false), self.needs(shortest));
            ranked.extend(admitted.filter(|one| !offered.contains(&(one.document, one.group))));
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
