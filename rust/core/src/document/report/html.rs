//! A report as HTML that can run nothing and load nothing.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

/// Raw HTML becomes text, an image its description, and a link that is not to a web page its words.
pub fn to_html(markdown: &str) -> String {
    let mut links = Vec::new();
    let events = Parser::new_ext(
        &markdown[super::blocks::body(markdown)],
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH,
    )
    .filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { link_type, dest_url, id, .. }) => {
            links.push(dest_url.starts_with("https://") || dest_url.starts_with("http://"));
            (links.last() == Some(&true)).then(|| Event::Start(Tag::Link { link_type, dest_url, title: "".into(), id }))
        }
        Event::End(TagEnd::Link) => (links.pop() == Some(true)).then_some(event),
        other => Some(other),
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    page
}
