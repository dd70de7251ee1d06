//! The fact scanner, and the ranking behind `select_evidence`.

use std::borrow::Cow;

use factsieve_core::evidence::{self, Candidate};
use factsieve_core::facts::Kind;
use factsieve_core::facts::{self, Value};
use factsieve_core::text::limits::check_size;
use factsieve_core::text::offsets::CharOffsets;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use crate::boundary::{Text, detached};

#[derive(IntoPyObject)]
enum FactValue {
    Number(f64),
    Date(String),
}

type Chars = (usize, usize);
/// The cleaned text (None when it is the text as given), the lead's length, the reason for a refusal, and a page's title.
type Cleaned = (Option<String>, usize, Option<String>, String);
/// Document, start, end, score, group, and position in the list of contexts (0 is the empty one).
type Ranked = (usize, usize, usize, f32, usize, usize);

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

    #[allow(clippy::type_complexity)]
    fn rank(
        &self,
        py: Python,
        texts: Vec<Text>,
        limits: [usize; 4],
        query: Text,
    ) -> PyResult<(Vec<Cleaned>, Vec<Ranked>, Vec<Ranked>, Vec<Vec<Chars>>)> {
        let [lead, longest, reach, reach_per_document] = limits;
        detached(py, || {
            let given: Vec<&str> = texts.iter().map(|text| &**text).collect();
            let ranking = evidence::rank(
                self.get(),
                &given,
                &evidence::Options { lead, longest, reach, reach_per_document, query: &query },
            );
            let (mut ranked, contexts) = in_chars(&ranking);
            let key = ranked.split_off(ranking.coverage.len());
            let cleaned = ranking.documents.into_iter().zip(&texts).map(|(document, given)| match document {
                Ok(document) => {
                    let lead = CharOffsets::new(&document.text).at(document.lead_end);
                    let unchanged = matches!((&document.text, given), (Cow::Borrowed(_), Text::Shared(_)));
                    ((!unchanged).then(|| document.text.into_owned()), lead, None, document.metadata.title)
                }
                Err(refusal) => (Some(String::new()), 0, Some(refusal.to_string()), String::new()),
            });
            Ok((cleaned.collect(), ranked, key, contexts))
        })
    }
}

/// Both channels' candidates with character offsets, converted in reading order to keep that linear.
fn in_chars(ranking: &evidence::Ranking) -> (Vec<Ranked>, Vec<Vec<Chars>>) {
    let mut order: Vec<(usize, &Candidate)> = ranking.coverage.iter().chain(&ranking.key).enumerate().collect();
    order.sort_unstable_by_key(|(_, candidate)| (candidate.document, candidate.segment.span().start));
    let (mut ranked, mut contexts) = (vec![Ranked::default(); order.len()], vec![Vec::new()]);
    for of_document in order.chunk_by(|a, b| a.1.document == b.1.document) {
        let Ok(document) = &ranking.documents[of_document[0].1.document] else { continue };
        let [mut offsets, mut headings, mut headers] = [(); 3].map(|()| CharOffsets::new(&document.text));
        let mut position = 0;
        for of_scope in of_document.chunk_by(|a, b| a.1.segment.scope == b.1.segment.scope) {
            let scope = document.layout.scope(&of_scope[0].1.segment);
            let context: Vec<Chars> = scope
                .context()
                .map(|span| if span == scope.dated_heading { &mut headings } else { &mut headers }.span(&span))
                .collect();
            if context != contexts[position] {
                position = if context.is_empty() { 0 } else { contexts.len() };
                contexts.extend((position > 0).then_some(context));
            }
            for &(place, candidate) in of_scope {
                let (start, end) = offsets.span(&candidate.segment.span());
                ranked[place] = (candidate.document, start, end, candidate.score, candidate.group, position);
            }
        }
    }
    (ranked, contexts)
}
