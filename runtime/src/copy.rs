//! Appends one copy of a stencil. Generated functions pass constant arguments, so all of this is inlined and folds to
//! plain stores.

use alloc::collections::VecDeque;

use crate::assembler::{Branch, Fixup, Kind, Program};
use crate::field::Field;
use crate::label::NOWHERE;
use crate::set::{Block, Constant, Part, Set, Target};
use crate::{Assembler, Error};

/// Completes the copy that was just appended.
pub struct Patcher<'a> {
    program: &'a mut Program,
    starts: [usize; 3],
    sizes: [usize; 3],
}

/// Stores the values that are known when a copy is appended.
pub struct Fields<'a> {
    stencil: &'static str,
    parts: [&'a mut [u8]; 3],
    error: &'a mut Option<Error>,
}

impl<S: Set> Assembler<S> {
    /// Appends a copy of a stencil's hot code, cold code and data. Generated functions call this.
    #[doc(hidden)]
    #[inline(always)]
    pub fn append(&mut self, [hot, cold, data]: [Block; 3]) -> Patcher<'_> {
        let program = &mut self.program;
        if S::MACHINE.island_span.is_some_and(|span| program.bytes_since_islands() > span) {
            program.add_islands();
        }
        let starts = [program.push(Part::Hot, hot), program.push(Part::Cold, cold), program.push(Part::Data, data)];
        Patcher { program, starts, sizes: [hot.0.len(), cold.0.len(), data.0.len()] }
    }

    /// The address of the host of this number.
    #[doc(hidden)]
    #[inline(always)]
    pub fn host(&mut self, number: usize) -> u64 {
        self.program.host_address(number)
    }
}

impl Fields<'_> {
    /// Stores `value` in an absolute field. If it does not fit, linking reports the error.
    #[inline(always)]
    pub fn set(&mut self, part: Part, offset: usize, field: Field, value: u64) {
        if !field.write(&mut self.parts[part as usize][offset..], value, 0) {
            self.error.get_or_insert(Error::DoesNotFit { stencil: self.stencil, field, value });
        }
    }
}

impl Patcher<'_> {
    /// Gives access to the copy's fields. `stencil` is the stencil's name, for errors.
    #[inline(always)]
    pub fn fields(&mut self, stencil: &'static str) -> Fields<'_> {
        #[inline(always)]
        fn copy(part: &mut [u8], start: usize, size: usize) -> &mut [u8] {
            if size == 0 { &mut [] } else { &mut part[start..start + size] }
        }
        let (starts, sizes) = (self.starts, self.sizes);
        let Program { parts: [hot, cold, data], error, .. } = &mut *self.program;
        let parts = [copy(hot, starts[0], sizes[0]), copy(cold, starts[1], sizes[1]), copy(data, starts[2], sizes[2])];
        Fields { stencil, parts, error }
    }

    /// Makes the fixup for a field that is to hold the address of `target` plus `addend`. Pass it to
    /// [`link`](Self::link).
    #[inline(always)]
    pub fn fixup(&mut self, part: Part, offset: usize, field: Field, target: Target, addend: i32) -> Fixup {
        let program = &mut *self.program;
        let (kind, target) = match target {
            Target::Part(to) => ([Kind::Hot, Kind::Cold, Kind::Data][to as usize], self.starts[to as usize] as u32),
            Target::Next => (Kind::Hot, (self.starts[Part::Hot as usize] + self.sizes[Part::Hot as usize]) as u32),
            Target::Label(label) => (Kind::Label, label.0),
            Target::Constant(number) => (Kind::Data, program.constant(number)),
            Target::Host(number) => (Kind::Veneer, program.host_veneer(number)),
            Target::HostSlot(number) => (Kind::Data, program.host_veneer(number) + program.machine.veneer.len() as u32),
            Target::Address(address) => (Kind::Veneer, program.add_veneer(address)),
        };
        Fixup { offset: (self.starts[part as usize] + offset) as u32, target, addend, part, kind, field, _padding: 0 }
    }

    /// Writes 32-bit displacements from the hot code to the cold code, or the other way round, more cheaply than fixups
    /// would. Each of `fields` is an offset in `part`, and an addend relative to the start of this copy's other part.
    #[inline(always)]
    pub fn cross<const N: usize>(&mut self, part: Part, fields: [(usize, i32); N]) {
        let (own, other) = (part as usize, 1 - part as usize);
        let start = self.starts[own];
        let code = &mut self.program.parts[own][start..start + self.sizes[own]];
        for (offset, addend) in fields {
            let distance = (self.starts[other].wrapping_sub(start + offset) as u32).wrapping_add_signed(addend);
            code[offset..offset + 4].copy_from_slice(&distance.to_le_bytes());
        }
        self.program.crossings[own].extend_from_slice(&fields.map(|(offset, _)| (start + offset) as u32));
    }

    /// Records fixups, to be resolved when the program is linked.
    #[inline(always)]
    pub fn link<const N: usize>(&mut self, fixups: [Fixup; N]) {
        self.program.fixups.extend_from_slice(&fixups);
    }

    /// Declares that a conditional branch to a label may be inverted.
    ///
    /// The branch ends at the offset `end`, and its fixup has `later` fixups after it. Only the fixups to
    /// [`Target::Next`] right before the branch's own may refer to `end`. XORing `bit` into the byte at the offset
    /// `condition` inverts the branch.
    #[inline(always)]
    pub fn may_flip(&mut self, later: usize, end: usize, condition: usize, bit: u8) {
        let (start, fixup) = (self.starts[Part::Hot as usize], self.program.fixups.len() - later - 1);
        self.program.tail.branch = Branch { end: start + end, fixup, condition: (start + condition, bit) };
    }

    /// Declares that the hot code ends with a jump to a label that may be dropped.
    ///
    /// The jump's fixup must be the last. Only the fixups to [`Target::Next`] right before it may refer to the jump's
    /// end.
    #[inline(always)]
    pub fn may_drop(self) {
        self.program.tail.jump_end = self.program.hot_end();
    }
}

impl Program {
    /// Appends `block` to a part, and returns where it starts.
    #[inline(always)]
    fn push(&mut self, part: Part, Block(bytes, align): Block) -> usize {
        if align > 1 {
            self.pad(part, align);
        }
        let buffer = &mut self.parts[part as usize];
        let start = buffer.len();
        if !bytes.is_empty() {
            buffer.extend_from_slice(bytes);
        }
        start
    }

    #[inline]
    fn pad(&mut self, part: Part, align: usize) {
        self.align = self.align.max(align);
        let filler = if part == Part::Data { &[0] } else { self.machine.nop };
        let buffer = &mut self.parts[part as usize];
        let padding = buffer.len().next_multiple_of(align) - buffer.len();
        buffer.extend(filler.iter().cycle().take(padding));
    }

    #[inline(always)]
    fn constant(&mut self, number: usize) -> u32 {
        if self.constants[number] == NOWHERE {
            self.add_constants(number);
        }
        self.constants[number]
    }

    /// Appends the constant `first`, and every constant that it refers to, directly or indirectly.
    #[cold]
    fn add_constants(&mut self, first: usize) {
        let mut waiting = VecDeque::new();
        self.add_constant(first, &mut waiting);
        while let Some((fixup, number)) = waiting.pop_front() {
            if self.constants[number] == NOWHERE {
                self.add_constant(number, &mut waiting);
            }
            self.fixups.push(Fixup { target: self.constants[number], ..fixup });
        }
    }

    /// Appends one constant. Each of its fixups that refers to a constant goes to `waiting`, with that constant's
    /// number.
    fn add_constant(&mut self, number: usize, waiting: &mut VecDeque<(Fixup, usize)>) {
        let Constant(block, references) = self.constant_entries[number];
        let start = self.add_data(block);
        self.constants[number] = start;
        let mut patcher = Patcher { program: self, starts: [0, 0, start as usize], sizes: [0, 0, block.0.len()] };
        for &(offset, field, target, addend) in references {
            if let Target::Constant(other) = target {
                waiting.push_back((patcher.fixup(Part::Data, offset, field, Target::Part(Part::Data), addend), other));
            } else {
                let fixup = patcher.fixup(Part::Data, offset, field, target, addend);
                patcher.program.fixups.push(fixup);
            }
        }
    }

    #[inline(always)]
    fn host_address(&mut self, number: usize) -> u64 {
        let address = self.hosts[number].0;
        if address == 0 && !self.host_entries[number].is_weak {
            self.fail(Error::NoHost(self.host_entries[number].name));
        }
        address
    }

    #[inline(always)]
    fn host_veneer(&mut self, number: usize) -> u32 {
        if self.hosts[number].1 == NOWHERE {
            let address = self.host_address(number);
            self.hosts[number].1 = self.add_veneer(address);
        }
        self.hosts[number].1
    }

    #[cold]
    fn add_data(&mut self, block: Block) -> u32 {
        self.push(Part::Data, block) as u32
    }

    /// Appends a veneer for `address`, and returns its offset. Every address gets one, because the program's size must
    /// be fixed before linking shows whether the address is in range.
    #[cold]
    fn add_veneer(&mut self, address: u64) -> u32 {
        let start = self.add_data(Block(&self.machine.veneer, size_of::<u64>()));
        self.parts[Part::Data as usize].extend_from_slice(&address.to_le_bytes());
        start
    }
}
