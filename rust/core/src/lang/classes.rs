//! The classes of words that `en/words.txt` and `zh/words.txt` are divided into, and the reading of those files.

/// What a preposition says of the phrase after it, as far as that matters to who did what.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Marker {
    #[default]
    None,
    Of,
    In,
    To,
    From,
    By,
    For,
    With,
    As,
    Than,
    About,
    According,
    /// 把, which puts an object before its verb.
    Object,
    /// A preposition that is a word in its own right, such as "near".
    Other,
}

/// Something under which words are not plainly asserted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Governor {
    Negation,
    Hedge,
    Ability,
    Future,
    Obligation,
    Allegation,
    Condition,
    Denial,
    Question,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Exact,
    Approximate,
    Floor,
    Ceiling,
}

/// A word that only links others, and leaves its trace on the next one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Article,
    Be,
    Have,
    Possessive,
    Marker(Marker),
    And,
    SuchAs,
    Or,
    Conjunction,
    Relative,
    That,
    Light,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Class {
    #[default]
    Content,
    Droppable,
    Weakening,
    Partitive,
    Pronoun,
    Anaphor,
    Reporting,
    Time,
    Preposition,
    Cause,
    Rate,
    Qualifier,
    Exclusive,
    Respectively,
    ThisPeriod,
    PreviousPeriod,
    Sum,
    Share,
    Change,
    Governor(Governor),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Function(Function),
    Class(Class),
    BoundBefore(Bound),
    BoundAfter(Bound),
}

const SECTIONS: &[(&str, Section)] = {
    const fn function(function: Function) -> Section {
        Section::Function(function)
    }
    const fn marker(marker: Marker) -> Section {
        Section::Function(Function::Marker(marker))
    }
    const fn class(class: Class) -> Section {
        Section::Class(class)
    }
    const fn governor(governor: Governor) -> Section {
        Section::Class(Class::Governor(governor))
    }
    &[
        ("article", function(Function::Article)),
        ("be", function(Function::Be)),
        ("have", function(Function::Have)),
        ("possessive", function(Function::Possessive)),
        ("and", function(Function::And)),
        ("such_as", function(Function::SuchAs)),
        ("or", function(Function::Or)),
        ("conjunction", function(Function::Conjunction)),
        ("relative", function(Function::Relative)),
        ("that", function(Function::That)),
        ("light", function(Function::Light)),
        ("of", marker(Marker::Of)),
        ("in", marker(Marker::In)),
        ("to", marker(Marker::To)),
        ("from", marker(Marker::From)),
        ("by", marker(Marker::By)),
        ("for", marker(Marker::For)),
        ("with", marker(Marker::With)),
        ("as", marker(Marker::As)),
        ("than", marker(Marker::Than)),
        ("about", marker(Marker::About)),
        ("according", marker(Marker::According)),
        ("object", marker(Marker::Object)),
        ("same", class(Class::Content)),
        ("droppable", class(Class::Droppable)),
        ("weakening", class(Class::Weakening)),
        ("partitive", class(Class::Partitive)),
        ("pronoun", class(Class::Pronoun)),
        ("anaphor", class(Class::Anaphor)),
        ("reporting", class(Class::Reporting)),
        ("time", class(Class::Time)),
        ("preposition", class(Class::Preposition)),
        ("cause", class(Class::Cause)),
        ("rate", class(Class::Rate)),
        ("qualifier", class(Class::Qualifier)),
        ("exclusive", class(Class::Exclusive)),
        ("respectively", class(Class::Respectively)),
        ("this_period", class(Class::ThisPeriod)),
        ("previous_period", class(Class::PreviousPeriod)),
        ("sum", class(Class::Sum)),
        ("share", class(Class::Share)),
        ("change", class(Class::Change)),
        ("floor", Section::BoundBefore(Bound::Floor)),
        ("ceiling", Section::BoundBefore(Bound::Ceiling)),
        ("approximate", Section::BoundBefore(Bound::Approximate)),
        ("floor_after", Section::BoundAfter(Bound::Floor)),
        ("ceiling_after", Section::BoundAfter(Bound::Ceiling)),
        ("approximate_after", Section::BoundAfter(Bound::Approximate)),
        ("negation", governor(Governor::Negation)),
        ("hedge", governor(Governor::Hedge)),
        ("ability", governor(Governor::Ability)),
        ("future", governor(Governor::Future)),
        ("obligation", governor(Governor::Obligation)),
        ("allegation", governor(Governor::Allegation)),
        ("condition", governor(Governor::Condition)),
        ("denial", governor(Governor::Denial)),
    ]
};

/// Each line of words in both languages' files, with its section.
pub fn groups() -> impl Iterator<Item = (Section, &'static str)> {
    let lines = [include_str!("en/words.txt"), include_str!("zh/words.txt")].into_iter().flat_map(str::lines);
    let mut section = Section::Class(Class::Content);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).filter_map(move |line| {
        let Some(heading) = line.strip_prefix('[') else { return Some((section, line)) };
        let name = heading.split([' ', ']']).next();
        section = SECTIONS.iter().find(|row| Some(row.0) == name).expect("each section of words.txt is known").1;
        None
    })
}
