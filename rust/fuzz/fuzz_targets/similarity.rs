#![no_main]

use factsieve_core::deepsearch::fragments::classify;
use factsieve_core::deepsearch::rules::RuleSet;
use factsieve_core::deepsearch::{Exact, Standard};
use factsieve_core::quotes::{SentenceIndex, WindowIndex};

libfuzzer_sys::fuzz_target!(|whole: &str| {
    let (quote, text) = whole.split_once('\n').unwrap_or((whole, whole));
    for rules in [&Exact as &dyn RuleSet, &Standard] {
        let sentence =
            SentenceIndex::new(rules.quotes(), text).and_then(|index| index.align(rules.quotes(), text, quote, 0.4));
        let window = WindowIndex::default().closest(rules.quotes(), text, quote, 40.0);
        let highlight = WindowIndex::default().closest(rules.highlights(), text, quote, 40.0);
        for found in [sentence, window, highlight].into_iter().flatten().flatten() {
            assert!(text.get(found.span).is_some() && (0.0..=1.0).contains(&found.ratio));
        }
        let _ = classify(rules, text, quote);
    }
});
