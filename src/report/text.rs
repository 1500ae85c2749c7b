//! The report as text for a terminal: before and after side by side if they fit, and otherwise as a unified diff.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::model::{
    Banner, BlockReport, Chance, ChangeKind, Cost, DiffRow, FormReport, Heat, Listing, ListingLine, ListingPosition,
    Proof, StencilReport,
};

const PLAIN: Style = Style::new();
const BOLD: Style = PLAIN.bold();
const DIM: Style = PLAIN.dimmed();
const HOT: Style = AnsiColor::Red.on_default().bold();
const COLD: Style = AnsiColor::Blue.on_default().bold();
const HOLE: Style = AnsiColor::Magenta.on_default();
const DESTINATION: Style = AnsiColor::Cyan.on_default();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const NOTICE: Style = AnsiColor::Yellow.on_default();

/// The greatest width of a column of code. A longer instruction shifts the rest of its own row, rather than widening
/// all rows.
const MAX_COLUMN: usize = 52;
/// The least room for the notes at the end of a row.
const MIN_NOTES: usize = 24;
/// The least width of a column of code, which leaves room for its title and its banners.
const MIN_COLUMN: usize = 16;
/// The width of a row's fixed parts: a space after the line number, a sign with its space, and two spaces before the
/// notes.
const ROW_PADDING: usize = 5;
/// The width of the bar between two columns, with its spaces.
const DIVIDER_WIDTH: usize = 3;

/// How to print.
#[derive(Clone, Copy)]
pub struct Screen {
    /// The number of columns. With `None`, nothing is wrapped.
    pub width: Option<usize>,
    pub has_colour: bool,
}

/// Styled text on one line.
#[derive(Clone, Default)]
struct StyledText(Vec<(Style, String)>);

impl StyledText {
    fn with(mut self, style: Style, text: impl ToString) -> StyledText {
        self.0.push((style, text.to_string()));
        self
    }

    fn then(mut self, other: StyledText) -> StyledText {
        self.0.extend(other.0);
        self
    }

    fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.chars().count()).sum()
    }

    fn padded(self, width: usize) -> StyledText {
        let space = " ".repeat(width.saturating_sub(self.width()));
        self.with(PLAIN, space)
    }
}

fn styled(style: Style, text: impl ToString) -> StyledText {
    StyledText::default().with(style, text)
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
        printer.wrapped(styled(BOLD, format!("{} stencils  ", stencils.len())), cost(total[0], total[1]));
    }
    printer.out
}

fn cost(before: Cost, after: Cost) -> StyledText {
    let figure = |name: &str, digits: usize, before: f64, after: f64| {
        let [old, new] = [before, after].map(|number| format!("{number:.digits$}"));
        let style = if old == new {
            PLAIN
        } else if after < before {
            GOOD
        } else {
            NOTICE
        };
        styled(PLAIN, format!("{name} {old} → ")).with(style, new).with(PLAIN, "   ")
    };
    figure("bytes", 0, before.bytes as f64, after.bytes as f64)
        .then(figure("instructions", 1, before.instructions, after.instructions))
        .then(figure("taken jumps", 2, before.taken_jumps, after.taken_jumps))
        .with(PLAIN, format!("gain {}", Chance(before.gain(after))))
}

fn heading(block: &BlockReport) -> StyledText {
    let (style, word) = match block.heat {
        Heat::Hot => (HOT, "hot"),
        Heat::Rare => (NOTICE.bold(), "rare"),
        Heat::Cold => (COLD, "cold"),
    };
    let label = block.label.as_ref().map_or(String::new(), |label| format!(" {label}"));
    styled(style, format!("{}: {word}", block.name)).with(DIM, format!(" {}{label}", Chance(block.frequency)))
}

fn instruction(line: &ListingLine, style: Style) -> StyledText {
    let (mnemonic, operands) = line.text.split_once(' ').unwrap_or((&line.text, ""));
    let destination = line.destination.as_deref().unwrap_or_default();
    let (mut shown, mut rest) =
        (styled(style, format!("  {mnemonic:<7} ")), operands.strip_suffix(destination).unwrap_or(operands));
    for hole in &line.holes {
        if let Some((head, tail)) = rest.split_once(hole) {
            (shown, rest) = (shown.with(style, head).with(HOLE, hole), tail);
        }
    }
    shown
        .with(style, rest)
        .with(DESTINATION, destination)
        .with(DIM, line.odds.map_or(String::new(), |odds| format!("  {odds}")))
}

/// One side of a row: a block's heading, an instruction, or nothing.
fn side(listing: &Listing, place: Option<ListingPosition>, style: Style) -> StyledText {
    match place {
        None => StyledText::default(),
        Some((block, None)) => heading(&listing.blocks[block]),
        Some((block, Some(line))) => instruction(&listing.blocks[block].lines[line], style),
    }
}

fn line_at(listing: &Listing, place: Option<ListingPosition>) -> Option<&ListingLine> {
    place.and_then(|(block, line)| Some(&listing.blocks[block].lines[line?]))
}

/// What changed in a row, and why its block or its branch has its odds.
fn notes(form: &FormReport, row: &DiffRow) -> StyledText {
    let alike = row.changes.chunk_by(|a, b| a.what == b.what).map(|alike| {
        format!("{} by {}", alike[0].what.word(), alike.iter().map(|it| it.pass).collect::<Vec<_>>().join(" and "))
    });
    let changes = alike.collect::<Vec<_>>().join(", ");
    let why = row.after.and_then(|(block, line)| {
        let block = &form.listing.blocks[block];
        line.map_or(&block.why, |line| &block.lines[line].why).as_deref()
    });
    let separator = if changes.is_empty() || why.is_none() { "" } else { "; " };
    styled(NOTICE, changes).with(DIM, separator).with(DIM, why.unwrap_or_default())
}

impl Printer {
    fn line(&mut self, mut cell: StyledText) {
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

    /// Prints `lead` and then `text`. Words that do not fit go on further lines, each of which starts with `indent`.
    fn hanging(&mut self, lead: StyledText, indent: &StyledText, text: StyledText) {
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

    fn wrapped(&mut self, lead: StyledText, text: StyledText) {
        let indent = StyledText::default().padded(lead.width());
        self.hanging(lead, &indent, text);
    }

    fn field(&mut self, name: &str, text: StyledText) {
        if text.width() > 0 {
            self.wrapped(styled(DIM, format!("  {name:<8}")), text);
        }
    }

    fn stencil(&mut self, stencil: &StencilReport) {
        self.hanging(
            styled(BOLD, &stencil.name),
            &StyledText::default(),
            styled(DIM, format!("  {}  {}", stencil.file, stencil.target)),
        );
        let verdict = match &stencil.proof {
            Proof::Proved => styled(GOOD, "proved equal to the input"),
            Proof::FellBack { why } => styled(NOTICE, format!("proved, but only in a less optimized form: {why}")),
        };
        self.field("proof", verdict);
        self.field("holes", styled(HOLE, stencil.holes.join(", ")));
        self.field("exits", styled(DESTINATION, stencil.exits.join(", ")));
        for advice in &stencil.advice {
            self.field(
                "advice",
                styled(NOTICE, format!("line {}: {} ", advice.line, advice.finding)).with(PLAIN, advice.remedy),
            );
        }
        for (index, form) in stencil.after.iter().enumerate() {
            if index > 0 {
                self.out.push('\n');
                self.line(styled(BOLD, format!("{}, variant {index}", stencil.name)));
            }
            self.field("when", styled(HOLE, form.conditions.join(", and ")));
            self.field(
                "cost",
                stencil.before.cost.zip(form.listing.cost).map(|(old, new)| cost(old, new)).unwrap_or_default(),
            );
            self.out.push('\n');
            self.form(&stencil.before, form);
        }
    }

    /// Prints the rows that compare the input with one form.
    fn form(&mut self, before: &Listing, form: &FormReport) {
        let cells = |row: &DiffRow| {
            let is_changed = !row.changes.is_empty();
            [(before, row.before, BAD), (&form.listing, row.after, GOOD)]
                .map(|(listing, place, style)| side(listing, place, if is_changed { style } else { PLAIN }))
        };
        let number = |row: &DiffRow| {
            line_at(before, row.before).or(line_at(&form.listing, row.after)).and_then(|line| line.line)
        };
        let rows: Vec<_> = form.rows.iter().map(|row| (row, cells(row))).collect();
        let [left, right] = [0, 1]
            .map(|side| rows.iter().map(|row| row.1[side].width()).max().unwrap_or(0).clamp(MIN_COLUMN, MAX_COLUMN));
        let digits =
            form.rows.iter().filter_map(number).max().map_or(0, |last| last.to_string().len()).max("line".len());
        let has_two_columns = self
            .screen
            .width
            .is_none_or(|width| digits + left + right + DIVIDER_WIDTH + ROW_PADDING + MIN_NOTES <= width);
        let room = self.screen.width.unwrap_or(0).saturating_sub(digits + ROW_PADDING + MIN_NOTES);
        let right = if has_two_columns { right } else { right.max(left).min(room) };
        let margin = |number: Option<usize>| {
            styled(DIM, format!("{:>digits$} ", number.map_or(String::new(), |it| it.to_string())))
        };
        let gutter = |number, old: StyledText| {
            if has_two_columns { margin(number).then(old.padded(left)).with(DIM, " │ ") } else { margin(number) }
        };
        let indent = gutter(None, StyledText::default()).then(StyledText::default().padded(right + 4));
        if has_two_columns {
            self.line(styled(DIM, format!("{:>digits$} {:left$} │   after", "line", "before")));
        }
        let mut region = None;
        for (row, [old, new]) in rows {
            let now = row.after.map(|(block, _)| form.listing.blocks[block].region).or(region);
            if now != std::mem::replace(&mut region, now) {
                let (style, word) = if now == Some(Banner::Hot) { (HOT, "HOT") } else { (COLD, "COLD") };
                let banner = format!("{:━<1$}", format!("━ {word} "), right + 2);
                self.line(gutter(None, StyledText::default()).with(style, banner));
            }
            let has = |action| row.changes.iter().any(|change| change.what == action);
            let sign = match (row.before.is_some(), row.after.is_some()) {
                (_, false) if has(ChangeKind::Removed) => styled(BAD, "- "),
                (false, _) if has(ChangeKind::Added) || has(ChangeKind::Copied) => styled(GOOD, "+ "),
                _ if row.changes.is_empty() => styled(PLAIN, "  "),
                (true, false) => styled(NOTICE, "< "),
                (false, true) => styled(NOTICE, "> "),
                _ => styled(NOTICE, "~ "),
            };
            let lead = match (has_two_columns, row.after) {
                (true, _) => gutter(number(row), old).then(sign).then(new.padded(right)),
                // An instruction or a block that only moved is listed once, at its new position.
                (false, None) if !has(ChangeKind::Removed) => continue,
                (false, None) => margin(number(row)).then(sign).then(old.padded(right)),
                (false, Some(_))
                    if (has(ChangeKind::Rewritten) || has(ChangeKind::Inverted)) && row.before.is_some() =>
                {
                    self.line(margin(number(row)).with(BAD, "- ").then(old));
                    margin(None).with(GOOD, "+ ").then(new.padded(right))
                }
                (false, Some(_)) => margin(number(row)).then(sign).then(new.padded(right)),
            };
            self.hanging(lead.with(PLAIN, "  "), &indent, notes(form, row));
        }
    }
}
