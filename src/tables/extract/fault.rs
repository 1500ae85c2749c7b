//! Why a stencil cannot go into the tables.

use std::fmt;

use stencilopt_runtime::tables::Field;

use crate::{Format, Problem};

/// Why a stencil cannot go into the tables.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The stencil has a relocation that the runtime cannot patch.
    UnknownRelocation {
        /// What the relocation refers to.
        symbol: String,
        /// The object format.
        format: Format,
        /// The relocation's number in that format.
        kind: u32,
    },
    /// The stencil uses this writable or thread-local data of its own file, or this thread-local data of the host.
    Mutable(String),
    /// The compiler introduced a use of this symbol, such as `memcpy`, and no host of that name was given.
    SlippedIn(String),
    /// The stencil uses this hole, exit or callee, and does not list it as a parameter.
    Unlisted(String),
    /// The stencil lists this parameter, which is not declared as a hole, exit or callee.
    Undeclared(String),
    /// The stencil refers to this symbol with an addend beyond 32 bits, in a field that is patched when linking.
    HugeAddend(String),
    /// The instruction at a formula's marker does not have this field where the marker says.
    MisplacedFormula(Field),
    /// A formula names this symbol, which is a label and has no value until the program is linked.
    LabelInFormula(String),
    /// Two stencils, two hosts or two parameters of one stencil would both get this name.
    NameTaken(String),
    /// The stencil uses this symbol as a host, while another source defines it and uses the address of its own copy.
    TwoAddresses(String),
    /// Two stencils use the address of this object or function. It refers, perhaps indirectly, to a hole or a label, so
    /// each copy of a stencil would have it at a different address.
    AddressPerCopy(String),
    /// The stencil uses a helper that has exception handlers or cleanups.
    Handlers,
    /// The stencil's code must be aligned to this many bytes, which is more than a page.
    CodeAlignment(usize),
    /// The set of stencils does not match a version of CPython whose `jit.c` we know.
    NotOfCPython,
    /// The stencil has this hole, host or name, which CPython's header cannot express.
    UnknownToCPython(String),
    /// In CPython's header, the value of this hole or host might not fit this field.
    MayNotFit(String, Field),
}

impl Fault {
    /// Advice to the user on how to avoid the fault.
    pub fn help(&self) -> String {
        match self {
            Fault::UnknownRelocation { .. } => {
                "compile with the flags that `stencilopt build` picks: -fpic and the small code model, or -fno-pic on i686".into()
            }
            Fault::Mutable(_) => "a stencil's own data is read-only: make it `const`, or keep it in the host and reach it through an \
                                  argument, a hole or an `extern` variable that is not thread-local"
                .into(),
            Fault::SlippedIn(symbol) => {
                let avoid = match implicit_use(symbol) {
                    Some(ImplicitUse::Panic) => "write the stencil so that it cannot panic or call into a library (`get_unchecked`, `wrapping_add`)",
                    Some(ImplicitUse::Protector) => "compile with -fno-stack-protector",
                    Some(ImplicitUse::Memory) => "copy, clear or compare less memory at once",
                    Some(ImplicitUse::Support) | None => "avoid the operation or the flag that needs the compiler's support library",
                };
                format!("{avoid}, or give it as a host function with `.host({symbol:?})` or `--host {symbol}`")
            }
            Fault::Unlisted(name) => format!("add `{name}` to the stencil's parameters"),
            Fault::Undeclared(_) => "declare it with STENCIL_HOLE, STENCIL_EXIT or STENCIL_CALLEE".into(),
            Fault::HugeAddend(_) => "add the offset with an instruction of its own".into(),
            Fault::MisplacedFormula(_) | Fault::LabelInFormula(_) => {
                "build it from the compiler's assembly, with `.skip(\"fold\")` or `--skip fold`, and report this as a bug".into()
            }
            Fault::TwoAddresses(_) => {
                "define it in the host and declare it with STENCIL_HOST in each source, or put its users into one source".into()
            }
            Fault::AddressPerCopy(_) => "take the hole or the label out of it, or give each stencil one of its own; \
                                       GCC joins unrelated constants unless it has -fno-section-anchors".into(),
            Fault::Handlers => Problem::Handlers.help().into(),
            Fault::CodeAlignment(_) => "align code, and data that stands among it, to 4096 bytes at most".into(),
            Fault::NotOfCPython | Fault::UnknownToCPython(_) => {
                "stencilopt knows CPython 3.14 and 3.15; give it the assembly of all uops and of the shim, each in a file of that name".into()
            }
            Fault::MayNotFit(..) => "compile with CPython's own flags and -fno-jump-tables, and declare the interpreter's symbols with PyAPI_FUNC or PyAPI_DATA".into(),
            Fault::NameTaken(_) => "rename one of them".into(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::UnknownRelocation { symbol, format, kind } => {
                write!(f, "it refers to `{symbol}` by the {format} relocation {kind}, which is not supported")
            }
            Fault::Mutable(symbol) => write!(f, "it uses `{symbol}`, which is writable or thread-local data"),
            Fault::SlippedIn(symbol) => {
                write!(f, "the compiler made it use `{symbol}`, and no host function is given for that")
            }
            Fault::Unlisted(name) => write!(f, "it uses `{name}` and does not list it"),
            Fault::Undeclared(name) => write!(f, "it lists `{name}`, which is not declared"),
            Fault::HugeAddend(symbol) => write!(f, "it adds more than 32 bits to `{symbol}`"),
            Fault::MisplacedFormula(field) => {
                write!(f, "the assembler left no field ({field:?}) where a folded value goes")
            }
            Fault::LabelInFormula(symbol) => write!(f, "a folded value depends on the label `{symbol}`"),
            Fault::NameTaken(name) => write!(f, "the name `{name}` is used twice"),
            Fault::TwoAddresses(symbol) => {
                write!(
                    f,
                    "it takes `{symbol}` from the host, but another source defines it, so it would have two addresses"
                )
            }
            Fault::NotOfCPython => write!(f, "the set is not that of a known version of CPython"),
            Fault::UnknownToCPython(name) => write!(f, "`{name}` means nothing in a known version of CPython"),
            Fault::MayNotFit(name, field) => write!(f, "`{name}` might not fit its field ({field:?})"),
            Fault::AddressPerCopy(name) => {
                write!(
                    f,
                    "another stencil uses `{name}` too, which leads to a hole or a label and so cannot have one address"
                )
            }
            Fault::Handlers => write!(f, "it uses a function with exception handlers, which cannot run in a copy"),
            Fault::CodeAlignment(bytes) => write!(f, "its code is aligned to {bytes} bytes, which is more than a page"),
        }
    }
}

/// Why a compiler refers to a symbol that the source does not name.
pub enum ImplicitUse {
    Memory,
    Protector,
    Panic,
    Support,
}

/// Why a compiler would refer to `symbol` on its own. `None` if it is no known symbol of a compiler's runtime support.
pub fn implicit_use(symbol: &str) -> Option<ImplicitUse> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| symbol.starts_with(prefix));
    let is_rust_v0 = symbol.strip_prefix("_R").is_some_and(|rest| rest.starts_with(['N', 'I']) && rest.contains("Cs"));
    // libgcc names its arithmetic by machine modes and an operand count: `__udivti3`, `__floatdidf`.
    let stem = symbol.strip_suffix(['2', '3', '4']).unwrap_or(symbol);
    let is_arithmetic = starts(&["__"])
        && !symbol[2..].contains('_')
        && ["si", "di", "ti", "hf", "bf", "sf", "df", "xf", "tf", "sc", "dc"].iter().any(|mode| stem.ends_with(mode));
    if matches!(symbol, "memcpy" | "memmove" | "memset" | "memcmp" | "bcmp" | "bzero" | "__bzero" | "memset_pattern16")
    {
        Some(ImplicitUse::Memory)
    } else if starts(&["__stack_chk_", "__security_", "@__security_"]) {
        Some(ImplicitUse::Protector)
    } else if is_rust_v0 || starts(&["_ZN4core", "_ZN5alloc", "_ZN3std", "rust_eh_personality", "_Unwind_"]) {
        Some(ImplicitUse::Panic)
    } else if is_arithmetic
        || starts(&[
            "__aarch64_",
            "__atomic_",
            "__chkstk",
            "_chkstk",
            "___chkstk",
            "__rust_probestack",
            "__tls_get_addr",
        ])
        || starts(&["__asan_", "__ubsan_", "__tsan_", "__msan_", "__x86.get_pc_thunk"])
        || matches!(symbol, "_alldiv" | "_allrem" | "_aulldiv" | "_aullrem" | "mcount" | "_mcount" | "__fentry__")
    {
        Some(ImplicitUse::Support)
    } else {
        None
    }
}
