//! Sentences that another one holds whole.

use rustc_hash::FxHashMap;

use super::candidate::{Document, Ranked};
use crate::Result;
use crate::syntax::body;

/// Shorter words than this are held by others only by chance.
const KEY_BYTES: usize = 12;
const MAX_RIVALS: usize = 8;

/// Gives a sentence the group of one that has it as whole clauses under the same context, and puts that one first.
pub fn merge(documents: &[Result<Document>], ranked: &mut Vec<Ranked>) {
    let text = |one: &Ranked| documents[one.document].as_ref().map_or("", |document| &*document.text);
    let words: Vec<&str> = ranked.iter().map(|one| &text(one)[one.span.clone()]).map(|own| &own[body(own)]).collect();
    let context = |one: &Ranked| one.needs.iter().map(|span| &text(one)[span.clone()]).collect::<Vec<_>>();
    let is_pause = |c: char| matches!(c, ',' | ';' | '，' | '；');
    let mut by_opening = FxHashMap::<&[u8], Vec<usize>>::default();
    for (at, key) in words.iter().enumerate().filter_map(|(at, own)| Some((at, own.as_bytes().get(..KEY_BYTES)?))) {
        by_opening.entry(key).or_default().push(at);
    }
    let mut holders: Vec<Option<usize>> = vec![None; ranked.len()];
    for (holder, whole) in words.iter().enumerate() {
        let later = whole.match_indices(is_pause).map(|(at, pause)| whole[at + pause.len()..].trim_start());
        for rest in [*whole].into_iter().chain(later) {
            let rivals = rest.as_bytes().get(..KEY_BYTES).and_then(|key| by_opening.get(key));
            for &part in rivals.into_iter().flatten().take(MAX_RIVALS).filter(|&&part| words[part].len() < whole.len())
            {
                // The comma of 1,200 ends no clause.
                let ends_clause = |after: &str| {
                    after.is_empty()
                        || after.starts_with(['，', '；'])
                        || after.starts_with(", ")
                        || after.starts_with("; ")
                };
                if rest.strip_prefix(words[part]).is_some_and(ends_clause)
                    && context(&ranked[part]) == context(&ranked[holder])
                {
                    holders[part].get_or_insert(holder);
                }
            }
        }
    }
    let mut merged = Vec::with_capacity(ranked.len());
    for (one, holder) in ranked.iter().zip(holders) {
        merged.extend(holder.map(|holder| ranked[holder].clone()));
        merged.push(Ranked { group: holder.map_or(one.group, |holder| ranked[holder].group), ..one.clone() });
    }
    *ranked = merged;
}
