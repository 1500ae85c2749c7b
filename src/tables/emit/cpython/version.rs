//! Infers CPython's version, and each uop's use of the stack cache, from the names of the stencils.

/// The stencil through which C enters a trace. It has the C convention.
pub const SHIM: &str = "shim";

/// A version of CPython whose `jit.c` and template we know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    V3_14,
    V3_15,
}

impl Version {
    /// Identifies the version by the stencils that its `jit.c` requires. From 3.15 on, each uop's name ends in `_rXY`.
    pub fn of<'n>(names: impl Iterator<Item = &'n str> + Clone) -> Option<Version> {
        let has = |wanted| names.clone().any(|name| name == wanted);
        let mut suffixes = names.clone().filter(|&name| name != SHIM).map(cached_values);
        if has("_FATAL_ERROR_r00") {
            suffixes.all(|suffix| suffix.is_some()).then_some(Version::V3_15)
        } else {
            (has("_FATAL_ERROR") && has(SHIM) && suffixes.all(|suffix| suffix.is_none())).then_some(Version::V3_14)
        }
    }
}

/// X and Y, for a uop whose name ends in `_rXY`: how many values of the Python stack it receives in arguments, and how
/// many it passes on.
pub fn cached_values(name: &str) -> Option<(usize, usize)> {
    let [.., b'_', b'r', x @ b'0'..=b'9', y @ b'0'..=b'9'] = *name.as_bytes() else { return None };
    Some((usize::from(x - b'0'), usize::from(y - b'0')))
}
