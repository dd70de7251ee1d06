//! HTML, Markdown or plain text to the text that a reader sees.
//!
//! The result has a block on each line, `#` before headings, and tables in Markdown.

mod html;
mod markdown;
mod tags;
mod tidy;

use std::borrow::Cow;

use html::Extent;
pub use html::MAX_DEPTH;
pub use tidy::is_invisible;

use crate::Result;
use crate::error::check_size;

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

/// Everything that a reader can see of a source, or None when that is the source as it stands.
pub fn visible_text(text: &str) -> Result<Option<String>> {
    check_size(text)?;
    if tags::is_page(text) {
        return Ok(Some(tidy::tidy(&html::read(text, Extent::Page)?).into_owned()));
    }
    let markup = markdown::read(text);
    if !markup.has_html && !markup.hides_words {
        return Ok(None);
    }
    Ok(Some(tidy::tidy(&read_markdown(text, markup)?).into_owned()))
}

fn read_markdown(text: &str, markup: markdown::Markup) -> Result<Cow<'_, str>> {
    let edited = markup.apply(text);
    Ok(if markup.has_html { html::read(&edited, Extent::Markdown)?.into() } else { edited })
}
