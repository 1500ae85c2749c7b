//! What a caller can choose.

use crate::file::Reading;
use crate::passes::{Level, PassSet, Settings};
use crate::{Contract, Names, Pattern, Problem, Target};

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
///
/// | Fields | Are for |
/// |---|---|
/// | `target`, `names`, `holes`, `contract` | Reading, by every function. |
/// | `layout` to `skip` | What [`optimize`](crate::optimize) writes. `verify` and `lift` read text that was written in any of these ways, so one value serves to optimize and then to verify. |
/// | `plain_memory`, `c_callees`, `signatures` | Promises to `verify` and `lift`. `optimize` relies on none, and [refuses](crate::Problem::NotForOptimize) them. |
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The target that the text is for. Without one, it is read off the text.
    pub target: Option<Target>,
    /// What the entries, the continuation and the side exits are called.
    pub names: Names,
    /// The symbols that are holes, besides those that start with `_JIT_`. Any other undefined symbol is the host's.
    pub holes: Option<Pattern>,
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
    /// The names of the passes to leave out.
    pub skip: Vec<String>,
    /// A promise that no access is volatile. Loads that are not atomic may then come and go, and accesses that cannot
    /// overlap may change places.
    #[cfg(feature = "compare")]
    pub plain_memory: bool,
    /// A promise that each callee keeps, and makes no use of, the registers that C's convention preserves.
    #[cfg(feature = "compare")]
    pub c_callees: bool,
    /// The types of stencils, helpers and callees, which are taken on trust. Of several that match a name, the last counts.
    #[cfg(feature = "compare")]
    pub signatures: Vec<crate::Signature>,
}

impl Options {
    /// The same options, with the [contract for one file](crate::Contract::for_file).
    pub fn for_file(&self, file: &std::path::Path) -> Options {
        Options { contract: self.contract.as_ref().map(|contract| contract.for_file(file)), ..self.clone() }
    }

    pub(crate) fn reading(&self) -> Reading<'_> {
        Reading {
            holes: self.holes.as_ref(),
            contract: self.contract.as_ref(),
            ..Reading::plain(self.target, &self.names)
        }
    }

    /// Whether each stencil is to be checked against the contract.
    pub(crate) fn checks_contract(&self) -> bool {
        self.contract.as_ref().is_some_and(|contract| !contract.is_trusted)
    }

    /// The passes that `optimize` is to run.
    pub(crate) fn settings(&self) -> Result<Settings, Problem> {
        #[cfg(feature = "compare")]
        for (name, is_set) in [
            ("plain_memory", self.plain_memory),
            ("c_callees", self.c_callees),
            ("signatures", !self.signatures.is_empty()),
        ] {
            if is_set {
                return Err(Problem::NotForOptimize(name));
            }
        }
        let level = match self.layout {
            Layout::Split if self.keep_last_jump || self.keep_cfi => return Err(Problem::KeptInSplit),
            Layout::Split => Level::Split,
            // The passes of that level move and remove the instructions that CFI describes.
            Layout::Inline if self.contract.is_some() && !self.keep_cfi => Level::Work,
            Layout::Inline => Level::Jumps,
        };
        Ok(Settings { level, skipped: PassSet::named(&self.skip)? })
    }
}
