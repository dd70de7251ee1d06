//! What an element's tag, class and id suggest about whether it is the article.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::lang::en;
use crate::text::lexicon::{each, listed, word_key, word_map};

/// What an element's tag and names say about it, from least to most sure that it is not the article.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    #[default]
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

/// A hint, and where it comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cue {
    pub hint: Hint,
    /// A class is written by the site's designer, while an id is often made from a heading.
    pub is_designed: bool,
    /// The key of the word of a class or id that gives it, or 0.
    pub word: u64,
}

impl Cue {
    pub fn of(hint: Hint) -> Self {
        Self { hint, is_designed: true, word: 0 }
    }

    pub fn of_tag(name: &str) -> Self {
        match name {
            "article" | "main" => Self::of(Hint::Main),
            "nav" | "footer" => Self::of(Hint::Chrome),
            "aside" | "figcaption" | "form" | "menu" => Self::of(Hint::Aside),
            _ => Self::default(),
        }
    }

    /// Reads the words of classes and ids such as `post-footer` and `relatedNews`.
    pub fn of_names(attribute: &str, names: &str) -> Self {
        let (bytes, known) = (names.as_bytes(), &*NAMES);
        let (mut cue, mut start) = (Self::default(), 0);
        for at in 0..=bytes.len() {
            let is_letter = bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
            if !is_letter || (at > start && bytes[at].is_ascii_uppercase() && bytes[at - 1].is_ascii_lowercase()) {
                if at > start + 1
                    && let word = word_key(&names[start..at])
                    && let Some(&hint) = known.get(&word)
                {
                    let before = names[..start].rsplit(' ').next().unwrap_or("");
                    if word == word_key("hidden") {
                        let is_whole = before.is_empty() && bytes.get(at).is_none_or(|&next| next == b' ');
                        cue = if is_whole && !shows_on_wide_screens(names) { cue.max(Self::of(hint)) } else { cue };
                    // "has-comments" and "category-social" describe an article; they do not name a part.
                    } else if !en::DESCRIBING_PREFIXES.iter().any(|word| before.starts_with(word)) {
                        cue = cue.max(Self { hint, is_designed: attribute != "id", word });
                    }
                }
                start = at + usize::from(!is_letter);
            }
        }
        cue
    }
}

/// As `hidden md:block` does.
fn shows_on_wide_screens(classes: &str) -> bool {
    let variants = classes.split_ascii_whitespace().filter_map(|class| class.split_once(':'));
    variants
        .into_iter()
        .any(|(screen, display)| listed("sm md lg xl", screen) && listed("block flex grid inline table", display))
}
