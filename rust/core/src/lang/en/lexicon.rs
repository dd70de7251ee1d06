//! WordNet's words: their base forms, parts of speech, synonyms and opposites.
//!
//! A line of `lexicon.tsv` has a word, its parts of speech with the commonest first (`n`, `v`, `a`, `r`, or `N` for a
//! name), the words that it can stand for, and its opposites. `rust/tools/lexicons.py` writes it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::text::lexicon::word_key;

const LEXICON: &str = include_str!("lexicon.tsv");

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Inflection {
    #[default]
    None,
    S,
    Ed,
    Ing,
}

/// The parts of speech of a base form. All are false for a word that is not in the lexicon.
#[derive(Debug, Clone, Copy, Default)]
pub struct Parts {
    /// The letter of the commonest, or 0.
    pub usual: u8,
    pub can_be_noun: bool,
    pub can_be_verb: bool,
    pub can_be_adjective: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Lemma {
    pub key: u64,
    pub inflection: Inflection,
    pub parts: Parts,
}

struct Tables {
    /// With the offset of the line's third field.
    entries: FxHashMap<u64, (Parts, u32)>,
    irregular: FxHashMap<u64, u64>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut entries = FxHashMap::with_capacity_and_hasher(LEXICON.len() / 28, Default::default());
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', LEXICON.as_bytes()) {
        let line = &LEXICON.as_bytes()[start..end];
        let tab = line.iter().position(|&byte| byte == b'\t').expect("each line has parts of speech");
        let tags = line[tab + 1..].split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
        let [can_be_noun, can_be_verb, can_be_adjective] = b"nva".map(|tag| tags.contains(&tag));
        let parts = Parts { usual: tags[0], can_be_noun, can_be_verb, can_be_adjective };
        entries.insert(word_key(&LEXICON[start..start + tab]), (parts, (start + tab + 1 + tags.len()) as u32));
        start = end + 1;
    }
    let forms = include_str!("inflections.tsv").lines().filter_map(|line| line.split_once('\t'));
    Tables { entries, irregular: forms.map(|(form, base)| (word_key(form), word_key(base))).collect() }
});

/// An ending, what takes its place in the base form, and what it marks.
const ENDINGS: [(&str, &str, Inflection); 9] = [
    ("s", "", Inflection::S),
    ("ies", "y", Inflection::S),
    ("es", "", Inflection::S),
    ("ings", "", Inflection::S),
    ("ed", "e", Inflection::Ed),
    ("ed", "", Inflection::Ed),
    ("ied", "y", Inflection::Ed),
    ("ing", "e", Inflection::Ing),
    ("ing", "", Inflection::Ing),
];

/// The base form of `word`, whose [`word_key`] is `key`.
pub fn lemma(word: &str, key: u64) -> Lemma {
    let tables = &*TABLES;
    let parts = |key| tables.entries.get(&key).map(|entry| entry.0);
    if let Some(&key) = tables.irregular.get(&key) {
        let parts = parts(key).unwrap_or_default();
        let inflection = match word {
            _ if word.ends_with("ing") => Inflection::Ing,
            _ if word.ends_with('s') || !parts.can_be_verb || word.ends_with("men") => Inflection::S,
            _ => Inflection::Ed,
        };
        return Lemma { key, inflection, parts };
    }
    let own = parts(key);
    if word.len() > 3 && word.ends_with(['s', 'd', 'g']) && !word.ends_with("ss") {
        for (ending, replacement, inflection) in ENDINGS {
            let Some(stem) = word.strip_suffix(ending).filter(|stem| stem.len() > 1) else { continue };
            let base =
                if replacement.is_empty() { stem.into() } else { std::borrow::Cow::from([stem, replacement].concat()) };
            let Some(parts) = parts(word_key(&base)) else { continue };
            // "seed" is not the past of "see".
            let fits = match inflection {
                Inflection::S => parts.can_be_noun || parts.can_be_verb,
                Inflection::Ed => parts.can_be_verb && own.is_none_or(|own| !own.can_be_verb),
                _ => parts.can_be_verb,
            };
            if fits {
                // "buildings" has the key of "building", which is that of "build".
                let key = if base.ends_with("ing") { lemma(&base, word_key(&base)).key } else { word_key(&base) };
                let is_noun = inflection == Inflection::Ing && own.is_some_and(|own| own.usual == b'n');
                return Lemma {
                    key,
                    inflection,
                    parts: Parts { usual: if is_noun { b'n' } else { parts.usual }, ..parts },
                };
            }
        }
        if let Some(stem) = word.strip_suffix('s').filter(|_| own.is_none()) {
            return Lemma { key: word_key(stem), inflection: Inflection::S, parts: Parts::default() };
        }
    }
    Lemma { key, inflection: Inflection::None, parts: own.unwrap_or_default() }
}

fn field(key: u64, number: usize) -> impl Iterator<Item = u64> {
    let line = TABLES.entries.get(&key).and_then(|&(_, at)| LEXICON[at as usize..].lines().next());
    let words = line.and_then(|line| line.split('\t').nth(number)).unwrap_or("").split_ascii_whitespace();
    words.map(|word| lemma(word, word_key(word)).key)
}

/// The synonyms of a base form in its common senses, and the words that are derived from it or it from.
pub fn related(key: u64) -> impl Iterator<Item = u64> {
    field(key, 1)
}

pub fn opposites(key: u64) -> impl Iterator<Item = u64> {
    field(key, 2)
}

/// Whether `word` is an adjective with "-est".
pub fn is_superlative(word: &str) -> bool {
    let Some(stem) = word.strip_suffix("est").filter(|stem| stem.len() > 2 && stem.is_ascii()) else { return false };
    let short = &stem[..stem.len() - 1];
    [stem, short, &format!("{stem}e"), &format!("{short}y")]
        .iter()
        .any(|base| TABLES.entries.get(&word_key(base)).is_some_and(|entry| entry.0.usual == b'a'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_one_word_share_a_key_and_look_alikes_do_not() {
        let key = |word| lemma(word, word_key(word)).key;
        for (a, b) in
            [("rose", "Rising"), ("studies", "studied"), ("buildings", "built"), ("mice", "mouse"), ("GPUs", "GPU")]
        {
            assert_eq!(key(a), key(b), "{a}");
        }
        for (a, b) in [("seed", "see"), ("news", "new"), ("employer", "employee"), ("universe", "university")] {
            assert_ne!(key(a), key(b), "{a}");
        }
    }
}
