//! Assembles text for any target with LLVM, as a JIT's build would, and lists the object's symbols.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionKind};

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

/// The object file of `text`, or else the assembler's complaint.
pub fn assemble(triple: &str, text: &[u8]) -> Result<Vec<u8>, String> {
    let mut assembler = Command::new("llvm-mc-22");
    assembler.args(["--triple", triple, "--filetype=obj", "-o", "-"]);
    if triple == "aarch64-apple-darwin" {
        // The processor that clang compiles for.
        assembler.arg("--mcpu=apple-m1");
    }
    tool::run(&mut assembler, text)
}

/// All that an object file says, as items that do not depend on the order of its symbol table.
pub fn contents(object: &[u8]) -> Vec<(String, &[u8])> {
    let file = object::File::parse(object).expect("the assembler writes an object file");
    let describe = |it: object::Symbol| format!("{:?}", (it.name(), it.section(), it.address(), it.size(), it.flags()));
    let mut items: Vec<_> = file.symbols().map(|symbol| (describe(symbol), &[][..])).collect();
    items.sort();
    for section in file.sections().filter(|section| section.kind() != SectionKind::Metadata) {
        let head = format!("{:?}", (section.name(), section.size(), section.align(), section.flags()));
        items.push((head, section.data().expect("sections are whole")));
        for (offset, relocation) in section.relocations() {
            let target = match relocation.target() {
                RelocationTarget::Symbol(index) => describe(file.symbol_by_index(index).expect("it is listed")),
                target => format!("{target:?}"),
            };
            items.push((format!("{:?}", (offset, relocation.flags(), relocation.addend(), target)), &[]));
        }
    }
    items
}

impl Symbols {
    /// The symbols of `text`, or else the assembler's complaint.
    pub fn of(triple: &str, text: &str) -> Result<Symbols, String> {
        let bytes = assemble(triple, text.as_bytes())?;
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
