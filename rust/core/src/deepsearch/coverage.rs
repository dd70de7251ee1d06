//! The coverage pipeline: split, scan, score, take the top paragraphs with their neighbours, merge and dedup.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::blocks::{Block, Paragraph};
use crate::deepsearch::rules::RuleSet;
use crate::deepsearch::score::{Features, ScoreMode};
use crate::text::offsets::char_count;

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub max_passages: usize,
    pub neighbor_window: usize,
    pub max_merge_span: usize,
    /// Paragraphs with this many facts per character pull in no neighbours. 0 turns the rule off.
    pub expansion_density_threshold: f64,
    pub score_mode: ScoreMode,
}

struct Candidate {
    index: usize,
    chars: usize,
    features: Features,
    score: f64,
}

/// The blocks of a cleaned text. Few of them fit a budget, so repeats are looked for only once those are known.
pub struct Ranking<'a> {
    rules: &'a dyn RuleSet,
    /// In reading order.
    blocks: Vec<Block>,
    /// Their positions, best first.
    order: Vec<usize>,
    is_distinct: bool,
}

impl<'a> Ranking<'a> {
    pub fn of(rules: &'a dyn RuleSet, cleaned: &str, options: &Options) -> Self {
        let paragraphs = rules.paragraphs(cleaned);
        let candidates = score_paragraphs(rules, &paragraphs, options.score_mode);
        let chosen = top_with_neighbors(&candidates, paragraphs.len(), options);
        let blocks = merge(&chosen, &paragraphs, options.max_merge_span);
        let mut order: Vec<usize> = (0..blocks.len()).collect();
        order.sort_by(|&a, &b| blocks[b].score.total_cmp(&blocks[a].score));
        Self { rules, blocks, order, is_distinct: false }
    }

    pub fn best_first(&self) -> impl Iterator<Item = &Block> {
        self.order.iter().map(|&at| &self.blocks[at])
    }

    /// The blocks at these ranks. None if one of them is a repeat: then all repeats are dropped, and the ranks change.
    pub fn take(&mut self, ranks: &[usize]) -> Option<Vec<&Block>> {
        let positions: Vec<usize> = ranks.iter().filter_map(|&rank| self.order.get(rank).copied()).collect();
        if !self.is_distinct && self.rules.may_repeat(&self.blocks, &positions) {
            let repeats = self.rules.repeats(&self.blocks);
            self.order.retain(|&at| !repeats[at]);
            self.is_distinct = true;
            if positions.iter().any(|&at| repeats[at]) {
                return None;
            }
        }
        Some(positions.into_iter().map(|at| &self.blocks[at]).collect())
    }
}

fn score_paragraphs(rules: &dyn RuleSet, paragraphs: &[Paragraph], mode: ScoreMode) -> Vec<Candidate> {
    let mut anchors = Vec::new();
    let mut candidates = Vec::with_capacity(paragraphs.len());
    for (index, paragraph) in paragraphs.iter().enumerate() {
        let (header_chars, mut counts) =
            paragraph.header.as_ref().map_or((0, [0; 5]), |header| (header.chars, header.counts));
        let chars = header_chars + char_count(&paragraph.text);
        anchors.clear();
        rules.anchors(&paragraph.text, &mut anchors);
        anchors.iter().for_each(|(kind, _)| counts[*kind as usize] += 1);
        if counts != [0; 5] && !rules.is_noise(&paragraph.whole(), chars, &anchors) {
            let features = Features::new(counts, chars);
            candidates.push(Candidate { index, chars, features, score: features.score(chars, mode) });
        }
    }
    candidates
}

fn top_with_neighbors<'a>(candidates: &'a [Candidate], paragraphs: usize, options: &Options) -> Vec<&'a Candidate> {
    let mut ranked: Vec<&Candidate> = candidates.iter().collect();
    if (1..ranked.len()).contains(&options.max_passages) {
        ranked.select_nth_unstable_by(options.max_passages, |a, b| {
            b.score.total_cmp(&a.score).then(a.index.cmp(&b.index))
        });
    }
    // Each window adds one where it opens and takes one away where it closes, so any width costs the same.
    let mut edges = vec![0_isize; paragraphs + 1];
    let threshold = options.expansion_density_threshold;
    for top in ranked.iter().take(options.max_passages) {
        let dense = threshold != 0.0 && top.features.total() as f64 / top.chars as f64 >= threshold;
        let window = if dense { 0 } else { options.neighbor_window.min(paragraphs) };
        edges[top.index.saturating_sub(window)] += 1;
        edges[(top.index + window + 1).min(paragraphs)] -= 1;
    }
    (1..edges.len()).for_each(|index| edges[index] += edges[index - 1]);
    candidates.iter().filter(|candidate| edges[candidate.index] > 0).collect()
}

fn merge(chosen: &[&Candidate], paragraphs: &[Paragraph], max_span: usize) -> Vec<Block> {
    let runs = chosen.chunk_by(|a, b| a.index + 1 == b.index).flat_map(|run| run.chunks(max_span.max(1)));
    runs.map(|run| {
        let span = run[0].index..run[0].index + run.len();
        let heading = Some(paragraphs[span.start].heading).filter(|heading| !heading.is_empty());
        let lines: SmallVec<[Cow<str>; 6]> =
            heading.map(Cow::from).into_iter().chain(paragraphs[span.clone()].iter().map(Paragraph::whole)).collect();
        let mut features = Features::default();
        run.iter().for_each(|member| features.add(&member.features));
        let score = run.iter().map(|member| member.score).fold(0.0, f64::max);
        Block { text: lines.join("\n"), score, paragraphs: span, features }
    })
    .collect()
}
