//! Registers as the analyses see them: the units of processor state that are read and written as a whole.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::Arch;
use crate::asm::{self, Register, RegisterFile};
use crate::value::opcode::Type;

/// A general register, one half of a 128-bit vector register, or a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg(u8);

// The first `Reg` number of each kind. The general registers start at 0.
const VECTORS: u8 = 32;
const FLAGS: u8 = 96;
const SLOTS: u8 = FLAGS + 5;

impl Reg {
    pub(crate) const COUNT: usize = SLOTS as usize;
    /// The optimizer also treats some stack slots as registers. Their numbers follow those of the processor's
    /// registers.
    pub(crate) const COUNT_WITH_SLOTS: usize = 128;
    pub(crate) const SLOT_COUNT: usize = Reg::COUNT_WITH_SLOTS - Reg::COUNT;
    pub(crate) const CARRY: Reg = Reg(FLAGS);
    pub(crate) const ZERO: Reg = Reg(FLAGS + 1);
    pub(crate) const SIGN: Reg = Reg(FLAGS + 2);
    pub(crate) const OVERFLOW: Reg = Reg(FLAGS + 3);
    pub(crate) const PARITY: Reg = Reg(FLAGS + 4);

    pub(crate) const fn general(number: u8) -> Reg {
        Reg(number)
    }

    pub(crate) const fn slot(number: usize) -> Reg {
        Reg((Reg::COUNT + number) as u8)
    }

    /// Half 0 is the low one.
    pub(crate) const fn vector(number: u8, half: u8) -> Reg {
        Reg(VECTORS + 2 * number + half)
    }

    pub(crate) fn stack_pointer(arch: Arch) -> Reg {
        Reg(if arch == Arch::AArch64 { 31 } else { 4 })
    }

    pub(crate) fn frame_pointer(arch: Arch) -> Reg {
        Reg(if arch == Arch::AArch64 { 29 } else { 5 })
    }

    /// The register that a call puts its return address in.
    pub(crate) fn link(arch: Arch) -> Option<Reg> {
        (arch == Arch::AArch64).then_some(Reg(30))
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// The type of the register's value.
    pub fn ty(self, arch: Arch) -> Type {
        match self.0 {
            FLAGS..SLOTS => Type::I1,
            ..VECTORS | SLOTS.. if arch == Arch::I686 => Type::I32,
            _ => Type::I64,
        }
    }

    /// The register's name, such as `rax`, `xmm0.hi` or `zf`.
    pub fn name(self, arch: Arch) -> String {
        match self.0 {
            FLAGS.. => ["cf", "zf", "sf", "of", "pf"][(self.0 - FLAGS) as usize].to_owned(),
            VECTORS.. => {
                let file = if arch == Arch::AArch64 { "v" } else { "xmm" };
                format!("{file}{}{}", (self.0 - VECTORS) / 2, ["", ".hi"][self.0 as usize % 2])
            }
            _ => asm::register_name(arch, Register::general(self.0, arch.pointer_size())),
        }
    }

    /// The register whose [`name`](Reg::name) is `name`.
    #[cfg(feature = "compare")]
    pub fn named(arch: Arch, name: &str) -> Option<Reg> {
        RegSet::all(arch).into_iter().find(|reg| reg.name(arch) == name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RegSet(u128);

impl RegSet {
    pub const EMPTY: RegSet = RegSet(0);
    pub const GENERAL: RegSet = RegSet((1 << VECTORS) - 1);
    pub const VECTORS: RegSet = RegSet((1 << FLAGS) - (1 << VECTORS));
    pub const FLAGS: RegSet = RegSet(0b11111 << FLAGS);

    pub const SLOTS: RegSet = RegSet(u128::MAX << SLOTS);
    /// The general registers, and the low halves of the vector registers.
    pub const LOW_HALVES: RegSet = RegSet(RegSet::GENERAL.0 | 0x5555_5555_5555_5555 << VECTORS);

    pub fn all(arch: Arch) -> RegSet {
        let (count, flags) = match arch {
            Arch::X86_64 => (16, 0b11111),
            Arch::I686 => (8, 0b11111),
            Arch::AArch64 => (32, 0b1111),
        };
        RegSet(((1 << count) - 1) | ((1 << (2 * count)) - 1) << VECTORS | flags << FLAGS)
    }

    pub fn of(reg: Reg) -> RegSet {
        RegSet(1 << reg.0)
    }

    /// The whole register that an operand names a part of. For a vector register, that is both halves.
    pub fn covering(register: Register) -> RegSet {
        match register.file {
            RegisterFile::General => RegSet::of(Reg::general(register.number)),
            RegisterFile::Vector => (0..2).map(|half| Reg::vector(register.number, half)).collect(),
            RegisterFile::Zero | RegisterFile::Pc => RegSet::EMPTY,
        }
    }

    pub fn contains(self, reg: Reg) -> bool {
        self.0 >> reg.0 & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn intersects(self, other: RegSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn insert(&mut self, reg: Reg) {
        self.0 |= 1 << reg.0;
    }
}

pub struct Regs(u128);

impl Iterator for Regs {
    type Item = Reg;

    fn next(&mut self) -> Option<Reg> {
        let reg = (self.0 != 0).then(|| Reg(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        reg
    }
}

impl IntoIterator for RegSet {
    type Item = Reg;
    type IntoIter = Regs;

    fn into_iter(self) -> Regs {
        Regs(self.0)
    }
}

impl FromIterator<Reg> for RegSet {
    fn from_iter<All: IntoIterator<Item = Reg>>(regs: All) -> Self {
        RegSet(regs.into_iter().fold(0, |set, reg| set | 1 << reg.0))
    }
}

impl BitOr for RegSet {
    type Output = RegSet;

    fn bitor(self, other: RegSet) -> RegSet {
        RegSet(self.0 | other.0)
    }
}

impl BitOrAssign for RegSet {
    fn bitor_assign(&mut self, other: RegSet) {
        self.0 |= other.0;
    }
}

impl BitAnd for RegSet {
    type Output = RegSet;

    fn bitand(self, other: RegSet) -> RegSet {
        RegSet(self.0 & other.0)
    }
}

impl Sub for RegSet {
    type Output = RegSet;

    fn sub(self, other: RegSet) -> RegSet {
        RegSet(self.0 & !other.0)
    }
}
