//! The keywords of a query, and how well a passage answers them.

use std::borrow::Cow;

use memchr::memmem::Finder;
use rustc_hash::FxHashSet;

use crate::text::offsets::char_count;
use crate::text::{char_before, find_bytes, is_decimal, is_space, skip_back};

const MAX_KEYWORDS: usize = 30;
/// A passage shorter than this is a fragment.
pub const SHORT_CHARS: usize = 40;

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
    pub fn new<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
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
