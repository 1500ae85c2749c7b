//! Protects instructions that write machine state which `isa` does not model, in functions that may read that state.
//!
//! | State | Written by | Read by |
//! |---|---|---|
//! | x86's auxiliary carry flag | Whatever sets flags | `lahf`, `pushf`, the decimal adjustments |
//! | An SVE register beyond 128 bits | Whatever writes a vector register, which clears it | SVE instructions |
//!
//! In such a function, every instruction that writes the state is made opaque, and so keeps its text and its order.

use crate::Arch;
use crate::file::File;
use crate::isa::{Inst, RegSet};
use crate::stencil::Stencil;

pub(super) fn protect(file: &File, stencil: &mut Stencil) {
    let mut opaque = stencil.blocks.iter().flat_map(|block| &block.insts).filter(|inst| inst.is_opaque && inst.emits);
    let is_raw = |inst: &Inst| inst.syntax.mnemonic.is_empty();
    let guarded = if file.target().arch == Arch::AArch64 {
        let is_read = file.source.passes_scalable_vectors
            || opaque.any(|inst| is_raw(inst) || names_scalable_vector(&file.source.spelling(inst.origin)));
        if is_read { RegSet::VECTORS } else { return }
    } else if opaque.any(|inst| is_raw(inst) || reads_auxiliary_carry(&inst.syntax.mnemonic)) {
        RegSet::FLAGS
    } else {
        return;
    };
    for inst in stencil.blocks.iter_mut().flat_map(|block| &mut block.insts) {
        if inst.named.writes.intersects(guarded) {
            inst.make_opaque();
        }
    }
}

pub fn reads_auxiliary_carry(mnemonic: &[u8]) -> bool {
    mnemonic.starts_with(b"pushf") || matches!(mnemonic, b"lahf" | b"aaa" | b"aas" | b"daa" | b"das")
}

fn names_scalable_vector(spelling: &str) -> bool {
    let mut words = spelling.split(|character: char| !character.is_ascii_alphanumeric());
    words.any(|word| matches!(word.as_bytes(), [b'z', b'0'..=b'9', ..]))
}
