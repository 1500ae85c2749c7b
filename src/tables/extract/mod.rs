//! From optimized assembly, by way of one object file, to stencils with holes.
//!
//! Each file becomes a [`Unit`], [`join`] gives the text for the assembler, and [`extract`] reads its object.

mod assembled;
mod constants;
mod cut;
mod fault;
mod gather;
mod model;
mod numbering;
mod parameters;
mod relocation;
pub mod steps;
mod tail;
mod unit;

pub use cut::end_label;
pub use fault::Fault;
pub use model::{
    Block, Body, Condition, Constant, Host, LastBranch, PARTS, Parameter, Patch, Stencil, Tables, Type, Value, machine,
};
pub use steps::Input;
pub use unit::{Unit, join};

use rustc_hash::FxHashSet;

use crate::{Names, Pattern, Target};
use constants::Constants;
use gather::Shared;
use numbering::Numbering;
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
        copied_by: Default::default(),
        constants: Constants::new(target.arch, &assembled.pieces, symbols),
    };
    symbols.hosts.iter().for_each(|host| _ = shared.hosts.number(host.clone()));
    let (mut stencils, mut constants, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let mut taken = FxHashSet::default();
    for (number, (unit, (first, notes))) in units.iter().zip(&assembled.units).enumerate() {
        for (name, forms) in &unit.stencils {
            let parameters = match taken.insert(name) {
                true => Parameters::new(name, notes, symbols, target.arch),
                false => Err(Fault::NameTaken(name.clone())),
            };
            let forms = forms.iter().map(|piece| first + piece);
            let stencil = parameters.and_then(|parameters| gather::gather(name, forms, parameters, &mut shared));
            let completed = shared.constants.complete(&mut constants, &mut shared.hosts);
            match completed.and(stencil) {
                Ok(stencil) => stencils.push((number, Stencil { contract: unit.contract.clone(), ..stencil })),
                Err(fault) => faults.push((number, name.clone(), fault)),
            }
        }
    }
    for global in shared.constants.globals() {
        let Some(host) = shared.hosts.find(global) else { continue };
        let user = stencils.iter().find(|(_, stencil)| stencil.uses_host(host)).or(stencils.first());
        faults.extend(user.map(|(unit, stencil)| (*unit, stencil.name.clone(), Fault::TwoAddresses(global.clone()))));
    }
    if !faults.is_empty() {
        return Err(Refusal::Stencils(faults));
    }
    let weak: FxHashSet<_> = units.iter().flat_map(|unit| &unit.weak).collect();
    let hosts = shared.hosts.list.into_iter().map(|name| Host { is_weak: weak.contains(&name), name }).collect();
    Ok(Tables { target, stencils: stencils.into_iter().map(|(_, stencil)| stencil).collect(), hosts, constants })
}
