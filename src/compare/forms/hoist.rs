//! Hoists the *leaves* to the entry block and computes each once: constants, addresses, and registers as they are on
//! entry.
//!
//! Two arms of a branch then pass the same SSA value to a parameter, and an arm that only loaded a constant is empty.

use rustc_hash::FxHashMap;

use super::registers::Clock;
use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Transform, run};
use crate::proof::ir::{Function, Op, Value};

struct Hoist {
    leaves: Vec<(Op, Value)>,
    hoisted: FxHashMap<Value, Value>,
}

pub fn leaves(function: Function) -> Function {
    let (mut clock, mut leaves) = (Clock::new(&function), Vec::new());
    for id in function.blocks.ids() {
        clock.enter(id);
        for inst in &function.blocks[id].insts {
            let is_leaf =
                matches!((&inst.op, clock.era), (Op::Constant(_) | Op::Address(_), _) | (Op::Get(_), Clock::FIRST));
            if is_leaf && let Some(result) = inst.result {
                leaves.push((inst.op.clone(), result));
            }
            clock.advance(&inst.op);
        }
    }
    run(function, &mut Hoist { leaves, hoisted: FxHashMap::default() })
}

impl Transform for Hoist {
    fn start(&mut self, builder: &mut Builder) -> Vec<Value> {
        let mut made = FxHashMap::default();
        for (op, value) in &self.leaves {
            let ty = builder.ty(*value);
            self.hoisted.insert(*value, *made.entry((op, ty)).or_insert_with(|| builder.emit(op.clone(), ty, &[])));
        }
        Vec::new()
    }

    fn instruction(&mut self, _: &mut Builder, old: Instruction) -> Rewrite {
        old.result.and_then(|result| self.hoisted.get(&result)).map_or(Rewrite::Keep, |&value| Rewrite::Replace(value))
    }
}
