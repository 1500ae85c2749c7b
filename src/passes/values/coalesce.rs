//! Removes a copy between registers, by keeping the value in one of the two for all its life in the block.
//!
//! ```text
//! movq 8(%rdi), %rax           movq %rdi, %rsi           movq %rsi, %rax
//! orq  $1, %rax         =>     movq 8(%rdi), %rdi        andq $-2, %rax       =>     andq $-2, %rsi
//! movq %rdi, %rsi              orq  $1, %rdi             movq (%rax), %rsi           movq (%rsi), %rsi
//! movq %rax, %rdi
//! ```
//!
//! Only the name of the value's register changes, so the register that is kept must be free wherever the other was in
//! use. If another copy saves the kept register's old value within that range, that copy moves ahead of the range.
//! Three copies that swap two registers become one exchange.

use crate::isa::{Effects, Flow, Inst, Reg, RegSet, rewrite};
use crate::passes::liveness::Liveness;
use crate::stencil::{Stencil, live_before};

/// The most instructions between a copy and the definition or the last use of its value. This keeps the time linear.
const MAX_DISTANCE: usize = 24;

pub fn run(stencil: &mut Stencil) {
    let liveness = Liveness::of(stencil);
    for &id in &liveness.flow.postorder {
        let mut live = liveness.at_end(stencil, id);
        let mut earlier = std::mem::take(&mut stencil.blocks[id].insts);
        // The instructions that were visited, from the block's last one backwards, each with what is live after it.
        let mut later = Vec::with_capacity(earlier.len());
        while let Some(inst) = earlier.pop() {
            match whole_copy(&inst).filter(|&(_, from)| !live.contains(from)) {
                Some((to, from)) if rename_uses(&mut later, to, from).is_some() => {
                    live = (live - RegSet::of(to)) | RegSet::of(from)
                }
                Some((to, from))
                    if rename_definition(&mut earlier, to, from).or_else(|| swap(&mut earlier, to, from)).is_some() => {
                }
                _ => {
                    later.push((inst, live));
                    live = live_before(inst.effects(), live);
                }
            }
        }
        stencil.blocks[id].insts = later.into_iter().rev().map(|(inst, _)| inst).collect();
    }
}

/// The destination and the source of a full-width copy between two general registers, other than the stack and frame
/// pointers.
fn whole_copy(inst: &Inst) -> Option<(Reg, Reg)> {
    let (to, _) = inst.as_move().filter(|(to, _)| to.bytes == inst.arch.pointer_size())?;
    let pointers = RegSet::of(Reg::stack_pointer(inst.arch)) | RegSet::of(Reg::frame_pointer(inst.arch));
    let general = (RegSet::GENERAL & RegSet::all(inst.arch)) - pointers;
    let from = (inst.named.reads & general).into_iter().next()?;
    let to = Reg::general(to.number);
    (to != from && (inst.named.writes & general).contains(to)).then_some((to, from))
}

/// Whether an instruction's effects are known, and it neither jumps nor calls.
fn is_plain(inst: &Inst) -> bool {
    inst.flow == Flow::Next && !inst.is_opaque
}

/// Makes a copy from `from` to `to` redundant, by renaming `to` to `from` in the instructions after it until `to` is
/// dead. `later` is in reverse order. Returns `None`, and changes nothing, if that is not possible.
fn rename_uses(later: &mut [(Inst, RegSet)], to: Reg, from: Reg) -> Option<()> {
    let mut changed = Vec::new();
    for &(inst, live) in later.iter().rev().take(MAX_DISTANCE) {
        if !is_plain(&inst) {
            return None;
        }
        if !live.contains(to) {
            // The last reader may overwrite either register, but not both, since the two become one.
            if inst.named.writes.contains(to) && inst.named.writes.contains(from) {
                return None;
            }
            changed.push((renamed(&inst, to, from)?, live));
            later.iter_mut().rev().zip(changed).for_each(|(old, new)| *old = new);
            return Some(());
        }
        if inst.named.writes.contains(from) {
            return None;
        }
        changed.push((renamed(&inst, to, from)?, (live - RegSet::of(to)) | RegSet::of(from)));
    }
    None
}

/// Makes a copy from `from` to `to` after `insts` redundant, by renaming `from` to `to` from the value's definition on.
/// Returns `None`, and changes nothing, if that is not possible.
fn rename_definition(insts: &mut Vec<Inst>, to: Reg, from: Reg) -> Option<()> {
    let start = definition(insts, from)?;
    let (mut saves, mut rest, mut passed) = (Vec::new(), Vec::new(), Effects::default());
    for inst in &insts[start..] {
        if !is_plain(inst) || inst.named.writes.contains(to) {
            return None;
        }
        if inst.named.reads.contains(to) && !rest.is_empty() {
            let (saved, _) = whole_copy(inst)?;
            if (passed.reads | passed.writes).contains(saved) {
                return None;
            }
            saves.push(*inst);
        } else {
            rest.push(renamed(inst, from, to)?);
            passed = passed | inst.named;
        }
    }
    // A definition that copies `to` to `from` would now copy `to` to itself, so it is dropped.
    let rest = rest.into_iter().skip(usize::from(whole_copy(&insts[start]) == Some((from, to))));
    insts.splice(start.., saves.into_iter().chain(rest));
    Some(())
}

/// The index of the last instruction that writes `reg` without reading it, if that is within [`MAX_DISTANCE`] of the
/// end.
fn definition(insts: &[Inst], reg: Reg) -> Option<usize> {
    let makes = |inst: &Inst| inst.named.writes.contains(reg) && !inst.named.reads.contains(reg);
    (insts.len().saturating_sub(MAX_DISTANCE)..insts.len()).rfind(|&index| makes(&insts[index]))
}

/// Replaces `spare = other; other = to` at the end of `insts` by an exchange of `to` and `other`, which makes the
/// following `to = spare` redundant. Returns `None`, and changes nothing, if `insts` end otherwise or the target has no
/// exchange.
fn swap(insts: &mut Vec<Inst>, to: Reg, spare: Reg) -> Option<()> {
    let [.., first, second] = &insts[..] else { return None };
    let (other, _) =
        whole_copy(second).filter(|&(other, from)| from == to && whole_copy(first) == Some((spare, other)))?;
    let exchange = second.replaced(&rewrite::exchange(second.arch, to.index() as u8, other.index() as u8)?);
    insts.splice(insts.len() - 2.., [exchange]);
    Some(())
}

/// The instruction with each mention of `from` changed to `to`. `None` if that does not rename all its effects, as when
/// `from` is an implicit operand.
fn renamed(inst: &Inst, from: Reg, to: Reg) -> Option<Inst> {
    let mut new = *inst;
    while let Some(syntax) = { new }.with_register(from.index() as u8, to.index() as u8).next() {
        new = inst.replaced(&syntax);
    }
    let rename = |regs: RegSet| if regs.contains(from) { (regs - RegSet::of(from)) | RegSet::of(to) } else { regs };
    let named = Effects { reads: rename(inst.named.reads), writes: rename(inst.named.writes), ..inst.named };
    let stack = RegSet::of(Reg::stack_pointer(inst.arch));
    let general = |effects: Effects| [effects.reads, effects.writes].map(|regs| (regs & RegSet::GENERAL) - stack);
    (!new.is_opaque && general(new.named) == general(named)).then(|| {
        new.named = named;
        new
    })
}
