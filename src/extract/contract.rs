//! Reads which registers carry the stencils' arguments off the *probe* of our header and macros: a function with the
//! stencils' signature that stores each argument in its own frame, and does nothing else.

use crate::asm::{Definition, Kind, Source};
use crate::isa::{Flow, Inst, Reg, RegSet};

/// What starts the probe's name. The convention follows.
pub const PROBE: &str = "_JIT_ARGUMENTS_";

#[derive(Clone, Copy)]
pub struct Contract {
    pub is_preserve_none: bool,
    pub arguments: RegSet,
}

/// The contract of the stencils in `source`, if it has a probe and we know all its instructions.
pub fn contract(source: &Source) -> Option<Contract> {
    let (arch, prefix) = (source.target.arch, source.target.symbol_prefix());
    let find = |convention| source.symbols.find(format!("{prefix}{PROBE}{convention}").as_bytes());
    let preserve_none = find("preserve_none");
    let Definition::Label(start) = source.symbols[preserve_none.or_else(|| find("c"))?].definition else { return None };
    let mut arguments = RegSet::EMPTY;
    let mut written =
        [Reg::stack_pointer(arch), Reg::frame_pointer(arch)].into_iter().chain(Reg::named(arch, "x30")).collect();
    for (id, statement) in source.statements.entries().skip_while(|&(id, _)| id != start) {
        let Kind::Instruction(instruction) = statement.kind else { continue };
        let inst = Inst::decode(arch, &source.instructions[instruction], id);
        match inst.flow {
            Flow::Return => return Some(Contract { is_preserve_none: preserve_none.is_some(), arguments }),
            // It saves a register or makes room, whatever is in it.
            Flow::Next if inst.syntax.mnemonic.starts_with(b"push") => {}
            Flow::Next if !inst.is_opaque => {
                arguments |= inst.effects().reads - written - RegSet::FLAGS;
                written |= inst.effects().writes;
            }
            _ => break,
        }
    }
    None
}
