//! The listing for a terminal: before and after side by side where they fit, and else as one diff.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::model::{
    Action, Block, Chance, Cost, Form, Heat, Line, Listing, Position, Proof, Region, Row, StencilReport,
};

const PLAIN: Style = Style::new();
const BOLD: Style = PLAIN.bold();
const DIM: Style = PLAIN.dimmed();
const HOT: Style = AnsiColor::Red.on_default().bold();
const COLD: Style = AnsiColor::Blue.on_default().bold();
const HOLE: Style = AnsiColor::Magenta.on_default();
const GOAL: Style = AnsiColor::Cyan.on_default();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const NOTICE: Style = AnsiColor::Yellow.on_default();

/// A longer instruction pushes the rest of its row aside, rather than widening all rows.
const MAX_COLUMN: usize = 52;
/// The least room for the notes at the end of a row.
const MIN_NOTES: usize = 24;

/// How to print.
#[derive(Clone, Copy)]
pub struct Screen {
    /// Without one, nothing is wrapped.
    pub width: Option<usize>,
    pub has_colour: bool,
}

/// Styled text on one line.
#[derive(Clone, Default)]
struct Cell(Vec<(Style, String)>);

impl Cell {
    fn with(mut self, style: Style, text: impl ToString) -> Cell {
        self.0.push((style, text.to_string()));
        self
    }

    fn then(mut self, other: Cell) -> Cell {
        self.0.extend(other.0);
        self
    }

    fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.chars().count()).sum()
    }

    fn padded(self, width: usize) -> Cell {
        let space = " ".repeat(width.saturating_sub(self.width()));
        self.with(PLAIN, space)
    }
}

fn cell(style: Style, text: impl ToString) -> Cell {
    Cell::default().with(style, text)
}

struct Printer {
    screen: Screen,
    out: String,
}

pub fn print(stencils: &[StencilReport], screen: Screen) -> String {
    let mut printer = Printer { screen, out: String::new() };
    for (index, stencil) in stencils.iter().enumerate() {
        printer.out.extend((index > 0).then_some("\n\n"));
        printer.stencil(stencil);
    }
    if stencils.len() > 1 {
        let costs = stencils.iter().filter_map(|it| Some([it.before.cost?, it.after[0].listing.cost?]));
        let total = [0, 1].map(|side| costs.clone().map(|costs| costs[side]).sum());
        printer.out.push('\n');
        printer.wrapped(cell(BOLD, format!("{} stencils  ", stencils.len())), cost(total[0], total[1]));
    }
    printer.out
}

fn cost(before: Cost, after: Cost) -> Cell {
    let figure = |name: &str, digits: usize, before: f64, after: f64| {
        let [old, new] = [before, after].map(|number| format!("{number:.digits$}"));
        let style = if old == new {
            PLAIN
        } else if after < before {
            GOOD
        } else {
            NOTICE
        };
        cell(PLAIN, format!("{name} {old} → ")).with(style, new).with(PLAIN, "   ")
    };
    figure("bytes", 0, before.bytes as f64, after.bytes as f64)
        .then(figure("instructions", 1, before.instructions, after.instructions))
        .then(figure("taken jumps", 2, before.taken_jumps, after.taken_jumps))
        .with(PLAIN, format!("gain {}", Chance(before.gain(after))))
}

fn heading(block: &Block) -> Cell {
    let (style, word) = match block.heat {
        Heat::Hot => (HOT, "hot"),
        Heat::Rare => (NOTICE.bold(), "rare"),
        Heat::Cold => (COLD, "cold"),
    };
    let label = block.label.as_ref().map_or(String::new(), |label| format!(" {label}"));
    cell(style, format!("{}: {word}", block.name)).with(DIM, format!(" {}{label}", Chance(block.frequency)))
}

fn instruction(line: &Line, style: Style) -> Cell {
    let (mnemonic, operands) = line.text.split_once(' ').unwrap_or((&line.text, ""));
    let goal = line.goal.as_deref().unwrap_or_default();
    let (mut shown, mut rest) =
        (cell(style, format!("  {mnemonic:<7} ")), operands.strip_suffix(goal).unwrap_or(operands));
    for hole in &line.holes {
        if let Some((head, tail)) = rest.split_once(hole) {
            (shown, rest) = (shown.with(style, head).with(HOLE, hole), tail);
        }
    }
    shown.with(style, rest).with(GOAL, goal).with(DIM, line.odds.map_or(String::new(), |odds| format!("  {odds}")))
}

fn side(listing: &Listing, place: Option<Position>, style: Style) -> Cell {
    match place {
        None => Cell::default(),
        Some((block, None)) => heading(&listing.blocks[block]),
        Some((block, Some(line))) => instruction(&listing.blocks[block].lines[line], style),
    }
}

fn line_at(listing: &Listing, place: Option<Position>) -> Option<&Line> {
    place.and_then(|(block, line)| Some(&listing.blocks[block].lines[line?]))
}

/// What changed in a row, and why its block or its branch has its odds.
fn notes(form: &Form, row: &Row) -> Cell {
    let alike = row.changes.chunk_by(|a, b| a.what == b.what).map(|alike| {
        format!("{} by {}", alike[0].what.word(), alike.iter().map(|it| it.pass).collect::<Vec<_>>().join(" and "))
    });
    let changes = alike.collect::<Vec<_>>().join(", ");
    let why = row.after.and_then(|(block, line)| {
        let block = &form.listing.blocks[block];
        line.map_or(&block.why, |line| &block.lines[line].why).as_deref()
    });
    let separator = if changes.is_empty() || why.is_none() { "" } else { "; " };
    cell(NOTICE, changes).with(DIM, separator).with(DIM, why.unwrap_or_default())
}

impl Printer {
    fn line(&mut self, mut cell: Cell) {
        while cell.0.pop_if(|(_, text)| text.trim().is_empty()).is_some() {}
        if let Some((_, last)) = cell.0.last_mut() {
            last.truncate(last.trim_end().len());
        }
        for (style, text) in cell.0.iter().filter(|(_, text)| !text.is_empty()) {
            let style = if self.screen.has_colour { *style } else { PLAIN };
            _ = write!(self.out, "{style}{text}{style:#}");
        }
        self.out.push('\n');
    }

    /// Prints `text` after `lead`, and what does not fit on further lines after `indent`.
    fn hanging(&mut self, lead: Cell, indent: &Cell, text: Cell) {
        let Some(width) = self.screen.width else { return self.line(lead.then(text)) };
        let (mut used, mut line) = (lead.width(), lead);
        for (style, word) in
            text.0.iter().flat_map(|(style, text)| text.split_inclusive(' ').map(move |word| (*style, word)))
        {
            if used + word.trim_end().chars().count() > width && used > indent.width() && word != " " {
                self.line(std::mem::replace(&mut line, indent.clone()));
                used = indent.width();
            }
            used += word.chars().count();
            match line.0.last_mut() {
                Some(last) if last.0 == style => last.1.push_str(word),
                _ => line = line.with(style, word),
            }
        }
        self.line(line);
    }

    fn wrapped(&mut self, lead: Cell, text: Cell) {
        let indent = Cell::default().padded(lead.width());
        self.hanging(lead, &indent, text);
    }

    fn field(&mut self, name: &str, text: Cell) {
        if text.width() > 0 {
            self.wrapped(cell(DIM, format!("  {name:<8}")), text);
        }
    }

    fn stencil(&mut self, stencil: &StencilReport) {
        self.hanging(
            cell(BOLD, &stencil.name),
            &Cell::default(),
            cell(DIM, format!("  {}  {}", stencil.file, stencil.target)),
        );
        let verdict = match &stencil.proof {
            Proof::Proved => cell(GOOD, "proved equal to the input"),
            Proof::FellBack { why } => cell(NOTICE, format!("proved, but only in a less optimized form: {why}")),
        };
        self.field("proof", verdict);
        self.field("holes", cell(HOLE, stencil.holes.join(", ")));
        self.field("exits", cell(GOAL, stencil.exits.join(", ")));
        for advice in &stencil.advice {
            self.field(
                "advice",
                cell(NOTICE, format!("line {}: {} ", advice.line, advice.finding)).with(PLAIN, advice.remedy),
            );
        }
        for (index, form) in stencil.after.iter().enumerate() {
            if index > 0 {
                self.out.push('\n');
                self.line(cell(BOLD, format!("{}, variant {index}", stencil.name)));
            }
            self.field("when", cell(HOLE, form.conditions.join(", and ")));
            self.field(
                "cost",
                stencil.before.cost.zip(form.listing.cost).map(|(old, new)| cost(old, new)).unwrap_or_default(),
            );
            self.out.push('\n');
            self.form(&stencil.before, form);
        }
    }

    fn form(&mut self, before: &Listing, form: &Form) {
        let cells = |row: &Row| {
            let is_changed = !row.changes.is_empty();
            [(before, row.before, BAD), (&form.listing, row.after, GOOD)]
                .map(|(listing, place, style)| side(listing, place, if is_changed { style } else { PLAIN }))
        };
        let number =
            |row: &Row| line_at(before, row.before).or(line_at(&form.listing, row.after)).and_then(|line| line.line);
        let rows: Vec<_> = form.rows.iter().map(|row| (row, cells(row))).collect();
        let [left, right] =
            [0, 1].map(|side| rows.iter().map(|row| row.1[side].width()).max().unwrap_or(0).clamp(16, MAX_COLUMN));
        let digits = form.rows.iter().filter_map(number).max().map_or(0, |last| last.to_string().len()).max(4);
        let is_two = self.screen.width.is_none_or(|width| digits + left + right + 8 + MIN_NOTES <= width);
        let room = self.screen.width.unwrap_or(0).saturating_sub(digits + 5 + MIN_NOTES);
        let right = if is_two { right } else { right.max(left).min(room) };
        let margin = |number: Option<usize>| {
            cell(DIM, format!("{:>digits$} ", number.map_or(String::new(), |it| it.to_string())))
        };
        let gutter = |number, old: Cell| {
            if is_two { margin(number).then(old.padded(left)).with(DIM, " │ ") } else { margin(number) }
        };
        let indent = gutter(None, Cell::default()).then(Cell::default().padded(right + 4));
        if is_two {
            self.line(cell(DIM, format!("{:>digits$} {:left$} │   after", "line", "before")));
        }
        let mut region = None;
        for (row, [old, new]) in rows {
            let now = row.after.map(|(block, _)| form.listing.blocks[block].region).or(region);
            if now != std::mem::replace(&mut region, now) {
                let (style, word) = if now == Some(Region::Hot) { (HOT, "HOT") } else { (COLD, "COLD") };
                let banner = format!("{:━<1$}", format!("━ {word} "), right + 2);
                self.line(gutter(None, Cell::default()).with(style, banner));
            }
            let has = |action| row.changes.iter().any(|change| change.what == action);
            let sign = match (row.before.is_some(), row.after.is_some()) {
                (_, false) if has(Action::Removed) => cell(BAD, "- "),
                (false, _) if has(Action::Added) || has(Action::Copied) => cell(GOOD, "+ "),
                _ if row.changes.is_empty() => cell(PLAIN, "  "),
                (true, false) => cell(NOTICE, "< "),
                (false, true) => cell(NOTICE, "> "),
                _ => cell(NOTICE, "~ "),
            };
            let lead = match (is_two, row.after) {
                (true, _) => gutter(number(row), old).then(sign).then(new.padded(right)),
                // What only moves is listed once, at its new place.
                (false, None) if !has(Action::Removed) => continue,
                (false, None) => margin(number(row)).then(sign).then(old.padded(right)),
                (false, Some(_)) if (has(Action::Rewritten) || has(Action::Inverted)) && row.before.is_some() => {
                    self.line(margin(number(row)).with(BAD, "- ").then(old));
                    margin(None).with(GOOD, "+ ").then(new.padded(right))
                }
                (false, Some(_)) => margin(number(row)).then(sign).then(new.padded(right)),
            };
            self.hanging(lead.with(PLAIN, "  "), &indent, notes(form, row));
        }
    }
}
