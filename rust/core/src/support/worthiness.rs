//! Which sentences need a source: those that state a figure, a dated event or someone's view.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use crate::compare::tokenize;
use crate::facts::Kind;
use crate::facts::{Dimension, Scanner, Value};
use crate::text::{char_at, char_before, is_letter, word_before};

static ATTRIBUTIONS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let english = "according to|said|says|stated|argues|argued|claims that|claimed|reported|reports that|announced|estimates|estimated|\
        predicts|predicted|forecasts|warned|warns|believes|noted|concluded|found that|shows that|showed|show that|suggests that|\
        suggest that|suggested|revealed|told|wrote|has been shown|have shown|has shown|studies|researchers|survey";
    let chinese = "认为|認為|指出|表示，|表示：|声称|宣称|称，|宣布|宣佈|披露|报道|報導|据统计|據統計|数据显示|數據顯示|报告显示|研究表明|研究显示|\
        研究发现|研究發現|调查显示|预测|预计|預計|估计|警告|强调";
    AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .build(english.split('|').chain(chinese.split('|')))
        .expect("the list is small")
});

/// Words before a number that make it a pointer into the report, not a figure.
const POINTERS: &str =
    "figure fig table section chapter step part appendix phase stage option item level tier scenario";

pub fn needs_citation(scanner: &Scanner, sentence: &str) -> bool {
    let mut words = 0;
    tokenize(sentence, 0..sentence.len(), |token| words += usize::from(token.has_content()));
    let speaks_of_itself = [
        "本报告",
        "本文",
        "本节",
        "本章",
        "我",
        "笔者",
        "This report",
        "This section",
        "I ",
        "I'",
        "Let me",
        "We will",
    ]
    .iter()
    .any(|opening| sentence.starts_with(opening));
    if words < 2 || sentence.trim_end().ends_with(['?', '？', ':', '：']) || speaks_of_itself {
        return false;
    }
    let mut has_figure = false;
    scanner.scan(sentence, |fact| {
        let before = char_before(sentence, fact.span.start);
        let is_ordinal = matches!(fact.value, Value::Amount(amount) if amount.value < 100.0 && matches!(amount.unit.dimension(), Dimension::Bare | Dimension::Count))
            && (matches!(before, '图' | '表' | '第') || (matches!(before, '(' | '（') && matches!(char_at(sentence, fact.span.end), ')' | '）')) || crate::text::lexicon::listed(POINTERS, word_before(sentence, fact.span.start)));
        has_figure |= matches!(fact.kind, Kind::Number | Kind::Date) && !fact.is_weak() && !is_ordinal;
    });
    let is_whole = |start: usize, end: usize| {
        !is_letter(char_at(sentence, start))
            || !(is_letter(char_before(sentence, start)) || is_letter(char_at(sentence, end)))
    };
    has_figure || ATTRIBUTIONS.find_iter(sentence).any(|found| is_whole(found.start(), found.end()))
}
