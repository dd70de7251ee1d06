//! One budget spent over all the documents of a section. Offsets here count characters.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::Ranked;

/// With a tokenizer, measuring is the cost, and after this many misses in a row the budget is as good as spent.
const MAX_MISSES: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Channel {
    Coverage,
    /// Picked by the query.
    Key,
}

/// What the caller charges for text.
pub trait Prices {
    type Error;

    fn text(&self, document: usize, span: &Range<usize>) -> Result<i64, Self::Error>;

    /// What is rendered before a document's first passage. Asked only under a `total`.
    fn headers(&self, document: usize) -> Result<i64, Self::Error>;
}

pub struct Budget {
    pub all: i64,
    pub per_document: i64,
    /// For the passages with their bullets and headers.
    pub total: Option<i64>,
    /// The prices of a line break, and of one with a bullet.
    pub joint: i64,
    pub bullet: i64,
    /// Whether a text's price is its length, and so known without asking.
    pub is_in_characters: bool,
}

/// What is shown of one document in one channel.
#[derive(Default, Clone, Copy)]
struct Place {
    is_used: bool,
    has_context: bool,
}

struct Section<'a, P> {
    budget: Budget,
    prices: &'a P,
    room: Vec<i64>,
    held: Vec<i64>,
    places: Vec<[Place; 2]>,
    groups: FxHashSet<usize>,
    /// By document and offset: the starts and ends of what is shown, and the channel of what starts there.
    edges: FxHashSet<(usize, Channel, usize)>,
    shown: FxHashMap<(usize, usize), Channel>,
    chosen: Vec<(Ranked, Channel)>,
}

/// Takes each of `key` and then of `coverage` that fits. `relevance` has an item for each document.
pub fn spend<P: Prices>(
    budget: Budget,
    prices: &P,
    [key, coverage]: [&[Ranked]; 2],
    relevance: &[f32],
) -> Result<Vec<(Ranked, Channel)>, P::Error> {
    let (count, (groups, edges, shown, chosen)) = (relevance.len(), Default::default());
    let (room, held, places) = (vec![budget.per_document; count], vec![0; count], vec![Default::default(); count]);
    let mut section = Section { budget, prices, room, held, places, groups, edges, shown, chosen };
    section.take(key, Channel::Key)?;
    // Under a total, a header for every document would cost more than its facts.
    if section.budget.total.is_none() {
        let has_subject = relevance.iter().any(|&share| share > 0.0);
        section.hold_room(coverage.iter().filter(|one| !has_subject || relevance[one.document] > 0.0))?;
    }
    section.take(coverage, Channel::Coverage)?;
    Ok(section.chosen)
}

/// The last pick of each of `documents`, or else the last hundredth of all, which keeps the rounds few.
pub fn drop_last(chosen: &mut Vec<(Ranked, Channel)>, documents: &[usize]) {
    let mut documents: FxHashSet<usize> = documents.iter().copied().collect();
    if documents.is_empty() {
        return chosen.truncate(chosen.len() * 99 / 100);
    }
    chosen.reverse();
    chosen.retain(|(one, _)| !documents.remove(&one.document));
    chosen.reverse();
}

impl<P: Prices> Section<'_, P> {
    /// Sets aside the price of each document's cheapest candidate, so that a rich one cannot silence it.
    fn hold_room<'r>(&mut self, candidates: impl Iterator<Item = &'r Ranked> + Clone) -> Result<(), P::Error> {
        let mut members = FxHashMap::<usize, u32>::default();
        candidates.clone().for_each(|one| *members.entry(one.group).or_default() += 1);
        let size = |one: &Ranked| one.span.len() + one.needs.iter().map(Range::len).sum::<usize>();
        let mut shortest: Vec<Option<&Ranked>> = vec![None; self.room.len()];
        for one in candidates.filter(|one| members[&one.group] == 1) {
            let best = &mut shortest[one.document];
            *best = best.filter(|best| size(best) <= size(one)).or(Some(one));
        }
        let mut shortest: Vec<&Ranked> = shortest.into_iter().flatten().collect();
        shortest.sort_by_key(|one| size(one));
        let mut misses = 0;
        for one in shortest {
            if misses > MAX_MISSES || self.places[one.document][Channel::Key as usize].is_used {
                continue;
            }
            let cost = self.cost(one, Channel::Coverage)?;
            if cost <= self.budget.all.min(self.room[one.document]) {
                self.held[one.document] = cost;
                self.budget.all -= cost;
            } else {
                misses += 1;
            }
        }
        Ok(())
    }

    fn take(&mut self, candidates: &[Ranked], channel: Channel) -> Result<(), P::Error> {
        let mut misses = 0;
        for one @ Ranked { document, span, group, needs, .. } in candidates {
            let (document, held) = (*document, self.held[*document]);
            let room = self.room[document].min(self.budget.all + held);
            let is_hopeless =
                if self.budget.is_in_characters { span.len() as i64 > room } else { misses > MAX_MISSES && held == 0 };
            if is_hopeless || self.groups.contains(group) || self.shown.contains_key(&(document, span.start)) {
                continue;
            }
            let (cost, place) = (self.cost(one, channel)?, &mut self.places[document][channel as usize]);
            let needs_headers = cost <= room && self.budget.total.is_some() && !place.is_used;
            let added = cost + self.budget.bullet + if needs_headers { self.prices.headers(document)? } else { 0 };
            if cost > room || self.budget.total.is_some_and(|total| added > total) {
                misses += 1;
                continue;
            }
            misses = 0;
            *place = Place { is_used: true, has_context: place.has_context || !needs.is_empty() };
            self.budget.all += std::mem::take(&mut self.held[document]) - cost;
            self.budget.total = self.budget.total.map(|total| total - added);
            self.room[document] -= cost;
            self.groups.insert(*group);
            for span in needs.iter().chain([span]) {
                self.edges.extend([(document, channel, span.start), (document, channel, span.end)]);
                self.shown.insert((document, span.start), channel);
            }
            self.chosen.push((one.clone(), channel));
        }
        Ok(())
    }

    /// The space between it and a neighbour comes along, and the line break after its context.
    fn cost(&self, Ranked { document, span, needs, .. }: &Ranked, channel: Channel) -> Result<i64, P::Error> {
        let (own, place) = (self.prices.text(*document, span)?, self.places[*document][channel as usize]);
        let joint = self.budget.joint;
        if needs.is_empty() && !place.has_context {
            let touches = |at: usize| i64::from(self.edges.contains(&(*document, channel, at)));
            return Ok(own + joint * (touches(span.start.wrapping_sub(1)) + touches(span.end + 1)));
        }
        let mut unpaid = needs.iter().filter(|span| self.shown.get(&(*document, span.start)) != Some(&channel));
        unpaid.try_fold(own + joint * i64::from(place.is_used), |sum, span| {
            Ok(sum + self.prices.text(*document, span)? + joint)
        })
    }
}
