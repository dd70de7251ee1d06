//! Our tree, as Servo's `selectors` crate needs to see it.

use std::cell::Cell;
use std::fmt;

use cssparser::{ParseError, ToCss};
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::matching::{ElementSelectorFlags, MatchingContext};
use selectors::parser::{Component, ParseRelative, SelectorParseErrorKind};
use selectors::{OpaqueElement, SelectorImpl};

use super::tree::{Id, Tree};
use crate::text::lexicon::word_key;

pub type Selector = selectors::parser::Selector<Html>;
pub type SelectorList = selectors::SelectorList<Html>;

/// The crate matches by recursion, a level for each part.
const MAX_SELECTOR_PARTS: usize = 64;
const MAX_BRACKETS: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Html;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Name(Box<str>);

/// A pseudo-class or a pseudo-element. None holds of a page that nobody has touched, but for these two.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum State {
    Checked,
    Link,
    Other,
}

impl SelectorImpl for Html {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = Name;
    type BorrowedLocalName = Name;
    type NonTSPseudoClass = State;
    type PseudoElement = State;
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl precomputed_hash::PrecomputedHash for Name {
    fn precomputed_hash(&self) -> u32 {
        word_key(&self.0) as u32
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl ToCss for State {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        write!(out, ":{self:?}")
    }
}

impl selectors::parser::PseudoElement for State {}

impl selectors::parser::NonTSPseudoClass for State {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

impl<'i> selectors::Parser<'i> for Html {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<State, ParseError<Self::Error>> {
        Ok(cssparser::match_ignore_ascii_case! { name,
            "checked" => State::Checked,
            "link" | "any-link" => State::Link,
            _ => State::Other,
        })
    }

    fn parse_pseudo_element(&self, _: &str) -> Result<State, ParseError<Self::Error>> {
        Ok(State::Other)
    }
}

/// The selectors of a rule, which may be nested in a `parent`. One that cannot be read is left out.
pub fn parse(source: &str, parent: Option<&SelectorList>) -> Vec<Selector> {
    let relative = if parent.is_some() { ParseRelative::ForNesting } else { ParseRelative::No };
    let lists = cssparser::Parser::new(source).parse_comma_separated_ignoring_errors(|parser| {
        let start = parser.state();
        while parser.next().is_ok() {}
        let is_shallow = parser.slice_from(start.position()).matches(['(', '&']).count() <= MAX_BRACKETS;
        parser.reset(&start);
        SelectorList::parse(&Html, &mut *parser, relative).map(|list| is_shallow.then_some(list))
    });
    let selectors = lists.iter().flatten().flat_map(SelectorList::slice);
    let usable = selectors.filter(|selector| selector.len() <= MAX_SELECTOR_PARTS && !selector.has_pseudo_element());
    usable.map(|one| parent.map_or_else(|| one.clone(), |parent| one.replace_parent_selector(parent))).collect()
}

/// The key of a name that every matching element has: an id or a class if possible.
pub fn key(selector: &Selector) -> u64 {
    let names = selector.iter().filter_map(|part| match part {
        Component::ID(name) | Component::Class(name) => Some((0, name)),
        Component::AttributeInNoNamespaceExists { local_name, .. }
        | Component::AttributeInNoNamespace { local_name, .. } => Some((1, local_name)),
        Component::LocalName(name) => Some((2, &name.lower_name)),
        _ => None,
    });
    word_key(names.min_by_key(|(rank, _)| *rank).map_or("*", |(_, name)| &name.0))
}

/// A Bloom filter of the classes and ids of an element's ancestors, which rules out most selectors in one step.
#[derive(Clone, Copy, Default)]
pub struct Ancestry([u64; 4]);

impl Ancestry {
    pub fn with(mut self, key: u64) -> Self {
        self.0[(key >> 6) as usize % 4] |= 1 << (key % 64);
        self
    }

    pub fn needed_by(selector: &Selector) -> Self {
        let (mut needed, mut is_ancestor) = (Self::default(), false);
        for part in selector.iter_raw_match_order() {
            match part {
                Component::Combinator(combinator) => is_ancestor = combinator.is_ancestor(),
                Component::ID(name) | Component::Class(name) if is_ancestor => needed = needed.with(word_key(&name.0)),
                _ => {}
            }
        }
        needed
    }

    pub fn may_have(&self, needed: &Self) -> bool {
        self.0.iter().zip(needed.0).all(|(own, needed)| own & needed == needed)
    }
}

/// Whether each class and id that it needs is one that `exists` knows.
pub fn is_possible(selector: &Selector, exists: impl Fn(u64) -> bool) -> bool {
    selector.iter_raw_match_order().all(|part| match part {
        Component::ID(name) | Component::Class(name) => exists(word_key(&name.0)),
        Component::NonTSPseudoClass(state) => *state != State::Other,
        _ => true,
    })
}

/// A page, and the steps that matching may still take on it. Once they are spent it has no more elements to offer.
pub struct Dom<'a> {
    pub tree: &'a Tree,
    pub steps: Cell<usize>,
    pub max_steps: usize,
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub dom: &'a Dom<'a>,
    pub id: Id,
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.id.fmt(out)
    }
}

impl Dom<'_> {
    pub fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get() + steps);
        self.steps.get() <= self.max_steps
    }
}

impl<'a> Element<'a> {
    /// The first element from `first` on, going by `step`.
    fn find(&self, first: Id, step: impl Fn(Id) -> Id) -> Option<Self> {
        let ids = std::iter::successors(Some(first), |&id| Some(step(id)));
        let id =
            ids.take_while(|&id| id != 0 && self.dom.spend(1)).find(|&id| self.dom.tree.node(id).name.is_some())?;
        Some(Self { id, ..*self })
    }

    fn attribute(&self, name: &str) -> Option<&'a str> {
        let tree = self.dom.tree;
        self.dom.spend(1 + tree.text(self.id).len() / 32).then(|| tree.attribute(self.id, name)).flatten()
    }
}

impl selectors::Element for Element<'_> {
    type Impl = Html;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.dom.tree.node(self.id))
    }

    fn parent_element(&self) -> Option<Self> {
        self.find(self.dom.tree.node(self.id).parent, |_| 0)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.find(self.dom.tree.node(self.id).previous, |id| self.dom.tree.node(id).previous)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.find(self.dom.tree.node(self.id).next, |id| self.dom.tree.node(id).next)
    }

    fn first_element_child(&self) -> Option<Self> {
        self.find(self.dom.tree.node(self.id).first_child, |id| self.dom.tree.node(id).next)
    }

    fn has_local_name(&self, name: &Name) -> bool {
        self.dom.spend(1) && self.dom.tree.is(self.id, &name.0)
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.dom.tree.node(self.id).name == self.dom.tree.node(other.id).name
    }

    fn attr_matches(&self, _: &NamespaceConstraint<&Name>, name: &Name, test: &AttrSelectorOperation<&Name>) -> bool {
        self.attribute(&name.0).is_some_and(|value| test.eval_str(value))
    }

    fn has_id(&self, id: &Name, case: CaseSensitivity) -> bool {
        self.attribute("id").is_some_and(|own| case.eq(own.as_bytes(), id.0.as_bytes()))
    }

    fn has_class(&self, name: &Name, case: CaseSensitivity) -> bool {
        let mut classes = self.attribute("class").unwrap_or("").split_ascii_whitespace();
        classes.any(|own| case.eq(own.as_bytes(), name.0.as_bytes()))
    }

    fn match_non_ts_pseudo_class(&self, state: &State, _: &mut MatchingContext<Html>) -> bool {
        match state {
            State::Checked => self.attribute("checked").is_some(),
            State::Link => self.is_link(),
            State::Other => false,
        }
    }

    fn is_link(&self) -> bool {
        self.attribute("href").is_some()
    }

    fn is_empty(&self) -> bool {
        self.dom.tree.node(self.id).first_child == 0
    }

    fn is_root(&self) -> bool {
        self.dom.tree.node(self.id).parent == 0
    }

    fn is_html_element_in_html_document(&self) -> bool {
        true
    }

    fn has_namespace(&self, _: &Name) -> bool {
        true
    }

    // The rest is about shadow trees, pseudo-elements and restyling, none of which a page has here.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &State, _: &mut MatchingContext<Html>) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, _: &Name) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn add_element_unique_hashes(&self, _: &mut selectors::bloom::BloomFilter) -> bool {
        false
    }
}
