//! Variants: forms of a stencil that are right for only some values of its holes.
//!
//! While `fold` makes the general form, it notes which fields would hold the usual values of a formula but not all, and
//! which branches depend on holes alone. Each [`Specialization`] assumes that some of those values fit, and which way
//! those branches go. At run time, the generated function takes the first variant whose fields all fit and whose
//! assumptions hold, and otherwise the general form. So a variant never runs with values for which it is wrong.

use crate::asm::SymbolId;
use crate::value::formula::{self, Formula};
use crate::value::opcode::Opcode;

/// The most branch conditions that a variant decides. Each one doubles the number of variants.
const MAX_DECISIONS: usize = 2;

/// The values of a hole on which two decisions are tested for a contradiction. Holes that decide branches are small
/// counts and sets of flags.
const SAMPLES: std::ops::Range<u64> = 0..1024;

/// A value below this limit fits a 32-bit field, whether the field is signed or unsigned.
pub const SMALL: u64 = 1 << 31;

/// Which formulas may go into a field that does not hold all their values. Each level includes the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShortFields {
    #[default]
    None,
    /// Offsets from a register, which nearly always fit.
    Offsets,
    /// Values that are compared, added or stored, which often do not.
    Values,
}

/// What one form of a stencil may assume. The default, which assumes nothing, gives the general form.
#[derive(Debug, Default)]
pub struct Specialization {
    pub short_fields: ShortFields,
    /// Conditions on holes, each with whether it holds.
    decisions: Vec<(Formula<SymbolId>, bool)>,
}

/// What `fold` has found while it made one form.
#[derive(Debug, Default)]
pub struct FoldFindings {
    /// For each level of [`ShortFields`], whether some instruction can be folded at that level and no lower.
    is_useful: [bool; 3],
    /// The conditions of branches that depend on holes alone, and that the form does not decide.
    undecided: Vec<Formula<SymbolId>>,
    /// The symbols that the form needs to be below [`SMALL`].
    small_symbols: Vec<SymbolId>,
}

impl FoldFindings {
    /// Records that some instruction can be folded at `level` and no lower.
    pub fn note_useful(&mut self, level: ShortFields) {
        self.is_useful[level as usize] = true;
    }

    /// Records a branch condition that a variant could decide. Only the first [`MAX_DECISIONS`] are kept.
    pub fn note_undecided(&mut self, condition: Formula<SymbolId>) {
        if self.undecided.len() < MAX_DECISIONS && !self.undecided.contains(&condition) {
            self.undecided.push(condition);
        }
    }

    /// Records that the form is right only if `symbols` are below [`SMALL`].
    pub fn note_small(&mut self, symbols: &[SymbolId]) {
        self.small_symbols.extend(symbols);
        self.small_symbols.sort_unstable();
        self.small_symbols.dedup();
    }

    /// The variants to make, given the findings of the general form. Those that assume the most come first.
    pub fn specializations(&self) -> Vec<Specialization> {
        let mut levels = vec![ShortFields::Values, ShortFields::Offsets];
        levels.retain(|&level| self.is_useful[level as usize]);
        if !self.undecided.is_empty() {
            levels.push(ShortFields::None);
        }
        let mut all = Vec::new();
        for short_fields in levels {
            for false_bits in 0..1 << self.undecided.len() {
                let decisions = self.undecided.iter().cloned().zip((0..).map(|index| false_bits >> index & 1 == 0));
                all.push(Specialization { short_fields, decisions: decisions.collect() });
            }
        }
        all.retain(|specialization| !specialization.seems_contradictory());
        all
    }
}

impl Specialization {
    /// Whether this form assumes `condition` to be true or false, or `None` if it assumes neither.
    pub fn decision(&self, condition: &Formula<SymbolId>) -> Option<bool> {
        self.decisions.iter().find(|(decided, _)| decided == condition).map(|&(_, holds)| holds)
    }

    /// The formulas that must not be zero for the variant with these `findings` to be right.
    pub fn assumptions(&self, findings: &FoldFindings) -> Vec<Formula<SymbolId>> {
        let decided = self.decisions.iter().cloned();
        let decided = decided.map(|(condition, holds)| if holds { condition } else { condition.with(Opcode::Xor, 1) });
        let small = findings.small_symbols.iter().map(|&symbol| Formula::symbol(symbol).with(Opcode::ULt, SMALL));
        decided.chain(small).collect()
    }

    /// Whether a variant for [`ShortFields::Values`] has turned out to fold only offsets, so that it duplicates the
    /// variant for [`ShortFields::Offsets`].
    pub fn is_redundant(&self, in_variant: &FoldFindings, in_general: &FoldFindings) -> bool {
        self.short_fields == ShortFields::Values
            && !in_variant.is_useful[ShortFields::Values as usize]
            && in_general.is_useful[ShortFields::Offsets as usize]
    }

    /// Whether the decisions are on one hole, and each holds for some sample but no sample meets all. This is a guess,
    /// which is safe because leaving a variant out never makes code wrong.
    fn seems_contradictory(&self) -> bool {
        let mut symbols = self.decisions.iter().flat_map(|(condition, _)| condition.symbols());
        let has_one_hole = symbols.next().is_some_and(|first| symbols.all(|other| other == first));
        let meets = |(condition, holds): &(Formula<_>, bool), sample| {
            (formula::evaluate(condition.steps(), |_| sample)[condition.result()] != 0) == *holds
        };
        has_one_hole
            && self.decisions.iter().all(|decision| SAMPLES.into_iter().any(|sample| meets(decision, sample)))
            && !SAMPLES.into_iter().any(|sample| self.decisions.iter().all(|decision| meets(decision, sample)))
    }
}
