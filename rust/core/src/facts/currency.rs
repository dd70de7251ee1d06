//! Which currency a bare `$` or `¥` stands for. Several share each sign, so only the text around it can say.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::Unit;
use crate::lang::currencies::NAMESAKES;
use crate::text::is_han;

const DOLLAR: Unit = Unit::named("USD");
const YUAN: Unit = Unit::named("CNY");

/// What a text says of one sign.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Settlement {
    Silent,
    Declared(Unit),
    /// It hints at another currency, or declares two.
    Unclear,
}

/// Whether an amount that was read as `unit` is `written` with nothing but a shared sign or name.
pub fn is_open(written: &str, unit: Unit) -> bool {
    let has = |words: &[&str]| words.iter().any(|word| written.contains(word));
    (unit == DOLLAR && !has(&["US", "U.S", "美"]))
        || (unit == YUAN && has(&["¥", "￥"]) && !has(&["元", "CN", "yuan", "RMB"]))
}

/// What `text` says of the sign that usually means `usual`. Hints count only `with_hints`, near the amount.
pub fn settle(usual: Unit, text: &str, with_hints: bool) -> Settlement {
    /// Each phrase's row of `NAMESAKES`, and whether it is only a hint.
    static PHRASES: LazyLock<(AhoCorasick, Vec<(usize, bool)>)> = LazyLock::new(|| {
        let lists = NAMESAKES
            .iter()
            .enumerate()
            .flat_map(|(at, row)| [(row.declarations, (at, false)), (row.hints, (at, true))]);
        let phrases = lists.flat_map(|(list, meaning)| list.split_terminator('|').map(move |phrase| (phrase, meaning)));
        let (phrases, meanings): (Vec<_>, Vec<_>) = phrases.unzip();
        (
            AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(phrases).expect("the list is small"),
            meanings,
        )
    });
    let (mut settlement, mut is_hinted) = (Settlement::Silent, false);
    for (row, is_hint) in PHRASES.0.find_iter(text).map(|found| PHRASES.1[found.pattern()]) {
        let unit = Unit::named(NAMESAKES[row].unit);
        match settlement {
            _ if Unit::named(NAMESAKES[row].usual) != usual => {}
            _ if is_hint => is_hinted = with_hints,
            Settlement::Declared(other) if other != unit => return Settlement::Unclear,
            _ => settlement = Settlement::Declared(unit),
        }
    }
    if settlement == Settlement::Silent && is_hinted { Settlement::Unclear } else { settlement }
}

/// The currency of an open amount in `sentence`, given what its whole text says. None while it is in doubt.
pub fn resolve(usual: Unit, sentence: &str, whole: Settlement) -> Option<Unit> {
    match (settle(usual, sentence, true), whole) {
        (Settlement::Declared(unit), _) | (_, Settlement::Declared(unit)) => Some(unit),
        (Settlement::Silent, Settlement::Silent) if usual == DOLLAR || sentence.contains(is_han) => Some(usual),
        _ => None,
    }
}

/// What a whole text says of each of the two signs, found when first needed.
#[derive(Default)]
pub struct Settlements([std::sync::OnceLock<Settlement>; 2]);

impl Settlements {
    pub fn of(&self, usual: Unit, text: &str) -> Settlement {
        *self.0[usize::from(usual == YUAN)].get_or_init(|| settle(usual, text, false))
    }
}
