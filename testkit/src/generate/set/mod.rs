//! Seeded sets of stencils in the style of `stencilopt.h`, with typed holes and side exits.
//!
//! Besides the ordinary random statements, a set has C that tests what an optimizer may assume: about the stack frame,
//! the addresses of constants, calling conventions and inline assembly. For any holes and arguments a stencil has no
//! undefined behaviour, and its results depend on no choice of the compiler's, so two compilations must agree.

mod assembly;
mod calls;
mod constants;
mod frame;
mod signature;

use fastrand::Rng;

use super::Writer;
use crate::target::Arch;

/// Expressions that read the holes of `prelude.h`. The shifts reach the high half of a hole on i686.
pub(super) const INTEGER_HOLES: [&str; 11] = [
    "hole_u8()",
    "hole_i8()",
    "hole_u16()",
    "hole_i16()",
    "hole_u32()",
    "hole_i32()",
    "hole_u64()",
    "hole_i64()",
    "hole_ptr()",
    "(hole_u64() >> 32)",
    "(hole_i64() >> 19)",
];
pub(super) const REAL_HOLES: [&str; 2] = ["(double)hole_f32()", "hole_f64()"];

/// Every stencil lists all holes and labels, so that a host can append any of them with the same arguments.
const PARAMETERS: &str = "hole_u8, hole_i8, hole_u16, hole_i16, hole_u32, hole_i32, hole_u64, hole_i64, hole_f32, \
    hole_f64, hole_ptr, taken, failed, resume";

/// A kind of statement that only sets have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Theme {
    Volatile,
    Setjmp,
    VolatileRoot,
    AsmRoot,
    Identity,
    Pointers,
    Aligned,
    Parameters,
    Calls,
    Spills,
    Noreturn,
    AsmArithmetic,
    AsmComputedJump,
    AsmGoto,
    AsmMarked,
}

const THEMES: [Theme; 15] = {
    use Theme::*;
    [
        Volatile,
        Setjmp,
        VolatileRoot,
        AsmRoot,
        Identity,
        Pointers,
        Aligned,
        Parameters,
        Calls,
        Spills,
        Noreturn,
        AsmArithmetic,
        AsmComputedJump,
        AsmGoto,
        AsmMarked,
    ]
};

/// How many stencils of a set mix several themes.
const MIXED: usize = 3;

/// What the statements of a set's current stencil may use.
pub(super) struct Scope {
    arch: Arch,
    themes: Vec<Theme>,
    signature: signature::Signature,
}

/// The sources of a set.
pub struct Set {
    /// Each file's name and text. `stencils.c` defines the stencils, `hosts.h` declares what the host must define, and
    /// `signature.h` has the stencils' parameters.
    pub files: [(&'static str, String); 3],
    /// The random stencils, each named after its theme. There are also `enter`, and `report`, which passes every
    /// parameter to the host and returns.
    pub stencils: Vec<String>,
}

impl Set {
    /// The same seed and architecture give the same set.
    pub fn new(seed: u64, arch: Arch) -> Set {
        let mut writer = Writer { rng: Rng::with_seed(seed), ..Writer::default() };
        let signature = signature::Signature::new(&mut writer.rng, arch);
        let (header, report) = (signature.header(), signature.report());
        writer.set = Some(Scope { arch, themes: Vec::new(), signature });
        let mut source = include_str!("prelude.h").to_owned() + &writer.helper(0) + &writer.constants();
        writer.helpers = 1;

        let mut plans: Vec<_> = THEMES.iter().map(|&theme| (format!("{theme:?}"), vec![theme])).collect();
        for number in 0..MIXED {
            plans.push((format!("Mixed{number}"), writer.rng.choose_multiple(THEMES, 3)));
        }
        source.extend(plans.iter().map(|(name, themes)| writer.themed_stencil(name, themes)));
        let hosts = [include_str!("hosts.h"), include_str!("../common.h")].concat();
        Set {
            files: [("stencils.c", source + &report), ("hosts.h", hosts), ("signature.h", header)],
            stencils: plans.into_iter().map(|(name, _)| name).collect(),
        }
    }
}

impl Writer {
    fn scope(&mut self) -> &mut Scope {
        self.set.as_mut().expect("a set is being written")
    }

    /// A stencil with a statement of each theme, among ordinary ones.
    fn themed_stencil(&mut self, name: &str, themes: &[Theme]) -> String {
        self.words = self.scope().signature.words();
        self.scope().themes = themes.to_vec();
        self.took_label_addresses = false;
        let mut body = String::new();
        for &theme in themes {
            self.budget = self.rng.usize(1..5);
            if self.one_in(2) {
                body += &self.statement(2);
            }
            body += &self.themed(theme, 2);
            if self.one_in(2) {
                body += &self.statement(2);
            }
        }
        body += "LEAVE(_JIT_CONTINUE);\n";
        if themes.contains(&Theme::Setjmp) {
            body = body.replace("LEAVE(", "LEAVE_AFTER_SETJMP(");
        }
        format!("\nSTENCIL({name}, {PARAMETERS}) {{\n{body}}}\n")
    }

    /// Now and then, one of the stencil's themes. Outside a set, this draws no random number.
    pub(super) fn occasional_theme(&mut self) -> Option<Theme> {
        let theme = *self.rng.choice(&self.set.as_ref()?.themes)?;
        (self.budget > 0 && self.one_in(4)).then_some(theme)
    }

    pub(super) fn themed(&mut self, theme: Theme, depth: u32) -> String {
        match theme {
            Theme::Volatile => self.volatile_locals(depth),
            Theme::Setjmp => self.setjmp(),
            Theme::VolatileRoot => self.roots("volatile word", |root| format!("(void){root};\n")),
            Theme::AsmRoot => self.roots("word", |root| format!("__asm__ volatile(\"\" : : \"r\"({root}));\n")),
            Theme::Identity => self.several(Writer::identity),
            Theme::Pointers => self.several(Writer::follow_pointers),
            Theme::Aligned => self.aligned_constant(),
            Theme::Parameters => self.several(Writer::use_parameter),
            Theme::Calls => self.several(Writer::unusual_call),
            Theme::Spills => self.spills(),
            Theme::Noreturn => self.path_without_return(),
            Theme::AsmArithmetic => self.several(Writer::asm_arithmetic),
            Theme::AsmComputedJump => self.asm_computed_jump(),
            Theme::AsmGoto => self.asm_goto(depth),
            Theme::AsmMarked => self.asm_marked(),
        }
    }

    /// The text of two to four calls of `write`.
    fn several(&mut self, mut write: impl FnMut(&mut Writer) -> String) -> String {
        (0..self.rng.u8(2..5)).map(|_| write(self)).collect()
    }
}
