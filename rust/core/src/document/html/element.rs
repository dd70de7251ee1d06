//! What one element does to the text inside it: whether it shows, and how it is laid out.

use html5ever::{LocalName, local_name};
use rustc_hash::FxHashMap;

use super::cascade::Cascade;
use super::hint::{Cue, Hint};
use super::style::{Property, Setting, Style, declare};
use super::tree::{Id, Tree};
use crate::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Inert,
    Inline,
    Link,
    Raised,
    Lowered,
    Break,
    Block,
    /// A block whose line breaks are only white space, even in Markdown.
    Paragraph,
    Preformatted,
    Heading(usize),
    Item,
    Term,
    Definition,
    Formula,
    Table,
    Row,
    Cell,
}

fn role(name: &LocalName) -> Role {
    match &**name {
        "a" => Role::Link,
        "p" | "caption" | "figcaption" | "summary" => Role::Paragraph,
        "dt" => Role::Term,
        "dd" => Role::Definition,
        "math" => Role::Formula,
        "br" => Role::Break,
        "li" => Role::Item,
        "td" | "th" => Role::Cell,
        "tr" => Role::Row,
        "table" => Role::Table,
        "sup" => Role::Raised,
        "sub" => Role::Lowered,
        "pre" | "xmp" | "listing" | "plaintext" => Role::Preformatted,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Role::Heading(usize::from(name.as_bytes()[1] - b'0')),
        "div" | "ul" | "ol" | "dl" | "body" | "html" | "section" | "article" | "main" | "header" | "footer" | "nav"
        | "aside" | "form" | "figure" | "blockquote" | "center" | "address" | "details" | "dialog" | "fieldset"
        | "legend" | "hr" | "menu" | "hgroup" => Role::Block,
        "head" | "script" | "style" | "template" | "noscript" | "noembed" | "noframes" | "title" | "iframe"
        | "object" | "svg" | "canvas" | "audio" | "video" | "select" | "datalist" | "textarea" | "button" | "rp"
        | "rt" | "meter" | "progress" | "del" | "s" | "strike" => Role::Inert,
        _ => Role::Inline,
    }
}

/// What an element passes down to its children.
#[derive(Clone, Copy)]
pub struct Inherited {
    pub invisible: bool,
    pub tiny: bool,
    pub color: Setting,
    /// What paints the letters in the place of `color`, if anything does.
    pub fill: Option<Setting>,
    pub background: Setting,
    /// The letters show by an outline, a shadow or a background that is clipped to them.
    pub is_painted: bool,
    pub keeps_breaks: bool,
    pub in_link: bool,
}

impl Inherited {
    fn with(mut self, style: &Style) -> Self {
        let hides = |property, inherited| style.get(property).map_or(inherited, |setting| setting == Setting::Hides);
        self.invisible = hides(Property::Visibility, self.invisible);
        self.tiny = hides(Property::FontSize, self.tiny);
        self.color = style.get(Property::Color).unwrap_or(self.color);
        self.fill = style.get(Property::Fill).or(self.fill);
        let own = style.get(Property::Background).filter(|&setting| setting != Setting::Hides);
        let own = style.get(Property::Image).filter(|&image| image == Setting::Shows).or(own);
        let is_clipped = style.hides(Property::BackgroundClip);
        self.is_painted |= (is_clipped && own.is_some()) || style.get(Property::Stroke) == Some(Setting::Shows);
        self.background = own.filter(|_| !is_clipped).unwrap_or(self.background);
        self
    }

    pub fn shows_text(&self) -> bool {
        let ink = self.fill.unwrap_or(self.color);
        let blends = matches!((ink, self.background), (Setting::Rgb(a, b, c), Setting::Rgb(x, y, z))
            if a.abs_diff(x).max(b.abs_diff(y)).max(c.abs_diff(z)) <= 6);
        !(self.invisible || self.tiny) && (self.is_painted || !(blends || ink == Setting::Hides))
    }
}

pub struct Open {
    pub element: Id,
    pub role: Role,
    pub cue: Cue,
    pub boxed: bool,
    pub first_line: u32,
    pub first_byte: usize,
    pub inherited: Inherited,
}

pub enum Sight {
    Shown(Open),
    /// In a way that a script or a click could undo.
    PutAway,
    Hidden,
}

/// `is_opened` says that it is taken out from wherever it was put away.
pub fn examine<'a>(
    tree: &'a Tree,
    cascade: &Cascade<'a>,
    element: Id,
    name: &LocalName,
    mut inherited: Inherited,
    is_opened: bool,
) -> Result<Sight> {
    let mut role = role(name);
    if role == Role::Inert {
        return Ok(Sight::Hidden);
    }
    let (mut inline, mut cue, mut presentation) = (None, Cue::of_tag(name), Vec::new());
    let (mut is_closed, mut is_opened, mut has_hidden) = (*name == local_name!("dialog"), is_opened, false);
    for (attribute, value) in tree.attributes(element) {
        match attribute {
            "style" => inline = inline.or(Some(value)),
            "class" | "id" | "role" | "itemprop" => cue = cue.max(Cue::of_names(attribute, value)),
            "aria-hidden" if value == "true" => cue = cue.max(Cue::of(Hint::Aside)),
            "href" => inherited.in_link |= role == Role::Link,
            "hidden" if value == "until-found" => is_opened = true,
            "hidden" => has_hidden = true,
            "popover" => return Ok(Sight::Hidden),
            "open" => is_closed = false,
            "color" => presentation.extend(declare(Property::Color, value, false)),
            "bgcolor" => presentation.extend(declare(Property::Background, value, false)),
            _ => {}
        }
    }
    let style = cascade.style(element, name, &presentation, inline.unwrap_or(""))?;
    let was_invisible = inherited.invisible;
    inherited = inherited.with(&style);
    // A page that hides all of itself does so only until its scripts have run.
    if matches!(*name, local_name!("html") | local_name!("body")) {
        (inherited.invisible, cue) = (false, Cue::default());
    } else if is_closed || style.is_obscured() {
        return Ok(Sight::Hidden);
    } else if is_opened {
        inherited.invisible = was_invisible;
        cue = if cue.word == 0 { Cue::of_tag(name) } else { cue };
    } else if style.is_put_away() || (has_hidden && style.get(Property::Display).is_none()) {
        return Ok(Sight::PutAway);
    }
    if role == Role::Inline && cue.hint >= Hint::Aside && name.contains('-') {
        role = Role::Block;
    }
    inherited.keeps_breaks = match role {
        Role::Preformatted => true,
        Role::Heading(_) | Role::Item | Role::Table => false,
        _ => inherited.keeps_breaks,
    };
    let boxed = style.get(Property::Display) == Some(Setting::Boxed) || matches!(&**name, "img" | "input" | "label");
    Ok(Sight::Shown(Open { element, role, cue, boxed, first_line: 0, first_byte: 0, inherited }))
}

/// Whether an element, or one around it, is hidden by its style or its `hidden` attribute.
pub fn is_out_of_sight<'a>(
    tree: &'a Tree,
    cascade: &Cascade<'a>,
    id: Id,
    known: &mut FxHashMap<Id, bool>,
) -> Result<bool> {
    let Some(name) = tree.node(id).name.as_ref().filter(|name| !matches!(&***name, "body" | "")) else {
        return Ok(false);
    };
    if let Some(&is_hidden) = known.get(&id) {
        return Ok(is_hidden);
    }
    let style = cascade.style(id, name, &[], tree.attribute(id, "style").unwrap_or(""))?;
    let is_hidden = style.hides(Property::Visibility)
        || style.hides(Property::FontSize)
        || style.is_put_away()
        || style.is_obscured()
        || tree.attribute(id, "hidden").is_some()
        || is_out_of_sight(tree, cascade, tree.node(id).parent, known)?;
    known.insert(id, is_hidden);
    Ok(is_hidden)
}
