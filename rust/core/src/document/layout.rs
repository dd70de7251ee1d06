//! A text as sentences and table rows, each in the scope that gives it its meaning.

use crate::facts::Kind;
use crate::facts::{Scanner, Value};
use crate::lang::{en, zh};
use crate::syntax::table;
use crate::syntax::{block_marker_end, continues, ends_like_sentence, split_block};
use crate::text::offsets::char_count;
use crate::text::{Span, is_space, line_spans, skip, trim_span};

const MAX_HEADING_CHARS: usize = 120;
const MAX_PLAIN_HEADING_BYTES: usize = 48;
const MAX_UNIT_LINE_CHARS: usize = 200;
/// Below every level of `#`.
const PLAIN_LEVEL: usize = usize::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Sentence,
    Row,
    /// A heading, a table's header, or its unit line.
    Context,
}

/// Offsets are 32-bit, which the size limit allows, because a text may have a segment for every few bytes.
#[derive(Debug, Clone, Copy)]
pub struct Segment {
    start: u32,
    end: u32,
    pub scope: u32,
    pub role: Role,
}

impl Segment {
    pub fn span(&self) -> Span {
        self.start as usize..self.end as usize
    }

    pub fn narrowed(&self, span: Span) -> Self {
        Self { start: span.start as u32, end: span.end as u32, ..*self }
    }
}

/// What stands over a run of segments. A part that is missing is an empty span.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scope {
    pub heading: Span,
    /// Whether `heading` is the title of the whole text.
    pub is_title: bool,
    pub dated_heading: Span,
    pub unit_line: Span,
    pub header: Span,
}

impl Scope {
    /// The spans that must go wherever one of its segments goes, in reading order.
    pub fn context(&self) -> impl Iterator<Item = Span> {
        [self.dated_heading.clone(), self.unit_line.clone(), self.header.clone()]
            .into_iter()
            .filter(|span| !span.is_empty())
    }
}

#[derive(Default)]
pub struct Layout {
    pub segments: Vec<Segment>,
    pub scopes: Vec<Scope>,
}

impl Layout {
    pub fn of(scanner: &Scanner, text: &str) -> Self {
        let mut layout = Self::default();
        let mut scope = Scope::default();
        let mut dated: Vec<(usize, Span)> = Vec::new();
        let mut lines = line_spans(text).map(|line| trim_span(text, line, is_space)).peekable();
        while let Some(mut line) = lines.next() {
            let content = &text[line.clone()];
            if content.is_empty() || is_underline(content) {
                continue;
            }
            let rows = table::extent(&text[line.start..]);
            if rows > 0 {
                let rows: Vec<Span> = [line].into_iter().chain(lines.by_ref().take(rows - 1)).collect();
                layout.add_table(scanner, text, &rows, scope.clone());
                continue;
            }
            let wraps = lines.peek().is_some_and(|next| continues(content, &text[next.clone()]));
            let underline = lines
                .peek()
                .map(|next| &text[next.clone()])
                .filter(|next| is_underline(next) && !ends_like_sentence(content));
            let underlined = underline
                .filter(|_| content.len() <= MAX_HEADING_CHARS)
                .map(|next| 1 + usize::from(next.starts_with('-')));
            let numbered = || is_numbered_heading(scanner, text, line.clone()).then_some(PLAIN_LEVEL);
            if let Some(level) = underlined
                .or_else(|| heading_level(scanner, content))
                .or_else(numbered)
                .filter(|&level| !wraps && (level != PLAIN_LEVEL || line.end < text.len()))
                .filter(|&level| level != PLAIN_LEVEL || scope.heading.is_empty() || !is_field(scanner, content))
            {
                dated.retain(|(outer, _)| *outer < level);
                let dates_it = states_date(scanner, content, level);
                dated.extend(dates_it.then(|| (level, line.clone())));
                scope.dated_heading = dated.last().map_or(0..0, |(_, span)| span.clone());
                (scope.heading, scope.is_title) =
                    (line.clone(), layout.segments.is_empty() && matches!(level, 1 | PLAIN_LEVEL));
                if level != PLAIN_LEVEL || dates_it {
                    layout.add(line, Role::Context, &scope);
                    continue;
                }
            }
            let start = line.start;
            while let Some(next) = lines.next_if(|next| continues(&text[line.clone()], &text[next.clone()])) {
                line = next;
            }
            split_block(&text[start..line.end], |span| {
                layout.add(start + span.start..start + span.end, Role::Sentence, &scope)
            });
        }
        layout
    }

    /// The position of the segment that holds byte `at`, or of the first one after it.
    pub fn position(&self, at: usize) -> usize {
        self.segments.partition_point(|segment| segment.span().end <= at)
    }

    pub fn scope(&self, segment: &Segment) -> &Scope {
        &self.scopes[segment.scope as usize]
    }

    fn add(&mut self, span: Span, role: Role, scope: &Scope) {
        // A heading with nothing under it needs no scope of its own.
        if self.scopes.is_empty() || (role != Role::Context && self.scopes.last() != Some(scope)) {
            self.scopes.push(scope.clone());
        }
        self.segments.push(Segment {
            start: span.start as u32,
            end: span.end as u32,
            scope: self.scopes.len() as u32 - 1,
            role,
        });
    }

    fn add_table(&mut self, scanner: &Scanner, text: &str, rows: &[Span], mut scope: Scope) {
        if let Some(last) =
            self.segments.last_mut().filter(|last| last.role != Role::Row && states_unit(&text[last.span()]))
        {
            last.role = Role::Context;
            scope.unit_line = if last.span() == scope.dated_heading { 0..0 } else { last.span() };
        }
        let first_body = if table::is_rule(&text[rows[1].clone()]) { 2 } else { 1 };
        let more = rows[first_body..]
            .iter()
            .take(2)
            .take_while(|row| is_header_row(scanner, &text[(*row).clone()], &text[rows[0].clone()]))
            .count();
        let body = if first_body + more < rows.len() { first_body + more } else { first_body };
        if body == rows.len() {
            return self.add(rows[0].clone(), Role::Row, &scope);
        }
        scope.header = rows[0].start..rows[body - 1].end;
        self.add(scope.header.clone(), Role::Context, &scope);
        rows[body..].iter().for_each(|row| self.add(row.clone(), Role::Row, &scope));
    }
}

fn is_underline(line: &str) -> bool {
    line.len() >= 3 && line.bytes().all(|byte| byte == b'-' || byte == b'=')
}

/// The level of a Markdown heading, or `PLAIN_LEVEL` for a short line with no stop and no amount.
fn heading_level(scanner: &Scanner, line: &str) -> Option<usize> {
    if block_marker_end(line) > 0 {
        return Some(skip(line, 0, |c| c == '#')).filter(|&level| level > 0 && char_count(line) <= MAX_HEADING_CHARS);
    }
    let is_plain =
        line.len() <= MAX_PLAIN_HEADING_BYTES && !ends_like_sentence(line) && !line.contains([',', '，', '。', '；']);
    (is_plain && (is_only_words(line) || scanner.facts(line).iter().all(|fact| fact.kind != Kind::Number)))
        .then_some(PLAIN_LEVEL)
}

/// "Note: closed on Mondays", or a signature: it belongs under the heading before it, and does not replace that.
fn is_field(scanner: &Scanner, line: &str) -> bool {
    let has_value = line.trim_end_matches([':', '：']).contains([':', '：']);
    (has_value || line.starts_with(['—', '–'])) && !states_date(scanner, line, PLAIN_LEVEL)
}

/// A plain heading behind a number, which no other item of a list stands next to: "35、Town Museum".
fn is_numbered_heading(scanner: &Scanner, text: &str, line: Span) -> bool {
    let is_numbered = |line: &str| line.starts_with(|c: char| c.is_ascii_digit()) && block_marker_end(line) > 0;
    let content = &text[line.clone()];
    is_numbered(content) && heading_level(scanner, &content[block_marker_end(content)..]) == Some(PLAIN_LEVEL) && {
        let before = text[..line.start].trim_end();
        !is_numbered(&before[before.rfind('\n').map_or(0, |at| at + 1)..])
            && !is_numbered(text[line.end..].trim_start())
    }
}

/// Scraped pages have hundreds of menu lines, which are not worth a scan.
fn is_only_words(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_digit()) && line.split(' ').nth(3).is_none()
}

/// A plain line with a day in it is a byline, which dates the page rather than what follows.
fn states_date(scanner: &Scanner, heading: &str, level: usize) -> bool {
    (level != PLAIN_LEVEL || !is_only_words(heading))
        && scanner
            .facts(heading)
            .iter()
            .any(|fact| matches!(fact.value, Value::Date(date) if level != PLAIN_LEVEL || date.day == 0))
}

fn states_unit(line: &str) -> bool {
    char_count(line) <= MAX_UNIT_LINE_CHARS && {
        let lower = line.to_ascii_lowercase();
        en::UNIT_LINE_CUES.iter().chain(zh::UNIT_LINE_CUES).any(|cue| lower.contains(cue))
            && (line.len() <= 80 && !ends_like_sentence(line)
                || line.ends_with([':', '：', ')', '）'])
                || lower.contains("(in "))
    }
}

/// A further row of a header: its first cell is blank, a unit or that of the top row again, and it holds no amounts.
fn is_header_row(scanner: &Scanner, row: &str, top: &str) -> bool {
    let [first, corner] = [row, top].map(|row| table::cells(row).next().map_or("", |cell| &row[cell]));
    (first.is_empty() || first == corner || states_unit(first))
        && scanner.facts(row).iter().all(|fact| fact.kind != Kind::Number)
}
