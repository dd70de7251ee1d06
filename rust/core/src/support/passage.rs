//! A sentence of a source with what its surroundings lend it: a subject, a period, or a doubt.

use std::cell::OnceCell;
use std::ops::Range;

use super::index::{Index, Source};
use super::reading::{Kind, Reading, Word};
use crate::compare::Quantity;
use crate::document::Role;
use crate::facts::{Date, Scanner, currency};
use crate::lang::classes::{Class, Governor};
use crate::lang::{en, zh};
use crate::syntax::{block_marker_end, table};
use crate::text::Span;
use crate::text::lexicon::listed;
use crate::text::word_at;

/// How many sentences back a pronoun, or a date, can reach.
const ANTECEDENT_REACH: u32 = 5;
/// How many items of a list, or rows of a table, the line above them reaches.
const LIST_REACH: u32 = 40;
/// A heading of no more words than this, such as "Forecast", says how all below it is meant.
const LABEL_WORDS: usize = 3;

/// One reading of one sentence.
pub struct Excerpt<'a> {
    pub source: usize,
    pub sentence: u32,
    pub reading: &'a Reading,
    index: &'a Index,
    scanner: &'a Scanner,
    surroundings: OnceCell<Surroundings<'a>>,
}

/// Some words of another reading.
#[derive(Clone)]
pub struct Quoted<'a> {
    pub reading: &'a Reading,
    pub words: Range<usize>,
}

impl<'a> Quoted<'a> {
    fn whole(reading: &'a Reading) -> Self {
        Self { reading, words: 0..reading.words.len() }
    }

    pub fn iter(&self) -> std::slice::Iter<'a, Word> {
        self.reading.words[self.words.clone()].iter()
    }

    pub fn names(&self) -> impl Iterator<Item = &'a Word> + use<'a> {
        self.iter().filter(|word| word.kind == Kind::Name && !word.is_aside)
    }

    pub fn wording(&self) -> &'a str {
        self.reading.wording(self.words.clone())
    }
}

#[derive(Default)]
pub struct Surroundings<'a> {
    /// The subject of an earlier sentence, which this one leans on.
    pub antecedent: Option<Quoted<'a>>,
    /// Headings, the title, and the line that leads a list or a part of a table.
    pub above: Vec<Quoted<'a>>,
    /// When it holds, if it does not say so itself.
    pub period: Option<Date>,
    /// The basis of a change, such as 环比, that an earlier sentence set.
    pub basis: Option<&'a Word>,
}

impl Surroundings<'_> {
    /// Whether they have a word that is `wanted`. A name is hidden by another name that is nearer the sentence.
    pub fn have(&self, is_name: bool, wanted: impl Fn(&Word) -> bool) -> bool {
        let mut nearer: Option<&Quoted> = None;
        for quoted in self.antecedent.iter().chain(&self.above) {
            if quoted.iter().any(&wanted) {
                let is_same =
                    |nearer: &Quoted| nearer.names().any(|name| quoted.iter().any(|word| word.key == name.key));
                return !is_name || nearer.is_none_or(is_same);
            }
            nearer = nearer.or(quoted.names().next().map(|_| quoted));
        }
        false
    }
}

impl<'a> Excerpt<'a> {
    pub fn all(index: &'a Index, scanner: &'a Scanner, source: usize, sentence: u32) -> impl Iterator<Item = Self> {
        let readings = index.readings(scanner, &index.sources[source], sentence).iter();
        readings.map(move |reading| Self { source, sentence, reading, index, scanner, surroundings: OnceCell::new() })
    }

    fn home(&self) -> &'a Source {
        &self.index.sources[self.source]
    }

    fn other(&self, sentence: u32) -> &'a Reading {
        &self.index.readings(self.scanner, self.home(), sentence)[0]
    }

    /// Where some of its words stand in the source.
    pub fn span(&self, words: Range<usize>) -> Span {
        let start = self.home().segment(self.sentence).span().start;
        let span = self.reading.span_in(self.home().sentence(self.sentence), self.reading.span(words));
        start + span.start..start + span.end
    }

    /// Some of its words as the source spells them.
    pub fn wording(&self, words: Range<usize>) -> &'a str {
        if self.reading.cell.is_some() { self.reading.wording(words) } else { &self.home().text[self.span(words)] }
    }

    pub fn addresses_checker(&self) -> bool {
        crate::syntax::addresses_checker(self.home().sentence(self.sentence))
    }

    /// The currency of a bare `$` or `¥`, or None while it is in doubt.
    pub fn currency(&self, usual: crate::facts::Unit) -> Option<crate::facts::Unit> {
        let home = self.home();
        let near = [&self.reading.text, "\n", &home.title(self.scanner).text].concat();
        currency::resolve(usual, &near, home.settlements.of(usual, &home.text))
    }

    /// The sentences before it, nearest first, as far as `reach` and the last heading.
    fn earlier(&self, reach: u32) -> impl Iterator<Item = u32> + use<'a> {
        let home = self.home();
        let first = self.sentence.saturating_sub(reach).max(home.sentences.start);
        (first..self.sentence).rev().take_while(|&at| home.segment(at).role != Role::Context)
    }

    fn in_same_paragraph(&self, earlier: u32) -> bool {
        let home = self.home();
        !home.text[home.segment(earlier).span().end..home.segment(self.sentence).span().start].contains('\n')
    }

    /// The line that ends in a colon before it or its list, or the row that heads its part of a table.
    fn lead_in(&self) -> Option<&'a Reading> {
        let home = self.home();
        if self.reading.cell.is_some() {
            let is_label = |&at: &u32| table::cells(home.sentence(at)).skip(1).all(|cell| cell.is_empty());
            return self.earlier(LIST_REACH).find(is_label).map(|at| self.other(at));
        }
        let in_item = |at: u32| {
            let start = home.segment(at).span().start;
            let near = home.text.floor_char_boundary(start.saturating_sub(2000));
            let line = home.text[near..start].rfind('\n').map_or(near, |at| near + at + 1);
            block_marker_end(home.text[line..home.segment(at).span().end].trim_start()) > 0
        };
        let reach = if in_item(self.sentence) { LIST_REACH } else { 1 };
        let ends_in_colon = |at: u32| home.sentence(at).trim_end_matches('*').ends_with([':', '：']);
        let first = self.earlier(reach).find(|&at| ends_in_colon(at) || !in_item(at))?;
        ends_in_colon(first).then(|| self.other(first))
    }

    /// A word outside it that keeps it from being a plain assertion: in the line that leads its list, in a heading,
    /// or in a next sentence that denies it.
    pub fn outer_governor(&self) -> Option<Quoted<'a>> {
        let home = self.home();
        let find = |reading: &'a Reading, from: usize, counts: &dyn Fn(Governor) -> bool| {
            // The "promising" of "a promising review" only describes.
            let describes = |at: usize| {
                reading.wording(at..at + 1).ends_with("ing")
                    && reading.words.get(at + 1).is_some_and(|next| next.link.is_bare())
            };
            let at = (from..reading.words.len())
                .find(|&at| reading.words[at].governor().is_some_and(counts) && !describes(at))?;
            Some(Quoted { reading, words: at..at + 1 })
        };
        let led = self.lead_in().filter(|_| self.reading.cell.is_none()).and_then(|lead| {
            let from = lead.words.last().map_or(0, |last| last.segment.into());
            find(lead, from, &|governor| {
                !matches!(governor, Governor::Ability | Governor::Obligation | Governor::Condition)
            })
        });
        let headed = || {
            let heading = &home.layout.scope(home.segment(self.sentence)).heading;
            let at = Some(home.sentence_at(heading.start)).filter(|&at| !heading.is_empty() && at != self.sentence)?;
            let heading = self.other(at);
            let is_label = heading.words.len() <= LABEL_WORDS;
            find(heading, 0, &|governor| {
                is_label
                    && matches!(
                        governor,
                        Governor::Denial | Governor::Future | Governor::Allegation | Governor::Condition
                    )
            })
        };
        let denied = || {
            const MAX_DENIAL_BYTES: usize = 120;
            let next = Some(self.sentence + 1)
                .filter(|&at| at < home.sentences.end && home.sentence(at).len() <= MAX_DENIAL_BYTES)?;
            let next = self.other(next);
            let points_back = next.words.iter().take(2).any(|word| word.link.article || word.governor().is_some());
            let is_short = (next.words.len() <= 2 * LABEL_WORDS || points_back) && next.figures.is_empty();
            find(next, 0, &|governor| governor == Governor::Denial && is_short)
        };
        // "Suppose the tariff doubles." holds for the rest of its paragraph.
        let supposed = || {
            let opens_with_supposition = |&at: &u32| {
                let line = home.sentence(at);
                listed(en::SUPPOSITIONS, word_at(line, 0))
                    || zh::SUPPOSITIONS.iter().any(|word| line[..line.floor_char_boundary(12)].contains(word))
            };
            let reading = self.other(
                self.earlier(ANTECEDENT_REACH).find(opens_with_supposition).filter(|&at| self.in_same_paragraph(at))?,
            );
            find(reading, 0, &|_| true)
        };
        led.or_else(headed).or_else(denied).or_else(supposed)
    }

    pub fn surroundings(&self) -> &Surroundings<'a> {
        self.surroundings.get_or_init(|| {
            let home = self.home();
            let headings =
                home.above(self.sentence).filter(|&at| at != self.sentence && !home.sentence(at).starts_with('|'));
            let headings = headings.map(|at| self.other(at)).collect::<Vec<_>>().into_iter().rev();
            let first_line =
                Some(home.sentences.start).filter(|&at| at != self.sentence && is_title(home.sentence(at)));
            let titles = first_line.map(|at| self.other(at)).into_iter().chain([home.title(self.scanner)]);
            let above: Vec<Quoted> =
                self.lead_in().into_iter().chain(headings).chain(titles).map(Quoted::whole).collect();
            let paragraph =
                || self.earlier(ANTECEDENT_REACH).take_while(|&at| self.in_same_paragraph(at)).map(|at| self.other(at));
            let opening_date = |reading: &Reading| {
                reading.date(reading.period(0).filter(|&at| at <= reading.clause(0).predicate.unwrap_or(usize::MAX))?)
            };
            let stated_above =
                |quoted: &Quoted| match quoted.reading.figures.iter().filter_map(date_of).collect::<Vec<_>>()[..] {
                    [date] => Some(date),
                    _ => None,
                };
            Surroundings {
                antecedent: self.antecedent(),
                period: (paragraph().find(|reading| reading.words.iter().any(|word| word.kind == Kind::Date)))
                    .map_or_else(|| above.iter().find_map(stated_above), opening_date),
                basis: paragraph().next().and_then(|reading| reading.words.iter().rfind(|word| word.is_basis())),
                above,
            }
        })
    }

    /// The nearest earlier subject that is not itself a pronoun. A sentence with a subject of its own, such as
    /// "Revenue fell", takes only a name, and only from its own paragraph.
    fn antecedent(&self) -> Option<Quoted<'a>> {
        let own = self.reading.main_subject();
        let leans = self.reading.is_anaphoric(own.clone());
        let is_personal = self.reading.words[own].iter().any(Word::is_personal);
        let near = self.earlier(ANTECEDENT_REACH).take_while(|&at| leans || self.in_same_paragraph(at));
        near.filter(|_| self.reading.cell.is_none()).find_map(|at| {
            let reading = self.other(at);
            let subject = Quoted { reading, words: reading.main_subject() };
            let fits = subject.names().next().is_some()
                || (leans && !is_personal && !reading.is_anaphoric(subject.words.clone()));
            fits.then_some(subject)
        })
    }

    /// The year that it is about: the only one that it names, or else that of its surroundings.
    pub fn year(&self) -> Option<u16> {
        let mut years = self.reading.figures.iter().filter_map(date_of).map(|date| date.year).filter(|&year| year > 0);
        match years.next() {
            Some(year) => years.all(|other| other == year).then_some(year),
            None => self.surroundings().period.map(|date| date.year),
        }
    }

    /// When a word of it holds.
    pub fn period(&self, word: usize) -> Option<Date> {
        let reading = self.reading;
        let relative =
            reading.words[reading.clause(word).words.clone()].iter().any(|word| word.class == Class::PreviousPeriod);
        let own = reading.period(word).filter(|_| !relative);
        let outer = || reading.period(word).and_then(|at| reading.date(at)).or_else(|| self.surroundings().period);
        match own.map(|at| reading.date(at)) {
            Some(Some(date)) if date.year == 0 => Some(Date { year: self.year().unwrap_or(0), ..date }),
            Some(date) => date,
            None => outer().map(|date| Date { year: date.year.saturating_sub(relative.into()), ..date }),
        }
    }
}

fn date_of(figure: &super::reading::Figure) -> Option<Date> {
    match figure.quantity {
        Quantity::Date(date) => Some(date),
        Quantity::Amount(_) => None,
    }
}

fn is_title(line: &str) -> bool {
    const MAX_TITLE_BYTES: usize = 150;
    line.len() <= MAX_TITLE_BYTES
        && !line.starts_with('|')
        && (line.starts_with("# ") || !(line.starts_with('#') || crate::syntax::ends_like_sentence(line)))
}
