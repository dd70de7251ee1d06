//! Simple selectors: tags, classes, ids and attributes, joined by descent.

use cssparser::{CowRcStr, ParseError, Parser, Token};

use super::tree::{Id, Tree};
use crate::text::lexicon::word_key;

enum Part<'a> {
    Tag(CowRcStr<'a>),
    Class(CowRcStr<'a>),
    Id(CowRcStr<'a>),
    Attribute(CowRcStr<'a>, Option<CowRcStr<'a>>),
    Parent,
    Ancestor,
}

/// Its parts run from the subject outwards.
pub struct Selector<'a>(Vec<Part<'a>>);

impl<'a> Selector<'a> {
    /// The selectors of a list. Those that depend on state or position, such as `a:hover`, are left out.
    pub fn list(source: &'a str) -> Vec<Self> {
        Parser::new(source).parse_comma_separated_ignoring_errors(Self::parse)
    }

    fn parse(parser: &mut Parser<'a>) -> Result<Self, ParseError<()>> {
        let mut parts = Vec::new();
        while let Ok(token) = parser.next_including_whitespace().cloned() {
            let joined = matches!(parts.last(), None | Some(Part::Parent | Part::Ancestor));
            let part = match token {
                Token::WhiteSpace(_) if joined => continue,
                Token::WhiteSpace(_) => Part::Ancestor,
                Token::Delim('>') => {
                    parts.pop_if(|part| matches!(part, Part::Ancestor));
                    Part::Parent
                }
                Token::Ident(name) => Part::Tag(name),
                Token::Delim('*') => Part::Tag("*".into()),
                Token::IDHash(name) => Part::Id(name),
                Token::Delim('.') => Part::Class(parser.expect_ident_cloned()?),
                Token::SquareBracketBlock => parser.parse_nested_block(|parser| {
                    let name = parser.expect_ident_cloned()?;
                    let value = if parser.is_exhausted() {
                        None
                    } else {
                        parser.expect_delim('=').and_then(|()| parser.expect_ident_or_string().cloned()).map(Some)?
                    };
                    Ok::<_, ParseError<()>>(Part::Attribute(name, value))
                })?,
                _ => return Err(ParseError::unexpected_token()),
            };
            parts.push(part);
        }
        parts.pop_if(|part| matches!(part, Part::Ancestor));
        parts.reverse();
        if parts.is_empty() { Err(ParseError::unexpected_token()) } else { Ok(Self(parts)) }
    }

    /// The key of a name that every matching element has: an id or a class if possible.
    pub fn key(&self) -> u64 {
        let subject = self.0.iter().map_while(|part| match part {
            Part::Id(name) | Part::Class(name) => Some((0, name)),
            Part::Attribute(name, _) => Some((1, name)),
            Part::Tag(name) => Some((2, name)),
            Part::Parent | Part::Ancestor => None,
        });
        subject.min_by_key(|(rank, _)| *rank).map_or(0, |(_, name)| word_key(name))
    }

    /// Whether each class and id that it names is one that `exists` knows.
    pub fn is_possible(&self, exists: impl Fn(u64) -> bool) -> bool {
        self.0.iter().all(|part| !matches!(part, Part::Class(name) | Part::Id(name) if !exists(word_key(name))))
    }

    pub fn specificity(&self) -> u64 {
        let weight = |part: &Part| match part {
            Part::Id(_) => 1 << 16,
            Part::Class(_) | Part::Attribute(..) => 1 << 8,
            Part::Tag(name) => u64::from(&**name != "*"),
            Part::Parent | Part::Ancestor => 0,
        };
        self.0.iter().map(weight).sum::<u64>().min((1 << 24) - 1)
    }

    /// Adds the work that it took to `steps`.
    pub fn matches(&self, tree: &Tree, element: Id, steps: &mut usize) -> bool {
        let mut at = element;
        for (index, chain) in self.0.split(|part| matches!(part, Part::Ancestor)).enumerate() {
            // The nearest ancestor that fits leaves the most room for the rest, so there is no need to backtrack.
            loop {
                at = if index == 0 { at } else { tree.node(at).parent };
                if let Some(top) = chain.iter().try_fold(at, |at, part| step(part, tree, at, steps)) {
                    at = top;
                    break;
                } else if index == 0 || at == 0 {
                    return false;
                }
            }
        }
        true
    }
}

/// The element to test next, if `part` holds for this one.
fn step(part: &Part, tree: &Tree, element: Id, steps: &mut usize) -> Option<Id> {
    *steps += 1 + tree.text(element).len() / 32;
    let holds = element != 0
        && match part {
            Part::Tag(name) => {
                &**name == "*" || tree.node(element).name.as_deref().is_some_and(|tag| tag.eq_ignore_ascii_case(name))
            }
            Part::Class(name) => tree
                .attribute(element, "class")
                .is_some_and(|classes| classes.split_ascii_whitespace().any(|class| class == &**name)),
            Part::Id(name) => tree.attribute(element, "id") == Some(name),
            Part::Attribute(name, value) => tree
                .attribute(element, name)
                .is_some_and(|actual| value.as_ref().is_none_or(|value| actual == &**value)),
            Part::Parent | Part::Ancestor => return Some(tree.node(element).parent),
        };
    holds.then_some(element)
}
