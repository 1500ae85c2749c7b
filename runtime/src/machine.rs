//! The few instructions that the runtime makes itself, for each architecture.

use crate::field::Field;

/// An architecture, as the runtime needs it.
#[derive(Debug)]
pub struct Machine {
    /// An instruction that does nothing, to pad with.
    pub nop: &'static [u8],
    /// An instruction that stops the program.
    pub trap: &'static [u8],
    /// An unconditional jump, which ends with its field.
    pub jump: &'static [u8],
    /// The field of `jump`.
    pub jump_field: Field,
    /// The addend with which a branch's field lands exactly on its target.
    pub branch_addend: i32,
    /// Code that jumps to the address in the eight bytes after it.
    pub veneer: [u8; 8],
    /// The bytes of code between two islands, or `None` if branches need no islands. An island is at most twice the
    /// size of the code before it, so three spans plus three stencils must be within a short branch's range.
    pub island_span: Option<usize>,
}

impl Machine {
    /// 64-bit x86.
    pub const X86_64: Machine = Machine {
        nop: &[0x90],
        trap: &[0xcc],
        jump: &[0xe9, 0, 0, 0, 0],
        jump_field: Field::Branch32,
        branch_addend: -4,
        // jmp *2(%rip)
        veneer: [0xff, 0x25, 2, 0, 0, 0, 0xcc, 0xcc],
        island_span: None,
    };

    /// 32-bit x86, where every branch reaches and no veneer runs.
    pub const I686: Machine = Machine { jump_field: Field::Wrap32, veneer: [0xcc; 8], ..Machine::X86_64 };

    /// 64-bit Arm.
    pub const AARCH64: Machine = Machine {
        nop: &0xd503_201f_u32.to_le_bytes(),
        trap: &0xd420_0000_u32.to_le_bytes(),
        jump: &0x1400_0000_u32.to_le_bytes(),
        jump_field: Field::Branch26,
        branch_addend: 0,
        // ldr x16, .+8; br x16. Every calling convention leaves x16 to veneers.
        veneer: 0xd61f_0200_5800_0050_u64.to_le_bytes(),
        island_span: Some(256 << 10),
    };

    /// Writes a jump to `target` at the start of `code`, whose address will be `place`. Returns false if `target` is
    /// out of range.
    #[must_use]
    pub fn write_jump(&self, code: &mut [u8], target: u64, place: u64) -> bool {
        code[..self.jump.len()].copy_from_slice(self.jump);
        let field = self.jump.len() - self.jump_field.encoding().size;
        let value = target.wrapping_add_signed(self.branch_addend.into());
        self.jump_field.write(&mut code[field..], value, place.wrapping_add(field as u64))
    }
}
