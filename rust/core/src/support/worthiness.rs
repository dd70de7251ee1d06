//! Which sentences are claims. All are, but for questions, signposts, advice and labels, so a gap in a list hides nothing.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use crate::compare::{Class, tokenize};
use crate::document::report::{Role, Sentence};
use crate::facts::{Dimension, Kind, Scanner, Value};
use crate::lang::{en, zh};
use crate::syntax::is_signpost;
use crate::text::lexicon::listed;
use crate::text::{char_at, char_before, word_before};

/// A line that ends in a colon and has more words than this says something of its own.
const LEAD_IN_WORDS: usize = 12;
/// Advice that starts later in its sentence than this follows a statement.
const ADVICE_REACH: usize = 30;

pub fn needs_citation(scanner: &Scanner, sentence: &Sentence) -> bool {
    let text = sentence.words.trim_matches(|c: char| c.is_whitespace() || c == '_');
    let (mut words, mut tokens) = (0, 0);
    tokenize(text, 0..text.len(), |token| {
        words += usize::from(token.has_content());
        tokens += usize::from(token.class != Class::Break);
    });
    match sentence.role {
        Role::Row => !sentence.cells.is_empty(),
        Role::Formula => false,
        _ if text.ends_with(['?', '？']) || words == 0 => false,
        Role::Heading | Role::Label => words > 1 && has_figure(scanner, text, true),
        // "Sure." says nothing, but "Acme failed." does.
        Role::Text if words == 1 && (tokens == 1 || !text.ends_with(['.', '。'])) => has_figure(scanner, text, true),
        Role::Text => {
            let is_aside = is_lead_in(text, words) || is_signpost(text) || is_advice(text);
            !is_aside || has_figure(scanner, text, false) || reports_finding(text)
        }
    }
}

fn is_lead_in(text: &str, words: usize) -> bool {
    // The number of the list's first item may have stayed on the line.
    let bare = text.strip_suffix(" 1.").unwrap_or(text).trim_end();
    let mentions = |cue: &&str| bare.contains(cue);
    bare.ends_with([':', '：'])
        && (words <= LEAD_IN_WORDS || en::LEAD_IN_CUES.iter().chain(zh::LEAD_IN_CUES).any(mentions))
}

/// What the reader is told to do is not true or false.
fn is_advice(text: &str) -> bool {
    static ADVICE: LazyLock<AhoCorasick> = LazyLock::new(|| {
        AhoCorasick::builder().ascii_case_insensitive(true).build(en::ADVICE).expect("the list is small")
    });
    ADVICE.find(text).is_some_and(|found| found.start() <= ADVICE_REACH)
}

fn reports_finding(text: &str) -> bool {
    text.split(' ').skip(2).any(|word| listed(en::FINDING_VERBS, word))
        || zh::FINDING_VERBS.iter().any(|verb| text.contains(verb))
}

/// With `is_title`, a date or a count does not do: "2024 results" and "Top 10 funds" only name a subject.
fn has_figure(scanner: &Scanner, text: &str, is_title: bool) -> bool {
    let mut found = false;
    scanner.scan(text, |fact| {
        let before = char_before(text, fact.span.start);
        let count = match fact.value {
            Value::Amount(amount) if matches!(amount.unit.dimension(), Dimension::Bare | Dimension::Count) => {
                Some(amount.value)
            }
            _ => None,
        };
        let is_ordinal = count.is_some_and(|count| count < 100.0)
            && (matches!(before, '图' | '表' | '第')
                || (matches!(before, '(' | '（') && matches!(char_at(text, fact.span.end), ')' | '）'))
                || listed(en::POINTERS, word_before(text, fact.span.start)));
        let names_subject = is_title && (fact.kind == Kind::Date || count.is_some_and(|count| count < 100.0));
        found |= matches!(fact.kind, Kind::Number | Kind::Date) && !fact.is_weak() && !is_ordinal && !names_subject;
    });
    found
}
