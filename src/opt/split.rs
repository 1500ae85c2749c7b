//! Sets the rare blocks apart, for the cold section: side exits, calls that never return, slow paths.
//!
//! A branch that tests one bit reaches no other section, so where the flags are free it becomes a test and a branch on
//! them.

use super::Context;
use super::liveness::Liveness;
use crate::cfg::{BlockId, Function, Goal, Terminator};
use crate::isa::{Reach, RegSet};

pub fn run(function: &mut Function, context: &Context) {
    if function.may_split() {
        let rare: Vec<_> =
            function.list().filter(|&id| function.blocks[id].is_rare && function.blocks[id].may_go_apart()).collect();
        set_apart(function, &rare);
        lengthen_bit_tests(function, context);
    }
}

pub fn set_apart(function: &mut Function, blocks: &[BlockId]) {
    blocks.iter().for_each(|&id| function.blocks[id].is_apart = true);
    let mut order: Vec<_> = function.list().collect();
    order.sort_by_key(|&id| function.blocks[id].is_apart);
    function.relink(&order);
}

fn lengthen_bit_tests(function: &mut Function, context: &Context) {
    let format = context.program.target().format;
    let mut liveness = None;
    for id in function.list().collect::<Vec<_>>() {
        let block = &function.blocks[id];
        let Terminator::Branch { ref inst, taken, other } = block.end else { continue };
        let is_far = |goal: Goal| function.is_across(id, goal) || matches!(goal, Goal::Exit(_));
        if block.is_apart || !matches!(inst.reach(format), Reach::Stencil(_)) || !(is_far(taken) || is_far(other)) {
            continue;
        }
        let live = liveness.get_or_insert_with(|| Liveness::of(function, context)).after_end(function, id, context);
        if let Some([test, branch]) = inst
            .as_test_and_branch()
            .filter(|_| !live.intersects(RegSet::FLAGS))
            .map(|pair| pair.map(|syntax| inst.replaced(&syntax)))
        {
            let block = &mut function.blocks[id];
            block.insts.push(test);
            block.end = Terminator::Branch { inst: branch, taken, other };
        }
    }
}
