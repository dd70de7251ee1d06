//! English words and phrases, and a guess at each one's part of speech from the lexicon and its neighbours.

use super::builder::Builder;
use super::vocabulary::{Listing, VOCABULARY, extended};
use super::{Kind, Link, Pause, Word};
use crate::lang::classes::{Class, Function, Governor, Marker};
use crate::lang::en;
use crate::lang::en::lexicon::{Inflection, Lemma, is_superlative, lemma};
use crate::text::lexicon::{listed, word_key};
use crate::text::{byte_at, char_at, char_before, is_letter, literal, skip, word_at};

#[derive(Clone, Copy)]
pub struct Guess {
    lemma: Lemma,
    /// Whether it is a name only if a name follows it: a capital that opens a sentence.
    opens: bool,
}

/// Adds the word or listed phrase that starts at `at`, and returns its end.
pub fn add_word(builder: &mut Builder, text: &str, at: usize) -> usize {
    if byte_at(text, at) == b'&' {
        builder.add_function(Function::And);
        return at + 1;
    } else if let Some(end) = add_initials(builder, text, at) {
        return end;
    }
    let end = skip(text, at, is_letter);
    if let Some(after) = literal(text, end, "'t").or_else(|| literal(text, end, "’t")) {
        add_negated(builder, &text[at..end], at..after);
        return after;
    }
    let word = &text[at..end];
    if builder.at_opening && byte_at(text, end) == b',' && listed(en::ORDERING_WORDS, word) {
        return end;
    }
    let written = word_key(word);
    let base = lemma(word, written);
    let (listing, key, end) = find_listing(text, end, written, base.key, |end| builder.precedes_amount(end));
    let is_phrase = end > at + word.len();
    let has_capital = word.starts_with(char::is_uppercase);
    let in_capitals = word.len() > 1 && word.chars().skip(1).any(char::is_uppercase);
    let is_initial = word.len() == 1 && word != "I" && (byte_at(text, end) == b'.' || !builder.at_opening);
    // A capital inside a sentence makes a name of "May" or "Will", but titles also capitalise "The" and "Of".
    let is_name = match listing.function {
        _ if word == "I" => builder.words.last().is_some_and(|last| last.kind == Kind::Name) && builder.link.is_bare(),
        Some(_) => has_capital && (is_initial || (in_capitals && word.len() <= 3 && !builder.at_opening)),
        None if builder.at_opening || builder.is_title_case => {
            in_capitals || (has_capital && matches!(base.parts.usual, 0 | b'N') && !listing.is_listed())
        }
        None => in_capitals || has_capital,
    };
    let is_number_sign = word == "No" && byte_at(text, end) == b'.';
    let keeps_class = matches!(listing.class, Some(Class::Time | Class::Qualifier | Class::Content))
        || (in_capitals && matches!(listing.class, Some(Class::Governor(Governor::Negation | Governor::Denial))));
    let listing = if (is_name && !keeps_class) || is_number_sign { Listing::default() } else { listing };
    let kind = if is_name { Kind::Name } else { Kind::Noun };
    let is_superlative = word.ends_with("est") && base.parts.usual != b'n' && is_superlative(word);
    if builder.link.joined && listing.function.is_some() {
        builder.link.joined = false;
    }
    builder.link.past |= matches!(word, "was" | "were");
    builder.link.present |= matches!(word, "is" | "are");
    let opens = has_capital && builder.at_opening && !listing.is_listed();
    if builder.add_listed(at..end, listing, Word { key, kind, is_superlative, ..Word::default() })
        && builder.words.last().is_some_and(|word| word.kind == Kind::Noun)
    {
        let lemma = if is_phrase && !base.parts.can_be_verb { Lemma::default() } else { base };
        builder.guesses.push((builder.words.len() - 1, Guess { lemma, opens }));
    }
    end
}

/// The listing, key and end of the longest listed phrase that starts with a word, or else of that word.
fn find_listing(
    text: &str,
    end: usize,
    written: u64,
    base: u64,
    precedes_amount: impl Fn(usize) -> bool,
) -> (Listing, u64, usize) {
    let vocabulary = &*VOCABULARY;
    let mut found = (Listing::default(), base, end);
    for (table, mut key) in [(&vocabulary.written, written), (&vocabulary.inflected, base)] {
        let Some(&listing) = table.get(&key) else { continue };
        if found.2 == end {
            let own = &mut found.0;
            *own = Listing { class: own.class.or(listing.class), ..if own.is_listed() { *own } else { listing } };
        }
        let mut at = end;
        for _ in 1..listing.longest_phrase {
            let next = if matches!(byte_at(text, at), b' ' | b'-' | b'.') { word_at(text, at + 1) } else { break };
            (key, at) = (extended(key, word_key(next)), at + 1 + next.len());
            if let Some(&phrase) = table.get(&key).filter(|phrase| {
                at > found.2 && (phrase.bound_before.is_none() || phrase.class.is_some() || precedes_amount(at))
            }) {
                found = (phrase, key, at);
            }
        }
    }
    found
}

/// "U.S." as the name "US".
fn add_initials(builder: &mut Builder, text: &str, at: usize) -> Option<usize> {
    let is_initial = |at: usize| byte_at(text, at).is_ascii_uppercase() && !is_letter(char_at(text, at + 1));
    let mut end = at;
    while byte_at(text, end + 1) == b'.' && is_initial(end) && is_initial(end + 2) {
        end += 2;
    }
    (end > at).then(|| {
        let key = word_key(&text[at..=end].replace('.', ""));
        builder.push(at..end + 1, Word { key, kind: Kind::Name, ..Word::default() });
        end + 1
    })
}

/// "isn't" as "is not", and "won't" as "will not".
fn add_negated(builder: &mut Builder, auxiliary: &str, span: crate::text::Span) {
    let lower = auxiliary.to_ascii_lowercase();
    let auxiliary = match lower.strip_suffix('n').unwrap_or(&lower) {
        "wo" | "sha" => "will",
        "ca" => "can",
        "ai" => "is",
        other => other,
    };
    for word in [auxiliary, "not"] {
        let (listing, key, _) = find_listing("", 0, word_key(word), word_key(word), |_| false);
        builder.add_listed(span.clone(), listing, Word { key, kind: Kind::Operator, ..Word::default() });
    }
}

/// An apostrophe, with the "s" or "ll" after it.
pub fn add_clitic(builder: &mut Builder, text: &str, at: usize) -> usize {
    let start = at + char_at(text, at).len_utf8();
    let clitic = word_at(text, start);
    let host = char_before(text, at);
    let after_pronoun =
        builder.link != Link::default() || builder.words.last().is_none_or(|last| last.kind == Kind::Pronoun);
    match clitic {
        "s" | "S" if !after_pronoun => builder.add_function(Function::Possessive),
        "" if host == 's' => builder.add_function(Function::Possessive),
        "s" | "re" | "m" => builder.add_function(Function::Be),
        "ve" => builder.add_function(Function::Have),
        "ll" | "d" if is_letter(host) => {
            let key = word_key(if clitic == "ll" { "will" } else { "would" });
            let class = Class::Governor(Governor::Future);
            builder.push(at..start + clitic.len(), Word { key, class, kind: Kind::Operator, ..Word::default() });
        }
        _ => {
            builder.link.joined |= is_letter(host);
            return start;
        }
    }
    start + clitic.len()
}

pub fn settle_kinds(builder: &mut Builder) {
    let words = &mut builder.words;
    // Whether the stretch since the last pause has a verb or a copula.
    let (mut has_predicate, mut checked) = (false, 0);
    for &(at, guess) in &builder.guesses {
        for word in &words[checked..=at] {
            has_predicate &= word.link.pause < Pause::Comma;
            has_predicate |= word.link.is_copula() || word.kind == Kind::Verb;
        }
        checked = at;
        // An adverb or a negation stands between an auxiliary and its verb.
        let mut link = words[at].link;
        let mut before = at;
        while before > 0 && link.is_bare() && is_adverbial(&words[before - 1]) {
            before -= 1;
            link = words[before].link;
        }
        let previous = words[..before].last().filter(|_| link.pause == Pause::None);
        let next = words.get(at + 1);
        let kind = if guess.opens
            && next.is_some_and(|next| next.kind == Kind::Name && next.link.is_bare())
            && (guess.lemma.parts.usual != b'v' || guess.lemma.inflection == Inflection::None)
        {
            Kind::Name
        } else {
            guess_kind(
                (&words[at], &builder.text[words[at].span()]),
                &guess.lemma,
                &link,
                previous,
                next,
                has_predicate,
                before < at,
            )
        };
        let next_marker = next.map_or(Marker::None, |next| next.link.marker);
        // "The plant, built in 2020" or "a plant built by Acme" has no auxiliary.
        let is_reduced = !link.have
            && (next_marker == Marker::By && next.is_some_and(|next| next.kind != Kind::Amount)
                || (next_marker != Marker::None
                    && !link.and
                    && (has_predicate || link.pause == Pause::Comma || at == 0)));
        let word = &mut words[at];
        word.kind = kind;
        word.is_passive = kind == Kind::Verb && guess.lemma.inflection == Inflection::Ed && (link.be || is_reduced);
    }
}

fn is_adverbial(word: &Word) -> bool {
    word.kind == Kind::Adverb || word.governor() == Some(Governor::Negation)
}

fn guess_kind(
    (word, written): (&Word, &str),
    lemma: &Lemma,
    link: &Link,
    previous: Option<&Word>,
    next: Option<&Word>,
    has_predicate: bool,
    after_adverb: bool,
) -> Kind {
    let parts = lemma.parts;
    let usual = match parts.usual {
        b'a' => Kind::Adjective,
        b'r' => Kind::Adverb,
        b'v' if !parts.can_be_noun && parts.can_be_adjective => Kind::Adjective,
        _ => Kind::Noun,
    };
    if let Some(governor) = word.governor() {
        let is_modal = listed(en::MODALS, written) && !link.article && !link.possessive;
        if is_modal || matches!(governor, Governor::Negation | Governor::Condition) {
            return Kind::Operator;
        }
    }
    if !parts.can_be_verb {
        return usual;
    }
    let previous_kind = previous.map(|previous| previous.kind);
    let in_noun_phrase = link.article
        || link.possessive
        || (link.is_bare() && matches!(previous_kind, Some(Kind::Adjective)))
        || (link.is_bare() && previous.is_some_and(|previous| previous.kind == Kind::Amount && has_predicate));
    let is_marked = !matches!(link.marker, Marker::None | Marker::To);
    let before_noun = next.is_some_and(|next| next.link.is_bare() && next.kind == Kind::Noun);
    let before_object = next.is_some_and(|next| {
        next.link.pause == Pause::None
            && next.link.marker == Marker::None
            && !next.link.is_copula()
            && (next.link.article || matches!(next.kind, Kind::Amount | Kind::Pronoun | Kind::Name))
    });
    let after_verb = link.is_bare() && previous_kind == Some(Kind::Verb);
    let is_verb = match lemma.inflection {
        Inflection::Ed if in_noun_phrase || ((is_marked || link.marker == Marker::To || after_verb) && before_noun) => {
            return Kind::Adjective;
        }
        Inflection::Ed => true,
        Inflection::Ing => {
            !in_noun_phrase
                && next.is_none_or(|next| next.link.marker != Marker::Of && !next.link.is_copula())
                && (parts.usual == b'v' || link.be || before_object)
        }
        _ if in_noun_phrase || is_marked || link.is_copula() || after_verb => false,
        _ if next.is_some_and(|next| {
            next.link.pause == Pause::None && (next.link.is_copula() || next.link.marker == Marker::Of)
        }) =>
        {
            false
        }
        _ if link.marker == Marker::To => {
            lemma.inflection == Inflection::None && (parts.usual == b'v' || before_object)
        }
        _ if after_adverb || matches!(previous_kind, Some(Kind::Pronoun)) || link.pause == Pause::Relative => true,
        _ if previous.is_some_and(|previous| previous.kind == Kind::Operator && previous.governor().is_some()) => true,
        _ if link.pause == Pause::None && has_predicate => false,
        _ => parts.usual == b'v' || before_object,
    };
    if is_verb { Kind::Verb } else { usual }
}
