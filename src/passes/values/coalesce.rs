//! Removes a copy between registers, by keeping the value in one of the two for all its life in the block.
//!
//! ```text
//! movq 8(%rdi), %rax           movq %rdi, %rsi           movq %rsi, %rax
//! orq  $1, %rax         =>     movq 8(%rdi), %rdi        andq $-2, %rax       =>     andq $-2, %rsi
//! movq %rdi, %rsi              orq  $1, %rdi             movq (%rax), %rsi           movq (%rsi), %rsi
//! movq %rax, %rdi
//! ```
//!
//! The register that is kept must be free where the other was in use. If a copy still saves its old value, that copy
//! goes first. Three copies that swap two registers become one exchange.

use crate::isa::{Effects, Flow, Inst, Reg, RegSet, rewrite};
use crate::passes::liveness::Liveness;
use crate::stencil::{Stencil, live_before};

/// How far from its copy a value may be made or used.
const MAX_DISTANCE: usize = 24;

pub fn run(stencil: &mut Stencil) {
    let liveness = Liveness::of(stencil);
    for &id in &liveness.flow.postorder {
        let mut live = liveness.at_end(stencil, id);
        let mut earlier = std::mem::take(&mut stencil.blocks[id].insts);
        // From the last instruction backwards, each with what is live after it.
        let mut later = Vec::with_capacity(earlier.len());
        while let Some(inst) = earlier.pop() {
            match whole_copy(&inst).filter(|&(_, from)| !live.contains(from)) {
                Some((to, from)) if use_in_place(&mut later, to, from).is_some() => {
                    live = (live - RegSet::of(to)) | RegSet::of(from)
                }
                Some((to, from))
                    if make_in_place(&mut earlier, to, from).or_else(|| swap(&mut earlier, to, from)).is_some() => {}
                _ => {
                    later.push((inst, live));
                    live = live_before(inst.effects(), live);
                }
            }
        }
        stencil.blocks[id].insts = later.into_iter().rev().map(|(inst, _)| inst).collect();
    }
}

fn whole_copy(inst: &Inst) -> Option<(Reg, Reg)> {
    let (to, _) = inst.as_move().filter(|(to, _)| to.bytes == inst.arch.pointer_size())?;
    let pointers = RegSet::of(Reg::stack_pointer(inst.arch)) | RegSet::of(Reg::frame_pointer(inst.arch));
    let general = (RegSet::GENERAL & RegSet::all(inst.arch)) - pointers;
    let from = (inst.named.reads & general).into_iter().next()?;
    let to = Reg::general(to.number);
    (to != from && (inst.named.writes & general).contains(to)).then_some((to, from))
}

fn is_plain(inst: &Inst) -> bool {
    inst.flow == Flow::Next && !inst.is_opaque
}

/// Makes the instructions after a copy use `from` where they used `to`.
fn use_in_place(later: &mut [(Inst, RegSet)], to: Reg, from: Reg) -> Option<()> {
    let mut changed = Vec::new();
    for &(inst, live) in later.iter().rev().take(MAX_DISTANCE) {
        is_plain(&inst).then_some(())?;
        if !live.contains(to) {
            // The last reader may put a new value in either register, but not in both.
            (!(inst.named.writes.contains(to) && inst.named.writes.contains(from))).then_some(())?;
            changed.push((renamed(&inst, to, from)?, live));
            later.iter_mut().rev().zip(changed).for_each(|(old, new)| *old = new);
            return Some(());
        }
        (!inst.named.writes.contains(from)).then_some(())?;
        changed.push((renamed(&inst, to, from)?, (live - RegSet::of(to)) | RegSet::of(from)));
    }
    None
}

/// Makes the last of `insts` leave in `to` what they left in `from`.
fn make_in_place(insts: &mut Vec<Inst>, to: Reg, from: Reg) -> Option<()> {
    let start = maker(insts, from)?;
    let (mut saves, mut rest, mut passed) = (Vec::new(), Vec::new(), Effects::default());
    for inst in &insts[start..] {
        (is_plain(inst) && !inst.named.writes.contains(to)).then_some(())?;
        if inst.named.reads.contains(to) && !rest.is_empty() {
            let (saved, _) = whole_copy(inst)?;
            (!(passed.reads | passed.writes).contains(saved)).then_some(())?;
            saves.push(*inst);
        } else {
            rest.push(renamed(inst, from, to)?);
            passed = passed | inst.named;
        }
    }
    // A value that began as a copy of `to` is there already.
    let rest = rest.into_iter().skip(usize::from(whole_copy(&insts[start]) == Some((from, to))));
    insts.splice(start.., saves.into_iter().chain(rest));
    Some(())
}

/// The place of the instruction that starts the value in `reg`.
fn maker(insts: &[Inst], reg: Reg) -> Option<usize> {
    let makes = |inst: &Inst| inst.named.writes.contains(reg) && !inst.named.reads.contains(reg);
    (insts.len().saturating_sub(MAX_DISTANCE)..insts.len()).rfind(|&index| makes(&insts[index]))
}

/// Ends `insts` with an exchange, if they end by copying some register to `spare` and then `to` to that register.
fn swap(insts: &mut Vec<Inst>, to: Reg, spare: Reg) -> Option<()> {
    let [.., first, second] = &insts[..] else { return None };
    let (other, _) =
        whole_copy(second).filter(|&(other, from)| from == to && whole_copy(first) == Some((spare, other)))?;
    let exchange = second.replaced(&rewrite::exchange(second.arch, to.index() as u8, other.index() as u8)?);
    insts.splice(insts.len() - 2.., [exchange]);
    Some(())
}

/// The instruction with `to` wherever it has `from`, unless it uses that register without naming it.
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
