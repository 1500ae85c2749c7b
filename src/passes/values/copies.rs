//! Uses what is already there.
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
//! An operand is read from the register that has held its value longest, which leaves copies and spills dead. An
//! instruction goes if all that it writes, flags included, has that value already.

use super::rule::{Rewrite, Rule, Site, walk};
use crate::isa::{Reg, RegSet, rewrite};
use crate::stencil::Stencil;

struct Copies;

pub fn run(stencil: &mut Stencil) {
    walk(stencil, &mut Copies);
}

impl Rule for Copies {
    fn inst(&mut self, site: &mut Site) -> Option<Rewrite> {
        if site.is_needless() {
            return Some(Rewrite::Remove);
        }
        let (inst, holders) = (site.inst, site.holders());
        let stack = Reg::stack_pointer(inst.arch).index() as u8;
        let oldest = |term| {
            holders.iter().find(|holder| holder.1 == term).map(|holder| holder.0).filter(|&number| number != stack)
        };
        // A reload, or any other work that a copy can do, unless it is no more than a move already.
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
