//! Prepared sources, and the verdicts on claims, with character offsets.

use factsieve_core::support::{self, Given, Index, Verifier};
use factsieve_core::text::offsets::CharOffsets;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::boundary::{Text, detached};
use crate::evidence::Scanner;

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

    fn verdict(&self, claim: &str, verdict: support::Verdict) -> Verdict {
        let mut offsets = CharOffsets::new(claim);
        let findings = verdict.findings.into_iter().map(|finding| Finding {
            kind: finding.kind.name(),
            claim_span: offsets.span(&finding.claim_span),
            source: finding.source,
            source_span: finding
                .source
                .zip(finding.source_span)
                .map(|(at, span)| self.index.sources[at].char_span(&span)),
            message: finding.message,
        });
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

    /// For each source, its visible text if that is not its content, and its refusal if it had one.
    fn readings(&self) -> Vec<(Option<&str>, Option<String>)> {
        self.index
            .sources
            .iter()
            .map(|source| {
                (source.is_visible_text.then_some(&*source.text), source.refusal.as_ref().map(ToString::to_string))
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

    /// For each claim, the passage of each likely source that a judge should read.
    fn premises(&self, py: Python, questions: Vec<Question>) -> PyResult<Vec<Vec<(usize, String)>>> {
        self.check_positions(questions.iter().flat_map(|question| question.among.iter().flatten()))?;
        detached(py, || {
            let mut verifier = self.verifier();
            questions.iter().map(|question| verifier.premises(&question.borrowed())).collect()
        })
    }

    /// For each claim, source and quote from a judge, the match if it stands.
    fn confirm(&self, py: Python, offers: Vec<(Question, usize, Text)>) -> PyResult<Vec<Option<Match>>> {
        self.check_positions(offers.iter().map(|(_, source, _)| source))?;
        detached(py, || {
            let mut verifier = self.verifier();
            let confirm = |(question, source, quote): &(Question, usize, Text)| {
                let found = verifier.confirm(&question.borrowed(), *source, quote).ok().flatten();
                found.map(|found| self.matched(&found))
            };
            Ok(offers.iter().map(confirm).collect())
        })
    }
}
