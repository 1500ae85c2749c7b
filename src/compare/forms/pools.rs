//! Replaces each load from a constant pool by the constant that it loads.

use super::symbolic::ValueTerms;
use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Transform, run};
use crate::proof::ir::{Function, Name, Op};

/// Returns the bytes at a symbol, or `None` unless they are constant.
pub type PoolLookup<'c> = &'c dyn Fn(Name) -> Option<&'c [u8]>;

struct Pools<'c> {
    contents: PoolLookup<'c>,
    symbolic: ValueTerms,
}

pub fn fold<'c>(function: Function, contents: PoolLookup<'c>) -> Function {
    let mut pools = Pools { contents, symbolic: ValueTerms::of(&function) };
    run(function, &mut pools)
}

impl Transform for Pools<'_> {
    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        if let (Op::Load(_), Some(result), &[address]) = (old.op, old.result, old.operands)
            && let Some((name, offset)) = self.symbolic.address(address, builder.ty(address))
            && let Some(number) = (self.contents)(name).and_then(|bytes| builder.ty(result).read(bytes, offset))
        {
            return Rewrite::Replace(builder.emit(Op::Constant(number), builder.ty(result), &[]));
        }
        Rewrite::Keep
    }
}
