//! The fact scanner, and the ranking behind `select_evidence`.

use std::borrow::Cow;

use factsieve_core::evidence::{self, FITTED, WEIGHT_NAMES, Weights};
use factsieve_core::facts::Kind;
use factsieve_core::facts::{self, Value};
use factsieve_core::text::Span;
use factsieve_core::text::limits::check_size;
use factsieve_core::text::offsets::{CharIndex, CharOffsets};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use crate::boundary::{Text, detached};

#[derive(IntoPyObject)]
enum FactValue {
    Number(f64),
    Date(String),
}

type Chars = (usize, usize);
/// Document, start, end, score, group, and the spans that must go with it.
type Ranked = (usize, usize, usize, f32, usize, Vec<Chars>);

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

    /// The facts of each group of texts as `fact_type`, a named tuple. A text's offsets are moved by the number beside it.
    fn facts<'py>(
        &self,
        groups: Vec<Vec<(Text, usize)>>,
        fact_type: Bound<'py, PyType>,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let (py, scanner) = (fact_type.py(), self.get());
        let scan = |(text, _): &(Text, usize)| check_size(text).map(|()| scanner.facts(text));
        let mut found = detached(py, || groups.iter().flatten().map(scan).collect::<Result<Vec<_>, _>>())?.into_iter();
        let (kinds, new) =
            (Kind::NAMES.map(|name| PyString::intern(py, name)), py.get_type::<PyTuple>().getattr("__new__")?);
        let convert = |group: &Vec<(Text, usize)>| {
            let mut converted = Vec::new();
            for ((text, shift), facts) in group.iter().zip(&mut found) {
                let mut offsets = CharOffsets::new(text);
                for fact in facts {
                    let (start, end) = offsets.span(&fact.span);
                    let (value, unit, high) = match fact.value {
                        Value::None => (None, None, None),
                        Value::Date(date) => (Some(FactValue::Date(date.to_string())), None, None),
                        Value::Amount(a) => (
                            Some(FactValue::Number(a.value)),
                            scanner.unit_name(&a),
                            (a.high != a.value).then_some(a.high),
                        ),
                    };
                    let fields =
                        (&kinds[fact.kind as usize], &text[fact.span], start + shift, end + shift, value, unit, high);
                    converted.push(new.call1((&fact_type, fields))?);
                }
            }
            PyTuple::new(py, converted)
        };
        groups.iter().map(convert).collect()
    }

    /// The documents, and the candidates for coverage and for the query. `weights` are for fitting them.
    #[pyo3(signature = (texts, titles, limits, query, weights=None))]
    fn rank(
        &self,
        py: Python,
        texts: Vec<Text>,
        titles: Vec<Text>,
        limits: [usize; 4],
        query: Text,
        weights: Option<[f32; WEIGHT_NAMES.len()]>,
    ) -> PyResult<(Vec<Cleaned>, Vec<Ranked>, Vec<Ranked>)> {
        let ([lead, longest, reach, reach_per_document], weights) = (limits, weights.map_or(*FITTED, Weights::from));
        detached(py, || {
            let [given, titles] = [&texts, &titles].map(|all| all.iter().map(|text| &**text).collect::<Vec<&str>>());
            let options = evidence::Options { lead, longest, reach, reach_per_document, query: &query, weights };
            let ranking = evidence::rank(self.get(), &given, &titles, &options);
            let text = |at: usize| ranking.documents[at].as_ref().map_or("", |document| &*document.text);
            let offsets: Vec<CharIndex> = (0..given.len()).map(|at| CharIndex::new(text(at))).collect();
            let in_chars = |one: &evidence::Ranked| {
                let chars =
                    |span: &Span| [span.start, span.end].map(|at| offsets[one.document].at(text(one.document), at));
                let [start, end] = chars(&one.span);
                (
                    one.document,
                    start,
                    end,
                    one.score,
                    one.group,
                    one.needs.iter().map(|span| chars(span).into()).collect(),
                )
            };
            let [coverage, key] = [&ranking.coverage, &ranking.key].map(|ranked| ranked.iter().map(in_chars).collect());
            let documents = ranking.documents.into_iter().zip(&texts).zip(ranking.relevance);
            let cleaned = documents.map(|((document, given), relevance)| match document {
                Ok(document) => {
                    let lead_end = CharOffsets::new(&document.text).at(document.lead_end);
                    let unchanged = matches!((&document.text, given), (Cow::Borrowed(_), Text::Shared(_)));
                    let (text, own) = ((!unchanged).then(|| document.text.into_owned()), document.metadata);
                    Cleaned { text, lead_end, refusal: None, title: own.title, published: own.published, relevance }
                }
                Err(refusal) => {
                    Cleaned { text: Some(String::new()), refusal: Some(refusal.to_string()), ..Cleaned::default() }
                }
            });
            Ok((cleaned.collect(), coverage, key))
        })
    }
}
