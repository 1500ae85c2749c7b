//! Chooses which forms of a stencil to keep, and the single code size that all of them have in a trace.
//!
//! The size is that of the longest form that typical values of the holes select. A shorter form is padded. The general
//! form may be longer, and is then placed in the data area, as is a form that must be aligned or that returns.

use stencilopt_runtime::tables::Machine;

use super::SHIM;
use crate::tables::extract::{FormBody, Input, StencilTable, VariantCondition};
use crate::value::formula;

/// Typical values of `oparg`. A greater one would need an `EXTENDED_ARG`.
const TYPICAL_OPARGS: std::ops::Range<u64> = 0..256;

/// A typical value of any other hole or host. It resembles a pointer, its low 32 bits a version number, and its low 16
/// bits a small offset.
const TYPICAL_WORD: u64 = 0x7f12_3456_0018;

pub struct ChosenForms<'t> {
    pub code_size: usize,
    /// The first form whose conditions hold is used. The last form has no conditions.
    pub list: Vec<(&'t [VariantCondition], &'t FormBody)>,
}

impl<'t> ChosenForms<'t> {
    pub fn choose(stencil: &'t StencilTable, machine: &Machine) -> Self {
        let all: Vec<_> = stencil.forms().collect();
        let mut is_typical = vec![false; all.len()];
        for oparg in TYPICAL_OPARGS.take(if stencil.variants.is_empty() { 1 } else { usize::MAX }) {
            let values = formula::evaluate(&stencil.steps, |&input| typical_value(stencil, input, oparg));
            let holds =
                |&VariantCondition { step, field }| field.map_or(values[step] != 0, |field| field.fits(values[step]));
            is_typical[all.iter().position(|form| form.0.iter().all(holds)).expect("the last has no conditions")] =
                true;
        }
        let typical = all.iter().zip(&is_typical).filter(|(_, is_typical)| **is_typical);
        let longest = typical.filter_map(|(form, _)| size_in_line(stencil, form.1, machine)).max().unwrap_or(0);
        let is_in_data_area =
            |form: &(_, &FormBody)| size_in_line(stencil, form.1, machine).is_none_or(|size| size > longest);
        let code_size = if all.iter().any(is_in_data_area) { longest.max(machine.jump.len()) } else { longest };
        let kept = all.into_iter().zip(is_typical).filter(|(form, is_typical)| *is_typical || form.0.is_empty());
        ChosenForms { code_size, list: kept.map(|(form, _)| form).collect() }
    }
}

/// The size of a form's hot part, or `None` if that part belongs in the data area. It does if it needs alignment, which
/// a trace's code lacks. It also does if it returns to the interpreter: such a uop runs at most once, and would only
/// add distance between the trace's hot and cold code.
pub fn size_in_line(stencil: &StencilTable, body: &FormBody, machine: &Machine) -> Option<usize> {
    let (hot, is_cold) = (&body.parts[0], body.ends_in_return && stencil.name != SHIM);
    (hot.align <= machine.nop.len() && !is_cold).then_some(hot.bytes.len())
}

fn typical_value(stencil: &StencilTable, input: Input, oparg: u64) -> u64 {
    match input {
        Input::Hole(index) if stencil.parameters[index].name == "oparg" => oparg,
        Input::Hole(_) | Input::Host(_) => TYPICAL_WORD,
    }
}
