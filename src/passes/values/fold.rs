//! Folds values that depend only on holes, symbols and constants into immediates and displacements, as formulas for the
//! patcher to compute.
//!
//! ```text
//! movabsq $_JIT_OPARG, %rax
//! movzwl  %ax, %eax                 =>     movq {80 + 8 * (_JIT_OPARG & 0xffff)}(%r13), %rdi
//! movq    80(%r13,%rax,8), %rdi
//! ```
//!
//! The instructions that computed the value stay, and `dead` removes them if nothing else needs them. A term is *fixed*
//! if it depends only on holes, symbols and constants. [`Site::replace`] checks that each new instruction computes the
//! same terms as the old one, so a fold is right whenever the formula's value fits its field. A variant may assume more:
//! which way a branch goes, or that a symbol is small. The patcher checks those assumptions before it uses the variant.
//!
//! The general form only gets fields that hold every possible value. Where a field would hold only the usual values, or
//! a branch depends on holes alone, the pass records that in its [`FoldFindings`], so that a variant is made.

use std::rc::Rc;

use super::rule::{InstRewrite, RewriteRule, Site, walk};
use crate::asm::{Expr, Instruction, Memory, Operand, Reloc, Shift, SymbolId};
use crate::isa::{Inst, RegSet, rewrite};
use crate::passes::variants::{FoldFindings, SMALL, ShortFields, Specialization};
use crate::stencil::{Stencil, Symbolic};
use crate::value::formula::{Formula, Step};
use crate::value::opcode::{Opcode, Type};
use crate::value::term::Term;

/// The size of x86's `movl $value, %eax`. A load of a constant that is at most this long replaces even a shorter
/// computation, since the load need not wait for an operand.
const SHORT_LOAD_BYTES: u32 = 5;

struct Fold<'s> {
    specialization: &'s Specialization,
    findings: FoldFindings,
    /// The symbols that the input has in 32-bit fields. The runtime refuses a value that does not fit such a field, but
    /// a formula would truncate it, so only a variant for small values folds them.
    range_checked: Vec<SymbolId>,
}

/// Folds what `specialization` allows, and returns what was assumed and what a variant could fold besides.
pub fn run(stencil: &mut Stencil, specialization: &Specialization) -> FoldFindings {
    let mut fold = Fold { specialization, findings: FoldFindings::default(), range_checked: Vec::new() };
    // An instruction may need two formulas, an address and an immediate, and a walk adds only one.
    for _ in 0..2 {
        let fields = stencil.insts().flat_map(Inst::narrow_fields);
        fold.range_checked = fields.filter_map(|field| stencil.linkage.resolve(field.symbol?).symbol).collect();
        walk(stencil, &mut fold);
    }
    fold.findings
}

fn uses_only_holes(machine: &Symbolic, formula: &Formula<SymbolId>) -> bool {
    formula.symbols().all(|&symbol| machine.linkage.is_hole(symbol))
}

/// Splits a sum into its fixed part and the rest. `None` if the fixed part is only a number.
fn split_fixed(machine: &mut Symbolic, term: Term, pointer: Type) -> Option<(Term, Term)> {
    let sum = if pointer == Type::I64 { term } else { machine.terms.strip_high_bit_ops(term, pointer) };
    let parts = machine.terms.parts(sum);
    let number = machine.terms.constant(parts.constant);
    let fixed = parts.scaled_terms().iter().fold(number, |sum, &(part, factor)| {
        if machine.terms.is_fixed(part) { machine.terms.add_scaled(sum, part, factor) } else { sum }
    });
    let rest = machine.terms.add_scaled(sum, fixed, u64::MAX);
    (fixed != number).then(|| (fixed, machine.terms.truncate(rest, pointer)))
}

/// The summand of `sum` that looks like a pointer and not like an offset: it is unscaled, and may have any 64-bit
/// value.
fn pointer_in(machine: &Symbolic, sum: Term) -> Option<Term> {
    let is_whole = |&&(part, factor): &&(Term, u64)| factor == 1 && machine.terms.range(part) == (i64::MIN, i64::MAX);
    machine.terms.parts(sum).scaled_terms().iter().find(is_whole).map(|&(part, _)| part)
}

impl Fold<'_> {
    /// The symbols of `formula` that are in `self.range_checked`, except those that the stencil itself masks to fewer
    /// bits.
    fn range_checked_in(&self, formula: &Formula<SymbolId>) -> Vec<SymbolId> {
        let steps = formula.steps();
        // Steps are in postfix order, so this finds `symbol & mask`.
        let is_masked =
            |index: usize| matches!(steps[index + 1..], [Step::Number(..SMALL), Step::Operation(Opcode::And, ..), ..]);
        let range_checked = steps.iter().enumerate().filter_map(|(index, step)| match step {
            Step::Symbol(symbol) if self.range_checked.contains(symbol) && !is_masked(index) => Some(*symbol),
            _ => None,
        });
        range_checked.collect()
    }

    /// Fills a template's blank with the formula for `value`, and returns the rewrite if `accept` finds the new
    /// instruction equivalent to the old one.
    ///
    /// If `value` may not fit the field, the fold needs a specialization of at least the level `short_fields`, and
    /// `None` rules it out. A fold that the current specialization does not allow is only recorded in the findings.
    fn fill(
        &mut self,
        site: &mut Site,
        mut template: Instruction,
        value: Term,
        short_fields: Option<ShortFields>,
        accept: fn(&mut Site, &Instruction) -> Option<InstRewrite>,
    ) -> Option<InstRewrite> {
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
        // A variant is of no use if the value never fits, or at most when it equals the field's least value. Nor can the
        // patcher choose one by a host's address, which is the same for all copies.
        let may_fit =
            least <= encoding.range.1 && greatest > encoding.range.0 && uses_only_holes(site.machine, &formula);
        let needed = match short_fields {
            _ if site.machine.always_fits(value, field) => ShortFields::None,
            Some(level) if may_fit => level,
            _ => return None,
        };
        let range_checked = self.range_checked_in(&formula);
        let needed = if range_checked.is_empty() { needed } else { needed.max(ShortFields::Offsets) };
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
        let rewrite = accept(site, &template)?;
        self.findings.note_useful(needed);
        if needed > self.specialization.short_fields {
            return None;
        }
        self.findings.note_small(&range_checked);
        Some(rewrite)
    }

    /// Rewrites a memory operand as a base, perhaps an index, and a formula for the fixed part of the address.
    fn address(&mut self, site: &mut Site, pointer: Type) -> Option<InstRewrite> {
        let (memory, address) = (site.inst.memory()?, site.address()?);
        let (mut fixed, mut rest) = split_fixed(site.machine, address, pointer)?;
        if memory.offset.is_folded() {
            return None;
        }
        // The address of an element of a host's array is all fixed, but too wide to fold. So the array's address stays
        // in a register, and only the offset is folded.
        if rest == Term::ZERO
            && let Some(array) = pointer_in(site.machine, fixed)
        {
            (fixed, rest) = (site.machine.terms.add_scaled(fixed, array, u64::MAX), array);
        }
        let mut found = site.address_of(rest, pointer, RegSet::EMPTY);
        // The index register may hold a sum, which is not one summand of `rest`. Keep that index, and look only for a
        // new base.
        if let (None, Some((index, Shift::Left(left)))) = (found, memory.index) {
            let base =
                site.machine.terms.add_scaled(rest, site.machine.regs[usize::from(index.number)]?, u64::MAX << left);
            let base = site.machine.terms.truncate(base, pointer);
            found = site
                .address_of(base, pointer, RegSet::EMPTY)
                .filter(|it| it.index.is_none())
                .map(|it| Memory { base: it.base, ..memory });
        }
        // With the same registers, nothing has been folded.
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

    /// Replaces a register operand that holds a fixed value by an immediate.
    fn immediate(&mut self, site: &mut Site) -> Option<InstRewrite> {
        site.inst.with_immediate().into_iter().find_map(|form| {
            if form.register.shape != crate::asm::Shape::Low {
                return None;
            }
            let whole = site.machine.regs[usize::from(form.register.number)]?;
            let ty = Type::of_bytes(form.register.bytes)?;
            let mut value = site.machine.terms.truncate(whole, ty);
            if let Some(wide) = form.signed_to.filter(|&wide| wide > ty) {
                value = site.machine.terms.operate(Opcode::SignExtend, ty, wide, [value, Term::ZERO, Term::ZERO]);
            }
            let accept: fn(&mut Site, &Instruction) -> _ = if form.is_mirrored {
                |site, it| site.replace(it).or_else(|| site.replace_mirrored(it))
            } else {
                |site, it| site.replace(it)
            };
            site.machine
                .terms
                .is_fixed(value)
                .then(|| self.fill(site, form.template, value, Some(ShortFields::Values), accept))?
        })
    }

    /// Replaces an instruction by the load of a formula if its result is fixed, or else by the addition of a formula to
    /// registers.
    fn result(&mut self, site: &mut Site, pointer: Type) -> Option<InstRewrite> {
        let (inst, (to, value)) = (site.inst, site.result()?);
        if inst.syntax.operands().iter().filter_map(Operand::expr).any(Expr::is_folded) {
            return None;
        }
        if site.machine.terms.is_fixed(value) {
            // The load is better if it is shorter, saves a read of the GOT, or frees the operands, so that the
            // instructions that computed them may become dead.
            let frees_operands = !inst.named.reads.is_empty()
                && !(inst.named.reads - inst.named.writes - RegSet::of(crate::isa::Reg::stack_pointer(inst.arch)))
                    .intersects(site.live);
            let is_hole_in_got = site.address().is_some()
                && site.machine.formula(value).is_some_and(|formula| uses_only_holes(site.machine, &formula));
            let moved = rewrite::load_constant(inst.arch, to).into_iter().find_map(|template| {
                let size = inst.replaced(&template).size();
                let is_better = size < inst.size()
                    || is_hole_in_got
                    || frees_operands
                    || !inst.named.reads.is_empty() && size <= SHORT_LOAD_BYTES;
                is_better.then(|| self.fill(site, template, value, None, |site, it| site.replace(it)))?
            });
            return moved.or_else(|| {
                // Only a load of a symbol's address from memory gains by becoming a load from a literal pool.
                let template = rewrite::load_pooled(inst.arch, to)?;
                site.address()?;
                site.machine.symbol(value)?;
                self.fill(site, template, value, None, |site, it| site.replace(it))
            });
        }
        let (fixed, rest) = split_fixed(site.machine, value, pointer)?;
        // If a register holds the value already, `copies` does better than a formula.
        let is_copy = site.holders().iter().any(|holder| holder.1 == value);
        let from = site.address_of(rest, pointer, RegSet::EMPTY)?;
        if is_copy {
            return None;
        }
        rewrite::add_constant(inst.arch, to, from).into_iter().find_map(|(template, sign)| {
            let value = site.machine.terms.add_scaled(Term::ZERO, fixed, sign as u64);
            // A value with a known bound is most likely an offset, and any other a whole word.
            let is_bounded = site.machine.terms.range(value) != (i64::MIN, i64::MAX);
            self.fill(
                site,
                template,
                value,
                Some(if is_bounded { ShortFields::Offsets } else { ShortFields::Values }),
                |site, it| site.replace(it),
            )
        })
    }
}

impl RewriteRule for Fold<'_> {
    fn inst(&mut self, site: &mut Site) -> Option<InstRewrite> {
        let pointer = Type::of_bytes(site.inst.arch.pointer_size())?;
        self.result(site, pointer).or_else(|| self.address(site, pointer)).or_else(|| self.immediate(site))
    }

    fn branch(&mut self, machine: &mut Symbolic, condition: Term) -> Option<bool> {
        let (condition, is_negated) = machine.terms.polarity(condition);
        if !machine.terms.is_fixed(condition) {
            return None;
        }
        let formula = machine.formula(condition)?;
        // The proof will see the assumption as the term of this formula, so that must be the very term of the branch.
        if formula.is_number() || !uses_only_holes(machine, &formula) || machine.evaluate(&formula) != condition {
            return None;
        }
        let Some(holds) = self.specialization.decision(&formula) else {
            self.findings.note_undecided(formula);
            return None;
        };
        self.findings.note_small(&self.range_checked_in(&formula));
        Some(holds != is_negated)
    }
}
