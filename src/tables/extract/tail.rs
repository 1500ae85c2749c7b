//! Finds the jump and the branch at a stencil's end that the runtime may drop and invert.

use stencilopt_runtime::tables::{Field, Part};

use super::relocation::{X86Branch, x86_branch};
use super::{Body, LastBranch, Patch, Value, machine};
use crate::Arch;

/// `sealed` is how many of the last instructions have nothing that refers to the place after them.
pub fn find(body: &mut Body, sealed: usize, arch: Arch) {
    let (machine, hot) = (machine(arch), &body.parts[Part::Hot as usize].bytes);
    // Every branch's field is in its last four bytes.
    let to_label = |patches: &[Patch], end: usize| {
        patches.iter().position(|patch| {
            let is_exact = matches!(patch.value, Value::Label(_)) && patch.addend == i64::from(machine.branch_addend);
            is_exact && patch.part == Part::Hot && patch.offset + 4 == end
        })
    };
    // The last instruction's patch goes last, and the branches to the place after it just before.
    let last = to_label(&body.patches, hot.len()).filter(|_| sealed > 0).map(|index| body.patches.remove(index));
    body.patches.sort_by_key(|patch| patch.value == Value::Next);
    body.patches.extend(last);
    let is_jump = last.is_some_and(|patch| patch.field == machine.jump_field && hot.ends_with(machine.jump));
    body.last_jump = is_jump.then(|| body.patches.len() - 1);
    let end = hot.len() - if is_jump { machine.jump.len() } else { 0 };
    let branch = to_label(&body.patches, end).filter(|_| sealed > usize::from(is_jump));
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
