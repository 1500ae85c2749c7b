//! Turns optimized assembly into each stencil's bytes and patches, by assembling it and reading the object file.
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

pub use cut::{Entry, end_label};
pub use fault::Fault;
pub use model::{
    Blob, Constant, FormBody, Host, LastBranch, PARTS, Parameter, Patch, PatchValue, StencilTable, Tables, Type,
    VariantCondition, machine,
};
pub use parameters::UndefinedSymbols;
pub use steps::Input;
pub use unit::{Unit, join};

use rustc_hash::FxHashSet;

use crate::Target;
use constants::Constants;
use gather::Shared;
use numbering::Numbering;
use parameters::Parameters;

/// Why [`extract`] failed.
pub enum ExtractError {
    /// The object file does not match the units' text.
    UnreadableObject,
    /// For each stencil that cannot go into the tables: the index of its unit, its name and its fault.
    Stencils(Vec<(usize, String, Fault)>),
}

/// Extracts the stencils of `units` from `object`, the result of assembling the text that [`join`] made of them.
pub fn extract(
    object: &[u8],
    target: Target,
    units: &[Unit],
    symbols: &UndefinedSymbols,
) -> Result<Tables, ExtractError> {
    let assembled = assembled::read(object, target, units).ok_or(ExtractError::UnreadableObject)?;
    let mut shared = Shared {
        arch: target.arch,
        pieces: &assembled.pieces,
        hosts: Numbering::default(),
        copied_by: Default::default(),
        constants: Constants::new(target.arch, &assembled.pieces, symbols),
    };
    symbols.hosts.iter().for_each(|host| _ = shared.hosts.number(host.clone()));
    let (mut stencils, mut constants, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let mut stencil_names = FxHashSet::default();
    for (number, (unit, (first, notes))) in units.iter().zip(&assembled.units).enumerate() {
        for (name, forms) in &unit.stencils {
            let parameters = match stencil_names.insert(name) {
                true => Parameters::new(name, notes, symbols, target.arch),
                false => Err(Fault::NameTaken(name.clone())),
            };
            let forms = forms.iter().map(|piece| first + piece);
            let stencil = parameters.and_then(|parameters| gather::gather(name, forms, parameters, &mut shared));
            let completed = shared.constants.complete(&mut constants, &mut shared.hosts);
            match completed.and(stencil) {
                Ok(stencil) => stencils.push((number, StencilTable { contract: unit.contract.clone(), ..stencil })),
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
        return Err(ExtractError::Stencils(faults));
    }
    let weak: FxHashSet<_> = units.iter().flat_map(|unit| &unit.weak).collect();
    let hosts = shared.hosts.list.into_iter().map(|name| Host { is_weak: weak.contains(&name), name }).collect();
    Ok(Tables { target, stencils: stencils.into_iter().map(|(_, stencil)| stencil).collect(), hosts, constants })
}
