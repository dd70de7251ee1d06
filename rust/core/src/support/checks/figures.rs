//! Whether the passage gives a figure of the claim, and says of it what the claim does.

use super::{Objection, Passage};
use crate::compare::{Concept, Family, Quantity, Token};
use crate::support::reading::{Part, Reading, Stated};
use crate::support::terms::share;

/// A rival figure must fit the claim's wording this well, and this much better than any that agrees.
const RIVAL_FIT: f32 = 0.6;
const RIVAL_MARGIN: f32 = 0.2;
/// How much of a fit comes from the whole sentence, rather than from the words beside the figure.
const SENTENCE_WEIGHT: f32 = 0.35;
/// Added to the fit of a figure that stands between the same two tokens as the claim's.
const SAME_SLOT: f32 = 0.3;

/// The position of the sentence that gives an amount, or the objection.
pub fn check(claim: &Reading, figure: &Stated, passage: &Passage) -> Result<Option<usize>, (Objection, usize)> {
    let claimed = claim.words(figure.token);
    let is_date = matches!(figure.quantity, Quantity::Date(_));
    let wording = &claim.clauses[figure.clause].terms;
    let mut agreeing: Option<(f32, usize)> = None;
    let mut rival: Option<(f32, usize, Objection)> = None;
    for (at, source) in passage.sentences.iter().enumerate() {
        let in_sentence = passage.shares[at];
        for stated in &source.figures {
            let same_value = has_value(claim, figure, source, stated);
            let same_slot = claim.neighbours(figure) == source.neighbours(stated);
            if !same_value
                && (!(same_slot || figure.quantity.rivals(&stated.quantity))
                    || stated.quantity.follows_from(&figure.quantity))
            {
                continue;
            }
            let label = if figure.label.is_empty() || is_date { wording } else { &figure.label };
            let fit = label_fit(label, source, stated).unwrap_or(in_sentence) * (1.0 - SENTENCE_WEIGHT)
                + in_sentence * (SENTENCE_WEIGHT + if same_slot { SAME_SLOT } else { 0.0 });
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
                (false, _) if (!same_slot || is_date) && claim.figures.iter().any(is_better_claimed) => continue,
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

/// How well the claim's words for a figure fit the source's clause and, for an amount, its label there.
fn label_fit(label: &[u64], source: &Reading, stated: &Stated) -> Option<f32> {
    let in_clause = (!label.is_empty()).then(|| share(label, &source.clauses[stated.clause].terms))?;
    let has_label = matches!(stated.quantity, Quantity::Amount(_)) && !stated.label.is_empty();
    let in_label =
        if has_label { share(label, &stated.label).midpoint(share(&stated.label, label)) } else { in_clause };
    Some(0.6 * in_label + 0.4 * in_clause)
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

    let lacks =
        |tokens: &[&Token], other: &Reading| !tokens.is_empty() && tokens.iter().all(|token| !other.has(token.term()));
    let shares_no_name =
        naming(source, stated).next().is_some() && lacks(&naming(claim, figure).collect::<Vec<_>>(), source);
    shares_no_name || (lacks(&claim.mover(figure), source) && lacks(&source.mover(stated), claim))
}

/// Whether the claim and a sentence both name somebody, and nobody in common.
fn names_others(claim: &Reading, source: &Reading, about: &Reading) -> bool {
    let opens_with_name = |reading: &Reading| {
        reading.names.first().is_some_and(|name| {
            reading.figures.iter().all(|figure| {
                matches!(figure.quantity, Quantity::Date(_)) || reading.tokens[figure.token].span().start > name.start
            })
        })
    };
    [claim, source].iter().all(|reading| opens_with_name(reading) && reading.name_terms().next().is_some())
        && !claim.name_terms().any(|term| source.has(term) || about.has(term))
        && !source.name_terms().any(|term| claim.has(term))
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
    (mine != theirs && !also_there).then(|| Objection::Differs(claim.word_for(mine), source.word_for(theirs)))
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
