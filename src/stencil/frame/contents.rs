//! Classifies each word of a private frame by what it holds, which decides whether a callee may see it.
//!
//! A callee can see a stack slot without being given its address: as an argument, as a collector that scans the stack,
//! or by returning twice, as `setjmp` does. So a word counts as a local variable, which a callee may see, unless there
//! is evidence that only the compiler uses it. There are two kinds of evidence:
//!
//! - LLVM has put a comment such as `# 8-byte Spill` on each store to the word;
//! - the word saves a register for the caller: see [`saved_registers`].

use super::Touch;
use crate::abi::convention::{padding_register, preserved_by_c};
use crate::asm::{Operand, RegisterFile};
use crate::isa::{Inst, Reg, RegSet};
use crate::stencil::{BlockId, FlowGraph, Stencil};
use crate::support::arena::Arena;
use crate::{Arch, Target};

/// What a word of the frame holds. A word with several uses gets the greatest of them, in the order listed here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    #[default]
    Nothing,
    /// The padding register, which LLVM pushes to make room. Unless a spill overwrites it, it may also be an argument.
    Padding,
    /// A spilled value or a saved register.
    Spill,
    /// The saved frame pointer or return address, which a backtrace reads.
    FrameRecord,
    /// A pushed value. It may be an argument, but is no variable, since compilers do not initialize variables by a
    /// push.
    Pushed,
    /// Anything else. It may be a `volatile` variable.
    Local,
}

impl Content {
    pub fn callee_may_read(self) -> bool {
        !matches!(self, Content::Nothing | Content::Spill)
    }

    pub fn callee_may_write(self) -> bool {
        self.callee_may_read() && self != Content::FrameRecord
    }
}

/// The content of each word, from the top of the frame down.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    words: Vec<Content>,
    word_bytes: u32,
}

/// One load or store in the frame.
struct FrameAccess<'f> {
    inst: &'f Inst,
    depth: u32,
    bytes: u32,
    is_load: bool,
    /// The register that the access loads or stores whole, if the instruction is a plain copy.
    register: Option<Reg>,
    /// Whether `register` still holds its value from the function's entry.
    is_entry_value: bool,
    /// Whether the compiler's comment says that the store is a spill.
    is_marked: bool,
}

impl Contents {
    pub(super) fn of(
        stencil: &Stencil,
        touches: &Arena<BlockId, Vec<(u32, Touch)>>,
        has_frame_pointer: bool,
    ) -> Contents {
        let (target, accesses) = (stencil.target(), accesses(stencil, touches));
        let saved = saved_registers(target, &accesses);
        let record: RegSet = Reg::link(target.arch).into_iter().chain([Reg::frame_pointer(target.arch)]).collect();
        let is_saved = |store: &FrameAccess| store.register.is_some_and(|reg| saved.contains(&(reg, store.depth)));
        let mut contents = Contents { words: Vec::new(), word_bytes: target.arch.pointer_size().into() };
        for store in accesses.iter().filter(|access| !access.is_load) {
            let is_of = |regs: RegSet| store.register.is_some_and(|reg| regs.contains(reg));
            let content = if has_frame_pointer && store.is_entry_value && is_of(record) {
                Content::FrameRecord
            } else if store.is_marked || store.is_entry_value && is_saved(store) {
                Content::Spill
            } else if !store.inst.is_push() {
                Content::Local
            } else if is_of(padding_register(target.arch)) {
                Content::Padding
            } else {
                Content::Pushed
            };
            contents.raise(store, content);
        }
        for load in accesses.iter().filter(|access| access.is_load && !access.inst.is_pop()) {
            if !matches!(contents.at(load.depth, load.bytes), Content::Spill | Content::FrameRecord) {
                contents.raise(load, Content::Local);
            }
        }
        contents
    }

    /// The indices of the words that overlap the `bytes` bytes whose lowest address is at `depth`.
    fn span(&self, depth: u32, bytes: u32) -> std::ops::Range<usize> {
        ((depth - bytes) / self.word_bytes) as usize..depth.div_ceil(self.word_bytes) as usize
    }

    fn raise(&mut self, access: &FrameAccess, content: Content) {
        let span = self.span(access.depth, access.bytes);
        self.words.resize(self.words.len().max(span.end), Content::Nothing);
        self.words[span].iter_mut().for_each(|word| *word = content.max(*word));
    }

    /// The greatest content among the `bytes` bytes whose lowest address is at `depth`.
    pub fn at(&self, depth: u32, bytes: u32) -> Content {
        if self.words.is_empty() {
            return Content::Nothing;
        }
        self.span(depth, bytes).filter_map(|word| self.words.get(word).copied()).max().unwrap_or_default()
    }

    /// Copies the classification of every word that `original`, the frame of an equivalent function, uses. Both
    /// functions call the same callees, which treat a word the same way in both frames.
    pub fn adopt(&mut self, original: &Contents) {
        self.word_bytes = self.word_bytes.max(original.word_bytes);
        self.words.resize(self.words.len().max(original.words.len()), Content::Nothing);
        for (word, &content) in self.words.iter_mut().zip(&original.words).filter(|(_, it)| **it != Content::Nothing) {
            *word = content;
        }
    }
}

/// The registers that are saved for the caller, each with the depth of its slot.
///
/// Such a register is callee-saved in C's convention. Its entry value, which is no value of the source program, is
/// stored to a slot and later loaded back from that slot. Under `preserve_none`, most of C's callee-saved general
/// registers carry arguments. So they count only if the function also saves the first of them (`rbx` or `x19`), which
/// `preserve_none` neither passes an argument in nor preserves.
fn saved_registers(target: Target, accesses: &[FrameAccess]) -> Vec<(Reg, u32)> {
    let arch = target.arch;
    let is_restored =
        |reg, depth| accesses.iter().any(|it| it.is_load && (it.register, it.depth) == (Some(reg), depth));
    let mut saves: Vec<_> = accesses
        .iter()
        .filter(|store| !store.is_load && store.is_entry_value && (arch == Arch::AArch64 || store.inst.is_push()))
        .filter_map(|store| Some((store.register?, store.depth)))
        .collect();
    saves.sort_unstable();
    saves.dedup();
    saves.retain(|&(reg, depth)| is_restored(reg, depth));
    let preserved = preserved_by_c(target);
    let first = preserved.into_iter().next();
    let is_c = arch == Arch::I686 || saves.iter().any(|save| Some(save.0) == first);
    let certain: RegSet = Reg::link(arch).into_iter().chain([Reg::frame_pointer(arch)]).collect();
    let never_arguments = certain | if is_c { preserved } else { preserved & RegSet::VECTORS };
    saves.retain(|&(reg, _)| never_arguments.contains(reg));
    saves
}

fn accesses<'f>(stencil: &'f Stencil, touches: &Arena<BlockId, Vec<(u32, Touch)>>) -> Vec<FrameAccess<'f>> {
    let arch = stencil.target().arch;
    // Only callee-saved registers and the link register matter here, and a call overwrites only the link register.
    let writes = |inst: &Inst| inst.named.writes | (inst.effects().writes & Reg::link(arch).into_iter().collect());
    let after = |id, written| stencil.blocks[id].all_insts().fold(written, |written, inst| written | writes(inst));
    let written_at_start = FlowGraph::of(stencil).reaching(stencil, RegSet::EMPTY, after);
    let mut accesses = Vec::new();
    for (id, touches) in touches.entries() {
        let (mut written, mut touches) = (written_at_start[id], &touches[..]);
        for (index, inst) in (0..).zip(stencil.blocks[id].all_insts()) {
            let own = touches.split_off(..touches.partition_point(|touch| touch.0 == index)).unwrap_or_default();
            let slots = own.iter().filter_map(|&(_, touch)| match touch {
                Touch::Slot { depth, ty, is_load } => Some((depth, u32::from(ty.bytes()), is_load)),
                _ => None,
            });
            // LLVM may pair a spill with another store, and then counts only the spill's bytes.
            let stored: u32 = slots.clone().filter(|slot| !slot.2).map(|slot| slot.1).sum();
            let is_marked = stored > 0 && !inst.is_push() && u32::from(inst.spilled_bytes) >= stored;
            for (position, (depth, bytes, is_load)) in slots.enumerate() {
                let register = copied_register(inst, position);
                let is_entry_value = register.is_some_and(|reg| !written.contains(reg));
                accesses.push(FrameAccess { inst, depth, bytes, is_load, register, is_entry_value, is_marked });
            }
            written |= writes(inst);
        }
    }
    accesses
}

/// The word-sized register that the memory access number `position` of `inst` loads or stores, if `inst` is a plain
/// copy. Only `ldp` and `stp` have a second access.
fn copied_register(inst: &Inst, position: usize) -> Option<Reg> {
    let is_copy = inst.is_push()
        || inst.is_pop()
        || matches!(&*inst.syntax.mnemonic, b"str" | b"stur" | b"stp" | b"ldr" | b"ldur" | b"ldp");
    match inst.syntax.operands().get(position) {
        Some(&Operand::Register(register))
            if is_copy && register.bytes == inst.arch.pointer_size() && register.file != RegisterFile::Zero =>
        {
            RegSet::covering(register).into_iter().next()
        }
        _ => None,
    }
}
