//! What a stencil's operands refer to: its holes, the host's symbols, its exits, and formulas over holes.
//!
//! The file's reader gives each symbol a [`SymbolKind`]. From there on, nothing depends on how a symbol is spelled.

use std::ops::Index;

use rustc_hash::FxHashMap;

use crate::Target;
use crate::asm::{Expr, Memory, Operand, Register, Reloc, SymbolId, Writeback};
use crate::isa::{Address, Inst, Machine, Reg, RegSet, Value};
use crate::value::formula::{Formula, Step, operand_type};
use crate::value::opcode::{Opcode, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A value that the JIT supplies for each copy. It is the low `ty` bits of the hole `whole`, which may be itself.
    Hole { whole: SymbolId, ty: Type },
    /// A function or a variable of the host, whose address is the same in all copies.
    Host,
    /// The symbol that stands for the next stencil.
    Continuation,
    /// The label at the stencil's end, which takes the continuation's place in text that is already optimized.
    EndLabel,
    /// A side exit. If the contract is narrowed for it, only these registers are live there.
    Exit { live: Option<RegSet> },
    /// Windows' name for the slot that holds an imported symbol's address.
    ImportSlot(SymbolId),
    /// The start of the GOT.
    Got,
    /// A label in a function of the same file that jumps to the continuation.
    ContinuingCode,
    /// Any other label or address. Its value is not known until the program is linked.
    Other,
}

#[derive(Clone, Debug)]
pub struct LinkedSymbol {
    /// As the assembler spells it.
    pub name: Vec<u8>,
    pub kind: SymbolKind,
    /// What it stands for, if it is assigned another symbol plus a number.
    pub alias: Option<Expr>,
    pub is_local: bool,
    pub is_defined: bool,
    /// Whether something other than a jump or a branch may lead to it.
    pub is_address_taken: bool,
    /// Whether it is a hole of our header or macros, or the import slot of such a hole.
    pub is_declared_hole: bool,
    /// Whether the patcher that fills it in reads marker labels.
    pub takes_markers: bool,
}

/// Stands for a symbol that no instruction names.
static UNLISTED: LinkedSymbol = LinkedSymbol {
    name: Vec::new(),
    kind: SymbolKind::Other,
    alias: None,
    is_local: false,
    is_defined: true,
    is_address_taken: false,
    is_declared_hole: false,
    takes_markers: false,
};

#[derive(Clone, Debug)]
pub struct Linkage {
    pub target: Target,
    pub symbols: FxHashMap<SymbolId, LinkedSymbol>,
    formulas: Vec<Formula<SymbolId>>,
}

/// One half of an AArch64 load from the GOT that keeps to one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GotHalf {
    pub symbol: SymbolId,
    pub register: Register,
    pub is_first: bool,
}

/// A machine that has values for what the linker or the patcher provides.
pub trait Linker: Machine + Sized {
    /// The address of a symbol, or else of the GOT.
    fn symbol(&mut self, ty: Type, symbol: Option<SymbolId>) -> Value;
    /// The address of a GOT slot that holds a value.
    fn slot(&mut self, held: Value) -> Value;
}

impl Index<SymbolId> for Linkage {
    type Output = LinkedSymbol;

    fn index(&self, symbol: SymbolId) -> &LinkedSymbol {
        self.symbols.get(&symbol).unwrap_or(&UNLISTED)
    }
}

impl Linkage {
    pub fn new(target: Target) -> Self {
        // Room for a usual stencil's symbols.
        Linkage { target, symbols: FxHashMap::with_capacity_and_hasher(7, Default::default()), formulas: Vec::new() }
    }

    /// Keeps a formula, and returns the number that an operand names it by.
    pub fn add_formula(&mut self, formula: Formula<SymbolId>) -> u32 {
        self.formulas.push(formula);
        self.formulas.len() as u32 - 1
    }

    pub fn formula(&self, number: u32) -> &Formula<SymbolId> {
        &self.formulas[number as usize]
    }

    /// A symbol's name as C spells it.
    pub fn c_name(&self, symbol: SymbolId) -> &[u8] {
        self.target.c_name(&self[symbol].name)
    }

    pub fn display(&self, symbol: SymbolId) -> String {
        String::from_utf8_lossy(self.c_name(symbol)).into_owned()
    }

    /// A formula as a person would write it.
    pub fn display_formula(&self, formula: &Formula<SymbolId>) -> String {
        let text = formula.map(|&symbol| self.display(symbol)).to_string();
        text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&text).to_owned()
    }

    /// What a symbol stands for, past any alias.
    pub fn resolve(&self, symbol: SymbolId) -> Expr {
        self[symbol].alias.unwrap_or(Expr::of(symbol))
    }

    pub fn is_hole(&self, symbol: SymbolId) -> bool {
        matches!(self[symbol].kind, SymbolKind::Hole { .. })
    }

    /// Whether a formula may use a symbol, since its value is known when the stencil is copied.
    pub fn is_patched(&self, symbol: SymbolId) -> bool {
        matches!(self[symbol].kind, SymbolKind::Hole { .. } | SymbolKind::Host)
    }

    /// The symbol that an import slot holds. Any other symbol stands for itself.
    pub fn imported(&self, symbol: SymbolId) -> SymbolId {
        if let SymbolKind::ImportSlot(held) = self[symbol].kind { held } else { symbol }
    }

    /// The continuation or side exit that a symbol is, is an alias of, or is the import slot of.
    pub fn leaves_by(&self, symbol: SymbolId) -> Option<SymbolId> {
        let resolved = self.resolve(symbol);
        let exit =
            self.imported(if let Expr { symbol: Some(aliased), addend: 0, .. } = resolved { aliased } else { symbol });
        matches!(self[exit].kind, SymbolKind::Continuation | SymbolKind::EndLabel | SymbolKind::Exit { .. })
            .then_some(exit)
    }

    /// Recognizes `adrp x0, :got:symbol` and `ldr x0, [x0, :got_lo12:symbol]`, in any format's spelling.
    pub fn got_half(&self, inst: &Inst) -> Option<GotHalf> {
        let (register, expr, is_first) = match (&*inst.syntax.mnemonic, inst.syntax.operands()) {
            (b"adrp", &[Operand::Register(register), Operand::Address(expr)]) => (register, expr, true),
            (
                b"ldr",
                &[
                    Operand::Register(register),
                    Operand::Memory(Memory { base, index: None, offset, writeback: Writeback::None }),
                ],
            ) if base == Some(register) => (register, offset, false),
            _ => return None,
        };
        let symbol = match (expr.reloc, self[expr.symbol?].kind) {
            (Reloc::GotPage | Reloc::GotLow12, _) => expr.symbol?,
            (Reloc::None | Reloc::Low12, SymbolKind::ImportSlot(symbol)) => symbol,
            _ => return None,
        };
        (expr.addend == 0 && !inst.is_opaque).then_some(GotHalf { symbol, register, is_first })
    }

    /// The value of an address on `machine`.
    pub fn denote(&self, machine: &mut impl Linker, ty: Type, address: Address) -> Value {
        let Expr { symbol, addend, .. } = match address {
            Address::Of(symbol) => self.resolve(symbol),
            Address::SlotOf(symbol) => {
                let held = self.denote(machine, ty, Address::Of(symbol));
                return machine.slot(held);
            }
            Address::Got => return machine.symbol(ty, None),
            Address::Formula(number) => return self.compute(machine, self.formula(number)),
        };
        let base = match symbol.map(|symbol| self[symbol].kind) {
            None => machine.constant(ty, 0),
            Some(SymbolKind::Hole { whole, ty: narrow }) if Some(whole) != symbol => {
                let whole = machine.symbol(ty, Some(whole));
                (machine as &mut dyn Machine).with(Opcode::And, whole, narrow.mask() as i64)
            }
            Some(SymbolKind::ImportSlot(symbol)) => self.denote(machine, ty, Address::SlotOf(symbol)),
            Some(SymbolKind::Got) => machine.symbol(ty, None),
            Some(_) => machine.symbol(ty, symbol),
        };
        (machine as &mut dyn Machine).with(Opcode::Add, base, addend)
    }

    /// The value of a formula on `machine`, in 64 bits.
    pub fn compute(&self, machine: &mut impl Linker, formula: &Formula<SymbolId>) -> Value {
        self.compute_step(machine, formula.steps(), formula.result())
    }

    fn compute_step(&self, machine: &mut impl Linker, steps: &[Step<SymbolId>], index: usize) -> Value {
        let value = match steps[index] {
            Step::Number(number) => machine.constant(Type::I64, number),
            Step::Symbol(symbol) => self.denote(machine, Reg::general(0).ty(self.target.arch), Address::Of(symbol)),
            Step::Operation(opcode, ty, ref operands) => {
                let mut values = Vec::with_capacity(operands.len());
                for (position, &operand) in operands.iter().enumerate() {
                    let whole = self.compute_step(machine, steps, operand);
                    values.push((machine as &mut dyn Machine).resize(whole, operand_type(opcode, ty, position)));
                }
                if opcode == Opcode::SignExtend && ty == Type::I64 {
                    values[0]
                } else {
                    machine.operate(opcode, opcode.result_type(ty), &values)
                }
            }
        };
        (machine as &mut dyn Machine).resize(value, Type::I64)
    }
}
