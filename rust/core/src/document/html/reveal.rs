//! Hidden text that a reader does get to see: what one click opens, and the only copy of an article.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cascade::Cascade;
use super::element::is_out_of_sight;
use super::tree::{Id, Tree};
use crate::Result;
use crate::syntax::ends_like_sentence;

/// The least text in sentences, in bytes, that makes a hidden container an article.
const MIN_ARTICLE_BYTES: usize = 120;

/// The panels that a visible control opens, and the pieces that React streams in and then moves into place.
pub fn opened<'a>(tree: &'a Tree, cascade: &Cascade<'a>) -> Result<FxHashSet<Id>> {
    let (mut targets, mut sights) = (FxHashSet::default(), FxHashMap::default());
    for &control in &tree.marked {
        let attribute = |name| tree.attribute(control, name);
        if tree.is(control, "template") {
            let boundary = attribute("id").and_then(|id| id.strip_prefix("B:").or(id.strip_prefix("P:")));
            targets.extend(boundary.map(|number| format!("S:{number}")));
            continue;
        }
        let toggle = attribute("data-toggle").or(attribute("data-bs-toggle"));
        let by_script = ["data-target", "data-bs-target", "href"].into_iter().find_map(attribute);
        let by_script = by_script.filter(|_| matches!(toggle, Some("collapse" | "tab" | "pill")));
        let named = by_script.and_then(|target| target.strip_prefix('#')).or(attribute("aria-controls"));
        let opens_panel = attribute("aria-haspopup").is_none_or(|kind| kind == "false") && toggle != Some("modal");
        if let Some(named) = named.filter(|_| opens_panel && tree.node(control).first_child != 0)
            && !is_out_of_sight(tree, cascade, control, &mut sights)?
        {
            targets.extend(named.split_ascii_whitespace().map(str::to_owned));
        }
    }
    let is_target = |&id: &Id| {
        tree.attribute(id, "id").is_some_and(|own| targets.contains(own))
            && !matches!(tree.attribute(id, "role"), Some("dialog" | "alertdialog" | "menu"))
    };
    Ok(if targets.is_empty() {
        FxHashSet::default()
    } else {
        tree.elements().map(|(id, _)| id).filter(is_target).collect()
    })
}

/// Of the containers that were put away, the one with the most prose, and those that are marked up just like it.
pub fn hidden_article(tree: &Tree, put_away: &[Id]) -> Vec<Id> {
    let prose = |root: Id| -> usize {
        let is_text = |&id: &Id| tree.node(id).name.is_none();
        let is_code = |id: Id| ["style", "script", "noscript"].iter().any(|name| tree.is(tree.node(id).parent, name));
        let texts = tree.descendants(root).filter(is_text).filter(|&id| !is_code(id)).map(|id| tree.text(id).trim());
        texts.filter(|text| ends_like_sentence(text) || text.contains('，')).map(str::len).sum()
    };
    let Some(&best) = put_away.iter().max_by_key(|&&id| prose(id)) else { return Vec::new() };
    let markup = |id: Id| (&tree.node(id).name, tree.attribute(id, "class"), tree.attribute(id, "style"));
    let is_alike = |&id: &Id| id == best || (markup(id) == markup(best) && tree.attribute(id, "id").is_none());
    let alike: Vec<Id> = put_away.iter().copied().filter(is_alike).collect();
    if alike.iter().map(|&id| prose(id)).sum::<usize>() >= MIN_ARTICLE_BYTES { alike } else { Vec::new() }
}

/// The markup that a page keeps for readers without scripts, and the `articleBody` that it gives to search engines.
pub fn other_copies(tree: &Tree) -> impl Iterator<Item = String> {
    let fallbacks = tree.elements().filter(|&(id, _)| tree.is(id, "noscript"));
    let fallback = fallbacks.map(|(id, _)| tree.own_text(id)).max_by_key(String::len);
    let as_page = |body: String| match body.contains("</p>") {
        true => body,
        false => body.replace('<', "&lt;").lines().flat_map(|line| ["<p>", line, "</p>"]).collect(),
    };
    let is_article = |text: &String| text.len() >= MIN_ARTICLE_BYTES;
    // A notice that the page needs scripts is no article.
    let is_notice =
        |text: &String| text.len() < 4 * MIN_ARTICLE_BYTES && text.to_ascii_lowercase().contains("javascript");
    super::metadata::linked_data(tree, "articleBody")
        .map(as_page)
        .into_iter()
        .chain(fallback.filter(|text| !is_notice(text)))
        .filter(is_article)
}
