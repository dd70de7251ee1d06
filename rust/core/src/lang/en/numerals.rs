//! Numbers in words.

/// In order.
pub const QUARTER_ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];

/// In order, from zero.
pub const SMALL_WORDS: &str = "\
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
    seventeen eighteen nineteen";

/// In order, from twenty.
pub const TENS_WORDS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

/// The denominators of fractions, in order from two.
pub const DENOMINATORS: &str = "half third quarter fifth sixth seventh eighth ninth tenth";

/// Words for a multiple, and its size.
pub const MULTIPLES: &[(&str, f64)] = &[
    ("halved halves halving halve", 0.5),
    ("doubled doubling twice twofold", 2.0),
    ("tripled tripling trebled thrice threefold", 3.0),
    ("quadrupled quadrupling quadruple fourfold", 4.0),
    ("quintupled fivefold", 5.0),
    ("tenfold", 10.0),
];

/// These make the number after them negative.
pub const MINUS_WORDS: &str = "minus negative";

/// After one of these, "half" or "three quarters" is a stretch of time or a part of a game.
pub const BEFORE_PERIODS: &str = "first second last latter past next the other";

/// A number in brackets after one of these is a negative value, as accounts write it.
pub const BEFORE_VALUES: &str = "was were of totaled totalled";
