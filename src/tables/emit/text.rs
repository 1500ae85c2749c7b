//! Helpers that the printers of several languages share.

use std::fmt::Write;

use crate::tables::extract::{FormBody, Input, Parameter, PatchValue, StencilTable, Type, VariantCondition};
use crate::value::formula::Step;

/// The lines that document a stencil's function, whose parameters are called `names`.
pub fn documentation(stencil: &StencilTable, function: &str, names: &[String]) -> Vec<String> {
    let FormBody { parts: [hot, cold, data], .. } = &stencil.body;
    let mut sizes = format!("{} bytes of hot code", hot.bytes.len());
    for (block, what) in [(cold, "cold code"), (data, "data")] {
        if !block.bytes.is_empty() {
            _ = write!(sizes, ", {} of {what}", block.bytes.len());
        }
    }
    if let Some(least) = stencil.variants.iter().map(|(_, body)| body.parts[0].bytes.len()).min() {
        _ = write!(sizes, ", or a variant from {least} bytes of hot code for some values");
    }
    let mut lines = vec![format!("Appends the stencil `{function}`: {sizes}.")];
    lines.extend(names.first().map(|_| String::new()));
    lines.extend(stencil.parameters.iter().zip(names).map(|(Parameter { kind, .. }, name)| match kind {
        Type::Exit => format!("- `{name}`: the label that this side exit jumps to."),
        Type::Callee => format!("- `{name}`: the label that it calls."),
        _ => format!("- `{name}`: the value of this hole."),
    }));
    lines
}

/// Names the variables that hold the steps' values in a generated function.
pub struct Variables {
    prefix: String,
}

impl Variables {
    /// Picks a prefix that cannot collide with `names`, the function's parameters.
    pub fn new(names: &[String]) -> Self {
        let mut prefix = "value_".to_owned();
        while names.iter().any(|name| name.starts_with(&prefix)) {
            prefix.push('v');
        }
        Variables { prefix }
    }

    pub fn name(&self, step: usize) -> String {
        format!("{}{step}", self.prefix)
    }

    pub fn list(&self, steps: &[usize]) -> String {
        steps.iter().map(|&step| self.name(step)).collect::<Vec<_>>().join(", ")
    }

    /// The steps that a patch or a condition needs, each with its variable.
    pub fn definitions<'a>(&self, stencil: &'a StencilTable) -> Vec<(String, &'a Step<Input>)> {
        self.definitions_for(stencil, stencil.forms())
    }

    /// Like [`Self::definitions`], for only the given forms of the stencil.
    pub fn definitions_for<'a>(
        &self,
        stencil: &'a StencilTable,
        forms: impl Iterator<Item = (&'a [VariantCondition], &'a FormBody)>,
    ) -> Vec<(String, &'a Step<Input>)> {
        let mut is_used = vec![false; stencil.steps.len()];
        for (conditions, body) in forms {
            conditions.iter().for_each(|condition| is_used[condition.step] = true);
            for patch in &body.patches {
                if let PatchValue::Step(step) = patch.value {
                    is_used[step] = true;
                }
            }
        }
        for (index, step) in stencil.steps.iter().enumerate().rev() {
            if let (true, Step::Operation(_, _, operands)) = (is_used[index], step) {
                operands.iter().for_each(|&operand| is_used[operand] = true);
            }
        }
        let used = stencil.steps.iter().enumerate().filter(|&(index, _)| is_used[index]);
        used.map(|(index, step)| (self.name(index), step)).collect()
    }
}

/// Appends `lines`, each indented by four spaces.
pub fn push_indented(out: &mut String, lines: &str) {
    lines.split_inclusive('\n').for_each(|line| out.extend(["    ", line]));
}

/// Appends each byte as `prefix` and two hexadecimal digits.
pub fn push_hex(out: &mut String, prefix: &str, bytes: &[u8]) {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    for byte in bytes {
        out.push_str(prefix);
        out.push(DIGITS[usize::from(byte >> 4)].into());
        out.push(DIGITS[usize::from(byte & 15)].into());
    }
}
