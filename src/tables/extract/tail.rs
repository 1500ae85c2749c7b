//! Finds the jump at a stencil's end that the runtime may drop, and the conditional branch that it may invert.

use stencilopt_runtime::tables::{Field, Part};

use super::relocation::{X86Branch, x86_branch};
use super::{FormBody, LastBranch, Patch, PatchValue, machine};
use crate::Arch;

/// Sets `body.last_jump` and `body.last_branch`, and orders `body.patches` as the runtime expects. Only the last
/// `rewritable_tail` instructions are considered.
pub fn find(body: &mut FormBody, rewritable_tail: usize, arch: Arch) {
    let (machine, hot) = (machine(arch), &body.parts[Part::Hot as usize].bytes);
    // Every branch's field is in its last four bytes.
    let to_label = |patches: &[Patch], end: usize| {
        patches.iter().position(|patch| {
            let is_exact =
                matches!(patch.value, PatchValue::Label(_)) && patch.addend == i64::from(machine.branch_addend);
            is_exact && patch.part == Part::Hot && patch.offset + 4 == end
        })
    };
    // The last instruction's patch goes last, and the patches of branches to the end of the hot code go just before it.
    let last = if rewritable_tail > 0 { to_label(&body.patches, hot.len()) } else { None };
    let last = last.map(|index| body.patches.remove(index));
    body.patches.sort_by_key(|patch| patch.value == PatchValue::Next);
    body.patches.extend(last);
    let is_jump = last.is_some_and(|patch| patch.field == machine.jump_field && hot.ends_with(machine.jump));
    body.last_jump = is_jump.then(|| body.patches.len() - 1);
    let end = hot.len() - if is_jump { machine.jump.len() } else { 0 };
    let branch = if rewritable_tail > usize::from(is_jump) { to_label(&body.patches, end) } else { None };
    body.last_branch = branch.and_then(|patch| {
        let Patch { offset, field, .. } = body.patches[patch];
        let condition = match (field, &hot[offset..end]) {
            (Field::Branch32 | Field::Wrap32, _) if x86_branch(&hot[..offset]) == Some(X86Branch::Conditional) => {
                (offset - 1, 1)
            }
            // `b.cond`, except `b.al` and `b.nv`: both are always taken, so neither inverts the other.
            (Field::Branch19, [condition, .., 0x54]) if condition & 0xe != 0xe => (offset, 1),
            // `cbz` and `cbnz`
            (Field::Branch19, [.., opcode]) if opcode & 0x7e == 0x34 => (offset + 3, 1),
            _ => return None,
        };
        Some(LastBranch { patch, end, condition })
    });
}
