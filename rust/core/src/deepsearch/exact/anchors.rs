//! DeepSearch's fact patterns in one pass. Each is independent of the others, so each has its own resume point.

use std::sync::LazyLock;

use super::{names, numbers};
use crate::facts::Kind;
use crate::text::lexicon::{Lexicon, each};
use crate::text::offsets::char_count;
use crate::text::{Span, byte_at, char_at, is_decimal, is_space, skip};

#[derive(Clone, Copy)]
enum Cue {
    Period,
    Time,
    Suffix,
    Source,
    Sign,
}

static CUES: LazyLock<Lexicon<Cue>> = LazyLock::new(|| {
    let suffixes =
        "公司 集团 大学 研究院 研究所 科学院 委员会 基金会 银行 医院 总局 基地 产业园 论坛 峰会 实验室 中心 协会";
    Lexicon::new(
        each("第一季度 第二季度 第三季度 第四季度 上半年 下半年 Q1 Q2 Q3 Q4", Cue::Period)
            .chain(each("去年 今年 明年 本年度 本季度 上一季度 上季度", Cue::Time))
            .chain(each(suffixes, Cue::Suffix))
            .chain(each("来源: 来源： 参考: 参考： 引自: 引自：", Cue::Source))
            .chain(each("$ ¥ € £ ₩ ₹ ₽ ±", Cue::Sign)),
    )
});

struct Scan<'a> {
    text: &'a str,
    found: &'a mut Vec<(Kind, Span)>,
    /// For each kind, the end of its last match.
    resume: [usize; 5],
    last_date: Span,
    last_organisation_end: Option<usize>,
}

pub fn scan(text: &str, found: &mut Vec<(Kind, Span)>) {
    let cues = &*CUES;
    let mut scan = Scan { text, found, resume: [0; 5], last_date: 0..0, last_organisation_end: None };
    let (mut at, mut names_resume) = (0, 0);
    while at < text.len() {
        let c = char_at(text, at);
        let mut next = at + c.len_utf8();
        match c {
            'a'..='z' | ' ' => next = skip(text, next, |c| c.is_ascii_lowercase() || c == ' '),
            '\u{3000}'..='\u{9fff}' | '，' | '；' if !cues.may_start(c) => {}
            '0'..='9' => next = scan.digit_run(at),
            '<' | '>' | '=' => scan.add(Kind::Number, numbers::statistic(text, at)),
            '[' | '(' | ':' => scan.citation(at, c),
            _ if is_decimal(c) => next = scan.digit_run(at),
            _ => {
                if c.is_ascii_uppercase() && at >= names_resume {
                    names_resume = names::scan(text, at, names_resume, scan.found);
                }
                if let Some((end, &cue)) = cues.longest(text, at) {
                    scan.cue(cue, at..end);
                }
            }
        }
        at = if c.is_ascii_alphabetic() || c == ' ' { next } else { cues.skip_han(text, next) };
    }
}

impl Scan<'_> {
    #[inline(always)]
    fn add(&mut self, kind: Kind, span: Option<Span>) {
        let Some(span) = span.filter(|span| span.start >= self.resume[kind as usize]) else { return };
        self.resume[kind as usize] = span.end;
        match kind {
            Kind::Date => self.last_date = span.clone(),
            Kind::Number if self.last_date.start <= span.start && span.end <= self.last_date.end => return,
            _ => {}
        }
        self.found.push((kind, span));
    }

    fn cue(&mut self, cue: Cue, span: Span) {
        let text = self.text;
        match cue {
            Cue::Period => self.add(Kind::Date, Some(span)),
            Cue::Time => self.add(Kind::Time, Some(span)),
            Cue::Sign => self.add(Kind::Number, numbers::after_sign(text, span.end).map(|end| span.start..end)),
            Cue::Suffix => self.organisation(span),
            Cue::Source if span.start >= self.resume[Kind::Citation as usize] => {
                let name = numbers::spaces(text, span.end);
                self.add(Kind::Citation, (name < text.len()).then(|| span.start..skip(text, name, |c| !is_space(c))));
            }
            Cue::Source => {}
        }
    }

    /// Two to twenty Han characters before a suffix. A name that touches the last one is part of it.
    fn organisation(&mut self, suffix: Span) {
        let Some(before) = self.text.get(self.resume[Kind::Entity as usize]..suffix.start) else { return };
        let is_han = |bytes: &&[u8]| matches!(bytes, [0xe5..=0xe9, _, _] | [0xe4, 0xb8..=0xbf, _]);
        let chars = before.as_bytes().rchunks_exact(3).take(20).take_while(is_han).count();
        if chars >= 2 {
            let start = suffix.start - 3 * chars;
            self.resume[Kind::Entity as usize] = suffix.end;
            if self.last_organisation_end != Some(start) {
                self.last_organisation_end = Some(suffix.end);
                self.found.push((Kind::Entity, start..suffix.end));
            }
        }
    }

    /// Finds the date and the numbers that start in a run of digits, and returns its end.
    fn digit_run(&mut self, start: usize) -> usize {
        let text = self.text;
        let run_end = skip(text, start, is_decimal);
        if run_end - start >= 4 {
            self.add(Kind::Date, numbers::date(text, start).map(|end| start..end));
        }
        if run_end == start + 1 && text.as_bytes()[start] == b'2' {
            // In "R 2=0.5" the statistic starts before this digit, and so comes first.
            let operator = numbers::spaces(text, run_end);
            self.add(
                Kind::Number,
                (byte_at(text, operator) == b'=').then(|| numbers::statistic(text, operator)).flatten(),
            );
        }
        let mut at = start.max(self.resume[Kind::Number as usize]);
        let with_unit = (at < run_end).then(|| numbers::with_unit(text, run_end)).flatten();
        while at < run_end {
            let end = with_unit
                .or_else(|| numbers::confidence_interval(text, at))
                .or_else(|| numbers::bare(text, at, run_end));
            self.add(Kind::Number, end.map(|end| at..end));
            at = end.unwrap_or(at + char_at(text, at).len_utf8());
        }
        // Nothing more can start in a fraction that is part of the number, unless it is long enough to be a year.
        let fraction_end = skip(text, run_end + usize::from(byte_at(text, run_end) == b'.'), |c| c.is_ascii_digit());
        let is_done = at >= fraction_end && fraction_end - run_end <= 4 && !is_decimal(char_at(text, fraction_end));
        if is_done { fraction_end + usize::from(byte_at(text, fraction_end) == b'%') } else { run_end }
    }

    fn citation(&mut self, at: usize, opener: char) {
        let text = self.text;
        let Some(unread) = text.get(self.resume[Kind::Citation as usize]..at) else { return };
        let span = match opener {
            '[' => numbers::digits(text, numbers::spaces(text, at + 1))
                .map(|end| numbers::spaces(text, end))
                .and_then(|end| (byte_at(text, end) == b']').then_some(at..end + 1)),
            '(' => bracketed_year(&text[at + 1..]).map(|length| at..at + length + 2),
            _ => ["http", "https"]
                .iter()
                .find(|scheme| unread.ends_with(**scheme) && text[at..].starts_with("://"))
                .and_then(|scheme| {
                    let end = skip(text, at + 3, |c| !is_space(c) && !"，,。；;）)".contains(c));
                    (end > at + 3).then_some(at - scheme.len()..end)
                }),
        };
        self.add(Kind::Citation, span);
    }
}

/// The length of what precedes the first `)` of the line, if that has a year within 80 characters of both ends.
fn bracketed_year(rest: &str) -> Option<usize> {
    const REACH: usize = 80;
    let near = &rest.as_bytes()[..rest.len().min(4 * (2 * REACH + 5))];
    let close = memchr::memchr2(b')', b'\n', near).filter(|&at| near[at] == b')')?;
    let inside = &rest[..close];
    let is_year = |at: usize| {
        matches!(&near[at..at + 2], b"19" | b"20")
            && numbers::take_digits(inside, at + 2, 2)
                .is_some_and(|end| char_count(&inside[..at]) <= REACH && char_count(&inside[end..]) <= REACH)
    };
    memchr::memchr2_iter(b'1', b'2', inside.as_bytes()).any(is_year).then_some(close)
}
