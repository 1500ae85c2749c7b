//! Applies markers to the instructions after them, to get the instructions that will run once they are patched.

use rustc_hash::FxHashMap;
use stencilopt_runtime::tables::Field;

use crate::abi::labels::MarkerKind;
use crate::asm::{Expr, Operand, Reloc, Shift};
use crate::file::{File, Mark};
use crate::isa::{Flow, Inst, Pair, Reach};
use crate::stencil::{GotHalf, Linkage};

/// Returns `inst` with formula number `formula` in place of the placeholder in `field`, which is `offset` bytes into
/// the instruction. Returns `None` if no operand has that field and the expected placeholder.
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

/// The marked pairs seen so far in a function, by number. Each holds its first half until its second half is seen.
#[derive(Default)]
pub(super) struct Pairs(FxHashMap<u32, Option<GotHalf>>);

impl Pairs {
    /// Returns `inst` as it will be once `mark` is patched, or `None` if the patcher would refuse or corrupt it.
    pub fn patched(&mut self, file: &File, linkage: &mut Linkage, mark: Mark, inst: &Inst) -> Option<Inst> {
        let (kind, symbol, number) = match mark {
            Mark::Symbol { kind, symbol, number } => (kind, symbol, number),
            Mark::Fold { field, offset, formula } => {
                let formula = &file.formulas[formula];
                formula.symbols().for_each(|&symbol| file.link(symbol, linkage));
                return folded(inst, field, offset, linkage.add_formula(formula.clone()));
            }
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
                inst.symbols().for_each(|symbol| file.link(symbol, linkage));
                let half = linkage.got_half(inst).filter(|half| half.is_first == is_first)?;
                let before = self.0.insert(number, is_first.then_some(half));
                let fits = before == (!is_first).then_some(Some(GotHalf { is_first: true, ..half }));
                return fits.then_some(Inst { pair: Some(Pair { number, is_first }), ..*inst });
            }
            _ => return None,
        };
        let patched = Inst { is_marked: true, ..inst.replaced(&syntax) };
        let is_branch =
            matches!(patched.flow, Flow::Branch(_)) && matches!(patched.reach(file.target().format), Reach::Program(_));
        (is_branch == (kind == MarkerKind::Branch)).then_some(patched)
    }
}
