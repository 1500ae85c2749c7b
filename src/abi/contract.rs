//! Which registers carry values from one stencil to the next.

use std::path::Path;

use super::convention::{padding_register, preserved_by_c, reserved};
use crate::isa::RegSet;
use crate::{Arch, Convention, Error, Names, Pattern, Problem, Target, asm};

/// A promise that only some registers carry values to the continuation and the side exits.
///
/// The contract does not apply at a return or at any other tail call. The stack pointer, the frame pointer and the link
/// register are always live.
#[derive(Clone, Debug, Default)]
pub struct Contract {
    /// The registers' names, such as `r12`, `x20` or `xmm0`. A part of a register stands for all of it.
    pub live_out: Vec<String>,
    /// The stencils' calling convention, whose callee-saved registers stay live. If this is `None`, a register that is
    /// callee-saved in C's convention stays live wherever the input preserves it.
    pub convention: Option<Convention>,
    /// Patterns for the stencils, side exits and continuations after which fewer registers are live, each with the
    /// registers that stay live.
    pub narrowed: Vec<(Pattern, Vec<String>)>,
    /// Whether to skip the check that no stencil computes with the entry value of a register that is not listed.
    pub is_trusted: bool,
}

impl Contract {
    /// A copy of the contract for `file`. Each pattern in `narrowed` that matches the file's stem also applies to the
    /// file's `_JIT_ENTRY`.
    pub fn for_file(&self, file: &Path) -> Contract {
        let name = file.file_stem().unwrap_or_default().as_encoded_bytes();
        let by_file = self.narrowed.iter().filter(|(pattern, _)| pattern.matches(name));
        let by_entry = by_file.map(|(_, live)| (Names::default().entry, live.clone()));
        Contract { narrowed: self.narrowed.iter().cloned().chain(by_entry).collect(), ..self.clone() }
    }
}

/// A contract's registers for one target.
#[derive(Clone, Copy, Debug)]
pub struct Live {
    /// The registers that are live at a return or a tail call: all but the flags.
    pub all: RegSet,
    /// The registers that the contract lists.
    pub listed: RegSet,
    /// The registers that the continuation is narrowed to, or `all`. Only those that are also `listed` count.
    pub continuing: RegSet,
    /// The registers that are live at the continuation and the side exits, whatever the contract lists.
    always: RegSet,
    /// Further registers that are live at the continuation and the side exits, unless the stencil has clobbered them.
    pub unless_clobbered: RegSet,
    /// The [`padding_register`], unless the contract lists it. Its entry value is then undefined, so pushing that value
    /// only makes room.
    pub padding: RegSet,
}

/// The whole register that `name` is a part of. This is a set, since each half of a vector register is a `Reg`.
fn register(arch: Arch, name: &str) -> Result<RegSet, Error> {
    let name = name.trim();
    let named = asm::register_named(arch, name).or_else(|| asm::register_named(arch, &format!("{name}.16b")));
    let regs = named.map(RegSet::covering).filter(|&regs| !regs.is_empty() && (regs - RegSet::all(arch)).is_empty());
    regs.ok_or_else(|| Error::new(Problem::UnknownRegister(name.to_owned(), arch)))
}

pub(crate) fn registers(arch: Arch, names: &[String]) -> Result<RegSet, Error> {
    names.iter().filter(|name| !name.is_empty()).try_fold(RegSet::EMPTY, |regs, name| Ok(regs | register(arch, name)?))
}

impl Live {
    pub fn new(contract: Option<&Contract>, target: Target) -> Result<Live, Error> {
        let (all, none) = (RegSet::all(target.arch) - RegSet::FLAGS, RegSet::EMPTY);
        let Some(contract) = contract else {
            return Ok(Live { all, listed: all, continuing: all, always: all, unless_clobbered: none, padding: none });
        };
        let listed = registers(target.arch, &contract.live_out)?;
        let (preserved, unless_clobbered) = match contract.convention {
            Some(Convention::C) => (preserved_by_c(target), none),
            Some(Convention::PreserveNone) if target.arch != Arch::I686 => (none, none),
            _ => (none, preserved_by_c(target)),
        };
        let always = reserved(target) | preserved;
        let padding = padding_register(target.arch) - listed;
        Ok(Live { all, listed, continuing: all, always, unless_clobbered, padding })
    }

    pub fn without_contract(self) -> Live {
        Live { listed: self.all, always: self.all, padding: RegSet::EMPTY, ..self }
    }

    /// Narrows the listed registers to those in `kept`. `None` narrows nothing.
    pub fn narrowed(self, kept: Option<RegSet>) -> Live {
        Live { listed: self.listed & kept.unwrap_or(self.all), ..self }
    }

    pub fn at_continuation(self) -> Live {
        self.narrowed(Some(self.continuing))
    }

    /// The registers that are live at the continuation or a side exit, where the stencil has `clobbered` some.
    pub fn onward(self, clobbered: RegSet) -> RegSet {
        self.listed | self.always | (self.unless_clobbered - clobbered)
    }
}
