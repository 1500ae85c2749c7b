//! CPython's conventions for labels, which its patcher reads from the symbol table.

use crate::Target;

/// The local label after a stencil, without the target's prefix. In a file of several, a number follows it.
pub const CONTINUATION: &str = "_JIT_CONTINUE";

/// How the names of CPython's own holes and exits start. A patcher that knows such a name knows the markers too.
pub const PATCHED_PREFIX: &[u8] = b"_JIT_";

pub const BANNER_PREFIX: &[u8] = b"# JIT: ";
const HOT: &[u8; 80] = b"# JIT: HOT #####################################################################";
const COLD: &[u8; 80] = b"# JIT: COLD ####################################################################";

pub fn banner(is_hot: bool) -> &'static [u8] {
    if is_hot { HOT } else { COLD }
}

pub fn is_continuation_label(target: Target, name: &[u8]) -> bool {
    let rest =
        name.strip_prefix(target.local_prefix().as_bytes()).and_then(|name| name.strip_prefix(CONTINUATION.as_bytes()));
    rest.is_some_and(|rest| rest.iter().all(|&byte| byte == b'_' || byte.is_ascii_digit()))
}

/// A hole such as `_JIT_OPARG_16` is the low bits of the hole without that suffix. Returns that hole and their count.
pub fn narrow_hole(c_name: &[u8]) -> Option<(&[u8], u32)> {
    let narrow = |suffix: &[u8], bits| Some((c_name.strip_suffix(suffix)?, bits));
    narrow(b"_16", 16).or(narrow(b"_32", 32)).filter(|(stem, _)| stem.starts_with(PATCHED_PREFIX))
}

/// What a marker label tells the patcher about the instruction after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerKind {
    /// A conditional branch, to the symbol.
    Branch,
    /// A `movz` or `movk`, of this quarter of the symbol's value.
    Quarter(u8),
    /// One of two instructions that load the symbol from the GOT.
    Pair { is_first: bool },
}

const RELOCATION: &str = "_JIT_RELOCATION_";
const PAIR: &str = "_JIT_PAIR_";
const FAMILY: &[u8] = b"CUSTOM_AARCH64_";

/// Each kind's name, its separator, and what comes before its symbol.
const MARKERS: [(MarkerKind, &str, &str, &str); 5] = [
    (MarkerKind::Branch, "BRANCH19", RELOCATION, ""),
    (MarkerKind::Quarter(0), "CONST16a", RELOCATION, "CONST"),
    (MarkerKind::Quarter(1), "CONST16b", RELOCATION, "CONST"),
    (MarkerKind::Pair { is_first: true }, "CONST33a", PAIR, ""),
    (MarkerKind::Pair { is_first: false }, "CONST33b", PAIR, ""),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marker<'a> {
    pub kind: MarkerKind,
    /// The symbol's C name.
    pub symbol: &'a [u8],
    /// Makes the label unique, and ties a pair together.
    pub number: u32,
}

impl<'a> Marker<'a> {
    /// Reads a label's C name.
    pub fn parse(c_name: &'a [u8]) -> Option<Self> {
        let rest = c_name.strip_prefix(FAMILY)?;
        MARKERS.iter().find_map(|&(kind, name, separator, lead)| {
            let rest =
                [name, separator, lead].iter().try_fold(rest, |rest, part| rest.strip_prefix(part.as_bytes()))?;
            let (rest, digits) = rest.split_at(rest.iter().rposition(|byte| !byte.is_ascii_digit())? + 1);
            Some(Marker {
                kind,
                symbol: rest.strip_suffix(separator.as_bytes())?,
                number: str::from_utf8(digits).ok()?.parse().ok()?,
            })
        })
    }

    pub fn label(&self, target: Target) -> Vec<u8> {
        let (_, name, separator, lead) =
            MARKERS.iter().find(|marker| marker.0 == self.kind).expect("each kind has a name");
        let prefix = if self.kind == MarkerKind::Branch { target.symbol_prefix() } else { "" };
        let number = self.number.to_string();
        [
            prefix.as_bytes(),
            FAMILY,
            name.as_bytes(),
            separator.as_bytes(),
            lead.as_bytes(),
            self.symbol,
            separator.as_bytes(),
            number.as_bytes(),
        ]
        .concat()
    }
}
