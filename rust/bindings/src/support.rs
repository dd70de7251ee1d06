//! Prepared sources, and the verdicts on claims.

use factsieve_core::Span;
use factsieve_core::support::{self, Attributor, Index, Verdict};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::boundary::{Text, detached};
use crate::evidence::Scanner;

type Chars = (usize, usize);
/// Source, start, end and score.
type Match = (usize, usize, usize, f32);
/// A claim, and the only sources to look in, if any are named.
type Question = (Text, Option<Vec<usize>>);
/// "supported", "joint", "contradicted", "open" or "refused"; the matches; and the objection.
type Answer = (&'static str, Vec<Match>, Option<String>);
#[pyclass(frozen, module = "factsieve._core")]
pub struct Sources {
    index: Index,
    scanner: Py<Scanner>,
}

impl Sources {
    fn attributor(&self) -> Attributor<'_> {
        Attributor { index: &self.index, scanner: self.scanner.get().get() }
    }

    fn chars(&self, source: usize, span: &Span) -> Chars {
        self.index.sources[source].char_span(span)
    }

    fn in_chars(&self, found: &support::Match) -> Match {
        let (start, end) = self.chars(found.source, &found.span);
        (found.source, start, end, found.score)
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
    fn new(py: Python, sources: Vec<(Text, Text)>, scanner: Py<Scanner>) -> PyResult<Self> {
        let given: Vec<(&str, &str)> = sources.iter().map(|(content, about)| (&**content, &**about)).collect();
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

    fn verdicts(&self, py: Python, questions: Vec<Question>, min_score: f32, wanted: usize) -> PyResult<Vec<Answer>> {
        self.check_positions(questions.iter().flat_map(|(_, named)| named.iter().flatten()))?;
        let answer = |(claim, named): &Question| {
            let (kind, matches, objection) = match self.attributor().verdict(claim, named.as_deref(), min_score, wanted)
            {
                Ok(Verdict::Supported(matches)) => ("supported", matches, None),
                Ok(Verdict::Joint(matches)) => ("joint", matches, None),
                Ok(Verdict::Unsupported(closest, objection)) => {
                    let kind = if objection.as_ref().is_some_and(support::Objection::contradicts) {
                        "contradicted"
                    } else {
                        "open"
                    };
                    (kind, Vec::from_iter(closest), objection.map(|objection| objection.to_string()))
                }
                Err(refusal) => ("refused", Vec::new(), Some(refusal.to_string())),
            };
            (kind, matches.iter().map(|found| self.in_chars(found)).collect(), objection)
        };
        detached(py, || Ok(questions.iter().map(answer).collect()))
    }

    /// For each claim, the passages of each likely source that a model should read.
    fn excerpts(&self, py: Python, questions: Vec<Question>) -> PyResult<Vec<Vec<(usize, String)>>> {
        self.check_positions(questions.iter().flat_map(|(_, named)| named.iter().flatten()))?;
        detached(py, || {
            questions.iter().map(|(claim, named)| self.attributor().excerpts(claim, named.as_deref())).collect()
        })
    }

    /// For each claim, source and quote from a model, the match if it stands.
    fn confirm(&self, py: Python, offers: Vec<(Text, usize, Text)>) -> PyResult<Vec<Option<Match>>> {
        self.check_positions(offers.iter().map(|(_, source, _)| source))?;
        let confirm = |(claim, source, quote): &(Text, usize, Text)| {
            self.attributor().confirm(claim, *source, quote).ok().flatten()
        };
        detached(py, || Ok(offers.iter().map(|offer| confirm(offer).map(|found| self.in_chars(&found))).collect()))
    }
}
