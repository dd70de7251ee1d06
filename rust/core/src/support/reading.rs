//! A sentence or a table row as clauses, and what each of its figures is said of.

use std::ops::Range;

use super::terms;
use crate::compare::{Class, Concept, Family, Quantity, Statement, Token};
use crate::document;
use crate::document::{Layout, Role, Segment};
use crate::facts::{Dimension, Scanner, Unit};
use crate::syntax::table;
use crate::text::Span;
use crate::text::lexicon::listed;

/// Past this a "sentence" is a list or a dump, and only its start is read closely.
pub const MAX_BYTES: usize = 6000;
const MAX_FIGURES: usize = 64;

pub struct Clause {
    pub tokens: Range<usize>,
    pub terms: Vec<u64>,
}

/// The word before a figure that says which part it plays in a change.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    From,
    To,
    By,
}

pub struct Stated {
    pub quantity: Quantity,
    pub token: usize,
    pub clause: usize,
    pub part: Option<Part>,
    /// Whether it is given as a floor: "over 500".
    pub is_floor: bool,
    /// The words between it and the figure before it, which name what it counts.
    pub label: Vec<u64>,
}

#[derive(Default)]
pub struct Reading {
    pub text: String,
    pub tokens: Vec<Token>,
    pub clauses: Vec<Clause>,
    pub figures: Vec<Stated>,
    pub terms: Vec<u64>,
    pub names: Vec<Span>,
    /// The dates of the heading above it.
    pub dates_above: Vec<Quantity>,
}

impl Reading {
    pub fn of(scanner: &Scanner, text: &str) -> Self {
        let text = &*document::plain_characters(&text[..text.floor_char_boundary(MAX_BYTES)]);
        let Statement { tokens, mut figures, names } = Statement::of(scanner, text);
        figures.retain(|figure| !is_list_number(text, tokens[figure.token].span()));
        let mut clauses = Vec::new();
        let mut start = 0;
        for end in (0..tokens.len()).filter(|&at| ends_clause(text, &tokens, at)).chain([tokens.len()]) {
            if end > start {
                clauses.push(Clause { tokens: start..end, terms: terms::of(&tokens[start..end]) });
            }
            start = end + 1;
        }
        let mut last_amount = 0;
        let figures = figures.iter().take(MAX_FIGURES).map(|figure| {
            let clause = clauses.partition_point(|clause| clause.tokens.end <= figure.token);
            let Range { start, end } = clauses[clause].tokens;
            let before = text[..tokens[figure.token].span().start].trim_end();
            let word = before.rsplit(' ').next().unwrap_or("");
            let cued = |english: &str, chinese: &[&str]| {
                listed(english, word) || chinese.iter().any(|cue| before.ends_with(cue))
            };
            let parts = [
                (Part::From, cued("from than since versus vs", &["从", "由", "较"])),
                (Part::To, cued("to", &["至", "到"]) && !before.ends_with("达到")),
                (Part::By, cued("by", &[])),
            ];
            let trailing = tokens[figure.token + 1..end].iter().take(2).take_while(|token| token.has_content()).count();
            let label = terms::of(&tokens[start.max(last_amount).min(figure.token)..=figure.token + trailing]);
            if matches!(figure.quantity, Quantity::Amount(_)) {
                last_amount = figure.token;
            }
            let is_floor = cued("over above", &["more than", "at least", "超过", "超", "逾"]);
            Stated {
                quantity: figure.quantity,
                token: figure.token,
                clause,
                part: parts.iter().find(|part| part.1).map(|part| part.0),
                is_floor,
                label,
            }
        });
        Self {
            figures: figures.collect(),
            text: text.to_owned(),
            terms: terms::of(&tokens),
            clauses,
            tokens,
            names,
            dates_above: Vec::new(),
        }
    }

    pub fn in_scope(scanner: &Scanner, text: &str, layout: &Layout, segment: &Segment) -> Self {
        let scope = layout.scope(segment);
        let mut reading = match segment.role {
            Role::Row if !scope.header.is_empty() => {
                let [row, header, unit_line] =
                    [segment.span(), scope.header.clone(), scope.unit_line.clone()].map(|span| {
                        let part = &text[span];
                        document::plain_characters(&part[..part.floor_char_boundary(MAX_BYTES)])
                    });
                Self::of_row(scanner, &row, &header, &unit_line)
            }
            _ => Self::of(scanner, &text[segment.span()]),
        };
        let above = Statement::of(scanner, &text[scope.dated_heading.clone()]).figures;
        reading.dates_above.extend(
            above.iter().map(|figure| figure.quantity).filter(|quantity| matches!(quantity, Quantity::Date(_))),
        );
        reading
    }

    /// Reads each cell as a clause of the row's label, the column's header and the value, in the table's unit.
    fn of_row(scanner: &Scanner, row: &str, header: &str, unit_line: &str) -> Self {
        let cells = |row| -> Vec<&str> {
            table::cells(row).take(MAX_FIGURES).map(|cell| str::get(row, cell).unwrap_or("")).collect()
        };
        let headers: Vec<Vec<&str>> =
            header.lines().filter(|line| !table::is_rule(line)).map(|line| cells(line.trim())).collect();
        let column = |at: usize| {
            headers
                .iter()
                .filter_map(|line| line.get(at))
                .map(|cell| &cell[..cell.floor_char_boundary(200)])
                .collect::<Vec<_>>()
                .join(" ")
        };
        let values = cells(row);
        let label = &values[0][..values[0].floor_char_boundary(200)];
        let (mut text, mut scales) = (format!("{} {label} | ", column(0)), Vec::<(Span, (i32, Unit))>::new());
        for (at, value) in values.iter().enumerate().skip(1).filter(|(_, value)| !value.is_empty()) {
            let names = format!("{label} · {} · ", column(at)).replace([',', ':', '，'], " ");
            let is_rate = names.contains("per ") || names.contains('每');
            let stated = [names.as_str(), &column(0), unit_line].map(|place| scanner.scale_in(place));
            let power = stated.iter().map(|scale| scale.0).find(|&power| power != 0).filter(|_| !is_rate).unwrap_or(0);
            let unit = stated.iter().map(|scale| scale.1).find(|&unit| unit != Unit::NONE).unwrap_or(Unit::NONE);
            text.push_str(&names);
            scales.push((
                text.len()..text.len() + value.len(),
                (if unit.dimension() == Dimension::Ratio { 0 } else { power }, unit),
            ));
            text.extend([&value.replace(['(', ')'], " "), " | "]);
        }
        let mut reading = Self::of(scanner, &text);
        for figure in &mut reading.figures {
            let span = reading.tokens[figure.token].span();
            let Some(&(_, (power, unit))) = scales.iter().find(|(cell, _)| cell.contains(&span.start)) else {
                continue;
            };
            figure.quantity =
                figure.quantity.scaled(if scanner.scale_in(&text[span]).0 == 0 { power } else { 0 }, unit);
        }
        reading
    }

    /// A term for each name: its first word, or in Chinese the two characters before an ending such as 公司.
    pub fn name_terms(&self) -> impl Iterator<Item = u64> {
        self.names
            .iter()
            .take(MAX_FIGURES)
            .filter_map(|name| {
                let tokens = &self.tokens[self.tokens.partition_point(|token| token.span().start < name.start)..];
                match &tokens[..tokens.partition_point(|token| token.span().end <= name.end)] {
                    [first, ..] if first.class == Class::Name => Some(first.term()),
                    // 年底公司 and 上市公司 name nobody.
                    [.., a, b, _, _]
                        if !self.text[b.span()]
                            .ends_with(['年', '月', '底', '末', '期', '前', '度', '市', '子', '家']) =>
                    {
                        Some(terms::pair(a.term(), b.term()))
                    }
                    _ => None,
                }
            })
            .filter(|&term| self.has(term))
    }

    pub fn has(&self, term: u64) -> bool {
        self.terms.binary_search(&term).is_ok()
    }

    pub fn words(&self, token: usize) -> &str {
        &self.text[self.tokens[token].span()]
    }

    /// The tokens on both sides of a figure. Any two figures count as alike.
    pub fn neighbours(&self, figure: &Stated) -> [Option<u64>; 2] {
        let key = |token: &Token| if token.class == Class::Figure { 1 } else { token.term() };
        [figure.token.wrapping_sub(1), figure.token + 1].map(|at| self.tokens.get(at).map(key))
    }

    pub fn word_for(&self, concept: Concept) -> String {
        self.tokens.iter().position(|token| token.concept == Some(concept)).map_or("", |at| self.words(at)).to_owned()
    }

    pub fn clause_tokens(&self, clause: usize) -> &[Token] {
        &self.tokens[self.clauses[clause].tokens.clone()]
    }

    /// The concept of `family` that a figure stands under: the nearest before it in its clause, or else after it.
    /// What is measured carries over from earlier clauses.
    pub fn concept(&self, figure: &Stated, family: Family) -> Option<Concept> {
        let clause = &self.clauses[figure.clause].tokens;
        let of_family = |token: &Token| token.concept.filter(|concept| concept.family() == family);
        let after =
            self.tokens[figure.token + 1..clause.end].iter().take_while(|token| token.class != Class::Figure).take(3);
        let carried = if family == Family::Measure { 0..clause.start } else { 0..0 };
        self.tokens[clause.start..figure.token]
            .iter()
            .rev()
            .chain(after)
            .chain(self.tokens[carried].iter().rev())
            .find_map(of_family)
    }

    /// What is said to rise or fall by a figure: the word, or two characters, before the direction.
    pub fn mover(&self, figure: &Stated) -> Vec<&Token> {
        let is = |token: &Token, family| token.concept.is_some_and(|concept| concept.family() == family);
        let clause = &self.tokens[self.clauses[figure.clause].tokens.start..figure.token];
        let before = clause.iter().rev().skip_while(|token| !is(token, Family::Direction)).skip(1);
        let mut words = before
            .filter(|token| token.has_content() && !is(token, Family::Basis) && !is(token, Family::Direction))
            .peekable();
        let count =
            if words.peek().is_some_and(|token| token.class == Class::Han && token.concept.is_none()) { 2 } else { 1 };
        words.take(count).collect()
    }

    /// When a figure holds: the dates of its clause, or else the nearest in its sentence, or else its heading's.
    pub fn dates(&self, figure: &Stated) -> Vec<Quantity> {
        let dates = || {
            self.figures.iter().filter(|other| {
                matches!(other.quantity, Quantity::Date(_))
                    && (other.part != Some(Part::From) || figure.part == Some(Part::From))
            })
        };
        let clause =
            dates().rfind(|date| date.clause <= figure.clause).or_else(|| dates().next()).map(|date| date.clause);
        let own: Vec<Quantity> = dates().filter(|date| Some(date.clause) == clause).map(|date| date.quantity).collect();
        if own.is_empty() { self.dates_above.clone() } else { own }
    }
}

/// Punctuation ends a clause, and so does a conjunction after a figure or before a verb.
fn ends_clause(text: &str, tokens: &[Token], at: usize) -> bool {
    let word = |at: usize| tokens.get(at).map_or("", |token| &text[token.span()]);
    match tokens[at].class {
        Class::Break => true,
        Class::Function if word(at) == "and" => {
            let since_break = tokens[..at].iter().rev().take(12).take_while(|token| token.class != Class::Break);
            let has_figure = since_break.into_iter().any(|token| token.class == Class::Figure);
            word(at + 1).ends_with("ed")
                || (has_figure && tokens.get(at + 1).is_some_and(|next| next.class != Class::Figure))
        }
        Class::Function => matches!(word(at), "but" | "while" | "但" | "而"),
        _ => false,
    }
}

/// The 1 of "(1)" or "1)".
fn is_list_number(text: &str, span: Span) -> bool {
    let opens = text[..span.start].trim_end().chars().next_back().is_none_or(|c| "(（:：;；,，。".contains(c));
    span.len() == 1 && opens && text[span.end..].starts_with([')', '）'])
}
