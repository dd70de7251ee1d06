//! Numbers in words.

/// In order.
pub const QUARTER_ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];

/// In order, from zero.
pub const SMALL_WORDS: &str = "\
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
    seventeen eighteen nineteen";

/// In order, from twenty.
pub const TENS_WORDS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
