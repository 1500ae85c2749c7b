//! What the user promises about functions: their signatures, and which registers a callee without one preserves.
//!
//! A function is *signed* if a signature matches its name.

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
    /// The registers that a callee without a signature preserves and does not read.
    pub(super) ignored: RegSet,
    /// The signature of `memcpy` and then the user's, or empty if the user gave none. The last match wins.
    signatures: Vec<(Pattern, Abi)>,
    /// Whether to ignore the signatures of the functions that a file both defines and uses.
    excludes_helpers: bool,
    has_signed_helpers: bool,
}

const MEMCPY: &str = "memcpy: ptr(ptr, ptr, ptr)";

/// Whether the file's own code or data may call, jump to or take the address of the function at `extent`.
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

    /// Whether a file uses a signed function that it defines. Two callers with the same instructions may then differ,
    /// since the helper's proof ignores the scratch registers.
    pub fn has_signed_helpers(&self) -> bool {
        self.has_signed_helpers
    }

    /// Fails if a signed function clearly reads a register on entry that holds none of its arguments.
    pub fn check(&self, file: &File) -> Result<(), Error> {
        if !self.has_signatures() {
            return Ok(());
        }
        for extent in file.extents.ids() {
            let Some(arguments) = self.own(file, extent).and_then(Abi::argument_registers) else { continue };
            let Some(Function { stencil, .. }) = file.function(extent)? else { continue };
            let given = arguments.map(|(reg, _)| reg).collect();
            if let Some((reg, statement)) = entry_use(&stencil, given, RegSet::EMPTY) {
                return Err(file.source.error(Problem::OutsideSignature(reg.name(file.target().arch)), statement));
            }
        }
        Ok(())
    }

    /// Decides whether a proof about these files may use the signatures of helpers.
    ///
    /// GCC keeps a value in a scratch register across a call if it sees that the helper does not write that register.
    /// The helper's proof ignores scratch registers, so the lifter treats them as overwritten at each call of a signed
    /// helper. If such a helper can also be reached through an unsigned function, the lifter does not see the call, and
    /// no helper's signature is safe to use.
    pub fn bind(&mut self, files: [&File; 2]) {
        let any = |this: &Self, holds: fn(&Self, &File, ExtentId) -> bool| {
            let mut functions = files.iter().flat_map(|&it| it.extents.ids().map(move |extent| (it, extent)));
            functions.any(|(file, extent)| file.extents[extent].is_function && holds(this, file, extent))
        };
        if self.has_signatures() && any(self, |this, it, extent| this.own(it, extent).is_some() && is_used(it, extent))
        {
            self.excludes_helpers = any(self, Promises::may_hide_signed_helper);
            self.has_signed_helpers = !self.excludes_helpers;
        }
    }

    /// Whether the function at `extent` is unsigned, is used in the file and tail-calls a signed helper. Also true if
    /// its code cannot be read.
    fn may_hide_signed_helper(&self, file: &File, extent: ExtentId) -> bool {
        let Ok(Some(Function { stencil, .. })) = file.function(extent) else { return true };
        let is_signed_helper = |destination| {
            let Destination::Function(crate::asm::Expr { symbol: Some(symbol), .. }) = destination else {
                return false;
            };
            file.home(symbol).is_some_and(|home| self.own(file, home).is_some())
        };
        self.own(file, extent).is_none()
            && is_used(file, extent)
            && stencil.blocks.iter().flat_map(|block| block.end.destinations()).any(is_signed_helper)
    }

    /// The last signature whose pattern matches the symbol's C name.
    fn named(&self, file: &File, symbol: SymbolId) -> Option<&Abi> {
        let name = file.source.symbols.c_name(symbol);
        self.signatures.iter().rev().find(|(names, _)| names.matches(name)).map(|(_, abi)| abi)
    }

    /// The signature of the function at `extent`. `None` if it has none, or is a helper whose signature is unsafe to
    /// use.
    pub fn own(&self, file: &File, extent: ExtentId) -> Option<&Abi> {
        if !self.has_signatures() {
            return None;
        }
        let head = file.extents[extent].head?;
        let is_allowed = || !(self.excludes_helpers && is_used(file, extent));
        let abi = self.named(file, head)?;
        (file.extents[extent].is_function && is_allowed()).then_some(abi)
    }

    /// The signature for a call or a jump to `symbol`, if it has one. The continuation and the side exits never do,
    /// since the contract says what they read.
    pub fn callee(&self, file: &File, symbol: SymbolId) -> Option<Callee<'_>> {
        if file.leaves_by(symbol).is_some() {
            return None;
        }
        let (symbol, home) = (file.unaliased(symbol), file.home(symbol));
        let abi = match home {
            Some(home) if file.is_head(symbol) => self.own(file, home)?,
            Some(_) => return None,
            None => self.named(file, symbol)?,
        };
        let is_memcpy = home.is_none() && std::ptr::eq(abi, &self.signatures[0].1);
        Some(Callee { abi, is_helper: home.is_some(), is_memcpy })
    }
}
