//! The tables as CPython's `jit_stencils.h`.
//!
//! `Python/jit.c` gives each copy of a stencil two areas of memory: *code*, which falls through to the next copy's
//! code, and *data*, which comes after all the code. Both sizes are fixed for each uop, and both areas are executable.
//! So the hot part goes into the code, and the cold part into the data.

mod forms;
mod group;
mod print;
mod version;

use rustc_hash::FxHashMap;

use super::names::identifier;
use crate::Fault;
use crate::tables::extract::{PatchValue, Tables};
pub use group::SHIM_CALLEE;
use group::StencilGroup;
pub use version::{SHIM, Version, cached_values};

/// The number of shared GOT slots that 3.15's `got_mask` has bits for.
const GOT_SLOTS: usize = 256;

pub fn print(tables: &Tables, out: &mut String) -> Result<(), (String, Fault)> {
    let version = Version::of(tables.stencils.iter().map(|stencil| stencil.name.as_str()));
    let version = version.ok_or_else(|| (tables.stencils[0].name.clone(), Fault::NotOfCPython))?;
    // Names are written into the header unchanged, so each must be a valid identifier.
    let hosts = tables.hosts.iter().enumerate().map(|(host, it)| (&it.name, Some(host)));
    let mut names = tables.stencils.iter().map(|stencil| (&stencil.name, None)).chain(hosts);
    if let Some((name, host)) = names.find(|(name, _)| identifier(name) != **name) {
        let user = tables.stencils.iter().find(|stencil| host.is_some_and(|host| stencil.uses_host(host)));
        return Err((user.map_or(name, |user| &user.name).clone(), Fault::UnknownToCPython(name.clone())));
    }
    let ordinals = if version == Version::V3_15 { got_ordinals(tables) } else { FxHashMap::default() };
    let groups = tables.stencils.iter().map(|stencil| {
        // `jit.c` allocates no shared GOT slots for the shim.
        let ordinals = if stencil.name == SHIM { &FxHashMap::default() } else { &ordinals };
        StencilGroup::new(tables, stencil, ordinals).map_err(|fault| (stencil.name.clone(), fault))
    });
    print::header(tables, version, &groups.collect::<Result<Vec<_>, _>>()?, out).expect("a string takes any text");
    Ok(())
}

/// Maps the most used hosts to the ordinals of the GOT slots that a whole trace shares. Any other host gets a slot in
/// each copy.
fn got_ordinals(tables: &Tables) -> FxHashMap<usize, usize> {
    let mut uses = vec![0_usize; tables.hosts.len()];
    for patch in tables.stencils.iter().flat_map(|stencil| &stencil.body.patches) {
        if let PatchValue::HostSlot(host) = patch.value {
            uses[host] += 1;
        }
    }
    let mut hosts: Vec<_> = (0..uses.len()).filter(|&host| uses[host] > 0).collect();
    hosts.sort_by_key(|&host| std::cmp::Reverse(uses[host]));
    hosts.into_iter().zip(0..GOT_SLOTS).collect()
}
