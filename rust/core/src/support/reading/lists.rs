//! "Sales in Spain and Italy rose 4% and 9%, respectively" as one sentence for each country.

use std::ops::Range;

use super::{Kind, Link, Pause, Reading, Word, structure};
use crate::lang::classes::{Class, Marker};

const MAX_ITEMS: usize = 12;

fn is_separator(word: &Word) -> bool {
    word.link.and || matches!(word.link.pause, Pause::List | Pause::Comma)
}

pub fn distribute(reading: &Reading) -> Vec<Reading> {
    let words = &reading.words;
    let Some(cue) = words.iter().position(|word| word.class == Class::Respectively) else { return Vec::new() };
    // English puts the cue after the values, and Chinese before them.
    let lists = figure_lists(words);
    let after = lists.iter().find(|list| list[0].start > cue && words[list[0].start].segment == words[cue].segment);
    let Some(values) = after.or_else(|| lists.iter().rfind(|list| list[0].start < cue)) else { return Vec::new() };
    let count = values.len();
    let near = |list: &&Vec<Range<usize>>| list.len() == count && list[0].start < cue.max(values[0].start + 1);
    let mut parallel: Vec<Vec<Range<usize>>> = lists.iter().filter(near).cloned().collect();
    if parallel.len() == 1 || parallel.iter().all(|list| words[list[0].start].kind == Kind::Amount) {
        let Some(labels) = label_list(words, parallel[0][0].start, count) else { return Vec::new() };
        parallel.push(labels);
    }
    (0..count).map(|item| with_item(reading, &parallel, item, cue)).collect()
}

/// Runs of two or more amounts, or of dates, that only commas and "and" part.
fn figure_lists(words: &[Word]) -> Vec<Vec<Range<usize>>> {
    let mut lists: Vec<Vec<Range<usize>>> = Vec::new();
    for (at, word) in words.iter().enumerate().filter(|(_, word)| word.figure.is_some()) {
        match lists.last_mut() {
            Some(list) if list[list.len() - 1].end == at && words[at - 1].kind == word.kind && is_separator(word) => {
                list.push(at..at + 1)
            }
            _ => lists.push(Vec::from([Range { start: at, end: at + 1 }])),
        }
    }
    lists.retain(|list| (2..=MAX_ITEMS).contains(&list.len()));
    lists
}

/// The last list of `count` noun phrases before `end`. Its first and last items are cut to the length of the others,
/// since in "steel, cement and glass output" the word "output" belongs to all three.
fn label_list(words: &[Word], end: usize, count: usize) -> Option<Vec<Range<usize>>> {
    let phrase_end = |at: usize| at + words[at..].iter().take_while(|word| word.phrase == words[at].phrase).count();
    let last = (1..end).rfind(|&at| words[at].link.and && words[at].figure.is_none())?;
    let mut items = Vec::from([Range { start: last, end: phrase_end(last) }]);
    while items.len() < count {
        let next = items[0].start;
        if next == 0 || !is_separator(&words[next]) {
            return None;
        }
        items.insert(0, words[next - 1].phrase.into()..next);
    }
    let is_longer = items[0].start > 0 && words[items[0].start].link.pause == Pause::List;
    let names = |item: &Range<usize>| words[item.clone()].iter().filter(|word| word.kind == Kind::Name).count();
    let inner = if count > 2 { &items[1..count - 1] } else { &items[..] };
    let shortest = inner.iter().map(Range::len).min()?;
    let (first, last) = (items[0].clone(), items[count - 1].clone());
    items[0].start = first.end - shortest.max(if count == 2 { 0 } else { names(&first) }).min(first.len());
    items[count - 1].end = last.start + shortest.max(names(&last)).min(last.len());
    (!is_longer).then_some(items)
}

fn with_item(reading: &Reading, lists: &[Vec<Range<usize>>], item: usize, cue: usize) -> Reading {
    let mut words: Vec<Word> = Vec::with_capacity(reading.words.len());
    // The link of the list's first item, or of the cue, passes to the next word that stays.
    let mut carried: Option<Link> = None;
    for (at, &word) in reading.words.iter().enumerate() {
        let place = lists.iter().find_map(|list| Some((list, list.iter().position(|range| range.contains(&at))?)));
        match place {
            _ if at == cue => carried = Some(word.link).filter(|link| link.marker != Marker::None),
            Some((list, position)) if position == item && list[item].start == at => {
                words.push(Word { link: reading.words[list[0].start].link, ..word })
            }
            Some((_, position)) if position != item => {}
            _ => words.push(Word { link: carried.take().unwrap_or(word.link), ..word }),
        }
    }
    let mut one = Reading { words, text: reading.text.clone(), figures: reading.figures.clone(), ..Reading::default() };
    structure::annotate(&mut one);
    one
}
