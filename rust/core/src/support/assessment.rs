//! One claim against one passage: its findings, the sentences that it rests on, and how much of it was aligned.

use super::alignment::{Alignment, Counterpart};
use super::claim::Claim;
use super::findings::{Finding, Kind};
use super::ledger;
use super::passage::Excerpt;
use super::review::review;

#[derive(Debug, Clone, Default)]
pub struct Assessment {
    /// The gravest first.
    pub findings: Vec<Finding>,
    /// The source and position of each sentence that it rests on, the one with most of its words first.
    pub sentences: Vec<(usize, u32)>,
    /// For each word of the claim, whether it is accounted for.
    pub is_aligned: Vec<bool>,
}

impl Assessment {
    pub fn of(claim: &Claim, passage: &[Excerpt]) -> Self {
        let whole = Self::of_reading(claim, passage);
        let items = if whole.is_faultless() { Vec::new() } else { claim.distributed() };
        let parts: Vec<Self> = items.iter().map(|item| Self::of_reading(item, passage)).collect();
        if parts.is_empty() || !parts.iter().all(Self::is_faultless) {
            return whole;
        }
        let mut sentences: Vec<(usize, u32)> = parts.iter().flat_map(|part| part.sentences.clone()).collect();
        sentences.sort_unstable();
        sentences.dedup();
        let findings = parts.into_iter().flat_map(|part| part.findings).collect();
        Self { findings, sentences, is_aligned: vec![true; whole.is_aligned.len()] }
    }

    fn of_reading(claim: &Claim, passage: &[Excerpt]) -> Self {
        let alignment = Alignment::of(claim, passage);
        let mut findings = review(&alignment);
        let mut is_aligned: Vec<bool> =
            alignment.counterparts.iter().map(|&counterpart| counterpart != Counterpart::None).collect();
        let excerpt_of =
            |word| alignment.place(word).map(|place| (passage[place.excerpt].source, passage[place.excerpt].sentence));
        let mut used: Vec<Option<(usize, u32)>> = (0..is_aligned.len()).map(excerpt_of).collect();
        let has_faults = !findings.is_empty() || used.iter().all(Option::is_none);
        for settled in
            if has_faults && !claim.reading.figures.is_empty() { ledger::settle(claim, passage) } else { Vec::new() }
        {
            let is_inside = |finding: &Finding| settled.words.contains(&(finding.words.end - 1));
            // What prose states outright counts for more than a sum that comes out otherwise.
            let holds = settled.findings.iter().all(|finding| finding.kind == Kind::Computed);
            let is_stated = settled.findings.iter().all(|finding| finding.words.clone().all(|word| is_aligned[word]));
            if holds
                || !(is_stated
                    || findings
                        .iter()
                        .filter(|finding| is_inside(finding))
                        .all(|finding| finding.kind.can_contradict()))
            {
                findings.retain(|finding| !is_inside(finding));
                findings.extend(settled.findings);
                is_aligned[settled.words.clone()].fill(true);
                used[settled.words].fill(None);
                used.extend(settled.sentences.into_iter().map(Some));
            }
        }
        findings.sort_by_key(|finding| finding.kind);
        let used: Vec<(usize, u32)> = used.into_iter().flatten().collect();
        let mut sentences = used.clone();
        sentences.sort_unstable();
        sentences.dedup();
        sentences
            .sort_by_cached_key(|sentence| std::cmp::Reverse(used.iter().filter(|other| *other == sentence).count()));
        Self { findings, sentences, is_aligned }
    }

    pub fn faults(&self) -> impl Iterator<Item = &Finding> + Clone {
        self.findings.iter().filter(|finding| finding.kind != Kind::Computed)
    }

    pub fn is_faultless(&self) -> bool {
        self.faults().next().is_none() && !self.sentences.is_empty()
    }

    pub fn aligned_share(&self) -> f32 {
        self.is_aligned.iter().filter(|&&is_aligned| is_aligned).count() as f32 / self.is_aligned.len().max(1) as f32
    }
}
