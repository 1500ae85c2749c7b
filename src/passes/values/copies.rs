//! Propagates copies and removes redundant instructions, by reusing the values that registers hold already.
//!
//! ```text
//! movq  %rdi, 8(%rsp)           movq  %rdi, 8(%rsp)
//! movq  %rdi, %rax              movq  %rdi, %rax
//! andl  $1, (%rax)       =>     andl  $1, (%rdi)
//! movq  8(%rsp), %rsi           movq  %rdi, %rsi
//! testq %rdi, %rdi              testq %rdi, %rdi
//! testq %rax, %rax
//! ```
//!
//! An operand is read from the register that has held its value longest, which often leaves copies and spills dead. An
//! instruction without side effects is removed if each live register and flag that it writes has that value already.
//! [`Site`] checks that each change leaves the same terms in all that is live.

use super::rule::{InstRewrite, RewriteRule, Site, walk};
use crate::isa::{Reg, RegSet, rewrite};
use crate::stencil::Stencil;

struct CopyPropagation;

pub fn run(stencil: &mut Stencil) {
    walk(stencil, &mut CopyPropagation);
}

impl RewriteRule for CopyPropagation {
    fn inst(&mut self, site: &mut Site) -> Option<InstRewrite> {
        if site.is_redundant() {
            return Some(InstRewrite::Remove);
        }
        let (inst, holders) = (site.inst, site.holders());
        let stack = Reg::stack_pointer(inst.arch).index() as u8;
        let oldest = |term| {
            holders.iter().find(|holder| holder.1 == term).map(|holder| holder.0).filter(|&number| number != stack)
        };
        // If a register holds the result already, as after a spill, copy it from there. Leave alone an instruction that
        // reads only that register, or no register.
        if let Some((to, value)) = site.result()
            && let Some(from) = oldest(value)
            && inst.named.reads != RegSet::of(Reg::general(from))
            && !inst.named.reads.is_empty()
        {
            return site.replace(&rewrite::copy(inst.arch, to, from));
        }
        (inst.named.reads & RegSet::GENERAL).into_iter().find_map(|reg| {
            let from = reg.index() as u8;
            let to = oldest(site.machine.regs[reg.index()]?).filter(|&to| to != from)?;
            inst.with_register(from, to).find_map(|syntax| site.replace(&syntax))
        })
    }
}
