//! Telling a line that was wrapped to fit a page from one that ends a block.

use crate::lexicon::listed;
use crate::offsets::char_count;
use crate::text::{byte_at, char_at, is_han, skip, word_before};

/// The end of the heading, quote or list marker that opens `line`, or 0.
pub fn block_marker_end(line: &str) -> usize {
    let first = char_at(line, 0);
    let end = match first {
        '#' | '>' => skip(line, 0, |c| c == first),
        '-' | '*' | '+' => 1,
        '•' | '·' | '●' | '▪' | '◆' => return skip(line, first.len_utf8(), |c| c == ' '),
        '0'..='9' => {
            let digits = line.bytes().take(4).take_while(u8::is_ascii_digit).count();
            match char_at(line, digits) {
                '.' | ')' if digits <= 2 && is_han(char_at(line, digits + 1)) => return digits + 1,
                '.' | ')' if digits <= 3 => digits + 1,
                '、' | '）' if digits <= 2 && !byte_at(line, digits + 3).is_ascii_digit() => return digits + 3,
                _ => return 0,
            }
        }
        _ => return 0,
    };
    if byte_at(line, end) == b' ' { skip(line, end, |c| c == ' ') } else { 0 }
}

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
        return last == '.'
            && (super::ends_in_title(line, line.len() - 1) || (first.is_lowercase() && width(line) >= 40));
    }
    let is_structure = |line: &str| memchr::memchr2(b'|', b'\t', line.as_bytes()).is_some() || line.starts_with("```");
    if is_structure(line)
        || is_structure(next)
        || block_marker_end(next) > 0
        || next.starts_with(['[', '=', '-'])
        || super::ends_like_sentence(line)
    {
        return false;
    }
    let open_words = "a an the of in on at by to for from with and or but than that as is was were are has had have not no its \
                      about between over under per";
    let word = word_before(line, line.len());
    if matches!(last, ',' | '，' | '、' | '&' | '$')
        || (word.starts_with(char::is_lowercase) && listed(open_words, word))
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
                && (has_stops(line) || next.split(' ').filter(|word| listed(open_words, word)).count() >= 2))
    };
    let narrowest = if line.len() > 2 * char_count(line) { 28 } else { 45 };
    (narrowest..=140).contains(&this) && following <= this + this / 4 && !is_title() && is_prose()
}
