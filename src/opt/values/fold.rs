//! Puts what depends only on holes, symbols and constants into immediates and displacements, for the patcher to compute.
//!
//! ```text
//! movabsq $_JIT_OPARG, %rax
//! movzwl  %ax, %eax                 =>     movq {80 + 8 * (_JIT_OPARG & 0xffff)}(%r13), %rdi
//! movq    80(%r13,%rax,8), %rdi
//! ```
//!
//! The instructions that made the value stay, and go later if they are dead. A stencil's general form only gets fields
//! that hold every value. Where one would hold the usual values, and where a branch depends on holes alone, this asks
//! for a variant.

use super::{Rewrite, Rule, Site, walk};
use crate::asm::{Expr, Instruction, Memory, Operand, Reloc, Shift, SymbolId};
use crate::cfg::{Function, Symbolic};
use crate::convention::PATCHED_PREFIX;
use crate::formula::Formula;
use crate::isa::{Inst, RegSet, rewrite};
use crate::opcode::{Opcode, Type};
use crate::opt::Context;
use crate::opt::variants::{Hope, SMALL};
use crate::term::Term;

struct Fold<'c, 'p, 'a> {
    context: &'c Context<'p, 'a>,
    /// The symbols that the input has in 32-bit fields. The runtime refuses a value that does not fit such a field, but
    /// a formula would cut it, so only a variant for small values folds them.
    checked: Vec<SymbolId>,
}

pub fn run(function: &mut Function, context: &Context) {
    let insts = function.blocks.iter().flat_map(|block| &block.insts);
    let checked =
        insts.flat_map(Inst::narrow_fields).filter_map(|it| context.program.source.symbols.resolve(it).symbol);
    let checked = checked.collect();
    walk(function, context, &mut Fold { context, checked });
}

/// Splits a sum into the part that the patcher can compute and the rest, if that first part is more than a number.
fn split(machine: &mut Symbolic, term: Term, pointer: Type) -> Option<(Term, Term)> {
    let sum = if pointer == Type::I64 { term } else { machine.terms.loosen(term, pointer) };
    let parts = machine.terms.parts(sum);
    let number = machine.terms.constant(parts.constant);
    let fixed = parts.scaled_terms().iter().fold(number, |sum, &(part, factor)| {
        if machine.terms.is_fixed(part) { machine.terms.add_scaled(sum, part, factor) } else { sum }
    });
    let rest = machine.terms.add_scaled(sum, fixed, u64::MAX);
    (fixed != number).then(|| (fixed, machine.terms.truncate(rest, pointer)))
}

/// A whole word that is added as it is, is a pointer and no offset.
fn pointer_in(machine: &Symbolic, sum: Term) -> Option<Term> {
    let is_whole = |&&(part, factor): &&(Term, u64)| factor == 1 && machine.terms.range(part) == (i64::MIN, i64::MAX);
    machine.terms.parts(sum).scaled_terms().iter().find(is_whole).map(|&(part, _)| part)
}

impl Fold<'_, '_, '_> {
    fn is_of_holes(&self, formula: &Formula<SymbolId>) -> bool {
        formula.all_symbols(|&symbol| self.context.program.source.symbols.c_name(symbol).starts_with(PATCHED_PREFIX))
    }

    /// The checked symbols of a formula, but for those that the stencil itself cuts further.
    fn checked_in(&self, formula: &Formula<SymbolId>) -> Vec<SymbolId> {
        match formula {
            Formula::Symbol(symbol) if self.checked.contains(symbol) => vec![*symbol],
            Formula::Operation(Opcode::And, _, operands)
                if matches!(operands[..], [Formula::Symbol(_), Formula::Number(..SMALL)]) =>
            {
                Vec::new()
            }
            Formula::Operation(.., operands) => operands.iter().flat_map(|it| self.checked_in(it)).collect(),
            _ => Vec::new(),
        }
    }

    /// Fills a template's blank with `value`, and offers the result to `take`. A value that may not fit needs `hope`.
    fn fill(
        &self,
        site: &mut Site,
        mut template: Instruction,
        value: Term,
        hope: Option<Hope>,
        take: fn(&mut Site, &Instruction) -> Option<Rewrite>,
    ) -> Option<Rewrite> {
        let (terms, formula) =
            (&site.machine.terms, site.machine.formula(value).filter(|it| !matches!(it, Formula::Number(_)))?);
        let (index, field) =
            template.operands().iter().enumerate().find_map(|(index, operand)| match operand.expr()?.reloc {
                Reloc::Folded(field)
                    if operand.expr() == Some(Expr { reloc: Reloc::Folded(field), ..Expr::default() }) =>
                {
                    Some((index, field))
                }
                _ => None,
            })?;
        let (encoding, (least, greatest)) = (field.encoding(), terms.range(value));
        let may_fit = least <= encoding.range.1 && greatest > encoding.range.0 && self.is_of_holes(&formula);
        let needed = if site.machine.always_fits(value, field) { Hope::None } else { hope.filter(|_| may_fit)? };
        let checked = self.checked_in(&formula);
        let needed = if checked.is_empty() { needed } else { needed.max(Hope::Offsets) };
        template.operands_mut()[index].expr_mut()?.addend = self.context.program.add_formula(formula).into();
        let inst = site.inst.replaced(&template);
        let has_fields = template.operands().iter().enumerate().all(|(index, operand)| match operand.expr() {
            Some(Expr { reloc: Reloc::Folded(field), .. }) => inst.field(index, field).is_some(),
            _ => true,
        });
        let rewrite = has_fields.then(|| take(site, &template))??;
        self.context.variant.wish_for(needed).then(|| self.context.variant.assume_small(&checked))?;
        Some(rewrite)
    }

    /// An address that is a register, perhaps an index, and something fixed.
    fn address(&self, site: &mut Site, pointer: Type) -> Option<Rewrite> {
        let (memory, address) = (site.inst.memory()?, site.address()?);
        let (mut fixed, mut rest) = split(site.machine, address, pointer).filter(|_| !memory.offset.is_folded())?;
        // In an element of a host's array, the array's address is too wide to fold, and the offset is not.
        if let Some(array) = pointer_in(site.machine, fixed).filter(|_| rest == Term::ZERO) {
            (fixed, rest) = (site.machine.terms.add_scaled(fixed, array, u64::MAX), array);
        }
        let mut found = site.address_of(rest, pointer, RegSet::EMPTY);
        // An index may hold a sum of its own.
        if let (None, Some((index, Shift::Left(left)))) = (found, memory.index) {
            let base =
                site.machine.terms.add_scaled(rest, site.machine.regs[usize::from(index.number)]?, u64::MAX << left);
            let base = site.machine.terms.truncate(base, pointer);
            found = site
                .address_of(base, pointer, RegSet::EMPTY)
                .filter(|it| it.index.is_none())
                .map(|it| Memory { base: it.base, ..memory });
        }
        let found = found.filter(|found| (found.base, found.index) != (memory.base, memory.index));
        let is_offset = pointer_in(site.machine, fixed).is_none();
        self.fill(site, site.inst.with_address(found?)?, fixed, is_offset.then_some(Hope::Offsets), |site, it| {
            site.replace(it)
        })
    }

    fn immediate(&self, site: &mut Site) -> Option<Rewrite> {
        site.inst.with_immediate().into_iter().find_map(|form| {
            let whole = site.machine.regs[usize::from(form.register.number)]
                .filter(|_| form.register.shape == crate::asm::Shape::Low)?;
            let ty = Type::of_bytes(form.register.bytes)?;
            let mut value = site.machine.terms.truncate(whole, ty);
            if let Some(wide) = form.signed_to.filter(|&wide| wide > ty) {
                value = site.machine.terms.operate(Opcode::SignExtend, ty, wide, [value, Term::ZERO, Term::ZERO]);
            }
            let take: fn(&mut Site, &Instruction) -> _ = if form.is_mirrored {
                |site, it| site.replace(it).or_else(|| site.replace_mirrored(it))
            } else {
                |site, it| site.replace(it)
            };
            site.machine
                .terms
                .is_fixed(value)
                .then(|| self.fill(site, form.template, value, Some(Hope::Values), take))?
        })
    }

    /// A result that is fixed, or a register plus something fixed.
    fn result(&self, site: &mut Site, pointer: Type) -> Option<Rewrite> {
        let (inst, (to, value)) = (site.inst, site.result()?);
        if inst.syntax.operands().iter().filter_map(Operand::expr).any(Expr::is_folded) {
            return None;
        }
        if site.machine.terms.is_fixed(value) {
            // Worth it if it is shorter, reads no GOT, or lets the instructions behind its operands go.
            let frees_operands = !inst.named.reads.is_empty()
                && !(inst.named.reads - inst.named.writes - RegSet::of(crate::isa::Reg::stack_pointer(inst.arch)))
                    .intersects(site.live);
            let is_hole_in_got = site.address().is_some()
                && site.machine.formula(value).is_some_and(|formula| self.is_of_holes(&formula));
            let moved = rewrite::load_constant(inst.arch, to).into_iter().find_map(|template| {
                let size = inst.replaced(&template).size();
                let is_better =
                    size < inst.size() || is_hole_in_got || frees_operands || !inst.named.reads.is_empty() && size <= 5;
                is_better.then(|| self.fill(site, template, value, None, |site, it| site.replace(it)))?
            });
            return moved.or_else(|| {
                let template = rewrite::load_pooled(inst.arch, to).filter(|_| site.address().is_some())?;
                site.machine.symbol(value)?;
                self.fill(site, template, value, None, |site, it| site.replace(it))
            });
        }
        let (fixed, rest) = split(site.machine, value, pointer)?;
        let is_copy = site.holders().iter().any(|holder| holder.1 == value);
        let from = site.address_of(rest, pointer, RegSet::EMPTY).filter(|_| !is_copy)?;
        rewrite::add_constant(inst.arch, to, from).into_iter().find_map(|(template, sign)| {
            let value = site.machine.terms.add_scaled(Term::ZERO, fixed, sign as u64);
            let is_offset = site.machine.terms.range(value) != (i64::MIN, i64::MAX);
            self.fill(site, template, value, Some(if is_offset { Hope::Offsets } else { Hope::Values }), |site, it| {
                site.replace(it)
            })
        })
    }
}

impl Rule for Fold<'_, '_, '_> {
    fn inst(&mut self, site: &mut Site) -> Option<Rewrite> {
        let pointer = Type::of_bytes(site.inst.arch.pointer_size())?;
        self.result(site, pointer).or_else(|| self.address(site, pointer)).or_else(|| self.immediate(site))
    }

    fn branch(&mut self, machine: &mut Symbolic, condition: Term) -> Option<bool> {
        let (condition, is_negated) = machine.terms.polarity(condition);
        let formula = machine.terms.is_fixed(condition).then(|| machine.formula(condition))??;
        let is_faithful = !matches!(formula, Formula::Number(_))
            && self.is_of_holes(&formula)
            && machine.evaluate(&formula) == condition;
        let checked = is_faithful.then(|| self.checked_in(&formula))?;
        let holds = self.context.variant.decision(formula)?;
        self.context.variant.assume_small(&checked);
        Some(holds != is_negated)
    }
}
