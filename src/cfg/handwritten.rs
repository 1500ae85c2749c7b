//! What an author's `asm` statement may do to the code around it.
//!
//! Its text does not show its operands and clobbers, and a JIT may patch it to use them. So each part of one is an
//! opaque instruction, which may read and write any register. An empty statement cannot be patched, and changes nothing.
//! Even so, it may be there to keep a pointer alive for a collector, so the passes may only take a hole's value from it.

use super::{Function, Program, Shape};
use crate::arena::Id;
use crate::asm::{Kind, Mention, Source, StatementId};
use crate::convention;
use crate::isa::{Inst, Reg, RegSet};

/// Forgets the `asm` statements of our own header and macros, which load a hole or give odds. They are ours to rewrite.
pub(super) fn leave_out_own(source: &mut Source) {
    let is_ours = |id: StatementId| match (source.statements[id].kind, source.mentions(id)) {
        (Kind::Assignment(symbol), _) => source.symbols[symbol].name.ends_with(convention::ODDS),
        // On Mach-O, LLVM follows an assignment with `.no_dead_strip`.
        (Kind::Directive(_), [only]) => source.symbols[only.symbol].name.ends_with(convention::ODDS),
        (Kind::Instruction(instruction), [only]) => {
            matches!(&*source.instructions[instruction].mnemonic, b"movl" | b"movabsq" | b"adrp" | b"ldr")
                && convention::is_declared_hole(&source.symbols[only.symbol].name)
        }
        _ => false,
    };
    let mut ranges = source.inline_asm.ranges.clone();
    ranges.retain(|range| {
        let statements = (range.start().index()..=range.end().index()).map(StatementId::new);
        let mut code = statements.filter(|&id| source.statements[id].kind != Kind::Blank).peekable();
        // An empty statement keeps its operands alive.
        code.peek().is_none() || !code.all(is_ours)
    });
    source.inline_asm.ranges = ranges;
}

/// Lets the general registers pass a bracket of an empty statement by.
pub(super) fn spare_registers(part: &mut Inst) {
    let spared = RegSet::GENERAL - [Reg::stack_pointer(part.arch), Reg::frame_pointer(part.arch)].into_iter().collect();
    (part.named.reads, part.named.writes) = (part.named.reads - spared, part.named.writes - spared);
}

/// Makes each empty statement read every register that may hold more than a value computed from declared holes.
pub fn keep_operands_alive(program: &Program, function: &mut Function) {
    if program.source.inline_asm.ranges.is_empty() {
        return;
    }
    let all = RegSet::all(program.target().arch);
    let after = |variable: RegSet, inst: &Inst| {
        let effects = inst.effects();
        let is_hole = |it: &Mention| convention::is_declared_hole(&program.source.symbols[it.symbol].name);
        let is_load = !inst.is_opaque && program.source.mentions(inst.origin).iter().any(is_hole);
        let is_derived = effects.is_pure() && !effects.reads.is_empty();
        let is_fixed = (is_load || is_derived) && !effects.reads.intersects(variable);
        if is_fixed { variable - effects.writes } else { variable | effects.writes }
    };
    let at_start = Shape::of(function)
        .reaching(function, all, |id, variable| function.blocks[id].all_insts().fold(variable, after));
    for id in function.blocks.ids() {
        let mut variable = at_start[id];
        for inst in &mut function.blocks[id].insts {
            variable = after(variable, inst);
            if inst.is_opaque {
                inst.named.reads |= variable;
            }
        }
    }
}
