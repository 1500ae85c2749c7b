//! Keeps call frame information (CFI) correct when blocks are reordered.
//!
//! The input's directives give each instruction a *row* of the unwind table: how to find the caller's frame and
//! registers at that instruction. Those directives are dropped, and new ones give each output instruction the row of
//! the input instruction that it came from. That is correct as long as no pass changes what the frame and the registers
//! hold at an instruction. A *procedure* is the code from a `.cfi_startproc` to its `.cfi_endproc`.

mod state;

use rustc_hash::FxHashMap;

use crate::asm::{Directive, Kind, Moment, OutputLine, StatementId};
use crate::file::{File, Origins};
use crate::stencil::{Block, BlockId, Stencil, Terminator};
use crate::support::arena::Arena;
use crate::{Error, Format, Problem, Unkeepable};
use state::UnwindRules;

/// The directives that apply to a whole procedure.
const HEADERS: [&str; 5] =
    [".cfi_personality", ".cfi_signal_frame", ".cfi_return_column", ".cfi_b_key_frame", ".cfi_mte_tagged_frame"];

/// A row of the input, as indices into the `procedures` and `states` of its tables.
#[derive(Clone, Copy)]
struct UnwindRow {
    procedure: usize,
    state: usize,
}

/// The rows of the input.
pub struct UnwindTables {
    /// For each procedure, its `.cfi_startproc` and its headers.
    procedures: Vec<Vec<StatementId>>,
    states: Vec<UnwindRules>,
    /// For each statement that emits bytes: the row before it runs, and the row after.
    rows: FxHashMap<StatementId, [UnwindRow; 2]>,
}

impl UnwindTables {
    /// Reads the procedures whose directives are dropped.
    pub fn read(file: &File, is_dropped: impl Fn(StatementId) -> bool) -> Result<UnwindTables, Error> {
        let (source, arch) = (&file.source, file.target().arch);
        let mut tables = UnwindTables { procedures: Vec::new(), states: Vec::new(), rows: FxHashMap::default() };
        let (mut state, mut remembered) = (UnwindRules::initial(arch), Vec::new());
        // The open procedure's section, and its latest statement with bytes.
        let (mut section, mut latest) = (None, None);
        for (id, statement) in source.statements.entries() {
            let refuse = |why| source.error(Problem::CannotKeepCfi(why), id);
            if file.emits(id) && source.section_of(id).is_unwind_table() {
                return Err(refuse(Unkeepable::RawTables));
            }
            if file.emits(id) && section == Some(statement.section) {
                let row = tables.record_row(&state, latest.replace(id));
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
                    (state, remembered, section) = (UnwindRules::initial(arch), Vec::new(), Some(statement.section));
                }
                _ if section != Some(statement.section) => return Err(refuse(Unkeepable::Directive)),
                ".cfi_endproc" => {
                    tables.record_row(&state, latest.take());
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

    /// Returns the row for `state` in the open procedure, and records it as the row after the statement `previous`.
    fn record_row(&mut self, state: &UnwindRules, previous: Option<StatementId>) -> UnwindRow {
        if self.states.last() != Some(state) {
            self.states.push(state.clone());
        }
        let row = UnwindRow { procedure: self.procedures.len() - 1, state: self.states.len() - 1 };
        if let Some(rows) = previous.and_then(|previous| self.rows.get_mut(&previous)) {
            rows[1] = row;
        }
        row
    }

    /// Inserts CFI directives among the output's `lines`. A function gets one procedure, which also covers any cold
    /// part of the input that was merged into the function.
    pub fn describe(&self, file: &File, lines: Vec<OutputLine>) -> Vec<OutputLine> {
        let mut emitter =
            CfiEmitter { tables: self, file, lines: Vec::new(), waiting: Vec::new(), open: None, final_row: None };
        let mut announced = None;
        for line in lines {
            match line {
                OutputLine::UnwindRowOf(moment) => {
                    announced = Some(moment);
                    emitter.final_row = emitter.row_in_open_procedure(moment).or(emitter.final_row);
                }
                OutputLine::Instruction(_) => emitter.bytes(line, announced.take()),
                OutputLine::Kept(statement) if file.emits(statement) => {
                    announced = None;
                    emitter.bytes(line, Some(Moment::Before(statement)));
                }
                _ if ends_procedure(file, &line) => {
                    announced = None;
                    emitter.close();
                    emitter.waiting.push(line);
                }
                _ => emitter.waiting.push(line),
            }
        }
        emitter.close();
        emitter.lines.append(&mut emitter.waiting);
        emitter.lines
    }

    fn row(&self, moment: Moment) -> Option<UnwindRow> {
        self.rows.get(&moment.statement()).map(|rows| rows[usize::from(matches!(moment, Moment::After(_)))])
    }
}

/// Whether `line` starts another section, function or Mach-O atom. A procedure must not cross such a boundary.
fn ends_procedure(file: &File, line: &OutputLine) -> bool {
    let kind = match *line {
        OutputLine::Kept(statement) => file.source.statements[statement].kind,
        OutputLine::Label(label) => Kind::Label(label),
        _ => return false,
    };
    match kind {
        Kind::Label(label) => {
            !file.source.symbols[label].is_local && (file.is_head(label) || file.target().format == Format::MachO)
        }
        _ => kind == Kind::Directive(Directive::Section),
    }
}

struct CfiEmitter<'t, 'a> {
    tables: &'t UnwindTables,
    file: &'t File<'a>,
    lines: Vec<OutputLine>,
    /// The lines since the last line with bytes. They are held back, so that a procedure can end before them and the
    /// next can start after them.
    waiting: Vec<OutputLine>,
    /// If a procedure is open: the latest input statement that it describes, and the current row.
    open: Option<(StatementId, UnwindRow)>,
    /// The row after the latest instruction, if the code falls through there. If the procedure ends here, this row is
    /// emitted last, so that a second run of stencilopt can read it.
    final_row: Option<UnwindRow>,
}

impl CfiEmitter<'_, '_> {
    fn change(&mut self, from: &UnwindRules, to: UnwindRow) {
        let changes = from.changes(&self.tables.states[to.state], self.file.target());
        self.lines
            .extend(changes.into_iter().map(|change| OutputLine::Text(format!("\t{change}").into_bytes().into())));
    }

    /// The row at `moment`, or `None` if that row cannot be a part of the open procedure.
    fn row_in_open_procedure(&self, moment: Moment) -> Option<UnwindRow> {
        let (file, (latest, old), new) = (self.file, self.open?, self.tables.row(moment)?);
        let headers = |row: UnwindRow| {
            let statements = self.tables.procedures[row.procedure].iter();
            statements.map(|&header| file.source.slice(file.source.statements[header].code))
        };
        let is_same_function = file.owners[latest] == file.owners[moment.statement()];
        (is_same_function && headers(old).eq(headers(new)) || old.procedure == new.procedure).then_some(new)
    }

    /// Adds a line that emits bytes, after the directives that establish the row at `moment`. Without a `moment`, the
    /// current row stays in effect.
    fn bytes(&mut self, line: OutputLine, moment: Option<Moment>) {
        if let Some(moment) = moment {
            let tables = self.tables;
            if let Some(((_, old), new)) = self.open.zip(self.row_in_open_procedure(moment)) {
                self.change(&tables.states[old.state], new);
            } else {
                self.close();
                if let Some(row) = tables.row(moment) {
                    self.lines.append(&mut self.waiting);
                    self.lines.extend(tables.procedures[row.procedure].iter().copied().map(OutputLine::Kept));
                    self.change(&UnwindRules::initial(self.file.target().arch), row);
                }
            }
            self.open = tables.row(moment).map(|row| (moment.statement(), row));
        }
        self.final_row = None;
        self.lines.extend(self.waiting.drain(..).chain([line]));
    }

    fn close(&mut self) {
        let (Some((_, old)), final_row) = (self.open.take(), self.final_row.take()) else { return };
        self.change(&self.tables.states[old.state], final_row.unwrap_or(old));
        self.lines.push(OutputLine::Text(b"\t.cfi_endproc".into()));
    }
}

/// For each block, the point in the input whose row applies after the block's instructions, before its terminator.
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
    // A block without instructions takes the row of a predecessor.
    let graph = stencil.graph();
    for id in graph.postorder(stencil.roots()).into_iter().rev() {
        for &next in graph.successors(id) {
            ends[next] = ends[next].or(ends[id]);
        }
    }
    ends
}
