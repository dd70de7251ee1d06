#![no_main]

use factsieve_core::document::report;
use pulldown_cmark::{Event, Options, Parser, Tag};

fn blocks(text: &str) -> Vec<std::mem::Discriminant<Tag<'_>>> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
    let starts = Parser::new_ext(text, options).filter_map(|event| match event {
        Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }) => None,
        Event::Start(tag) => Some(std::mem::discriminant(&tag)),
        _ => None,
    });
    starts.collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(report) = report::read(text, None) else { return };
    let (mut marked, mut done, mut last_end) = (String::new(), 0, 0);
    for sentence in &report.sentences {
        assert!(last_end <= sentence.span.start && text.get(sentence.span.clone()).is_some());
        assert!(
            sentence
                .marks
                .iter()
                .all(|mark| sentence.span.start <= mark.span.start && mark.span.end <= sentence.span.end)
        );
        last_end = sentence.span.end;
        if sentence.is_prose
            && factsieve_core::support::needs_citation(factsieve_core::facts::Scanner::standard(), sentence)
        {
            marked.extend([&text[done..last_end], " [[1]](https://a.example/)"]);
            done = last_end;
        }
    }
    marked.push_str(&text[done..]);
    assert_eq!(blocks(&marked), blocks(text));
    assert!(
        text.is_char_boundary(report.end) && report.references.is_none_or(|section| text.get(section.span).is_some())
    );
    report::to_html(text);
});
