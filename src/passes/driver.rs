//! Runs the pipeline once for a stencil's general form, and once more for each variant that is worth having.

use super::variants::Specialization;
use super::{Event, Pass, Pipeline, Run, Settings};
use crate::stencil::{ProblemAt, Stencil};

/// The optimized copies of one stencil.
pub struct StencilForms {
    /// The form that is right for all values of the holes.
    pub general: Stencil,
    /// The forms for special values of the holes, in the order in which the patcher tries them.
    pub variants: Vec<Stencil>,
}

/// Makes all forms of a stencil, each from a fresh copy of `input`. `observer` sees each form after each step.
pub fn optimize(
    input: Stencil,
    settings: Settings,
    pipeline: Pipeline,
    observer: &mut dyn FnMut(Event, &Stencil),
) -> Result<StencilForms, ProblemAt> {
    let make = |mut stencil: Stencil, specialization: &Specialization, observer: &mut dyn FnMut(Event, &Stencil)| {
        observer(Event::Started, &stencil);
        let findings = pipeline(&mut Run { stencil: &mut stencil, settings, observer }, specialization)?;
        Ok((stencil, findings))
    };
    // A variant is a second copy of the code, which is possible only if no jump table, `asm` statement, helper or data
    // is tied to the first copy.
    let can_vary =
        settings.runs(Pass::Variants) && input.dispatch.is_none() && !input.keeps_order && input.end_gap == 0;
    let original = can_vary.then(|| input.clone());
    let (general, in_general) = make(input, &Specialization::default(), observer)?;
    observer(Event::Kept, &general);
    let mut variants = Vec::new();
    let Some(original) = original else { return Ok(StencilForms { general, variants }) };
    for specialization in in_general.specializations() {
        let (mut variant, in_variant) = make(original.clone(), &specialization, observer)?;
        if !specialization.is_redundant(&in_variant, &in_general) {
            variant.assumptions = specialization.assumptions(&in_variant);
            observer(Event::Kept, &variant);
            variants.push(variant);
        }
    }
    Ok(StencilForms { general, variants })
}
