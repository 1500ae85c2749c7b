//! The list of normal forms, and their order.

use super::rewrite::{Rule, rewrite};
use super::scope::Scope;
use super::{
    bits, close, conditions, divide, equalities, hoist, idioms, layout, loops, memory, needless, parameters, registers,
    remainder, signs, strides, tidy, trips, widths,
};
use crate::proof::ir::Function;

/// A family of spellings that get one form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Quotients,
    Remainders,
    Signs,
    Comparisons,
    Branches,
    Shifts,
    FlagSums,
    Rotation,
    Equalities,
    Parameters,
    Strides,
    Trips,
    Widths,
    /// The only one that changes effects, so it needs the user's word that no access is volatile.
    MemoryOrder,
}

/// The order in which forms are made. A rotated test has new operands, so it is compared anew.
const PIPELINE: &[Form] = {
    use Form::*;
    &[
        Comparisons,
        Remainders,
        Quotients,
        Signs,
        Branches,
        Rotation,
        Comparisons,
        Shifts,
        FlagSums,
        Equalities,
        Parameters,
        Strides,
        Trips,
        Widths,
        MemoryOrder,
    ]
};

impl Form {
    /// Those that hold of any function.
    pub fn exact() -> Vec<Form> {
        let first_times = PIPELINE.iter().enumerate().filter(|&(index, form)| !PIPELINE[..index].contains(form));
        first_times.map(|(_, &form)| form).filter(|&form| form != Form::MemoryOrder).collect()
    }

    /// Those that lead back to what the source said.
    const READABLE: [Form; 6] =
        [Form::Quotients, Form::Remainders, Form::Signs, Form::Branches, Form::Parameters, Form::Strides];

    /// Whether it may find its pattern in only one of two functions that would prove without it.
    pub fn may_hinder(self) -> bool {
        matches!(self, Form::Rotation | Form::Equalities | Form::Parameters | Form::Trips | Form::Widths)
    }

    fn apply(self, function: Function, scope: &Scope) -> Function {
        let tidily = |function, rule: Rule| rewrite(function, &[tidy::rule, rule]);
        match self {
            Form::Quotients => tidily(divide::drop_safe_traps(function), divide::quotient),
            Form::Remainders => tidily(function, remainder::rule),
            Form::Signs => tidily(function, signs::rule),
            Form::Comparisons => rewrite(function, &[tidy::rule, conditions::logic, conditions::comparison]),
            Form::Branches => simplify(conditions::split_branches(tidily(function, conditions::logic), scope)),
            Form::Shifts => tidily(function, bits::shifts),
            Form::FlagSums => tidily(function, bits::flag_sums),
            Form::Rotation => loops::rotate(function, scope),
            Form::Equalities => {
                simplify(equalities::substitute(simplify(equalities::copy_exits(function, scope)), scope))
            }
            Form::Parameters => parameters::recompute(function, scope),
            Form::Strides => strides::count_trips(function, scope),
            Form::Trips => simplify(trips::compare_counts(function, scope)),
            Form::Widths => tidily(widths::mask_narrow(function), widths::rule),
            Form::MemoryOrder => memory::order(function),
        }
    }
}

fn simplify(function: Function) -> Function {
    rewrite(function, &[tidy::rule])
}

/// Makes lifted IR readable: flags become comparisons, and needless parameters, repeats and dead values go.
pub fn readable(function: Function) -> Function {
    needless::sweep(registers::drop_unchanged_places(simplify(function)))
}

/// A function in some forms.
pub struct Normal {
    /// As the proof reads it. Its names keep their numbers.
    pub function: Function,
    /// The forms that it was not in already.
    pub changed_by: Vec<Form>,
}

/// The function in these forms, unless that would be too large.
pub fn normalize(function: Function, forms: &[Form]) -> Option<Normal> {
    let Normal { function, changed_by } = bring_to(function, forms, &Scope::PROOF);
    Some(Normal { function: close::close(&function)?, changed_by })
}

/// What the forms start from.
fn prepare(function: Function) -> Function {
    simplify(hoist::leaves(function)).renumbered()
}

pub(super) fn bring_to(function: Function, forms: &[Form], scope: &Scope) -> Normal {
    let (mut function, mut changed_by) = (prepare(function), Vec::new());
    for &form in PIPELINE.iter().filter(|form| forms.contains(form)) {
        let before = function.blocks.clone();
        function = form.apply(function, scope);
        changed_by.extend((function.blocks != before).then_some(form));
    }
    Normal { function, changed_by }
}

impl Function {
    /// A [well-formed](Function::check) function that does the same, and reads more like its source.
    ///
    /// Reciprocals become divisions, pointers that stride become indexes, each part of a condition gets its branch,
    /// needless parameters go, and the blocks are put in line.
    pub fn simplified(self) -> Function {
        let forms = PIPELINE.iter().filter(|form| Form::READABLE.contains(form));
        let normal = forms.fold(prepare(self), |function, form| form.apply(function, &Scope::READING));
        layout::in_line(readable(hoist::leaves(rewrite(normal, &[tidy::rule, idioms::rule]))))
    }
}
