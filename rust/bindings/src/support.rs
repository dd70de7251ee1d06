//! Prepared sources, and the verdicts on claims, with character offsets.

use factsieve_core::support::{self, Given, Index, Verifier};
use factsieve_core::text::offsets::CharOffsets;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::boundary::detached;
use crate::evidence::Scanner;
use crate::text::Text;

type Chars = (usize, usize);

#[derive(FromPyObject)]
pub struct Question {
    claim: Text,
    context: Text,
    /// The only sources to look in, if any are named.
    among: Option<Vec<usize>>,
}

impl Question {
    fn borrowed(&self) -> support::Question<'_> {
        support::Question { claim: &self.claim, context: &self.context, among: self.among.as_deref() }
    }
}

#[derive(FromPyObject)]
pub struct Document {
    content: Text,
    title: Text,
    publish_time: Text,
}

#[pyclass(frozen, get_all, module = "factsieve._core")]
#[derive(Clone)]
pub struct Match {
    source: usize,
    start: usize,
    end: usize,
    score: f32,
    status: &'static str,
    has_conflict: bool,
}

#[pyclass(frozen, get_all, module = "factsieve._core")]
#[derive(Clone)]
pub struct Finding {
    kind: &'static str,
    /// With a `source`, the rest of a sentence whose subject is that source.
    message: String,
    claim_span: Chars,
    source: Option<usize>,
    source_span: Option<Chars>,
}

#[pyclass(frozen, get_all, module = "factsieve._core")]
#[derive(Default)]
pub struct Verdict {
    status: &'static str,
    probability: f32,
    matches: Vec<Match>,
    is_joint: bool,
    findings: Vec<Finding>,
    has_conflict: bool,
    features: Vec<f32>,
    /// The limit that kept the claim from being judged.
    refusal: Option<String>,
}

#[pyclass(frozen, get_all, module = "factsieve._core")]
pub struct Brief {
    /// For an entailment model.
    premise: String,
    /// In the source's own words, each with its position among the sentences of all sources, unless it is a title.
    lines: Vec<(Option<u32>, String)>,
    matches: Vec<Match>,
    features: Vec<f32>,
    objection: Option<Finding>,
    decoy: Option<String>,
    is_tabular: bool,
    is_verbatim: bool,
    is_near_copy: bool,
    is_across: bool,
}

#[pyclass(frozen, module = "factsieve._core")]
pub struct Sources {
    index: Index,
    scanner: Py<Scanner>,
}

impl Sources {
    fn verifier(&self) -> Verifier<'_> {
        Verifier::new(&self.index, self.scanner.get().get())
    }

    fn matched(&self, found: &support::Match) -> Match {
        let (start, end) = self.index.sources[found.source].char_span(&found.span);
        let (source, score, status) = (found.source, found.score, found.status.name());
        Match { source, start, end, score, status, has_conflict: found.has_conflict }
    }

    fn finding(&self, offsets: &mut CharOffsets, finding: support::Finding) -> Finding {
        Finding {
            kind: finding.kind.name(),
            claim_span: offsets.span(&finding.claim_span),
            source: finding.source,
            source_span: finding
                .source
                .zip(finding.source_span)
                .map(|(at, span)| self.index.sources[at].char_span(&span)),
            message: finding.message,
        }
    }

    fn verdict(&self, claim: &str, verdict: support::Verdict) -> Verdict {
        let mut offsets = CharOffsets::new(claim);
        let findings = verdict.findings.into_iter().map(|finding| self.finding(&mut offsets, finding));
        Verdict {
            status: verdict.status.name(),
            probability: verdict.probability,
            matches: verdict.matches.iter().map(|found| self.matched(found)).collect(),
            is_joint: verdict.is_joint,
            findings: findings.collect(),
            has_conflict: verdict.has_conflict,
            features: verdict.features.into(),
            refusal: None,
        }
    }

    fn brief(&self, claim: &str, brief: support::Brief) -> Brief {
        Brief {
            premise: brief.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n"),
            lines: brief.lines.into_iter().map(|line| (line.sentence, line.literal)).collect(),
            matches: brief.matches.iter().map(|found| self.matched(found)).collect(),
            features: brief.features.into(),
            objection: brief.objection.map(|finding| self.finding(&mut CharOffsets::new(claim), finding)),
            decoy: brief.decoy,
            is_tabular: brief.is_tabular,
            is_verbatim: brief.is_verbatim,
            is_near_copy: brief.is_near_copy,
            is_across: brief.is_across,
        }
    }

    /// For each claim, with the sentences that go with it, what `write` makes of them.
    fn each_brief(
        &self,
        py: Python,
        questions: Vec<(Question, Vec<u32>)>,
        write: impl Fn(&mut Verifier, &support::Question, &[u32]) -> factsieve_core::Result<Option<support::Brief>> + Sync,
    ) -> PyResult<Vec<Option<Brief>>> {
        self.check_positions(questions.iter().flat_map(|(question, _)| question.among.iter().flatten()))?;
        if questions.iter().flat_map(|(_, sentences)| sentences).any(|&at| at as usize >= self.index.sentence_count()) {
            return Err(PyIndexError::new_err("there is no such sentence"));
        }
        detached(py, || {
            let mut verifier = self.verifier();
            let brief = |(asked, sentences): &(Question, Vec<u32>)| {
                Ok(write(&mut verifier, &asked.borrowed(), sentences)?.map(|brief| self.brief(&asked.claim, brief)))
            };
            questions.iter().map(brief).collect()
        })
    }

    fn check_positions<'a>(&self, positions: impl IntoIterator<Item = &'a usize>) -> PyResult<()> {
        match positions.into_iter().find(|&&position| position >= self.index.sources.len()) {
            Some(position) => Err(PyIndexError::new_err(format!("there is no source at position {position}"))),
            None => Ok(()),
        }
    }
}

#[pymethods]
impl Sources {
    #[new]
    fn new(py: Python, sources: Vec<Document>, scanner: Py<Scanner>) -> PyResult<Self> {
        let given: Vec<Given> = (sources.iter())
            .map(|source| Given { content: &source.content, title: &source.title, published: &source.publish_time })
            .collect();
        Ok(Self { index: detached(py, || Index::new(scanner.get().get(), &given))?, scanner })
    }

    /// For each source, its visible text if that is not its content, its refusal if it had one, and its own title and date.
    fn readings(&self) -> Vec<(Option<&str>, Option<String>, &str, &str)> {
        (self.index.sources.iter())
            .map(|source| {
                let (text, own) = (source.is_visible_text.then_some(&*source.text), &source.metadata);
                (text, source.refusal.as_ref().map(ToString::to_string), &*own.title, &*own.published)
            })
            .collect()
    }

    /// The search for each claim stops once `wanted` sources support it.
    fn verdicts(&self, py: Python, questions: Vec<Question>, wanted: usize) -> PyResult<Vec<Verdict>> {
        self.check_positions(questions.iter().flat_map(|question| question.among.iter().flatten()))?;
        detached(py, || {
            let mut verifier = self.verifier();
            let answer = |question: &Question| match verifier.verdict(&question.borrowed(), wanted) {
                Ok(verdict) => self.verdict(&question.claim, verdict),
                Err(refusal) => {
                    let status = support::Status::Unconfirmed.name();
                    Verdict { status, has_conflict: true, refusal: Some(refusal.to_string()), ..Verdict::default() }
                }
            };
            Ok(questions.iter().map(answer).collect())
        })
    }

    /// For each claim, what a judge should read of the sources in its language.
    fn briefs(&self, py: Python, questions: Vec<Question>, budget: usize) -> PyResult<Vec<Option<Brief>>> {
        let questions = questions.into_iter().map(|question| (question, Vec::new())).collect();
        self.each_brief(py, questions, |verifier, question, _| verifier.brief(question, budget))
    }

    /// The same of the sources in the other language, given their sentences that are closest in meaning.
    fn briefs_across(
        &self,
        py: Python,
        questions: Vec<(Question, Vec<u32>)>,
        budget: usize,
    ) -> PyResult<Vec<Option<Brief>>> {
        self.each_brief(py, questions, |verifier, question, similar| verifier.brief_across(question, similar, budget))
    }

    /// The same of the sentences that a judge has quoted.
    fn briefs_on(&self, py: Python, questions: Vec<(Question, Vec<u32>)>) -> PyResult<Vec<Option<Brief>>> {
        self.each_brief(py, questions, |verifier, question, quoted| verifier.brief_on(question, quoted))
    }

    /// For each claim, the sources that it may draw on and that are in the other language.
    fn foreign(&self, questions: Vec<Question>) -> PyResult<Vec<Vec<usize>>> {
        self.check_positions(questions.iter().flat_map(|question| question.among.iter().flatten()))?;
        let foreign = |question: Question| {
            let is_chinese = support::is_chinese(&question.claim);
            let mut sources = question.among.unwrap_or_else(|| (0..self.index.sources.len()).collect());
            sources.retain(|&at| {
                let source = &self.index.sources[at];
                source.is_chinese() != is_chinese && source.each_sentence().next().is_some()
            });
            sources
        };
        Ok(questions.into_iter().map(foreign).collect())
    }

    /// A source's sentences, each with its position among those of all sources.
    fn sentences(&self, source: usize) -> PyResult<Vec<(u32, &str)>> {
        self.check_positions([&source])?;
        Ok(self.index.sources[source].each_sentence().collect())
    }
}

#[pyfunction]
pub fn is_chinese(text: Text) -> bool {
    support::is_chinese(&text)
}
