//! How well each sentence of a section answers a query: BM25 on the terms that claims are retrieved by.
//!
//! There is one query, so the sentences are scanned once and no index is kept.

use rustc_hash::FxHashMap;

use super::candidate::Document;
use crate::Result;
use crate::compare::{Shape, Terms, tokenize};
use crate::document::Role;
use crate::facts::Kind;
use crate::lang::{en, zh};
use crate::text::char_before;

/// One bit of a mask for each.
const MAX_TERMS: usize = 128;
/// A query of no more terms than this is a keyword or two, and no question.
const KEYWORD_TERMS: usize = 2;
/// BM25's k1 and b, for terms that count once.
const SATURATION: f32 = 1.2;
const LENGTH_SHARE: f32 = 0.25;
/// What a term is worth when the sentence lacks it, but its neighbour, its paragraph or its heading has it.
const FROM_PREVIOUS: f32 = 0.5;
const FROM_PARAGRAPH: f32 = 0.35;
/// The factor for having the kind of fact that is asked for.
pub const ANSWER_BONUS: f32 = 1.2;

pub struct Query {
    bits: FxHashMap<u64, u8>,
    weights: Vec<f32>,
    pub wanted: Option<Kind>,
}

#[derive(Default, Clone, Copy)]
struct Seen {
    terms: u128,
    length: u32,
}

impl Query {
    pub fn new(query: &str) -> Self {
        let lower = query[..query.floor_char_boundary(2000)].to_lowercase();
        let asks = |cues: [&[&str]; 2]| cues.concat().iter().any(|cue| lower.contains(cue));
        let wanted = [
            (Kind::Date, [en::ASKS_DATE, zh::ASKS_DATE]),
            (Kind::Number, [en::ASKS_NUMBER, zh::ASKS_NUMBER]),
            (Kind::Entity, [en::ASKS_NAME, &[]]),
        ]
        .into_iter()
        .find_map(|(kind, cues)| asks(cues).then_some(kind));
        let bare =
            zh::QUESTION_WORDS.iter().chain(en::ASKS_NUMBER).fold(lower.clone(), |bare, word| bare.replace(word, " "));
        let (mut bits, mut weights) = (FxHashMap::default(), Vec::new());
        each_term(&bare, |term, weight| {
            if weights.len() < MAX_TERMS && !bits.contains_key(&term) {
                bits.insert(term, weights.len() as u8);
                weights.push(weight);
            }
        });
        Self { bits, weights, wanted }
    }

    fn see(&self, text: &str) -> Seen {
        let mut seen = Seen::default();
        each_term(text, |term, _| {
            seen.length += 1;
            seen.terms |= self.bits.get(&term).map_or(0, |bit| 1 << bit);
        });
        seen
    }

    /// For each document, the score of each of its segments. Empty when the query has no terms.
    pub fn scores(&self, documents: &[Result<Document>]) -> Vec<Vec<f32>> {
        if self.weights.is_empty() {
            return Vec::new();
        }
        let seen: Vec<Vec<Seen>> = (documents.iter())
            .map(|document| {
                document
                    .iter()
                    .flat_map(|own| own.layout.segments.iter().map(|one| self.see(&own.text[one.span()])))
                    .collect()
            })
            .collect();
        let (mut frequencies, mut count, mut length) = (vec![0.0; self.weights.len()], 0.0, 0.0);
        for one in seen.iter().flatten() {
            (count, length) = (count + 1.0, length + one.length as f32);
            each_bit(one.terms).for_each(|bit| frequencies[bit] += 1.0);
        }
        let idf = |frequency: f32| (1.0 + (count - frequency + 0.5) / (frequency + 0.5)).ln();
        let weights: Vec<f32> = self.weights.iter().zip(frequencies).map(|(weight, own)| weight * idf(own)).collect();
        let weigh = |terms: u128| each_bit(terms).map(|bit| weights[bit]).sum::<f32>();
        let of_document = |(document, seen): (&Result<Document>, &Vec<Seen>)| {
            let Ok(Document { text, layout, title, .. }) = document else { return Vec::new() };
            let in_title = self.see(title).terms;
            let mut scores = Vec::with_capacity(seen.len());
            for paragraph in layout.segments.chunk_by(|_, next| char_before(text, next.span().start) != '\n') {
                let (own, scope) = (&seen[scores.len()..][..paragraph.len()], layout.scope(&paragraph[0]));
                let above = scope.context().chain([scope.heading.clone()]).filter(|span| !span.is_empty());
                let above =
                    above.filter_map(|span| seen.get(layout.position(span.start))).fold(0, |all, one| all | one.terms);
                let around = own.iter().fold(in_title | above, |all, one| all | one.terms);
                for (at, one) in own.iter().enumerate() {
                    // A row says nothing without its header, so that counts in full.
                    let terms = one.terms | if paragraph[at].role == Role::Row { above } else { 0 };
                    let previous = at.checked_sub(1).map_or(above, |at| own[at].terms) & !terms;
                    let norm = 1.0 - LENGTH_SHARE + LENGTH_SHARE * one.length as f32 * count / length.max(1.0);
                    let borrowed =
                        FROM_PREVIOUS * weigh(previous) + FROM_PARAGRAPH * weigh(around & !terms & !previous);
                    let score = weigh(terms) * (1.0 + SATURATION) / (1.0 + SATURATION * norm) + borrowed;
                    // A question's answer may share no word with it, but a keyword's neighbours say nothing of it.
                    let is_bystander = terms | previous == 0 && weights.len() <= KEYWORD_TERMS;
                    scores.push(if is_bystander { 0.0 } else { score });
                }
            }
            scores
        };
        documents.iter().zip(&seen).map(of_document).collect()
    }
}

fn each_bit(mask: u128) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// With its weight. A pair of characters counts for as much as one, since most Chinese words are pairs.
fn each_term(text: &str, mut found: impl FnMut(u64, f32)) {
    let mut stream = Terms::default();
    let weight = |shape| if shape == Shape::HanPair { Shape::Han } else { shape }.weight();
    tokenize(text, 0..text.len(), |token| stream.push(&token, |term, shape| found(term, weight(shape))));
}
