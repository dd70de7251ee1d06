//! How much of a statement, sentence by sentence, a source holds word for word or nearly so.

use crate::Result;
use crate::deepsearch::rules::RuleSet;
use crate::quotes::{QuoteRules, SentenceIndex, verbatim};
use crate::text::is_space;
use crate::text::offsets::char_count;

/// Exact matches score from here to 1; fuzzy ones score within `FUZZY_SCORES`.
pub const EXACT_FLOOR: f64 = 0.85;
const FUZZY_SCORES: (f64, f64) = (0.3, 0.7);
const FUZZY_THRESHOLD: f64 = 0.8;
const EXACT_COVERAGE: f64 = 0.85;

#[derive(Debug, Default, PartialEq)]
pub struct Fragments<'a> {
    pub texts: Vec<&'a str>,
    pub score: f64,
}

fn without_end_marks(sentence: &str) -> &str {
    sentence.trim_end_matches(|c| is_space(c) || "，。？！；：、,.;:!?".contains(c))
}

fn holds(rules: &dyn QuoteRules, source: &str, key: &str) -> bool {
    rules.is_quote(key) && verbatim(rules, source, key).is_some()
}

/// What `find` gives for each sentence of `fact`, the characters of those that it matched, and of them all.
fn cover<'a>(
    rules: &dyn RuleSet,
    fact: &'a str,
    mut find: impl FnMut(&'a str, &'a str) -> Result<Option<&'a str>>,
) -> Result<(Vec<&'a str>, f64, f64)> {
    let (mut texts, mut matched, mut total) = (Vec::new(), 0, 0);
    for sentence in rules.quotes().sentences(fact).into_iter().map(|span| &fact[span]) {
        let key = without_end_marks(sentence);
        total += char_count(sentence);
        if !key.is_empty()
            && let Some(text) = find(sentence, key)?
        {
            texts.push(text);
            matched += char_count(sentence);
        }
    }
    Ok((texts, matched as f64, total as f64))
}

pub fn exact_fragments<'a>(rules: &dyn RuleSet, source: &'a str, fact: &'a str) -> Result<Fragments<'a>> {
    let (texts, matched, total) = cover(rules, fact, |_, key| Ok(holds(rules.quotes(), source, key).then_some(key)))?;
    if source.is_empty() || total == 0.0 {
        return Ok(Fragments::default());
    }
    let score = if texts.is_empty() { rules.unmatched_score() } else { EXACT_FLOOR + matched / total * 0.15 };
    Ok(Fragments { texts, score })
}

pub fn fuzzy_fragments<'a>(
    rules: &dyn RuleSet,
    source: &'a str,
    fact: &'a str,
    threshold: f64,
) -> Result<Fragments<'a>> {
    let index = SentenceIndex::comparing(rules.quotes(), source, without_end_marks)?;
    let (texts, matched, total) = cover(rules, fact, |sentence, key| {
        if holds(rules.quotes(), source, key) {
            return Ok(Some(sentence));
        }
        Ok(index.closest(rules.quotes(), source, key, threshold)?.map(|found| &source[found.span]))
    })?;
    let (lowest, highest) = FUZZY_SCORES;
    let score = if texts.is_empty() { 0.0 } else { (matched / total * highest).clamp(lowest, highest) };
    Ok(Fragments { texts, score })
}

/// "exact", "fuzzy" or "no_match", with the fragments.
pub fn classify<'a>(rules: &dyn RuleSet, source: &'a str, fact: &'a str) -> Result<(&'static str, Fragments<'a>)> {
    let exact = exact_fragments(rules, source, fact)?;
    let matched: usize = exact.texts.iter().map(|text| char_count(&text[rules.quotes().comparable(text)])).sum();
    let sentences = rules.quotes().sentences(fact).into_iter().map(|span| &fact[span]);
    let total: usize = sentences.map(|text| char_count(&text[rules.quotes().comparable(text)])).sum();
    if matched as f64 / total as f64 >= EXACT_COVERAGE {
        return Ok(("exact", exact));
    }
    let fuzzy = fuzzy_fragments(rules, source, fact, FUZZY_THRESHOLD)?;
    Ok((if fuzzy.texts.is_empty() { "no_match" } else { "fuzzy" }, fuzzy))
}
