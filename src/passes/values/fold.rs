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

use std::rc::Rc;

use super::rule::{Rewrite, Rule, Site, walk};
use crate::asm::{Expr, Instruction, Memory, Operand, Reloc, Shift, SymbolId};
use crate::isa::{Inst, RegSet, rewrite};
use crate::passes::variants::{FoldFindings, SMALL, ShortFields, Specialization};
use crate::stencil::{Stencil, Symbolic};
use crate::value::formula::{Formula, Step};
use crate::value::opcode::{Opcode, Type};
use crate::value::term::Term;

/// The size of x86's `movl $value, %eax`. A load of a constant that is no longer than that is worth having in place of a
/// computation, even a shorter one, since it need not wait for an operand.
const SHORT_LOAD_BYTES: u32 = 5;

struct Fold<'s> {
    specialization: &'s Specialization,
    findings: FoldFindings,
    /// The symbols that the input has in 32-bit fields. The runtime refuses a value that does not fit such a field, but
    /// a formula would truncate it, so only a variant for small values folds them.
    checked: Vec<SymbolId>,
}

pub fn run(stencil: &mut Stencil, specialization: &Specialization) -> FoldFindings {
    let mut fold = Fold { specialization, findings: FoldFindings::default(), checked: Vec::new() };
    // An instruction may take two formulas: an address, and an immediate.
    for _ in 0..2 {
        let fields = stencil.insts().flat_map(Inst::narrow_fields);
        fold.checked = fields.filter_map(|field| stencil.linkage.resolve(field.symbol?).symbol).collect();
        walk(stencil, &mut fold);
    }
    fold.findings
}

fn is_of_holes(machine: &Symbolic, formula: &Formula<SymbolId>) -> bool {
    formula.symbols().all(|&symbol| machine.linkage.is_hole(symbol))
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

impl Fold<'_> {
    /// The checked symbols of a formula, apart from those that the stencil itself masks to fewer bits.
    fn checked_in(&self, formula: &Formula<SymbolId>) -> Vec<SymbolId> {
        let steps = formula.steps();
        let is_masked =
            |index: usize| matches!(steps[index + 1..], [Step::Number(..SMALL), Step::Operation(Opcode::And, ..), ..]);
        let checked = steps.iter().enumerate().filter_map(|(index, step)| match step {
            Step::Symbol(symbol) if self.checked.contains(symbol) && !is_masked(index) => Some(*symbol),
            _ => None,
        });
        checked.collect()
    }

    /// Fills a template's blank with `value`, and offers the result to `take`. A value that may not fit is
    /// folded only at the level `short_fields`, if there is one.
    fn fill(
        &mut self,
        site: &mut Site,
        mut template: Instruction,
        value: Term,
        short_fields: Option<ShortFields>,
        take: fn(&mut Site, &Instruction) -> Option<Rewrite>,
    ) -> Option<Rewrite> {
        let (terms, formula) = (&site.machine.terms, site.machine.formula(value).filter(|it| !it.is_number())?);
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
        let may_fit = least <= encoding.range.1 && greatest > encoding.range.0 && is_of_holes(site.machine, &formula);
        let needed = match short_fields {
            _ if site.machine.always_fits(value, field) => ShortFields::None,
            Some(level) if may_fit => level,
            _ => return None,
        };
        let checked = self.checked_in(&formula);
        let needed = if checked.is_empty() { needed } else { needed.max(ShortFields::Offsets) };
        template.operands_mut()[index].expr_mut()?.addend =
            Rc::make_mut(&mut site.machine.linkage).add_formula(formula).into();
        let inst = site.inst.replaced(&template);
        let has_fields = template.operands().iter().enumerate().all(|(index, operand)| match operand.expr() {
            Some(Expr { reloc: Reloc::Folded(field), .. }) => inst.field(index, field).is_some(),
            _ => true,
        });
        if !has_fields {
            return None;
        }
        let rewrite = take(site, &template)?;
        self.findings.note_useful(needed);
        if needed > self.specialization.short_fields {
            return None;
        }
        self.findings.note_small(&checked);
        Some(rewrite)
    }

    /// An address that is a register, perhaps an index, and something fixed.
    fn address(&mut self, site: &mut Site, pointer: Type) -> Option<Rewrite> {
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
        self.fill(
            site,
            site.inst.with_address(found?)?,
            fixed,
            is_offset.then_some(ShortFields::Offsets),
            |site, it| site.replace(it),
        )
    }

    fn immediate(&mut self, site: &mut Site) -> Option<Rewrite> {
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
                .then(|| self.fill(site, form.template, value, Some(ShortFields::Values), take))?
        })
    }

    /// A result that is fixed, or a register plus something fixed.
    fn result(&mut self, site: &mut Site, pointer: Type) -> Option<Rewrite> {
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
                && site.machine.formula(value).is_some_and(|formula| is_of_holes(site.machine, &formula));
            let moved = rewrite::load_constant(inst.arch, to).into_iter().find_map(|template| {
                let size = inst.replaced(&template).size();
                let is_better = size < inst.size()
                    || is_hole_in_got
                    || frees_operands
                    || !inst.named.reads.is_empty() && size <= SHORT_LOAD_BYTES;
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
            self.fill(
                site,
                template,
                value,
                Some(if is_offset { ShortFields::Offsets } else { ShortFields::Values }),
                |site, it| site.replace(it),
            )
        })
    }
}

impl Rule for Fold<'_> {
    fn inst(&mut self, site: &mut Site) -> Option<Rewrite> {
        let pointer = Type::of_bytes(site.inst.arch.pointer_size())?;
        self.result(site, pointer).or_else(|| self.address(site, pointer)).or_else(|| self.immediate(site))
    }

    fn branch(&mut self, machine: &mut Symbolic, condition: Term) -> Option<bool> {
        let (condition, is_negated) = machine.terms.polarity(condition);
        if !machine.terms.is_fixed(condition) {
            return None;
        }
        let formula = machine.formula(condition)?;
        if formula.is_number() || !is_of_holes(machine, &formula) || machine.evaluate(&formula) != condition {
            return None;
        }
        let Some(holds) = self.specialization.decision(&formula) else {
            self.findings.note_undecided(formula);
            return None;
        };
        self.findings.note_small(&self.checked_in(&formula));
        Some(holds != is_negated)
    }
}
