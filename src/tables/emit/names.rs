//! Turns the names in the tables into identifiers. A name that is already a valid identifier stays as it is.

use rustc_hash::FxHashSet;

use crate::Fault;
use crate::tables::extract::Tables;

pub struct Identifiers {
    pub hosts: Vec<String>,
    /// The identifier of each stencil, and the identifiers of its parameters.
    pub stencils: Vec<(String, Vec<String>)>,
}

/// Replaces each character but ASCII letters and digits with `_`, and prepends `_` if `name` is empty or starts with a
/// digit.
pub fn identifier(name: &str) -> String {
    let mut identifier: String = name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect();
    if !identifier.starts_with(|it: char| !it.is_ascii_digit()) {
        identifier.insert(0, '_');
    }
    identifier
}

impl Identifiers {
    /// Makes all identifiers, appending `_` to any that is a word of `reserved`. Fails if two in one scope are equal.
    pub fn new(tables: &Tables, reserved: &str) -> Result<Self, (String, Fault)> {
        let reserved: FxHashSet<&str> = reserved.split_ascii_whitespace().collect();
        let fresh = |taken: &mut FxHashSet<String>, owner: &str, name: &str| {
            let mut identifier = identifier(name);
            if reserved.contains(identifier.as_str()) {
                identifier.push('_');
            }
            if taken.insert(identifier.clone()) {
                Ok(identifier)
            } else {
                Err((owner.to_owned(), Fault::NameTaken(identifier)))
            }
        };
        let (mut hosts, mut functions) = Default::default();
        let stencils = tables.stencils.iter().map(|stencil| {
            let mut taken = FxHashSet::default();
            let parameters =
                stencil.parameters.iter().map(|parameter| fresh(&mut taken, &stencil.name, &parameter.name));
            Ok((fresh(&mut functions, &stencil.name, &stencil.name)?, parameters.collect::<Result<_, _>>()?))
        });
        Ok(Identifiers {
            stencils: stencils.collect::<Result<_, _>>()?,
            hosts: tables
                .hosts
                .iter()
                .map(|host| fresh(&mut hosts, &host.name, &host.name))
                .collect::<Result<_, _>>()?,
        })
    }
}
