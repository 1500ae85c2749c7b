//! A program under construction: its three parts, its labels, and the fixups that are resolved once its layout is
//! final.

use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::Error;
use crate::field::Field;
use crate::label::{Label, NOWHERE};
use crate::machine::Machine;
use crate::set::{Constant, Host, Part, Set};

/// The greatest alignment that a program's address needs.
pub const PAGE: usize = 4096;

/// What a fixup's `target` means. For `Hot`, `Cold` and `Data`, it is an offset in that part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Hot,
    Cold,
    Data,
    /// A label's number.
    Label,
    /// The offset in the data of a veneer, whose last word holds the real target's address.
    Veneer,
}

/// A field that is written once the layout is known.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Fixup {
    pub(crate) offset: u32,
    pub(crate) target: u32,
    pub(crate) addend: i32,
    pub(crate) part: Part,
    pub(crate) kind: Kind,
    pub(crate) field: Field,
    /// With explicit padding, the last eight bytes are one compile-time constant, and so are written by one store.
    pub(crate) _padding: u8,
}

/// The latest jump and conditional branch that [`Assembler::bind`] may drop and invert.
///
/// The jump is eligible only while it ends the hot code, and the branch only while just that jump follows it. The only
/// fixups that refer to the end of either instruction come right before that instruction's own fixup. An end of
/// `usize::MAX` means that there is no such instruction.
pub(crate) struct Tail {
    /// The offset in the hot code where the jump ends. While the jump is eligible, its fixup is the last.
    pub jump_end: usize,
    pub branch: Branch,
}

#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub end: usize,
    pub fixup: usize,
    /// The offset of the byte that holds the condition, and the mask to XOR into that byte to invert the branch.
    pub condition: (usize, u8),
}

impl Tail {
    #[inline]
    pub fn forget(&mut self) {
        (self.jump_end, self.branch.end) = (usize::MAX, usize::MAX);
    }
}

#[derive(Default)]
pub(crate) struct Islands {
    /// For each call of `add_islands`: the number of fixups before it, and the offsets at which the free room of its
    /// islands starts in the hot and the cold code.
    pub rounds: Vec<(usize, [usize; 2])>,
    /// The total size of the hot and the cold code just after the latest islands were added.
    pub covered: usize,
}

/// The state of an [`Assembler`], which does not depend on the type of its set of stencils.
pub(crate) struct Program {
    pub machine: &'static Machine,
    pub parts: [Vec<u8>; 3],
    pub host_entries: &'static [Host],
    pub constant_entries: &'static [Constant],
    /// The greatest alignment that anything in the program needs. Only data needs more than a [`PAGE`].
    pub align: usize,
    pub fixups: Vec<Fixup>,
    /// For the hot and the cold code: the offsets of the 32-bit displacements that lead to the other part. They are
    /// written as if both parts started at 0, and corrected when linking.
    pub crossings: [Vec<u32>; 2],
    /// Each label's offset in the hot part.
    pub labels: Vec<u32>,
    /// Each host's address, and the offset of its veneer in the data.
    pub hosts: Vec<(u64, u32)>,
    /// Each constant's offset in the data.
    pub constants: Vec<u32>,
    pub islands: Islands,
    pub tail: Tail,
    /// The first error. Appending never fails, so linking reports it.
    pub error: Option<Error>,
}

/// Builds a program from the stencils of the set `S`.
pub struct Assembler<S> {
    pub(crate) program: Program,
    set: PhantomData<fn() -> S>,
}

/// The alignment of a program and of its parts if nothing needs more, as is usual for a function.
const LEAST_ALIGN: usize = 16;

impl<S: Set> Assembler<S> {
    /// An empty program, whose stencils will call `hosts`.
    pub fn new(hosts: S) -> Self {
        let program = Program {
            machine: S::MACHINE,
            host_entries: S::HOSTS,
            constant_entries: S::CONSTANTS,
            parts: [1024, 1024, 128].map(Vec::with_capacity),
            align: LEAST_ALIGN,
            fixups: Vec::with_capacity(64),
            crossings: [Vec::new(), Vec::new()],
            labels: Vec::with_capacity(32),
            hosts: hosts.addresses().into_iter().map(|address| (address as usize as u64, NOWHERE)).collect(),
            constants: alloc::vec![NOWHERE; S::CONSTANTS.len()],
            islands: Islands::default(),
            tail: Tail { jump_end: usize::MAX, branch: Branch { end: usize::MAX, fixup: 0, condition: (0, 0) } },
            error: None,
        };
        Assembler { program, set: PhantomData }
    }

    /// Forgets the program and its labels, and keeps the memory for the next one.
    pub fn clear(&mut self) {
        let program = &mut self.program;
        program.parts.iter_mut().for_each(Vec::clear);
        program.align = LEAST_ALIGN;
        program.fixups.clear();
        program.crossings.iter_mut().for_each(Vec::clear);
        program.labels.clear();
        program.hosts.iter_mut().for_each(|(_, veneer)| *veneer = NOWHERE);
        program.constants.fill(NOWHERE);
        program.islands = Islands::default();
        program.tail.forget();
        program.error = None;
    }

    /// Makes a label, to be bound once.
    #[inline]
    pub fn label(&mut self) -> Label {
        let labels = &mut self.program.labels;
        labels.push(NOWHERE);
        Label(labels.len() as u32 - 1)
    }

    /// Binds `label` to the stencil that is appended next.
    ///
    /// If the code so far ends with a jump to `label`, the jump is dropped. If it ends with a branch to `label` over
    /// a jump, the two become one branch on the opposite condition.
    #[inline]
    pub fn bind(&mut self, label: Label) {
        let program = &mut self.program;
        match program.labels.get(label.0 as usize) {
            Some(&NOWHERE) => {}
            Some(_) => return program.fail(Error::LabelBoundTwice(label)),
            None => return program.fail(Error::ForeignLabel(label)),
        }
        if program.tail.jump_end == program.hot_end() {
            program.fall_through_to(label);
        }
        // The label now refers to the end of the hot code, so binding another label must not move that end.
        program.tail.forget();
        program.labels[label.0 as usize] = program.hot_end() as u32;
    }

    /// The offset of `label` from the start of the program, if it is bound.
    pub fn offset(&self, label: Label) -> Option<usize> {
        label.offset_in(&self.program.labels)
    }
}

impl Program {
    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    #[inline]
    pub fn hot_end(&self) -> usize {
        self.parts[Part::Hot as usize].len()
    }

    /// Removes the jump that ends the hot code, if binding `next` right after it makes the jump unnecessary.
    fn fall_through_to(&mut self, next: Label) {
        let (jump_end, jump_start) = (self.hot_end(), self.hot_end() - self.machine.jump.len());
        let hot = &mut self.parts[Part::Hot as usize];
        let [earlier @ .., jump] = self.fixups.as_mut_slice() else { return };
        // If the jump goes to `next`, whatever reached the jump can fall through to `next` instead. Otherwise, if the
        // branch before the jump goes to `next`, the branch is inverted and given the jump's target: when the old
        // condition holds it falls through to `next`, and when not it goes where the jump went.
        if jump.target != next.0 {
            let Branch { end, fixup, condition: (byte, bit) } = self.tail.branch;
            if end != jump_start || earlier[fixup].target != next.0 {
                return;
            }
            earlier[fixup].target = jump.target;
            hot[byte] ^= bit;
            redirect(&mut earlier[..fixup], jump_start, Label(jump.target));
        }
        redirect(earlier, jump_end, next);
        hot.truncate(jump_start);
        self.fixups.pop();
    }
}

/// Retargets to `label` the trailing run of `fixups` that refer to the offset `place` in the hot code.
fn redirect(fixups: &mut [Fixup], place: usize, label: Label) {
    for fixup in fixups.iter_mut().rev().take_while(|fixup| fixup.kind == Kind::Hot && fixup.target as usize == place) {
        (fixup.kind, fixup.target) = (Kind::Label, label.0);
    }
}
