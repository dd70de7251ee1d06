//! The keyword channel: windows of a text, ranked by the words of a query.

use super::query::{Query, SHORT_CHARS, keywords};
use super::rules::RuleSet;
use super::tables;
use crate::Result;
use crate::syntax::table;
use crate::text::offsets::{char_count, slice_len};
use crate::text::{Span, char_at, is_decimal, is_space, line_spans, skip, trim_span};

const OVERLAP_CHARS: isize = 200;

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
        let is_table = tables::is_table(block);
        if is_table && char_count(block) as isize > max_chars {
            match tables::split(block, max_chars.max(0).unsigned_abs()) {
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
