//! Assembles text for any target with LLVM, as a JIT's build would, and lists the object's symbols.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use object::{Object, ObjectSection, ObjectSymbol, SectionKind};

use crate::tool;

/// The symbols of an object file, under their names in assembly.
#[derive(Debug, Default)]
pub struct Symbols {
    /// What the object names but does not define.
    pub undefined: BTreeSet<String>,
    /// The global symbols in code.
    pub global_code: BTreeMap<String, Place>,
}

/// Where a symbol is in its section.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The number of the section.
    pub section: usize,
    /// How many bytes of the section precede the symbol.
    pub bytes_before: u64,
    /// How many follow it.
    pub bytes_after: u64,
}

impl Symbols {
    /// The symbols of `text`, or else the assembler's complaint.
    pub fn of(triple: &str, text: &str) -> Result<Symbols, String> {
        let mut assembler = Command::new("llvm-mc-22");
        assembler.args(["--triple", triple, "--filetype=obj", "-o", "-"]);
        if triple == "aarch64-apple-darwin" {
            // The processor that clang compiles for.
            assembler.arg("--mcpu=apple-m1");
        }
        let bytes = tool::run(&mut assembler, text.as_bytes())?;
        let file = object::File::parse(&*bytes).expect("the assembler writes an object file");
        let mut symbols = Symbols::default();
        for symbol in file.symbols() {
            let name = symbol.name().expect("symbol names are UTF-8").to_owned();
            let section = symbol.section_index().and_then(|index| file.section_by_index(index).ok());
            if symbol.is_undefined() {
                symbols.undefined.insert(name);
            } else if let Some(code) = section.filter(|section| section.kind() == SectionKind::Text)
                && symbol.is_global()
            {
                let bytes_before = symbol.address() - code.address();
                let place = Place { section: code.index().0, bytes_before, bytes_after: code.size() - bytes_before };
                symbols.global_code.insert(name, place);
            }
        }
        Ok(symbols)
    }
}
