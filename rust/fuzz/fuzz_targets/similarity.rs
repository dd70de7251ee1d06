#![no_main]

use factsieve_core::rules::RuleSet;
use factsieve_core::similarity::{SentenceIndex, WindowIndex, classify};
use factsieve_core::{Exact, Standard};

libfuzzer_sys::fuzz_target!(|whole: &str| {
    let (quote, text) = whole.split_once('\n').unwrap_or((whole, whole));
    for rules in [&Exact as &dyn RuleSet, &Standard] {
        let sentence = SentenceIndex::new(rules, text).and_then(|index| index.align(rules, text, quote, 0.4));
        let window = WindowIndex::default().closest(rules, text, quote, 40.0);
        for found in [sentence, window].into_iter().flatten().flatten() {
            assert!(text.get(found.span).is_some() && (0.399..=1.0).contains(&found.ratio));
        }
        let _ = classify(rules, text, quote);
    }
});
