#![no_main]

use factsieve_core::rules::CoverageRules;
use factsieve_core::{Exact, clean};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for text in [text, &format!("<html><body>{text}</body>")] {
        if let Ok(cleaned) = clean::clean(text) {
            assert!(!cleaned.contains(|c: char| clean::is_invisible(c) || (c.is_control() && c != '\n')));
        }
        if let Ok(visible) = clean::visible_text(text) {
            assert!(visible.is_extracted || visible.text.chars().count() == text.chars().count());
        }
    }
    assert!(Exact.clean(text).is_ok_and(|cleaned| cleaned.len() <= text.len()));
});
