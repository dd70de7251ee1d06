//! HTML, Markdown or plain text to the text that a reader sees.
//!
//! The result has a block on each line, `#` before headings, and tables in Markdown.

mod columns;
mod markdown;
mod residue;
mod tags;
mod tidy;

use std::borrow::Cow;

pub use tidy::{is_invisible, plain_characters};

use super::html::{self, Extent, Metadata};
use crate::Result;
use crate::text::limits::check_size;

/// The article of a page, or all of any other text.
pub fn clean(text: &str) -> Result<Cow<'_, str>> {
    Ok(read(text)?.0)
}

/// The clean text, and what a page says of itself.
pub fn read(text: &str) -> Result<(Cow<'_, str>, Metadata)> {
    check_size(text)?;
    if tags::is_page(text) {
        let (seen, metadata) = html::read(text, Extent::Article)?;
        return Ok((finished(&seen).into(), metadata));
    }
    let cleaned = match read_markdown(text, markdown::read(text))? {
        Cow::Borrowed(seen) => match residue::mend(seen) {
            Cow::Borrowed(whole) => tidy::tidy(whole),
            Cow::Owned(mended) => tidy::tidy(&mended).into_owned().into(),
        },
        Cow::Owned(seen) => finished(&seen).into(),
    };
    Ok((cleaned, Metadata::default()))
}

/// The same text as [`clean`] gives, but with its characters left where they stand in the source if that can be done.
pub struct Visible {
    pub text: String,
    /// Whether it was read out of HTML, or mended. Otherwise what is not shown is only blanked out.
    pub is_extracted: bool,
    pub metadata: Metadata,
}

pub fn visible_text(text: &str) -> Result<Visible> {
    check_size(text)?;
    if !tags::is_page(text) {
        let markup = markdown::read(text);
        if !markup.has_elements(text) && matches!(residue::mend(text), Cow::Borrowed(_)) {
            return Ok(Visible { text: markup.blanked(text), is_extracted: false, metadata: Metadata::default() });
        }
    }
    let (text, metadata) = read(text)?;
    Ok(Visible { text: text.into_owned(), is_extracted: true, metadata })
}

fn finished(seen: &str) -> String {
    tidy::tidy(&residue::mend(seen)).into_owned()
}

fn read_markdown(text: &str, markup: markdown::Markup) -> Result<Cow<'_, str>> {
    let edited = markup.apply(text);
    Ok(if markup.has_html { html::read(&edited, Extent::Markdown)?.0.into() } else { edited })
}
