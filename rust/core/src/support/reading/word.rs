//! The parts of a reading.

use std::ops::{BitOr, Range};

use super::vocabulary::{is_synonym, key_of, synonyms};
use crate::compare::{Concept, Family, Quantity, concept_of};
use crate::lang::classes::{Bound, Class, Governor, Marker};
use crate::lang::en::lexicon::{self, lemma};
use crate::lang::{en, zh};
use crate::text::Span;
use crate::text::lexicon::word_key;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Noun,
    Name,
    Pronoun,
    Adjective,
    Verb,
    Adverb,
    Amount,
    Date,
    /// A modal, a negation, or a preposition that has a meaning of its own.
    Operator,
}

/// What parts a word from the one before, weakest first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    #[default]
    None,
    /// "and", "or" or 、 between items.
    List,
    Comma,
    Relative,
    /// The "that" of "said that", written or not.
    Complement,
    Conjunction,
    Stop,
}

/// The function words and punctuation between a word and the one before.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Link {
    pub pause: Pause,
    pub marker: Marker,
    pub be: bool,
    /// The "be" is "was" or "were".
    pub past: bool,
    /// It is "is" or "are".
    pub present: bool,
    pub have: bool,
    pub article: bool,
    pub possessive: bool,
    pub and: bool,
    pub or: bool,
    pub such_as: bool,
    /// By a hyphen, or as characters of one unknown word.
    pub joined: bool,
    pub colon: bool,
    /// A space between Chinese words, which in scraped text mostly parts a label or a headline from what follows.
    pub spaced: bool,
}

impl Link {
    pub fn is_copula(&self) -> bool {
        self.be || self.have
    }

    /// Whether nothing but a possessive stands between the two words.
    pub fn is_bare(&self) -> bool {
        self.pause == Pause::None && self.marker == Marker::None && !self.is_copula() && !self.article
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Governors(u16);

impl Governors {
    pub fn of(governor: Governor) -> Self {
        Self(1 << governor as u16)
    }

    pub fn has(self, governor: Governor) -> bool {
        self.0 & Self::of(governor).0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOr for Governors {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Word {
    pub start: u32,
    pub end: u32,
    /// The same for every inflection.
    pub key: u64,
    pub kind: Kind,
    pub class: Class,
    pub link: Link,
    pub concept: Option<Concept>,
    pub figure: Option<u16>,
    pub is_passive: bool,
    pub is_superlative: bool,
    /// A Chinese noun that can also be a verb, such as 融合.
    pub is_verbal: bool,
    pub is_asked: bool,
    /// In brackets.
    pub is_aside: bool,
    /// The first word of its phrase, and of its stretch between pauses.
    pub phrase: u16,
    pub segment: u16,
    pub clause: u16,
    pub governors: Governors,
}

impl Word {
    pub fn span(&self) -> Span {
        self.start as usize..self.end as usize
    }

    pub fn is_nominal(&self) -> bool {
        matches!(self.kind, Kind::Noun | Kind::Name | Kind::Pronoun)
    }

    pub fn is_anaphor(&self) -> bool {
        matches!(self.class, Class::Pronoun | Class::Anaphor)
    }

    /// "He" or "she", which stands for a name.
    pub fn is_personal(&self) -> bool {
        self.kind == Kind::Pronoun
            && en::PERSONAL_PRONOUNS
                .split(' ')
                .chain(zh::PERSONAL_PRONOUNS.split(' '))
                .any(|word| key_of(word) == self.key)
    }

    /// Whether it says what a change is measured against: 同比 or 环比.
    pub fn is_basis(&self) -> bool {
        self.concept.is_some_and(|concept| concept.family() == Family::Basis)
    }

    /// 同比 or "year-on-year", which a change is when nothing else is said.
    pub fn is_year_on_year(&self) -> bool {
        is_synonym(self.key, key_of(zh::YEAR_ON_YEAR))
    }

    /// Whether it makes the amount beside it a negative one: a fall, or a loss.
    pub fn is_negative(&self) -> bool {
        self.concept == Some(Concept::DOWN) || self.concept == concept_of("loss")
    }

    pub fn governor(&self) -> Option<Governor> {
        match self.class {
            Class::Governor(governor) => Some(governor),
            _ => None,
        }
    }

    /// 1 for a word of rising, and -1 for one of falling.
    pub fn direction(&self) -> Option<f64> {
        let concept = self.concept.filter(|concept| concept.family() == Family::Direction)?;
        Some(if concept == Concept::DOWN { -1.0 } else { 1.0 })
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Figure {
    pub quantity: Quantity,
    pub bound: Bound,
    /// Whether its currency is only a bare `$` or `¥`.
    pub is_open: bool,
}

/// One predicate, with all that attaches to it.
#[derive(Debug, Clone, Default)]
pub struct Clause {
    pub words: Range<usize>,
    /// Its own subject, or the one that it takes over from an earlier clause. Empty when it has none.
    pub subject: Range<usize>,
    /// The first word of its predicate.
    pub predicate: Option<usize>,
}

/// The part that a noun plays in what its verb does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Agent,
    Patient,
    Other,
}

/// The keys of the words that can bear out a claim's `word`. A name has no synonyms but those that are listed.
pub fn alternatives(word: &Word, written: &str) -> impl Iterator<Item = u64> {
    let listed = synonyms(word.key).iter().copied();
    let is_open_class = matches!(word.class, Class::Content | Class::Droppable | Class::Reporting | Class::Change);
    let is_place = || lemma(written, word_key(written)).parts.usual == b'N' || lexicon::related(word.key).count() == 1;
    let has_related = is_open_class && (word.kind != Kind::Name || is_place());
    listed.chain(has_related.then(|| lexicon::related(word.key)).into_iter().flatten())
}

pub fn opposites(word: &Word) -> impl Iterator<Item = u64> {
    lexicon::opposites(word.key)
}
