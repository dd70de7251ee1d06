//! The keyword channel: windows of a text, ranked by the words of a query.

use std::borrow::Cow;

use memchr::memmem::Finder;
use rustc_hash::FxHashSet;

use crate::compare::tokenize;
use crate::offsets::{char_count, slice_len};
use crate::rules::RuleSet;
use crate::text::{
    Span, char_at, char_before, find_bytes, is_decimal, is_space, line_spans, skip, skip_back, trim_span,
};
use crate::{Result, table};

const MAX_KEYWORDS: usize = 30;
const SHORT_CHARS: usize = 40;
const OVERLAP_CHARS: isize = 200;

/// Chinese runs by sliding windows of 4, 3 and 2 characters, then Latin words; each once.
pub fn keywords(query: &str) -> Vec<&str> {
    let chinese = query.split(|c| !matches!(c, '\u{4e00}'..='\u{9fff}')).flat_map(|run| {
        let chars = run.len() / 3;
        let sizes = if chars > 4 { 2..=4 } else { chars.max(2)..=chars };
        sizes.rev().flat_map(move |size| (0..=chars - size).map(move |at| &run[3 * at..3 * (at + size)]))
    });
    let latin = query
        .split(|c: char| !(c.is_ascii_alphanumeric() || c == '_' || c == '-'))
        .map(|word| word.trim_start_matches(['_', '-']))
        .filter(|word| word.len() >= 2);
    let mut seen = FxHashSet::default();
    chinese.chain(latin).filter(|word| seen.insert(word.to_ascii_lowercase())).take(MAX_KEYWORDS).collect()
}

/// Scores passages against the keywords of one query.
pub struct Query {
    /// Shortest first, each with a bit for every earlier keyword that it contains.
    finders: Vec<(Finder<'static>, u32)>,
    has_letters: bool,
}

impl Query {
    fn new<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words: Vec<String> = words.into_iter().map(str::to_ascii_lowercase).collect();
        words.sort_by_key(String::len);
        let parts = |at: usize| {
            (0..at)
                .filter(|&part| {
                    words[at].as_bytes().windows(words[part].len()).any(|window| window == words[part].as_bytes())
                })
                .fold(0, |bits, part| bits | 1 << part)
        };
        let finders = (0..words.len()).map(|at| (Finder::new(&words[at]).into_owned(), parts(at))).collect();
        Self { finders, has_letters: words.iter().any(|word| word.is_ascii()) }
    }

    /// Without words such as "in", which every sentence holds.
    pub fn of_content_words(query: &str) -> Self {
        Self::new(keywords(query).into_iter().filter(|word| {
            let mut has_content = false;
            tokenize(word, 0..word.len(), |token| has_content |= token.has_content());
            has_content
        }))
    }

    /// None when the passage holds no keyword.
    pub fn score(&self, passage: &str, max_chars: isize) -> Option<f64> {
        self.finders.first()?;
        let lower = if self.has_letters { lowered(passage).into() } else { Cow::from(passage) };
        let mut found = 0_u32;
        for (at, (finder, parts)) in self.finders.iter().enumerate() {
            found |= u32::from(found & parts == *parts && finder.find(lower.as_bytes()).is_some()) << at;
        }
        let hits = found.count_ones();
        (hits > 0).then(|| {
            let chars = char_count(passage) as isize;
            let bonuses = [
                (has_amount(passage), 1.5),
                ((SHORT_CHARS as isize..=max_chars).contains(&chars), 0.5),
                (chars > max_chars.saturating_mul(2), -1.0),
            ];
            2.0 * f64::from(hits) + bonuses.iter().filter(|(earned, _)| *earned).map(|(_, bonus)| bonus).sum::<f64>()
        })
    }
}

/// Only İ and the Kelvin sign lower into ASCII from outside it.
fn lowered(passage: &str) -> String {
    let exotic = find_bytes(passage, 0, |a, b, _| ((a == 0xc4) & (b == 0xb0)) | ((a == 0xe2) & (b == 0x84)));
    if exotic.is_some() { passage.to_lowercase() } else { passage.to_ascii_lowercase() }
}

fn has_amount(passage: &str) -> bool {
    passage.match_indices(['%', '％', '亿', '万', '年', '月', '日', '元', '美']).any(|(at, unit)| {
        (unit != "美" || passage[at..].starts_with("美元"))
            && is_decimal(char_before(passage, skip_back(passage, at, is_space)))
    })
}

/// The best windows in reading order, or the first ones when none holds a keyword.
pub fn key_passages(
    rules: &dyn RuleSet,
    text: &str,
    query: &str,
    count: isize,
    max_chars: isize,
) -> Result<Vec<String>> {
    let passages = windows(rules, text, max_chars, OVERLAP_CHARS)?;
    let query = Query::new(keywords(query));
    let mut ranked: Vec<(usize, f64)> =
        passages.iter().enumerate().filter_map(|(at, passage)| Some((at, query.score(passage, max_chars)?))).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut chosen: Vec<usize> = ranked.iter().take(slice_len(ranked.len(), count)).map(|&(at, _)| at).collect();
    if chosen.is_empty() {
        chosen.extend(0..slice_len(passages.len(), count));
    }
    chosen.sort_unstable();
    let shorten = |passage: &str| passage[..rules.cut(passage, slice_len(char_count(passage), max_chars))].to_owned();
    Ok(chosen.into_iter().map(|at| shorten(&passages[at])).collect())
}

/// Overlapping runs of sentences of about `max_chars`. Lists stay whole, and pieces of a table keep its header.
pub fn windows(rules: &dyn RuleSet, text: &str, max_chars: isize, overlap: isize) -> Result<Vec<String>> {
    let text = rules.readable(text)?;
    let mut passages: Vec<String> = Vec::new();
    let mut keep = |passage: &str| {
        let passage = passage.trim_matches(is_space);
        match passages.last_mut() {
            _ if passage.is_empty() => {}
            Some(last) if char_count(passage) < SHORT_CHARS => last.extend(["\n", passage]),
            _ => passages.push(passage.to_owned()),
        }
    };
    for block in blocks(&text) {
        let is_table = table::is_table(block);
        if is_table && char_count(block) as isize > max_chars {
            match table::split(block, max_chars.max(0).unsigned_abs()) {
                Some((header, pieces)) => pieces.for_each(|rows| keep(&[header, &rows].concat())),
                None => keep(rules.overlong_table(block, max_chars)),
            }
        } else if is_table || is_list(block) {
            keep(block);
        } else {
            slide(rules, block, max_chars, overlap, &mut keep);
        }
    }
    Ok(passages)
}

/// The stretches between blank lines.
fn blocks(text: &str) -> Vec<&str> {
    let mut spans: Vec<Span> = Vec::new();
    let mut open = false;
    for line in line_spans(text) {
        let filled = !text[line.clone()].trim_start_matches(is_space).is_empty();
        match spans.last_mut() {
            Some(span) if open && filled => span.end = line.end,
            _ if filled => spans.push(line),
            _ => {}
        }
        open = filled;
    }
    spans.into_iter().map(|span| &text[trim_span(text, span, is_space)]).collect()
}

fn is_list(block: &str) -> bool {
    let is_item = |line: &&str| {
        let digits = skip(line, 0, is_decimal);
        line.contains('|')
            || table::is_rule(line)
            || line.starts_with(['-', '*', '•'])
            || (digits > 0 && matches!(char_at(line, digits), '.' | '、' | ')'))
    };
    let lines = memchr::memchr_iter(b'\n', block.as_bytes()).count() + 1;
    lines >= 3 && 2 * block.split('\n').map(|line| line.trim_matches(is_space)).filter(is_item).count() > lines
}

fn slide(rules: &dyn RuleSet, block: &str, max_chars: isize, overlap: isize, keep: &mut impl FnMut(&str)) {
    let sentences: Vec<&str> = rules.window_sentences(block).into_iter().map(|span| &block[span]).collect();
    // Running totals give any window's length without joining it.
    let mut totals = vec![(0, 0)];
    for sentence in &sentences {
        let (chars, spaced) = totals[totals.len() - 1];
        totals.push((chars + char_count(sentence) as isize, spaced + usize::from(rules.needs_space(sentence))));
    }
    let joiner = |first: usize, end: usize| if totals[end].1 > totals[first].1 { " " } else { "" };
    let mut first = 0;
    for next in 1..sentences.len() {
        let joiners = (joiner(first, next + 1).len() * (next - first)) as isize;
        if totals[next + 1].0 - totals[first].0 + joiners > max_chars {
            keep(&sentences[first..next].join(joiner(first, next)));
            first += totals[first..next].partition_point(|total| totals[next].0 - total.0 > overlap);
        }
    }
    keep(&sentences[first..].join(joiner(first, sentences.len())));
}
