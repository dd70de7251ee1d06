//! What an element's tag, class and id suggest about whether it is the article.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::lang::en;
use crate::text::lexicon::{each, word_key, word_map};

/// What an element's tag and names say about it, from least to most sure that it is not the article.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    None,
    /// Declared to be an article, or the page's main part.
    Main,
    /// Usually beside the article, though a wrapper of the whole page can carry such a name.
    Aside,
    /// Readers' comments, which are prose and can outweigh the article.
    Comments,
    /// Declared navigation or a footer.
    Chrome,
}

static NAMES: LazyLock<FxHashMap<u64, Hint>> =
    LazyLock::new(|| word_map(each(en::ASIDE_NAMES, Hint::Aside).chain(each(en::COMMENT_NAMES, Hint::Comments))));

impl Hint {
    pub fn of_tag(name: &str) -> Self {
        match name {
            "article" | "main" => Self::Main,
            "nav" | "footer" => Self::Chrome,
            "aside" | "figcaption" | "form" | "menu" => Self::Aside,
            _ => Self::None,
        }
    }

    /// Reads the words of classes and ids such as `post-footer` and `relatedNews`.
    pub fn of_names(names: &str) -> Self {
        let (bytes, known) = (names.as_bytes(), &*NAMES);
        let (mut hint, mut start) = (Self::None, 0);
        for at in 0..=bytes.len() {
            let is_letter = bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
            if !is_letter || (at > start && bytes[at].is_ascii_uppercase() && bytes[at - 1].is_ascii_lowercase()) {
                if at > start + 1
                    && let Some(&found) = known.get(&word_key(&names[start..at]))
                {
                    // "has-comments" and "category-social" describe an article; they do not name a part.
                    let before = names[..start].rsplit(' ').next().unwrap_or("");
                    let describes = en::DESCRIBING_PREFIXES.iter().any(|word| before.starts_with(word));
                    hint = if describes { hint } else { hint.max(found) };
                }
                start = at + usize::from(!is_letter);
            }
        }
        hint
    }
}
