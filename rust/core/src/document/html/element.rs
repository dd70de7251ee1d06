//! What one element does to the text inside it: whether it shows, and how it is laid out.

use html5ever::{LocalName, local_name};

use super::hint::Hint;
use super::sheet::Sheet;
use super::style::{Property, Setting, Style};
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
    Table,
    Row,
    Cell,
}

fn role(name: &LocalName) -> Role {
    match &**name {
        "a" => Role::Link,
        "p" | "caption" | "figcaption" | "dd" | "dt" | "summary" => Role::Paragraph,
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
        | "rt" | "annotation" | "annotation-xml" | "mphantom" | "meter" | "progress" => Role::Inert,
        _ => Role::Inline,
    }
}

/// What an element passes down to its children.
#[derive(Clone, Copy)]
pub struct Inherited {
    pub invisible: bool,
    pub tiny: bool,
    pub color: Setting,
    pub background: Setting,
    pub keeps_breaks: bool,
    pub in_link: bool,
}

impl Inherited {
    fn with(mut self, style: &Style) -> Self {
        let hides = |property, inherited| style.get(property).map_or(inherited, |setting| setting == Setting::Hides);
        self.invisible = hides(Property::Visibility, self.invisible);
        self.tiny = hides(Property::FontSize, self.tiny);
        self.color = style.get(Property::Color).unwrap_or(self.color);
        self.background =
            style.get(Property::Background).filter(|&setting| setting != Setting::Hides).unwrap_or(self.background);
        self
    }

    pub fn shows_text(&self) -> bool {
        let blends = matches!((self.color, self.background), (Setting::Rgb(a, b, c), Setting::Rgb(x, y, z))
            if a.abs_diff(x).max(b.abs_diff(y)).max(c.abs_diff(z)) <= 6);
        !(self.invisible || self.tiny || blends || self.color == Setting::Hides)
    }
}

pub struct Open {
    pub element: Id,
    pub role: Role,
    pub hint: Hint,
    pub boxed: bool,
    pub first_line: u32,
    pub first_byte: usize,
    pub inherited: Inherited,
}

/// None when nothing inside the element is shown.
pub fn examine(
    tree: &Tree,
    sheet: &Sheet,
    element: Id,
    name: &LocalName,
    mut inherited: Inherited,
) -> Result<Option<Open>> {
    let mut role = role(name);
    let (mut inline, mut hint, mut is_closed) = (None, Hint::of_tag(name), *name == local_name!("dialog"));
    let mut legacy = String::new();
    for (attribute, value) in tree.attributes(element).take_while(|_| role != Role::Inert) {
        match attribute {
            "style" => inline = inline.or(Some(value)),
            "class" | "id" | "role" | "itemprop" => hint = hint.max(Hint::of_names(value)),
            "aria-hidden" if value == "true" => hint = hint.max(Hint::Aside),
            "href" => inherited.in_link |= role == Role::Link,
            "hidden" | "popover" => return Ok(None),
            "open" => is_closed = false,
            "color" => legacy.extend(["color:", value, ";"]),
            "bgcolor" => legacy.extend(["background:", value, ";"]),
            _ => {}
        }
    }
    if role == Role::Inert || is_closed {
        return Ok(None);
    }
    let inline = if legacy.is_empty() {
        inline.unwrap_or("")
    } else {
        legacy.push_str(inline.unwrap_or(""));
        &legacy
    };
    let style = sheet.style(tree, element, name, inline)?;
    inherited = inherited.with(&style);
    // A page that hides all of itself does so only until its scripts have run.
    if matches!(*name, local_name!("html") | local_name!("body")) {
        (inherited.invisible, hint) = (false, Hint::None);
    } else if style.hides_subtree() {
        return Ok(None);
    }
    if role == Role::Inline && hint >= Hint::Aside && name.contains('-') {
        role = Role::Block;
    }
    inherited.keeps_breaks = match role {
        Role::Preformatted => true,
        Role::Heading(_) | Role::Item | Role::Table => false,
        _ => inherited.keeps_breaks,
    };
    let boxed = style.get(Property::Display) == Some(Setting::Boxed)
        || matches!(&**name, "del" | "s" | "strike" | "img" | "input" | "label" | "mn");
    Ok(Some(Open { element, role, hint, boxed, first_line: 0, first_byte: 0, inherited }))
}
