//! Lets one operand do the work of the additions or the move behind it.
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
//! A rewrite is only made where it frees a register: the instruction that made that register's value may then be dead.

use stencilopt_runtime::tables::Field;

use super::rule::{Rewrite, Rule, Site, walk};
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

/// Fills a template's blank with a number, if it fits.
fn filled(mut template: Instruction, number: i64) -> Option<Instruction> {
    let blank = template.operands_mut().iter_mut().filter_map(|operand| operand.expr_mut()).find(|expr| {
        expr.symbol.is_none() && expr.addend == 0 && matches!(expr.reloc, Reloc::Folded(field) if fits(field, number))
    })?;
    *blank = Expr::number(number);
    Some(template)
}

/// AArch64 adds a number in as many bytes as it copies a register.
fn is_free_to_add(inst: &Inst) -> bool {
    inst.arch == crate::Arch::AArch64 && inst.as_move().is_some()
}

fn fits(field: Field, number: i64) -> bool {
    let encoding = field.encoding();
    (encoding.range.0..=encoding.range.1).contains(&number) && number as u64 & (encoding.multiple - 1) == 0
}

impl Offsets {
    /// The registers that the instruction is the last to read, and that hold a sum which something made for it.
    fn dying_sums(&self, site: &Site) -> RegSet {
        let effects = site.inst.named;
        let last_read = (effects.reads & RegSet::GENERAL)
            - (site.live - effects.writes)
            - RegSet::of(Reg::stack_pointer(site.inst.arch));
        last_read.into_iter().filter(|&reg| site.is_made_here(reg) || is_free_to_add(site.inst)).collect()
    }

    /// Splits a sum into a number and the rest.
    fn split(site: &mut Site, sum: Term) -> (i64, Term) {
        let terms = &mut site.machine.terms;
        let number = terms.constant(terms.parts(sum).constant);
        (terms.as_constant(number).unwrap_or(0) as i64, terms.add_scaled(sum, number, u64::MAX))
    }

    fn sum(&self, site: &mut Site) -> Option<Rewrite> {
        let (inst, spent) = (site.inst, self.dying_sums(site));
        let is_plain =
            inst.syntax.operands().iter().filter_map(|operand| operand.expr()).all(|expr| expr.as_number().is_some());
        (!spent.is_empty() && is_plain && inst.arch.pointer_size() == 8).then_some(())?;
        let (number, rest) = Offsets::split(site, site.address().or(site.result().map(|(_, value)| value))?);
        let memory = site.address_of(rest, Type::I64, spent)?;
        (number != 0 || !is_free_to_add(inst)).then_some(())?;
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

    /// A store of a register that was set to a number just for the stores of this block.
    fn stored_number(&self, site: &mut Site) -> Option<Rewrite> {
        let inst = site.inst;
        (inst.named.stores && !inst.named.loads).then_some(())?;
        inst.with_immediate().into_iter().find_map(|form| {
            let reg = Reg::general(form.register.number);
            let value = site.machine.regs[reg.index()].filter(|_| site.is_local(reg))?;
            let number = site.machine.terms.as_constant(value)?;
            site.replace(&filled(form.template, number as i64)?)
        })
    }

    fn got_operand(&self, site: &mut Site) -> Option<Rewrite> {
        let inst = site.inst;
        let last_read = (inst.named.reads & RegSet::GENERAL) - site.live - inst.named.writes;
        last_read.into_iter().find_map(|reg| {
            let symbol = site.machine.symbol(site.machine.regs[reg.index()]?)?;
            // A hole would need a slot for each copy.
            if site.machine.linkage[symbol].kind != SymbolKind::Host {
                return None;
            }
            let syntax = inst.with_got_slot(site.machine.linkage.target.format, reg.index() as u8, symbol)?;
            site.replace(&syntax).or_else(|| site.replace_mirrored(&syntax))
        })
    }
}

impl Rule for Offsets {
    fn inst(&mut self, site: &mut Site) -> Option<Rewrite> {
        let is_split = self.is_split;
        let stored = is_split.then(|| self.stored_number(site)).flatten();
        stored.or_else(|| self.sum(site)).or_else(|| is_split.then(|| self.got_operand(site))?)
    }
}
