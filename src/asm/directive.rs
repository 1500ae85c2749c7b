//! Classifies directives by what they mean to the code around them.

use crate::Arch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    /// Switches the section.
    Section,
    Align,
    /// Emits integers of this many bytes.
    Integers(u8),
    /// Emits strings, each followed by a NUL if `terminated`.
    Strings {
        terminated: bool,
    },
    /// Emits one byte, repeated.
    Fill,
    /// Emits other data.
    OtherData,
    /// `.inst`: an AArch64 instruction given as a number.
    RawInstruction,
    /// `.ltorg`: emits the pending literal pool.
    Pool,
    /// Makes symbols global.
    Global,
    /// Sets another attribute of a symbol. The directive's position in the file does not matter.
    Attribute,
    /// Sets an attribute of the file. The directive's position in the file does not matter.
    FileAttribute,
    /// `.comm` and the like: defines a symbol without a label.
    Reserve,
    Size,
    /// Gives the source line of the next instruction.
    SourceLine,
    /// Assigns a number to a source file or a function, for later source line directives to use.
    SourceId,
    /// A CFI, SEH or FPO directive. `starts` is true for the one that begins a function's unwind information.
    Unwind {
        starts: bool,
    },
    /// Gives a function a table of exception handlers, or a handler of its own.
    Handlers,
    /// `.loh`: lets Apple's linker rewrite the instructions at some labels.
    LinkerHint,
    /// Describes the code to a debugger.
    Debug,
    /// Any other directive. It may change how the statements after it assemble.
    Unknown,
}

impl Directive {
    pub(super) fn named(name: &[u8], arch: Arch) -> Directive {
        let is_arm = arch == Arch::AArch64;
        match name {
            b".section" | b".text" | b".data" | b".bss" | b".pushsection" | b".popsection" | b".previous"
            | b".subsection" | b".const" | b".const_data" | b".cstring" | b".literal4" | b".literal8"
            | b".literal16" | b".seh_handlerdata" => Directive::Section,
            b".p2align" | b".align" | b".balign" | b".p2alignw" | b".p2alignl" | b".balignw" | b".balignl"
            | b".prefalign" => Directive::Align,
            b".byte" => Directive::Integers(1),
            b".short" | b".hword" | b".value" | b".2byte" => Directive::Integers(2),
            b".word" => Directive::Integers(if is_arm { 4 } else { 2 }),
            b".long" | b".int" | b".4byte" => Directive::Integers(4),
            b".quad" | b".xword" | b".dword" | b".8byte" => Directive::Integers(8),
            b".ascii" => Directive::Strings { terminated: false },
            b".asciz" | b".string" => Directive::Strings { terminated: true },
            b".zero" | b".space" | b".skip" => Directive::Fill,
            b".fill" | b".float" | b".single" | b".double" | b".octa" | b".uleb128" | b".sleb128" | b".rva"
            | b".secrel32" | b".secidx" | b".symidx" | b".incbin" | b".base64" | b".nops" => Directive::OtherData,
            b".inst" => Directive::RawInstruction,
            b".ltorg" | b".pool" => Directive::Pool,
            b".globl" | b".global" | b".weak" => Directive::Global,
            b".type"
            | b".def"
            | b".hidden"
            | b".protected"
            | b".internal"
            | b".local"
            | b".extern"
            | b".private_extern"
            | b".weak_definition"
            | b".weak_reference"
            | b".weak_def_can_be_hidden"
            | b".no_dead_strip"
            | b".alt_entry"
            | b".addrsig_sym"
            | b".variant_pcs"
            | b".symver"
            | b".safeseh"
            | b".cg_profile" => Directive::Attribute,
            b".ident"
            | b".addrsig"
            | b".scl"
            | b".endef"
            | b".build_version"
            | b".macosx_version_min"
            | b".att_syntax"
            | b".subsections_via_symbols"
            | b".data_region"
            | b".end_data_region"
            | b".linkonce"
            | b".cfi_sections" => Directive::FileAttribute,
            b".comm" | b".lcomm" | b".zerofill" | b".tbss" => Directive::Reserve,
            b".size" => Directive::Size,
            b".loc" | b".cv_loc" => Directive::SourceLine,
            b".file" | b".cv_file" | b".cv_func_id" | b".cv_inline_site_id" => Directive::SourceId,
            b".cfi_lsda" | b".seh_handler" => Directive::Handlers,
            b".loh" => Directive::LinkerHint,
            _ if [&b".cfi_"[..], b".seh_", b".cv_fpo_"].iter().any(|family| name.starts_with(family)) => {
                Directive::Unwind { starts: matches!(name, b".cfi_startproc" | b".seh_proc" | b".cv_fpo_proc") }
            }
            _ if name.starts_with(b".cv_") => Directive::Debug,
            _ => Directive::Unknown,
        }
    }

    /// Whether the directive puts bytes other than padding into the section.
    pub fn emits(self) -> bool {
        use Directive::*;
        matches!(self, Integers(_) | Strings { .. } | Fill | OtherData | RawInstruction | Pool)
    }
}

/// Whether the directive is a macro, a repetition, a condition or an include. With these, the assembler sees other
/// statements than the parser does.
pub(super) fn is_macro(name: &[u8]) -> bool {
    matches!(name, b".macro" | b".rept" | b".rep" | b".irp" | b".irpc" | b".include" | b".altmacro")
        || name.starts_with(b".if")
}
