//! Turns a stencil's text into bytes at their addresses, as CPython's build and patcher would between them.

use std::collections::HashMap;
use std::fs;

use object::{Object as _, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget, SectionFlags, elf};

use super::formula::Marker;
use super::relocate::{self, Kind};
use super::state::Holes;
use super::world::{self, CODE, DATA, GOT};
use crate::target::Arch;
use crate::tool;

/// Why a text cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoadError {
    /// The assembler's complaint.
    Assembly(String),
    /// A symbol that is not defined and is no hole, exit or host function.
    UnknownSymbol(String),
    /// An ELF relocation type that the loader lacks.
    UnknownRelocation(u32),
    /// A marker label that is malformed, lacks its partner, or stands before the wrong kind of instruction.
    BadMarker(String),
    /// The value for the field at this address does not fit it.
    OutOfRange(u64),
    /// The code or the data outgrows its place in the address map.
    TooLarge,
}

/// The bytes that go at [`CODE`], [`DATA`] and [`GOT`].
#[derive(Clone, Default)]
pub(super) struct Image {
    pub code: Vec<u8>,
    pub data: Vec<u8>,
    pub got: Vec<u8>,
}

impl Image {
    pub fn bytes_from(&mut self, address: u64) -> &mut [u8] {
        let (part, start) = if address < DATA { (&mut self.code, CODE) } else { (&mut self.data, DATA) };
        &mut part[(address - start) as usize..]
    }
}

#[derive(Clone, PartialEq)]
enum Referent {
    Address(u64),
    External(String),
}

struct Relocation {
    place: u64,
    kind: Kind,
    referent: Referent,
    addend: i64,
}

/// An `adrp` and an `ldr` of a GOT entry, which the patcher may turn into moves.
struct Pair {
    places: [u64; 2],
    symbol: String,
}

/// An assembled text, with its holes still open.
pub struct Object {
    arch: Arch,
    image: Image,
    symbols: HashMap<String, u64>,
    relocations: Vec<Relocation>,
    pairs: Vec<Pair>,
    formulas: Vec<Marker>,
}

impl Object {
    /// Assembles Linux assembly that holds any number of stencils.
    ///
    /// Control that reaches a local label with `_JIT_CONTINUE` in its name goes on to the continuation. Control that
    /// runs off a section anywhere else traps.
    pub fn assemble(arch: Arch, text: &str) -> Result<Object, LoadError> {
        // GNU as starts several times faster than LLVM's assembler, and one run a text keeps errors apart.
        let output = tempfile::NamedTempFile::new().expect("a scratch file");
        let text = with_continuations(arch, text);
        let mut assembler = arch.gnu_tool("as");
        // A value too large for its field is only a warning.
        assembler.args(["--fatal-warnings", "-o"]).arg(output.path());
        tool::run(&mut assembler, text.as_bytes()).map_err(LoadError::Assembly)?;
        let bytes = fs::read(output.path()).expect("the assembler's output is readable");
        let file = object::File::parse(&*bytes).expect("the assembler writes ELF");
        let mut object = Object::lay_out(arch, &file)?;
        object.read_markers()?;
        Ok(object)
    }

    fn lay_out(arch: Arch, file: &object::File) -> Result<Object, LoadError> {
        let mut image = Image::default();
        let mut starts = HashMap::new();
        for section in file.sections() {
            let has =
                |flag| matches!(section.flags(), SectionFlags::Elf { sh_flags } if sh_flags & u64::from(flag) != 0);
            if !has(elf::SHF_ALLOC) || section.name() == Ok(".eh_frame") {
                continue;
            }
            let (part, base) = if has(elf::SHF_EXECINSTR) { (&mut image.code, CODE) } else { (&mut image.data, DATA) };
            // `int3` on x86, `udf` on AArch64.
            let trap = if arch == Arch::AArch64 { 0 } else { 0xcc };
            let offset = part.len().next_multiple_of(section.align().max(1) as usize);
            starts.insert(section.index(), base + offset as u64);
            part.resize(offset, trap);
            part.extend_from_slice(section.data().expect("sections are readable"));
            part.resize(offset + section.size() as usize, 0);
            part.extend([trap; 16]);
        }
        if image.code.len() as u64 > DATA - CODE || image.data.len() as u64 > GOT - DATA {
            return Err(LoadError::TooLarge);
        }

        let address = |symbol: &object::Symbol| Some(starts.get(&symbol.section_index()?)? + symbol.address());
        let name = |symbol: &object::Symbol| symbol.name().expect("symbol names are UTF-8").to_owned();
        let symbols = file.symbols().filter_map(|symbol| Some((name(&symbol), address(&symbol)?))).collect();
        let mut relocations = Vec::new();
        for section in file.sections().filter(|section| starts.contains_key(&section.index())) {
            for (offset, relocation) in section.relocations() {
                let RelocationFlags::Elf { r_type } = relocation.flags() else { unreachable!("the file is ELF") };
                let kind = Kind::of(arch, r_type).ok_or(LoadError::UnknownRelocation(r_type))?;
                let referent = match relocation.target() {
                    RelocationTarget::Symbol(index) => {
                        let symbol = file.symbol_by_index(index).expect("relocations name symbols of the file");
                        address(&symbol).map_or_else(|| Referent::External(name(&symbol)), Referent::Address)
                    }
                    _ => Referent::Address(0),
                };
                let place = starts[&section.index()] + offset;
                let addend = match relocation.has_implicit_addend() {
                    true => (relocate::word(image.bytes_from(place)) as i32).into(),
                    false => relocation.addend(),
                };
                relocations.push(Relocation { place, kind, referent, addend });
            }
        }
        Ok(Object { arch, image, formulas: Marker::all(&symbols), symbols, relocations, pairs: Vec::new() })
    }

    /// Makes relocations of the labels by which AArch64 text asks for what object formats cannot say.
    fn read_markers(&mut self) -> Result<(), LoadError> {
        for (label, &place) in &self.symbols {
            let Some(marker) = label.strip_prefix("CUSTOM_AARCH64_") else { continue };
            let bad = || LoadError::BadMarker(label.clone());
            let parts: Vec<_> = marker.split("_JIT_RELOCATION_").flat_map(|part| part.split("_JIT_PAIR_")).collect();
            let instruction = relocate::word(self.image.bytes_from(place));
            let is = |mask: u32, bits: u32| instruction & mask == bits;
            let partner = |from, to| self.symbols.get(&label.replacen(from, to, 1)).ok_or_else(bad);
            let (kind, symbol) = match parts[..] {
                // `b.cond`, or `cbz` and `cbnz`.
                ["BRANCH19", exit, _] if is(0xff00_0000, 0x5400_0000) || is(0x7e00_0000, 0x3400_0000) => {
                    (Kind::BRANCH19, exit)
                }
                // `movz` with no shift, and `movk` with a shift of 16.
                ["CONST16a", hole, _] if is(0x7fe0_0000, 0x5280_0000) => {
                    (Kind::move_wide(0), hole.strip_prefix("CONST").ok_or_else(bad)?)
                }
                ["CONST16b", hole, _] if is(0x7fe0_0000, 0x72a0_0000) => {
                    (Kind::move_wide(1), hole.strip_prefix("CONST").ok_or_else(bad)?)
                }
                // `adrp`, and a 64-bit `ldr`.
                ["CONST33a", symbol, _] if is(0x9f00_0000, 0x9000_0000) => {
                    self.pairs.push(Pair { places: [place, *partner("33a", "33b")?], symbol: symbol.to_owned() });
                    continue;
                }
                ["CONST33b", _, _] if is(0xffc0_0000, 0xf940_0000) => {
                    partner("33b", "33a")?;
                    continue;
                }
                _ => return Err(bad()),
            };
            self.relocations.retain(|relocation| relocation.place != place);
            self.relocations.push(Relocation { place, kind, referent: Referent::External(symbol.into()), addend: 0 });
        }
        Ok(())
    }

    pub(super) fn entry(&self, name: &str) -> Result<u64, LoadError> {
        self.symbols.get(name).copied().ok_or_else(|| LoadError::UnknownSymbol(name.to_owned()))
    }

    /// The bytes to run, for these values of the holes.
    pub(super) fn patch(&self, holes: &Holes) -> Result<Image, LoadError> {
        let value_of = |name: &str| {
            let got = (name == "_GLOBAL_OFFSET_TABLE_").then_some(GOT);
            let outside = got.or_else(|| holes.value_of(name)).or_else(|| world::address_of(name));
            outside.map_or_else(|| self.entry(name), Ok)
        };
        let mut image = self.image.clone();
        let mut slots = Vec::new();
        for Relocation { place, kind, referent, addend } in &self.relocations {
            let mut target = match referent {
                Referent::Address(address) => *address,
                Referent::External(name) => value_of(name)?,
            };
            if kind.through_got {
                let slot = slots.iter().position(|&known| known == referent).unwrap_or_else(|| {
                    slots.push(referent);
                    image.got.extend_from_slice(&target.to_le_bytes());
                    slots.len() - 1
                });
                target = GOT + 8 * slot as u64;
            }
            let bytes = image.bytes_from(*place);
            kind.apply(bytes, *place, target.wrapping_add_signed(*addend)).ok_or(LoadError::OutOfRange(*place))?;
        }
        for Pair { places, symbol } in &self.pairs {
            if let Ok(value) = u32::try_from(value_of(symbol)?) {
                let register = relocate::word(image.bytes_from(places[0])) & 31;
                let movz = 0xd280_0000 | (value & 0xffff) << 5 | register;
                let movk = 0xf2a0_0000 | (value >> 16) << 5 | register;
                let nop = 0xd503_201f;
                for (place, word) in places.iter().zip([movz, if value >> 16 == 0 { nop } else { movk }]) {
                    relocate::set_word(image.bytes_from(*place), word);
                }
            }
        }
        self.fold(&mut image, &|name| value_of(name).ok())?;
        Ok(image)
    }

    /// Patches the formulas in, and makes each stencil start with a jump to the first of its variants that is right.
    fn fold(&self, image: &mut Image, symbol: &dyn Fn(&str) -> Option<u64>) -> Result<(), LoadError> {
        let mut unfit = Vec::new();
        for marker in &self.formulas {
            if !marker.apply(image, symbol)? {
                unfit.push(&marker.form);
            }
        }
        if let Some(general) = unfit.iter().find(|form| !form.contains(".variant.")) {
            return Err(LoadError::OutOfRange(self.entry(general)?));
        }
        for (name, &entry) in &self.symbols {
            let variants = (1..).map_while(|number| self.symbols.get_key_value(&format!("{name}.variant.{number}")));
            let Some((_, &chosen)) = variants.into_iter().find(|variant| !unfit.contains(&variant.0)) else { continue };
            let (bytes, distance) = (image.bytes_from(entry), (chosen - entry) as u32);
            if self.arch == Arch::AArch64 {
                relocate::set_word(bytes, 0x1400_0000 | distance >> 2);
            } else {
                bytes[0] = 0xe9;
                relocate::set_word(&mut bytes[1..], distance - 5);
            }
        }
        Ok(())
    }
}

/// `text` for GNU as, with a jump to the continuation at each local continuation label.
fn with_continuations(arch: Arch, text: &str) -> String {
    let jump = if arch == Arch::AArch64 { "b" } else { "jmp" };
    let mut result = String::new();
    // Notes for the linker that only LLVM's assembler knows.
    let is_note = |line: &str| [".addrsig", ".aeabi_"].iter().any(|note| line.trim_start().starts_with(note));
    for line in text.lines().filter(|line| !is_note(line)) {
        match line.split_once(':') {
            Some((label, rest)) if label.starts_with(".L") && label.contains("_JIT_CONTINUE") => {
                result += &format!("{label}: {jump} _JIT_CONTINUE; {rest}");
            }
            _ => result += line,
        }
        result.push('\n');
    }
    result
}
