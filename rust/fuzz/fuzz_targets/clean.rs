#![no_main]

use factsieve_core::deepsearch::Exact;
use factsieve_core::deepsearch::rules::CoverageRules;
use factsieve_core::document;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let styled =
        format!("<html><style>{text}</style><body><p id=a class='a b' style='{text}'>It sold 5 kg.</p></body>");
    for text in [text, &format!("<html><body>{text}</body>"), &styled] {
        if let Ok(cleaned) = document::clean(text) {
            assert!(!cleaned.contains(|c: char| document::is_invisible(c) || (c.is_control() && c != '\n')));
        }
        if let Ok(visible) = document::visible_text(text) {
            assert!(visible.is_extracted || visible.text.chars().count() == text.chars().count());
        }
    }
    assert!(Exact.clean(text).is_ok_and(|cleaned| cleaned.len() <= text.len()));
});
