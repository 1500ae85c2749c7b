//! Keeps call frame information (CFI) right for a new order of blocks.
//!
//! The input's directives give each of its instructions a *row*: how to find the caller's frame and registers there.
//! They are all dropped, and new ones give each instruction of the output the row of the one that it was made from.
//! That is right as long as no pass changes what an instruction finds in the frame or in a register.

mod state;

use rustc_hash::FxHashMap;

use crate::asm::{Directive, Kind, Line, Moment, StatementId};
use crate::file::{File, Origins};
use crate::stencil::{Block, BlockId, Stencil, Terminator};
use crate::support::arena::Arena;
use crate::{Error, Format, Problem, Unkeepable};
use state::State;

/// The directives that say something of a whole procedure.
const HEADERS: [&str; 5] =
    [".cfi_personality", ".cfi_signal_frame", ".cfi_return_column", ".cfi_b_key_frame", ".cfi_mte_tagged_frame"];

#[derive(Clone, Copy)]
struct Row {
    procedure: usize,
    state: usize,
}

/// The rows of the input.
pub struct Tables {
    /// For each procedure, its `.cfi_startproc` and its headers.
    procedures: Vec<Vec<StatementId>>,
    states: Vec<State>,
    /// For each statement with bytes: its own row, and the one that holds once it has run.
    rows: FxHashMap<StatementId, [Row; 2]>,
}

impl Tables {
    /// Reads the procedures whose directives are dropped.
    pub fn read(file: &File, is_dropped: impl Fn(StatementId) -> bool) -> Result<Tables, Error> {
        let (source, arch) = (&file.source, file.target().arch);
        let mut tables = Tables { procedures: Vec::new(), states: Vec::new(), rows: FxHashMap::default() };
        let (mut state, mut remembered) = (State::initial(arch), Vec::new());
        // The open procedure's section, and its latest statement with bytes.
        let (mut section, mut latest) = (None, None);
        for (id, statement) in source.statements.entries() {
            let refuse = |why| source.error(Problem::CannotKeepCfi(why), id);
            if file.emits(id) && source.section_of(id).is_unwind_table() {
                return Err(refuse(Unkeepable::RawTables));
            }
            if file.emits(id) && section == Some(statement.section) {
                let row = tables.reach(&state, latest.replace(id));
                tables.rows.insert(id, [row; 2]);
            }
            if !matches!(statement.kind, Kind::Directive(Directive::Unwind { .. })) || !is_dropped(id) {
                continue;
            }
            let text = String::from_utf8_lossy(source.slice(statement.code)).to_ascii_lowercase();
            let (name, operands) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
            let operands: Vec<_> = operands.split(',').map(str::trim).filter(|operand| !operand.is_empty()).collect();
            match name {
                _ if !name.starts_with(".cfi_") => return Err(refuse(Unkeepable::Windows)),
                ".cfi_startproc" if section.is_none() && operands.is_empty() => {
                    tables.procedures.push(vec![id]);
                    (state, remembered, section) = (State::initial(arch), Vec::new(), Some(statement.section));
                }
                _ if section != Some(statement.section) => return Err(refuse(Unkeepable::Directive)),
                ".cfi_endproc" => {
                    tables.reach(&state, latest.take());
                    section = None;
                }
                _ if HEADERS.contains(&name) => tables.procedures.last_mut().expect("one is open").push(id),
                ".cfi_remember_state" => remembered.push(state.clone()),
                ".cfi_restore_state" => state.restore(remembered.pop().ok_or_else(|| refuse(Unkeepable::Directive))?),
                _ => state.apply(arch, name, &operands).ok_or_else(|| refuse(Unkeepable::Directive))?,
            }
        }
        Ok(tables)
    }

    /// The row for `state` in the open procedure, which is also the one that holds after the statement `previous`.
    fn reach(&mut self, state: &State, previous: Option<StatementId>) -> Row {
        if self.states.last() != Some(state) {
            self.states.push(state.clone());
        }
        let row = Row { procedure: self.procedures.len() - 1, state: self.states.len() - 1 };
        if let Some(rows) = previous.and_then(|previous| self.rows.get_mut(&previous)) {
            rows[1] = row;
        }
        row
    }

    /// Puts directives among the output's lines. Each function gets one procedure, with the cold part that joined it.
    pub fn describe(&self, file: &File, lines: Vec<Line>) -> Vec<Line> {
        let mut describer =
            Describer { tables: self, file, lines: Vec::new(), waiting: Vec::new(), open: None, left: None };
        let mut announced = None;
        for line in lines {
            match line {
                Line::Like(moment) => {
                    announced = Some(moment);
                    describer.left = describer.own_row(moment).or(describer.left);
                }
                Line::Instruction(_) => describer.bytes(line, announced.take()),
                Line::Kept(statement) if file.emits(statement) => {
                    announced = None;
                    describer.bytes(line, Some(Moment::Before(statement)));
                }
                _ if ends_procedure(file, &line) => {
                    announced = None;
                    describer.close();
                    describer.waiting.push(line);
                }
                _ => describer.waiting.push(line),
            }
        }
        describer.close();
        describer.lines.append(&mut describer.waiting);
        describer.lines
    }

    fn row(&self, moment: Moment) -> Option<Row> {
        self.rows.get(&moment.statement()).map(|rows| rows[usize::from(matches!(moment, Moment::After(_)))])
    }
}

/// Whether a line starts another section, function or Mach-O atom. No procedure may span two.
fn ends_procedure(file: &File, line: &Line) -> bool {
    let kind = match *line {
        Line::Kept(statement) => file.source.statements[statement].kind,
        Line::Label(label) => Kind::Label(label),
        _ => return false,
    };
    match kind {
        Kind::Label(label) => {
            !file.source.symbols[label].is_local && (file.is_head(label) || file.target().format == Format::MachO)
        }
        _ => kind == Kind::Directive(Directive::Section),
    }
}

struct Describer<'t, 'a> {
    tables: &'t Tables,
    file: &'t File<'a>,
    lines: Vec<Line>,
    /// The lines since the last one with bytes. A procedure ends before them, and starts after them.
    waiting: Vec<Line>,
    /// The latest statement that the open procedure describes, and the row that holds.
    open: Option<(StatementId, Row)>,
    /// The row with which its code runs off its end, if it ends here. It comes last, for a second run to read.
    left: Option<Row>,
}

impl Describer<'_, '_> {
    fn change(&mut self, from: &State, to: Row) {
        let changes = from.changes(&self.tables.states[to.state], self.file.target());
        self.lines.extend(changes.into_iter().map(|change| Line::Text(format!("\t{change}").into_bytes().into())));
    }

    /// The row of `moment`, if the open procedure can go on with it.
    fn own_row(&self, moment: Moment) -> Option<Row> {
        let (file, (latest, old), new) = (self.file, self.open?, self.tables.row(moment)?);
        let headers = |row: Row| {
            let statements = self.tables.procedures[row.procedure].iter();
            statements.map(|&header| file.source.slice(file.source.statements[header].code))
        };
        let is_same_function = file.owners[latest] == file.owners[moment.statement()];
        (is_same_function && headers(old).eq(headers(new)) || old.procedure == new.procedure).then_some(new)
    }

    /// Adds a line with bytes, under the row of `moment` or else under the one that holds.
    fn bytes(&mut self, line: Line, moment: Option<Moment>) {
        if let Some(moment) = moment {
            let tables = self.tables;
            if let Some(((_, old), new)) = self.open.zip(self.own_row(moment)) {
                self.change(&tables.states[old.state], new);
            } else {
                self.close();
                if let Some(row) = tables.row(moment) {
                    self.lines.append(&mut self.waiting);
                    self.lines.extend(tables.procedures[row.procedure].iter().copied().map(Line::Kept));
                    self.change(&State::initial(self.file.target().arch), row);
                }
            }
            self.open = tables.row(moment).map(|row| (moment.statement(), row));
        }
        self.left = None;
        self.lines.extend(self.waiting.drain(..).chain([line]));
    }

    fn close(&mut self) {
        let (Some((_, old)), left) = (self.open.take(), self.left.take()) else { return };
        self.change(&self.tables.states[old.state], left.unwrap_or(old));
        self.lines.push(Line::Text(b"\t.cfi_endproc".into()));
    }
}

/// For each block, the moment of the input whose row holds once its instructions have run.
pub fn block_ends(file: &File, stencil: &Stencil, origins: &Origins) -> Arena<BlockId, Option<Moment>> {
    let statements = &file.extents[origins.extent].statements;
    let own = |(id, block): (BlockId, &Block)| match (&block.end, block.end.inst(), block.insts.last()) {
        (_, Some(inst), _) => Some(Moment::Before(inst.origin)),
        (&Terminator::Jump(_, Some(jump)), ..) => Some(Moment::Before(jump)),
        (.., Some(last)) => Some(Moment::After(last.origin)),
        _ => statements[origins.of(id)].iter().copied().find(|&it| file.emits(it)).map(Moment::Before),
    };
    let mut ends: Arena<BlockId, _> = stencil.blocks.entries().map(own).collect();
    let first = statements.iter().copied().find(|&statement| file.emits(statement));
    ends[Stencil::ENTRY] = ends[Stencil::ENTRY].or(first.map(Moment::Before));
    // A block without instructions ends as it is entered.
    let graph = stencil.graph();
    for id in graph.postorder(stencil.roots()).into_iter().rev() {
        for &next in graph.successors(id) {
            ends[next] = ends[next].or(ends[id]);
        }
    }
    ends
}
