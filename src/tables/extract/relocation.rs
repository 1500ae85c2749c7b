//! Normalizes the relocations of ELF, Mach-O and COFF to a field, whether it refers to a GOT slot, and an addend. As in
//! ELF, a PC-relative addend is relative to the field's own address.

use object::{RelocationFlags, elf, macho, pe};
use stencilopt_runtime::tables::Field;

use crate::Arch;

pub enum RelocationEffect {
    /// The symbol's address goes into the field.
    Direct(Field, i64),
    /// The address of a word that holds the symbol's address goes into the field.
    Slot(Field, i64),
    ThreadLocal,
    Unknown,
}

/// Classifies a relocation whose field is at the start of `bytes`. `explicit` is the addend stored outside the field.
pub fn classify(arch: Arch, flags: RelocationFlags, explicit: i64, bytes: &[u8]) -> RelocationEffect {
    use Field::*;
    let mut word = [0; 8];
    let known = bytes.len().min(word.len());
    word[..known].copy_from_slice(&bytes[..known]);
    let page_offset = low12(u64::from_le_bytes(word) as u32);
    let stored = |field: Field, bias: i64| RelocationEffect::Direct(field, field.read(&word).wrapping_add(bias));
    let direct = |field| RelocationEffect::Direct(field, explicit);
    let slot = |field| RelocationEffect::Slot(field, explicit);
    match (flags, arch) {
        (RelocationFlags::Elf { r_type }, Arch::X86_64) => match r_type {
            elf::R_X86_64_8 => direct(Abs8),
            elf::R_X86_64_16 => direct(Abs16),
            elf::R_X86_64_32 => direct(Abs32),
            elf::R_X86_64_32S => direct(Signed32),
            elf::R_X86_64_64 => direct(Abs64),
            elf::R_X86_64_PC32 | elf::R_X86_64_PLT32 => direct(Rel32),
            elf::R_X86_64_PC64 => direct(Rel64),
            elf::R_X86_64_GOTPCREL | elf::R_X86_64_GOTPCRELX | elf::R_X86_64_REX_GOTPCRELX => slot(Rel32),
            _ => RelocationEffect::Unknown,
        },
        (RelocationFlags::Elf { r_type }, Arch::I686) => match r_type {
            elf::R_386_8 => stored(Abs8, 0),
            elf::R_386_16 => stored(Abs16, 0),
            elf::R_386_32 => stored(Low32, 0),
            elf::R_386_PC32 | elf::R_386_PLT32 => stored(Wrap32, 0),
            _ => RelocationEffect::Unknown,
        },
        (RelocationFlags::Elf { r_type }, Arch::AArch64) => match r_type {
            elf::R_AARCH64_ABS16 => direct(Abs16),
            elf::R_AARCH64_ABS32 => direct(Abs32),
            elf::R_AARCH64_ABS64 => direct(Abs64),
            elf::R_AARCH64_PREL32 => direct(Rel32),
            elf::R_AARCH64_PREL64 => direct(Rel64),
            elf::R_AARCH64_CALL26 | elf::R_AARCH64_JUMP26 => direct(Branch26),
            elf::R_AARCH64_CONDBR19 => direct(Branch19),
            elf::R_AARCH64_TSTBR14 => direct(Branch14),
            elf::R_AARCH64_LD_PREL_LO19 => direct(Literal19),
            elf::R_AARCH64_ADR_PREL_LO21 => direct(Adr21),
            elf::R_AARCH64_ADR_PREL_PG_HI21 => direct(Page21),
            elf::R_AARCH64_ADD_ABS_LO12_NC
            | elf::R_AARCH64_LDST8_ABS_LO12_NC
            | elf::R_AARCH64_LDST16_ABS_LO12_NC
            | elf::R_AARCH64_LDST32_ABS_LO12_NC
            | elf::R_AARCH64_LDST64_ABS_LO12_NC
            | elf::R_AARCH64_LDST128_ABS_LO12_NC => direct(page_offset),
            elf::R_AARCH64_MOVW_UABS_G0_NC => direct(Move0),
            elf::R_AARCH64_MOVW_UABS_G1_NC => direct(Move16),
            elf::R_AARCH64_MOVW_UABS_G2_NC => direct(Move32),
            elf::R_AARCH64_MOVW_UABS_G3 => direct(Move48),
            elf::R_AARCH64_MOVW_UABS_G0 => direct(Move0Top),
            elf::R_AARCH64_MOVW_UABS_G1 => direct(Move16Top),
            elf::R_AARCH64_MOVW_UABS_G2 => direct(Move32Top),
            elf::R_AARCH64_ADR_GOT_PAGE => slot(Page21),
            elf::R_AARCH64_LD64_GOT_LO12_NC => slot(Low12By8),
            elf::R_AARCH64_GOT_LD_PREL19 => slot(Literal19),
            _ => RelocationEffect::Unknown,
        },
        (RelocationFlags::MachO { r_type, r_length, .. }, Arch::X86_64) => match (r_type, r_length) {
            (macho::X86_64_RELOC_UNSIGNED, 2) => stored(Abs32, 0),
            (macho::X86_64_RELOC_UNSIGNED, 3) => stored(Abs64, 0),
            // The stored addend already accounts for an immediate after the field, so `SIGNED_1`, `SIGNED_2` and
            // `SIGNED_4` need no special handling.
            (
                macho::X86_64_RELOC_BRANCH
                | macho::X86_64_RELOC_SIGNED
                | macho::X86_64_RELOC_SIGNED_1
                | macho::X86_64_RELOC_SIGNED_2
                | macho::X86_64_RELOC_SIGNED_4,
                2,
            ) => stored(Rel32, -4),
            (macho::X86_64_RELOC_GOT | macho::X86_64_RELOC_GOT_LOAD, 2) => {
                RelocationEffect::Slot(Rel32, Rel32.read(&word) - 4)
            }
            (macho::X86_64_RELOC_TLV, _) => RelocationEffect::ThreadLocal,
            _ => RelocationEffect::Unknown,
        },
        (RelocationFlags::MachO { r_type, r_length, .. }, Arch::AArch64) => match (r_type, r_length) {
            (macho::ARM64_RELOC_UNSIGNED, 2) => stored(Abs32, 0),
            (macho::ARM64_RELOC_UNSIGNED, 3) => stored(Abs64, 0),
            (macho::ARM64_RELOC_BRANCH26, _) => direct(Branch26),
            (macho::ARM64_RELOC_PAGE21, _) => direct(Page21),
            (macho::ARM64_RELOC_PAGEOFF12, _) => direct(page_offset),
            (macho::ARM64_RELOC_GOT_LOAD_PAGE21, _) => slot(Page21),
            (macho::ARM64_RELOC_GOT_LOAD_PAGEOFF12, _) => slot(page_offset),
            (macho::ARM64_RELOC_TLVP_LOAD_PAGE21 | macho::ARM64_RELOC_TLVP_LOAD_PAGEOFF12, _) => {
                RelocationEffect::ThreadLocal
            }
            _ => RelocationEffect::Unknown,
        },
        (RelocationFlags::Coff { typ }, Arch::X86_64) => match typ {
            pe::IMAGE_REL_AMD64_ADDR32 => stored(Abs32, 0),
            pe::IMAGE_REL_AMD64_ADDR64 => stored(Abs64, 0),
            pe::IMAGE_REL_AMD64_REL32 => stored(Rel32, -4),
            pe::IMAGE_REL_AMD64_SECREL => RelocationEffect::ThreadLocal,
            _ => RelocationEffect::Unknown,
        },
        (RelocationFlags::Coff { typ }, Arch::I686) => match typ {
            pe::IMAGE_REL_I386_DIR32 => stored(Low32, 0),
            pe::IMAGE_REL_I386_REL32 => stored(Wrap32, -4),
            pe::IMAGE_REL_I386_SECREL => RelocationEffect::ThreadLocal,
            _ => RelocationEffect::Unknown,
        },
        (RelocationFlags::Coff { typ }, Arch::AArch64) => match typ {
            pe::IMAGE_REL_ARM64_ADDR32 => stored(Abs32, 0),
            pe::IMAGE_REL_ARM64_ADDR64 => stored(Abs64, 0),
            pe::IMAGE_REL_ARM64_REL32 => stored(Rel32, -4),
            pe::IMAGE_REL_ARM64_BRANCH26 => stored(Branch26, 0),
            pe::IMAGE_REL_ARM64_BRANCH19 => stored(Branch19, 0),
            pe::IMAGE_REL_ARM64_BRANCH14 => stored(Branch14, 0),
            pe::IMAGE_REL_ARM64_REL21 => stored(Adr21, 0),
            // The addend is stored in bytes, as in an `adr`, not in pages.
            pe::IMAGE_REL_ARM64_PAGEBASE_REL21 => RelocationEffect::Direct(Page21, Adr21.read(&word)),
            pe::IMAGE_REL_ARM64_PAGEOFFSET_12A | pe::IMAGE_REL_ARM64_PAGEOFFSET_12L => {
                RelocationEffect::Direct(page_offset, page_offset.read(&word) & 0xfff)
            }
            pe::IMAGE_REL_ARM64_SECREL_LOW12A
            | pe::IMAGE_REL_ARM64_SECREL_HIGH12A
            | pe::IMAGE_REL_ARM64_SECREL_LOW12L => RelocationEffect::ThreadLocal,
            _ => RelocationEffect::Unknown,
        },
        _ => RelocationEffect::Unknown,
    }
}

/// The field of an AArch64 `add`, load or store that takes an offset in a page. Loads and stores scale the offset by
/// the access size.
fn low12(instruction: u32) -> Field {
    const ACCESS: (u32, u32) = (0x3b00_0000, 0x3900_0000);
    const VECTOR_128: u32 = 0x0480_0000;
    if instruction & ACCESS.0 != ACCESS.1 {
        Field::Low12
    } else if instruction & VECTOR_128 == VECTOR_128 {
        Field::Low12By16
    } else {
        [Field::Low12, Field::Low12By2, Field::Low12By4, Field::Low12By8][instruction as usize >> 30]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum X86Branch {
    Call,
    Jump,
    Conditional,
}

/// The kind of x86 branch whose opcode ends `code`, given that a PC-relative field follows. This is unambiguous: before
/// a RIP-relative data operand comes a ModRM byte, which is never one of these.
pub fn x86_branch(code: &[u8]) -> Option<X86Branch> {
    match code {
        [.., 0xe8] => Some(X86Branch::Call),
        [.., 0xe9] => Some(X86Branch::Jump),
        [.., 0x0f, 0x80..=0x8f] => Some(X86Branch::Conditional),
        _ => None,
    }
}

/// Whether `field`, which follows the bytes `code`, belongs to a call, or to a jump or branch with the range to leave
/// its stencil. That excludes [`Field::Branch14`].
pub fn is_branch(field: Field, code: &[u8]) -> bool {
    match field {
        Field::Wrap32 => x86_branch(code).is_some(),
        _ => matches!(field, Field::Branch32 | Field::Branch26 | Field::Branch19),
    }
}
