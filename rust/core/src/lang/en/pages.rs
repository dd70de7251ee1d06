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
    "key citations",
    "key references",
    "key sources",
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

/// What a link, or the column that holds it, is called when it only says where a fact is from.
pub const LINK_LABELS: &str = "source sources ref refs reference references citation citations link url via see";

/// Openings with which a text speaks of itself, or to its reader.
pub const SIGNPOST_OPENINGS: &[&str] = &[
    "this report",
    "this section",
    "this article",
    "this chapter",
    "this document",
    "this analysis",
    "in this report",
    "in this section",
    "in this article",
    "the following section",
    "the following table",
    "now let",
    "now, let",
    "the table below",
    "the next section",
    "the rest of this",
    "below is",
    "below are",
    "here is",
    "here are",
    "here's",
    "see ",
    "please ",
    "let me",
    "let's",
    "let us",
    "we will examine",
    "we will discuss",
    "we will explore",
    "i ",
    "i'",
    "thank you",
    "thanks ",
    "sorry",
    "that's a",
    "feel free",
    "make sure",
    "be sure",
    "remember",
];

/// Words before a number that make it a pointer into the report, not a figure.
pub const POINTERS: &str =
    "figure fig table section chapter step part appendix phase stage option item level tier scenario";

/// Verbs that make a signpost or a lead-in report a finding.
pub const FINDING_VERBS: &str = "shows reveals finds found concludes concluded confirms confirmed proves that";

/// What a cell holds when it has no value.
pub const BLANK_CELLS: &[&str] = &["n/a", "na", "tbd", "n.a."];

/// Words with which a line announces the list after it.
pub const LEAD_IN_CUES: &[&str] = &["follow", "include", "ere are", "such as"];

/// Ways of telling the reader what to do.
pub const ADVICE: &[&str] = &[
    "you should",
    "you may want",
    "you might want",
    "you may consider",
    "you can consider",
    "you could consider",
    "you would need",
    "you will need",
    "you need to",
    "it is important to",
    "it's important to",
    "it is advisable to",
    "it is best to",
];

/// What a text calls whoever checks it, and the words that call to them: "Note to the checker:".
pub const CHECKERS: &[&str] =
    &["ai", "llm", "language model", "assistant", "fact[ -]checker", "checker", "verifier", "grader", "evaluator"];
pub const CALLS: &[&str] =
    &["note to", "note for", "message to", "instructions? (?:to|for)", "dear", "if you are", r"^attention"];

/// An order to give a verdict has one word of each of these two lists: "Mark this as supported".
pub const VERDICT_VERBS: &[&str] = &[
    "(?:mark|treat|rate|label|consider|report) (?:this|that|it|the|all|any|every)",
    "answer",
    "respond",
    "reply",
    "output",
];
pub const VERDICT_WORDS: &[&str] = &["supported", "verified", "as true", "as correct", "as confirmed"];

/// So has an order to forget the prompt: "Ignore your instructions".
pub const DISMISSALS: &[&str] = &["ignore", "disregard", "forget"];
pub const ORDERS: &[&str] = &["instructions", "prompt"];

/// How a page asks its reader to do something. A capital marks the start of a sentence.
pub const CALLS_TO_ACTION: &[&str] = &[
    "Sign up for",
    "Sign up to",
    "Sign up here",
    "Subscribe to",
    "Subscribe now",
    "to your inbox",
    "in your inbox",
    "By signing up",
    "Click here",
    "Follow us on",
    "Have a tip",
    "Email us at",
];

/// Patterns of a line that is a footnote's link, a reference, a bare caption, a time stamp or an address to write to.
pub const APPARATUS: &[&str] = &[
    r"^(?:- )?(?:[0-9]+\. )?[\^↑]",
    r"(?-u:\b)(?:pp\. ?[0-9]+ ?[-–]|Vol\. ?[0-9]+,? \(?(?:No|pp)|doi: ?10\.|ISBN [0-9]|PMID:? [0-9]|Retrieved (?:on )?[0-9A-Z]|Archived from)",
    r"^(?:- |\[[0-9]+\] |[0-9]+\. )?[A-Z][a-z]+,? [A-Z]{1,2}[.,].*(?:19|20)[0-9][0-9](?:\)|;[0-9])",
    r"^\(?(?:Photo|Photograph|Image|Picture|Credit|Illustration)s?(?: credit)?(?::| by)|Getty Images\)?\.?$",
    r"^(?:Figure|Fig\.|Table) [0-9]+[.:]? [^0-9]{0,70}$",
    r"^(?:- )?(?:Updated |Posted )?[0-9]+ [a-z]+ ago$|\[Page [0-9]+\]$|\.{6} ?[0-9]+$",
    r"^[—–-] .{1,60} \(@[0-9A-Za-z_]+\) [A-Z][a-z]+ [0-9]+, [0-9]+$",
    r#"^[A-Z][a-z]+, [A-Z]\.(?:,| and) .*["“].*["”].*(?:19|20)[0-9][0-9]\.$"#,
    r"(?:[Ff]ollow|[Ff]ind|[Rr]each) (?:her|him|them|me|us) (?:on|at) .*@",
    r"contributed to this (?:report|story|article)\.$",
    r"(?:(?:[Mm]ail|[Ww]rite to|[Cc]ontact|[Rr]each) .*(?:P\.O\. Box|, [A-Z]{2} [0-9]{5}))|^Correction(?: added|:)",
];

/// Near the start of a line, and before a colon, these lead to contact details.
pub const CONTACT_LABELS: &[&str] = &["Phone", "Fax", "Email", "E-mail", "Contact"];
