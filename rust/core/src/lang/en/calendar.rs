//! The words of dates and times.

/// With one of `RELATIVE_PERIODS`, these make a time such as "last year".
pub const RELATIVE_WORDS: &str = "last this next";

/// See `RELATIVE_WORDS`.
pub const RELATIVE_PERIODS: [&str; 3] = ["year", "quarter", "month"];

/// A year in brackets after one of these is a date, not a citation.
pub const BEFORE_DATES_IN_PROSE: &str = "in since of by from until to";

/// Each month in full, then its short forms.
pub const MONTHS: [&str; 12] = [
    "january jan",
    "february feb",
    "march mar",
    "april apr",
    "may",
    "june jun",
    "july jul",
    "august aug",
    "september sep sept",
    "october oct",
    "november nov",
    "december dec",
];

/// Four digits after one of these are a year, even before a plural.
pub const BEFORE_YEARS: &str = "in since by from until of the fiscal its for";

/// A month's name after one of these is a date, even on its own.
pub const BEFORE_MONTHS: &str = "\
    in since by from until last this next of early late mid through to and between during";
