//! Assigns each scalar of a signature to a register or a stack slot: by System V for x86-64, Microsoft's x64
//! convention, AAPCS64 with Apple's changes, and cdecl for i686. Padding gets no location.

use super::declaration::CType;
use crate::abi::call::{Abi, Hidden, Home, Narrow, Returned, ScalarPart};
use crate::abi::convention::{
    VECTOR_RESULTS_OF_C, general_arguments_of_c, general_results_of_c, home_area, preserved_by_c, result_pointer,
    vector_arguments_of_c,
};
use crate::isa::{Reg, RegSet};
use crate::value::opcode::Type;
use crate::{Arch, Convention, Format, Signature, Target};

/// System V for x86-64 and AAPCS64 pass at most two words of a struct in registers, unless AAPCS64 finds it
/// homogeneous.
const MAX_BYTES_IN_REGISTERS: u32 = 16;
/// The most members that a homogeneous floating-point aggregate has in AAPCS64.
const MAX_HOMOGENEOUS_MEMBERS: usize = 4;

/// For a `bool`, or an integer that the convention extends: its location, and the bits there that may be set whether it
/// is signed or not. `None` for any other type.
fn narrow(ty: &CType, piece: ScalarPart) -> Option<Narrow> {
    let bits = match *ty {
        CType::Bool => 1,
        CType::Integer(bytes) => Type::of_bytes(bytes).filter(|&own| own < piece.ty)?.mask() >> 1,
        _ => return None,
    };
    Some((piece.home, bits | !piece.ty.mask()))
}

#[derive(Clone, Copy, PartialEq)]
struct Scalar {
    offset: u32,
    ty: Type,
    is_float: bool,
}

struct TypeLayout {
    size: u32,
    alignment: u32,
    scalars: Vec<Scalar>,
    is_struct: bool,
    /// Whether the type and all of its members have 1, 2, 4 or 8 bytes.
    is_regular: bool,
}

impl TypeLayout {
    fn of(ty: &CType, target: Target) -> TypeLayout {
        let word = target.arch.pointer_size();
        let scalar = |bytes: u8, is_float| {
            let part = bytes.min(word);
            let ty = Type::of_bytes(part).expect("a scalar's size is a type's");
            TypeLayout {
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
            CType::Struct(fields) => TypeLayout::aggregate(fields.iter(), target),
            CType::Array(element, length) => {
                TypeLayout::aggregate(std::iter::repeat_n(&**element, *length as usize), target)
            }
        }
    }

    fn aggregate<'t>(fields: impl Iterator<Item = &'t CType>, target: Target) -> TypeLayout {
        let mut layout = TypeLayout { size: 0, alignment: 1, scalars: Vec::new(), is_struct: true, is_regular: true };
        for field in fields.map(|field| TypeLayout::of(field, target)) {
            let start = layout.size.next_multiple_of(field.alignment);
            layout
                .scalars
                .extend(field.scalars.iter().map(|&scalar| Scalar { offset: start + scalar.offset, ..scalar }));
            layout.size = start + field.size;
            layout.alignment = layout.alignment.max(field.alignment);
            layout.is_regular &= field.is_regular;
        }
        layout.size = layout.size.next_multiple_of(layout.alignment);
        layout.is_regular &= matches!(layout.size, 1 | 2 | 4 | 8);
        layout
    }

    /// The layout after an integer of less than 32 bits is extended to 32. Other layouts are unchanged.
    fn extended(self, target: Target) -> TypeLayout {
        if self.is_struct || self.size >= 4 { self } else { TypeLayout::of(&CType::Integer(4), target) }
    }

    /// Whether the type is one to four floats of one size, which AAPCS64 calls homogeneous.
    fn is_homogeneous(&self) -> bool {
        self.scalars.len() <= MAX_HOMOGENEOUS_MEMBERS
            && self.scalars.iter().all(|it| it.is_float && it.ty == self.scalars[0].ty)
    }

    /// How the type is passed in registers: the number of bytes in each register, and for each register whether it is a
    /// vector register. `None` if the type goes in memory.
    fn registers(&self, target: Target) -> Option<(u32, Vec<bool>)> {
        let word = target.arch.pointer_size().into();
        let general = || (word, vec![false; self.size.div_ceil(word) as usize]);
        match (target.arch, target.format) {
            (Arch::X86_64, Format::Coff) => {
                matches!(self.size, 1 | 2 | 4 | 8).then(|| (word, vec![!self.is_struct && self.scalars[0].is_float]))
            }
            (Arch::X86_64, _) => {
                let words = self.scalars.chunk_by(|a, b| a.offset / word == b.offset / word);
                (self.size <= MAX_BYTES_IN_REGISTERS)
                    .then(|| (word, words.map(|all| all.iter().all(|it| it.is_float)).collect()))
            }
            (Arch::AArch64, _) if self.is_homogeneous() => Some((self.alignment, vec![true; self.scalars.len()])),
            (Arch::AArch64, _) => (self.size <= MAX_BYTES_IN_REGISTERS).then(general),
            (Arch::I686, format) => (!self.is_struct || self.is_regular && format != Format::Elf).then(general),
        }
    }

    fn pieces(&self, home: impl Fn(u32) -> Home) -> Vec<ScalarPart> {
        self.scalars.iter().map(|&Scalar { offset, ty, .. }| ScalarPart { offset, ty, home: home(offset) }).collect()
    }
}

/// The argument registers that are still free, and the offset of the next free byte on the stack.
struct FreeLocations {
    target: Target,
    general: &'static [u8],
    vectors: std::ops::Range<u8>,
    stack: u32,
}

impl FreeLocations {
    /// Assigns registers to a whole value. `None` if its type goes in memory, or too few registers are left.
    fn registers(&mut self, layout: &TypeLayout) -> Option<Vec<ScalarPart>> {
        let (stride, classes) = layout.registers(self.target)?;
        let (mut general, mut vectors) = (self.general.iter(), self.vectors.clone());
        let next = |is_vector| {
            if is_vector { Some(Reg::vector(vectors.next()?, 0)) } else { Some(Reg::general(*general.next()?)) }
        };
        let regs: Option<Vec<_>> = classes.into_iter().map(next).collect();
        // On AArch64, if too few registers are left for this argument, later arguments do not get them either.
        if regs.is_some() || self.target.arch == Arch::AArch64 {
            (self.general, self.vectors) = (general.as_slice(), vectors);
        }
        // On Windows, an argument uses up its position among both the general and the vector registers.
        if (self.target.arch, self.target.format) == (Arch::X86_64, Format::Coff) {
            let left = self.general.len().min(self.vectors.len());
            self.general = &self.general[self.general.len() - left..];
            self.vectors.start = self.vectors.end - left as u8;
        }
        regs.map(|regs| layout.pieces(|offset| Home::Reg(regs[(offset / stride) as usize], 8 * (offset % stride))))
    }

    /// Assigns the next argument to registers, or else to the stack.
    fn argument(&mut self, ty: &CType) -> Vec<ScalarPart> {
        let target @ Target { arch, format } = self.target;
        let layout = TypeLayout::of(ty, target);
        let takes_references = arch == Arch::AArch64 || (arch, format) == (Arch::X86_64, Format::Coff);
        if takes_references && layout.registers(target).is_none() {
            return self.argument(&CType::Pointer);
        }
        let is_apple_arm = (arch, format) == (Arch::AArch64, Format::MachO);
        // System V does not promise that narrow integers are extended, but Clang relies on it and GCC does it.
        let passed = TypeLayout::of(ty, target);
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
        // Clang ignores `preserve_none` on i686.
        let is_c = self.convention == Convention::C || arch == Arch::I686;
        let stack = home_area(target);
        let (general, vectors) = (general_arguments_of_c(target), vector_arguments_of_c(target));
        let mut free = FreeLocations { target, general, vectors, stack };
        let (mut arguments, mut result) = (Vec::new(), Returned::InRegisters(Vec::new()));
        if let Some(ty) = self.result.as_ref().filter(|ty| arch != Arch::I686 || !matches!(ty, CType::Float(_))) {
            let layout = TypeLayout::of(ty, target);
            let layout = if format == Format::MachO { layout.extended(target) } else { layout };
            let pieces =
                FreeLocations { target, general: general_results_of_c(arch), vectors: VECTOR_RESULTS_OF_C, stack }
                    .registers(&layout);
            result = pieces.map(Returned::InRegisters).unwrap_or_else(|| {
                arguments = match result_pointer(arch, self.convention) {
                    Some(reg) => vec![ScalarPart { offset: 0, ty: Type::I64, home: Home::Reg(reg, 0) }],
                    None => free.argument(&CType::Pointer),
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
            if is_c {
                narrow_arguments.extend(narrow(ty, pieces[0]));
            }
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
