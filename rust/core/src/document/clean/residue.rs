//! What converters leave behind: look-alike glyphs, LaTeX around plain figures, and lines broken in the wrong place.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use super::columns;
use crate::lang::{en, zh};
use crate::syntax::{block_marker_end, continues};
use crate::text::lexicon::listed;
use crate::text::{char_at, char_before, find_bytes, is_digit, is_han, pattern, skip, skip_back, word_before};

/// The LaTeX commands that a plain figure may have, and what each shows. The longer of two comes first.
const COMMANDS: &[(&str, &str)] = &[
    (r"^{\circ}", "°"),
    (r"^\circ", "°"),
    (r"\mathrm", ""),
    (r"\mathbf", ""),
    (r"\mathsf", ""),
    (r"\textbf", ""),
    (r"\text", ""),
    (r"\times", "×"),
    (r"\approx", "≈"),
    (r"\sim", "~"),
    (r"\pm", "±"),
    (r"\mu ", "μ"),
    (r"\mu", "μ"),
    (r"\leq", "≤"),
    (r"\geq", "≥"),
    (r"\%", "%"),
    (r"\$", "$"),
    (r"\,", " "),
    (r"\;", " "),
    (r"\ ", " "),
    (r"\!", ""),
];
/// A paragraph that is shorter than this and has no stop is more likely a heading than half a sentence.
const MIN_BROKEN_BYTES: usize = 30;

pub fn mend(text: &str) -> Cow<'_, str> {
    let steps: [fn(&str) -> Option<String>; 4] = [glyphs, formulas, columns::tabulate, breaks];
    steps.into_iter().fold(text.into(), |text, step| step(&text).map_or(text, Cow::Owned))
}

/// The text with what `edit` gives for each place where `find` stops: a span, and what to write instead.
fn rewrite(
    text: &str,
    find: impl Fn(usize) -> Option<usize>,
    edit: impl Fn(usize) -> Option<(usize, usize, String)>,
) -> Option<String> {
    let (mut out, mut copied, mut from) = (String::new(), 0, 0);
    while let Some(at) = find(from) {
        from = text.ceil_char_boundary(at + 1);
        if let Some((start, end, replacement)) = edit(at).filter(|&(start, _, _)| start >= copied) {
            out.extend([&text[copied..start], &replacement]);
            (copied, from) = (end, from.max(end));
        }
    }
    (copied > 0).then(|| out + &text[copied..])
}

/// Ligatures, radicals in the place of characters, a carriage return as a line end, and `3． 5`.
fn glyphs(text: &str) -> Option<String> {
    let is_suspect = |a: u8, b: u8, c: u8| {
        ((a == b'\r') & (b != b'\n'))
            | ((a == 0xe2) & (b.wrapping_sub(0xba) < 6))
            | ((a == 0xef) & ((b.wrapping_sub(0xa4) < 9) | ((b == 0xbc) & (c == 0x8e))))
    };
    let edit = |at: usize| {
        let c = char_at(text, at);
        let mut end = at + c.len_utf8();
        let replacement = match c {
            '\r' => "\n".to_owned(),
            '．' => {
                end = skip(text, end, |c| c == ' ');
                let is_decimal = end == at + 4 && is_digit(char_before(text, at)) && is_digit(char_at(text, end));
                let opens_line = matches!(char_before(text, skip_back(text, at, is_digit)), '\0' | '\n');
                (is_decimal && !opens_line).then(|| ".".to_owned())?
            }
            _ if let Some((_, character)) = zh::RADICALS.iter().find(|pair| pair.0 == c) => character.to_string(),
            '\u{2f00}'..='\u{2fd5}' | '\u{f900}'..='\u{fb06}' => c.nfkc().collect(),
            _ => return None,
        };
        Some((at, end, replacement))
    };
    rewrite(text, |from| find_bytes(text, from, is_suspect), edit)
}

/// `$18.4\%$` as 18.4%. A formula with any other command stays as it is.
fn formulas(text: &str) -> Option<String> {
    static FORMULA: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:\$((?:[^$\\\n]|\\.){1,80})\$|\\\(([^\n]{1,80}?)\\\))"));
    static SPACED_DIGITS: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9](?: [0-9.]){2,}|\^ "));
    let edit = |at: usize| {
        let rest = &text[at..text.floor_char_boundary(at + 330)];
        // Nearly every dollar sign is money, and is spared the pattern.
        let is_closed = memchr::memchr2(b'$', b'\\', &rest.as_bytes()[1..]).is_some_and(|next| {
            rest.as_bytes()[next + 1] == b'\\' || rest[1..=next].ends_with(|c| is_digit(c) || c == '}')
        });
        let found = is_closed.then(|| FORMULA.captures(rest)).flatten()?;
        let (inner, end) = (found.get(1).or(found.get(2))?.as_str(), at + found[0].len());
        let is_number = inner.chars().all(|c| is_digit(c) || c == '.');
        let is_figure = inner.contains(is_digit) && (is_number || inner.contains(['\\', '{', '^']));
        let plain =
            COMMANDS.iter().fold(inner.replace('~', " "), |plain, (command, shown)| plain.replace(command, shown));
        let plain = plain.replace(['{', '}'], "").split_whitespace().collect::<Vec<_>>().join(" ");
        let plain = SPACED_DIGITS.replace_all(&plain, |spaced: &Captures| spaced[0].replace(' ', "")).into_owned();
        let glues = is_digit(char_before(text, at)) && plain.starts_with(is_digit) || is_digit(char_at(text, end));
        (is_figure && !glues && !plain.contains('\\') && char_before(text, at) != '\\').then_some((at, end, plain))
    };
    rewrite(text, |from| memchr::memchr2(b'$', b'\\', &text.as_bytes()[from..]).map(|at| from + at), edit)
}

/// Joins a word or a figure that a line end parts, and a sentence that a page end parts.
fn breaks(text: &str) -> Option<String> {
    let edit = |at: usize| {
        let end = skip_back(text, at, |c| matches!(c, ' ' | '\r'));
        let last = char_before(text, end);
        if !(last.is_ascii_alphanumeric() || is_han(last) || matches!(last, '-' | ',' | '，' | '、')) {
            return None;
        }
        let start = skip(text, at, |c| matches!(c, ' ' | '\r' | '\n' | '\x0c'));
        let (first, is_gap) = (char_at(text, start), text[at + 1..start].contains(['\n', '\x0c']));
        let is_wide = is_han(first) || is_han(last);
        if !((is_gap || last == '-') && (first.is_lowercase() || is_digit(first) || first == '$') || is_wide) {
            return None;
        }
        let line = text[memchr::memrchr(b'\n', &text.as_bytes()[..end]).map_or(0, |at| at + 1)..end].trim_start();
        let next = text[start..].lines().next()?.trim_end();
        let is_prose = line.len() >= MIN_BROKEN_BYTES && !line.starts_with(['#', '|']) && block_marker_end(next) == 0;
        let parts_figure = is_digit(last) && zh::FIGURE_ENDINGS.iter().any(|unit| next.starts_with(unit));
        let (end, joint) = match last {
            '-' => {
                let word = word_before(text, end - 1);
                let is_broken = !is_gap && first.is_lowercase() && !word.is_empty() && !line.starts_with(['#', '|']);
                is_broken.then(|| (end - usize::from(!listed(en::HYPHENATED_PREFIXES, word)), ""))?
            }
            _ if parts_figure && is_prose => (end, ""),
            _ if !is_gap => continues(line, next).then_some((end, ""))?,
            _ if is_wide => {
                (is_prose && zh::OPEN_ENDINGS.iter().any(|open| line.ends_with(open))).then_some((end, ""))?
            }
            _ => {
                let is_open = last == ',' || (last.is_lowercase() && listed(en::OPEN_WORDS, word_before(text, end)));
                let is_finished = first.is_lowercase() && (next.contains(". ") || next.ends_with('.'));
                (is_prose && (is_open || is_finished)).then_some((end, " "))?
            }
        };
        Some((end, start, joint.to_owned()))
    };
    rewrite(text, |from| memchr::memchr(b'\n', &text.as_bytes()[from..]).map(|at| from + at), edit)
}

#[cfg(test)]
mod tests {
    use super::mend;

    #[test]
    fn residue_is_mended_and_money_is_not() {
        for (given, mended) in [
            (r"rose $18.4\%$ to \(3 \times 10^{5}\)", "rose 18.4% to 3 × 10^5"),
            (r"$1 8 . 4 \%$ of $\$ 12$", "18.4 % of $ 12"),
            ("a ﬁrm\r⽀付", "a firm\n支付"),
            ("$12 mil-\nlion of long-\nterm debt", "$12 million of long-term debt"),
        ] {
            assert_eq!(mend(given), mended);
        }
        for whole in ["from $5 to $6", "$5-$6, $5$6", r"$\alpha + 1$", "1． 5个要点", "Results\n\nsales rose."] {
            assert_eq!(mend(whole), whole);
        }
    }
}
