//! Refuses code that writes the frame pointer, for a JIT whose unwinder needs that register to keep the caller's value.

use super::File;
use crate::asm::{Kind, Memory, Operand, Writeback};
use crate::isa::{Flow, Inst, Reg, RegSet};
use crate::{Arch, Error, Problem};

pub fn check(file: &File) -> Result<(), Error> {
    let arch = file.target().arch;
    for statement in file.source.statements.ids() {
        if let Kind::Instruction(instruction) = file.source.statements[statement].kind
            && writes(&file.inst(instruction, statement), arch)
        {
            return Err(file.source.error(Problem::FramePointerWritten, statement));
        }
    }
    Ok(())
}

fn writes(inst: &Inst, arch: Arch) -> bool {
    let frame_pointer = Reg::frame_pointer(arch);
    if !inst.is_opaque {
        return inst.effects().writes.contains(frame_pointer) && !matches!(inst.flow, Flow::Call(_));
    }
    // For an opaque instruction, only the mnemonic and an operand's position tell whether the operand is written.
    let (mnemonic, operands) = (&*inst.syntax.mnemonic, inst.syntax.operands());
    let is = |stems: &[&str]| stems.iter().any(|stem| mnemonic.starts_with(stem.as_bytes()));
    let is_frame_pointer = |register| RegSet::covering(register).contains(frame_pointer);
    let is_written = |(index, operand): (usize, &Operand)| match *operand {
        Operand::Memory(Memory { base: Some(base), writeback, .. }) => {
            writeback != Writeback::None && is_frame_pointer(base)
        }
        Operand::Register(register) if is_frame_pointer(register) && arch == Arch::AArch64 => match index {
            _ if is(&["ldp", "ldnp", "ldxp", "ldaxp", "casp"]) => index < 2,
            _ if is(&["ldadd", "ldclr", "ldeor", "ldset", "ldsm", "ldum", "swp"]) => index == 1,
            _ => index == 0 && (!is(&["st"]) || is(&["stx", "stlx"])),
        },
        Operand::Register(register) if is_frame_pointer(register) => {
            index + 1 == operands.len() || is(&["xchg", "xadd"]) || index == 1 && is(&["mulx"])
        }
        _ => false,
    };
    is(&["enter", "popa"]) || inst.flow == Flow::Next && operands.iter().enumerate().any(is_written)
}
