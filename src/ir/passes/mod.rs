//! The passes that make IR readable, and those that bring two spellings of one stencil to one form.
//!
//! All but `memory` keep a function's effects, their order and its results. None sees the function on the other side.

mod bits;
mod close;
mod conditions;
mod divide;
mod memory;
mod needless;
mod registers;
mod rewrite;
mod strides;
mod symbolic;
#[cfg(test)]
mod tests;
mod tidy;

use rewrite::{Rule, rewrite};

use super::Function;
use super::transform::Transform;

/// A family of spellings that get one form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Quotients,
    Comparisons,
    Branches,
    Shifts,
    FlagSums,
    Strides,
    /// The only one that changes effects, so it needs the user's word that no access is volatile.
    MemoryOrder,
}

impl Form {
    /// Those that hold of any function, in the order in which they run.
    pub const EXACT: [Form; 6] =
        [Form::Quotients, Form::Comparisons, Form::Branches, Form::Shifts, Form::FlagSums, Form::Strides];

    fn apply(self, function: Function) -> Function {
        let tidily = |function, rule: Rule| rewrite(function, &[tidy::rule, rule]);
        match self {
            Form::Quotients => tidily(divide::drop_safe_traps(function), divide::quotient),
            Form::Comparisons => rewrite(function, &[tidy::rule, conditions::logic, conditions::comparison]),
            Form::Branches => needless::sweep(conditions::split_branches(tidily(function, conditions::logic))),
            Form::Shifts => tidily(function, bits::shifts),
            Form::FlagSums => tidily(function, bits::flag_sums),
            Form::Strides => strides::count_trips(function),
            Form::MemoryOrder => memory::order(function),
        }
    }
}

/// Makes lifted IR readable: flags become comparisons, and needless parameters, repeats and dead values go.
pub fn tidy(function: Function) -> Function {
    let mut function = rewrite(function, &[tidy::rule]);
    registers::drop_unchanged_places(&mut function);
    needless::sweep(function)
}

/// The function in these forms, as the proof reads it, unless that would be too large. Its names keep their numbers.
pub fn normalize(function: Function, forms: &[Form]) -> Option<Function> {
    close::close(forms.iter().fold(rewrite(function, &[tidy::rule]), |function, form| form.apply(function)))
}

fn run(function: Function, pass: &mut dyn Transform) -> Function {
    function.transform(pass).expect("these passes keep a function well formed")
}

fn checked(function: Function) -> Function {
    debug_assert_eq!(function.check(), Ok(()));
    function
}
