//! Lays a program out as hot code, a trap, cold code and data, and resolves its fixups.
//!
//! Where conditional branches have a short range, a long program has *islands* in its code. An island has room for one
//! jump for each such branch since the previous island. A branch that cannot reach its target goes to its jump in the
//! island instead. Likewise, an island has room for a copy of the word that each short-range load reads.

use alloc::vec::Vec;

use crate::assembler::{Fixup, Kind, PAGE, Program};
use crate::field::{Field, Reach};
use crate::set::{Part, Set};
use crate::{Assembler, Error, Label};

/// Keeps every offset and distance in a program well within 32 signed bits.
const SIZE_LIMIT: usize = 1 << 30;
/// How many bytes [`copy_and_add`] copies before it patches them: few enough to be still in the L1 cache.
const COPY_CHUNK: usize = 16 << 10;
const WORD: usize = size_of::<u64>();

impl<S: Set> Assembler<S> {
    /// The bytes that [`link`](Self::link) needs for the program so far.
    pub fn size(&mut self) -> usize {
        self.program.lay_out().1
    }

    /// What the address given to [`link`](Self::link) must be a multiple of: 4096 at most.
    pub fn align(&self) -> usize {
        self.program.address_align()
    }

    /// Writes the program to `memory`, to be run at `address`. The first stencil is at its start.
    ///
    /// The caller makes the memory executable and flushes the instruction cache.
    ///
    /// # Errors
    ///
    /// The first error made while appending or binding, an unbound label, a target out of reach, or memory that is too
    /// small or misaligned.
    pub fn link(&mut self, memory: &mut [u8], address: u64) -> Result<(), Error> {
        self.program.link(memory, address)
    }
}

impl Program {
    #[inline]
    fn code_size(&self) -> usize {
        self.parts[Part::Hot as usize].len() + self.parts[Part::Cold as usize].len()
    }

    #[inline]
    pub fn bytes_since_islands(&self) -> usize {
        self.code_size() - self.islands.covered
    }

    fn fixups_before_islands(&self) -> usize {
        self.islands.rounds.last().map_or(0, |round| round.0)
    }

    /// Appends an island, preceded by a jump over it, to the hot and to the cold code. A part that needs no room gets
    /// neither.
    #[cold]
    pub fn add_islands(&mut self) {
        let (machine, recent) = (self.machine, &self.fixups[self.fixups_before_islands()..]);
        let room_starts = [Part::Hot, Part::Cold].map(|part| {
            let room = |fixup: &Fixup| match fixup.field.encoding().reach {
                Reach::Island => machine.jump.len(),
                Reach::Pool => WORD,
                Reach::Fixed | Reach::Veneer => 0,
            };
            let room: usize = recent.iter().filter(|fixup| fixup.part == part).map(room).sum();
            let code = &mut self.parts[part as usize];
            let start = code.len();
            if room > 0 {
                let size = machine.jump.len() + room;
                code.extend(machine.trap.iter().cycle().take(size));
                if !machine.write_jump(&mut code[start..], size as u64, 0) {
                    self.error.get_or_insert(Error::TooLarge);
                }
            }
            start + machine.jump.len()
        });
        self.islands.rounds.push((self.fixups.len(), room_starts));
        self.islands.covered = self.code_size();
        self.tail.forget();
    }

    fn address_align(&self) -> usize {
        self.align.min(PAGE)
    }

    /// Where each part starts, and the size of the whole. Data that is aligned beyond a page may have to start later,
    /// and the size allows for that.
    fn lay_out(&mut self) -> ([usize; 3], usize) {
        let size = self.parts.iter().map(Vec::len).sum::<usize>();
        if self.machine.island_span.is_some_and(|span| size > span) && self.fixups.len() > self.fixups_before_islands()
        {
            self.add_islands();
        }
        let ([hot, cold, data], align) = (&self.parts, self.address_align());
        let cold_start = (hot.len() + self.machine.trap.len()).next_multiple_of(align);
        let data_start = (cold_start + cold.len()).next_multiple_of(align);
        ([0, cold_start, data_start], data_start + (self.align - align) + data.len())
    }

    fn link(&mut self, memory: &mut [u8], address: u64) -> Result<(), Error> {
        let ((mut starts, size), align) = (self.lay_out(), self.address_align());
        if let Some(error) = self.error {
            return Err(error);
        } else if size >= SIZE_LIMIT {
            return Err(Error::TooLarge);
        } else if memory.len() < size || !address.is_multiple_of(align as u64) {
            return Err(Error::BadMemory { size, align });
        }
        let data_start = &mut starts[Part::Data as usize];
        *data_start += address.wrapping_add(*data_start as u64).wrapping_neg() as usize & (self.align - 1);
        // The size limit ensures that each displacement between hot and cold code fits its field.
        let (cold_start, ends) = (starts[Part::Cold as usize] as u32, [starts[1], starts[2], size]);
        let crossings = [(&*self.crossings[0], cold_start), (&self.crossings[1], cold_start.wrapping_neg()), (&[], 0)];
        for (index, (part, (offsets, change))) in self.parts.iter().zip(crossings).enumerate() {
            let (bytes, gap) = memory[starts[index]..ends[index]].split_at_mut(part.len());
            copy_and_add(bytes, part, offsets, change);
            gap.iter_mut().zip(self.machine.trap.iter().cycle()).for_each(|(byte, trap)| *byte = *trap);
        }
        let mut linker = Linker { program: self, memory, address, starts };
        let mut done = 0;
        for &(end, island_room) in self.islands.rounds.iter().chain([&(self.fixups.len(), [0; 2])]) {
            let has_islands = done < self.fixups_before_islands();
            linker.resolve(&self.fixups[done..end], has_islands.then_some(island_room))?;
            done = end;
        }
        Ok(())
    }
}

/// Copies `from` to `to`, and adds `change` to the 32-bit word at each of `offsets`, which must be in ascending order.
fn copy_and_add(to: &mut [u8], from: &[u8], mut offsets: &[u32], change: u32) {
    let mut copied = 0;
    for chunk in from.chunks(COPY_CHUNK) {
        to[copied..copied + chunk.len()].copy_from_slice(chunk);
        copied += chunk.len();
        while let [offset, rest @ ..] = offsets
            && let Some(field) = to[..copied].get_mut(*offset as usize..).and_then(<[u8]>::first_chunk_mut)
        {
            (*field, offsets) = (u32::from_le_bytes(*field).wrapping_add(change).to_le_bytes(), rest);
        }
    }
}

struct Linker<'a> {
    program: &'a Program,
    memory: &'a mut [u8],
    address: u64,
    starts: [usize; 3],
}

impl Linker<'_> {
    /// Writes `fixups`. `island_room` has the offsets of the next free room in the hot and the cold island that follow
    /// these fixups, if there are any.
    fn resolve(&mut self, fixups: &[Fixup], mut island_room: Option<[usize; 2]>) -> Result<(), Error> {
        let (address, starts, labels) = (self.address, self.starts, self.program.labels.as_slice());
        for fixup in fixups {
            let offset = starts[fixup.part as usize] + fixup.offset as usize;
            let inside = match fixup.kind {
                Kind::Hot | Kind::Cold | Kind::Data => starts[fixup.kind as usize] + fixup.target as usize,
                Kind::Label => {
                    let label = Label(fixup.target);
                    label.offset_in(labels).ok_or(Error::UnboundLabel(label))?
                }
                Kind::Veneer => {
                    self.resolve_outside(fixup, offset, &mut island_room)?;
                    continue;
                }
            };
            let target = address.wrapping_add(inside as u64);
            if !self.write(fixup, offset, target) {
                self.resolve_through_island(fixup, offset, target, &mut island_room)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn write(&mut self, fixup: &Fixup, offset: usize, target: u64) -> bool {
        let value = target.wrapping_add_signed(fixup.addend.into());
        let (word, place) = (&mut self.memory[offset..], self.address.wrapping_add(offset as u64));
        // Nearly all fixups on x86-64 are `Branch32`, and testing for it costs less than the jump table of `dispatch`.
        if fixup.field == Field::Branch32 {
            Field::Branch32.write(word, value, place)
        } else {
            fixup.field.dispatch(word, value, place)
        }
    }

    /// Resolves a fixup to an address outside the program: directly if the address is in range, or else through its
    /// veneer.
    fn resolve_outside(
        &mut self,
        fixup: &Fixup,
        offset: usize,
        island_room: &mut Option<[usize; 2]>,
    ) -> Result<(), Error> {
        let machine = self.program.machine;
        let veneer = self.starts[Part::Data as usize] + fixup.target as usize;
        let slot = self.memory[veneer + machine.veneer.len()..].first_chunk().expect("a veneer ends with an address");
        let target = u64::from_le_bytes(*slot);
        if self.write(fixup, offset, target) {
            return Ok(());
        }
        if fixup.field.encoding().reach == Reach::Fixed || fixup.addend != machine.branch_addend {
            return Err(Error::OutOfReach { offset, field: fixup.field, target });
        }
        let veneer = self.address.wrapping_add(veneer as u64);
        if self.write(fixup, offset, veneer) {
            Ok(())
        } else {
            self.resolve_through_island(fixup, offset, veneer, island_room)
        }
    }

    /// Resolves a fixup whose target is out of range, by pointing it at a jump or a copied word in the next island.
    #[inline(never)]
    fn resolve_through_island(
        &mut self,
        fixup: &Fixup,
        offset: usize,
        target: u64,
        island_room: &mut Option<[usize; 2]>,
    ) -> Result<(), Error> {
        let (machine, part) = (self.program.machine, fixup.part as usize);
        let target = target.wrapping_add_signed(fixup.addend.into());
        if let Some(next) = island_room.as_mut().and_then(|island_room| island_room.get_mut(part)) {
            let place = self.starts[part] + *next;
            let address = self.address.wrapping_add(place as u64);
            let is_filled = match fixup.field.encoding().reach {
                Reach::Island => {
                    *next += machine.jump.len();
                    machine.write_jump(&mut self.memory[place..], target, address)
                }
                Reach::Pool => {
                    let word = target.wrapping_sub(self.address) as usize;
                    self.memory.copy_within(word..word + WORD, place);
                    *next += WORD;
                    true
                }
                Reach::Fixed | Reach::Veneer => false,
            };
            if is_filled && self.write(&Fixup { addend: machine.branch_addend, ..*fixup }, offset, address) {
                return Ok(());
            }
        }
        Err(Error::OutOfReach { offset, field: fixup.field, target })
    }
}
