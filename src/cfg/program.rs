//! A whole file: what each symbol is to the JIT, how it is used, and where the functions are.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::extent::{self, Extent, ExtentId};
use super::handwritten;
use super::last_jump::{self, LastJump};
use super::marker::Mark;
use crate::arena::{Arena, Id};
use crate::asm::{
    Datum, Definition, Directive, Expr, Instruction, Kind, Operand, SectionId, SectionKind, Source, StatementId,
    SymbolId,
};
use crate::contract::Live;
use crate::convention::{self, FormulaMarker, Marker, MarkerKind};
use crate::formula::Formula;
use crate::isa::{self, Flow, RegSet};
use crate::{Contract, Error, Format, Names, Problem, Target};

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
    /// A hole that is the low bits of another.
    Narrow {
        of: SymbolId,
        bits: u32,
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

pub struct Program<'a> {
    pub source: Source<'a>,
    roles: Arena<SymbolId, Role>,
    pub(super) uses: Arena<SymbolId, Uses>,
    pub extents: Arena<ExtentId, Extent>,
    /// The extent that each statement is a part of.
    pub owners: Arena<StatementId, Option<ExtentId>>,
    /// The symbols that match the entry pattern, in the order of their code. Aliases share an extent.
    pub entries: Vec<(SymbolId, ExtentId)>,
    pub last_jumps: Vec<LastJump>,
    /// Whether it is in the split layout, or is to be written in it.
    pub is_split: bool,
    pub(super) formulas: RefCell<Vec<Rc<Formula<SymbolId>>>>,
    narrowings: FxHashMap<SymbolId, RegSet>,
    /// The statements that emit the first bytes after a label, by extent.
    run_starts: OnceCell<Vec<(ExtentId, StatementId)>>,
}

impl<'a> Program<'a> {
    pub fn read(text: &'a [u8], target: Option<Target>, names: &Names) -> Result<Self, Error> {
        Program::of(Source::parse(text, target)?, names)
    }

    pub fn of(mut source: Source<'a>, names: &Names) -> Result<Self, Error> {
        handwritten::leave_out_own(&mut source);
        let mut formulas = Vec::new();
        let roles = roles(&mut source, names, &mut formulas);
        let is_split =
            source.symbols.find([source.target.local_prefix(), convention::SPLIT].concat().as_bytes()).is_some();
        let mut program = Program {
            uses: Arena::filled(Uses::default(), roles.len()),
            source,
            roles,
            extents: Arena::default(),
            owners: Arena::default(),
            entries: Vec::new(),
            last_jumps: Vec::new(),
            is_split,
            formulas: RefCell::new(formulas),
            narrowings: FxHashMap::default(),
            run_starts: OnceCell::new(),
        };
        program.survey()?;
        program.last_jumps = last_jump::find(&program);
        extent::partition(&mut program);
        for (symbol, role) in program.roles.entries() {
            if *role == Role::Entry
                && let Some(extent) = program.home(symbol)
            {
                program.entries.push((symbol, extent));
            }
        }
        program.entries.sort_by_key(|&(_, extent)| extent);
        if program.entries.is_empty() {
            return Err(Error::new(Problem::NoEntry(names.entry.to_string())));
        }
        program.check_architecture()?;
        extent::check_strays(&program)?;
        extent::check_end_labels(&mut program);
        last_jump::check(&program)?;
        Ok(program)
    }

    /// Refuses a compiler's file in which not one instruction is known, not even the one that leaves.
    fn check_architecture(&self) -> Result<(), Error> {
        let decoded = |id| Some(isa::Inst::decode(self.target().arch, self.instruction(id)?, id));
        let mut insts = self.source.statements.ids().filter_map(decoded).peekable();
        let Some(first) = insts.peek().map(|inst| inst.origin) else { return Ok(()) };
        let is_known = |inst: isa::Inst| !inst.is_opaque || inst.flow != Flow::Next || self.is_handwritten(inst.origin);
        if insts.any(is_known) || self.roles.contains(&Role::End) {
            return Ok(());
        }
        Err(self.source.error(Problem::ForeignArchitecture, first))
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
    pub fn is_lone(&self) -> bool {
        !self.is_split && self.entries.first().map(|entry| entry.1) == self.entries.last().map(|entry| entry.1)
    }

    /// Whether the patcher that fills in `symbol` reads CPython's marker labels.
    pub fn reads_markers(&self, symbol: SymbolId) -> bool {
        let symbols = &self.source.symbols;
        let is_cpythons = symbols.c_name(symbol).starts_with(convention::PATCHED_PREFIX)
            || symbols.c_name(self.entries[0].0) == b"_JIT_ENTRY";
        is_cpythons && (symbols[symbol].is_local || self.has_c_name(symbol))
    }

    /// Markers and formulas spell a symbol by its C name, which one without the target's prefix does not have.
    pub(super) fn has_c_name(&self, symbol: SymbolId) -> bool {
        self.source.symbols[symbol].name.starts_with(self.target().symbol_prefix().as_bytes())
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

    /// Finds a contract's registers, and which stencils, exits and continuations narrow it.
    pub fn bind(&mut self, contract: Option<&Contract>) -> Result<Live, Error> {
        for (pattern, names) in contract.iter().flat_map(|contract| &contract.narrowed) {
            let regs = crate::contract::registers(self.target().arch, names)?;
            for (symbol, _) in self.roles.entries().filter(|&(symbol, role)| {
                matches!(role, Role::Entry | Role::Exit | Role::Continuation)
                    && pattern.matches(self.source.symbols.c_name(symbol))
            }) {
                self.narrowings.entry(symbol).and_modify(|kept| *kept = *kept & regs).or_insert(regs);
            }
        }
        let mut live = Live::new(contract, self.target())?;
        // All continuations become one label, so that keeps what any of them needs.
        let continuations = self.roles.entries().filter(|(_, role)| **role == Role::Continuation);
        let kept = continuations.map(|(symbol, _)| self.narrowings.remove(&symbol).unwrap_or(live.all));
        live.continuing = kept.reduce(|a, b| a | b).unwrap_or(live.all);
        Ok(live)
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
    pub fn live_for(&self, extent: ExtentId, live: Live) -> Live {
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

    fn survey(&mut self) -> Result<(), Error> {
        for (id, statement) in self.source.statements.entries() {
            let mentions = self.source.mentions(id);
            if mentions.is_empty() {
                continue;
            }
            let is_metadata = matches!(self.source.section_of(id).kind, SectionKind::Metadata | SectionKind::Handler);
            let mut mentions = mentions.iter();
            let note: fn(&mut Uses) = match statement.kind {
                Kind::Label(label) => {
                    if let Role::Marker(Mark::Symbol { kind: MarkerKind::Branch, symbol, .. }) = self.role(label) {
                        self.uses[symbol].by_jump = true;
                    }
                    continue;
                }
                Kind::Blank | Kind::Directive(Directive::Global | Directive::Attribute) => continue,
                Kind::Instruction(instruction) => {
                    let instruction = &self.source.instructions[instruction];
                    match isa::flow(self.target().arch, instruction) {
                        // To the blocks, the target of an `asm goto` is a label whose address is taken.
                        Flow::Jump(_) | Flow::Branch(_) if self.is_handwritten(id) => {
                            |uses| (uses.by_jump, uses.by_code) = (true, true)
                        }
                        Flow::Jump(_) | Flow::Branch(_) => |uses| uses.by_jump = true,
                        Flow::Call(callee) => {
                            if let Some(exit) = mentions.clone().find_map(|mention| self.leaves_by(mention.symbol)) {
                                return Err(self
                                    .source
                                    .error(Problem::CalledExit(self.source.symbols.display(exit)), id));
                            }
                            if callee.is_some() { |uses| uses.by_call = true } else { |uses| uses.by_code = true }
                        }
                        _ if mentions.len() > 1 => |uses| (uses.by_code, uses.by_difference) = (true, true),
                        _ => |uses| uses.by_code = true,
                    }
                }
                Kind::Directive(Directive::LinkerHint) => |uses| uses.by_linker_hint = true,
                _ if is_metadata => |uses| uses.by_metadata = true,
                Kind::Assignment(_) => {
                    mentions.next();
                    |uses| uses.by_data = true
                }
                Kind::Directive(directive) if directive.emits() || directive == Directive::Unknown => {
                    if mentions.len() > 1 && !self.is_plain_table(id) {
                        |uses| (uses.by_data, uses.by_short_distance) = (true, true)
                    } else {
                        |uses| uses.by_data = true
                    }
                }
                Kind::Directive(_) => |uses| uses.by_metadata = true,
            };
            for mention in mentions {
                note(&mut self.uses[mention.symbol]);
                if let Some(aliased) = self.source.symbols.resolve(Expr::of(mention.symbol)).symbol {
                    note(&mut self.uses[aliased]);
                    let home = self.label(aliased).and_then(|label| self.source.inline_asm.around(label));
                    self.uses[aliased].by_stranger |= !is_metadata && home.is_some_and(|asm| !asm.contains(&id));
                }
            }
        }
        Ok(())
    }

    /// Whether each of a directive's values holds any distance within a function, forwards or backwards.
    fn is_plain_table(&self, statement: StatementId) -> bool {
        let is_plain = |datum: &Datum| matches!(datum, Datum::Integer { bytes: 4 | 8, value } if value.shift == 0);
        self.source.data(statement).is_some_and(|data| data.iter().all(is_plain))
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

fn roles(source: &mut Source, names: &Names, formulas: &mut Vec<Rc<Formula<SymbolId>>>) -> Arena<SymbolId, Role> {
    let target = source.target;
    let mut roles = Arena::<SymbolId, Role>::with_capacity(source.symbols.count() + 4);
    // A role may name a symbol that the text does not, which then needs a role too.
    while roles.len() < source.symbols.count() {
        let (id, symbols) = (roles.next_id(), &mut source.symbols);
        let (symbol, c_name) = (&symbols[id], symbols.c_name(id));
        let is_defined = symbol.definition != Definition::Undefined;
        let is_named = |pattern: &crate::Pattern| {
            pattern.matches(c_name) || (c_name.len() < symbol.name.len() && pattern.matches(&symbol.name))
        };
        let prefixed = |c_name: &[u8]| [target.symbol_prefix().as_bytes(), c_name].concat();
        roles.push(if symbol.is_local || id == SymbolId::HERE {
            if is_defined && convention::is_continuation_label(target, &symbol.name) { Role::End } else { Role::None }
        } else if let Some(Marker { kind, symbol, number }) = Marker::parse(c_name) {
            // A branch to the cold section names a label, which has no C name.
            let label = symbols.find(symbol).filter(|&label| symbols[label].is_local);
            let name = prefixed(symbol);
            Role::Marker(Mark::Symbol { kind, symbol: label.unwrap_or_else(|| symbols.intern(name)), number })
        } else if let Some(FormulaMarker { place, formula, .. }) = FormulaMarker::parse(&symbol.name) {
            let (formula, number) = (formula.map(&mut |name| prefixed(name)), formulas.len() as u32);
            formulas.push(Rc::new(formula.map(&mut |name| symbols.intern(name.clone()))));
            Role::Marker(place.map_or(Mark::Assume(number), |(field, offset)| Mark::Fold {
                field,
                offset,
                formula: number,
            }))
        } else if let Some(of) =
            convention::variant_of(&symbol.name).and_then(|name| symbols.find(name)).filter(|_| is_defined)
        {
            Role::Variant { of }
        } else if let Some(name) =
            symbol.name.strip_prefix(b"__imp_").filter(|_| target.format == Format::Coff && !is_defined)
        {
            let name = name.to_vec();
            Role::SlotOf(symbols.intern(name))
        } else if is_named(&names.continuation) {
            Role::Continuation
        } else if is_defined && is_named(&names.entry) {
            Role::Entry
        } else if is_named(&names.exits) {
            Role::Exit
        } else if let Some((stem, bits)) = convention::narrow_hole(c_name).filter(|_| !is_defined) {
            let name = prefixed(stem);
            Role::Narrow { of: symbols.intern(name), bits }
        } else if c_name == b"_GLOBAL_OFFSET_TABLE_" {
            Role::Got
        } else {
            Role::None
        });
    }
    roles
}
