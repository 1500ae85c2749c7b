//! The choices that are made before a function is lifted.

use rustc_hash::FxHashMap;

use crate::abi::call::{Abi, Home};
use crate::isa::{Reg, RegSet};
use crate::stencil::frame::{Frame, Slots};

/// A function that is called, and has a signature.
#[derive(Clone, Copy)]
pub struct Callee<'p> {
    pub abi: &'p Abi,
    /// Whether the file defines it. Its proof then leaves out the registers that it may overwrite.
    pub is_helper: bool,
    pub is_memcpy: bool,
}

/// A function's callees, by the statements that call them.
pub type Calls<'p> = FxHashMap<u32, Callee<'p>>;

/// How to lift a function. Two functions that are to be compared must agree on the slots and the side entries.
#[derive(Clone, Copy)]
pub struct Plan<'p> {
    /// The frame and its slots, if they are to become values.
    pub frame: Option<(&'p Frame, &'p Slots)>,
    /// Whether calls are taken to preserve the frame pointer, as they are the stack pointer.
    pub keeps_frame_pointer: bool,
    pub has_side_entries: bool,
    /// The function's side in a proof, or `None` if it is lifted alone. On side 1 a call lists every slot above the stack
    /// pointer, and on side 0 only those that a callee may read. So side 0 alone decides which slots are compared.
    pub side: Option<usize>,
    /// Whether an exit says which registers the function has clobbered.
    pub finds_clobbered: bool,
    /// The registers that a callee without a signature gives back unread.
    pub ignored_by_callees: RegSet,
    pub calls: &'p Calls<'p>,
    /// The function's own signature.
    pub own: Option<&'p Abi>,
    /// Whether its calls, which all go to `memcpy`, are to be events.
    pub shows_copies: bool,
}

impl<'p> Plan<'p> {
    pub fn plain(ignored_by_callees: RegSet, calls: &'p Calls) -> Self {
        Plan {
            frame: None,
            keeps_frame_pointer: false,
            has_side_entries: false,
            side: None,
            finds_clobbered: false,
            ignored_by_callees,
            calls,
            own: None,
            shows_copies: false,
        }
    }

    /// The stack pointer and the pointer to a result in memory. They count as written from the entry on, so that each is one
    /// SSA value whose uses a later pass can all find.
    pub fn followed(&self) -> RegSet {
        let Some(abi) = self.own else { return RegSet::EMPTY };
        let hidden = abi.hidden().and_then(|it| if let Home::Reg(reg, _) = it.pointer { Some(reg) } else { None });
        hidden.into_iter().chain([Reg::stack_pointer(abi.target.arch)]).collect()
    }
}
