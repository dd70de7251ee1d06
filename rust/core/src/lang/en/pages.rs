//! The wording of web pages, tables and reference lists.

/// The words of a mark such as `[citation:1]`.
pub const MARK_LABELS: &str = "citation citations cite source sources ref";

/// Those that make a mark in round brackets too, where "(source 1)" is prose.
pub const MARK_LABELS_IN_PARENTHESES: &str = "citation citations";

/// Words in a class or id that mark what stands beside an article.
pub const ASIDE_NAMES: &str = "\
    nav navbar navigation menu footer foot sidebar aside related recommend recommended recommendations share \
    sharing social breadcrumb breadcrumbs crumb crumbs pagination pager ad ads advert advertisement promo \
    sponsored cookie cookies consent newsletter subscribe subscription signup login popup modal copyright \
    disclaimer tags byline meta bio toolbar widget trending popular hot rank caption credit banner complementary \
    contentinfo masthead hidden toc teaser outbrain taboola excerpt";

/// Those that mark readers' comments.
pub const COMMENT_NAMES: &str = "comment comments commentlist disqus replies";

/// A class that starts so describes the article, and names no part of the page.
pub const DESCRIBING_PREFIXES: &[&str] = &["has", "with", "no-", "tag-", "category-"];

/// Signs that a line states a table's unit, in lower case.
pub const UNIT_LINE_CUES: &[&str] =
    &["thousands", "millions", "billions", "unit:", "units:", "(in ", "'000", "$m", "($", "(%", "(usd"];

/// Headings of a list of references.
pub const REFERENCE_HEADINGS: &[&str] = &[
    "references",
    "reference",
    "reference articles",
    "reference list",
    "bibliography",
    "works cited",
    "sources",
    "citations",
    "sources cited",
];

/// A short line with one of these is a notice, not a fact.
pub const BOILERPLATE: &[&str] = &[
    "©",
    "ⓒ",
    "Copyright ",
    "COPYRIGHT",
    "All rights reserved",
    "All Rights Reserved",
    "Tel:",
    "Privacy Policy",
    "Cookie Policy",
    "Retrieved ",
];

/// What stands before the name of a source.
pub const SOURCE_LABELS: &str = "Source: Sources:";

/// With a small number, these point at a model's input, as in "(Passage 2)", and say nothing themselves.
pub const PASSAGE_POINTERS: &str = "passage passages";

/// Before an address or a mark, these only point at it.
pub const ADDRESS_POINTERS: &str = "see cf";

/// How a table's header abbreviates its scale.
pub const SCALE_SHORTHAND: [(&str, &str); 8] = [
    ("$m)", "$ million)"),
    ("$M)", "$ million)"),
    ("£m)", "GBP million)"),
    ("€m)", "EUR million)"),
    ("$b)", "$ billion)"),
    ("$B)", "$ billion)"),
    ("$k)", "$ thousand)"),
    ("'000)", " thousand)"),
];
