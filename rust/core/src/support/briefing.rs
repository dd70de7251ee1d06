//! What a judge is given for one claim, and whether its "yes" could count.

use super::assessment::Assessment;
use super::findings::{Finding, Kind};
use super::objections::Hearing;
use super::opinion::{Inquiry, Opinion};
use super::policy::{self, Status};
use super::premise::{Line, Selection, Sentence};
use super::probability::Features;
use super::verifier::{Match, Question, Verifier};
use crate::Result;

/// How many of a source's sentences are weighed for a premise.
const WEIGHED_SENTENCES: usize = 8;
/// A translation is of one or two sentences.
const TRANSLATED_SENTENCES: usize = 2;

pub struct Brief {
    /// The premise.
    pub lines: Vec<Line>,
    /// Where the premise is from, the closest source first.
    pub matches: Vec<Match>,
    pub features: Features,
    /// What keeps a judge from confirming the claim.
    pub objection: Option<Finding>,
    /// A false claim that the judge must refuse, for its "yes" to count.
    pub decoy: Option<String>,
    /// The claim is a whole sentence of the source, and the rules found no fault.
    pub is_verbatim: bool,
    pub is_near_copy: bool,
    /// It rests on a cell of a table.
    pub is_tabular: bool,
    pub is_across: bool,
}

impl Verifier<'_> {
    /// From the sources in the claim's language, in about `budget` bytes.
    pub fn brief(&mut self, question: &Question, budget: usize) -> Result<Option<Brief>> {
        let claim = self.read(question)?;
        let inquiry = self.inquiry(&claim);
        let mut sources = self.candidates(&inquiry.query, question.among);
        sources.retain(|&source| !inquiry.is_across(source));
        let mut opinions: Vec<Opinion> = (sources.iter())
            .map(|&at| {
                inquiry.opinion(at, inquiry.query.retrieve(self.index, &self.index.sources[at], &mut self.accumulator))
            })
            .collect();
        opinions.sort_by(Opinion::best_first);
        opinions.truncate(policy::MAX_MATCHES);
        let Some(lead) = opinions.first() else { return Ok(None) };
        let mut selection = Selection::new(&inquiry, budget);
        let mut weighed: Vec<Sentence> = Vec::new();
        for opinion in &opinions {
            let range = &self.index.sources[opinion.source].sentences;
            let found = inquiry.query.search(self.index, range, WEIGHED_SENTENCES, &mut self.accumulator);
            let own = found.iter().chain(&opinion.retrieved.sentences).copied().chain(range.clone().take(1));
            weighed.extend(own.map(|at| (opinion.source, at)));
        }
        if lead.status == Status::Supported {
            lead.assessment.sentences.iter().for_each(|&at| selection.require(at));
        } else {
            lead.assessment.sentences.iter().chain(&weighed).take(1).for_each(|&at| selection.require(at));
            inquiry.figure_sentences(&weighed, &selection.core).into_iter().for_each(|at| selection.require(at));
            selection.cover(&weighed);
        }
        selection.surround();
        self.conclude(&inquiry, &selection, Some(lead))
    }

    /// From the sources in the other language. `similar` are their sentences that are closest in meaning, best first.
    pub fn brief_across(&mut self, question: &Question, similar: &[u32], budget: usize) -> Result<Option<Brief>> {
        let claim = self.read(question)?;
        let inquiry = self.inquiry(&claim);
        let mut weighed: Vec<Sentence> = similar.iter().map(|&at| (self.index.source_of(at), at)).collect();
        for source in self.candidates(&inquiry.query, question.among).into_iter().filter(|&at| inquiry.is_across(at)) {
            let range = &self.index.sources[source].sentences;
            let named = inquiry.query.search(self.index, range, TRANSLATED_SENTENCES, &mut self.accumulator);
            let figures = claim.reading.figures.iter().filter(|figure| !figure.quantity.is_weak());
            let stated = figures.flat_map(|figure| inquiry.sentences_with(source, figure).take(WEIGHED_SENTENCES));
            let own = stated.filter(|at| range.contains(at)).chain(named).chain(range.clone().take(WEIGHED_SENTENCES));
            weighed.extend(own.map(|at| (source, at)));
        }
        let mut selection = Selection::new(&inquiry, budget);
        inquiry.figure_sentences(&weighed, &[]).into_iter().for_each(|at| selection.require(at));
        let wanted = if similar.is_empty() { weighed.len() } else { TRANSLATED_SENTENCES };
        weighed.iter().take(wanted).for_each(|&at| selection.offer(at));
        self.conclude(&inquiry, &selection, None)
    }

    /// On the given sentences alone, which a judge has quoted.
    pub fn brief_on(&self, question: &Question, sentences: &[u32]) -> Result<Option<Brief>> {
        let claim = self.read(question)?;
        let inquiry = self.inquiry(&claim);
        let mut selection = Selection::new(&inquiry, 0);
        sentences.iter().for_each(|&at| selection.require((self.index.source_of(at), at)));
        self.conclude(&inquiry, &selection, None)
    }

    fn conclude(&self, inquiry: &Inquiry, selection: &Selection, lead: Option<&Opinion>) -> Result<Option<Brief>> {
        let Some(&(main, closest)) = selection.core.first() else { return Ok(None) };
        let (read, is_across) = (selection.sentences(), inquiry.is_across(main));
        let passage = inquiry.excerpts(read.iter().copied());
        let supporting = lead.filter(|lead| lead.status == Status::Supported);
        let mut assessment =
            supporting.map_or_else(|| Assessment::of(inquiry.claim, &passage), |lead| lead.assessment.clone());
        inquiry.add_lacks(main, &mut assessment);
        assessment.findings.retain(|finding| {
            !matches!(finding.kind, Kind::MissingFigure | Kind::MissingName)
                || !read.iter().any(|&(other, _)| other != main && inquiry.supplies(other, finding.words.clone()))
        });
        let hearing = Hearing { claim: inquiry.claim, passage: &passage, assessment: &assessment, is_across };
        let (objection, is_near_copy) = (hearing.objection().filter(|_| supporting.is_none()), hearing.is_near_copy());
        let (decoy, is_tabular) = (hearing.decoy(), passage[0].reading.cell.is_some());
        // Where few words are shared, any sentence that was read may be the one that says it.
        let is_loose = !is_across && assessment.aligned_share() < policy::CLOSE_WORDING;
        let mut matches: Vec<Match> = Vec::new();
        for &(source, _) in &selection.core {
            if matches.iter().all(|found| found.source != source) {
                let span =
                    self.quote(source, if is_loose { &read } else { &selection.core }, &[]).expect("it has a sentence");
                let has_conflict = objection.is_some();
                matches.push(Match { source, span, score: 0.0, status: Status::Unconfirmed, has_conflict });
            }
        }
        let own = read.iter().filter(|at| at.0 == main).map(|at| at.1).collect();
        let retrieved = lead.filter(|lead| lead.source == main).map_or_else(
            || inquiry.query.retrieve_among(self.index, &self.index.sources[main], own, false),
            |lead| lead.retrieved.clone(),
        );
        Ok(Some(Brief {
            lines: selection.lines()?,
            matches,
            features: inquiry.conclude(main, retrieved, assessment).features,
            objection,
            decoy,
            is_tabular,
            is_verbatim: supporting.is_some() && inquiry.query.is_whole_of(self.index, closest),
            is_near_copy,
            is_across,
        }))
    }
}
