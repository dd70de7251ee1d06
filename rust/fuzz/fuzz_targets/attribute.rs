#![no_main]

use factsieve_core::facts::Scanner;
use factsieve_core::support::{Attributor, Index};

libfuzzer_sys::fuzz_target!(|whole: &str| {
    let (claim, text) = whole.split_once('\n').unwrap_or((whole, whole));
    let (first, second) = text.split_at(text.floor_char_boundary(text.len() / 2));
    let scanner = Scanner::standard();
    let Ok(index) = Index::new(scanner, &[(text, ""), (first, claim), (second, "")]) else { return };
    let attributor = Attributor { index: &index, scanner };
    let _ = attributor.verdict(claim, None, 0.0, 3);
    let _ = attributor.excerpts(claim, Some(&[0, 2]));
    let _ = attributor.confirm(claim, 0, second);
});
