//! What the user says of functions: their signatures, and what those without one keep.

use crate::abi::call::Abi;
use crate::abi::convention::preserved_by_c;
use crate::asm::{Kind, SymbolId};
use crate::file::{ExtentId, File, Function};
use crate::isa::{Reg, RegSet};
use crate::proof::lift::Callee;
use crate::stencil::Destination;
use crate::stencil::entry_uses::entry_use;
use crate::{Error, Pattern, Problem, Signature, Target};

/// The default promises nothing.
#[derive(Default)]
pub struct Promises {
    /// What a callee without a signature gives back unread.
    pub(super) ignored: RegSet,
    /// Empty, or else `memcpy`'s and then the user's. The last that matches counts.
    signatures: Vec<(Pattern, Abi)>,
    /// Whether the functions that a file both defines and uses must do without theirs.
    excludes_helpers: bool,
    has_signed_helpers: bool,
}

const MEMCPY: &str = "memcpy: ptr(ptr, ptr, ptr)";

/// Whether a file's own code or data may lead to a function.
fn is_used(file: &File, extent: ExtentId) -> bool {
    let extent = &file.extents[extent];
    let is_entered = |label| file.uses(label).by_call || file.uses(label).from_outside;
    let mut kinds = extent.statements.iter().map(|&statement| file.source.statements[statement].kind);
    extent.head.is_some_and(|head| file.uses(head).matter_at_run_time())
        || kinds.any(|kind| matches!(kind, Kind::Label(label) if is_entered(label)))
}

impl Promises {
    pub fn new(signatures: &[Signature], has_c_callees: bool, target: Target) -> Promises {
        let ignored = preserved_by_c(target) | RegSet::of(Reg::frame_pointer(target.arch));
        let memcpy = (!signatures.is_empty()).then(|| MEMCPY.parse().expect("it is a signature"));
        let signatures = memcpy.iter().chain(signatures).map(|it| (it.names.clone(), it.abi(target)));
        Promises {
            ignored: if has_c_callees { ignored } else { RegSet::EMPTY },
            signatures: signatures.collect(),
            ..Promises::default()
        }
    }

    pub fn without_signatures(&self) -> Promises {
        Promises { ignored: self.ignored, ..Promises::default() }
    }

    pub fn has_signatures(&self) -> bool {
        !self.signatures.is_empty()
    }

    /// Whether a function may behave differently in two files although its instructions are the same.
    pub fn has_signed_helpers(&self) -> bool {
        self.has_signed_helpers
    }

    /// Refuses a function that plainly uses a register for which its signature has no argument.
    pub fn check(&self, file: &File) -> Result<(), Error> {
        for extent in file.extents.ids().filter(|_| self.has_signatures()) {
            let Some(arguments) = self.own(file, extent).and_then(Abi::argument_registers) else { continue };
            let Some(Function { stencil, .. }) = file.function(extent)? else { continue };
            let given = arguments.map(|(reg, _)| reg).collect();
            if let Some((reg, statement)) = entry_use(&stencil, given, RegSet::EMPTY) {
                return Err(file.source.error(Problem::OutsideSignature(reg.name(file.target().arch)), statement));
            }
        }
        Ok(())
    }

    /// Prepares for a proof about these files.
    ///
    /// GCC lets a value wait in a scratch register if it sees that a helper spares it. A call that the lifter sees
    /// spoils such registers. If a helper could run behind another call, no helper's signature is safe to use.
    pub fn bind(&mut self, files: [&File; 2]) {
        let any = |this: &Self, holds: fn(&Self, &File, ExtentId) -> bool| {
            let mut functions = files.iter().flat_map(|&it| it.extents.ids().map(move |extent| (it, extent)));
            functions.any(|(file, extent)| file.extents[extent].is_function && holds(this, file, extent))
        };
        if self.has_signatures() && any(self, |this, it, extent| this.own(it, extent).is_some() && is_used(it, extent))
        {
            self.excludes_helpers = any(self, Promises::hides_calls);
            self.has_signed_helpers = !self.excludes_helpers;
        }
    }

    fn hides_calls(&self, file: &File, extent: ExtentId) -> bool {
        let Ok(Some(Function { stencil, .. })) = file.function(extent) else { return true };
        let is_signed_helper = |goal| {
            let Destination::Function(crate::asm::Expr { symbol: Some(symbol), .. }) = goal else { return false };
            file.home(symbol).is_some_and(|home| self.own(file, home).is_some())
        };
        self.own(file, extent).is_none()
            && is_used(file, extent)
            && stencil.blocks.iter().flat_map(|block| block.end.destinations()).any(is_signed_helper)
    }

    fn named(&self, file: &File, symbol: SymbolId) -> Option<&Abi> {
        let name = file.source.symbols.c_name(symbol);
        self.signatures.iter().rev().find(|(names, _)| names.matches(name)).map(|(_, abi)| abi)
    }

    /// The signature of a function that the file defines.
    pub fn own(&self, file: &File, extent: ExtentId) -> Option<&Abi> {
        let head = file.extents[extent].head.filter(|_| self.has_signatures())?;
        let is_allowed = || !(self.excludes_helpers && is_used(file, extent));
        self.named(file, head).filter(|_| file.extents[extent].is_function && is_allowed())
    }

    /// What the continuation and the side exits read is the contract's to say.
    pub fn callee(&self, file: &File, symbol: SymbolId) -> Option<Callee<'_>> {
        if file.leaves_by(symbol).is_some() {
            return None;
        }
        let (symbol, home) = (file.unaliased(symbol), file.home(symbol));
        let abi = match home {
            Some(home) => self.own(file, home).filter(|_| file.is_head(symbol))?,
            None => self.named(file, symbol)?,
        };
        let is_memcpy = home.is_none() && std::ptr::eq(abi, &self.signatures[0].1);
        Some(Callee { abi, is_helper: home.is_some(), is_memcpy })
    }
}
