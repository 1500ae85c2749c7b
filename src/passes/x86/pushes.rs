//! Merges an adjustment of the stack pointer with nearby spills or reloads into `push` or `pop`, which take far fewer
//! bytes.
//!
//! ```text
//! subq $24, %rsp               pushq %rdx
//! movq %rdx, 16(%rsp)    =>    pushq %rsi
//! movq %rsi, 8(%rsp)           subq  $8, %rsp
//! ```
//!
//! Each register goes to the same address as before, and the stack pointer ends with the same value. A spill or a
//! reload moves only past instructions that it is independent of. The flags must be dead, since `push` and `pop` do not
//! set them.

use crate::Arch;
use crate::asm::{Expr, Instruction, Memory, Operand, Register, RegisterFile};
use crate::isa::{Effects, Inst, Reg, RegSet};
use crate::passes::liveness::Liveness;
use crate::stencil::{Stencil, live_before};

/// The most instructions that are searched for a spill or a reload, starting at the adjustment. This bounds the time.
const MAX_DISTANCE: usize = 24;
const STACK: Register = Register::general(4, 8);

/// The `bytes` of an instruction `mnemonic $bytes, %rsp`, if they are a positive multiple of 8.
///
/// `stack_change` would also accept `push`, `lea` and `addq $-128, %rsp`, which [`merge`] cannot shorten by giving the
/// same mnemonic a smaller immediate.
fn adjustment(inst: &Inst, mnemonic: &[u8]) -> Option<i64> {
    let &[Operand::Immediate(bytes), Operand::Register(STACK)] = inst.syntax.operands() else { return None };
    bytes.as_number().filter(|bytes| &*inst.syntax.mnemonic == mnemonic && *bytes > 0 && bytes % 8 == 0)
}

/// The register and the stack offset of an 8-byte spill (if `is_spill`) or reload (if not). `None` for any other
/// instruction.
fn spill_or_reload(inst: &Inst, is_spill: bool) -> Option<(Register, i64)> {
    let &[from, to] = inst.syntax.operands() else { return None };
    let (Operand::Register(register), Operand::Memory(Memory { base: Some(STACK), index: None, offset, .. })) =
        (if is_spill { (from, to) } else { (to, from) })
    else {
        return None;
    };
    let is_plain = &*inst.syntax.mnemonic == b"movq"
        && register.file == RegisterFile::General
        && register != STACK
        && inst.effects().is_pure();
    is_plain.then_some((register, offset.as_number()?))
}

/// The spills or reloads in `insts` that are independent of all earlier items of `insts`, and so can move next to the
/// adjustment. Each comes with its position in `insts`, its register and its stack offset.
fn movable<'i>(insts: impl Iterator<Item = &'i Inst>, is_spill: bool) -> Vec<(usize, Register, i64)> {
    let (mut found, mut passed) = (Vec::new(), Effects::default());
    for (distance, inst) in insts.take(MAX_DISTANCE).enumerate() {
        let effects = inst.effects();
        let is_independent =
            !passed.writes.intersects(effects.reads) && !(passed.reads | passed.writes).intersects(effects.writes);
        if is_independent && let Some((register, offset)) = spill_or_reload(inst, is_spill) {
            found.push((distance, register, offset));
        }
        passed = passed | effects;
    }
    found
}

pub fn run(stencil: &mut Stencil) {
    if stencil.target().arch != Arch::X86_64 || stencil.slots.as_ref().is_none_or(Vec::is_empty) {
        return;
    }
    let liveness = Liveness::of(stencil);
    let pointers = RegSet::of(Reg::stack_pointer(Arch::X86_64)) | RegSet::of(Reg::frame_pointer(Arch::X86_64));
    for &id in &liveness.flow.postorder {
        let live = liveness.at_end(stencil, id);
        let insts = &mut stencil.blocks[id].insts;
        let are_flags_dead = |insts: &[Inst], index: usize| {
            !insts[index + 1..]
                .iter()
                .rev()
                .fold(live, |live, inst| live_before(inst.effects(), live))
                .intersects(RegSet::FLAGS)
        };
        if let Some((index, bytes)) = insts
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, inst)| Some((index, adjustment(inst, b"addq")?)))
            .filter(|&(index, _)| are_flags_dead(insts, index))
        {
            let reloads = movable(insts[..index].iter().rev(), false)
                .into_iter()
                .map(|(distance, register, offset)| (index - 1 - distance, register, offset));
            merge(insts, index, bytes, reloads.collect(), false);
        }
        let mut start = 0;
        while let Some((index, bytes)) =
            (start..insts.len()).find_map(|index| Some((index, adjustment(&insts[index], b"subq")?)))
            && are_flags_dead(insts, index)
        {
            let spills = |insts: &[Inst], index: usize| {
                let found = movable(insts[index + 1..].iter(), true).into_iter();
                found.map(|(distance, register, offset)| (index + 1 + distance, register, offset)).collect()
            };
            if merge(insts, index, bytes, spills(insts, index), true) {
                start = index + 1;
                continue;
            }
            // Nothing merged here. Move the adjustment down to the frame's first use and try again, since more of the
            // spilled values have been computed by then.
            let is_use = |inst: &Inst| inst.effects().reads.intersects(pointers);
            let Some(distance) = insts[index + 1..].iter().take(MAX_DISTANCE).position(is_use) else { break };
            let place = index + distance;
            let is_top = spill_or_reload(&insts[place + 1], true).is_some_and(|(_, offset)| offset == bytes - 8);
            if distance == 0 || !is_top || !are_flags_dead(insts, place) {
                break;
            }
            insts[index..=place].rotate_left(1);
            start = place;
        }
    }
}

/// Turns the `transfers` that fill the frame from its top down, without a gap, into pushes or pops in place of the
/// adjustment at `index`. A smaller adjustment covers the rest of `bytes`. Returns whether anything changed.
fn merge(
    insts: &mut Vec<Inst>,
    index: usize,
    bytes: i64,
    transfers: Vec<(usize, Register, i64)>,
    is_spill: bool,
) -> bool {
    let from_top = (1..=bytes / 8).map_while(|word| transfers.iter().find(|transfer| transfer.2 == bytes - 8 * word));
    let (merged, adjust): (Vec<_>, _) = (from_top.collect(), insts[index]);
    let rest = bytes - 8 * merged.len() as i64;
    let moves = merged.iter().map(|&&(place, register, _)| {
        // The push or pop accesses the same slot as the move that it replaces, and also writes the stack pointer.
        let mut inst = insts[place]
            .replaced(&Instruction::new(if is_spill { b"pushq" } else { b"popq" }, &[Operand::Register(register)]));
        inst.named = Effects {
            writes: insts[place].named.writes | RegSet::of(Reg::stack_pointer(inst.arch)),
            ..insts[place].named
        };
        inst
    });
    let rest = (rest > 0).then(|| {
        adjust.replaced(&Instruction::new(
            &adjust.syntax.mnemonic,
            &[Operand::Immediate(Expr::number(rest)), Operand::Register(STACK)],
        ))
    });
    let mut sequence: Vec<_> = moves.chain(rest).collect();
    if !is_spill {
        sequence.reverse();
    }
    if !merged.is_empty() {
        let old = std::mem::take(insts)
            .into_iter()
            .enumerate()
            .filter(|(place, _)| merged.iter().all(|transfer| transfer.0 != *place));
        *insts = old
            .flat_map(|(place, inst)| if place == index { std::mem::take(&mut sequence) } else { vec![inst] })
            .collect();
    }
    !merged.is_empty()
}
