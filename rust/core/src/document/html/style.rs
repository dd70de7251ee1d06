//! The CSS declarations that can hide text.

use cssparser::{ParseError, Parser, Token, match_ignore_ascii_case};
use cssparser_color::{Color, hsl_to_rgb, hwb_to_rgb};

use super::statements::statements;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Property {
    Display,
    Visibility,
    ContentVisibility,
    Opacity,
    Filter,
    FontSize,
    Color,
    Fill,
    Stroke,
    Background,
    Image,
    BackgroundClip,
    Decoration,
    Width,
    MaxWidth,
    Height,
    MaxHeight,
    MinHeight,
    Overflow,
    Clip,
    ClipPath,
    Transform,
    Scale,
    Position,
    Left,
    Right,
    Top,
    Margin,
    Indent,
    Animation,
    FillMode,
    Variable,
}

impl Property {
    /// Whether an ordinary value of it can bring out text that another property, or an ancestor, hides.
    pub fn can_show(self) -> bool {
        use Property::*;
        matches!(self, Display | Visibility | FontSize | Color | Fill | Stroke | Background | Image | MinHeight)
    }
}

pub const PROPERTIES: usize = Property::Variable as usize + 1;
/// The most pairs of a selector and a custom property that one rule may make.
pub const MAX_VARIABLES: usize = 10_000;
const OFF_SCREEN_PIXELS: f32 = 900.0;
const FAINT: f32 = 0.05;
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// Of a property that cannot hide text on its own, this is the value that helps to.
    Hides,
    Shows,
    /// A display that gives the element a box of its own, apart from its neighbours.
    Boxed,
    Rgb(u8, u8, u8),
}

#[derive(Debug, Clone, Copy)]
pub enum Value<'a> {
    Setting(Setting),
    /// One that names variables or animations.
    Text(&'a str),
    /// A custom property's name and value.
    Variable(&'a str, &'a str),
}

#[derive(Debug, Clone, Copy)]
pub struct Declaration<'a> {
    pub property: Property,
    pub value: Value<'a>,
    pub is_important: bool,
}

impl<'a> Declaration<'a> {
    pub fn variable(&self) -> Option<&'a str> {
        if let Value::Variable(name, _) = self.value { Some(name) } else { None }
    }
}

/// The winning setting of each property for one element.
#[derive(Default)]
pub struct Style(pub [Option<Setting>; PROPERTIES]);

impl Style {
    pub fn get(&self, property: Property) -> Option<Setting> {
        self.0[property as usize]
    }

    pub fn hides(&self, property: Property) -> bool {
        self.get(property) == Some(Setting::Hides)
    }

    /// Whether it is out of sight in one of the ways by which a page keeps something for later.
    pub fn is_put_away(&self) -> bool {
        use Property::*;
        let is_flat = (self.hides(Height) || self.hides(MaxHeight)) && self.get(MinHeight) != Some(Setting::Shows);
        [Display, ContentVisibility, Opacity].into_iter().any(|property| self.hides(property))
            || (self.hides(Overflow) && is_flat)
    }

    /// Whether it is out of sight in any other way, or struck out, whatever its children say.
    pub fn is_obscured(&self) -> bool {
        use Property::*;
        let any = |properties: &[Property]| properties.iter().any(|&property| self.hides(property));
        any(&[Filter, Clip, ClipPath, Transform, Scale, Margin, Indent, Decoration])
            || (self.get(Position) != Some(Setting::Shows) && any(&[Left, Right, Top]))
            || (self.hides(Overflow) && any(&[Width, MaxWidth]))
    }
}

pub fn declarations(text: &str) -> Vec<Declaration<'_>> {
    let mut found = Vec::new();
    statements(text, false).filter(|one| one.block.is_none()).for_each(|one| read_declaration(one.prelude, &mut found));
    found
}

pub fn read_declaration<'a>(text: &'a str, found: &mut Vec<Declaration<'a>>) {
    let mut parser = Parser::new(text);
    let (Ok(name), Ok(())) = (parser.expect_ident_cloned(), parser.expect_colon()) else { return };
    let value = &text[parser.position().byte_index()..];
    let is_flag = |(_, flag): &(&str, &str)| flag.to_ascii_lowercase().contains("important");
    let flagged = value.rsplit_once('!').filter(is_flag);
    let (value, is_important) = (flagged.map_or(value, |(value, _)| value).trim(), flagged.is_some());
    if name.starts_with("--") {
        let name = text.split(':').next().unwrap_or("").trim();
        found.push(Declaration { property: Property::Variable, value: Value::Variable(name, value), is_important });
    }
    found.extend(properties(&name).iter().filter_map(|&property| declare(property, value, is_important)));
}

pub fn declare(property: Property, text: &str, is_important: bool) -> Option<Declaration<'_>> {
    let is_deferred = matches!(property, Property::Animation | Property::FillMode) || text.contains("var(");
    let value = if is_deferred { Value::Text(text) } else { Value::Setting(setting(property, text)?) };
    Some(Declaration { property, value, is_important })
}

fn properties(name: &str) -> &'static [Property] {
    use Property::*;
    match_ignore_ascii_case! { name,
        "display" => &[Display],
        "visibility" => &[Visibility],
        "content-visibility" => &[ContentVisibility],
        "opacity" => &[Opacity],
        "filter" => &[Filter],
        "font-size" | "font" => &[FontSize],
        "color" => &[Color],
        "-webkit-text-fill-color" => &[Fill],
        "-webkit-text-stroke" | "text-shadow" => &[Stroke],
        "background" => &[Background, Image],
        "background-color" => &[Background],
        "background-image" => &[Image],
        "background-clip" | "-webkit-background-clip" => &[BackgroundClip],
        "text-decoration" | "text-decoration-line" => &[Decoration],
        "width" => &[Width],
        "max-width" => &[MaxWidth],
        "height" => &[Height],
        "max-height" => &[MaxHeight],
        "min-height" => &[MinHeight],
        "overflow" | "overflow-x" | "overflow-y" => &[Overflow],
        "clip" => &[Clip],
        "clip-path" => &[ClipPath],
        "transform" => &[Transform],
        "scale" | "zoom" => &[Scale],
        "position" => &[Position],
        "left" | "inset" => &[Left],
        "right" => &[Right],
        "top" | "bottom" => &[Top],
        "margin-left" | "margin-top" | "translate" => &[Margin],
        "text-indent" => &[Indent],
        "animation" => &[Animation, FillMode],
        "animation-name" => &[Animation],
        "animation-fill-mode" => &[FillMode],
        _ => &[],
    }
}

/// A number, or a length in pixels.
pub fn size(token: &Token) -> Option<f32> {
    let pixels = |unit: &str| {
        match_ignore_ascii_case! { unit,
            "em" | "rem" | "pc" | "lh" | "ic" => 16.0,
            "ex" | "ch" => 8.0,
            "in" => 96.0,
            "cm" => 37.8,
            "mm" => 3.78,
            "pt" => 4.0 / 3.0,
            "px" | "q" => 1.0,
            _ => 12.0, // a hundredth of the screen or of a container
        }
    };
    match token {
        Token::Number { value, .. } => Some(*value),
        Token::Percentage { unit_value, .. } => Some(*unit_value),
        Token::Dimension { value, unit, .. } => Some(value * pixels(unit)),
        _ => None,
    }
}

/// Each function of a value, in lower case, with its numeric arguments.
fn functions(parser: &mut Parser) -> Vec<(String, Vec<f32>)> {
    let mut found = Vec::new();
    while let Ok(token) = parser.next() {
        if let Token::Function(name) = token {
            let name = name.to_ascii_lowercase();
            let arguments = parser.parse_nested_block(|parser| {
                Ok::<_, ParseError<()>>(std::iter::from_fn(|| parser.next().ok().map(size)).flatten().collect())
            });
            found.push((name, arguments.unwrap_or_default()));
        }
    }
    found
}

fn function_hides((name, arguments): &(String, Vec<f32>)) -> bool {
    match (name.as_str(), &arguments[..]) {
        ("rect", [_, ..]) => arguments.iter().all(|&side| side <= 1.0),
        ("inset", [0.5..=1.0, ..]) | ("matrix", [0.0, 0.0, ..]) => true,
        ("circle" | "scale" | "scalex" | "scaley" | "opacity", [size, ..]) => size.abs() <= FAINT,
        ("polygon", _) => arguments.iter().all(|&point| point == 0.0),
        _ => name.starts_with("translate") && arguments.iter().any(|&offset| offset <= -OFF_SCREEN_PIXELS),
    }
}

pub fn setting(property: Property, text: &str) -> Option<Setting> {
    use Property::*;
    let mut parser = Parser::new(text);
    let start = parser.state();
    let token = parser.next().ok()?.clone();
    parser.reset(&start);
    let is = |words: &[&str]| matches!(&token, Token::Ident(word) if words.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)));
    let has = |word: &str| text.to_ascii_lowercase().contains(word);
    let at_most = |limit: f32| size(&token).is_some_and(|size| size <= limit);
    let is_share = matches!(token, Token::Percentage { .. });
    if is(&["inherit", "unset", "currentcolor"]) && property != Display {
        return None;
    }
    let hides = match property {
        Display if !is(&["none", "inline", "contents", "inherit", "initial", "unset", "revert"]) => {
            return ["block", "flex", "grid", "table", "list", "flow"].into_iter().any(has).then_some(Setting::Boxed);
        }
        Display | Stroke => is(&["none"]),
        Visibility | ContentVisibility => is(&["hidden", "collapse"]),
        Opacity => at_most(FAINT),
        Scale => size(&token).is_some_and(|size| size.abs() <= FAINT) && !text.starts_with("0%"),
        FontSize if at_most(if is_share { 0.1 } else { 2.0 }) => true,
        // A size relative to a parent's zero is still zero.
        FontSize if is_share || matches!(&token, Token::Dimension { unit, .. } if &**unit == "em") => return None,
        FontSize | Animation | FillMode | Variable => false,
        Color | Fill => return color(&mut parser),
        Background => return Some(background(&mut parser)),
        Image => !has("url(") && !has("gradient("),
        BackgroundClip => is(&["text"]),
        Decoration => has("line-through"),
        MinHeight if is(&["auto"]) => true,
        Width | MaxWidth | Height | MaxHeight | MinHeight => at_most(if is_share { 0.0 } else { 1.0 }),
        Overflow => is(&["hidden", "clip", "auto", "scroll"]),
        Position => !is(&["static"]),
        Left | Right | Top | Margin | Indent => {
            at_most(-OFF_SCREEN_PIXELS) || (!is_share && size(&token) > Some(9000.0))
        }
        Filter | Clip | ClipPath | Transform => functions(&mut parser).iter().any(function_hides),
    };
    Some(if hides { Setting::Hides } else { Setting::Shows })
}

/// The colour anywhere in the shorthand, which is transparent when it has none.
fn background(parser: &mut Parser) -> Setting {
    loop {
        if let Ok(found) = parser.try_parse(|parser| color(parser).ok_or(())) {
            return found;
        } else if parser.next().is_err() {
            return Setting::Hides;
        }
    }
}

/// `Hides` is transparent, and `Shows` anything that is not one known colour.
fn color(parser: &mut Parser) -> Option<Setting> {
    let level = |share: f32| (255.0 * share).round() as u8;
    let rgb = |(red, green, blue)| Setting::Rgb(level(red), level(green), level(blue));
    let or_zero = |part: Option<f32>| part.unwrap_or(0.0);
    // Of the wide colour spaces only the two ends are told, which is where text is hidden.
    let grey = |lightness: f32| match lightness {
        0.99.. => Setting::Rgb(255, 255, 255),
        ..=0.01 => Setting::Rgb(0, 0, 0),
        _ => Setting::Shows,
    };
    let (setting, alpha) = match Color::parse(parser).ok()? {
        Color::Rgba(color) => (Setting::Rgb(color.red, color.green, color.blue), Some(color.alpha)),
        Color::Hsl(c) => {
            (rgb(hsl_to_rgb(or_zero(c.hue) / 360.0, or_zero(c.saturation), or_zero(c.lightness))), c.alpha)
        }
        Color::Hwb(c) => (rgb(hwb_to_rgb(or_zero(c.hue) / 360.0, or_zero(c.whiteness), or_zero(c.blackness))), c.alpha),
        Color::Lab(color) => (grey(or_zero(color.lightness) / 100.0), color.alpha),
        Color::Lch(color) => (grey(or_zero(color.lightness) / 100.0), color.alpha),
        Color::Oklab(color) => (grey(or_zero(color.lightness)), color.alpha),
        Color::Oklch(color) => (grey(or_zero(color.lightness)), color.alpha),
        Color::ColorFunction(c) => (rgb((or_zero(c.c1), or_zero(c.c2), or_zero(c.c3))), c.alpha),
        Color::CurrentColor => (Setting::Shows, Some(1.0)),
    };
    Some(match or_zero(alpha) {
        ..=FAINT => Setting::Hides,
        1.0.. => setting,
        _ => Setting::Shows,
    })
}
