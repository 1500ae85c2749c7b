//! A whole file: what each symbol is to the JIT, how it is used, and where the functions are.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;
use stencilopt_runtime::tables::Field;

use crate::abi::contract::Live;
use crate::abi::labels::MarkerKind;
use crate::asm::InstructionId;
use crate::asm::{
    Datum, Definition, Directive, Expr, Instruction, Kind, Operand, SectionId, Source, StatementId, SymbolId,
};
use crate::isa::{self, RegSet};
use crate::isa::{Decoding, Inst};
use crate::stencil::{BlockId, ProblemAt, Stencil};
use crate::support::arena::{Arena, Id, id};
use crate::value::formula::Formula;
use crate::value::opcode::Type;
use crate::{Contract, Error, Names, Pattern, Target};
use std::sync::Arc;

/// The options for reading a file.
#[derive(Clone, Copy)]
pub struct Reading<'r> {
    /// If this is `None`, the target is inferred from the text.
    pub target: Option<Target>,
    pub names: &'r Names,
    /// The holes, besides the symbols that start with `_JIT_`.
    pub holes: Option<&'r Pattern>,
    pub contract: Option<&'r Contract>,
    /// Whether stencilopt's own extractor will process the result. Unlike CPython's, it reads markers for any symbol.
    pub is_for_our_patcher: bool,
}

impl<'r> Reading<'r> {
    /// For a file whose holes and contract do not matter.
    pub fn plain(target: Option<Target>, names: &'r Names) -> Self {
        Reading { target, names, holes: None, contract: None, is_for_our_patcher: false }
    }
}

id!(ExtentId);

/// The statements that belong to one function, or to one run of data between functions.
#[derive(Clone, Debug)]
pub struct Extent {
    /// The label that starts the extent, if it starts with a label.
    pub head: Option<SymbolId>,
    pub section: SectionId,
    /// The statements in `section`, followed by those in other sections, such as GCC's cold part. Directives that
    /// switch sections are left out.
    pub statements: Vec<StatementId>,
    /// The first statement that emits bytes.
    pub first_bytes: Option<StatementId>,
    pub is_function: bool,
    /// Whether a `.size` directive has ended the extent.
    pub is_closed: bool,
    /// Whether an instruction names the continuation or a side exit.
    pub leaves: bool,
    /// Whether an instruction names the continuation or an end label.
    pub continues: bool,
    /// The directive that gives the function exception handlers.
    pub handlers: Option<StatementId>,
    /// The next extent in the same section that emits bytes.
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
    /// The value of the file's formula number `formula` goes in `field`, `offset` bytes into the next instruction.
    Fold {
        field: Field,
        offset: u8,
        formula: usize,
    },
    /// The function is a variant, which is used only if the file's formula with this number is nonzero.
    Assume(usize),
}

/// A jump to the continuation that directly follows an end label, as `--keep-last-jump` writes it.
#[derive(Clone, Copy, Debug)]
pub struct LastJump {
    pub statement: StatementId,
    /// The end label before the jump.
    pub end: SymbolId,
    pub continuation: SymbolId,
}

/// A function of a file, read into blocks.
#[derive(Clone)]
pub struct Function {
    pub stencil: Stencil,
    pub origins: Origins,
}

/// Where a stencil's blocks and inline data came from, as ranges of indices into its extent's statements.
#[derive(Clone)]
pub struct Origins {
    pub extent: ExtentId,
    pub(super) blocks: Arena<BlockId, Range<usize>>,
    /// The data among the instructions that is never executed, such as literal pools.
    pub inline_data: Vec<Range<usize>>,
}

impl Origins {
    /// The statements that `block` was read from. The range is empty for a block that a pass made.
    pub fn of(&self, block: BlockId) -> Range<usize> {
        self.blocks.get(block.index()).cloned().unwrap_or(0..0)
    }
}

/// What a symbol is to the JIT.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    None,
    Entry,
    Continuation,
    /// An end label, in text that is already optimized.
    End,
    Exit,
    /// A variant of the stencil `of`.
    Variant {
        of: SymbolId,
    },
    Marker(Mark),
    /// An undefined symbol that has a hole's name.
    Hole,
    /// A hole whose value is the low `ty` bits of the hole `of`.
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
    /// As an operand, other than the target of a direct jump, branch or call.
    pub by_code: bool,
    pub by_data: bool,
    /// In data such as a difference of labels that is narrower than 32 bits or scaled, and so may overflow if blocks
    /// move.
    pub by_short_distance: bool,
    /// By an instruction that names another symbol too, as in `.L2 - .L1`.
    pub by_difference: bool,
    pub by_linker_hint: bool,
    /// By debug information, a size or another directive that the code does not read.
    pub by_metadata: bool,
    /// By an instruction outside the extent that defines the symbol, or from outside the `asm` statement that defines
    /// it.
    pub from_outside: bool,
}

impl Uses {
    pub fn matter_at_run_time(self) -> bool {
        self.by_jump || self.by_call || self.by_code || self.by_data
    }
}

#[derive(Clone)]
pub struct File<'a> {
    pub source: Source<'a>,
    pub(super) decodings: Arc<Arena<InstructionId, Decoding>>,
    pub(super) roles: Arena<SymbolId, Role>,
    pub(super) uses: Arena<SymbolId, Uses>,
    pub extents: Arena<ExtentId, Extent>,
    /// The extent that each statement is a part of.
    pub owners: Arena<StatementId, Option<ExtentId>>,
    /// The symbols that match the entry pattern, in the order of their code. Aliases share an extent.
    pub entries: Vec<(SymbolId, ExtentId)>,
    pub last_jumps: Vec<LastJump>,
    /// Whether the file is in the split layout, or is to be written in that layout.
    pub is_split: bool,
    /// Whether the flags carry a value from one of its functions to another.
    pub(super) has_flag_arguments: bool,
    /// The contract's registers, before any narrowing.
    pub live: Live,
    /// Whether the patcher reads marker labels for any symbol, and not only for those with CPython's prefix.
    pub(super) has_markers_for_all: bool,
    /// The formulas that are encoded in the names of marker labels.
    pub(super) formulas: Vec<Formula<SymbolId>>,
    /// For each stencil or side exit that the contract is narrowed for, the registers that stay live.
    pub(super) narrowings: FxHashMap<SymbolId, RegSet>,
    /// The first statement that emits bytes after each label, with its extent, sorted. Computed on first use.
    pub(super) run_starts: OnceCell<Vec<(ExtentId, StatementId)>>,
}

impl File<'_> {
    pub fn error(&self, ProblemAt(problem, statement): ProblemAt) -> Error {
        self.source.error(problem, statement)
    }

    pub(super) fn is_last_jump(&self, statement: StatementId) -> bool {
        self.last_jumps.binary_search_by_key(&statement, |jump| jump.statement).is_ok()
    }

    /// The last jump that follows the end label of the function `extent`, if the input has one.
    pub fn last_jump(&self, extent: ExtentId) -> Option<&LastJump> {
        let start = self.extents[extent].statements[0];
        let next = self.last_jumps.get(self.last_jumps.partition_point(|jump| jump.statement < start))?;
        (self.is_single_stencil() || self.home(next.end) == Some(extent)).then_some(next)
    }

    /// For each variant, the symbol of its stencil and the variant's own extent, sorted by that symbol.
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

    /// A symbol that was created after the file was read has `Role::None`, and no uses.
    pub fn role(&self, symbol: SymbolId) -> Role {
        self.roles.get(symbol.index()).copied().unwrap_or_default()
    }

    pub(super) fn demote(&mut self, symbol: SymbolId) {
        self.roles[symbol] = Role::None;
    }

    pub fn uses(&self, symbol: SymbolId) -> Uses {
        self.uses.get(symbol.index()).copied().unwrap_or_default()
    }

    /// Whether this is a single-stencil file, all of whose code is copied with the stencil. False in the split layout.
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

    /// Whether a statement mentions the location counter `.`, so that moving the statement changes its meaning.
    pub fn names_own_place(&self, statement: StatementId) -> bool {
        self.source.mentions(statement).iter().any(|mention| mention.symbol == SymbolId::HERE)
    }

    /// Whether `statement` is in `section`, and so is copied with that section's code.
    pub fn is_with(&self, section: SectionId, statement: StatementId) -> bool {
        self.source.statements[statement].section == section
    }

    /// The symbol that an alias without an offset stands for, or else the symbol itself.
    pub fn unaliased(&self, symbol: SymbolId) -> SymbolId {
        let resolved = self.source.symbols.resolve(Expr::of(symbol));
        if resolved.addend == 0 { resolved.symbol.unwrap_or(symbol) } else { symbol }
    }

    /// The statement that defines `symbol` as a label, directly or through an alias.
    pub fn label(&self, symbol: SymbolId) -> Option<StatementId> {
        let Definition::Label(statement) = self.source.symbols[self.unaliased(symbol)].definition else { return None };
        Some(statement)
    }

    /// The extent that defines a label.
    pub fn home(&self, symbol: SymbolId) -> Option<ExtentId> {
        self.owners[self.label(symbol)?]
    }

    /// Whether a label comes before all the bytes of its extent.
    pub fn is_head(&self, symbol: SymbolId) -> bool {
        self.home(symbol).is_some_and(|extent| {
            self.label(symbol)
                < self.extents[extent].first_bytes.or(self.label(symbol).map(|_| self.source.statements.next_id()))
        })
    }

    /// Whether `label` is a name of its function. Any other label marks a block, even if no code precedes it.
    pub fn names_function(&self, label: SymbolId) -> bool {
        let symbol = &self.source.symbols[label];
        let is_name =
            symbol.is_function || self.role(label) == Role::Entry || !symbol.is_local && !self.is_address_taken(label);
        is_name && self.is_head(label) || self.home(label).is_some_and(|home| self.extents[home].head == Some(label))
    }

    /// The registers that stay live for the stencil or side exit `symbol`, if the contract is narrowed for it.
    pub fn narrowing(&self, symbol: SymbolId) -> Option<RegSet> {
        self.narrowings.get(&symbol).copied()
    }

    /// The elements of `entries` that name the function `extent`. Empty for a helper.
    pub fn names_of(&self, extent: ExtentId) -> &[(SymbolId, ExtentId)] {
        &self.entries[self.entries.partition_point(|entry| entry.1 < extent)
            ..self.entries.partition_point(|entry| entry.1 <= extent)]
    }

    pub fn is_stencil(&self, extent: ExtentId) -> bool {
        !self.names_of(extent).is_empty()
    }

    /// The registers that are live at the exits of the function `extent`. No contract applies to a helper. A stencil
    /// with several names keeps every register that any of the names needs.
    pub fn live_for(&self, extent: ExtentId) -> Live {
        let live = self.live;
        let kept = self
            .names_of(extent)
            .iter()
            .map(|&(name, _)| self.narrowing(name).unwrap_or(live.all))
            .reduce(|a, b| a | b);
        kept.map_or(live.without_contract(), |kept| live.narrowed(Some(kept)))
    }

    /// The continuation, end label or side exit that `symbol` refers to: directly, as an alias, or as its import slot.
    pub fn leaves_by(&self, symbol: SymbolId) -> Option<SymbolId> {
        let symbol = self.unaliased(symbol);
        let symbol = if let Role::SlotOf(symbol) = self.role(symbol) { symbol } else { symbol };
        matches!(self.role(symbol), Role::Continuation | Role::End | Role::Exit).then_some(symbol)
    }

    /// Whether a statement is a part of an `asm` statement that the stencil's author wrote.
    pub fn is_handwritten(&self, statement: StatementId) -> bool {
        self.source.inline_asm.around(statement).is_some()
    }

    pub fn instruction(&self, statement: StatementId) -> Option<&Instruction> {
        let Kind::Instruction(instruction) = self.source.statements[statement].kind else { return None };
        Some(&self.source.instructions[instruction])
    }

    /// The decoded form of `instruction`, which is that of `statement`.
    pub(super) fn inst(&self, instruction: InstructionId, statement: StatementId) -> Inst {
        Inst::new(self.target().arch, &self.source.instructions[instruction], &self.decodings[instruction], statement)
    }

    /// Whether a statement puts bytes other than padding into its section.
    pub fn emits(&self, statement: StatementId) -> bool {
        match self.source.statements[statement].kind {
            Kind::Directive(directive) => directive.emits(),
            kind => matches!(kind, Kind::Instruction(_)),
        }
    }

    /// A lower and an upper bound on the size of a statement, in bytes.
    pub fn size_bounds(&self, statement: StatementId) -> (u64, u64) {
        /// The size assumed for a directive that cannot be evaluated. It is beyond the shortest branches' reach.
        const UNKNOWN: u64 = 1 << 16;
        /// Caps a size that the input gives, so that sums cannot overflow. It is beyond the reach of every branch.
        const MAX_SIZE: u64 = 1 << 32;
        let size = |datum: &Datum| match *datum {
            Datum::Integer { bytes, .. } => bytes.into(),
            Datum::Bytes(ref bytes) => bytes.len() as u64,
            Datum::Fill { count, .. } => count.min(MAX_SIZE),
        };
        match self.source.statements[statement].kind {
            Kind::Instruction(_) => isa::size_bounds(self.target().arch),
            Kind::Directive(Directive::Align) => {
                (0, self.source.alignment(statement).map_or(UNKNOWN, |alignment| alignment.min(MAX_SIZE) - 1))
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
