//! The weights of the ranking. `python -m benches.fit_ranking` writes them.

use std::sync::LazyLock;

pub const WEIGHT_NAMES: [&str; 11] =
    ["money", "in_words", "weak", "date", "entity", "in_list", "apart", "repeat", "opening", "shortest", "context"];

/// A fact's worth is relative to a plain count in digits.
#[derive(Debug, Clone, Copy)]
pub struct Weights {
    /// A sum or a share.
    pub money: f32,
    pub in_words: f32,
    pub weak: f32,
    pub date: f32,
    pub entity: f32,
    /// How fast further facts of one kind fade: in a list, and when each has words of its own.
    pub in_list: f32,
    pub apart: f32,
    /// What a fact is still worth when its document has already given it.
    pub repeat: f32,
    /// The bonus of a paragraph's first sentence, halved for its second and so on: it says what the rest elaborates.
    pub opening: f32,
    /// A shorter sentence counts as this many characters, so that a scrap of digits does not beat what can be read.
    pub shortest: f32,
    /// The share of a sentence's context that counts as its length. Its neighbours often share the rest.
    pub context: f32,
}

impl From<[f32; WEIGHT_NAMES.len()]> for Weights {
    fn from(values: [f32; WEIGHT_NAMES.len()]) -> Self {
        let [money, in_words, weak, date, entity, in_list, apart, repeat, opening, shortest, context] = values;
        Self { money, in_words, weak, date, entity, in_list, apart, repeat, opening, shortest, context }
    }
}

pub static FITTED: LazyLock<Weights> = LazyLock::new(|| {
    let value = |name: &str| {
        let line = include_str!("weights.tsv").lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('\t'));
        line.and_then(|value| value.parse().ok()).expect("every weight has a line")
    };
    WEIGHT_NAMES.map(value).into()
});
