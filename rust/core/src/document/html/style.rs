//! The CSS declarations that can hide text.

use cssparser::color::{parse_hash_color, parse_named_color};
use cssparser::{Delimiter, ParseError, Parser, Token, match_ignore_ascii_case};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Property {
    Display,
    Visibility,
    Opacity,
    FontSize,
    Color,
    Background,
    Width,
    Height,
    Overflow,
    Clip,
    Transform,
    Left,
    Top,
    Indent,
}

const PROPERTIES: usize = Property::Indent as usize + 1;
const OFF_SCREEN_PIXELS: f32 = 900.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Hides,
    Shows,
    /// A display that gives the element a box of its own, apart from its neighbours.
    Boxed,
    Rgb(u8, u8, u8),
}

#[derive(Debug, Clone, Copy)]
pub struct Declaration {
    property: Property,
    setting: Setting,
    important: bool,
}

/// The winning setting of each property for one element.
#[derive(Default)]
pub struct Style([Option<(u64, Setting)>; PROPERTIES]);

impl Style {
    /// `rank` orders rules by specificity, then by position.
    pub fn apply(&mut self, declarations: &[Declaration], rank: u64) {
        for declaration in declarations {
            let rank = rank | u64::from(declaration.important) << 63;
            let slot = &mut self.0[declaration.property as usize];
            if slot.is_none_or(|(held, _)| held <= rank) {
                *slot = Some((rank, declaration.setting));
            }
        }
    }

    pub fn get(&self, property: Property) -> Option<Setting> {
        self.0[property as usize].map(|(_, setting)| setting)
    }

    /// Whether nothing inside the element can be seen, whatever its children say.
    pub fn hides_subtree(&self) -> bool {
        use Property::*;
        let hides = |property| self.get(property) == Some(Setting::Hides);
        [Display, Opacity, Clip, Transform, Left, Top, Indent].into_iter().any(hides)
            || (hides(Overflow) && (hides(Width) || hides(Height)))
    }
}

pub fn declarations(parser: &mut Parser) -> Vec<Declaration> {
    let mut found = Vec::new();
    while !parser.is_exhausted() {
        let _: Result<(), ParseError<()>> = parser.parse_until_after(Delimiter::Semicolon, |parser| {
            let Some(property) = property(parser.expect_ident()?) else { return Ok(()) };
            parser.expect_colon()?;
            let setting = setting(property, parser);
            let mut important = false;
            while let Ok(token) = parser.next() {
                important |= *token == Token::Delim('!');
            }
            found.extend(setting.map(|setting| Declaration { property, setting, important }));
            Ok(())
        });
    }
    found
}

fn property(name: &str) -> Option<Property> {
    Some(match_ignore_ascii_case! { name,
        "display" => Property::Display,
        "visibility" | "content-visibility" => Property::Visibility,
        "opacity" => Property::Opacity,
        "font-size" | "font" => Property::FontSize,
        "color" => Property::Color,
        "background" | "background-color" | "background-image" => Property::Background,
        "width" | "max-width" => Property::Width,
        "height" | "max-height" => Property::Height,
        "overflow" | "overflow-x" | "overflow-y" => Property::Overflow,
        "clip" | "clip-path" => Property::Clip,
        "transform" | "scale" => Property::Transform,
        "left" | "right" | "margin-left" => Property::Left,
        "top" | "margin-top" => Property::Top,
        "text-indent" => Property::Indent,
        _ => return None,
    })
}

/// A number, or a length in pixels.
fn size(token: &Token) -> Option<f32> {
    match token {
        Token::Number { value, .. } => Some(*value),
        Token::Percentage { unit_value, .. } => Some(*unit_value),
        Token::Dimension { value, unit, .. } => Some(
            value
                * if unit.ends_with("em") {
                    16.0
                } else if unit.starts_with('v') {
                    12.0
                } else {
                    1.0
                },
        ),
        _ => None,
    }
}

fn arguments(parser: &mut Parser) -> Vec<f32> {
    let read = parser.parse_nested_block(|parser| {
        Ok::<_, ParseError<()>>(std::iter::from_fn(|| parser.next().ok().map(size)).flatten().collect())
    });
    read.unwrap_or_default()
}

fn setting(property: Property, parser: &mut Parser) -> Option<Setting> {
    let token = parser.next().ok()?.clone();
    let is = |words: &[&str]| matches!(&token, Token::Ident(word) if words.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)));
    let at_most = |limit: f32| size(&token).is_some_and(|size| size <= limit);
    let is_share = matches!(token, Token::Percentage { .. });
    if is(&["inherit", "unset"]) && property != Property::Display {
        return None;
    }
    let hides = match property {
        Property::Display if !is(&["none", "inline", "contents", "inherit", "initial", "unset"]) => {
            return matches!(&token, Token::Ident(word) if ["block", "flex", "grid", "table", "list"].iter().any(|kind| word.contains(kind))).then_some(Setting::Boxed);
        }
        Property::Display => is(&["none"]),
        Property::Visibility => is(&["hidden", "collapse"]),
        Property::Opacity => at_most(0.05),
        Property::FontSize if at_most(if is_share { 0.1 } else { 2.0 }) => true,
        // A size relative to a parent's zero is still zero.
        Property::FontSize if is_share || matches!(&token, Token::Dimension { unit, .. } if &**unit == "em") => {
            return None;
        }
        Property::FontSize => false,
        Property::Color | Property::Background => return color(&token, parser),
        Property::Width | Property::Height => at_most(if is_share { 0.0 } else { 1.0 }),
        Property::Overflow => is(&["hidden", "clip", "auto", "scroll"]),
        Property::Left | Property::Top | Property::Indent => {
            at_most(-OFF_SCREEN_PIXELS) || (!is_share && size(&token) > Some(9000.0))
        }
        Property::Clip | Property::Transform => match &token {
            Token::Function(name) => match (name.to_ascii_lowercase().as_str(), arguments(parser)) {
                ("rect", sides) => sides.iter().all(|&side| side <= 1.0) && !sides.is_empty(),
                ("inset", sides) => matches!(sides[..], [0.5..=1.0, ..]),
                ("circle" | "scale" | "scalex" | "scaley", sizes) => sizes.first() == Some(&0.0),
                (name, offsets) => {
                    name.starts_with("translate") && offsets.iter().any(|&offset| offset <= -OFF_SCREEN_PIXELS)
                }
            },
            _ => at_most(0.0),
        },
    };
    Some(if hides { Setting::Hides } else { Setting::Shows })
}

/// `Hides` is transparent, and `Shows` anything that is not one known colour.
fn color(token: &Token, parser: &mut Parser) -> Option<Setting> {
    let (red, green, blue, alpha) = match token {
        Token::Hash(digits) | Token::IDHash(digits) => parse_hash_color(digits.as_bytes()).ok()?,
        Token::Ident(name) if name.eq_ignore_ascii_case("transparent") || &**name == "none" => (0, 0, 0, 0.0),
        Token::Ident(name) if let Ok((red, green, blue)) = parse_named_color(name) => (red, green, blue, 1.0),
        Token::Function(name) => match arguments(parser)[..] {
            [_, _, _, alpha] if alpha <= 0.05 => (0, 0, 0, 0.0),
            [red, green, blue] | [red, green, blue, 1.0] if name.to_ascii_lowercase().starts_with("rgb") => {
                (red as u8, green as u8, blue as u8, 1.0)
            }
            _ => return Some(Setting::Shows),
        },
        _ => return Some(Setting::Shows),
    };
    Some(if alpha <= 0.05 { Setting::Hides } else { Setting::Rgb(red, green, blue) })
}
