//! The checks that shared words cannot stand in for: figures, direction, negation and subject.

use std::fmt;

use super::reading::{Part, Reading, Stated};
use super::terms::{self, share};
use crate::compare::{Class, Concept, Family, Quantity, Token, differ_by_prefix};

/// A rival figure must fit the claim's wording this well, and this much better than any that agrees.
const RIVAL_FIT: f32 = 0.6;
const RIVAL_MARGIN: f32 = 0.2;
/// The share of a clause's terms from which another clause counts as speaking of the same thing.
const ALIGNED: f32 = 0.6;

/// Why a passage does not bear a claim out.
#[derive(Debug, Clone, PartialEq)]
pub enum Objection {
    Missing(String),
    /// The claim's words, and the source's.
    Differs(String, String),
    Denied,
    OtherSubject,
}

impl Objection {
    /// Whether the source says otherwise, rather than nothing.
    pub fn contradicts(&self) -> bool {
        matches!(self, Self::Differs(..) | Self::Denied)
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing(figure) => write!(out, "does not give \"{figure}\""),
            Self::Differs(claimed, stated) => write!(out, "says \"{stated}\" where the claim says \"{claimed}\""),
            Self::Denied => out.write_str("differs from the claim by a negation"),
            Self::OtherSubject => out.write_str("says this of something else"),
        }
    }
}

/// The sentences of one source that bear on a claim, the closest first.
pub struct Passage<'a> {
    pub sentences: Vec<&'a Reading>,
    /// For each, the share of the claim's terms that it has.
    pub shares: Vec<f32>,
    /// Its title and date.
    pub about: &'a Reading,
    /// Whether the source has a term anywhere.
    pub mentions: &'a dyn Fn(u64) -> bool,
    /// Whether the closest sentence has a term, or the one before it, or its headings, or the title.
    pub is_near: &'a dyn Fn(u64) -> bool,
}

/// The objection, with the position of the sentence that it rests on. Or else the sentences that give the figures.
pub fn check(claim: &Reading, passage: &Passage) -> Result<Vec<usize>, (Objection, usize)> {
    if has_other_subject(claim, passage) {
        return Err((Objection::OtherSubject, 0));
    }
    let mut givers = Vec::new();
    let mut missing = None;
    for figure in &claim.figures {
        match check_figure(claim, figure, passage) {
            Ok(giver) => givers.extend(giver),
            Err(found) if found.0.contradicts() => return Err(found),
            Err(found) => missing = missing.or(Some(found)),
        }
    }
    (0..claim.clauses.len()).try_for_each(|clause| check_clause(claim, clause, passage))?;
    let code = (0..claim.tokens.len())
        .find(|&at| claim.tokens[at].class == Class::Code && !(passage.mentions)(claim.tokens[at].key));
    missing.or(code.map(|at| (Objection::Missing(claim.words(at).to_owned()), 0))).map_or(Ok(givers), Err)
}

fn check_figure(claim: &Reading, figure: &Stated, passage: &Passage) -> Result<Option<usize>, (Objection, usize)> {
    let claimed = claim.words(figure.token);
    let is_date = matches!(figure.quantity, Quantity::Date(_));
    let wording = &claim.clauses[figure.clause].terms;
    let mut agreeing: Option<(f32, usize)> = None;
    let mut rival: Option<(f32, usize, Objection)> = None;
    for (at, source) in passage.sentences.iter().enumerate() {
        let in_sentence = passage.shares[at];
        for stated in &source.figures {
            let same_value = has_value(claim, figure, source, stated);
            if !same_value
                && (!figure.quantity.rivals(&stated.quantity) || stated.quantity.follows_from(&figure.quantity))
            {
                continue;
            }
            // Even a perfect label could not make this one count.
            if !same_value && 0.65 + 0.35 * in_sentence < agreeing.map_or(0.0, |best| best.0 + RIVAL_MARGIN) {
                continue;
            }
            let label = if figure.label.is_empty() || is_date { wording } else { &figure.label };
            let in_clause =
                if label.is_empty() { in_sentence } else { share(label, &source.clauses[stated.clause].terms) };
            let in_label = if is_date || stated.label.is_empty() || label.is_empty() {
                in_clause
            } else {
                share(label, &stated.label).midpoint(share(&stated.label, label))
            };
            let fit = 0.4 * in_label + 0.25 * in_clause + 0.35 * in_sentence;
            let is_better_claimed = |other: &Stated| {
                has_value(claim, other, source, stated)
                    && (is_date || share(&stated.label, &other.label) >= share(&stated.label, label))
            };
            let objection = match (same_value, if is_date { None } else { difference(claim, figure, source, stated) }) {
                (true, None)
                    if !is_date
                        && (is_unrelated(claim, figure, source, stated)
                            || names_others(claim, source, passage.about)) =>
                {
                    continue;
                }
                (true, None) => {
                    agreeing = agreeing.filter(|best| best.0 >= fit).or(Some((fit, at)));
                    continue;
                }
                (true, Some(objection)) => objection,
                // Another value for another year or another measure is no rival.
                (false, Some(_)) if !same_setting(claim, figure, source, stated) => continue,
                (false, _) if claim.figures.iter().any(is_better_claimed) => continue,
                (false, _) => Objection::Differs(claimed.to_owned(), source.words(stated.token).to_owned()),
            };
            // The figure itself, said otherwise, explains a refusal better than some other figure does.
            let fit = if same_value && fit >= RIVAL_FIT / 2.0 { fit.max(RIVAL_FIT) } else { fit };
            if rival.as_ref().is_none_or(|best| fit > best.0) {
                rival = Some((fit, at, objection));
            }
        }
    }
    // A date that the source gives elsewhere, as in its byline, shares few words with any claim.
    let margin = if is_date { 3.0 * RIVAL_MARGIN } else { RIVAL_MARGIN };
    let rival = rival.filter(|rival| rival.0 >= RIVAL_FIT && agreeing.is_none_or(|best| rival.0 > best.0 + margin));
    let is_implied = is_date && agreeing.is_none() && date_is_implied(&figure.quantity, passage);
    match (rival, agreeing) {
        (Some((fit, at, objection)), _) if !is_implied || fit >= RIVAL_FIT + RIVAL_MARGIN => Err((objection, at)),
        (_, Some((_, at))) => Ok((!is_date).then_some(at)),
        _ if is_implied || figure.quantity.is_weak() => Ok(None),
        _ => Err((Objection::Missing(claimed.to_owned()), 0)),
    }
}

/// Whether the same value turns up by chance: its sentence has none of the claim's words for it, or says
/// that something else rose or fell.
fn is_unrelated(claim: &Reading, figure: &Stated, source: &Reading, stated: &Stated) -> bool {
    fn naming<'a>(reading: &'a Reading, figure: &Stated) -> impl Iterator<Item = &'a Token> {
        let is_direction = |token: &Token| token.concept.is_some_and(|concept| concept.family() == Family::Direction);
        reading.tokens[..reading.clauses[figure.clause].tokens.end]
            .iter()
            .filter(move |token| token.has_content() && !is_direction(token))
    }

    let lacks = |tokens: &[&Token], other: &Reading| {
        !tokens.is_empty() && tokens.iter().all(|token| other.terms.binary_search(&token.term()).is_err())
    };
    let shares_no_name =
        naming(source, stated).next().is_some() && lacks(&naming(claim, figure).collect::<Vec<_>>(), source);
    shares_no_name || (lacks(&claim.mover(figure), source) && lacks(&source.mover(stated), claim))
}

/// Whether the claim and a sentence both name somebody, and nobody in common.
fn names_others(claim: &Reading, source: &Reading, about: &Reading) -> bool {
    let has = |reading: &Reading, term| reading.terms.binary_search(&term).is_ok();
    let opens_with_name = |reading: &Reading| {
        reading.names.first().is_some_and(|name| {
            reading.figures.iter().all(|figure| {
                matches!(figure.quantity, Quantity::Date(_)) || reading.tokens[figure.token].span().start > name.start
            })
        })
    };
    [claim, source].iter().all(|reading| opens_with_name(reading) && reading.name_terms().next().is_some())
        && !claim.name_terms().any(|term| has(source, term) || has(about, term))
        && !source.name_terms().any(|term| has(claim, term))
}

fn has_value(claim: &Reading, figure: &Stated, source: &Reading, stated: &Stated) -> bool {
    let falls = |reading: &Reading, figure| reading.concept(figure, Family::Direction) == Some(Concept::DOWN);
    match (figure.quantity, stated.quantity) {
        // "fell 5%" is "-5%".
        (Quantity::Amount(a), Quantity::Amount(b)) if a.value * b.value < 0.0 => {
            (if a.value < 0.0 { falls(source, stated) } else { falls(claim, figure) })
                && figure.quantity.unsigned().follows_from(&stated.quantity.unsigned())
        }
        (Quantity::Amount(a), Quantity::Amount(b)) if figure.is_floor && a.unit == b.unit => {
            (a.value..a.value * 1.1).contains(&b.value) && (b.value == a.value || figure.quantity.is_round())
        }
        (claimed, given) => claimed.follows_from(&given),
    }
}

fn concept_difference(
    claim: &Reading,
    figure: &Stated,
    source: &Reading,
    stated: &Stated,
    family: Family,
) -> Option<Objection> {
    let (mine, theirs) = (claim.concept(figure, family)?, source.concept(stated, family)?);
    // "profit margin" and "cost of sales" name two measures, and either may be the nearer.
    let also_there = family != Family::Direction
        && source.clause_tokens(stated.clause).iter().any(|token| token.concept == Some(mine))
        && stated.label.binary_search(&mine.key()).is_ok();
    (mine != theirs && !also_there).then(|| Objection::Differs(word_for(claim, mine), word_for(source, theirs)))
}

fn word_for(reading: &Reading, concept: Concept) -> String {
    reading.tokens.iter().position(|token| token.concept == Some(concept)).map_or("", |at| reading.words(at)).to_owned()
}

fn date_difference(claim: &Reading, figure: &Stated, source: &Reading, stated: &Stated) -> Option<Objection> {
    let (mine, theirs) = (claim.dates(figure), source.dates(stated));
    let clash = |a: &Quantity, b: &Quantity| a.rivals(b) && !a.overlaps(b);
    let (Some(Quantity::Date(claimed)), Some(Quantity::Date(given))) = (mine.first(), theirs.first()) else {
        return None;
    };
    mine.iter()
        .all(|a| theirs.iter().all(|b| clash(a, b)))
        .then(|| Objection::Differs(claimed.to_string(), given.to_string()))
}

fn same_setting(claim: &Reading, figure: &Stated, source: &Reading, stated: &Stated) -> bool {
    let differs = |family| concept_difference(claim, figure, source, stated, family).is_some();
    date_difference(claim, figure, source, stated).is_none()
        && ![Family::Measure, Family::Trade, Family::Basis, Family::Place].into_iter().any(differs)
}

/// How two amounts differ in what is said of them.
fn difference(claim: &Reading, figure: &Stated, source: &Reading, stated: &Stated) -> Option<Objection> {
    let families = [Family::Direction, Family::Bound, Family::Measure, Family::Trade, Family::Basis];
    let with_part = |reading: &Reading, figure: &Stated| {
        format!("{} {}", reading.words(figure.token.saturating_sub(1)), reading.words(figure.token))
    };
    // "rose 5%" is "rose by 5%".
    let part = |reading: &Reading, figure: &Stated| {
        let before = figure.token.checked_sub(1).and_then(|at| reading.tokens[at].concept);
        figure.part.or(before.filter(|concept| concept.family() == Family::Direction).map(|_| Part::By))
    };
    let other_part = part(claim, figure).zip(part(source, stated)).is_some_and(|(mine, theirs)| mine != theirs)
        && [(claim, figure), (source, stated)].iter().all(|(reading, figure)| {
            reading.concept(figure, Family::Direction).is_some()
                || reading.figures.iter().any(|other| other.part == Some(Part::From))
        });
    (families.into_iter().find_map(|family| concept_difference(claim, figure, source, stated, family)))
        .or_else(|| date_difference(claim, figure, source, stated))
        .or_else(|| other_part.then(|| Objection::Differs(with_part(claim, figure), with_part(source, stated))))
}

/// A source often gives the year once, or only in its title or its date, and the rest of a date where it is needed.
fn date_is_implied(claimed: &Quantity, passage: &Passage) -> bool {
    let Quantity::Date(date) = *claimed else { return false };
    let given = || {
        passage
            .sentences
            .iter()
            .chain([&passage.about])
            .flat_map(|reading| reading.figures.iter().map(|figure| &figure.quantity).chain(&reading.dates_above))
    };
    let has_year = date.year == 0 || (passage.mentions)(Token::code(&date.year.to_string()));
    let rest = crate::facts::Date { year: 0, ..date };
    let has_rest = rest == Default::default()
        || given().any(|other| Quantity::Date(rest).follows_from(other) && claimed.overlaps(other));
    given().any(|other| claimed.follows_from(other)) || (has_year && has_rest)
}

/// Compares a clause of the claim with the clauses of the source that are worded most like it.
fn check_clause(claim: &Reading, clause: usize, passage: &Passage) -> Result<(), (Objection, usize)> {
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
                    Objection::Differs(word_for(claim, concept), word_for(source, other))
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

/// Whether the closest sentence says the claim's words with another name in the place of the claim's.
fn has_other_subject(claim: &Reading, passage: &Passage) -> bool {
    let source = passage.sentences[0];
    let spoken = |reading: &'_ Reading| -> Vec<Token> {
        reading.tokens.iter().filter(|token| token.class != Class::Filler).copied().collect()
    };
    let (mine, theirs) = (spoken(claim), spoken(source));
    swaps_name(&mine, &theirs, claim, passage) || swaps_han_subject(&mine, &theirs, claim, passage)
}

fn swaps_name(mine: &[Token], theirs: &[Token], claim: &Reading, passage: &Passage) -> bool {
    let source = passage.sentences[0];
    let neighbours = |tokens: &[Token], at: usize| {
        let other = |token: &&Token| token.class != Class::Name;
        let term = |token: &Token| (token.class != Class::Break).then(|| token.term());
        (tokens[..at].iter().rev().find(other).and_then(term), tokens[at..].iter().find(other).and_then(term))
    };
    let is_name = |token: &Token| token.class == Class::Name && token.concept.is_none();
    let strangers: Vec<usize> = (0..theirs.len())
        .filter(|&at| is_name(&theirs[at]) && claim.terms.binary_search(&theirs[at].term()).is_err())
        .take(16)
        .collect();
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
                same_place
                    && !(name.len() > 5 && source.text.to_lowercase().replace(' ', "").contains(&name.to_lowercase()))
                    && !is_initials(name, their_name)
                    && !is_initials(their_name, name)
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
    if !has_amount
        && (subject.len() != their_subject.len()
            || subject.len() != at
            || !(is_one_clause || !claim.figures.is_empty()))
    {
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
