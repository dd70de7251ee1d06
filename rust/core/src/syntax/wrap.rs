//! Telling a line that was wrapped to fit a page from one that ends a block.

use super::edges::{block_marker_end, ends_in_title, ends_like_sentence};
use crate::lang::en;
use crate::text::lexicon::listed;
use crate::text::offsets::char_count;
use crate::text::word_before;

/// In columns: a three-byte character takes two.
fn width(line: &str) -> usize {
    (line.len() + char_count(line)) / 2
}

/// Whether `next` goes on with the sentence that `line` leaves open. Both are trimmed.
pub fn continues(line: &str, next: &str) -> bool {
    let (Some(last), Some(first)) = (line.chars().next_back(), next.chars().next()) else { return false };
    if matches!(first, '，' | '。' | '、' | '；' | '）' | '》' | '」') && !line.starts_with(['#', '|']) {
        return true;
    }
    if !(last.is_alphanumeric()
        || matches!(last, ']' | '》' | '」' | '·' | '（' | '《' | '「')
        || (last == ';' && first.is_lowercase())
        || matches!(last, ',' | '，' | '、' | '-' | '–' | '%' | '％' | '&' | '$' | ')' | '）' | '”' | '’' | '"' | '\''))
        || line.starts_with(['#', '|'])
    {
        return last == '.' && (ends_in_title(line, line.len() - 1) || (first.is_lowercase() && width(line) >= 40));
    }
    let is_structure = |line: &str| memchr::memchr2(b'|', b'\t', line.as_bytes()).is_some() || line.starts_with("```");
    if is_structure(line)
        || is_structure(next)
        || block_marker_end(next) > 0
        || next.starts_with(['[', '=', '-'])
        || ends_like_sentence(line)
    {
        return false;
    }
    let word = word_before(line, line.len());
    if matches!(last, ',' | '，' | '、' | '&' | '$')
        || (word.starts_with(char::is_lowercase) && listed(en::OPEN_WORDS, word))
    {
        return true;
    }
    let (this, following) = (width(line), width(next));
    if first.is_lowercase() {
        return (this >= 25 || next.ends_with('.')) && line.contains(' ') && !next.starts_with("http");
    }
    // A wrapped line fills the page's width, so the one after it is not much longer. A title has capitals.
    let is_title =
        || line.is_ascii() && !line.split(' ').any(|word| word.len() > 3 && word.starts_with(char::is_lowercase));
    let has_stops = |line: &str| ["，", "。", "、", ", ", ". "].iter().any(|mark| line.contains(mark));
    let is_prose = || {
        next.ends_with('.')
            || has_stops(next)
            || (this >= 60
                && following + this / 4 >= this
                && (has_stops(line) || next.split(' ').filter(|word| listed(en::OPEN_WORDS, word)).count() >= 2))
    };
    let narrowest = if line.len() > 2 * char_count(line) { 28 } else { 45 };
    (narrowest..=140).contains(&this) && following <= this + this / 4 && !is_title() && is_prose()
}
