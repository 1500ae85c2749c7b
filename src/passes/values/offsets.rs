//! Merges the additions or the move that computed a register into the operand that uses it.
//!
//! ```text
//! leaq (%rdi,%rsi,8), %rax
//! addq $80, %rax              =>     leaq 80(%rdi,%rsi,8), %rax
//!
//! movabsq $host, %rcx
//! cmpq    %rcx, %rax          =>     cmpq host@GOTPCREL(%rip), %rax
//!
//! xorl %ecx, %ecx
//! movq %rcx, 8(%rdi)          =>     movq $0, 8(%rdi)
//! ```
//!
//! A rewrite is made only where it frees a register, so that the instruction that computed that register may become
//! dead. [`Site::replace`] checks that the new instruction computes the same terms as the old one. The last two
//! rewrites are made only in the split layout.

use stencilopt_runtime::tables::Field;

use super::rule::{InstRewrite, RewriteRule, Site, walk};
use crate::asm::{Expr, Instruction, Reloc};
use crate::isa::{Inst, Reg, RegSet, rewrite};
use crate::stencil::{Stencil, SymbolKind};
use crate::value::opcode::Type;
use crate::value::term::Term;

struct Offsets {
    is_split: bool,
}

pub fn run(stencil: &mut Stencil, is_split: bool) {
    walk(stencil, &mut Offsets { is_split });
}

/// Fills a template's blank with `number`. `None` if the number does not fit the blank's field.
fn filled(mut template: Instruction, number: i64) -> Option<Instruction> {
    let blank = template.operands_mut().iter_mut().filter_map(|operand| operand.expr_mut()).find(|expr| {
        expr.symbol.is_none() && expr.addend == 0 && matches!(expr.reloc, Reloc::Folded(field) if fits(field, number))
    })?;
    *blank = Expr::number(number);
    Some(template)
}

/// Whether `inst` is an AArch64 copy between registers, which can become an addition of a number at no cost in size.
fn is_free_to_add(inst: &Inst) -> bool {
    inst.arch == crate::Arch::AArch64 && inst.as_move().is_some()
}

fn fits(field: Field, number: i64) -> bool {
    let encoding = field.encoding();
    (encoding.range.0..=encoding.range.1).contains(&number) && number as u64 & (encoding.multiple - 1) == 0
}

impl Offsets {
    /// The registers that a rewrite should stop using: the instruction is their last reader, and either this block
    /// computed them for it alone, or it [`is_free_to_add`].
    fn dying_registers(&self, site: &Site) -> RegSet {
        let effects = site.inst.named;
        let last_read = (effects.reads & RegSet::GENERAL)
            - (site.live - effects.writes)
            - RegSet::of(Reg::stack_pointer(site.inst.arch));
        last_read.into_iter().filter(|&reg| site.is_unread_result(reg) || is_free_to_add(site.inst)).collect()
    }

    /// Splits a sum into its constant and the rest.
    fn split(site: &mut Site, sum: Term) -> (i64, Term) {
        let terms = &mut site.machine.terms;
        let number = terms.constant(terms.parts(sum).constant);
        (terms.as_constant(number).unwrap_or(0) as i64, terms.add_scaled(sum, number, u64::MAX))
    }

    /// Rewrites an address or a result as a number plus registers other than the dying ones.
    fn sum(&self, site: &mut Site) -> Option<InstRewrite> {
        let (inst, dying) = (site.inst, self.dying_registers(site));
        let has_only_numbers =
            inst.syntax.operands().iter().filter_map(|operand| operand.expr()).all(|expr| expr.as_number().is_some());
        if dying.is_empty() || !has_only_numbers || inst.arch.pointer_size() != 8 {
            return None;
        }
        let (number, rest) = Offsets::split(site, site.address().or(site.result().map(|(_, value)| value))?);
        let memory = site.address_of(rest, Type::I64, dying)?;
        if number == 0 && is_free_to_add(inst) {
            return None;
        }
        let template = match site.address() {
            Some(_) => filled(inst.with_address(memory)?, number),
            None => {
                let (to, _) = site.result()?;
                rewrite::add_constant(inst.arch, to, memory)
                    .into_iter()
                    .find_map(|(template, sign)| filled(template, number.checked_mul(sign)?))
            }
        };
        site.replace(&template?)
    }

    /// Makes a store use an immediate in place of a register that holds a number, if no later block reads that
    /// register's value.
    fn stored_number(&self, site: &mut Site) -> Option<InstRewrite> {
        let inst = site.inst;
        if !inst.named.stores || inst.named.loads {
            return None;
        }
        inst.with_immediate().into_iter().find_map(|form| {
            let reg = Reg::general(form.register.number);
            if !site.dies_in_block(reg) {
                return None;
            }
            let value = site.machine.regs[reg.index()]?;
            let number = site.machine.terms.as_constant(value)?;
            site.replace(&filled(form.template, number as i64)?)
        })
    }

    /// Makes the last reader of a register that holds a host's address read that address from the GOT instead.
    fn got_operand(&self, site: &mut Site) -> Option<InstRewrite> {
        let inst = site.inst;
        let last_read = (inst.named.reads & RegSet::GENERAL) - site.live - inst.named.writes;
        last_read.into_iter().find_map(|reg| {
            let symbol = site.machine.symbol(site.machine.regs[reg.index()]?)?;
            // A hole would need a GOT slot for each copy of the stencil.
            if site.machine.linkage[symbol].kind != SymbolKind::Host {
                return None;
            }
            let syntax = inst.with_got_slot(site.machine.linkage.target.format, reg.index() as u8, symbol)?;
            site.replace(&syntax).or_else(|| site.replace_mirrored(&syntax))
        })
    }
}

impl RewriteRule for Offsets {
    fn inst(&mut self, site: &mut Site) -> Option<InstRewrite> {
        let is_split = self.is_split;
        let stored = is_split.then(|| self.stored_number(site)).flatten();
        stored.or_else(|| self.sum(site)).or_else(|| is_split.then(|| self.got_operand(site))?)
    }
}
