//! The ELF relocations that compilers emit for stencils, after each architecture's ABI.

use object::elf;

use super::world::GOT;
use crate::target::Arch;

/// What a relocation's value is measured from.
#[derive(Clone, Copy)]
enum Origin {
    Zero,
    Place,
    /// The distance from the place's 4 KiB page to the target's.
    Page,
    Got,
}

/// Where the value goes.
#[derive(Clone, Copy)]
enum Field {
    /// Whole bytes, which any value fits.
    Bytes(usize),
    Signed32,
    Unsigned32,
    /// A signed count of AArch64 instructions, in `width` bits from bit `at`.
    Branch {
        at: u32,
        width: u32,
    },
    /// The immediate of `adr` or `adrp`, in units of `1 << scale`.
    Adr {
        scale: u32,
    },
    /// The low `bits` of the value, as a 12-bit immediate in units of `1 << scale`.
    Offset {
        bits: u32,
        scale: u32,
    },
    /// This 16-bit part of the value, in `movz` or `movk`.
    MoveWide(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Kind {
    /// The target is the symbol's GOT entry, not the symbol.
    pub through_got: bool,
    origin: Origin,
    field: Field,
}

const fn direct(origin: Origin, field: Field) -> Kind {
    Kind { through_got: false, origin, field }
}

const fn got_entry(origin: Origin, field: Field) -> Kind {
    Kind { through_got: true, origin, field }
}

impl Kind {
    pub const BRANCH19: Kind = direct(Origin::Place, Field::Branch { at: 5, width: 19 });

    pub fn move_wide(part: u32) -> Kind {
        direct(Origin::Zero, Field::MoveWide(part))
    }

    pub fn of(arch: Arch, r_type: u32) -> Option<Kind> {
        match arch {
            Arch::X86_64 => Kind::of_x86_64(r_type),
            Arch::AArch64 => Kind::of_aarch64(r_type),
            Arch::I686 => Kind::of_i686(r_type),
        }
    }

    fn of_x86_64(r_type: u32) -> Option<Kind> {
        Some(match r_type {
            elf::R_X86_64_64 => direct(Origin::Zero, Field::Bytes(8)),
            elf::R_X86_64_32 => direct(Origin::Zero, Field::Unsigned32),
            elf::R_X86_64_32S => direct(Origin::Zero, Field::Signed32),
            elf::R_X86_64_PC32 | elf::R_X86_64_PLT32 | elf::R_X86_64_GOTPC32 => direct(Origin::Place, Field::Signed32),
            elf::R_X86_64_PC64 | elf::R_X86_64_GOTPC64 => direct(Origin::Place, Field::Bytes(8)),
            elf::R_X86_64_GOTOFF64 | elf::R_X86_64_PLTOFF64 => direct(Origin::Got, Field::Bytes(8)),
            elf::R_X86_64_GOT64 => got_entry(Origin::Got, Field::Bytes(8)),
            elf::R_X86_64_GOTPCREL | elf::R_X86_64_GOTPCRELX | elf::R_X86_64_REX_GOTPCRELX => {
                got_entry(Origin::Place, Field::Signed32)
            }
            _ => return None,
        })
    }

    fn of_i686(r_type: u32) -> Option<Kind> {
        Some(match r_type {
            elf::R_386_32 => direct(Origin::Zero, Field::Bytes(4)),
            elf::R_386_PC32 | elf::R_386_PLT32 | elf::R_386_GOTPC => direct(Origin::Place, Field::Bytes(4)),
            elf::R_386_GOTOFF => direct(Origin::Got, Field::Bytes(4)),
            elf::R_386_GOT32 | elf::R_386_GOT32X => got_entry(Origin::Got, Field::Bytes(4)),
            _ => return None,
        })
    }

    fn of_aarch64(r_type: u32) -> Option<Kind> {
        let low12 = |scale| Field::Offset { bits: 12, scale };
        Some(match r_type {
            elf::R_AARCH64_ABS64 => direct(Origin::Zero, Field::Bytes(8)),
            elf::R_AARCH64_PREL64 => direct(Origin::Place, Field::Bytes(8)),
            elf::R_AARCH64_PREL32 => direct(Origin::Place, Field::Signed32),
            elf::R_AARCH64_CALL26 | elf::R_AARCH64_JUMP26 => direct(Origin::Place, Field::Branch { at: 0, width: 26 }),
            elf::R_AARCH64_CONDBR19 | elf::R_AARCH64_LD_PREL_LO19 => Kind::BRANCH19,
            elf::R_AARCH64_TSTBR14 => direct(Origin::Place, Field::Branch { at: 5, width: 14 }),
            elf::R_AARCH64_ADR_PREL_LO21 => direct(Origin::Place, Field::Adr { scale: 0 }),
            elf::R_AARCH64_ADR_PREL_PG_HI21 => direct(Origin::Page, Field::Adr { scale: 12 }),
            elf::R_AARCH64_ADD_ABS_LO12_NC | elf::R_AARCH64_LDST8_ABS_LO12_NC => direct(Origin::Zero, low12(0)),
            elf::R_AARCH64_LDST16_ABS_LO12_NC => direct(Origin::Zero, low12(1)),
            elf::R_AARCH64_LDST32_ABS_LO12_NC => direct(Origin::Zero, low12(2)),
            elf::R_AARCH64_LDST64_ABS_LO12_NC => direct(Origin::Zero, low12(3)),
            elf::R_AARCH64_LDST128_ABS_LO12_NC => direct(Origin::Zero, low12(4)),
            elf::R_AARCH64_MOVW_UABS_G0_NC => Kind::move_wide(0),
            elf::R_AARCH64_MOVW_UABS_G1_NC => Kind::move_wide(1),
            elf::R_AARCH64_MOVW_UABS_G2_NC => Kind::move_wide(2),
            elf::R_AARCH64_MOVW_UABS_G3 => Kind::move_wide(3),
            elf::R_AARCH64_ADR_GOT_PAGE => got_entry(Origin::Page, Field::Adr { scale: 12 }),
            elf::R_AARCH64_LD64_GOT_LO12_NC => got_entry(Origin::Zero, low12(3)),
            elf::R_AARCH64_LD64_GOTPAGE_LO15 => got_entry(Origin::Got, Field::Offset { bits: 15, scale: 3 }),
            elf::R_AARCH64_GOT_LD_PREL19 => Kind { through_got: true, ..Kind::BRANCH19 },
            _ => return None,
        })
    }

    /// Makes the field at the start of `bytes`, whose address is `place`, refer to `target`; `None` if it cannot.
    pub fn apply(self, bytes: &mut [u8], place: u64, target: u64) -> Option<()> {
        let value = match self.origin {
            Origin::Zero => target,
            Origin::Place => target.wrapping_sub(place),
            Origin::Page => (target & !0xfff).wrapping_sub(place & !0xfff),
            Origin::Got => target.wrapping_sub(GOT),
        } as i64;
        let scaled = |value: i64, scale: u32| (value.trailing_zeros() >= scale).then_some(value >> scale);
        let signed = |value: i64, width: u32| matches!(value >> (width - 1), 0 | -1).then_some(value);
        match self.field {
            Field::Bytes(size) => bytes[..size].copy_from_slice(&value.to_le_bytes()[..size]),
            Field::Signed32 => set_word(bytes, signed(value, 32)? as u32),
            Field::Unsigned32 => set_word(bytes, value.try_into().ok()?),
            Field::Branch { at, width } => set_bits(bytes, at, width, signed(scaled(value, 2)?, width)?),
            Field::Adr { scale } => {
                let value = signed(value >> scale, 21)?;
                set_bits(bytes, 29, 2, value);
                set_bits(bytes, 5, 19, value >> 2);
            }
            Field::Offset { bits, scale } => set_bits(bytes, 10, 12, scaled(value & ((1 << bits) - 1), scale)?),
            Field::MoveWide(part) => set_bits(bytes, 5, 16, value >> (16 * part)),
        }
        Some(())
    }
}

pub(super) fn word(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(*bytes.first_chunk().expect("sections end in padding"))
}

pub(super) fn set_word(bytes: &mut [u8], word: u32) {
    bytes[..4].copy_from_slice(&word.to_le_bytes());
}

pub(super) fn set_bits(bytes: &mut [u8], at: u32, width: u32, value: i64) {
    let mask = ((1 << width) - 1) << at;
    set_word(bytes, word(bytes) & !mask | (value as u32) << at & mask);
}
