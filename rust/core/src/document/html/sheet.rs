//! A page's own style sheets, as a desktop browser applies them.

use std::cell::Cell;

use cssparser::{ParseError, Parser, Token};
use html5ever::local_name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::selector::Selector;
use super::style::{Declaration, Style, declarations};
use super::tree::{Id, Tree};
use crate::Result;
use crate::text::lexicon::word_key;
use crate::text::limits::check_limit;

const SCREEN_PIXELS: f32 = 1280.0;
const STEP_ALLOWANCE: usize = 1_000_000;
const MAX_STEPS_PER_NODE: usize = 250;

#[derive(Default)]
pub struct Sheet<'a> {
    blocks: Vec<Vec<Declaration>>,
    /// Each selector with its position in `blocks`, under its key.
    rules: FxHashMap<u64, Vec<(Selector<'a>, usize)>>,
    /// The classes and ids of the page. Most rules name others, and need not be read.
    names: FxHashSet<u64>,
    /// Whether the page also loads a sheet that cannot be seen from here.
    pub is_partial: bool,
    steps: Cell<usize>,
}

fn names(tree: &Tree, element: Id) -> impl Iterator<Item = u64> {
    let values = tree.attributes(element).filter(|(name, _)| matches!(*name, "class" | "id"));
    values.flat_map(|(_, value)| value.split_ascii_whitespace()).map(word_key)
}

impl<'a> Sheet<'a> {
    pub fn of(tree: &'a Tree) -> Self {
        let mut sheet = Self::default();
        let elements = || (0..tree.nodes.len() as Id).filter_map(|id| Some((id, tree.node(id).name.as_ref()?)));
        for (id, name) in elements() {
            if *name == local_name!("link") {
                sheet.is_partial |= tree.attribute(id, "rel").is_some_and(|rel| rel.eq_ignore_ascii_case("stylesheet"));
            } else if *name == local_name!("style") && tree.attribute(id, "media").is_none_or(media_applies) {
                if sheet.names.is_empty() {
                    sheet.names.extend(elements().flat_map(|(id, _)| names(tree, id)).chain([0]));
                }
                tree.children(id).for_each(|text| sheet.read(&mut Parser::new(tree.text(text))));
            }
        }
        sheet
    }

    fn read(&mut self, parser: &mut Parser<'a>) {
        let mut start = parser.position();
        let mut at_rule: Option<(bool, bool)> = None;
        let mut possible = false;
        let (mut this_possible, mut after_dot) = (true, false);
        loop {
            let Ok(token) = parser.next() else { return };
            let is_class = std::mem::replace(&mut after_dot, *token == Token::Delim('.'));
            match token {
                Token::AtKeyword(name) => {
                    at_rule = Some((name.eq_ignore_ascii_case("media"), matches!(&**name, "supports" | "layer")));
                    start = parser.position();
                    continue;
                }
                Token::Ident(name) if is_class => this_possible &= self.names.contains(&word_key(name)),
                Token::Comma => possible |= std::mem::replace(&mut this_possible, true),
                _ => {}
            }
            if *token == Token::CurlyBracketBlock {
                let prelude = parser.slice_from(start).trim_end_matches('{');
                let _ = parser.parse_nested_block(|block| {
                    match at_rule {
                        Some((is_media, is_group)) if is_group || (is_media && media_applies(prelude)) => {
                            self.read(block)
                        }
                        None if possible || this_possible => self.add(prelude, declarations(block)),
                        _ => {}
                    }
                    Ok::<_, ParseError<()>>(())
                });
            } else if !matches!(token, Token::Semicolon | Token::CDO | Token::CDC) {
                continue;
            }
            (start, at_rule, possible, this_possible) = (parser.position(), None, false, true);
        }
    }

    fn add(&mut self, selectors: &'a str, block: Vec<Declaration>) {
        if !block.is_empty() {
            for selector in Selector::list(selectors)
                .into_iter()
                .filter(|selector| selector.is_possible(|name| self.names.contains(&name)))
            {
                self.rules.entry(selector.key()).or_default().push((selector, self.blocks.len()));
            }
            self.blocks.push(block);
        }
    }

    pub fn style(&self, tree: &Tree, element: Id, tag: &str, inline: &str) -> Result<Style> {
        let mut style = Style::default();
        if !self.rules.is_empty() {
            let limit = STEP_ALLOWANCE + MAX_STEPS_PER_NODE * tree.nodes.len();
            let mut steps = self.steps.get();
            let keys = names(tree, element)
                .chain(tree.attributes(element).map(|(name, _)| word_key(name)))
                .chain([word_key(tag), word_key("*")]);
            for (selector, block) in keys.filter_map(|key| self.rules.get(&key)).flatten() {
                if selector.matches(tree, element, &mut steps) {
                    style.apply(&self.blocks[*block], selector.specificity() << 32 | *block as u64);
                    steps += self.blocks[*block].len();
                }
                check_limit("the number of steps to apply the page's style sheet", steps, limit)?;
            }
            self.steps.set(steps);
        }
        if !inline.is_empty() {
            style.apply(&declarations(&mut Parser::new(inline)), 1 << 62);
        }
        Ok(style)
    }
}

fn media_applies(queries: &str) -> bool {
    let holds = |term: &str| {
        let term = term.trim_matches(|c: char| c.is_whitespace() || c == '(' || c == ')');
        let Some((feature, value)) = term.split_once(':') else {
            return matches!(term.trim_start_matches("only "), "" | "screen" | "all" | "not print");
        };
        let number = value.trim().trim_end_matches(char::is_alphabetic).parse::<f32>().unwrap_or(f32::NAN);
        let pixels = if value.ends_with("em") { 16.0 * number } else { number };
        match feature.trim() {
            "min-width" => pixels <= SCREEN_PIXELS,
            "max-width" => pixels >= SCREEN_PIXELS,
            _ => false,
        }
    };
    queries.to_ascii_lowercase().split(',').any(|query| query.split(" and").all(holds))
}
