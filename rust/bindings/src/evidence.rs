//! The fact scanner, and the ranking behind `select_evidence`.

use std::borrow::Cow;

use factsieve_core::evidence::{self, FITTED, Ranked, WEIGHT_NAMES, Weights};
use factsieve_core::facts::Kind;
use factsieve_core::facts::{self, Value};
use factsieve_core::text::Span;
use factsieve_core::text::limits::check_size;
use factsieve_core::text::offsets::{CharIndex, CharOffsets};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use crate::boundary::detached;
use crate::section::Section;
use crate::text::Text;

#[derive(IntoPyObject)]
enum FactValue {
    Number(f64),
    Date(String),
}

/// A document as it was read.
#[pyclass(frozen, get_all, module = "factsieve._core")]
#[derive(Default)]
pub struct Cleaned {
    /// None when it is the text as given.
    text: Option<String>,
    lead_end: usize,
    refusal: Option<String>,
    title: String,
    published: String,
    relevance: f32,
}

#[pyclass(frozen, module = "factsieve._core")]
pub struct Scanner(Option<facts::Scanner>);

impl Scanner {
    pub fn get(&self) -> &facts::Scanner {
        self.0.as_ref().unwrap_or_else(|| facts::Scanner::standard())
    }
}

#[pymethods]
impl Scanner {
    #[new]
    fn new(py: Python, units: Vec<String>, organisations: Vec<String>) -> PyResult<Self> {
        let is_standard = units.is_empty() && organisations.is_empty();
        detached(py, || (!is_standard).then(|| facts::Scanner::new(&units, &organisations)).transpose().map(Self))
    }

    /// The facts of `texts` as `fact_type`, a named tuple. A text's offsets are moved by the number beside it.
    fn facts<'py>(&self, texts: Vec<(Text, usize)>, fact_type: Bound<'py, PyType>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, scanner) = (fact_type.py(), self.get());
        let scan = |(text, _): &(Text, usize)| check_size(text).map(|()| scanner.facts(text));
        let found = detached(py, || texts.iter().map(scan).collect::<Result<Vec<_>, _>>())?;
        let new = py.get_type::<PyTuple>().getattr(intern!(py, "__new__"))?;
        let kinds = Kind::NAMES.map(|name| PyString::intern(py, name));
        let mut converted = Vec::new();
        for ((text, shift), facts) in texts.iter().zip(found) {
            let mut offsets = CharOffsets::new(text);
            for fact in facts {
                let (start, end) = offsets.span(&fact.span);
                let (value, unit, high) = match fact.value {
                    Value::None => (None, None, None),
                    Value::Date(date) => (Some(FactValue::Date(date.to_string())), None, None),
                    Value::Amount(a) => {
                        (Some(FactValue::Number(a.value)), scanner.unit_name(&a), (a.high != a.value).then_some(a.high))
                    }
                };
                let fields =
                    (&kinds[fact.kind as usize], &text[fact.span], start + shift, end + shift, value, unit, high);
                converted.push(new.call1((&fact_type, fields))?);
            }
        }
        Ok(converted)
    }

    /// The documents, and their candidates. `weights` are for fitting them.
    #[pyo3(signature = (texts, titles, limits, query, weights=None))]
    fn rank(
        &self,
        py: Python,
        texts: Vec<Text>,
        titles: Vec<Text>,
        limits: [usize; 4],
        query: Text,
        weights: Option<[f32; WEIGHT_NAMES.len()]>,
    ) -> PyResult<(Vec<Cleaned>, Section)> {
        let ([lead, longest, reach, reach_per_document], weights) = (limits, weights.map_or(*FITTED, Weights::from));
        detached(py, || {
            let [given, titles] = [&texts, &titles].map(|all| all.iter().map(|text| &**text).collect::<Vec<&str>>());
            let options = evidence::Options { lead, longest, reach, reach_per_document, query: &query, weights };
            let ranking = evidence::rank(self.get(), &given, &titles, &options);
            let text = |at: usize| ranking.documents[at].as_ref().map_or("", |document| &*document.text);
            let offsets: Vec<CharIndex> = (0..given.len()).map(|at| CharIndex::new(text(at))).collect();
            let in_chars = |one: &Ranked| {
                let chars = |at| offsets[one.document].at(text(one.document), at);
                let span = |span: &Span| chars(span.start)..chars(span.end);
                Ranked { span: span(&one.span), needs: one.needs.iter().map(span).collect(), ..*one }
            };
            let [coverage, key] = [&ranking.coverage, &ranking.key].map(|ranked| ranked.iter().map(in_chars).collect());
            let section = Section { key, coverage, relevance: ranking.relevance.clone(), chosen: Vec::new() };
            let documents = ranking.documents.into_iter().zip(&texts).zip(ranking.relevance);
            let cleaned = documents.map(|((document, given), relevance)| match document {
                Ok(document) => {
                    let lead_end = CharOffsets::new(&document.text).at(document.lead_end);
                    let unchanged = matches!(document.text, Cow::Borrowed(_)) && given.is_faithful();
                    let (text, own) = ((!unchanged).then(|| document.text.into_owned()), document.metadata);
                    Cleaned { text, lead_end, refusal: None, title: own.title, published: own.published, relevance }
                }
                Err(refusal) => {
                    Cleaned { text: Some(String::new()), refusal: Some(refusal.to_string()), ..Cleaned::default() }
                }
            });
            Ok((cleaned.collect(), section))
        })
    }
}
