//! Differences, growth rates, sums and shares, worked out from entries.

use crate::facts::{Amount, Date, Dimension, Unit};
use crate::lang::classes::{Class, Marker};
use crate::support::figures::{Agreement, agreement};
use crate::support::reading::Kind;

use super::Reckoning;
use super::entries::Entry;

/// A value that follows from entries, and the sum that shows it.
pub struct Derivation<'a, 's> {
    pub value: Amount,
    pub entries: Vec<&'a Entry<'a, 's>>,
    pub sum: String,
}

impl<'a, 's> Reckoning<'a, 's> {
    /// The later and the earlier entry of a change, or the two sides of a comparison.
    pub(super) fn compared(&self, word: usize) -> Vec<(&'a Entry<'a, 's>, &'a Entry<'a, 's>)> {
        let (reading, period) = (self.reading(), self.period(word));
        let is_base = |at: &usize| matches!(reading.marker(*at), Marker::Than | Marker::From);
        let base = self.words.clone().filter(is_base).find_map(|at| reading.date(at));
        let (rival, label): (Vec<usize>, Vec<usize>) = self.label.iter().partition(|at| is_base(at));
        let later = self.levels(&label, &label);
        let earlier = if rival.is_empty() { later.clone() } else { self.levels(&rival, &self.label) };
        let is_sequential = self.find(|word| word.is_basis() && !word.is_year_on_year()).is_some();
        let precedes = |old: &Entry, new: &Entry| match (base, new.period, old.period) {
            _ if !rival.is_empty() => old.period == new.period && old.label.len() == new.label.len(),
            (Some(_), ..) => old.is_for(base),
            (None, Some(new), Some(old)) if old != new => {
                let a_year_before = Date { year: new.year.wrapping_sub(1), ..new };
                if is_sequential { old == new.previous() && old != a_year_before } else { old == a_year_before }
            }
            _ if is_sequential || old.excerpt.sentence != new.excerpt.sentence => false,
            _ => {
                (old.has_class(Class::PreviousPeriod) && !new.has_class(Class::PreviousPeriod))
                    || (old.reading().marker(old.word) == Marker::From && new.reading().marker(new.word) == Marker::To)
            }
        };
        // With no period of its own, a change is the latest one.
        let latest = later.iter().filter_map(|entry| entry.period).max_by_key(Date::order);
        let pairs = later
            .iter()
            .filter(|new| new.is_for(period.or(latest)))
            .flat_map(|&new| earlier.iter().map(move |&old| (new, old)));
        pairs.filter(|(new, old)| !std::ptr::eq(*new, *old) && precedes(old, new)).collect()
    }

    pub(super) fn changes(&self, word: usize, claimed: &Amount, direction: f64) -> Vec<Derivation<'a, 's>> {
        let derive = |(new, old): (&'a Entry<'a, 's>, &'a Entry<'a, 's>)| {
            let before = old.amount.value_as(&new.amount)?;
            let (difference, [a, b]) = (new.amount.value - before, [new.wording(), old.wording()]);
            let is_share = new.amount.unit == Unit::PERCENT;
            let (value, unit, sum) = match claimed.unit.dimension() {
                Dimension::Points if is_share => {
                    (difference, Unit::POINTS, format!("{a} − {b} = {} points", shown(difference)))
                }
                Dimension::Ratio if before > 0.0 => {
                    let growth = 100.0 * difference / before;
                    (growth, Unit::PERCENT, format!("({a} − {b}) / {b} = {}%", shown(growth)))
                }
                _ if claimed.unit == Unit::TIMES || is_share => return None,
                _ => (difference, new.amount.unit, format!("{a} − {b} = {}", shown(difference))),
            };
            Some(Derivation { value: Amount::exactly(direction * value, 0.0, unit), entries: vec![new, old], sum })
        };
        self.compared(word).into_iter().filter_map(derive).collect()
    }

    /// Whether levels that the claim says "rose to" or "fell from" did move that way.
    pub(super) fn has_moved(&self, moved: usize, own: &[usize]) -> bool {
        let direction = self.reading().words[moved].direction().unwrap_or(0.0);
        let is_claimed = |entry: &Entry, marker: Marker| {
            let mut ends = own.iter().filter(|&&word| self.reading().marker(word) == marker);
            ends.all(|&word| agreement(self.reading(), word, entry.excerpt, entry.word) == Agreement::Follows)
        };
        self.compared(own.iter().copied().find(|&word| self.reading().marker(word) != Marker::From).unwrap_or(own[0]))
            .into_iter()
            .any(|(new, old)| {
                is_claimed(new, Marker::To)
                    && is_claimed(old, Marker::From)
                    && old
                        .amount
                        .value_as(&new.amount)
                        .is_some_and(|before| direction * (new.amount.value - before) > 0.0)
            })
    }

    /// The total of the items, or the periods, that the clause lists.
    pub(super) fn sums(&self, word: usize) -> Vec<Derivation<'a, 's>> {
        let reading = self.reading();
        let dates: Vec<Date> = self.words.clone().filter_map(|at| reading.date(at)).collect();
        let mut parts: Vec<&Entry> = Vec::new();
        if dates.len() > 1 {
            let levels = self.levels(&self.label, &self.label);
            parts.extend(dates.iter().filter_map(|&date| levels.iter().find(|entry| entry.is_for(Some(date)))));
        } else {
            for &item in &self.label {
                let found = self.levels(&[item], &self.label).into_iter().find(|entry| {
                    entry.is_for(self.period(word)) && parts.first().is_none_or(|first| first.period == entry.period)
                });
                parts.extend(found.filter(|&entry| !parts.iter().any(|&part| std::ptr::eq(part, entry))));
            }
        }
        let is_covered = |&item: &usize| {
            parts.iter().any(|part| self.label.iter().any(|&own| part.has_label(self.claim, &[own, item], &self.label)))
        };
        if parts.len() < dates.len().max(2) || !self.label.iter().all(is_covered) {
            return Vec::new();
        }
        let total: Option<f64> = parts.iter().map(|part| part.amount.value_as(&parts[0].amount)).sum();
        let derive = |total: f64| Derivation {
            value: Amount::exactly(total, 0.0, parts[0].amount.unit),
            sum: format!(
                "{} = {}",
                parts.iter().map(|part| part.wording()).collect::<Vec<_>>().join(" + "),
                shown(total)
            ),
            entries: parts.clone(),
        };
        total.map(derive).into_iter().collect()
    }

    /// "A was 15% of B", or A占B的15%.
    pub(super) fn shares(&self, word: usize) -> Vec<Derivation<'a, 's>> {
        let cue = self.find(|word| word.class == Class::Share).unwrap_or(word);
        let (part, whole): (Vec<usize>, Vec<usize>) = self.label.iter().partition(|&&at| at < cue);
        let is_owner = |at: &usize| self.reading().words[*at].kind == Kind::Name;
        let with_owner: Vec<usize> = part.iter().copied().filter(is_owner).chain(whole.iter().copied()).collect();
        let (parts, wholes) = (self.levels(&part, &self.label), self.levels(&whole, &with_owner));
        let pairs = parts
            .iter()
            .filter(|part| part.is_for(self.period(word)))
            .flat_map(|&part| wholes.iter().map(move |&whole| (part, whole)));
        let derive = |(part, whole): (&'a Entry<'a, 's>, &'a Entry<'a, 's>)| {
            let share = 100.0 * part.amount.value_as(&whole.amount)? / whole.amount.value;
            let is_pair = part.period == whole.period
                && !std::ptr::eq(part, whole)
                && whole.amount.unit != Unit::PERCENT
                && share.is_finite();
            let sum = format!("{} / {} = {}%", part.wording(), whole.wording(), shown(share));
            is_pair.then(|| Derivation {
                value: Amount::exactly(share, 0.0, Unit::PERCENT),
                entries: vec![part, whole],
                sum,
            })
        };
        pairs.filter_map(derive).collect()
    }
}

/// To two decimal places, without trailing zeros.
pub fn shown(value: f64) -> String {
    format!("{value:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
