//! Whether a passage says the claim's words of somebody else.

use super::Passage;
use crate::compare::{Class, Quantity, Token};
use crate::support::reading::Reading;
use crate::support::terms::{self, share};

/// Whether the closest sentence says the claim's words with another name in the place of the claim's.
pub fn is_other(claim: &Reading, passage: &Passage) -> bool {
    let source = passage.sentences[0];
    let spoken = |reading: &'_ Reading| -> Vec<Token> {
        reading.tokens.iter().filter(|token| token.class != Class::Filler).copied().collect()
    };
    let (mine, theirs) = (spoken(claim), spoken(source));
    names_a_stranger(claim, passage)
        || swaps_name(&mine, &theirs, claim, passage)
        || swaps_han_subject(&mine, &theirs, claim, passage)
}

fn swaps_name(mine: &[Token], theirs: &[Token], claim: &Reading, passage: &Passage) -> bool {
    let source = passage.sentences[0];
    let neighbours = |tokens: &[Token], at: usize| {
        let other = |token: &&Token| token.class != Class::Name;
        let term = |token: &Token| (token.class != Class::Break).then(|| token.term());
        (tokens[..at].iter().rev().find(other).and_then(term), tokens[at..].iter().find(other).and_then(term))
    };
    let is_name = |token: &Token| token.class == Class::Name && token.concept.is_none();
    let strangers: Vec<usize> =
        (0..theirs.len()).filter(|&at| is_name(&theirs[at]) && !claim.has(theirs[at].term())).take(16).collect();
    let is_close = passage.shares[0] >= 0.5;

    (0..mine.len()).filter(|&at| is_close && is_name(&mine[at]) && !(passage.is_near)(mine[at].term())).take(16).any(
        |at| {
            let (before, after) = neighbours(mine, at);
            let name = &claim.text[mine[at].span()];
            strangers.iter().any(|&other| {
                let (their_before, their_after) = neighbours(theirs, other);
                let their_name = &source.text[theirs[other].span()];
                let is_initials = |short: &str, long: &str| {
                    short.bytes().all(|byte| byte.is_ascii_uppercase())
                        && long.bytes().any(|byte| byte.is_ascii_lowercase())
                        && short.starts_with(&long[..long.floor_char_boundary(1)])
                };
                let same_place = (before == their_before && (before.is_some() || after == their_after))
                    || (after.is_some() && after == their_after && before.is_none());
                let is_respaced =
                    || name.len() > 5 && source.text.to_lowercase().replace(' ', "").contains(&name.to_lowercase());
                same_place && !(is_initials(name, their_name) || is_initials(their_name, name) || is_respaced())
            })
        },
    )
}

/// Chinese puts the subject first: where claim and source run together, what leads up to that must not differ.
fn swaps_han_subject(mine: &[Token], theirs: &[Token], claim: &Reading, passage: &Passage) -> bool {
    const RUN: usize = 3;
    const LONGEST_SUBJECT: usize = 14;
    let source = passage.sentences[0];
    let words = |tokens: &[Token]| -> Vec<Token> {
        tokens.iter().filter(|token| token.class != Class::Figure).copied().collect()
    };
    let (mine, theirs) = (words(mine), words(theirs));
    let same = |a: &[Token], b: &[Token]| a.iter().zip(b).all(|(a, b)| a.term() == b.term() && a.class != Class::Break);
    let run = if claim.figures.is_empty() { RUN } else { RUN - 1 };
    let meeting = mine
        .windows(run)
        .take(2 * LONGEST_SUBJECT)
        .enumerate()
        .find_map(|(at, run)| Some((at, theirs.windows(run.len()).position(|other| same(run, other))?)));
    let Some((at, their_at)) = meeting else { return false };
    // Only a run of ordinary characters that opens its clause can be a name.
    let subject = |tokens: &[Token]| -> Vec<Token> {
        let clause = tokens.rsplit(|token| token.class == Class::Break).next().unwrap_or_default();
        let is_name = clause.len() <= LONGEST_SUBJECT && clause.iter().all(|token| token.class == Class::Han);
        clause.iter().rev().filter(|_| is_name).copied().collect()
    };
    let (subject, their_subject) = (subject(&mine[..at]), subject(&theirs[..their_at]));
    let has_amount =
        claim.figures.iter().any(|figure| matches!(figure.quantity, Quantity::Amount(amount) if !amount.weak));
    let is_one_clause = !mine[at..mine.len() - 1].iter().any(|token| token.class == Class::Break);
    let is_plain_swap =
        subject.len() == their_subject.len() && subject.len() == at && (is_one_clause || !claim.figures.is_empty());
    if !(has_amount || is_plain_swap) {
        return false;
    }
    let text = |reading: &Reading, tokens: &[Token]| -> String {
        tokens.iter().rev().map(|token| &reading.text[token.span()]).collect()
    };
    let (name, their_name) = (text(claim, &subject), text(source, &their_subject));
    let is_general = |name: &str| {
        name.is_empty()
            || "公司 企业 集团 全年 全国 全市 全省 目前 当年 去年 今年 同期 截至 年底 本次 此次 整体"
                .split(' ')
                .any(|word| word.ends_with(name) || name.starts_with(word))
    };
    let shortens = |short: &str, long: &str| {
        let mut rest = long.chars();
        short.chars().all(|c| rest.any(|other| other == c))
    };
    let in_order: Vec<Token> = subject.iter().rev().copied().chain([mine[at]]).collect();
    let pairs = in_order.windows(2).map(|pair| terms::pair(pair[0].term(), pair[1].term()));
    let is_named_near = if subject.len() > 1 {
        pairs.take(subject.len() - 1).all(passage.is_near)
    } else {
        subject.iter().any(|token| token.concept.is_some() && (passage.is_near)(token.term()))
    };
    let rest_is_shared =
        share(&terms::of(&mine[at..]), &source.terms) >= if claim.figures.is_empty() { 0.9 } else { 0.7 };
    rest_is_shared
        && !is_general(&name)
        && !is_general(&their_name)
        && !is_named_near
        && !shortens(&name, &their_name)
        && !shortens(&their_name, &name)
}

/// Whether a near copy of the sentence names somebody whom the source never mentions, and drops somebody whom it does.
fn names_a_stranger(claim: &Reading, passage: &Passage) -> bool {
    let source = passage.sentences[0];
    let capitalised = source.tokens.iter().skip(1).filter(|token| token.class == Class::Name).map(Token::term);
    passage.shares[0] >= 0.7
        && share(&source.terms, &claim.terms) >= 0.5
        && claim.name_terms().any(|term| !(passage.mentions)(term))
        && source.name_terms().chain(capitalised).any(|term| !claim.has(term))
}
