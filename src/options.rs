//! What a caller can choose.

use crate::{Contract, Names, Signature, Target};

/// Where a stencil's rare blocks go, and what its patcher must be able to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Layout {
    /// One run of code, with the continuation label last. It needs nothing that a stock CPython cannot patch.
    #[default]
    Inline,
    /// Rare blocks go in a section of their own, and holes are folded into immediates and displacements. It needs
    /// stencilopt's runtime.
    Split,
}

impl std::str::FromStr for Layout {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "inline" => Ok(Layout::Inline),
            "split" => Ok(Layout::Split),
            _ => Err("expected `inline` or `split`".to_owned()),
        }
    }
}

/// How to read, optimize and compare stencils. The default suits CPython's.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The target that the text is for. Without one, it is read off the text.
    pub target: Option<Target>,
    /// What the entries, the continuation and the side exits are called.
    pub names: Names,
    /// Which registers carry values between stencils. Without one, all do.
    pub contract: Option<Contract>,
    /// Where rare blocks go.
    pub layout: Layout,
    /// Whether to work out each stencil's [`costs`](crate::Stencil::costs).
    pub measures: bool,
    /// Whether it is an error for an instruction to write the frame pointer.
    pub reserve_frame_pointer: bool,
    /// Whether a jump to the continuation's symbol ends each stencil that continues, for the JIT to patch or to trim.
    pub keep_last_jump: bool,
    /// Whether the stencils keep their DWARF call frame information. That leaves out the passes of a contract.
    pub keep_cfi: bool,
    /// Whether [`verify`](crate::verify) may take it that no access is volatile. Loads that are not atomic may then come
    /// and go, and accesses that cannot overlap may change places.
    pub plain_memory: bool,
    /// Whether [`verify`](crate::verify) may take it that each callee keeps, and makes no use of, the registers that C's
    /// convention preserves.
    pub c_callees: bool,
    /// The types of stencils, helpers and callees, which [`verify`](crate::verify) and [`lift`](crate::lift) take on trust.
    /// Of several that match a name, the last counts.
    pub signatures: Vec<Signature>,
    /// The names of the passes to leave out.
    pub skip: Vec<String>,
}

impl Options {
    /// The same options, with the [contract for one file](crate::Contract::for_file).
    pub fn for_file(&self, file: &std::path::Path) -> Options {
        Options { contract: self.contract.as_ref().map(|contract| contract.for_file(file)), ..self.clone() }
    }
}
