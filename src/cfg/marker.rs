//! Reads relocation markers as what the patcher will make of the instructions after them.

use rustc_hash::FxHashMap;
use stencilopt_runtime::tables::Field;

use super::{Program, Role};
use crate::asm::{Expr, Memory, Operand, Register, Reloc, Shift, SymbolId, Writeback};
use crate::convention::MarkerKind;
use crate::isa::{Flow, Inst, Pair, Reach};

/// What a marker label says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Symbol {
        kind: MarkerKind,
        symbol: SymbolId,
        number: u32,
    },
    /// The formula with this number goes in a field, this many bytes into the instruction.
    Fold {
        field: Field,
        offset: u8,
        formula: u32,
    },
    /// The function is only run where the formula with this number is not zero.
    Assume(u32),
}

/// The instruction with a formula in the operand that the field belongs to.
fn folded(inst: &Inst, field: Field, offset: u8, formula: u32) -> Option<Inst> {
    (0..inst.syntax.operands().len()).find_map(|index| {
        let mut syntax = inst.syntax;
        let written = std::mem::replace(
            syntax.operands_mut()[index].expr_mut()?,
            Expr { reloc: Reloc::Folded(field), ..Expr::number(formula.into()) },
        );
        let patched = inst.replaced(&syntax);
        (!patched.is_opaque && patched.field(index, field) == Some((offset, written.as_number()?))).then_some(patched)
    })
}

/// One half of a load from the GOT that keeps to one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GotHalf {
    pub symbol: SymbolId,
    pub register: Register,
    pub is_first: bool,
}

impl Program<'_> {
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
        let symbol = match (expr.reloc, self.role(expr.symbol?)) {
            (Reloc::GotPage | Reloc::GotLow12, _) => expr.symbol?,
            (Reloc::None | Reloc::Low12, Role::SlotOf(symbol)) => symbol,
            _ => return None,
        };
        (expr.addend == 0 && !inst.is_opaque).then_some(GotHalf { symbol, register, is_first })
    }
}

/// The pairs that a function has marked so far: each one's first half, until its second is met.
#[derive(Default)]
pub(super) struct Pairs(FxHashMap<u32, Option<GotHalf>>);

impl Pairs {
    /// The instruction as the patcher leaves it, or nothing if the patcher would refuse or garble it.
    pub fn patched(&mut self, program: &Program, mark: Mark, inst: &Inst) -> Option<Inst> {
        let (kind, symbol, number) = match mark {
            Mark::Symbol { kind, symbol, number } => (kind, symbol, number),
            Mark::Fold { field, offset, formula } => return folded(inst, field, offset, formula),
            Mark::Assume(_) => return None,
        };
        let is_placeholder = |operand: &Operand| operand.expr().is_some_and(|expr| expr.as_number().is_some());
        let syntax = match (kind, &*inst.syntax.mnemonic, inst.syntax.operands()) {
            (MarkerKind::Branch, _, [.., target]) if is_placeholder(target) => inst.aimed_at(Expr::of(symbol)),
            (MarkerKind::Quarter(quarter), b"movz" | b"movk", [to, value, shift @ ..]) if is_placeholder(value) => {
                let fits = shift == [Operand::Shift(Shift::Left(16 * quarter))] || quarter == 0 && shift.is_empty();
                let value = Operand::Immediate(Expr { reloc: Reloc::Quarter(quarter), ..Expr::of(symbol) });
                fits.then(|| crate::asm::Instruction::new(&inst.syntax.mnemonic, &[*to, value]))?
            }
            (MarkerKind::Pair { is_first }, ..) => {
                let half = program.got_half(inst).filter(|half| half.is_first == is_first)?;
                let before = self.0.insert(number, is_first.then_some(half));
                let fits = before == (!is_first).then_some(Some(GotHalf { is_first: true, ..half }));
                return fits.then_some(Inst { pair: Some(Pair { number, is_first }), ..*inst });
            }
            _ => return None,
        };
        let patched = Inst { is_marked: true, ..inst.replaced(&syntax) };
        let is_branch = matches!(patched.flow, Flow::Branch(_))
            && matches!(patched.reach(program.target().format), Reach::Program(_));
        (is_branch == (kind == MarkerKind::Branch)).then_some(patched)
    }
}
