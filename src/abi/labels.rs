//! CPython's conventions for labels, which its patcher reads from the symbol table.

use stencilopt_runtime::tables::Field;

use crate::Target;
use crate::value::formula::Formula;

/// The name of the stencil in a single-stencil file.
pub const ENTRY: &str = "_JIT_ENTRY";

/// The name of the end label, without the target's prefix. In a file of several stencils, a number follows it.
pub const CONTINUATION: &str = "_JIT_CONTINUE";

/// The prefix of CPython's holes and exits. A patcher that fills in such a symbol is assumed to read markers too.
pub const PATCHED_PREFIX: &[u8] = b"_JIT_";

/// The prefix of the symbols that stand for a label that a stencil calls.
pub const CALLEE_PREFIX: &str = "_JIT_CALLEE_";

/// The prefix of the holes that stencilopt's header and macros declare.
pub const HOLE_PREFIX: &str = "_JIT_HOLE_";

/// Whether `name` is a hole with [`HOLE_PREFIX`] or the import slot of one, with or without the target's prefix.
pub fn is_declared_hole(name: &[u8]) -> bool {
    memchr::memmem::find(name, HOLE_PREFIX.as_bytes()).is_some()
}

/// The local symbol that a file in the split layout defines, without the target's prefix.
pub const SPLIT: &str = "_JIT_SPLIT";

/// The suffix of a symbol that gives odds. The symbol is assigned in a block, and its value is the percentage of runs
/// in which a branch to that block goes there.
pub const ODDS: &[u8] = b"_JIT_ODDS";

/// The suffix that turns a function's name into the label of its cold part.
pub const COLD_PART: &str = ".cold.jit";

/// The separator between a stencil's name and a number, in a variant's name. The lowest number is tried first.
pub const VARIANT: &str = ".variant.";

/// If `name` is a variant's name, such as `add.variant.1`, returns the name of its stencil.
pub fn variant_of(name: &[u8]) -> Option<&[u8]> {
    let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    if digits == 0 {
        return None;
    }
    name[..name.len() - digits].strip_suffix(VARIANT.as_bytes())
}

/// The directive that switches to the section of the cold blocks.
pub fn cold_section(target: Target) -> &'static [u8] {
    match target.format {
        crate::Format::Elf => b"\t.section\t.text.cold,\"ax\",@progbits",
        crate::Format::MachO => b"\t.section\t__TEXT,__text_cold,regular,pure_instructions",
        crate::Format::Coff => b"\t.section\t.text$cold,\"xr\"",
    }
}

const HOT: &[u8; 80] = b"# JIT: HOT #####################################################################";
const COLD: &[u8; 80] = b"# JIT: COLD ####################################################################";

/// The comment line that marks the start of hot or cold code in the output.
pub fn banner(is_hot: bool) -> &'static [u8] {
    if is_hot { HOT } else { COLD }
}

pub fn is_continuation_label(target: Target, name: &[u8]) -> bool {
    let rest =
        name.strip_prefix(target.local_prefix().as_bytes()).and_then(|name| name.strip_prefix(CONTINUATION.as_bytes()));
    rest.is_some_and(|rest| rest.iter().all(|&byte| byte == b'_' || byte.is_ascii_digit()))
}

/// A hole such as `_JIT_OPARG_16` is the low bits of the hole without that suffix. If `c_name` is such a hole, returns
/// the name of the whole hole and the number of bits.
pub fn narrow_hole(c_name: &[u8]) -> Option<(&[u8], u32)> {
    let narrow = |suffix: &[u8], bits| Some((c_name.strip_suffix(suffix)?, bits));
    narrow(b"_16", 16).or(narrow(b"_32", 32)).filter(|(stem, _)| stem.starts_with(PATCHED_PREFIX))
}

/// What a marker label tells the patcher about the instruction after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerKind {
    /// A conditional branch, to the symbol.
    Branch,
    /// A `movz` or `movk` of 16 bits of the symbol's value. Quarter 0 is the lowest.
    Quarter(u8),
    /// One of two instructions that load the symbol from the GOT.
    Pair { is_first: bool },
}

const RELOCATION: &str = "_JIT_RELOCATION_";
const PAIR: &str = "_JIT_PAIR_";
const FAMILY: &[u8] = b"CUSTOM_AARCH64_";

/// For each kind of marker: its name, the separator around its symbol, and the text right before its symbol.
const MARKERS: [(MarkerKind, &str, &str, &str); 7] = [
    (MarkerKind::Branch, "BRANCH19", RELOCATION, ""),
    (MarkerKind::Quarter(0), "CONST16a", RELOCATION, "CONST"),
    (MarkerKind::Quarter(1), "CONST16b", RELOCATION, "CONST"),
    (MarkerKind::Quarter(2), "CONST16c", RELOCATION, "CONST"),
    (MarkerKind::Quarter(3), "CONST16d", RELOCATION, "CONST"),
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
    /// Parses a label's C name. Returns `None` if the label is not such a marker.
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

const FORMULA: &[u8] = b"_JIT_FORMULA_";

/// A marker that gives the patcher a formula. Only the split layout has these, and CPython does not read them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormulaMarker<'a> {
    /// The field that the value goes in, and its byte offset in the instruction after the label. If this is `None`, the
    /// label starts a variant, which is correct only if the value is nonzero.
    pub place: Option<(Field, u8)>,
    /// The formula, with symbols given by their C names.
    pub formula: Formula<&'a [u8]>,
    /// Makes the label unique.
    pub number: u32,
}

impl<'a> FormulaMarker<'a> {
    pub fn parse(name: &'a [u8]) -> Option<Self> {
        let rest = name.strip_prefix(b"CUSTOM_")?;
        let (start, end) = (memchr::memmem::find(rest, FORMULA)?, memchr::memmem::rfind(rest, FORMULA)?);
        let place = match str::from_utf8(&rest[..start]).ok()? {
            "ASSUME" => None,
            kind => {
                let (field, offset) = kind.strip_prefix("FOLD_")?.split_once('_')?;
                Some((*Field::ALL.iter().find(|known| format!("{known:?}") == field)?, offset.parse().ok()?))
            }
        };
        let formula = Formula::parse(rest.get(start + FORMULA.len()..end)?)?;
        Some(FormulaMarker { place, formula, number: str::from_utf8(&rest[end + FORMULA.len()..]).ok()?.parse().ok()? })
    }

    pub fn label(&self) -> Vec<u8> {
        let mut label = self
            .place
            .map_or("CUSTOM_ASSUME".to_owned(), |(field, offset)| format!("CUSTOM_FOLD_{field:?}_{offset}"))
            .into_bytes();
        label.extend(FORMULA);
        self.formula.write(&mut label);
        label.extend(FORMULA.iter().chain(self.number.to_string().as_bytes()));
        label
    }
}
