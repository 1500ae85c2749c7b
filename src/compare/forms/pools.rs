//! Makes a constant of each load from a constant pool.

use super::symbolic::Symbolic;
use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Transform, run};
use crate::proof::ir::{Function, Name, Op};

/// Gives the bytes at a name, if they never change.
pub type Contents<'c> = &'c dyn Fn(Name) -> Option<&'c [u8]>;

struct Pools<'c> {
    contents: Contents<'c>,
    symbolic: Symbolic,
}

pub fn fold<'c>(function: Function, contents: Contents<'c>) -> Function {
    let mut pools = Pools { contents, symbolic: Symbolic::of(&function) };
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
