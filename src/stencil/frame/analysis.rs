//! Finds the slots of a stack frame whose address does not escape.
//!
//! The frame is everything below the stack pointer's value on entry, and a *depth* is a distance in bytes below that
//! value. The frame is private if every frame address that the code computes has a known depth, and is used only to
//! load and store. Callees may still see some words of a private frame: [`Contents`] says which.

use super::contents::Contents;
use super::{Touch, balance};
use crate::Target;
use crate::abi::call::Abi;
use crate::abi::convention::red_zone;
use crate::isa::{Access, Address, Flow, Inst, Machine, Reg, RegSet, Value};
use crate::stencil::{BlockId, Stencil, Terminator};
use crate::support::arena::Arena;
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

/// What the analysis knows of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum AbstractValue {
    /// Not an address in the frame.
    Other,
    Number(i32),
    /// This many bytes from the stack pointer's value on entry.
    Offset(i32),
    /// Possibly an address in the frame, at an unknown offset, as where paths with different values merge.
    Mixed,
}

/// Numbers and offsets must be smaller than this, to fit in a 32-bit id with a sign and a two-bit tag.
const PACKING_LIMIT: u32 = 1 << 28;

impl AbstractValue {
    /// Packs `self` into the id of a [`Value`]. A number that is too large becomes `Other`, and such an offset `Mixed`.
    fn value(self, ty: Type) -> Value {
        let id = match self {
            AbstractValue::Number(number) if number.unsigned_abs() < PACKING_LIMIT => number << 2 | 1,
            AbstractValue::Offset(offset) if offset.unsigned_abs() < PACKING_LIMIT => offset << 2 | 2,
            AbstractValue::Other | AbstractValue::Number(_) => 0,
            AbstractValue::Offset(_) | AbstractValue::Mixed => 3,
        };
        Value { id: id as u32, ty }
    }

    fn of(value: Value) -> AbstractValue {
        let number = value.id as i32 >> 2;
        [AbstractValue::Other, AbstractValue::Number(number), AbstractValue::Offset(number), AbstractValue::Mixed]
            [value.id as usize % 4]
    }

    fn is_address(self) -> bool {
        matches!(self, AbstractValue::Offset(_) | AbstractValue::Mixed)
    }
}

/// The abstract value of each general register. An address that is put in any other register escapes.
type RegisterValues = [AbstractValue; 32];

/// A frame this deep is not treated as private, since it may have stack probes, which must not be removed as dead
/// accesses. The limit is a guard page of 4 KiB, less the 1 KiB that GCC leaves to callees on AArch64.
const MAX_DEPTH: u32 = 3072;

/// A private frame.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// For each block, its [`Touch`]es, each with the index of its instruction. Empty if the function never uses the
    /// stack pointer.
    pub touches: Arena<BlockId, Vec<(u32, Touch)>>,
    /// For each block, the depth of the stack pointer at the block's start.
    pub depths: Arena<BlockId, u32>,
    /// Whether the frame pointer holds an address in the frame at some call.
    pub has_frame_pointer: bool,
    pub contents: Contents,
    /// The callees that may pop their arguments. `None` if that was not checked, because the stack pointer is unused.
    suspects: Option<balance::PoppingSuspects>,
}

struct Analysis<'u> {
    target: Target,
    signature: &'u dyn Fn(&Inst) -> Option<&'u Abi>,
    state: RegisterValues,
    touches: Vec<(u32, Touch)>,
    index: u32,
    has_escaped: bool,
    frame: Frame,
}

impl Frame {
    /// Analyses a function's frame. Returns `None` unless the frame is private.
    pub fn private(stencil: &Stencil) -> Option<Frame> {
        Frame::private_given(stencil, &|_| None, None)
    }

    /// Like [`Frame::private`], given the signatures of some calls. A frame address does not escape by being in a
    /// register that the callee takes no argument in. `original` is the frame of the function that the proof compares
    /// `stencil` with.
    pub fn private_given<'u>(
        stencil: &Stencil,
        signature: &'u dyn Fn(&Inst) -> Option<&'u Abi>,
        original: Option<&Frame>,
    ) -> Option<Frame> {
        let target = stencil.target();
        let stack = Reg::stack_pointer(target.arch);
        let mut uses_stack = false;
        for block in stencil.blocks.iter() {
            let last = block.end.inst().filter(|inst| !matches!(inst.flow, Flow::Return | Flow::Trap));
            for inst in block.insts.iter().chain(last) {
                if inst.is_opaque {
                    return None;
                }
                uses_stack |= (inst.named.reads | inst.named.writes).contains(stack);
            }
        }
        if stencil.has_side_entries || !uses_stack {
            return (!stencil.has_side_entries).then(Frame::default);
        }
        let count = stencil.blocks.len();
        let frame =
            Frame { touches: Arena::filled(Vec::new(), count), depths: Arena::filled(0, count), ..Frame::default() };
        let mut analysis = Analysis { frame, ..Analysis::at_entry(target, signature) };
        let mut states = Arena::<BlockId, Option<RegisterValues>>::filled(None, count);
        states[Stencil::ENTRY] = Some(analysis.state);
        let graph = stencil.graph();
        graph.propagate(graph.postorder([Stencil::ENTRY]).into_iter().rev(), |id| {
            if analysis.has_escaped {
                return false;
            }
            let Some(state) = states[id] else { return false };
            analysis.block(stencil, id, state);
            let changes = graph.successors(id).iter().filter(|&&next| {
                let old = states[next].unwrap_or(analysis.state);
                let new =
                    std::array::from_fn(
                        |reg| if old[reg] == analysis.state[reg] { old[reg] } else { AbstractValue::Mixed },
                    );
                states[next].replace(new) != Some(new)
            });
            changes.count() > 0
        });
        if analysis.has_escaped {
            return None;
        }
        // A variant may lack the paths that prove that a callee pops nothing, so it reuses the original's findings.
        let known = original.and_then(|original| original.suspects.as_ref());
        let pops_nothing = |call: &Inst| {
            signature(call).is_some_and(|abi| !abi.pops)
                || known.is_some_and(|suspects| suspects.excludes(&stencil.linkage, call))
        };
        let suspects = Some(balance::check(stencil, &graph, pops_nothing)?);
        let frame = analysis.frame;
        Some(Frame { contents: Contents::of(stencil, &frame.touches, frame.has_frame_pointer), suspects, ..frame })
    }
}

/// The number of bytes that `inst` adds to the stack pointer, or `None` if that is no constant. `inst` must not be
/// opaque.
pub fn stack_change(target: Target, inst: &Inst) -> Option<i64> {
    let mut analysis = Analysis::at_entry(target, &|_| None);
    inst.run(&mut analysis);
    let AbstractValue::Offset(change) = analysis.state[Reg::stack_pointer(target.arch).index()] else { return None };
    Some(change.into())
}

/// Whether an instruction's memory operand is based on the stack pointer or the frame pointer.
pub fn addresses_frame(inst: &Inst) -> bool {
    let pointers = RegSet::of(Reg::stack_pointer(inst.arch)) | RegSet::of(Reg::frame_pointer(inst.arch));
    inst.memory().and_then(|memory| memory.base).is_some_and(|base| RegSet::covering(base).intersects(pointers))
}

impl<'u> Analysis<'u> {
    fn at_entry(target: Target, signature: &'u dyn Fn(&Inst) -> Option<&'u Abi>) -> Self {
        let mut state = [AbstractValue::Other; 32];
        state[Reg::stack_pointer(target.arch).index()] = AbstractValue::Offset(0);
        Analysis {
            target,
            signature,
            state,
            touches: Vec::new(),
            index: 0,
            has_escaped: false,
            frame: Frame::default(),
        }
    }

    /// The current depth of the stack pointer. If that is unknown or out of range, the frame is marked as escaped.
    fn depth(&mut self) -> u32 {
        match self.state[Reg::stack_pointer(self.target.arch).index()] {
            AbstractValue::Offset(offset @ ..=0) if offset.unsigned_abs() < MAX_DEPTH => offset.unsigned_abs(),
            _ => {
                self.has_escaped = true;
                0
            }
        }
    }

    fn block(&mut self, stencil: &Stencil, id: BlockId, state: RegisterValues) {
        let block = &stencil.blocks[id];
        self.state = state;
        self.frame.depths[id] = self.depth();
        for (index, inst) in block.insts.iter().chain(block.end.inst().filter(|inst| !inst.is_opaque)).enumerate() {
            self.index = index as u32;
            self.step(inst);
        }
        // The depth must be zero at every exit. A callee that pops its arguments shows up as a nonzero depth here.
        let leaves = matches!(block.end, Terminator::Return(_))
            || block.end.destinations().any(|destination| destination.block().is_none());
        let is_balance_unknown = matches!(block.end, Terminator::Indirect(_)) && stencil.dispatch.is_none();
        self.has_escaped |= (leaves || is_balance_unknown) && self.depth() != 0;
        self.frame.touches[id] = std::mem::take(&mut self.touches);
    }

    fn step(&mut self, inst: &Inst) {
        self.has_escaped |= inst.run(self).is_some_and(|destination| AbstractValue::of(destination).is_address());
        if matches!(inst.flow, Flow::Call(_)) {
            let (stack, frame) = (Reg::stack_pointer(self.target.arch), Reg::frame_pointer(self.target.arch));
            for reg in RegSet::GENERAL - [stack, frame].into_iter().collect() {
                if self.state[reg.index()].is_address() {
                    let abi = (self.signature)(inst);
                    let read = abi.and_then(Abi::argument_registers);
                    self.has_escaped |= read.is_none_or(|mut read| read.any(|(read, _)| read == reg));
                    let is_result = abi.is_some_and(|abi| !(abi.scratch() | abi.kept()).contains(reg));
                    self.state[reg.index()] = if is_result { AbstractValue::Other } else { AbstractValue::Mixed };
                }
            }
            self.frame.has_frame_pointer |= self.state[frame.index()].is_address();
            let depth = self.depth();
            self.touches.push((self.index, Touch::Call { depth }));
        }
    }

    /// Marks the frame as escaped if any operand may be a frame address. Returns a value that is no frame address.
    fn escape(&mut self, operands: &[Value], ty: Type) -> Value {
        self.has_escaped |= operands.iter().any(|&operand| AbstractValue::of(operand).is_address());
        AbstractValue::Other.value(ty)
    }

    fn touch(&mut self, address: Value, ty: Type, access: Access, is_load: bool) {
        let touch = match AbstractValue::of(address) {
            AbstractValue::Offset(offset @ ..0) => {
                let depth = offset.unsigned_abs();
                self.has_escaped |= access != Access::Plain
                    || depth < ty.bytes().into()
                    || depth > self.depth() + red_zone(self.target);
                Touch::Slot { depth, ty, is_load }
            }
            known => {
                self.has_escaped |= known == AbstractValue::Mixed;
                Touch::Outside
            }
        };
        self.touches.push((self.index, touch));
    }
}

impl Machine for Analysis<'_> {
    fn get(&mut self, reg: Reg) -> Value {
        self.state.get(reg.index()).unwrap_or(&AbstractValue::Other).value(reg.ty(self.target.arch))
    }

    fn set(&mut self, reg: Reg, value: Value) {
        match self.state.get_mut(reg.index()) {
            Some(slot) => {
                *slot =
                    Some(AbstractValue::of(value)).filter(|known| known.is_address()).unwrap_or(AbstractValue::Other)
            }
            None => _ = self.escape(&[value], value.ty),
        }
        if reg == Reg::stack_pointer(self.target.arch) {
            let depth = self.depth();
            self.touches.push((self.index, Touch::Move { depth }));
        }
    }

    fn wants(&self, _: Reg) -> bool {
        false
    }

    fn constant(&mut self, ty: Type, value: u64) -> Value {
        i32::try_from(ty.signed(value)).map_or(AbstractValue::Other, AbstractValue::Number).value(ty)
    }

    fn address(&mut self, ty: Type, _: Address) -> Value {
        AbstractValue::Other.value(ty)
    }

    fn operate(&mut self, opcode: Opcode, ty: Type, operands: &[Value]) -> Value {
        match (opcode, AbstractValue::of(operands[0]), AbstractValue::of(operands[operands.len() - 1])) {
            (Opcode::Add, AbstractValue::Offset(offset), AbstractValue::Number(number)) => {
                AbstractValue::Offset(offset + number).value(ty)
            }
            (Opcode::Sub, AbstractValue::Offset(offset), AbstractValue::Number(number)) => {
                AbstractValue::Offset(offset - number).value(ty)
            }
            _ => self.escape(operands, ty),
        }
    }

    fn apply(&mut self, function: Word, ty: Type, operands: &[Value]) -> Value {
        // Signing a return address mixes in the stack pointer, but the result cannot be used to address the frame.
        let is_signing = function.starts_with(b"paci") || function.starts_with(b"auti");
        self.escape(if is_signing { &operands[..1] } else { operands }, ty)
    }

    fn undefined(&mut self, ty: Type, _: u64, _: &[Value]) -> Value {
        AbstractValue::Other.value(ty)
    }

    fn load(&mut self, ty: Type, address: Value, access: Access) -> Value {
        self.touch(address, ty, access, true);
        AbstractValue::Other.value(ty)
    }

    fn store(&mut self, address: Value, value: Value, access: Access) {
        self.escape(&[value], value.ty);
        self.touch(address, value.ty, access, false);
    }

    fn event(&mut self, _: Word, operands: &[Value]) {
        self.escape(operands, Type::I1);
    }
}
