//! The words of dates and times.

/// Times that are told from the day of writing.
pub const RELATIVE_TIMES: &str = "去年 今年 明年 本年度 本季度 上一季度 上季度 下季度 上个月 上個月";

/// How a part of a year begins, when not with its number.
pub const PERIOD_OPENERS: &str = "第 上半年 下半年";

/// In order.
pub const HALVES: [&str; 2] = ["上半年", "下半年"];

/// What makes digits a year, longest first.
pub const YEAR_SUFFIXES: &[&str] = &["年代", "年度", "年", "财年", "財年"];

/// What makes a number a day of the month.
pub const DAY_SUFFIXES: &[char] = &['日', '号', '號'];

/// The basis that a change has when none is stated. `words.txt` lists its synonyms.
pub const YEAR_ON_YEAR: &str = "同比";

/// After a year, these name the report on its first half.
pub const INTERIM_REPORTS: [&str; 3] = ["半年度", "半年报", "中报"];
