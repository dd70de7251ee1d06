//! HTML as a browser reads it: html5gum's tokenizer, html5ever's tree builder, Servo's selectors, and enough CSS to know what is hidden.

mod article;
mod cascade;
mod element;
mod grid;
mod hint;
mod input;
mod math;
mod media;
mod metadata;
mod page;
mod render;
mod reveal;
mod selector;
mod sheet;
mod statements;
mod style;
mod tokens;
mod tree;

pub use metadata::Metadata;

use crate::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The main text of a page.
    Article,
    /// All that Markdown with HTML in it shows. Its line breaks count.
    Markdown,
}

pub fn read(html: &str, extent: Extent) -> Result<(String, Metadata)> {
    let tree = tokens::parse(html, extent)?;
    let page = rendered(&tree, extent)?;
    let metadata = Metadata::of(&tree);
    let mut text = written(&page, extent, &metadata.title);
    if extent == Extent::Article && !article::has_prose(&page) {
        for copy in reveal::other_copies(&tree) {
            let other = rendered(&tokens::parse(&copy, extent)?, extent)?;
            if article::has_prose(&other) {
                text += &written(&other, extent, "");
                break;
            }
        }
    }
    Ok((text, metadata))
}

fn rendered(tree: &tree::Tree, extent: Extent) -> Result<page::Page> {
    let cascade = cascade::Cascade::of(tree);
    let mut opened = reveal::opened(tree, &cascade)?;
    let page = render::render(tree, &cascade, &opened, extent == Extent::Markdown)?;
    if extent == Extent::Markdown || page.put_away.is_empty() || article::has_prose(&page) {
        return Ok(page);
    }
    opened.extend(reveal::hidden_article(tree, &page.put_away));
    render::render(tree, &cascade, &opened, false)
}

fn written(page: &page::Page, extent: Extent, title: &str) -> String {
    let kept = article::kept_lines(page, extent, title);
    let mut text = String::with_capacity(page.text.len() + 2 * page.lines.len());
    for (line, _) in page.lines.iter().zip(kept).filter(|(_, kept)| *kept) {
        text.extend([if line.after_block { "\n\n" } else { "\n" }, &page.text[line.span()]]);
    }
    text
}
