//! From optimized assembly, by way of one object file, to stencils with holes.
//!
//! Each file becomes a [`Unit`], [`join`] gives the text for the assembler, and [`extract`] reads its object.

mod assembled;
mod cut;
mod fault;
mod gather;
mod model;
mod parameters;
mod relocation;
mod steps;
mod tail;
mod unit;

pub use cut::end_label;
pub use fault::Fault;
pub use model::{Block, Body, Condition, LastBranch, PARTS, Parameter, Patch, Stencil, Tables, Type, Value, machine};
pub use steps::Step;
pub use unit::{Unit, join};

use crate::{Names, Pattern, Target};
use gather::{Numbering, Shared};
use parameters::Parameters;

/// A stencil in a file: its name in the tables, and the labels, as the assembler knows them, that its hot code is between.
pub struct Entry {
    pub name: String,
    pub symbol: String,
    pub end_label: String,
}

/// What undefined symbols are, by their C names. Any other is the host's.
pub struct Symbols<'a> {
    pub names: &'a Names,
    /// Besides those that start with `_JIT_`.
    pub holes: Option<&'a Pattern>,
    /// Hosts that the tables have in any case, even those that a compiler slips in.
    pub hosts: &'a [String],
}

pub enum Refusal {
    /// The object does not hold what the units' text says.
    UnreadableObject,
    /// Each refused stencil's unit, name and fault.
    Stencils(Vec<(usize, String, Fault)>),
}

/// Extracts the stencils of `units` from `object`, which is their [`join`]ed text assembled.
pub fn extract(object: &[u8], target: Target, units: &[Unit], symbols: &Symbols) -> Result<Tables, Refusal> {
    let assembled = assembled::read(object, target, units).ok_or(Refusal::UnreadableObject)?;
    let mut shared = Shared {
        arch: target.arch,
        pieces: &assembled.pieces,
        hosts: Numbering::default(),
        constants: Numbering::default(),
    };
    symbols.hosts.iter().for_each(|host| _ = shared.hosts.number(host.clone()));
    let (mut stencils, mut faults) = (Vec::new(), Vec::new());
    let mut taken = rustc_hash::FxHashSet::default();
    for (number, (unit, (first, notes))) in units.iter().zip(&assembled.units).enumerate() {
        for (name, forms) in &unit.stencils {
            let parameters = match taken.insert(name) {
                true => Parameters::new(name, notes, symbols, target.arch),
                false => Err(Fault::NameTaken(name.clone())),
            };
            let forms = forms.iter().map(|piece| first + piece);
            match parameters.and_then(|parameters| gather::gather(name, forms, parameters, &mut shared)) {
                Ok(stencil) => stencils.push(Stencil { contract: unit.contract.clone(), ..stencil }),
                Err(fault) => faults.push((number, name.clone(), fault)),
            }
        }
    }
    if !faults.is_empty() {
        return Err(Refusal::Stencils(faults));
    }
    Ok(Tables { target, stencils, hosts: shared.hosts.list, constants: shared.constants.list })
}
