//! What a page says of itself: its title and its date.

use super::tree::Tree;
use crate::text::lexicon::listed;

const MAX_BYTES: usize = 500;
/// The names of the `<meta>` elements that give the day of publication.
const DATE_NAMES: &str = "article:published_time og:published_time og:release_date datepublished pubdate publishdate \
    publish_date citation_publication_date citation_date dc.date dc.date.issued dcterms.issued date";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Metadata {
    pub title: String,
    pub published: String,
}

impl Metadata {
    pub fn of(tree: &Tree) -> Self {
        let marked = || tree.marked.iter().copied();
        let meta = |names: &str| {
            let is_named = |id| {
                ["property", "name", "itemprop"]
                    .iter()
                    .filter_map(|key| tree.attribute(id, key))
                    .any(|own| listed(names, own))
            };
            marked()
                .filter(|&id| tree.is(id, "meta") && is_named(id))
                .find_map(|id| tree.attribute(id, "content"))
                .map(str::to_owned)
        };
        let title = marked().find(|&id| tree.is(id, "title") && tree.is(tree.node(id).parent, "head"));
        let title =
            title.map(|id| tree.own_text(id)).filter(|title| !title.trim().is_empty()).or_else(|| meta("og:title"));
        let is_declared = |&id: &_| {
            tree.is(id, "time")
                && (tree.attribute(id, "pubdate").is_some() || tree.attribute(id, "itemprop") == Some("datePublished"))
        };
        let published = (meta(DATE_NAMES).or_else(|| linked_data(tree, "datePublished")))
            .or_else(|| marked().filter(is_declared).find_map(|id| tree.attribute(id, "datetime")).map(str::to_owned));
        let line = |text: Option<String>| {
            let words = crate::document::plain_characters(&text.unwrap_or_default())
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            words[..words.floor_char_boundary(MAX_BYTES)].to_owned()
        };
        Self {
            title: line(title),
            published: line(published.filter(|date| date.contains(|c: char| c.is_ascii_digit()))),
        }
    }
}

/// The first string under `key` in the page's JSON-LD.
pub fn linked_data(tree: &Tree, key: &str) -> Option<String> {
    let quoted = format!("\"{key}\"");
    tree.marked.iter().filter(|&&id| tree.is(id, "script")).find_map(|&id| {
        let json = tree.own_text(id);
        let value = json.split_once(&quoted)?.1.trim_start().strip_prefix(':')?;
        serde_json::Deserializer::from_str(value).into_iter::<String>().next()?.ok()
    })
}
