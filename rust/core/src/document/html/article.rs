//! Which lines of a page are its article.

use std::ops::Range;

use super::Extent;
use super::hint::Hint;
use super::page::{Line, Page};
use crate::syntax::ends_like_sentence;
use crate::text::offsets::char_count;

/// Below this much prose, in columns, what is left of a page is too little to be its article.
const MIN_ARTICLE: i64 = 200;
/// A smaller container is preferred while it keeps this share of the best score.
const NARROWING: f64 = 0.85;
const MIN_LINK_LINES: usize = 5;

struct Measure {
    prose: i64,
    width: i64,
    is_links: bool,
}

fn measure(text: &str, line: &Line) -> Measure {
    let width = ((text.len() + char_count(text)) / 2) as i64;
    let link_share = f64::from(line.link_bytes) / text.len() as f64;
    let is_table = text.starts_with('|');
    let is_sentence = ends_like_sentence(text) && !text.ends_with("...") && !text.ends_with('…');
    let is_links = link_share > if is_table || is_sentence { 0.85 } else { 0.5 };
    let is_prose = !is_links && (is_table || is_sentence || (width > 100 && text.contains(['。', '，', ','])));
    Measure { prose: if is_prose { (width as f64 * (1.0 - link_share)) as i64 } else { 0 }, width, is_links }
}

/// Gives the sum of any range of lines in one step.
struct Totals(Vec<i64>);

impl Totals {
    fn new(values: impl Iterator<Item = i64>) -> Self {
        let mut totals = vec![0];
        values.for_each(|value| totals.push(totals[totals.len() - 1] + value));
        Self(totals)
    }

    fn of(&self, lines: &Range<u32>) -> i64 {
        self.0[lines.end as usize] - self.0[lines.start as usize]
    }
}

fn kept_prose(measures: &[Measure], kept: &[bool]) -> Totals {
    Totals::new(measures.iter().zip(kept).map(|(measure, &kept)| if kept { measure.prose } else { 0 }))
}

pub fn kept_lines(page: &Page, extent: Extent) -> Vec<bool> {
    let count = page.lines.len();
    let measures: Vec<Measure> = page.lines.iter().map(|line| measure(&page.text[line.span()], line)).collect();
    let mut kept = outside_hints(page, &measures, if extent == Extent::Article { Hint::Aside } else { Hint::Chrome });
    if extent != Extent::Article {
        return kept;
    }
    let link_lines = measures.iter().filter(|measure| measure.is_links).count();
    let score = Totals::new(measures.iter().zip(&kept).map(|(measure, &kept)| match measure {
        Measure { is_links: true, width, .. } => -10 - width / 2,
        Measure { width, .. } if !kept => -width / 8,
        Measure { prose: 0, .. } => -3,
        Measure { prose, .. } => *prose,
    }));
    let prose = kept_prose(&measures, &kept);
    let is_title = |at: &usize| page.text[page.lines[*at].span()].starts_with("# ");
    let first_title = (0..count).find(|at| is_title(at) && kept[*at]).map_or(u32::MAX, |at| at as u32);
    // Teasers for other stories can outweigh a short article, but they stand outside the element that has its title.
    let declared =
        page.containers.iter().filter(|container| container.hint == Hint::Main).map(|container| &container.lines);
    let mut titled = declared.filter(|lines| lines.contains(&first_title) && prose.of(lines) >= MIN_ARTICLE / 2);
    let frame = titled.next().cloned().unwrap_or(0..count as u32);
    let framed = || {
        page.containers
            .iter()
            .map(|container| &container.lines)
            .filter(|lines| frame.start <= lines.start && lines.end <= frame.end)
    };
    let best = framed().map(|lines| score.of(lines)).max().unwrap_or(0);
    let good = framed().filter(|lines| score.of(lines) as f64 >= NARROWING * best as f64);
    let root = good.min_by_key(|lines| lines.len()).filter(|_| best >= MIN_ARTICLE).unwrap_or(&frame);
    // Without menus this is a fragment or an export, in which everything was meant to be read.
    let root = if link_lines < MIN_LINK_LINES { 0..count } else { root.start as usize..root.end as usize };
    let is_headline = |at: &usize| is_title(at) && !measures[*at].is_links;
    let title = if root.clone().any(|at| is_title(&at)) { None } else { (0..root.start).rfind(is_headline) };
    for (at, kept) in kept.iter_mut().enumerate() {
        let is_menu = measures[at].is_links
            && !is_title(&at)
            && (link_lines >= MIN_LINK_LINES || !ends_like_sentence(&page.text[page.lines[at].span()]));
        *kept = (*kept && root.contains(&at) && !is_menu) || title == Some(at);
    }
    kept
}

/// Marks the lines outside containers whose hint is `least` or stronger. A hint is not believed when the
/// container holds most of the page's prose, or its title with some.
fn outside_hints(page: &Page, measures: &[Measure], least: Hint) -> Vec<bool> {
    let mut kept = vec![true; measures.len()];
    let title =
        page.lines.iter().position(|line| page.text[line.span()].starts_with("# ")).map_or(u32::MAX, |at| at as u32);
    for hint in [Hint::Chrome, Hint::Comments, Hint::Aside].into_iter().filter(|&hint| hint >= least) {
        let prose = kept_prose(measures, &kept);
        let total = prose.of(&(0..measures.len() as u32));
        let mut dropped_from = u32::MAX;
        for container in page.containers.iter().rev().filter(|container| container.hint == hint) {
            let (inside, lines) = (prose.of(&container.lines), &container.lines);
            let is_article = match hint {
                Hint::Aside if lines.contains(&title) && inside >= MIN_ARTICLE / 2 => true,
                Hint::Aside => inside > total / 2 && (inside >= MIN_ARTICLE || inside == total),
                Hint::Comments => inside >= MIN_ARTICLE && total - inside < MIN_ARTICLE / 10,
                _ => inside >= 5 * MIN_ARTICLE && total - inside < MIN_ARTICLE,
            };
            if !is_article && lines.start < dropped_from {
                kept[lines.start as usize..lines.end as usize].fill(false);
                dropped_from = lines.start;
            }
        }
    }
    kept
}
