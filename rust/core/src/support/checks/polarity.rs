//! Negations, directions and other opposites.

use super::{Objection, Passage};
use crate::compare::{Class, Family, Token, differ_by_prefix};
use crate::support::reading::Reading;
use crate::support::terms::{self, share};

/// The share of a clause's terms from which another clause counts as speaking of the same thing.
const ALIGNED: f32 = 0.6;

/// Where claim and sentence have the same words on both sides of a spot, neither may have a negation or an opposite
/// there that the other lacks. This holds however many other negations and directions the sentence has.
pub fn check_in_place(claim: &Reading, source: &Reading) -> Result<(), Objection> {
    const MOST_SPOTS: usize = 16;
    let same = |a: &Token, b: &Token| a.term() == b.term();
    let has_run = |tokens: &[Token], run: &[&Token]| {
        tokens.windows(run.len()).any(|other| other.iter().zip(run).all(|(a, b)| same(a, b)))
    };
    let adds_negation = |a: &[Token], b: &[Token]| {
        let mut spots = a.windows(4).filter(|spot| spot[1].class == Class::Negation).take(MOST_SPOTS);
        spots.any(|spot| {
            has_run(b, &[&spot[0], &spot[2], &spot[3]])
                && !has_run(a, &[&spot[0], &spot[2], &spot[3]])
                && !b.windows(2).any(|pair| pair[0].class == Class::Negation && same(&pair[1], &spot[2]))
        })
    };
    if adds_negation(&claim.tokens, &source.tokens) || adds_negation(&source.tokens, &claim.tokens) {
        return Err(Objection::Denied);
    }
    for spot in claim.tokens.windows(3).filter(|spot| spot[1].concept.is_some()).take(MOST_SPOTS) {
        let family = |token: &Token| token.concept.map(|concept| concept.family());
        let in_place = |other: &&[Token]| {
            same(&other[0], &spot[0]) && same(&other[2], &spot[2]) && family(&other[1]) == family(&spot[1])
        };
        let is_telling = spot[0].has_content() || spot[2].has_content() || spot[0].class == Class::Filler;
        if let Some(other) = source.tokens.windows(3).find(in_place)
            && is_telling
            && spot[2].class != Class::Break
            && family(&spot[1]) != Some(Family::Place)
            && !has_run(&source.tokens, &[&spot[0], &spot[1], &spot[2]])
        {
            return Err(Objection::Differs(
                claim.text[spot[1].span()].to_owned(),
                source.text[other[1].span()].to_owned(),
            ));
        }
    }
    Ok(())
}

/// Compares a clause of the claim with the clauses of the source that are worded most like it.
pub fn check_clause(claim: &Reading, clause: usize, passage: &Passage) -> Result<(), (Objection, usize)> {
    let (mine, wording) = (claim.clause_tokens(clause), &claim.clauses[clause].terms);
    if mine.iter().filter(|token| token.has_content() || token.class == Class::Figure).count() < 2 {
        return Ok(());
    }
    let all = passage
        .sentences
        .iter()
        .enumerate()
        .flat_map(|(at, source)| (0..source.clauses.len()).map(move |theirs| (at, theirs)));
    let fits: Vec<(f32, usize, usize)> =
        all.map(|(at, theirs)| (share(wording, &passage.sentences[at].clauses[theirs].terms), at, theirs)).collect();
    let best = fits.iter().map(|fit| fit.0).fold(0.0, f32::max);
    let mut objection = None;
    for &(_, at, theirs) in fits.iter().filter(|fit| best >= ALIGNED - 0.1 && fit.0 >= best - 0.1) {
        let source = passage.sentences[at];
        let (tokens, terms) = (source.clause_tokens(theirs), &source.clauses[theirs].terms);
        let has = |tokens: &[Token], concept| tokens.iter().any(|token| token.concept == Some(concept));
        let opposite = mine.iter().filter_map(|token| token.concept).find_map(|concept| {
            let is_local = matches!(concept.family(), Family::Direction | Family::Verdict | Family::Contest);
            let other = tokens
                .iter()
                .filter_map(|token| token.concept)
                .find(|&other| other.family() == concept.family() && !has(mine, other))?;
            let is_said = has(tokens, concept) || (!is_local && (passage.is_near)(concept.key()));
            (!is_said).then(|| {
                if concept.family() == Family::Place {
                    Objection::OtherSubject
                } else {
                    Objection::Differs(claim.word_for(concept), source.word_for(other))
                }
            })
        });
        let is_on_point = if at == 0 { best >= ALIGNED } else { best >= 0.9 && passage.shares[at] >= 0.5 };
        let denied = (at == 0 && differ_by_prefix(mine, tokens))
            || is_on_point
                && (denies(tokens, &claim.tokens, mine, wording) || denies(mine, &source.tokens, tokens, terms));
        match opposite.or(denied.then_some(Objection::Denied)) {
            None => return Ok(()),
            Some(found) => objection = objection.or(Some((found, at))),
        }
    }
    objection.map_or(Ok(()), Err)
}

/// Whether `clause` negates what `other`, a clause of `sentence` with no negation, asserts.
fn denies(clause: &[Token], sentence: &[Token], other: &[Token], other_terms: &[u64]) -> bool {
    // "No evidence shows that…" puts this many words, or characters, before what it denies.
    const REACH: [usize; 2] = [4, 8];
    let is_negation = |token: &Token| token.class == Class::Negation;
    let Some(at) = clause.iter().position(is_negation).filter(|_| !other.iter().any(is_negation)) else { return false };
    let scope = &clause[at + 1..];
    let Some(next) = scope.iter().find(|token| token.has_content()) else { return false };
    let is_shared = |token: &Token| other_terms.binary_search(&token.term()).is_ok();
    let mut near = scope.iter().filter(|token| token.has_content()).take(REACH[usize::from(next.class == Class::Han)]);
    let is_echoed = sentence.windows(2).any(|pair| is_negation(&pair[0]) && pair[1].term() == next.term());
    !is_echoed && (is_shared(next) || (near.any(is_shared) && share(other_terms, &terms::of(scope)) >= ALIGNED + 0.15))
}
