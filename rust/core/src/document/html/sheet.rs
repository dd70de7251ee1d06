//! A page's own style sheets, read into rules.

use std::cell::OnceCell;

use cssparser::{Parser, Token};
use html5ever::local_name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::media;
use super::selector::{self, Ancestry, Selector, SelectorList};
use super::statements::{Statement, has_stray_semicolon, is_possible, statements};
use super::style::{self, Declaration, Property, Setting, Value};
use super::tree::{Id, Tree};
use crate::text::lexicon::word_key;

const MAX_NESTING: usize = 12;
const MAX_EXPANSION: usize = 4096;
/// Rules outside any layer outrank those inside one.
const UNLAYERED: u8 = u8::MAX;

pub struct Rule {
    pub selector: Selector,
    pub ancestry: Ancestry,
    pub layer: u8,
    /// Its position in `blocks`.
    pub block: usize,
}

#[derive(Default)]
pub struct Sheet<'a> {
    pub blocks: Vec<Vec<Declaration<'a>>>,
    /// Under the key of their selectors.
    pub rules: FxHashMap<u64, Vec<Rule>>,
    /// For each custom property, the rules that set it, and its position in their blocks.
    pub variables: FxHashMap<&'a str, Vec<(Rule, usize)>>,
    /// How each animation ends.
    pub last_frames: FxHashMap<&'a str, Vec<Declaration<'a>>>,
    /// Whether the page also loads a sheet that cannot be seen from here.
    pub is_partial: bool,
    /// The classes and ids of the page. Most rules name others, and need not be read.
    names: FxHashSet<u64>,
    layers: Vec<&'a str>,
    preludes: Vec<Prelude<'a>>,
    /// For each of `blocks`, where it stands.
    nestings: Vec<Nesting>,
}

/// A rule's selectors. They are parsed only once it is known that the rule can matter.
struct Prelude<'a> {
    text: &'a str,
    parent: Option<usize>,
    parsed: OnceCell<Option<SelectorList>>,
}

#[derive(Clone, Copy)]
struct Nesting {
    /// Its position in `preludes`.
    parent: Option<usize>,
    layer: u8,
    depth: usize,
    /// About how many selectors it would take to write the rule out flat.
    expansion: usize,
}

pub fn names(tree: &Tree, element: Id) -> impl Iterator<Item = u64> {
    let values = tree.attributes(element).filter(|(name, _)| matches!(*name, "class" | "id"));
    values.flat_map(|(_, value)| value.split_ascii_whitespace()).map(word_key)
}

impl<'a> Sheet<'a> {
    pub fn of(tree: &'a Tree) -> Self {
        let mut sheet = Self::default();
        for (id, name) in tree.elements() {
            if *name == local_name!("link") {
                sheet.is_partial |= tree.attribute(id, "rel").is_some_and(|rel| rel.eq_ignore_ascii_case("stylesheet"));
            } else if *name == local_name!("style")
                && tree.attribute(id, "media").is_none_or(|queries| queries.is_empty() || media::applies(queries))
            {
                if sheet.names.is_empty() {
                    sheet.names.extend(tree.elements().flat_map(|(id, _)| names(tree, id)).chain([0]));
                }
                let top = Nesting { parent: None, layer: UNLAYERED, depth: 0, expansion: 1 };
                tree.children(id).for_each(|text| sheet.read(tree.text(text), top));
            }
        }
        sheet.index();
        sheet
    }

    /// Rules, and inside a rule its declarations too.
    fn read(&mut self, text: &'a str, nesting: Nesting) {
        let mut declarations = Vec::new();
        for Statement { prelude, block } in statements(text, nesting.parent.is_none()) {
            if let Some(block) = block {
                self.add(std::mem::take(&mut declarations), nesting);
                let exists = |name: &str| self.names.contains(&word_key(name));
                if nesting.depth < MAX_NESTING && (prelude.starts_with('@') || is_possible(prelude, exists)) {
                    self.read_block(prelude, block, Nesting { depth: nesting.depth + 1, ..nesting });
                }
            } else if let Some(layers) = prelude.strip_prefix("@layer") {
                layers.split(',').for_each(|name| _ = self.layer(name));
            } else if nesting.parent.is_some() {
                style::read_declaration(prelude, &mut declarations);
            }
        }
        self.add(declarations, nesting);
    }

    fn read_block(&mut self, prelude: &'a str, block: &'a str, nesting: Nesting) {
        let Some(at_rule) = prelude.strip_prefix('@') else {
            let expansion = nesting.expansion * (1 + prelude.bytes().filter(|byte| b",&".contains(byte)).count());
            if (nesting.parent.is_some() && expansion > MAX_EXPANSION) || has_stray_semicolon(prelude) {
                return;
            }
            self.preludes.push(Prelude { text: prelude, parent: nesting.parent, parsed: OnceCell::new() });
            return self.read(block, Nesting { parent: Some(self.preludes.len() - 1), expansion, ..nesting });
        };
        let (name, rest) = at_rule.split_at(at_rule.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(at_rule.len()));
        cssparser::match_ignore_ascii_case! { name,
            "media" if media::applies(rest) => self.read(block, nesting),
            "supports" if !rest.trim_start().starts_with("not") => self.read(block, nesting),
            "layer" => {
                // A layer inside another ranks with it.
                let layer = if nesting.layer == UNLAYERED { self.layer(rest) } else { nesting.layer };
                self.read(block, Nesting { layer, ..nesting });
            },
            "keyframes" => _ = self.last_frames.insert(rest.trim(), last_frame(block)),
            _ => {},
        }
    }

    /// Layers rank in the order in which they are first named.
    fn layer(&mut self, name: &'a str) -> u8 {
        let name = name.trim();
        let known = self.layers.iter().position(|known| *known == name && !name.is_empty());
        if known.is_none() && self.layers.len() < usize::from(UNLAYERED) {
            self.layers.push(name);
        }
        known.unwrap_or(self.layers.len() - 1) as u8
    }

    fn add(&mut self, declarations: Vec<Declaration<'a>>, nesting: Nesting) {
        if !declarations.is_empty() {
            self.blocks.push(declarations);
            self.nestings.push(nesting);
        }
    }

    /// Those that could match something on the page.
    fn selectors(&self, prelude: usize) -> Option<&SelectorList> {
        let Prelude { text, parent, parsed } = &self.preludes[prelude];
        let parse = || {
            let parent = parent.map_or(Some(None), |parent| self.selectors(parent).map(Some))?;
            let mut selectors = selector::parse(text, parent);
            selectors.retain(|one| selector::is_possible(one, |name| self.names.contains(&name)));
            (!selectors.is_empty()).then(|| SelectorList::from_iter(selectors.into_iter()))
        };
        parsed.get_or_init(parse).as_ref()
    }

    /// Leaves out the many rules that only set a width or a margin which no other rule sets so as to hide anything.
    fn index(&mut self) {
        let (mut is_contested, mut rules) = ([false; style::PROPERTIES], FxHashMap::<u64, Vec<Rule>>::default());
        let mut variables = FxHashMap::<&str, Vec<(Rule, usize)>>::default();
        for Declaration { property, value, .. } in self.blocks.iter().flatten() {
            is_contested[*property as usize] |= match (property, value) {
                (Property::Variable, _) => false,
                (Property::Position, Value::Setting(setting)) => *setting == Setting::Shows,
                (_, Value::Setting(Setting::Shows)) => property.can_show(),
                _ => true,
            };
        }
        for (block, (declarations, nesting)) in self.blocks.iter().zip(&self.nestings).enumerate() {
            let matters = declarations.iter().any(|one| is_contested[one.property as usize]);
            let is_wanted = |_: &usize| matters || declarations.iter().any(|one| one.variable().is_some());
            let Some(selectors) = nesting.parent.filter(is_wanted).and_then(|at| self.selectors(at)) else { continue };
            for selector in selectors.slice() {
                let ancestry = Ancestry::needed_by(selector);
                let rule = || Rule { selector: selector.clone(), ancestry, layer: nesting.layer, block };
                let own = declarations.iter().enumerate().take(style::MAX_VARIABLES / selectors.len());
                for (at, name) in own.filter_map(|(at, one)| Some((at, one.variable()?))) {
                    variables.entry(name).or_default().push((rule(), at));
                }
                if matters {
                    rules.entry(selector::key(selector)).or_default().push(rule());
                }
            }
        }
        (self.rules, self.variables) = (rules, variables);
    }
}

fn last_frame(frames: &str) -> Vec<Declaration<'_>> {
    let is_last = |frame: &Statement| {
        let mut parser = Parser::new(frame.prelude);
        std::iter::from_fn(|| parser.next().ok().cloned()).any(|token| match token {
            Token::Ident(word) => word.eq_ignore_ascii_case("to"),
            Token::Percentage { unit_value, .. } => unit_value == 1.0,
            _ => false,
        })
    };
    statements(frames, false).filter(is_last).filter_map(|frame| frame.block).flat_map(style::declarations).collect()
}
