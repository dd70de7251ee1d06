//! Shortening text without cutting a sentence where that can be helped, or a figure ever.

use super::layout::{Layout, Role};
use crate::facts::Kind;
use crate::facts::Scanner;
use crate::syntax::sentences;
use crate::text::offsets::byte_offset;
use crate::text::{char_at, char_before, is_digit, is_letter, is_space, skip_back};

/// How far past a limit to read, to see what straddles it.
const LOOK_AHEAD_CHARS: usize = 160;

fn with_look_ahead(text: &str, limit: usize) -> &str {
    &text[..limit + byte_offset(&text[limit..], LOOK_AHEAD_CHARS)]
}

/// The end of the last sentence that fits `max_chars`; failing that of the last clause, word or character.
pub fn cut(scanner: &Scanner, text: &str, max_chars: usize) -> usize {
    let limit = byte_offset(text, max_chars);
    if limit == text.len() {
        return limit;
    }
    let near = with_look_ahead(text, limit);
    if let Some(sentence) = sentences(near).into_iter().rfind(|sentence| sentence.end <= limit) {
        return sentence.end;
    }
    let mut figures = scanner.facts(near);
    figures.retain(|fact| fact.kind != Kind::Entity);
    let outside_figures = |&at: &usize| {
        figures.get(figures.partition_point(|fact| fact.span.end <= at)).is_none_or(|fact| fact.span.start >= at)
    };
    let places = || near[..limit].char_indices().map(|(at, _)| at).chain([limit]).rev().filter(outside_figures);
    let in_number = |c: char| is_digit(c) || matches!(c, '.' | ',' | '-');
    let in_word = |c: char| is_letter(c) || in_number(c);
    let between =
        |joined: &dyn Fn(char) -> bool, at: usize| !(joined(char_before(near, at)) && joined(char_at(near, at)));
    let after_clause = |&at: &usize| matches!(char_before(near, at), ',' | ';' | '，' | '；') && between(&in_word, at);
    let place = (places().take_while(|&at| at > limit / 2).find(after_clause))
        .or_else(|| places().find(|&at| at > 0 && between(&in_word, at)))
        .or_else(|| places().find(|&at| between(&in_number, at)));
    skip_back(text, place.unwrap_or(0), is_space)
}

/// Where a lead of at most `max_chars` ends. A table, and a heading that opens the next part, go to the tail whole.
pub fn lead_end(scanner: &Scanner, cleaned: &str, max_chars: usize) -> usize {
    let limit = byte_offset(cleaned, max_chars);
    if limit == cleaned.len() {
        return limit;
    }
    let near = with_look_ahead(cleaned, limit);
    let layout = Layout::of(scanner, near);
    let fitting = layout.segments.partition_point(|segment| segment.span().end <= limit);
    let next_scope = layout.segments.get(fitting).map(|segment| segment.scope);
    let last = layout.segments[..fitting].iter().rfind(|segment| match segment.role {
        Role::Sentence => true,
        Role::Row => Some(segment.scope) != next_scope,
        Role::Context => false,
    });
    last.map_or_else(|| cut(scanner, cleaned, max_chars), |segment| segment.span().end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts() {
        let cases = [
            ("it all fits", "Sales rose.", 11, "Sales rose."),
            ("after a sentence", "Sales rose. Costs fell.", 20, "Sales rose."),
            ("after a clause", "营收大幅增长了，成本也有所下降。", 12, "营收大幅增长了，"),
            ("before a figure", "It earned $4.3 billion then", 16, "It earned"),
            ("nothing fits", "123456789", 4, ""),
        ];
        for (name, text, limit, kept) in cases {
            assert_eq!(&text[..cut(Scanner::standard(), text, limit)], kept, "{name}");
        }
    }

    #[test]
    fn a_lead_leaves_a_table_whole() {
        let text = "Sales rose.\n| a | b |\n|---|---|\n| x | 1 |\n| y | 2 |\nThe end.";
        assert_eq!(&text[..lead_end(Scanner::standard(), text, 45)], "Sales rose.");
    }
}
