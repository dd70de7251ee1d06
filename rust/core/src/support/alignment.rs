//! Places each word of a claim on its counterpart in a passage, by the Viterbi path with the fewest faults and jumps.

use super::claim::Claim;
use super::figures::{Agreement, agreement};
use super::findings::Kind as Fault;
use super::joints::{self, Pair};
use super::passage::Excerpt;
use super::reading::{Governors, Kind, Word};
use crate::compare::Quantity;
use crate::lang::classes::{Class, Governor, Marker};

/// Cells and list items can make many readings of a few sentences. Each has a bit in a `u64`.
pub const MAX_EXCERPTS: usize = 64;
/// The most counterparts that are tried for one word.
const MAX_PLACES: usize = 8;
/// How many words with a counterpart a path can pass over in one step.
const MAX_SKIP: usize = 6;

/// A fault costs a little more than a word left over, so that a stray match far away is passed over.
const FAULT: u32 = 1000;
const LEFT_OVER: u32 = 900;
/// But a word that the sentence itself has is placed even at a fault, so that the fault can be named.
const PASSED_OVER: u32 = 1500;
const GOVERNED: u32 = 200;
const LENT: u32 = 60;
const OTHER_SENTENCE: u32 = 50;
const OTHER_CLAUSE: u32 = 30;
const JUMP: u32 = 10;
const SYNONYM: u32 = 5;

/// A word of the passage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub excerpt: usize,
    pub word: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Counterpart {
    At(Place),
    /// In the surroundings of the sentence, or not needed.
    Lent,
    None,
}

pub struct Alignment<'a, 's> {
    pub claim: &'a Claim<'a>,
    pub passage: &'a [Excerpt<'s>],
    /// One for each word of the claim.
    pub counterparts: Vec<Counterpart>,
    needs: Vec<Need>,
    /// For each word, a bit for each excerpt that has it.
    excerpts: Vec<u64>,
}

/// What a word of the claim needs when it has no place, worked out once since every path asks.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Nothing,
    /// The surroundings of the sentence must supply it.
    Surroundings,
    Place,
}

#[derive(Clone, Copy)]
struct State {
    word: usize,
    place: Place,
    cost: u32,
    previous: Option<usize>,
}

impl<'a, 's> Alignment<'a, 's> {
    pub fn of(claim: &'a Claim<'a>, passage: &'a [Excerpt<'s>]) -> Self {
        let count = claim.reading.words.len();
        let mut alignment = Self {
            claim,
            passage,
            counterparts: vec![Counterpart::None; count],
            needs: Vec::new(),
            excerpts: Vec::new(),
        };
        alignment.needs = (0..count).map(|word| alignment.need(word)).collect();
        let places: Vec<Vec<Place>> = (0..count).map(|word| alignment.places(word)).collect();
        alignment.excerpts =
            places.iter().map(|places| places.iter().fold(0, |all, place| all | 1 << place.excerpt)).collect();
        let states = alignment.viterbi(&places);
        let final_cost =
            |state: &State| state.cost + alignment.skip_cost(state.word + 1..count, Some(state.place), None);
        let mut best: Option<(u32, usize)> = None;
        for (at, state) in states.iter().enumerate().rev().take(MAX_SKIP * MAX_PLACES) {
            if best.is_none_or(|(cost, _)| state.cost <= cost) {
                best = best.into_iter().chain([(final_cost(state), at)]).min();
            }
        }
        for state in std::iter::successors(best.map(|(_, at)| &states[at]), |state| Some(&states[state.previous?])) {
            alignment.counterparts[state.word] = Counterpart::At(state.place);
        }
        for word in (0..count).filter(|&word| alignment.place(word).is_none()).collect::<Vec<_>>() {
            let [before, after] = [alignment.before(word), alignment.after(word)].map(|at| alignment.place(at?));
            if alignment.is_lent(word, before, after) {
                alignment.counterparts[word] = Counterpart::Lent;
            }
        }
        alignment
    }

    pub fn place(&self, word: usize) -> Option<Place> {
        match self.counterparts[word] {
            Counterpart::At(place) => Some(place),
            _ => None,
        }
    }

    /// The nearest word before this one that has a place.
    pub fn before(&self, word: usize) -> Option<usize> {
        (0..word).rfind(|&at| self.place(at).is_some())
    }

    pub fn after(&self, word: usize) -> Option<usize> {
        (word + 1..self.counterparts.len()).find(|&at| self.place(at).is_some())
    }

    pub fn word_at(&self, place: Place) -> &'a Word {
        &self.passage[place.excerpt].reading.words[place.word]
    }

    /// Whether the word at `place` bears out one of the claim's, wherever it stands.
    pub fn matches(&self, word: usize, place: Place) -> bool {
        let (reading, other) = (&self.claim.reading, self.word_at(place));
        match (reading.words[word].figure, other.figure) {
            (Some(_), Some(_)) => {
                agreement(reading, word, &self.passage[place.excerpt], place.word) <= Agreement::DropsBound
            }
            (None, None) => self.claim.means(word, other),
            _ => false,
        }
    }

    /// The likeliest places of a word: those where a neighbour also matches, then those of the closer sentences.
    fn places(&self, word: usize) -> Vec<Place> {
        let words = &self.claim.reading.words;
        let all = || {
            let usable = self.passage.iter().enumerate().filter(|(_, excerpt)| !excerpt.reading.is_figure_cell());
            usable.flat_map(|(excerpt, theirs)| {
                theirs.reading.words.iter().enumerate().map(move |(word, other)| (Place { excerpt, word }, other))
            })
        };
        let neighbours = |place: &Place| {
            let theirs = &self.passage[place.excerpt].reading.words;
            let is_same = |step: isize| {
                let (own, other) =
                    (words.get(word.wrapping_add_signed(step)), theirs.get(place.word.wrapping_add_signed(step)));
                own.map(|word| word.key) == other.map(|word| word.key)
            };
            [-1, 1, -2, 2].into_iter().filter(|&step| is_same(step)).count()
        };
        let mut places: Vec<Place> = all()
            .filter(|(_, other)| other.key == words[word].key)
            .map(|(place, _)| place)
            .filter(|&place| self.matches(word, place))
            .collect();
        // A word that stands among the same neighbours needs no synonyms.
        if words[word].figure.is_some() || !places.iter().any(|place| neighbours(place) >= 2) {
            let (own, alternatives) = (&words[word], self.claim.alternatives(word));
            let has_others = own.figure.is_some() || own.concept.is_some() || !alternatives.is_empty();
            let may_match = |other: &Word| {
                other.key != own.key
                    && (alternatives.contains(&other.key)
                        || other.figure.and(own.figure).is_some()
                        || (other.concept.is_some() && other.concept == own.concept))
            };
            if has_others {
                places.extend(
                    all()
                        .filter(|(_, other)| may_match(other))
                        .map(|(place, _)| place)
                        .filter(|&place| self.matches(word, place)),
                );
            }
        }
        if places.len() > MAX_PLACES {
            places.sort_by_cached_key(|place| {
                (std::cmp::Reverse(neighbours(place)), place.excerpt, place.word.abs_diff(word))
            });
            places.truncate(MAX_PLACES);
        }
        places
    }

    fn viterbi(&self, places: &[Vec<Place>]) -> Vec<State> {
        let mut states: Vec<State> = Vec::new();
        // Where the states of each word that has any begin.
        let mut columns: Vec<usize> = Vec::new();
        for (word, places) in places.iter().enumerate() {
            let (first, end) =
                (columns[columns.len().saturating_sub(MAX_SKIP)..].first().copied().unwrap_or(0), states.len());
            for &place in places {
                let mut best = State { word, place, cost: u32::MAX, previous: None };
                for (at, earlier) in states[first..end].iter().enumerate().rev() {
                    let skipped = earlier.word + 1..word;
                    if earlier.cost + LENT * skipped.len() as u32 >= best.cost {
                        continue;
                    }
                    let cost = earlier.cost + self.step_cost(earlier, word, place);
                    if cost < best.cost {
                        let cost = cost + self.skip_cost(skipped, Some(earlier.place), Some(place));
                        best = if cost < best.cost { State { cost, previous: Some(first + at), ..best } } else { best };
                    }
                }
                if LENT * (word as u32) < best.cost && columns.len() <= MAX_SKIP {
                    let cost = self.skip_cost(0..word, None, Some(place));
                    best = if cost < best.cost { State { cost, previous: None, ..best } } else { best };
                }
                states.push(State { cost: best.cost + self.place_cost(word, place), ..best });
            }
            if states.len() > end {
                columns.push(end);
            }
        }
        states
    }

    fn place_cost(&self, word: usize, place: Place) -> u32 {
        let is_synonym = self.claim.reading.words[word].key != self.word_at(place).key;
        SYNONYM * u32::from(is_synonym)
            + GOVERNED * u32::from(!self.dropped_governors(word, place).is_empty())
            + GOVERNED * u32::from(!self.markers_agree(word, place))
    }

    fn step_cost(&self, earlier: &State, word: usize, place: Place) -> u32 {
        let (from, fault) =
            (earlier.place, FAULT * u32::from(self.joint(earlier.word, earlier.place, word, place).is_some()));
        fault
            + match place.word.wrapping_sub(from.word) {
                _ if from.excerpt != place.excerpt => OTHER_SENTENCE,
                1 => 0,
                _ if self.word_at(from).clause != self.word_at(place).clause => OTHER_CLAUSE,
                _ => JUMP + place.word.abs_diff(from.word).min(JUMP as usize) as u32,
            }
    }

    fn skip_cost(&self, words: std::ops::Range<usize>, before: Option<Place>, after: Option<Place>) -> u32 {
        let near = [before, after].into_iter().flatten().fold(0, |near, place| near | 1 << place.excerpt);
        let cost = |word: usize| match self.excerpts[word] & near {
            _ if self.is_lent(word, before, after) => LENT,
            0 => LEFT_OVER,
            _ => PASSED_OVER,
        };
        words.map(cost).sum()
    }

    /// The fault, if any, of giving two words of the claim these places.
    pub fn joint(&self, left: usize, from: Place, right: usize, to: Place) -> Option<Fault> {
        let claim = Pair { reading: &self.claim.reading, left, right };
        if from.excerpt == to.excerpt {
            joints::judge(claim, Pair { reading: self.passage[to.excerpt].reading, left: from.word, right: to.word })
        } else {
            (!joints::is_free(claim)).then_some(Fault::Spliced)
        }
    }

    /// What governs a word in the source and not in the claim.
    pub fn dropped_governors(&self, word: usize, place: Place) -> Governors {
        let (reading, theirs) = (&self.claim.reading, self.word_at(place).governors);
        let own = &reading.words[word];
        if theirs.is_empty() || own.kind == Kind::Operator {
            return Governors::default();
        }
        // A subject or a date can stand on either side of what governs its clause.
        let clause = reading.clause(word);
        let in_clause = reading.words[clause.words.clone()].iter().fold(own.governors, |all, word| {
            all | word.governors | word.governor().map_or_else(Governors::default, Governors::of)
        });
        let precedes = clause.predicate.is_none_or(|predicate| word < predicate) || own.kind == Kind::Date;
        let kept =
            if precedes { in_clause } else { own.governors | in_clause.without(Governors::of(Governor::Negation)) };
        let weaker = if kept.has(Governor::Hedge) { Governors::of(Governor::Ability) } else { Governors::default() };
        let is_may = kept.has(Governor::Ability)
            && reading.text.is_ascii()
            && self.passage[place.excerpt]
                .reading
                .words
                .iter()
                .all(|other| other.governor() != Some(Governor::Hedge) || other.kind == Kind::Operator);
        theirs.without(kept | weaker | if is_may { Governors::of(Governor::Hedge) } else { Governors::default() })
    }

    /// Whether the preposition that leads a word's phrase gives it the same part on both sides.
    pub fn markers_agree(&self, word: usize, place: Place) -> bool {
        let (own, theirs) = (&self.claim.reading, self.passage[place.excerpt].reading);
        let is_head = |reading: &super::reading::Reading, at: usize| {
            reading.phrase(at).end == at + 1 || reading.words[at].figure.is_some()
        };
        let markers: (Marker, Marker) = (own.marker(word), theirs.marker(place.word));
        markers.0 == markers.1
            || !is_head(own, word)
            || !is_head(theirs, place.word)
            || joints::markers_agree(&own.words[word], markers.0, markers.1)
    }

    fn need(&self, word: usize) -> Need {
        let reading = &self.claim.reading;
        let own = &reading.words[word];
        let is_bare_anaphor = own.class == Class::Anaphor
            && ((self.opens_clause(word) && reading.phrase(word).len() == 1) || word == 0 || self.follows_name(word));
        // What surrounds a sentence says whom or what it is about, and when, and nothing of what it says of them.
        let is_topic = match own.kind {
            Kind::Date => matches!(reading.marker(word), Marker::None | Marker::In | Marker::Of | Marker::For),
            Kind::Name if matches!(reading.marker(word), Marker::In | Marker::Of | Marker::For) => true,
            Kind::Name | Kind::Noun | Kind::Adjective if reading.clause(word).subject.contains(&word) => true,
            _ => own.is_basis(),
        };
        match own.class {
            Class::Weakening | Class::Partitive | Class::Pronoun | Class::Governor(Governor::Ability) => Need::Nothing,
            _ if is_bare_anaphor || self.is_part_of_name(word) => Need::Nothing,
            _ if is_topic => Need::Surroundings,
            _ => Need::Place,
        }
    }

    fn opens_clause(&self, word: usize) -> bool {
        self.claim.reading.clause(word).predicate.is_some_and(|predicate| word < predicate)
    }

    /// Whether a word needs no place of its own, between neighbours that have these.
    #[inline]
    fn is_lent(&self, word: usize, before: Option<Place>, after: Option<Place>) -> bool {
        match self.needs[word] {
            Need::Nothing => true,
            Need::Place => false,
            Need::Surroundings => {
                let anchor = if self.opens_clause(word) { after.or(before) } else { before.or(after) };
                anchor.is_some_and(|anchor| self.lends(word, anchor))
            }
        }
    }

    fn follows_name(&self, word: usize) -> bool {
        let words = &self.claim.reading.words;
        word > 0 && words[word - 1].kind == Kind::Name && words[word - 1].phrase == words[word].phrase
    }

    /// Whether the passage has a word just before the name that follows it in the claim: "singer Lionel Richie".
    fn is_part_of_name(&self, word: usize) -> bool {
        let reading = &self.claim.reading;
        let (own, end) = (&reading.words[word], reading.phrase(word).end);
        let is_title =
            word + 1 < end && reading.words[end - 1].kind == Kind::Name && !reading.words[word + 1].link.possessive;
        is_title
            && self.passage.iter().flat_map(|excerpt| excerpt.reading.words.windows(end - word)).any(|theirs| {
                theirs[0].key == own.key
                    && theirs[0].phrase == theirs[theirs.len() - 1].phrase
                    && theirs.iter().zip(&reading.words[word..end]).all(|(a, b)| a.key == b.key)
            })
    }

    /// Whether the surroundings of the word at `anchor` supply one of the claim's words.
    pub fn lends(&self, word: usize, anchor: Place) -> bool {
        let (claim, excerpt) = (self.claim, &self.passage[anchor.excerpt]);
        let (own, reading) = (&claim.reading.words[word], excerpt.reading);
        if let Some(date) = claim.reading.date(word) {
            let follows = |period| Quantity::Date(date).follows_from(&Quantity::Date(period));
            return excerpt.period(anchor.word).is_some_and(follows);
        } else if own.is_basis() {
            let stated = reading.words[..anchor.word].iter().rfind(|word| word.is_basis());
            return stated.or_else(|| excerpt.surroundings().basis).is_some_and(|basis| basis.key == own.key);
        }
        // A word that the clause itself has, in another place, is not one that it leaves unsaid.
        if reading.words[reading.clause(anchor.word).words.clone()].iter().any(|other| other.key == own.key) {
            return false;
        }
        let has = |words: std::slice::Iter<Word>| {
            words.into_iter().any(|other| other.figure.is_none() && claim.means(word, other))
        };
        let has_name = |words: std::slice::Iter<Word>| words.into_iter().any(|word| word.kind == Kind::Name);
        let subjects = reading.clauses[..=usize::from(self.word_at(anchor).clause)].iter().rev();
        for subject in subjects.map(|clause| &reading.words[clause.subject.clone()]).skip(1) {
            if has(subject.iter()) || has_name(subject.iter()) {
                return has(subject.iter());
            }
        }
        excerpt.surroundings().have(own.kind == Kind::Name, |other| other.figure.is_none() && claim.means(word, other))
    }
}
