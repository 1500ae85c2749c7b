//! Where a signature's scalars are: by System V for x86-64, Microsoft's x64 convention, AAPCS64 with Apple's changes,
//! and cdecl for i686. Padding is nowhere.

use super::{CType, Signature};
use crate::contract::{general_arguments_of_c, preserved_by_c, reserved, vector_arguments_of_c};
use crate::isa::{Reg, RegSet};
use crate::opcode::Type;
use crate::{Arch, Convention, Format, Target};

/// Where a scalar is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// From this bit on.
    Reg(Reg, u32),
    /// This many bytes above the stack pointer before the call.
    Stack(u32),
}

/// A scalar of an argument or a result. On i686, one of 64 bits is two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Where it is in its struct.
    pub offset: u32,
    /// A narrow integer that the convention extends counts as the wider type.
    pub ty: Type,
    pub home: Home,
}

/// A `bool`, or an integer that the convention extends: where it is, and the bits of a word there that may be set
/// whether or not it is signed.
pub type Narrow = (Home, u64);

fn narrow(ty: &CType, piece: Piece) -> Option<Narrow> {
    let bits = match *ty {
        CType::Bool => 1,
        CType::Integer(bytes) => Type::of_bytes(bytes).filter(|&own| own < piece.ty)?.mask() >> 1,
        _ => return None,
    };
    Some((piece.home, bits | !piece.ty.mask()))
}

/// A result in memory that the caller provides.
#[derive(Clone, Debug)]
pub struct Hidden {
    /// Where its address comes.
    pub pointer: Home,
    /// The register that must hold that address at a return.
    pub handed_back: Option<Reg>,
    pub size: u32,
    /// Each scalar's offset and type.
    pub fields: Vec<(u32, Type)>,
}

#[derive(Clone, Debug)]
pub enum Returned {
    /// None for `void`, and for what x87 holds.
    InRegisters(Vec<Piece>),
    InMemory(Hidden),
}

/// A signature on one target.
#[derive(Clone, Debug)]
pub struct Abi {
    pub target: Target,
    /// A hidden pointer comes first, and a struct that is passed by reference is that pointer. Under `preserve_none`,
    /// which compilers still change, any register or slot may hold an argument.
    pub arguments: Option<Vec<Piece>>,
    pub result: Returned,
    pub narrow_arguments: Vec<Narrow>,
    pub narrow_result: Option<Narrow>,
    /// How many bytes of the caller's stack are the callee's own, Windows' home area included.
    pub stack: u32,
    /// Whether the callee takes the hidden pointer off the stack.
    pub pops: bool,
    /// What it gives back as it found it, besides the reserved registers.
    pub preserved: RegSet,
}

#[derive(Clone, Copy, PartialEq)]
struct Scalar {
    offset: u32,
    ty: Type,
    is_float: bool,
}

struct Layout {
    size: u32,
    alignment: u32,
    scalars: Vec<Scalar>,
    is_struct: bool,
    /// Whether it and all its parts have 1, 2, 4 or 8 bytes.
    is_regular: bool,
}

impl Layout {
    fn of(ty: &CType, target: Target) -> Layout {
        let word = target.arch.pointer_size();
        let scalar = |bytes: u8, is_float| {
            let part = bytes.min(word);
            let ty = Type::of_bytes(part).expect("a scalar's size is a type's");
            Layout {
                size: bytes.into(),
                alignment: if target.format == Format::Coff { bytes } else { part }.into(),
                scalars: (0..bytes.into()).step_by(part.into()).map(|offset| Scalar { offset, ty, is_float }).collect(),
                is_struct: false,
                is_regular: true,
            }
        };
        match ty {
            CType::Bool => scalar(1, false),
            CType::Integer(bytes) => scalar(*bytes, false),
            CType::Float(bytes) => scalar(*bytes, true),
            CType::Pointer => scalar(word, false),
            CType::Struct(fields) => Layout::row(fields.iter(), target),
            CType::Array(element, length) => Layout::row(std::iter::repeat_n(&**element, *length as usize), target),
        }
    }

    fn row<'t>(fields: impl Iterator<Item = &'t CType>, target: Target) -> Layout {
        let mut row = Layout { size: 0, alignment: 1, scalars: Vec::new(), is_struct: true, is_regular: true };
        for field in fields.map(|field| Layout::of(field, target)) {
            let start = row.size.next_multiple_of(field.alignment);
            row.scalars.extend(field.scalars.iter().map(|&scalar| Scalar { offset: start + scalar.offset, ..scalar }));
            row.size = start + field.size;
            row.alignment = row.alignment.max(field.alignment);
            row.is_regular &= field.is_regular;
        }
        row.size = row.size.next_multiple_of(row.alignment);
        row.is_regular &= matches!(row.size, 1 | 2 | 4 | 8);
        row
    }

    /// As it is once a narrow integer is extended to 32 bits.
    fn extended(self, target: Target) -> Layout {
        if self.is_struct || self.size >= 4 { self } else { Layout::of(&CType::Integer(4), target) }
    }

    /// Whether it is one to four floats of one type, which AAPCS64 calls homogeneous.
    fn is_homogeneous(&self) -> bool {
        self.scalars.len() <= 4 && self.scalars.iter().all(|it| it.is_float && it.ty == self.scalars[0].ty)
    }

    /// How many of its bytes each register takes, and whether that is a vector register. Nothing if it goes in memory.
    fn registers(&self, target: Target) -> Option<(u32, Vec<bool>)> {
        let word = target.arch.pointer_size().into();
        let general = || (word, vec![false; self.size.div_ceil(word) as usize]);
        match (target.arch, target.format) {
            (Arch::X86_64, Format::Coff) => {
                matches!(self.size, 1 | 2 | 4 | 8).then(|| (word, vec![!self.is_struct && self.scalars[0].is_float]))
            }
            (Arch::X86_64, _) => {
                let words = self.scalars.chunk_by(|a, b| a.offset / word == b.offset / word);
                (self.size <= 16).then(|| (word, words.map(|all| all.iter().all(|it| it.is_float)).collect()))
            }
            (Arch::AArch64, _) if self.is_homogeneous() => Some((self.alignment, vec![true; self.scalars.len()])),
            (Arch::AArch64, _) => (self.size <= 16).then(general),
            (Arch::I686, format) => (!self.is_struct || self.is_regular && format != Format::Elf).then(general),
        }
    }

    fn pieces(&self, home: impl Fn(u32) -> Home) -> Vec<Piece> {
        self.scalars.iter().map(|&Scalar { offset, ty, .. }| Piece { offset, ty, home: home(offset) }).collect()
    }
}

/// The registers and the stack that are still free.
struct Free {
    target: Target,
    general: &'static [u8],
    vectors: std::ops::Range<u8>,
    stack: u32,
}

impl Free {
    /// Takes registers for all of a value, or none.
    fn registers(&mut self, layout: &Layout) -> Option<Vec<Piece>> {
        let (stride, classes) = layout.registers(self.target)?;
        let (mut general, mut vectors) = (self.general.iter(), self.vectors.clone());
        let next = |is_vector| {
            if is_vector { Some(Reg::vector(vectors.next()?, 0)) } else { Some(Reg::general(*general.next()?)) }
        };
        let regs: Option<Vec<_>> = classes.into_iter().map(next).collect();
        // On AArch64, no later argument gets a register that was too few for this one.
        if regs.is_some() || self.target.arch == Arch::AArch64 {
            (self.general, self.vectors) = (general.as_slice(), vectors);
        }
        // On Windows, an argument takes its position in both kinds of register.
        if (self.target.arch, self.target.format) == (Arch::X86_64, Format::Coff) {
            let left = self.general.len().min(self.vectors.len());
            self.general = &self.general[self.general.len() - left..];
            self.vectors.start = self.vectors.end - left as u8;
        }
        regs.map(|regs| layout.pieces(|offset| Home::Reg(regs[(offset / stride) as usize], 8 * (offset % stride))))
    }

    fn argument(&mut self, ty: &CType) -> Vec<Piece> {
        let target @ Target { arch, format } = self.target;
        let layout = Layout::of(ty, target);
        let takes_references = arch == Arch::AArch64 || (arch, format) == (Arch::X86_64, Format::Coff);
        if takes_references && layout.registers(target).is_none() {
            return self.argument(&CType::Pointer);
        }
        let is_apple_arm = (arch, format) == (Arch::AArch64, Format::MachO);
        // System V does not promise the extension, but clang relies on it and GCC does it.
        let passed = Layout::of(ty, target);
        let passed = if is_apple_arm || !takes_references { passed.extended(target) } else { passed };
        self.registers(&passed).unwrap_or_else(|| {
            let is_packed = is_apple_arm && (!layout.is_struct || layout.is_homogeneous());
            let (passed, alignment) =
                if is_packed { (&layout, layout.alignment) } else { (&passed, arch.pointer_size().into()) };
            let start = self.stack.next_multiple_of(alignment);
            self.stack = start + passed.size.next_multiple_of(alignment);
            passed.pieces(|offset| Home::Stack(start + offset))
        })
    }
}

impl Signature {
    pub(crate) fn abi(&self, target: Target) -> Abi {
        let Target { arch, format } = target;
        // Clang ignores the attribute on i686.
        let is_c = self.convention == Convention::C || arch == Arch::I686;
        let stack = Abi::home_area(target);
        let (general, vectors) = (general_arguments_of_c(target), vector_arguments_of_c(target));
        let mut free = Free { target, general, vectors, stack };
        let (mut arguments, mut result) = (Vec::new(), Returned::InRegisters(Vec::new()));
        if let Some(ty) = self.result.as_ref().filter(|ty| arch != Arch::I686 || !matches!(ty, CType::Float(_))) {
            let layout = Layout::of(ty, target);
            let layout = if format == Format::MachO { layout.extended(target) } else { layout };
            let general = if arch == Arch::AArch64 { &[0, 1] } else { &[0, 2] };
            let pieces = Free { target, general, vectors: 0..4, stack }.registers(&layout);
            result = pieces.map(Returned::InRegisters).unwrap_or_else(|| {
                let in_register = |number| Piece { offset: 0, ty: Type::I64, home: Home::Reg(Reg::general(number), 0) };
                arguments = match (arch, is_c) {
                    (Arch::AArch64, true) => vec![in_register(8)],
                    (Arch::AArch64, false) => vec![in_register(20)],
                    (_, false) => vec![in_register(12)],
                    (_, true) => free.argument(&CType::Pointer),
                };
                Returned::InMemory(Hidden {
                    pointer: arguments[0].home,
                    handed_back: (arch != Arch::AArch64).then_some(Reg::general(0)),
                    size: layout.size,
                    fields: layout.scalars.iter().map(|scalar| (scalar.offset, scalar.ty)).collect(),
                })
            });
        }
        let pops = arch == Arch::I686 && format != Format::Coff && !arguments.is_empty();
        let mut narrow_arguments = Vec::new();
        for ty in &self.parameters {
            let pieces = free.argument(ty);
            narrow_arguments.extend(narrow(ty, pieces[0]).filter(|_| is_c));
            arguments.extend(pieces);
        }
        let narrow_result = match (&self.result, &result) {
            (Some(ty), Returned::InRegisters(pieces)) => pieces.first().and_then(|&piece| narrow(ty, piece)),
            _ => None,
        };
        Abi {
            target,
            arguments: is_c.then_some(arguments),
            result,
            narrow_arguments,
            narrow_result,
            stack: if is_c { free.stack } else { 0 },
            pops,
            preserved: if is_c { preserved_by_c(target) } else { RegSet::EMPTY },
        }
    }
}

/// The bits of `reg` that hold any of `pieces`.
fn bits(pieces: &[Piece], reg: Reg) -> u64 {
    let own = |piece: &Piece| match piece.home {
        Home::Reg(home, position) if home == reg => piece.ty.mask() << position,
        _ => 0,
    };
    pieces.iter().map(own).fold(0, |all, one| all | one)
}

impl Abi {
    /// How many bytes a caller leaves for its callee below the arguments on the stack.
    pub fn home_area(target: Target) -> u32 {
        if (target.arch, target.format) == (Arch::X86_64, Format::Coff) { 32 } else { 0 }
    }

    /// The registers that hold arguments, each with the bits that do.
    pub fn argument_registers(&self) -> Option<impl Iterator<Item = (Reg, u64)>> {
        let arguments = self.arguments.as_ref()?;
        Some(RegSet::all(self.target.arch).into_iter().map(|reg| (reg, bits(arguments, reg))).filter(|it| it.1 != 0))
    }

    /// The arguments on the stack, each with its distance from the stack pointer.
    pub fn stack_arguments(&self) -> impl Iterator<Item = (u32, Type)> {
        let on_stack = |piece: &Piece| if let Home::Stack(at) = piece.home { Some((at, piece.ty)) } else { None };
        self.arguments.iter().flatten().filter_map(on_stack)
    }

    pub fn hidden(&self) -> Option<&Hidden> {
        let Returned::InMemory(hidden) = &self.result else { return None };
        Some(hidden)
    }

    /// The registers that its caller relies on, besides the result.
    pub fn kept(&self) -> RegSet {
        self.preserved | reserved(self.target)
    }

    /// The registers that hold nothing when it has returned.
    pub fn scratch(&self) -> RegSet {
        let holds_result = |reg: Reg| match &self.result {
            Returned::InRegisters(pieces) => bits(pieces, reg) != 0,
            Returned::InMemory(hidden) => hidden.handed_back == Some(reg),
        };
        (RegSet::all(self.target.arch) - RegSet::FLAGS - self.kept())
            .into_iter()
            .filter(|&it| !holds_result(it))
            .collect()
    }
}
