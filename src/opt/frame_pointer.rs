//! Refuses code that writes the frame pointer, for a JIT whose unwinder needs it to stay the caller's.

use crate::asm::Operand;
use crate::cfg::Program;
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::{Arch, Error, Problem};

pub fn check(program: &Program) -> Result<(), Error> {
    let arch = program.target().arch;
    for statement in program.source.statements.ids() {
        if let Some(syntax) = program.instruction(statement)
            && writes(&Inst::decode(arch, syntax, statement), arch)
        {
            return Err(program.source.error(Problem::FramePointerWritten, statement));
        }
    }
    Ok(())
}

fn writes(inst: &Inst, arch: Arch) -> bool {
    let frame_pointer = Reg::frame_pointer(arch);
    if !inst.is_opaque {
        return inst.effects().writes.contains(frame_pointer) && !matches!(inst.flow, Flow::Call(_));
    }
    // All that is known of an opaque instruction is where its syntax puts a destination.
    let (mnemonic, operands) = (&*inst.syntax.mnemonic, inst.syntax.operands());
    let destination = if arch == Arch::AArch64 { operands.first() } else { operands.last() };
    mnemonic.starts_with(b"enter")
        || inst.flow == Flow::Next
            && matches!(destination, Some(&Operand::Register(register)) if RegSet::covering(register).contains(frame_pointer))
}
