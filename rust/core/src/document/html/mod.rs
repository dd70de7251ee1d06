//! HTML as a browser reads it: html5gum's tokenizer, html5ever's tree builder, and enough CSS to know what is hidden.

mod article;
mod element;
mod grid;
mod hint;
mod page;
mod render;
mod selector;
mod sheet;
mod style;
mod tokens;
mod tree;

use crate::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The main text of a page.
    Article,
    /// All that a page shows.
    Page,
    /// All that Markdown with HTML in it shows. Its line breaks count.
    Markdown,
}

pub fn read(html: &str, extent: Extent) -> Result<String> {
    let tree = tokens::parse(html)?;
    let page = render::render(&tree, &sheet::Sheet::of(&tree), extent == Extent::Markdown)?;
    let kept = article::kept_lines(&page, extent);
    let mut text = String::with_capacity(page.text.len() + 2 * page.lines.len());
    for (line, _) in page.lines.iter().zip(kept).filter(|(_, kept)| *kept) {
        text.extend([if line.after_block { "\n\n" } else { "\n" }, &page.text[line.span()]]);
    }
    Ok(text)
}
