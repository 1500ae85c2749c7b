//! Finds the jump and the branch at a stencil's end that the runtime may drop and invert.

use stencilopt_runtime::tables::{Field, Part};

use super::model::{Body, LastBranch, Patch, Value, machine};
use super::relocation::{X86Branch, x86_branch};
use crate::Arch;

/// `sealed` is how many of the last instructions have nothing that refers to the place after them.
pub fn find(body: &mut Body, sealed: usize, arch: Arch) {
    let (machine, hot) = (machine(arch), &body.parts[Part::Hot as usize].bytes);
    // Every branch's field is in its last four bytes.
    let to_label = |patches: &[Patch], end: usize| {
        patches.iter().position(|patch| {
            let is_exact = matches!(patch.value, Value::Label(_)) && patch.addend == machine.branch_addend.into();
            is_exact && patch.part == Part::Hot && patch.offset + 4 == end
        })
    };
    let is_jump = |patch: Patch| patch.field == machine.jump_field && hot.ends_with(machine.jump);
    let jump = to_label(&body.patches, hot.len()).filter(|&index| sealed > 0 && is_jump(body.patches[index]));
    let mut end = hot.len();
    if let Some(index) = jump {
        body.patches[index..].rotate_left(1);
        body.last_jump = Some(body.patches.len() - 1);
        end -= machine.jump.len();
    }
    let branch = to_label(&body.patches, end).filter(|_| sealed > usize::from(jump.is_some()));
    body.last_branch = branch.and_then(|patch| {
        let Patch { offset, field, .. } = body.patches[patch];
        let condition = match (field, &hot[offset..end]) {
            (Field::Branch32 | Field::Wrap32, _) if x86_branch(&hot[..offset]) == Some(X86Branch::Conditional) => {
                (offset - 1, 1)
            }
            // `b.al` and `b.nv` are both always taken.
            (Field::Branch19, [condition, .., 0x54]) if condition & 0xe != 0xe => (offset, 1),
            // `cbz` and `cbnz`
            (Field::Branch19, [.., opcode]) if opcode & 0x7e == 0x34 => (offset + 3, 1),
            _ => return None,
        };
        Some(LastBranch { patch, end, condition })
    });
}
