//! Chinese words, by the most probable path through a dictionary, and a guess at each one's part of speech.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::builder::Builder;
use super::vocabulary::{VOCABULARY, chinese_key, with_character};
use super::{Kind, Pause, Word};
use crate::lang::classes::{Class, Governor, Marker, Section, groups};
use crate::lang::concepts::CONCEPTS;
use crate::lang::zh::lexicon::{TOTAL_FREQUENCY, dictionary};
use crate::lang::zh::{self};
use crate::text::lexicon::listed;
use crate::text::{Span, char_at, is_han};

const CHAR_BYTES: usize = 3;
/// A listed word counts as at least this frequent, about 8,000 in 60 million.
const LISTED_FREQUENCY: u8 = 36;
/// A word that is rarer than this, about 1,000 in 60 million, is taken for a name before 公司 and its like.
const RARE_FREQUENCY: u8 = 28;

#[derive(Clone, Copy, Default)]
struct Entry {
    part: u8,
    /// 0 for the mere beginning of a word.
    frequency: u8,
}

static DICTIONARY: LazyLock<FxHashMap<u64, Entry>> = LazyLock::new(|| {
    let mut entries = FxHashMap::<u64, Entry>::with_capacity_and_hasher(100_000, Default::default());
    let mut add = |word: &str, part: u8, frequency: u8| {
        let key = word.chars().fold(0, |start, c| {
            if start != 0 && word.len() > 2 * CHAR_BYTES {
                entries.entry(start).or_default();
            }
            with_character(start, c)
        });
        let entry = entries.entry(key).or_default();
        *entry =
            Entry { part: if entry.part == 0 { part } else { entry.part }, frequency: frequency.max(entry.frequency) };
    };
    dictionary().for_each(|(word, part, frequency)| add(word, part, frequency));
    let listed =
        groups().map(|(section, line)| (line, if section == Section::Class(Class::Reporting) { b'v' } else { b'n' }));
    for (line, part) in listed.chain(CONCEPTS.iter().map(|row| (row.1, b'n'))) {
        line.split_ascii_whitespace()
            .filter(|word| !word.is_ascii())
            .for_each(|word| add(word, part, LISTED_FREQUENCY));
    }
    entries
});

/// Adds the words of a run of Han characters, and returns its end.
pub fn add_run(builder: &mut Builder, run: Span) -> usize {
    let (text, dictionary) = (builder.text, &*DICTIONARY);
    let count = run.len() / CHAR_BYTES;
    // From each character: the cost of the best path to the end, and the length, key and entry of its first word.
    let mut paths: SmallVec<[(u32, usize, u64, Entry); 32]> = smallvec![Default::default(); count + 1];
    for start in (0..count).rev() {
        let mut key = 0;
        paths[start].0 = u32::MAX;
        for end in start + 1..=count {
            key = with_character(key, char_at(text, run.start + CHAR_BYTES * (end - 1)));
            let is_single = end == start + 1;
            let Some(entry) = dictionary.get(&key).copied().or(is_single.then(Entry::default)) else { break };
            let cost = u32::from(TOTAL_FREQUENCY.saturating_sub(entry.frequency)) + paths[end].0;
            if (entry.frequency > 0 || is_single) && cost <= paths[start].0 {
                paths[start] = (cost, end - start, key, entry);
            }
        }
    }
    let mut at = 0;
    while at < count {
        let (_, length, key, entry) = paths[at];
        let span = run.start + CHAR_BYTES * at..run.start + CHAR_BYTES * (at + length);
        at += length;
        let before_suffix = at < count && entry.frequency < RARE_FREQUENCY && {
            listed(zh::ORGANISATIONS, &text[span.end..span.end + CHAR_BYTES * paths[at].1])
        };
        add_word(builder, span, key, if before_suffix || builder.in_title { b'N' } else { entry.part });
    }
    run.end
}

fn add_word(builder: &mut Builder, span: Span, key: u64, part: u8) {
    let listing = VOCABULARY.written.get(&key).copied().filter(|_| !builder.in_title).unwrap_or_default();
    let written = &builder.text[span.clone()];
    let kind = match (listing.class, part) {
        (Some(Class::Governor(_) | Class::Exclusive), _) => Kind::Operator,
        (Some(Class::Droppable | Class::Weakening), _) | (_, b'r') => Kind::Adverb,
        (Some(Class::Reporting | Class::Share), _) | (_, b'v') => Kind::Verb,
        (Some(Class::Qualifier), _) | (_, b'a') => Kind::Adjective,
        (_, b'N') => Kind::Name,
        _ => Kind::Noun,
    };
    let is_superlative = written.starts_with(['最', '第']) && listing.class != Some(Class::Droppable);
    let is_unknown_part = |word: &Word| word.end - word.start == CHAR_BYTES as u32 && word.class == Class::Content;
    let last = builder.words.last().copied().filter(|last| last.span().end == span.start && last.figure.is_none());
    if !builder.add_listed(
        span.clone(),
        listing,
        Word { key, kind, is_superlative, is_verbal: part == b'w', ..Word::default() },
    ) {
        return;
    }
    let at = builder.words.len() - 1;
    let word = &mut builder.words[at];
    if word.direction().is_some() {
        word.kind = Kind::Verb;
        builder.link.marker = if written.ends_with('至') { Marker::To } else { Marker::None };
    } else if let Some(last) = last.filter(|last| builder.in_title || (is_unknown_part(last) && is_unknown_part(word)))
    {
        // Single characters in a row are mostly a word that the dictionary lacks.
        word.link.joined = true;
        for part in builder.words[at - 1..].iter_mut().filter(|_| last.kind != Kind::Name) {
            part.kind = Kind::Noun;
        }
    }
}

/// A verb beside 的 is a noun or a modifier, 将 before a noun is 把, and 被 makes the next verb passive.
pub fn settle_kinds(builder: &mut Builder) {
    let (text, words) = (builder.text, &mut builder.words);
    let (future, mut after_agent) = (chinese_key("将"), false);
    let mut at = 0;
    while at < words.len() {
        let (word, next) = (words[at], words.get(at + 1).copied());
        at += 1;
        after_agent = (after_agent && word.link.pause < Pause::Comma) || word.link.marker == Marker::By;
        if !is_han(char_at(text, word.span().start)) {
            continue;
        }
        let is_object_marker = word.key == future
            && next.is_some_and(|next| next.is_nominal() && next.link.marker == Marker::None && !next.link.is_copula());
        if is_object_marker {
            // It may still mean "will", so it stays a word that the other side must have.
            words[at].link.marker = Marker::Object;
        } else if word.is_verbal && text[word.span().end..].starts_with(['了', '过', '着']) {
            words[at - 1].kind = Kind::Verb;
        } else if word.kind == Kind::Verb || word.governor().is_some_and(|governor| governor != Governor::Negation) {
            let before_particle = next.is_some_and(|next| next.link.possessive && next.link.pause == Pause::None);
            let before_copula = next.is_some_and(|next| next.link.be && next.link.pause == Pause::None);
            let word = &mut words[at - 1];
            if word.link.possessive
                || word.link.article
                || (before_copula && word.governor().is_none() && word.direction().is_none())
            {
                word.kind = Kind::Noun;
            } else if before_particle {
                word.kind = Kind::Adjective;
            } else if word.kind == Kind::Verb {
                word.is_passive = std::mem::take(&mut after_agent);
            }
        }
    }
}
