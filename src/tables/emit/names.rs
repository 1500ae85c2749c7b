//! Identifiers for the names in the tables. A name that is one already stays as it is.

use rustc_hash::FxHashSet;

use crate::Fault;
use crate::tables::extract::Tables;

pub struct Identifiers {
    pub hosts: Vec<String>,
    /// Each stencil's, and its parameters'.
    pub stencils: Vec<(String, Vec<String>)>,
}

/// Any other character becomes `_`, and so that it starts with none of them, a digit gets one before it.
pub fn identifier(name: &str) -> String {
    let mut identifier: String = name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect();
    if !identifier.starts_with(|it: char| !it.is_ascii_digit()) {
        identifier.insert(0, '_');
    }
    identifier
}

impl Identifiers {
    /// The words of `reserved` get a `_` after them.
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
