#![no_main]

use factsieve_core::facts::Scanner;
use factsieve_core::support::{Given, Index, Question, Verifier};

libfuzzer_sys::fuzz_target!(|whole: &str| {
    let (claim, text) = whole.split_once('\n').unwrap_or((whole, whole));
    let (first, second) = text.split_at(text.floor_char_boundary(text.len() / 2));
    let scanner = Scanner::standard();
    let given =
        [(text, ""), (first, claim), (second, "")].map(|(content, title)| Given { content, title, published: "" });
    let Ok(index) = Index::new(scanner, &given) else { return };
    let mut verifier = Verifier::new(&index, scanner);
    let question = Question { claim, context: second, among: None };
    for finding in verifier.verdict(&question, 3).into_iter().flat_map(|verdict| verdict.findings) {
        assert!(claim.get(finding.claim_span).is_some());
        assert!(
            finding.source.zip(finding.source_span).is_none_or(|(at, span)| index.sources[at].text.get(span).is_some())
        );
    }
    let _ = verifier.brief(&Question { among: Some(&[0, 2]), ..question }, 700);
    let _ = verifier.brief_across(&question, &[], 700);
});
