//! Refines the instructions' effects, so that later passes know which memory accesses they may move or remove. It
//! changes no instruction, and runs on the stencil as it was read.
//!
//! Each word of a private frame that holds no local variable becomes a *slot*: a pseudo-register, so that a spill or a
//! reload is a copy like any other. No pointer can alias a slot, since the frame's address does not escape. A load from
//! the GOT stops counting as a load, since the GOT never changes.
//!
//! ```text
//! movq %rdi, 8(%rsp)                reads rdi, stores    =>    reads rdi, writes a slot
//! movq host@GOTPCREL(%rip), %rax    loads, writes rax    =>    writes rax
//! ```
//!
//! The pass also records which registers are clobbered at the end of each block.

use crate::asm::Reloc;
use crate::isa::{Flow, Reg, RegSet};
use crate::stencil::frame::{Content, Frame, Slots, Touch};
use crate::stencil::{Destination, FlowGraph, Stencil, SymbolKind, Terminator, entry_uses};

pub fn run(stencil: &mut Stencil) {
    let (linkage, target) = (&stencil.linkage, stencil.target());
    if !stencil.live.unless_clobbered.is_empty() {
        let clobbered = FlowGraph::of(stencil).clobbered(stencil, target.arch);
        stencil.blocks.iter_mut().zip(clobbered.iter()).for_each(|(block, &clobbered)| block.clobbered = clobbered);
    }
    for inst in stencil
        .blocks
        .iter_mut()
        .flat_map(|block| &mut block.insts)
        .filter(|inst| inst.flow == Flow::Next && !inst.is_opaque)
    {
        let offset = inst.memory().map(|memory| memory.offset).or(inst
            .syntax
            .operands()
            .first()
            .and_then(|operand| operand.expr()));
        let is_import = offset
            .and_then(|offset| offset.symbol)
            .is_some_and(|symbol| matches!(linkage[symbol].kind, SymbolKind::ImportSlot(_)));
        let is_got_slot = offset.is_some_and(|offset| {
            offset.addend == 0
                && (is_import || matches!(offset.reloc, Reloc::GotPcRel | Reloc::GotLow12 | Reloc::GotLow15))
        });
        let is_whole = matches!(&*inst.syntax.mnemonic, b"movq" | b"ldr")
            || target.arch.pointer_size() == 4 && &*inst.syntax.mnemonic == b"movl";
        inst.named.loads &=
            !(is_got_slot
                && is_whole
                && inst.syntax.operands().iter().all(
                    |it| !matches!(it, crate::asm::Operand::Register(it) if it.bytes != target.arch.pointer_size()),
                ));
    }
    // Use slots only if the proof can treat them as values too. Otherwise it could not prove what the passes do with
    // them.
    if let Some(frame) = Frame::private(stencil).filter(|frame| Slots::of([frame].into_iter(), []).is_some()) {
        name_slots(stencil, &frame, target.arch.pointer_size().into());
        drop_padding_reads(stencil);
    }
}

/// Chooses the frame's slots, and makes the effects of each access name the slots that it touches in place of memory.
/// `word` is a slot's size in bytes.
fn name_slots(stencil: &mut Stencil, frame: &Frame, word: u32) {
    // The depths of the words that an access overlaps.
    let words = |depth: u32, bytes: u8| {
        ((depth + 1 - u32::from(bytes)).div_ceil(word)..=depth.div_ceil(word)).map(move |index| index * word)
    };
    let mut depths: Vec<u32> = Vec::new();
    for (_, touch) in frame.touches.iter().flatten() {
        if let Touch::Slot { depth, ty, .. } = *touch {
            depths.extend(words(depth, ty.bytes()));
        }
    }
    depths.sort_unstable();
    depths.dedup();
    depths.retain(|&depth| frame.contents.at(depth, word) != Content::Local);
    depths.truncate(Reg::SLOT_COUNT);
    for (id, touches) in frame.touches.entries() {
        let block = &mut stencil.blocks[id];
        for touches in touches.chunk_by(|a, b| a.0 == b.0) {
            let inst = match (block.insts.get_mut(touches[0].0 as usize), &mut block.end) {
                (Some(inst), _) | (None, Terminator::Indirect(inst)) => inst,
                _ => continue,
            };
            let (mut loads, mut stores) = (false, false);
            for &(_, touch) in touches {
                match touch {
                    Touch::Outside => (loads, stores) = (inst.named.loads, inst.named.stores),
                    Touch::Call { depth } => {
                        inst.named.reads |= (0..depths.len())
                            .filter(|&slot| {
                                depths[slot] <= depth && frame.contents.at(depths[slot], word).callee_may_read()
                            })
                            .map(Reg::slot)
                            .collect()
                    }
                    Touch::Move { .. } => {}
                    Touch::Slot { depth, ty, is_load } => {
                        // Reading the stack pointer keeps the access between the frame's setup and its teardown.
                        inst.named.reads.insert(Reg::stack_pointer(inst.arch));
                        for covered in words(depth, ty.bytes()) {
                            let Ok(slot) = depths.binary_search(&covered).map(Reg::slot) else {
                                *(if is_load { &mut loads } else { &mut stores }) = true;
                                continue;
                            };
                            let is_whole = covered == depth && u32::from(ty.bytes()) >= word
                                || covered < depth && depth - covered + word <= ty.bytes().into();
                            // A store to a part of a slot keeps the rest, so it reads the slot too.
                            inst.named.reads |= (is_load || !is_whole).then_some(slot).into_iter().collect();
                            inst.named.writes |= (!is_load).then_some(slot).into_iter().collect();
                        }
                    }
                }
            }
            (inst.named.loads, inst.named.stores) = (loads, stores);
        }
    }
    stencil.slots = Some(depths);
}

/// Makes a push of the padding register not count as a read while that register still has its value from the entry. The
/// contract leaves the register out, so that value is meaningless, and the push only makes room on the stack.
fn drop_padding_reads(stencil: &mut Stencil) {
    let predecessors = stencil.graph().reversed();
    // All registers are live at a return, an indirect jump or a tail call, so a register that is popped there must get
    // its old value back.
    let has_all_live = |end: &Terminator| {
        matches!(end, Terminator::Return(_) | Terminator::Indirect(_))
            || end.destinations().any(|destination| matches!(destination, Destination::Function(_)))
    };
    let last_blocks = stencil.blocks.iter().filter(|block| has_all_live(&block.end));
    let pops = last_blocks.flat_map(|block| &block.insts).filter(|inst| inst.is_pop());
    let padding = pops.fold(entry_uses::padding(stencil), |padding, pop| padding - pop.named.writes);
    let mut pending = vec![(Stencil::ENTRY, padding)];
    while let Some((id, mut padding)) = pending.pop() {
        if predecessors.successors(id).len() != usize::from(id != Stencil::ENTRY) {
            continue;
        }
        let block = &mut stencil.blocks[id];
        for inst in &mut block.insts {
            if inst.is_push() && inst.memory().is_none() && inst.effects().is_pure() {
                inst.named.reads = inst.named.reads - padding;
            }
            padding = padding - inst.effects().writes;
        }
        padding = padding - block.end.inst().map_or(RegSet::EMPTY, |inst| inst.effects().writes);
        pending.extend(block.end.destinations().filter_map(|destination| Some((destination.block()?, padding))));
    }
}
