//! The list of normal forms, and their order.

use super::limits::Limits;
use super::rewrite::{IrRewriteRule, rewrite};
use super::{
    bits, close, conditions, divide, equalities, hoist, idioms, layout, loops, memory, needless, parameters, registers,
    remainder, signs, strides, tidy, trips, widths,
};
use crate::proof::ir::Function;

/// A normal form: one spelling for a family of equivalent ones. `Form::apply` names the module that describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NormalForm {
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
    /// The only form that changes effects, so it needs the user's promise that no access is volatile.
    MemoryOrder,
}

/// The order in which forms are applied. `Comparisons` runs twice, since rotating a loop gives its test new operands.
const PIPELINE: &[NormalForm] = {
    use NormalForm::*;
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

impl NormalForm {
    /// The forms that are sound without any promise from the user: all but `MemoryOrder`, each listed once.
    pub fn exact() -> Vec<NormalForm> {
        let first_times = PIPELINE.iter().enumerate().filter(|&(index, form)| !PIPELINE[..index].contains(form));
        first_times.map(|(_, &form)| form).filter(|&form| form != NormalForm::MemoryOrder).collect()
    }

    /// The forms that make IR read more like the source code.
    const READABLE: [NormalForm; 6] = [
        NormalForm::Quotients,
        NormalForm::Remainders,
        NormalForm::Signs,
        NormalForm::Branches,
        NormalForm::Parameters,
        NormalForm::Strides,
    ];

    /// Whether this form can make a proof fail that would otherwise succeed, by matching in only one of the functions.
    pub fn may_hinder(self) -> bool {
        matches!(
            self,
            NormalForm::Rotation
                | NormalForm::Equalities
                | NormalForm::Parameters
                | NormalForm::Trips
                | NormalForm::Widths
        )
    }

    fn apply(self, function: Function, limits: &Limits) -> Function {
        let rewrite_with = |function, rule: IrRewriteRule| rewrite(function, &[tidy::rule, rule]);
        match self {
            NormalForm::Quotients => rewrite_with(divide::drop_safe_traps(function), divide::quotient),
            NormalForm::Remainders => rewrite_with(function, remainder::rule),
            NormalForm::Signs => rewrite_with(function, signs::rule),
            NormalForm::Comparisons => rewrite(function, &[tidy::rule, conditions::logic, conditions::comparison]),
            NormalForm::Branches => {
                simplify(conditions::split_branches(rewrite_with(function, conditions::logic), limits))
            }
            NormalForm::Shifts => rewrite_with(function, bits::shifts),
            NormalForm::FlagSums => rewrite_with(function, bits::flag_sums),
            NormalForm::Rotation => loops::rotate(function, limits),
            NormalForm::Equalities => {
                simplify(equalities::substitute(simplify(equalities::copy_exits(function, limits)), limits))
            }
            NormalForm::Parameters => parameters::recompute(function, limits),
            NormalForm::Strides => strides::count_trips(function, limits),
            NormalForm::Trips => simplify(trips::compare_counts(function, limits)),
            NormalForm::Widths => rewrite_with(widths::mask_narrow(function), widths::rule),
            NormalForm::MemoryOrder => memory::order(function),
        }
    }
}

fn simplify(function: Function) -> Function {
    rewrite(function, &[tidy::rule])
}

/// Makes lifted IR readable: turns flags into comparisons, and removes redundant parameters, common subexpressions and
/// dead values.
pub fn readable(function: Function) -> Function {
    needless::sweep(registers::drop_unchanged_places(simplify(function)))
}

/// A function that has been brought to some normal forms.
pub struct Normal {
    /// Its [`Name`](crate::proof::ir::Name)s are those of the original function.
    pub function: Function,
    /// The forms that changed the function.
    pub changed_by: Vec<NormalForm>,
}

/// Applies `forms`, and then [closes](close) the function for the proof. `None` if the closed function would be too
/// large.
pub fn normalize(function: Function, forms: &[NormalForm]) -> Option<Normal> {
    let Normal { function, changed_by } = bring_to(function, forms, &Limits::PROOF);
    Some(Normal { function: close::close(&function)?, changed_by })
}

/// Hoists the leaves and simplifies, which every form expects to have been done.
fn prepare(function: Function) -> Function {
    simplify(hoist::leaves(function)).renumbered()
}

/// Applies `forms` in the order of [`PIPELINE`], without closing the function.
pub(super) fn bring_to(function: Function, forms: &[NormalForm], limits: &Limits) -> Normal {
    let (mut function, mut changed_by) = (prepare(function), Vec::new());
    for &form in PIPELINE.iter().filter(|form| forms.contains(form)) {
        let before = function.blocks.clone();
        function = form.apply(function, limits);
        changed_by.extend((function.blocks != before).then_some(form));
    }
    Normal { function, changed_by }
}

impl Function {
    /// Returns an equivalent function that reads more like its source. `self` must be [well formed](Function::check).
    ///
    /// Multiplications by reciprocals become divisions, pointers with a constant stride become indexes, each part of a
    /// compound condition gets its own branch, redundant parameters are removed, and the blocks are put in reading
    /// order.
    pub fn simplified(self) -> Function {
        let forms = PIPELINE.iter().filter(|form| NormalForm::READABLE.contains(form));
        let normal = forms.fold(prepare(self), |function, form| form.apply(function, &Limits::READING));
        layout::order_for_reading(readable(hoist::leaves(rewrite(normal, &[tidy::rule, idioms::rule]))))
    }
}
