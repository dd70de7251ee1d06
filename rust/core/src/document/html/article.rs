//! Which lines of a page are its article.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Extent;
use super::hint::Hint;
use super::page::{Container, Line, Page};
use crate::syntax::{ends_like_sentence, is_boilerplate, is_call_to_action};
use crate::text::lexicon::word_key;
use crate::text::offsets::char_count;

/// Below this much prose, in columns, what is left of a page is too little to be its article.
const MIN_ARTICLE: i64 = 200;
/// A smaller container is preferred while it keeps this share of the best score.
const NARROWING: f64 = 0.85;
const MIN_LINK_LINES: usize = 5;
/// How many lines of dates and bylines may stand between a blurb and the next link.
const BLURB_REACH: usize = 4;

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
    let is_cut_short = ["...", "…", "[…]", "[...]"].iter().any(|mark| text.ends_with(mark));
    let most_links = if is_cut_short {
        0.1
    } else if is_table || is_sentence {
        0.85
    } else {
        0.5
    };
    let is_links = link_share > most_links || is_call_to_action(text);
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

/// Whether a page shows a sentence anywhere but in its menus, footers and the like.
pub fn has_prose(page: &Page) -> bool {
    let mut depths = vec![0; page.lines.len() + 1];
    for container in page.containers.iter().filter(|container| container.cue.hint == Hint::Chrome) {
        depths[container.lines.start as usize] += 1;
        depths[container.lines.end as usize] -= 1;
    }
    let mut depth = 0;
    page.lines.iter().zip(depths).any(|(line, change)| {
        let text = &page.text[line.span()];
        depth += change;
        depth == 0 && !text.starts_with('#') && measure(text, line).prose > 0 && !is_boilerplate(text)
    })
}

/// `title` is what the page calls itself.
pub fn kept_lines(page: &Page, extent: Extent, title: &str) -> Vec<bool> {
    let count = page.lines.len();
    let measures: Vec<Measure> = page.lines.iter().map(|line| measure(&page.text[line.span()], line)).collect();
    let mut kept = outside_hints(page, &measures, if extent == Extent::Article { Hint::Aside } else { Hint::Chrome });
    if extent != Extent::Article {
        return kept;
    }
    let link_lines = measures.iter().filter(|measure| measure.is_links).count();
    // A paragraph between two links is the blurb of another story.
    let is_blurb = |at: usize| {
        let mut after = measures[at + 1..].iter().take(BLURB_REACH).take_while(|measure| measure.prose == 0);
        at > 0 && measures[at - 1].is_links && after.any(|measure| measure.is_links)
    };
    let score = Totals::new(measures.iter().zip(&kept).enumerate().map(|(at, (measure, &kept))| match measure {
        Measure { is_links: true, width, .. } => -10 - width / 2,
        Measure { width, .. } if !kept => -width / 8,
        Measure { prose: 0, .. } => -3,
        Measure { prose, .. } if is_blurb(at) => prose / 4,
        Measure { prose, .. } => *prose,
    }));
    let prose = kept_prose(&measures, &kept);
    let text = |at: usize| &page.text[page.lines[at].span()];
    let is_title = |at: &usize| text(*at).starts_with("# ");
    let titles = || (0..count).filter(|at| is_title(at) && kept[*at]);
    let first_title = titles().find(|&at| names_the_page(text(at), title)).map_or(u32::MAX, |at| at as u32);
    // Teasers for other stories can outweigh a short article, but they stand outside the element that has its title.
    let declared =
        page.containers.iter().filter(|container| container.cue.hint == Hint::Main).map(|container| &container.lines);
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
    // The article goes on through the prose on both sides of its largest block.
    let is_prose = |at: &usize| kept[*at] && measures[*at].prose > 0 && frame.contains(&(*at as u32));
    let is_declared = frame.len() < count;
    let before = (0..root.start).rev().take_while(|at| is_declared && is_prose(at)).count();
    let root = root.start - before..root.end + (root.end..count).take_while(|at| is_declared && is_prose(at)).count();
    let is_headline = |at: &usize| is_title(at) && !measures[*at].is_links;
    let headline = if root.clone().any(|at| is_title(&at)) { None } else { (0..root.start).rfind(is_headline) };
    for (at, kept) in kept.iter_mut().enumerate() {
        let is_menu = measures[at].is_links
            && !is_title(&at)
            && (link_lines >= MIN_LINK_LINES || !ends_like_sentence(&page.text[page.lines[at].span()]));
        *kept = (*kept && root.contains(&at) && !is_menu) || headline == Some(at);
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
        let shares = prose_by_word(page, &prose);
        for container in page.containers.iter().rev().filter(|container| container.cue.hint == hint) {
            let (inside, lines) = (prose.of(&container.lines), &container.lines);
            let is_article = match hint {
                Hint::Aside if lines.contains(&title) && inside >= MIN_ARTICLE / 2 => true,
                // A page builder gives every block of the article the same class.
                Hint::Aside
                    if shares.get(&container.cue.word).is_some_and(|&all| all > total * 2 / 3) && inside > 0 =>
                {
                    true
                }
                Hint::Aside if is_topic(page, container) && inside > 0 => true,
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

/// For each word that gives a hint, the prose in all the containers that have it.
fn prose_by_word(page: &Page, prose: &Totals) -> FxHashMap<u64, i64> {
    let (mut sums, mut counted_from) = (FxHashMap::default(), FxHashMap::default());
    for Container { lines, cue } in page.containers.iter().rev().filter(|container| container.cue.word != 0) {
        let from = counted_from.entry(cue.word).or_insert(u32::MAX);
        if lines.start < *from {
            *from = lines.start;
            *sums.entry(cue.word).or_default() += prose.of(lines);
        }
    }
    sums
}

/// Whether a section's id was made from its heading, as `market-share` is from "Market share".
fn is_topic(page: &Page, container: &Container) -> bool {
    let heading = &page.text[page.lines[container.lines.start as usize].span()];
    let mut words = heading.split(|c: char| !c.is_ascii_alphabetic());
    !container.cue.is_designed && heading.starts_with("##") && words.any(|word| word_key(word) == container.cue.word)
}

/// Whether a heading shares a good part of its wording with the page's title, if there is one.
fn names_the_page(heading: &str, title: &str) -> bool {
    const GRAM: usize = 6;
    let grams = || heading.as_bytes().windows(GRAM).take(200);
    let is_shared = |gram: &&[u8]| title.as_bytes().windows(GRAM).any(|own| own.eq_ignore_ascii_case(gram));
    title.is_empty() || 4 * grams().filter(is_shared).count() >= grams().count()
}
