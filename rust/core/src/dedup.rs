//! Recognising a restatement. Two texts are one only when nothing but spelling and filler differs.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use unicode_normalization::UnicodeNormalization;

use crate::compare::{Class, Family, Quantity, Statement};
use crate::facts::Scanner;
use crate::text::{char_at, char_before, collapse_spaces, find_bytes, narrow, skip};

/// Equal for restatements: the same words and figures in the same order, but for a single date, which may move.
pub fn fingerprint(scanner: &Scanner, text: &str) -> u64 {
    // 公司营收 is 营收, and 甲公司 is 甲.
    let text = &text[crate::split::body(text)].replace("公司", "");
    let statement = Statement::of(scanner, text);
    let mut dates = statement.figures.iter().filter(|figure| matches!(figure.quantity, Quantity::Date(_)));
    let only_date = dates.next().filter(|_| dates.next().is_none());
    let mut hasher = FxHasher::default();
    only_date.map(|figure| figure.quantity.key()).hash(&mut hasher);
    for (at, token) in statement.tokens.iter().enumerate() {
        let word = &text[token.span()];
        let before_figure = statement.tokens.get(at + 1).is_some_and(|next| next.class == Class::Figure);
        match (token.class, token.concept) {
            (Class::Filler | Class::Break, _) => {}
            (Class::Function, _) if before_figure && word == "by" => {}
            (Class::Figure, _) if only_date.is_some_and(|figure| figure.token == at) => {}
            // 增至 and 降至 give the level reached, where 增长 and 下降 give the change.
            (_, Some(concept)) if concept.family() == Family::Direction => {
                (concept.key(), word.ends_with('至')).hash(&mut hasher)
            }
            (Class::Word | Class::Name, _) => crate::lexicon::word_key(word).hash(&mut hasher),
            _ => token.key.hash(&mut hasher),
        }
    }
    // Signs that no token holds, and the bracketed source, can be all that differs.
    text.chars()
        .filter(|c| matches!(c, '<' | '>' | '≤' | '≥' | '≈' | '↑' | '↓' | '±' | '(' | '?'))
        .for_each(|c| c.hash(&mut hasher));
    hasher.finish()
}

/// NFKC with white space collapsed. Characters that `keep` names stay as they are.
pub fn normalize(text: &str, keep: impl Fn(char) -> bool) -> String {
    let is_stable = |c: char| matches!(c, '\0'..='\x7f' | '\u{4e00}'..='\u{9fff}' | '。' | '、' | '“' | '”');
    let may_change = |a: u8, b: u8, _| (a >= 0xc0) & !((a.wrapping_sub(0xe5) < 5) | ((a == 0xe4) & (b >= 0xb8)));
    let mut normal = String::with_capacity(text.len());
    let (mut copied, mut from) = (0, 0);
    while let Some(at) = find_bytes(text, from, may_change) {
        let c = char_at(text, at);
        from = at + c.len_utf8();
        if is_stable(c) || keep(c) {
            continue;
        }
        if narrow(c) != c && is_stable(char_at(text, from)) {
            normal.push_str(&text[copied..at]);
            normal.push(narrow(c));
        } else {
            // A combining mark joins the character before it, so that one is normalised too.
            let start =
                if at > copied && !keep(char_before(text, at)) { at - char_before(text, at).len_utf8() } else { at };
            from = skip(text, from, |c| !is_stable(c) && !keep(c));
            normal.push_str(&text[copied..start]);
            normal.extend(text[start..from].nfkc());
        }
        copied = from;
    }
    normal.push_str(&text[copied..]);
    collapse_spaces(&normal)
}
