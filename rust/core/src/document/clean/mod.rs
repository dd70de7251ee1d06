//! HTML, Markdown or plain text to the text that a reader sees.
//!
//! The result has a block on each line, `#` before headings, and tables in Markdown.

mod markdown;
mod tags;
mod tidy;

use std::borrow::Cow;

pub use tidy::{is_invisible, plain_characters};

use super::html::{self, Extent};
use crate::Result;
use crate::text::limits::check_size;

/// The article of a page, or all of any other text.
pub fn clean(text: &str) -> Result<Cow<'_, str>> {
    check_size(text)?;
    let seen = if tags::is_page(text) {
        html::read(text, Extent::Article)?.into()
    } else {
        read_markdown(text, markdown::read(text))?
    };
    Ok(match seen {
        Cow::Borrowed(seen) => tidy::tidy(seen),
        Cow::Owned(seen) => tidy::tidy(&seen).into_owned().into(),
    })
}

/// Everything that a reader can see of a source.
pub struct Visible {
    pub text: String,
    /// Whether it was read out of HTML. Otherwise its characters stand where they do in the source.
    pub is_extracted: bool,
}

pub fn visible_text(text: &str) -> Result<Visible> {
    check_size(text)?;
    let seen = if tags::is_page(text) {
        html::read(text, Extent::Page)?.into()
    } else {
        let markup = markdown::read(text);
        if !markup.has_elements(text) {
            return Ok(Visible { text: markup.blanked(text), is_extracted: false });
        }
        read_markdown(text, markup)?
    };
    Ok(Visible { text: tidy::tidy(&seen).into_owned(), is_extracted: true })
}

fn read_markdown(text: &str, markup: markdown::Markup) -> Result<Cow<'_, str>> {
    let edited = markup.apply(text);
    Ok(if markup.has_html { html::read(&edited, Extent::Markdown)?.into() } else { edited })
}
