#![no_main]

use factsieve_core::deepsearch::Exact;
use factsieve_core::deepsearch::rules::CoverageRules;
use factsieve_core::facts::{Scanner, Value};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut end = 0;
    Scanner::standard().scan(text, |fact| {
        assert!(end <= fact.span.start && !text[fact.span.clone()].is_empty());
        assert!(!matches!(fact.value, Value::Amount(amount) if !(amount.value.is_finite() && amount.high.is_finite())));
        end = fact.span.end;
    });
    let mut anchors = Vec::new();
    Exact.anchors(text, &mut anchors);
    assert!(anchors.into_iter().all(|(_, span)| !text[span].is_empty()));
});
