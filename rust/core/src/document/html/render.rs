//! The visible text of a tree as lines, with the elements that hold them.

use rustc_hash::FxHashSet;

use super::cascade::Cascade;
use super::element::{Inherited, Open, Role, Sight, examine};
use super::grid::{Cell, Grid};
use super::hint::Hint;
use super::math;
use super::page::{Container, Line, Page};
use super::style::Setting;
use super::tree::{Id, Tree};
use crate::Result;
use crate::syntax::ends_like_sentence;
use crate::text::{char_at, is_digit, is_letter, is_wide};

#[derive(Default)]
struct Writer {
    page: Page,
    line_start: usize,
    link_bytes: usize,
    after_block: bool,
    space: bool,
    prefix: &'static str,
    grids: Vec<Grid>,
    /// The first line of the last `<dt>`.
    term: Option<u32>,
}

/// `opened` are shown, though the page has put them away.
pub fn render<'a>(tree: &'a Tree, cascade: &Cascade<'a>, opened: &FxHashSet<Id>, keeps_breaks: bool) -> Result<Page> {
    // With a sheet that cannot be read, the colours are unknown until the page itself sets them.
    let (color, background) = if cascade.sheet.is_partial {
        (Setting::Shows, Setting::Shows)
    } else {
        (Setting::Rgb(0, 0, 0), Setting::Rgb(255, 255, 255))
    };
    let top = Inherited {
        invisible: false,
        tiny: false,
        color,
        fill: None,
        background,
        is_painted: false,
        keeps_breaks,
        in_link: false,
    };
    let mut writer = Writer::default();
    let mut open: Vec<Open> = Vec::new();
    let mut id = tree.node(0).first_child;
    loop {
        if id == 0 {
            let Some(closed) = open.pop() else { return Ok(writer.page) };
            writer.close(tree, &closed);
            id = tree.node(closed.element).next;
            continue;
        }
        let inherited = open.last().map_or(top, |parent| parent.inherited);
        let node = tree.node(id);
        match &node.name {
            None if inherited.shows_text() => writer.text(tree.text(id), &inherited),
            None => writer.part_digits(),
            Some(name) => match examine(tree, cascade, id, name, inherited, opened.contains(&id))? {
                Sight::Shown(element) => {
                    writer.page.put_away.extend((element.inherited.invisible && !inherited.invisible).then_some(id));
                    let formula = match element.role {
                        Role::Formula => Some(math::linear(tree, id)),
                        _ => tree.has_math.then(|| math::twin(tree, id)).flatten(),
                    };
                    let inherited = element.inherited;
                    open.push(writer.open(element));
                    if let Some(formula) = formula.as_ref().filter(|_| inherited.shows_text()) {
                        writer.part_digits();
                        writer.text(formula, &inherited);
                        writer.part_digits();
                    }
                    id = if formula.is_some() { 0 } else { node.first_child };
                    continue;
                }
                sight => {
                    writer
                        .page
                        .put_away
                        .extend((matches!(sight, Sight::PutAway) && !inherited.invisible).then_some(id));
                    writer.part_digits()
                }
            },
        }
        id = node.next;
    }
}

impl Writer {
    /// Keeps what stood on both sides of something unseen from running into one number.
    fn part_digits(&mut self) {
        self.space |= self.page.text.ends_with(is_digit);
    }

    fn end_line(&mut self, ends_block: bool) {
        let end = self.page.text.len();
        if end > self.line_start {
            let (start, link_bytes) = (self.line_start as u32, self.link_bytes as u32);
            self.page.lines.push(Line { start, end: end as u32, link_bytes, after_block: self.after_block });
            (self.line_start, self.link_bytes, self.after_block) = (end, 0, false);
        }
        self.after_block |= ends_block;
    }

    fn text(&mut self, text: &str, inherited: &Inherited) {
        let out = &mut self.page.text;
        let before = out.len();
        let is_blank =
            |c: char| c.is_ascii_whitespace() || (!inherited.keeps_breaks && matches!(c, '\u{a0}' | '\u{3000}'));
        let content = text.trim_matches(is_blank);
        if content.is_empty() && !(inherited.keeps_breaks && text.contains('\n')) {
            self.space |= !text.is_empty();
            return;
        }
        if before == self.line_start {
            out.push_str(std::mem::take(&mut self.prefix));
        } else if self.space || (!inherited.keeps_breaks && text.starts_with(is_blank)) {
            out.push(' ');
        }
        if inherited.keeps_breaks {
            out.push_str(text);
        } else {
            for (at, piece) in
                content.split(['\n', '\t']).map(str::trim_ascii).filter(|piece| !piece.is_empty()).enumerate()
            {
                let joins_wide = out.ends_with(is_wide) && piece.starts_with(is_wide);
                out.extend([if at > 0 && !joins_wide { " " } else { "" }, piece]);
            }
        }
        self.space = !inherited.keeps_breaks && text.ends_with(is_blank);
        self.link_bytes += if inherited.in_link { out.len() - before } else { 0 };
    }

    fn open(&mut self, mut element: Open) -> Open {
        match element.role {
            Role::Inline | Role::Link | Role::Raised | Role::Lowered | Role::Formula => {
                self.space |= element.boxed && !self.page.text.ends_with(is_wide)
            }
            // A second break in a row leaves a blank line.
            Role::Break => self.end_line(self.page.text.len() == self.line_start),
            role => self.end_line(role != Role::Item),
        }
        match element.role {
            Role::Heading(level) => self.prefix = &"###### "[6 - level..],
            Role::Item => self.prefix = "- ",
            Role::Table => self.grids.push(Grid::new(self.page.containers.len())),
            Role::Row => self.grids.last_mut().into_iter().for_each(Grid::start_row),
            _ => {}
        }
        (element.first_line, element.first_byte) = (self.page.lines.len() as u32, self.page.text.len());
        element
    }

    fn close(&mut self, tree: &Tree, element: &Open) {
        match element.role {
            Role::Raised | Role::Lowered => return self.mark_script(element),
            Role::Inline | Role::Link | Role::Formula => {
                return self.space |= element.boxed && !self.page.text.ends_with(is_wide);
            }
            Role::Break => return,
            role => self.end_line(role != Role::Item),
        }
        match element.role {
            Role::Term => self.term = Some(element.first_line),
            Role::Definition => self.join_label(element),
            _ => {}
        }
        if matches!(element.role, Role::Heading(_) | Role::Item) {
            self.prefix = "";
        }
        if element.role == Role::Cell
            && let Some(grid) = self.grids.last_mut()
        {
            let reach =
                |name| tree.attribute(element.element, name).and_then(|value| value.trim().parse().ok()).unwrap_or(1);
            grid.add(Cell {
                lines: element.first_line..self.page.lines.len() as u32,
                columns: reach("colspan"),
                rows: reach("rowspan"),
            });
        } else if element.role == Role::Table
            && let Some(grid) = self.grids.pop()
        {
            self.close_table(&grid);
        }
        let lines = element.first_line..self.page.lines.len() as u32;
        if lines.len() > usize::from(element.cue.hint == Hint::None) {
            self.page.containers.push(Container { lines, cue: element.cue });
        }
    }

    /// Makes one line of a short term and the one line that defines it: "Range: 520 km".
    fn join_label(&mut self, definition: &Open) {
        const MAX_LABEL_BYTES: usize = 80;
        let Some(term) = self.term.take().filter(|term| term + 1 == definition.first_line) else { return };
        let is_held = self.page.containers.last().is_some_and(|last| last.lines.end > term);
        let [label, value] = &mut self.page.lines[term as usize..] else { return };
        let text = &mut self.page.text;
        if is_held || label.span().len() > MAX_LABEL_BYTES || ends_like_sentence(&text[label.span()]) {
            return;
        }
        let joint = if text[label.span()].ends_with([':', '：']) { " " } else { ": " };
        text.insert_str(value.span().start, joint);
        (label.end, label.link_bytes) = (text.len() as u32, label.link_bytes + value.link_bytes);
        self.line_start = text.len();
        self.page.lines.pop();
    }

    /// Replaces the lines of a data table with one Markdown table.
    fn close_table(&mut self, grid: &Grid) {
        self.grids.last_mut().into_iter().for_each(|outer| outer.holds_table = true);
        let Some((first, markdown)) = grid.to_markdown(&self.page) else { return };
        self.link_bytes = self.page.lines[first..].iter().map(|line| line.link_bytes as usize).sum();
        self.line_start = self.page.lines[first].span().start;
        self.page.text.replace_range(self.line_start.., markdown.trim_end());
        self.page.lines.truncate(first);
        self.page.containers.truncate(grid.first_container);
        self.end_line(true);
    }

    /// Writes 10<sup>6</sup> as 10^6 and a footnote's number as [1], so that neither joins the number before it.
    fn mark_script(&mut self, element: &Open) {
        const MAX_SCRIPT_BYTES: usize = 12;
        let (text, at) = (&mut self.page.text, element.first_byte);
        let Some(script) = text.get(at..).filter(|script| at > self.line_start && script.len() <= MAX_SCRIPT_BYTES)
        else {
            return;
        };
        let first = char_at(script, 0);
        if !(is_digit(first) || matches!(first, '-' | '−')) {
            return;
        }
        let word = crate::text::word_before(text, at);
        let is_note = self.link_bytes > 0 && element.role == Role::Raised && !text[..at].ends_with("10");
        let written = match (element.role, text[..at].ends_with(is_digit)) {
            (Role::Lowered, true) => format!("_{script}"),
            (Role::Lowered, false) => script.to_owned(),
            (_, true) if !is_note => format!("^{}", script.replace('−', "-")),
            _ if text[..at].ends_with(is_letter) && word.len() <= 2 && matches!(script, "2" | "3") => {
                (if script == "2" { "²" } else { "³" }).to_owned()
            }
            _ if is_digit(first) => format!("[{script}]"),
            _ => format!("^{script}"),
        };
        text.replace_range(at.., &written);
        self.part_digits();
    }
}
