//! Chooses the forms of a stencil to keep, and the one size that their code has in a trace.
//!
//! The size is that of the longest form that a typical uop gets. A shorter form is padded. The general form may be
//! longer, and then stands among the data, as does a form that must be aligned or that returns.

use stencilopt_runtime::tables::Machine;

use super::SHIM;
use crate::tables::extract::{Body, Condition, Input, StencilTable};
use crate::value::formula;

/// Typical values of `oparg`. The next would need an `EXTENDED_ARG`.
const TYPICAL_OPARGS: std::ops::Range<u64> = 0..256;

/// A typical value of any other hole: as a whole a pointer, in 32 bits a version, and in 16 bits a small offset.
const TYPICAL_WORD: u64 = 0x7f12_3456_0018;

pub struct Forms<'t> {
    pub code_size: usize,
    /// The first whose conditions hold is used. The last has none.
    pub list: Vec<(&'t [Condition], &'t Body)>,
}

impl<'t> Forms<'t> {
    pub fn choose(stencil: &'t StencilTable, machine: &Machine) -> Self {
        let all: Vec<_> = stencil.forms().collect();
        let mut is_typical = vec![false; all.len()];
        for oparg in TYPICAL_OPARGS.take(if stencil.variants.is_empty() { 1 } else { usize::MAX }) {
            let values = formula::evaluate(&stencil.steps, |&input| typical_value(stencil, input, oparg));
            let holds = |&Condition { step, field }| field.map_or(values[step] != 0, |field| field.fits(values[step]));
            is_typical[all.iter().position(|form| form.0.iter().all(holds)).expect("the last has no conditions")] =
                true;
        }
        let typical = all.iter().zip(&is_typical).filter(|(_, is_typical)| **is_typical);
        let longest = typical.filter_map(|(form, _)| size_in_line(stencil, form.1, machine)).max().unwrap_or(0);
        let is_in_cold_section =
            |form: &(_, &Body)| size_in_line(stencil, form.1, machine).is_none_or(|size| size > longest);
        let code_size = if all.iter().any(is_in_cold_section) { longest.max(machine.jump.len()) } else { longest };
        let kept = all.into_iter().zip(is_typical).filter(|(form, is_typical)| *is_typical || form.0.is_empty());
        Forms { code_size, list: kept.map(|(form, _)| form).collect() }
    }
}

/// The size of a form's hot part, if that may stand in the code. A trace's code is not aligned. A uop that returns to
/// the interpreter runs once at most, and would only stand between the trace's code and its cold code.
pub fn size_in_line(stencil: &StencilTable, body: &Body, machine: &Machine) -> Option<usize> {
    let (hot, is_cold) = (&body.parts[0], body.ends_in_return && stencil.name != SHIM);
    (hot.align <= machine.nop.len() && !is_cold).then_some(hot.bytes.len())
}

fn typical_value(stencil: &StencilTable, input: Input, oparg: u64) -> u64 {
    match input {
        Input::Hole(index) if stencil.parameters[index].name == "oparg" => oparg,
        Input::Hole(_) | Input::Host(_) => TYPICAL_WORD,
    }
}
