//! What the user says of functions: their signatures, and what those without one keep.

use rustc_hash::FxHashMap;

use super::{Lifted, Plan, lift};
use crate::asm::{Kind, SymbolId};
use crate::cfg::{self, ExtentId, Goal, Program};
use crate::contract::preserved_by_c;
use crate::ir::passes::signature::direct_calls;
use crate::isa::{Reg, RegSet};
use crate::signature::Abi;
use crate::{Error, Options, Pattern, Problem, Target};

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

const MEMCPY: &str = "memcpy: ptr(ptr, ptr, ptr)";

/// Whether a file's own code or data may lead to a function.
fn is_used(program: &Program, extent: ExtentId) -> bool {
    let extent = &program.extents[extent];
    let is_entered = |label| program.uses(label).by_call || program.uses(label).by_stranger;
    let mut kinds = extent.statements.iter().map(|&statement| program.source.statements[statement].kind);
    extent.head.is_some_and(|head| program.uses(head).matter_at_run_time())
        || kinds.any(|kind| matches!(kind, Kind::Label(label) if is_entered(label)))
}

impl Promises {
    pub fn new(options: &Options, target: Target) -> Promises {
        let ignored = preserved_by_c(target) | RegSet::of(Reg::frame_pointer(target.arch));
        let memcpy = (!options.signatures.is_empty()).then(|| MEMCPY.parse().expect("it is a signature"));
        let signatures = memcpy.iter().chain(&options.signatures).map(|it| (it.names.clone(), it.abi(target)));
        Promises {
            ignored: if options.c_callees { ignored } else { RegSet::EMPTY },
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
    pub fn check(&self, program: &Program) -> Result<(), Error> {
        for extent in program.extents.ids().filter(|_| self.has_signatures()) {
            let Some(arguments) = self.own(program, extent).and_then(Abi::argument_registers) else { continue };
            let Some(function) = program.function(extent)? else { continue };
            let given = arguments.map(|(reg, _)| reg).collect();
            if let Some((reg, statement)) = cfg::entry_use(program, &function, given, RegSet::EMPTY) {
                return Err(program
                    .source
                    .error(Problem::OutsideSignature(reg.name(program.target().arch)), statement));
            }
        }
        Ok(())
    }

    /// Prepares for a proof about these files.
    ///
    /// GCC lets a value wait in a scratch register if it sees that a helper spares it. A call that the lifter sees
    /// spoils such registers. If a helper could run behind another call, no helper's signature is safe to use.
    pub fn bind(&mut self, programs: [&Program; 2]) {
        let any = |this: &Self, holds: fn(&Self, &Program, ExtentId) -> bool| {
            let mut functions = programs.iter().flat_map(|&it| it.extents.ids().map(move |extent| (it, extent)));
            functions.any(|(program, extent)| program.extents[extent].is_function && holds(this, program, extent))
        };
        if self.has_signatures() && any(self, |this, it, extent| this.own(it, extent).is_some() && is_used(it, extent))
        {
            self.excludes_helpers = any(self, Promises::hides_calls);
            self.has_signed_helpers = !self.excludes_helpers;
        }
    }

    fn hides_calls(&self, program: &Program, extent: ExtentId) -> bool {
        let Ok(Some(function)) = program.function(extent) else { return true };
        let is_signed_helper = |goal| {
            let Goal::Function(crate::asm::Expr { symbol: Some(symbol), .. }) = goal else { return false };
            program.home(symbol).is_some_and(|home| self.own(program, home).is_some())
        };
        self.own(program, extent).is_none()
            && is_used(program, extent)
            && function.blocks.iter().flat_map(|block| block.end.goals()).any(is_signed_helper)
    }

    fn named(&self, program: &Program, symbol: SymbolId) -> Option<&Abi> {
        let name = program.source.symbols.c_name(symbol);
        self.signatures.iter().rev().find(|(names, _)| names.matches(name)).map(|(_, abi)| abi)
    }

    /// The signature of a function that the file defines.
    pub fn own(&self, program: &Program, extent: ExtentId) -> Option<&Abi> {
        let head = program.extents[extent].head.filter(|_| self.has_signatures())?;
        let is_allowed = || !(self.excludes_helpers && is_used(program, extent));
        self.named(program, head).filter(|_| program.extents[extent].is_function && is_allowed())
    }

    /// What the continuation and the side exits read is the contract's to say.
    pub fn callee(&self, program: &Program, symbol: SymbolId) -> Option<Callee<'_>> {
        program.leaves_by(symbol).is_none().then_some(())?;
        let (symbol, home) = (program.unaliased(symbol), program.home(symbol));
        let abi = match home {
            Some(home) => self.own(program, home).filter(|_| program.is_head(symbol))?,
            None => self.named(program, symbol)?,
        };
        let is_memcpy = home.is_none() && std::ptr::eq(abi, &self.signatures[0].1);
        Some(Callee { abi, is_helper: home.is_some(), is_memcpy })
    }

    /// A callee's address may come through the GOT or a register, so the function is lifted once to find it.
    pub(super) fn calls(&self, program: &Program, function: &cfg::Function) -> Calls<'_> {
        let none = Calls::default();
        if !self.has_signatures() {
            return none;
        }
        let plan = Plan { has_side_entries: function.has_side_entries, ..Plan::plain(self, &none) };
        let Lifted { function, symbols } = lift(program, function, plan);
        let callee = |(origin, name)| Some((origin, self.callee(program, symbols[name]?)?));
        direct_calls(function).into_iter().filter_map(callee).collect()
    }
}
