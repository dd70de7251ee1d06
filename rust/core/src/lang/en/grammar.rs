//! Function words, and other words that are known by their part in a sentence.

/// A line that ends in one of these goes on in the next.
pub const OPEN_WORDS: &str = "\
    a an the of in on at by to for from with and or but than that as is was were are has had have not no its about \
    between over under per";

/// After these, a hyphen at the end of a line belongs to the word.
pub const HYPHENATED_PREFIXES: &str = "non self well long short high low one two three year full part cross anti";

/// Near the start of a sentence, these stand for an earlier subject. So does "the" before one of the nouns.
pub const SUBJECT_PRONOUNS: &str = "it its they their he his she her";
pub const REFERRING_NOUNS: &str = "\
    firm company group bank agency organisation organization team club study trial survey report paper project deal \
    plant device product game film series book show bill program programme city town county school university \
    researchers authors man woman pair couple suspect victim former latter two";

/// These open a phrase of place or time, whose names are not the subject.
pub const PLACE_PREPOSITIONS: &str = "at in on by from during since under with for";

/// After "the" and a noun, these go on to say which one is meant.
pub const DEFINING_WORDS: &str = "of in for that which who between on at from with to";
/// These end a subject.
pub const FINITE_VERBS: &str = "said says took made gets got saw";

/// These stand for the sentence before, unless one of the nouns follows.
pub const DEMONSTRATIVES: &str = "this these that those such";
pub const RELATIVE_NOUNS: &str = "year month week morning season summer winter as who";

/// A question with one of these asks for a date, a name or a number.
pub const ASKS_DATE: &[&str] = &["when ", "what year", "which year", "what date", "what century", "what decade"];
pub const ASKS_NAME: &[&str] = &["who ", "whom", "where ", "name of"];
pub const ASKS_NUMBER: &[&str] =
    &["how many", "how much", "how long", "how old", "how far", "what percent", "what share"];

/// A sentence with one of these states a result or a decision, which is a fact even without a figure.
pub const FINDINGS: &[&str] = &[
    "found no ",
    "found that ",
    "showed no ",
    "showed that ",
    "concluded that ",
    "no significant ",
    "no evidence ",
    "no difference ",
    "not associated with ",
    "did not differ",
    "did not improve",
    "did not reduce",
    "ruled that ",
    "voted to ",
    "decided to ",
    " approved the ",
    " rejected the ",
];

/// At the start of a sentence, these are no part of the name that follows.
pub const NOT_NAME_OPENERS: &str = "\
    the a an in on at by for from to of as and but if when while with after before since during this that these \
    those its his her their our under over many some most both then yet last";

/// These add nothing: a restatement may add or drop them.
pub const FILLERS: &str = "\
    the a an of in at on is are was were be been has have had that also reached totaled totalled amounted s";

/// Too common to search by, though they can change what is said.
pub const FUNCTION_WORDS: &str = "\
    and or but as by for from to with into onto than then so such it its this these those there their they them he \
    she his her him we our us you your i my me who whom whose which what when where while how why do does did done \
    being having can could may might will would shall should must if because about over more most other some any \
    each both all very only just however additionally furthermore moreover therefore thus including include \
    includes like well often per via among between through";

/// Words that deny.
pub const NEGATIONS: &str = "\
    not no never none neither nor without cannot nobody nothing unable denied denies deny refused failed fails";

/// The pronouns that stand for a person.
pub const PERSONAL_PRONOUNS: &str = "he him she";

/// The modal verbs, which a verb follows.
pub const MODALS: &str = "can could may might will would shall should must ought";

/// A sentence that opens with one of these states a condition: "Had the dam failed, …".
pub const INVERTED_CONDITIONS: &str = "had were should";

/// At the start of a sentence and before a comma, these only order an argument.
pub const ORDERING_WORDS: &str = "first second third fourth next last";

/// A sentence that opens with one of these makes those after it hypothetical. `words.txt` lists them too.
pub const SUPPOSITIONS: &str = "suppose imagine assume";

/// Words that make the amount after them a part of the one before.
pub const OF_WHICH: &[&str] = &["of which", "of whom", "of them,", "of these,", "of those,"];

/// A name that no source is likely to have.
pub const DECOY_NAME: &str = "Zenvik";

/// The pattern of how a later clause opens when it is about the statement before it.
pub const AFTERTHOUGHT: &str = concat!(
    r"(?-u:\b)(?:or so|(?:but|although|though|yet|however,?) (?:[a-z]+ ){0,4}?",
    r"(?:this|that (?:is|was|has|had|could|cannot|may)|the (?:claim|report|figure|number|story)s?))(?-u:\b)",
    r"|, a (?:claim|figure|number|story) ",
);
