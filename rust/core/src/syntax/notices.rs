//! Copyright notices, and other lines that every page has.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use crate::lang::{en, zh};
use crate::text::lexicon::{Lexicon, phrases};

/// More than this after a signpost's colon is a statement.
const MAX_TAIL_BYTES: usize = 20;
const MAX_OPENING_BYTES: usize = 32;
const MAX_BOILERPLATE_BYTES: usize = 400;

pub fn is_boilerplate(text: &str) -> bool {
    static PHRASES: LazyLock<AhoCorasick> = LazyLock::new(|| phrases(&[en::BOILERPLATE, zh::BOILERPLATE]));
    // "Copyright law changed in 1998" is a fact; a notice goes on with a year or a name.
    let is_notice = |found: aho_corasick::Match| {
        !(text[found.range()].ends_with(' ') && text[found.end()..].starts_with(char::is_lowercase))
    };
    text.len() <= MAX_BOILERPLATE_BYTES && PHRASES.find(text).is_some_and(is_notice)
}

/// A short line that asks the reader to subscribe, follow or click.
pub fn is_call_to_action(line: &str) -> bool {
    static CALLS: LazyLock<AhoCorasick> = LazyLock::new(|| phrases(&[en::CALLS_TO_ACTION, zh::CALLS_TO_ACTION]));
    const MAX_CALL_BYTES: usize = 200;
    // One that has an amount may be an offer that someone wants to cite.
    line.len() <= MAX_CALL_BYTES && CALLS.is_match(line) && !line.contains(['$', '%', '€', '£', '元'])
}

/// A sentence in which a text speaks of itself, or to its reader.
pub fn is_signpost(text: &str) -> bool {
    static OPENINGS: LazyLock<Lexicon<()>> = LazyLock::new(|| {
        Lexicon::new(en::SIGNPOST_OPENINGS.iter().chain(zh::SIGNPOST_OPENINGS).map(|&opening| (opening, ())))
    });
    let opening = text[..text.floor_char_boundary(MAX_OPENING_BYTES)].to_ascii_lowercase();
    let goes_on = || text.split_once([':', '：']).is_some_and(|(_, rest)| rest.len() > MAX_TAIL_BYTES);
    OPENINGS.longest(&opening, 0).is_some() && !goes_on()
}
