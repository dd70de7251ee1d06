#![no_main]

use factsieve_core::deepsearch::rules::RuleSet;
use factsieve_core::deepsearch::score::ScoreMode;
use factsieve_core::deepsearch::{Exact, Standard, coverage, keywords};
use factsieve_core::facts::Scanner;
use factsieve_core::{document, evidence, syntax};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let visible = |text: &str| text.chars().filter(|c| !c.is_whitespace() && !c.is_control()).collect::<String>();
    let sentences: String = syntax::sentences(text).into_iter().map(|span| &text[span]).collect();
    assert_eq!(visible(&sentences), visible(text));

    let (scanner, limit) = (Scanner::standard(), text.len() % 97);
    for end in [document::cut(scanner, text, limit), document::lead_end(scanner, text, limit)] {
        assert!(text[..end].chars().count() <= limit);
    }
    evidence::rank(
        scanner,
        &[text, text],
        &[text, ""],
        &evidence::Options {
            lead: limit,
            longest: 70,
            reach: 500,
            reach_per_document: 300,
            query: "kg 营收",
            weights: *evidence::FITTED,
        },
    );
    let options = coverage::Options {
        max_passages: 5,
        neighbor_window: 1,
        max_merge_span: 2,
        expansion_density_threshold: 0.0,
        score_mode: ScoreMode::Density,
    };
    for rules in [&Exact as &dyn RuleSet, &Standard] {
        let mut blocks: Vec<_> = coverage::Ranking::of(rules, text, &options).best_first().cloned().collect();
        blocks.sort_by_key(|block| block.paragraphs.start);
        for (at, is_repeat) in rules.repeats(&blocks).into_iter().enumerate() {
            assert!(!is_repeat || rules.may_repeat(&blocks, &[at]));
        }
        let _ = keywords::key_passages(rules, text, text, 3, limit as isize);
    }
});
