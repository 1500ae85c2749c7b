//! A whole file: what each symbol is to the JIT, how it is used, and where the functions are.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;
use stencilopt_runtime::tables::Field;

use crate::abi::contract::Live;
use crate::abi::labels::MarkerKind;
use crate::asm::{
    Datum, Definition, Directive, Expr, Instruction, Kind, Operand, SectionId, Source, StatementId, SymbolId,
};
use crate::isa::{self, RegSet};
use crate::stencil::{BlockId, ProblemAt, Stencil};
use crate::support::arena::{Arena, Id, id};
use crate::value::formula::Formula;
use crate::value::opcode::Type;
use crate::{Contract, Error, Names, Pattern, Target};

/// What must be known to read a file.
#[derive(Clone, Copy)]
pub struct Reading<'r> {
    /// Without one, the target is read off the text.
    pub target: Option<Target>,
    pub names: &'r Names,
    /// The holes, besides the symbols that start with `_JIT_`.
    pub holes: Option<&'r Pattern>,
    pub contract: Option<&'r Contract>,
    /// Whether stencilopt's own extractor will patch the result. That reads marker labels for any symbol.
    pub is_for_our_patcher: bool,
}

impl<'r> Reading<'r> {
    /// For a file whose holes and contract do not matter.
    pub fn plain(target: Option<Target>, names: &'r Names) -> Self {
        Reading { target, names, holes: None, contract: None, is_for_our_patcher: false }
    }
}

id!(ExtentId);

#[derive(Clone, Debug)]
pub struct Extent {
    /// Its first label.
    pub head: Option<SymbolId>,
    pub section: SectionId,
    /// Those in its own section, and then those that stand elsewhere, such as GCC's cold part. No section switches.
    pub statements: Vec<StatementId>,
    pub first_bytes: Option<StatementId>,
    pub is_function: bool,
    /// Whether a `.size` ends it.
    pub is_closed: bool,
    /// Whether an instruction names the continuation or a side exit.
    pub leaves: bool,
    pub continues: bool,
    /// The directive that gives it exception handlers.
    pub handlers: Option<StatementId>,
    /// The next extent of its section that has bytes.
    pub follower: Option<ExtentId>,
}

/// What a marker label says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Symbol {
        kind: MarkerKind,
        symbol: SymbolId,
        number: u32,
    },
    /// The file's formula of this number goes in a field, this many bytes into the instruction.
    Fold {
        field: Field,
        offset: u8,
        formula: usize,
    },
    /// The function is only run where the formula with this number is not zero.
    Assume(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct LastJump {
    pub statement: StatementId,
    /// The continuation label before it.
    pub end: SymbolId,
    pub continuation: SymbolId,
}

/// A function of a file, read into blocks.
#[derive(Clone)]
pub struct Function {
    pub stencil: Stencil,
    pub origins: Origins,
}

/// Where a stencil's parts stood in its file, as ranges of its extent's statements.
#[derive(Clone)]
pub struct Origins {
    pub extent: ExtentId,
    pub(super) blocks: Arena<BlockId, Range<usize>>,
    /// The data among the instructions that is not run, such as literal pools.
    pub inline_data: Vec<Range<usize>>,
}

impl Origins {
    /// The range is empty for a block that a pass has made.
    pub fn of(&self, block: BlockId) -> Range<usize> {
        self.blocks.get(block.index()).cloned().unwrap_or(0..0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    None,
    Entry,
    Continuation,
    /// The local label that a stencil runs into, in text that is already optimized.
    End,
    Exit,
    /// A form of a stencil for some values of its holes.
    Variant {
        of: SymbolId,
    },
    Marker(Mark),
    /// An undefined symbol that has a hole's name.
    Hole,
    /// A hole that is the low bits of another.
    Narrow {
        of: SymbolId,
        ty: Type,
    },
    /// Windows' name for the slot that holds an imported symbol's address.
    SlotOf(SymbolId),
    Got,
}

/// The ways in which a symbol is mentioned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    pub by_jump: bool,
    pub by_call: bool,
    /// As any other operand.
    pub by_code: bool,
    pub by_data: bool,
    /// In a difference that a few bits must hold.
    pub by_short_distance: bool,
    /// By an instruction that names another symbol too, as in `.L2 - .L1`.
    pub by_difference: bool,
    pub by_linker_hint: bool,
    /// By debug information, a size or another directive that the code does not read.
    pub by_metadata: bool,
    /// By an instruction of another function than its own, or from outside the `asm` statement that defines it.
    pub by_stranger: bool,
}

impl Uses {
    pub fn matter_at_run_time(self) -> bool {
        self.by_jump || self.by_call || self.by_code || self.by_data
    }
}

pub struct File<'a> {
    pub source: Source<'a>,
    pub(super) roles: Arena<SymbolId, Role>,
    pub(super) uses: Arena<SymbolId, Uses>,
    pub extents: Arena<ExtentId, Extent>,
    /// The extent that each statement is a part of.
    pub owners: Arena<StatementId, Option<ExtentId>>,
    /// The symbols that match the entry pattern, in the order of their code. Aliases share an extent.
    pub entries: Vec<(SymbolId, ExtentId)>,
    pub last_jumps: Vec<LastJump>,
    /// Whether it is in the split layout, or is to be written in it.
    pub is_split: bool,
    /// The contract's registers, before any narrowing.
    pub live: Live,
    /// Whether the patcher reads marker labels for any symbol, and not only for those with CPython's prefix.
    pub(super) has_markers_for_all: bool,
    /// The formulas that marker labels spell.
    pub(super) formulas: Vec<Formula<SymbolId>>,
    pub(super) narrowings: FxHashMap<SymbolId, RegSet>,
    /// The statements that emit the first bytes after a label, by extent.
    pub(super) run_starts: OnceCell<Vec<(ExtentId, StatementId)>>,
}

impl File<'_> {
    pub fn error(&self, ProblemAt(problem, statement): ProblemAt) -> Error {
        self.source.error(problem, statement)
    }

    pub(super) fn is_last_jump(&self, statement: StatementId) -> bool {
        self.last_jumps.binary_search_by_key(&statement, |jump| jump.statement).is_ok()
    }

    /// The jump that is kept behind a function's continuation label.
    pub fn last_jump(&self, extent: ExtentId) -> Option<&LastJump> {
        let start = self.extents[extent].statements[0];
        let next = self.last_jumps.get(self.last_jumps.partition_point(|jump| jump.statement < start))?;
        (self.is_single_stencil() || self.home(next.end) == Some(extent)).then_some(next)
    }

    /// Each variant's stencil, with the variant's extent, in the order of the stencils' symbols.
    pub fn variants(&self) -> Vec<(SymbolId, ExtentId)> {
        let found = self.roles.entries().filter_map(|(symbol, role)| {
            if let Role::Variant { of } = *role { Some((of, self.home(symbol)?)) } else { None }
        });
        let mut variants: Vec<_> = found.collect();
        variants.sort();
        variants
    }

    pub fn target(&self) -> Target {
        self.source.target
    }

    /// Symbols that a pass made have no role and no uses.
    pub fn role(&self, symbol: SymbolId) -> Role {
        self.roles.get(symbol.index()).copied().unwrap_or_default()
    }

    pub(super) fn demote(&mut self, symbol: SymbolId) {
        self.roles[symbol] = Role::None;
    }

    pub fn uses(&self, symbol: SymbolId) -> Uses {
        self.uses.get(symbol.index()).copied().unwrap_or_default()
    }

    /// Whether the file is one stencil, which takes all of the file's code with it.
    pub fn is_single_stencil(&self) -> bool {
        !self.is_split && self.entries.first().map(|entry| entry.1) == self.entries.last().map(|entry| entry.1)
    }

    /// Whether something other than a jump or a branch may lead to a label.
    pub fn is_address_taken(&self, label: SymbolId) -> bool {
        let uses = self.uses(label);
        uses.by_code || uses.by_data || uses.by_call || self.source.symbols[label].is_global
    }

    /// Whether data comes after a label, rather than an instruction.
    pub fn names_data(&self, label: SymbolId) -> bool {
        let Some((statement, home)) = self.label(label).zip(self.home(label)) else { return false };
        let last = self.extents[home].statements[self.extents[home].statements.len() - 1];
        let starts = self.run_starts.get_or_init(|| self.run_starts());
        let next = starts.get(starts.partition_point(|&start| start < (home, statement)));
        let first_bytes = next.filter(|&&(owner, next)| owner == home && next <= last).map(|&(_, next)| next);
        // Code that starts with raw bytes is still code.
        let is_code = self.source.symbols[label].is_function || self.uses(label).by_jump || self.uses(label).by_call;
        first_bytes.is_some_and(|first| self.instruction(first).is_none()) && !is_code
    }

    fn run_starts(&self) -> Vec<(ExtentId, StatementId)> {
        let mut is_labelled = Arena::<ExtentId, bool>::filled(false, self.extents.len());
        let mut starts = Vec::new();
        for (id, owner) in self.owners.entries().filter_map(|(id, &owner)| Some((id, owner?))) {
            is_labelled[owner] |= matches!(self.source.statements[id].kind, Kind::Label(_));
            if self.emits(id) && std::mem::take(&mut is_labelled[owner]) {
                starts.push((owner, id));
            }
        }
        starts.sort();
        starts
    }

    /// Whether a statement mentions `.`, so that it means something else in another place.
    pub fn names_own_place(&self, statement: StatementId) -> bool {
        self.source.mentions(statement).iter().any(|mention| mention.symbol == SymbolId::HERE)
    }

    /// Whether a statement is copied with the code of `section`.
    pub fn is_with(&self, section: SectionId, statement: StatementId) -> bool {
        self.source.statements[statement].section == section
    }

    /// The symbol that an alias without an offset stands for, or else the symbol itself.
    pub fn unaliased(&self, symbol: SymbolId) -> SymbolId {
        let resolved = self.source.symbols.resolve(Expr::of(symbol));
        resolved.symbol.filter(|_| resolved.addend == 0).unwrap_or(symbol)
    }

    pub fn label(&self, symbol: SymbolId) -> Option<StatementId> {
        let Definition::Label(statement) = self.source.symbols[self.unaliased(symbol)].definition else { return None };
        Some(statement)
    }

    /// The extent that defines a label.
    pub fn home(&self, symbol: SymbolId) -> Option<ExtentId> {
        self.owners[self.label(symbol)?]
    }

    /// Whether a label stands at the start of its extent.
    pub fn is_head(&self, symbol: SymbolId) -> bool {
        self.home(symbol).is_some_and(|extent| {
            self.label(symbol)
                < self.extents[extent].first_bytes.or(self.label(symbol).map(|_| self.source.statements.next_id()))
        })
    }

    /// Whether a label stands for its function. Any other is a way in of its own, even with no code ahead of it.
    pub fn names_function(&self, label: SymbolId) -> bool {
        let symbol = &self.source.symbols[label];
        let is_name =
            symbol.is_function || self.role(label) == Role::Entry || !symbol.is_local && !self.is_address_taken(label);
        is_name && self.is_head(label) || self.home(label).is_some_and(|home| self.extents[home].head == Some(label))
    }

    /// The registers that the contract keeps for a stencil or an exit that narrows it.
    pub fn narrowing(&self, symbol: SymbolId) -> Option<RegSet> {
        self.narrowings.get(&symbol).copied()
    }

    /// The entries that a function has.
    pub fn names_of(&self, extent: ExtentId) -> &[(SymbolId, ExtentId)] {
        &self.entries[self.entries.partition_point(|entry| entry.1 < extent)
            ..self.entries.partition_point(|entry| entry.1 <= extent)]
    }

    pub fn is_stencil(&self, extent: ExtentId) -> bool {
        !self.names_of(extent).is_empty()
    }

    /// What is live where a function leaves. A helper has no contract, and a stencil of several names keeps what any needs.
    pub fn live_for(&self, extent: ExtentId) -> Live {
        let live = self.live;
        let kept = self
            .names_of(extent)
            .iter()
            .map(|&(name, _)| self.narrowing(name).unwrap_or(live.all))
            .reduce(|a, b| a | b);
        kept.map_or(live.without_contract(), |kept| live.narrowed(Some(kept)))
    }

    /// The continuation or side exit that a symbol is, or is the import slot of.
    pub fn leaves_by(&self, symbol: SymbolId) -> Option<SymbolId> {
        let symbol = self.unaliased(symbol);
        let symbol = if let Role::SlotOf(symbol) = self.role(symbol) { symbol } else { symbol };
        matches!(self.role(symbol), Role::Continuation | Role::End | Role::Exit).then_some(symbol)
    }

    /// Whether a statement is a part of an `asm` statement of the author's.
    pub fn is_handwritten(&self, statement: StatementId) -> bool {
        self.source.inline_asm.around(statement).is_some()
    }

    pub fn instruction(&self, statement: StatementId) -> Option<&Instruction> {
        let Kind::Instruction(instruction) = self.source.statements[statement].kind else { return None };
        Some(&self.source.instructions[instruction])
    }

    /// Whether a statement puts bytes other than padding into its section.
    pub fn emits(&self, statement: StatementId) -> bool {
        match self.source.statements[statement].kind {
            Kind::Directive(directive) => directive.emits(),
            kind => matches!(kind, Kind::Instruction(_)),
        }
    }

    /// The fewest and the most bytes that a statement can take.
    pub fn size_bounds(&self, statement: StatementId) -> (u64, u64) {
        const UNKNOWN: u64 = 1 << 16;
        let size = |datum: &Datum| match *datum {
            Datum::Integer { bytes, .. } => bytes.into(),
            Datum::Bytes(ref bytes) => bytes.len() as u64,
            Datum::Fill { count, .. } => count.min(1 << 32),
        };
        match self.source.statements[statement].kind {
            Kind::Instruction(_) => isa::size_bounds(self.target().arch),
            Kind::Directive(Directive::Align) => {
                (0, self.source.alignment(statement).map_or(UNKNOWN, |alignment| alignment.min(1 << 32) - 1))
            }
            Kind::Directive(directive) if directive.emits() => self
                .source
                .data(statement)
                .map(|data| data.iter().map(size).sum())
                .map_or((0, UNKNOWN), |size| (size, size)),
            _ => (0, 0),
        }
    }

    /// Whether the extent loads from a literal pool that the assembler places.
    pub fn has_literals(&self, extent: ExtentId) -> bool {
        let is_literal = |operand: &Operand| matches!(operand, Operand::Literal(_));
        self.extents[extent]
            .statements
            .iter()
            .filter_map(|&statement| self.instruction(statement))
            .any(|it| it.operands().iter().any(is_literal))
    }
}
