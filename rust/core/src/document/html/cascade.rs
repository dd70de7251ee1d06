//! Which declarations win for an element: by importance, layer, specificity and order, with variables filled in.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use selectors::matching::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
    matches_selector,
};

use super::selector::{Ancestry, Dom, Element};
use super::sheet::{Rule, Sheet, names};
use super::style::{self, Declaration, Property, Style, Value};
use super::tree::{Id, Tree};
use crate::Result;
use crate::text::lexicon::word_key;
use crate::text::limits::check_limit;

const STEP_ALLOWANCE: usize = 1_000_000;
const MAX_STEPS_PER_NODE: usize = 250;
/// A value may refer to others this many times, which also ends a cycle.
const MAX_SUBSTITUTIONS: usize = 8;
const MAX_VALUE_BYTES: usize = 500;

/// Importance, then layer, specificity and position.
type Rank = (bool, u16, u32, usize);
const INLINE: u16 = u16::MAX;
const ANIMATED: Rank = (false, INLINE, 1, 0);

pub struct Cascade<'a> {
    dom: Dom<'a>,
    pub sheet: Sheet<'a>,
    /// For each node, unless there is no sheet.
    ancestries: Vec<Ancestry>,
    caches: RefCell<SelectorCaches>,
    variables: RefCell<FxHashMap<(Id, u64), Option<&'a str>>>,
}

fn rank(rule: &Rule, declaration: &Declaration) -> Rank {
    // Among important declarations the earlier layer wins.
    let layer = if declaration.is_important { u8::MAX - rule.layer } else { rule.layer };
    (declaration.is_important, u16::from(layer) + 1, rule.selector.specificity(), rule.block)
}

impl<'a> Cascade<'a> {
    pub fn of(tree: &'a Tree) -> Self {
        let dom = Dom { tree, steps: 0.into(), max_steps: STEP_ALLOWANCE + MAX_STEPS_PER_NODE * tree.nodes.len() };
        let sheet = Sheet::of(tree);
        let mut ancestries = vec![Ancestry::default(); if sheet.blocks.is_empty() { 0 } else { tree.nodes.len() }];
        for id in
            tree.descendants(0).take_while(|_| !sheet.blocks.is_empty()).filter(|&id| tree.node(id).first_child != 0)
        {
            let passed_down = names(tree, id).fold(ancestries[id as usize], Ancestry::with);
            tree.children(id).for_each(|child| ancestries[child as usize] = passed_down);
        }
        Self { dom, sheet, ancestries, caches: RefCell::default(), variables: RefCell::default() }
    }

    fn matches(&self, rule: &Rule, id: Id) -> bool {
        if !(self.dom.spend(1) && self.ancestries[id as usize].may_have(&rule.ancestry)) {
            return false;
        }
        let mut caches = self.caches.borrow_mut();
        let (flags, invalidation) = (NeedsSelectorFlags::No, MatchingForInvalidation::No);
        let mut context =
            MatchingContext::new(MatchingMode::Normal, None, &mut caches, QuirksMode::NoQuirks, flags, invalidation);
        matches_selector(&rule.selector, 0, None, Element { dom: &self.dom, id }, &mut context)
    }

    /// `presentation` is what attributes such as `bgcolor` declare, and `inline` the `style` attribute.
    pub fn style(&self, element: Id, tag: &str, presentation: &[Declaration<'a>], inline: &'a str) -> Result<Style> {
        if self.sheet.rules.is_empty() && presentation.is_empty() && inline.is_empty() {
            return Ok(Style::default());
        }
        let mut winners: [Option<(Rank, Declaration<'a>)>; style::PROPERTIES] = [None; style::PROPERTIES];
        let offer = |winners: &mut [Option<(Rank, Declaration<'a>)>], declaration: &Declaration<'a>, rank: Rank| {
            let slot = &mut winners[declaration.property as usize];
            if slot.is_none_or(|(held, _)| held <= rank) {
                *slot = Some((rank, *declaration));
            }
        };
        presentation.iter().for_each(|one| offer(&mut winners, one, Rank::default()));
        if !self.sheet.rules.is_empty() {
            let keys = names(self.dom.tree, element)
                .chain(self.dom.tree.attributes(element).map(|(name, _)| word_key(name)))
                .chain([word_key(tag), word_key("*")]);
            for rule in keys.filter_map(|key| self.sheet.rules.get(&key)).flatten().take_while(|_| self.dom.spend(0)) {
                let block = &self.sheet.blocks[rule.block];
                if self.matches(rule, element) && self.dom.spend(block.len() / 8) {
                    block.iter().for_each(|one| offer(&mut winners, one, rank(rule, one)));
                }
            }
        }
        self.dom.spend(inline.len() / 64);
        for one in &style::declarations(inline) {
            offer(&mut winners, one, (one.is_important, INLINE, 0, 0));
        }
        let words = |property: Property| match winners[property as usize] {
            Some((_, Declaration { value: Value::Text(text), .. })) => text.split([' ', ',']).take(MAX_VALUE_BYTES),
            _ => "".split([' ', ',']).take(0),
        };
        // An animation that keeps its last frame, or never ends, is judged by that frame.
        if words(Property::FillMode).any(|word| matches!(word, "forwards" | "both" | "infinite")) {
            let frames = words(Property::Animation).find_map(|name| self.sheet.last_frames.get(name));
            for one in frames.into_iter().flatten().take_while(|_| self.dom.spend(1)) {
                offer(&mut winners, one, ANIMATED);
            }
        }
        let style = Style(winners.map(|winner| match winner?.1 {
            Declaration { value: Value::Setting(setting), .. } => Some(setting),
            Declaration { property: Property::Animation | Property::FillMode, .. } => None,
            Declaration { value: Value::Variable(..), .. } => None,
            Declaration { value: Value::Text(text), property, .. } => {
                style::setting(property, &self.substituted(element, text)?)
            }
        }));
        check_limit("the number of steps to apply the page's style sheet", self.dom.steps.get(), self.dom.max_steps)?;
        Ok(style)
    }

    /// None when a variable has neither a value nor a fallback.
    fn substituted(&self, element: Id, text: &str) -> Option<String> {
        let mut text = text.get(..text.len().min(MAX_VALUE_BYTES))?.to_owned();
        for _ in 0..MAX_SUBSTITUTIONS {
            let Some(start) = text.find("var(") else { return Some(text) };
            let mut depth = 0;
            let length = text[start..].find(|c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                c == ')' && depth == 0
            })?;
            let arguments = &text[start + "var(".len()..start + length];
            let (name, fallback) =
                arguments.split_once(',').map_or((arguments, None), |(name, rest)| (name, Some(rest)));
            // A sheet that cannot be seen may well set it.
            let value = self.variable(element, name.trim()).or(fallback.filter(|_| !self.sheet.is_partial))?;
            let value = value.get(..value.len().min(MAX_VALUE_BYTES))?.to_owned();
            text.replace_range(start..=start + length, &value);
        }
        None
    }

    /// Looked up only when it is used, since a page may set hundreds on every element.
    fn variable(&self, element: Id, name: &str) -> Option<&'a str> {
        if element == 0 || !self.dom.spend(1) {
            return None;
        }
        let key = (element, word_key(name));
        if let Some(&known) = self.variables.borrow().get(&key) {
            return known;
        }
        let value_of = |one: &Declaration<'a>| match one.value {
            Value::Variable(own, value) if own == name => Some(value),
            _ => None,
        };
        let inline = self.dom.tree.attribute(element, "style").filter(|inline| self.dom.spend(inline.len() / 8));
        let inline = inline.filter(|inline| inline.contains(name)).unwrap_or("");
        let rules = self.sheet.variables.get(name).into_iter().flatten().take_while(|_| self.dom.spend(0));
        let declared = rules.filter(|(rule, _)| self.matches(rule, element)).map(|(rule, at)| {
            let declaration = &self.sheet.blocks[rule.block][*at];
            (rank(rule, declaration), declaration)
        });
        let value = (style::declarations(inline).iter().rev().find_map(value_of))
            .or_else(|| value_of(declared.max_by_key(|(rank, _)| *rank)?.1))
            .or_else(|| self.variable(self.dom.tree.node(element).parent, name));
        self.variables.borrow_mut().insert(key, value);
        value
    }
}
