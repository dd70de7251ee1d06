//! Whether a source's figure bears out a claim's, given their bounds, units and currencies.

use super::passage::Excerpt;
use super::reading::{Figure, Reading};
use crate::compare::Quantity;
use crate::facts::currency::{Settlement, resolve};
use crate::facts::{Amount, Date, Dimension};
use crate::lang::classes::Bound;

/// "More than 5,000" is borne out by 5,230, but it would mislead as an account of 9,000.
const BOUND_SLACK: f64 = 0.25;

/// Best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    Follows,
    /// The value is the same, but only the source bounds it.
    DropsBound,
    /// Both could be true, but one does not show the other.
    Compatible,
    Conflicts,
    /// They measure different things.
    Unrelated,
}

pub fn agreement(claim: &Reading, word: usize, excerpt: &Excerpt, other: usize) -> Agreement {
    let (Some(own), Some(theirs)) = (claim.figure(word), excerpt.reading.figure(other)) else {
        return Agreement::Unrelated;
    };
    let (Quantity::Amount(mut claimed), Quantity::Amount(mut stated)) = (own.quantity, theirs.quantity) else {
        return match own.quantity.follows_from(&theirs.quantity) {
            true if own.bound == theirs.bound || own.bound == Bound::Approximate => Agreement::Follows,
            true => Agreement::DropsBound,
            // The text around a date may give its year.
            false if matches!(theirs.quantity, Quantity::Date(date) if date.year == 0 && excerpt.year().is_some_and(|year| own.quantity.follows_from(&Quantity::Date(Date { year, ..date })))) => {
                Agreement::Follows
            }
            false if own.quantity.overlaps(&theirs.quantity) => Agreement::Compatible,
            false if own.quantity.rivals(&theirs.quantity) => Agreement::Conflicts,
            false => Agreement::Unrelated,
        };
    };
    let mut in_doubt = false;
    let is_money = |amount: &Amount| amount.unit.dimension() == Dimension::Money;
    if own.is_open != theirs.is_open && is_money(&claimed) && is_money(&stated) {
        let (amount, settled) = match own.is_open {
            true => (&mut claimed, resolve(own_unit(own), &claim.text, Settlement::Silent)),
            false => (&mut stated, excerpt.currency(own_unit(theirs))),
        };
        amount.unit = settled.unwrap_or(amount.unit);
        in_doubt = settled.is_none();
    }
    let by_value = amounts(&claimed, own.bound, &stated, theirs.bound);
    // A bare number in prose may count anything, while a table often leaves its unit unsaid.
    in_doubt |= stated.unit.dimension() == Dimension::Bare
        && !matches!(claimed.unit.dimension(), Dimension::Bare | Dimension::Count)
        && excerpt.reading.cell.is_none();
    let has_fall = |reading: &Reading, at: usize| {
        reading.words[reading.clause(at).words.clone()].iter().any(|word| word.is_negative())
    };
    match by_value {
        Agreement::Conflicts
            if claimed.value * stated.value < 0.0 && (has_fall(claim, word) || has_fall(excerpt.reading, other)) =>
        {
            Agreement::Compatible
        }
        Agreement::Conflicts if in_doubt && claimed.value == stated.value => Agreement::Compatible,
        Agreement::Follows if in_doubt || (claimed.per != stated.per) => Agreement::Compatible,
        other => other,
    }
}

fn own_unit(figure: &Figure) -> crate::facts::Unit {
    match figure.quantity {
        Quantity::Amount(amount) => amount.unit,
        Quantity::Date(_) => crate::facts::Unit::NONE,
    }
}

pub fn amounts(claimed: &Amount, bound: Bound, stated: &Amount, stated_bound: Bound) -> Agreement {
    let Some(value) = stated.value_as(claimed) else {
        return if Quantity::Amount(*claimed).rivals(&Quantity::Amount(*stated)) {
            Agreement::Conflicts
        } else {
            Agreement::Unrelated
        };
    };
    let (is_same, is_near) = (claimed.is_rounding_of(value), claimed.is_rough_rounding_of(value));
    let (excess, slack) = (value - claimed.value, BOUND_SLACK * claimed.value.abs());
    let is_rougher = claimed.value_as(stated).is_some_and(|value| stated.is_rough_rounding_of(value));
    match (bound, stated_bound) {
        _ if bound == stated_bound && is_same => Agreement::Follows,
        (Bound::Approximate, Bound::Exact | Bound::Approximate) if is_near => Agreement::Follows,
        (Bound::Exact, Bound::Approximate) if is_same => Agreement::Follows,
        (Bound::Exact | Bound::Approximate, _) if is_same => Agreement::DropsBound,
        (Bound::Floor, Bound::Exact) if excess > 0.0 && excess <= slack && claimed.is_round() => Agreement::Follows,
        (Bound::Ceiling, Bound::Exact) if excess < 0.0 && -excess <= slack && claimed.is_round() => Agreement::Follows,
        (Bound::Floor, Bound::Ceiling) if excess <= 0.0 => Agreement::Conflicts,
        (Bound::Ceiling, Bound::Floor) if excess >= 0.0 => Agreement::Conflicts,
        (Bound::Floor, _) | (_, Bound::Ceiling) if excess >= 0.0 => Agreement::Compatible,
        (Bound::Ceiling, _) | (_, Bound::Floor) if excess <= 0.0 => Agreement::Compatible,
        (Bound::Exact | Bound::Approximate, _) if is_near || is_rougher => Agreement::Compatible,
        _ if claimed.unit.dimension() != stated.unit.dimension() => Agreement::Unrelated,
        _ => Agreement::Conflicts,
    }
}

/// Whether an amount that a source gives for `stated` is the amount for `claimed`. A quarter's is not its year's, but
/// what happened on one day happened in its year.
pub fn is_same_period(claimed: Date, stated: Date) -> bool {
    let is_same_part = Date { year: 0, ..claimed } == Date { year: 0, ..stated };
    Quantity::Date(claimed).follows_from(&Quantity::Date(stated)) && (is_same_part || stated.day > 0 || claimed.decade)
}
