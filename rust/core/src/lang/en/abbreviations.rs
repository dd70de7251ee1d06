//! Abbreviations, which decide whether a period ends a sentence.

/// These end no sentence when a number follows: "No. 5".
pub const BEFORE_NUMBERS: &str = "\
    no nos fig figs vol p pp art sec ch eq ref est c ca rs jan feb mar apr jun jul aug sep sept oct nov dec max \
    min avg";

/// These end a sentence only before one of `SENTENCE_STARTERS`.
pub const FINAL_ABBREVIATIONS: &str = "\
    inc ltd co corp bros jr sr etc al llc plc dept univ ave blvd rd ft mt est ed eds ph.d";

/// Words whose capital shows that a new sentence has begun.
pub const SENTENCE_STARTERS: &str = "\
    the a an it its he she they we i this that these those there in on at for as but however and yet his her their \
    our if when while after according by since last meanwhile some many most";

/// With a capital, these stand before a name and end no sentence.
pub const TITLES: &str = "mr mrs ms dr prof st gen gov sen rep rev lt col capt sgt hon pres messrs";

/// These end no sentence.
pub const LINKING_ABBREVIATIONS: &str = "vs v e.g i.e cf approx viz incl excl";

/// Spelled just so, these only look like abbreviations: a Roman numeral, and a disease or a state.
pub const NOT_ABBREVIATIONS: &[&str] = &["V", "MS"];

/// The `LINKING_ABBREVIATIONS` that may open a sentence.
pub const CAPITALISED_LINKING: &[&str] = &["Approx"];
