//! Variants: forms of a stencil that are right for some values of its holes only.
//!
//! A variant may *hope* that its values fit short fields, and may *decide* branches that depend on holes alone. The
//! generated function takes the first variant whose fields all fit and whose decisions hold, and else the general form.

use std::cell::{Cell, RefCell};

use crate::asm::SymbolId;
use crate::formula::Formula;
use crate::opcode::{Opcode, Type};

/// Each one that is decided doubles the number of variants.
const MAX_DECISIONS: usize = 2;

/// The values of a hole on which decisions are tried together.
const SAMPLES: std::ops::Range<u64> = 0..1024;

/// A symbol below this fits 32 bits, with or without a sign.
pub const SMALL: u64 = 1 << 31;

/// What a form takes to be small. Each includes the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hope {
    #[default]
    None,
    /// Offsets from a register, which nearly always are.
    Offsets,
    /// Values that are compared, added or stored, which often are not.
    Values,
}

/// The form that is being made, and what making it showed would be gained by another.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    hope: Hope,
    decisions: Vec<(Formula<SymbolId>, bool)>,
    /// For each hope, whether something needed it.
    wishes: Cell<[bool; 3]>,
    undecided: RefCell<Vec<Formula<SymbolId>>>,
    /// The symbols that it takes to be below [`SMALL`].
    small: RefCell<Vec<SymbolId>>,
    is_allowed: Cell<bool>,
}

impl Variant {
    /// Lets the wishes come true.
    pub fn allow(&self) {
        self.is_allowed.set(true);
    }

    /// The formulas that are not zero where the decisions hold, and the symbols are small.
    pub fn assumptions(&self) -> impl Iterator<Item = Formula<SymbolId>> {
        let negated = |condition| Formula::Operation(Opcode::Xor, Type::I64, vec![condition, Formula::Number(1)]);
        let is_small =
            |symbol| Formula::Operation(Opcode::ULt, Type::I64, vec![Formula::Symbol(symbol), Formula::Number(SMALL)]);
        let decided = self.decisions.iter().cloned();
        let decided = decided.map(move |(condition, holds)| if holds { condition } else { negated(condition) });
        decided.chain(self.small.borrow().clone().into_iter().map(is_small))
    }

    pub fn assume_small(&self, symbols: &[SymbolId]) {
        let mut small = self.small.borrow_mut();
        small.extend(symbols);
        small.sort_unstable();
        small.dedup();
    }

    /// Whether this form has a hope. If not, one that does is wished for.
    pub fn wish_for(&self, hope: Hope) -> bool {
        let mut wishes = self.wishes.get();
        wishes[hope as usize] = true;
        self.wishes.set(wishes);
        hope <= self.hope
    }

    /// Whether a condition holds in this form, if it decides that. If not, forms that do are wished for.
    pub fn decision(&self, condition: Formula<SymbolId>) -> Option<bool> {
        let decided = self.decisions.iter().find(|decision| decision.0 == condition).map(|decision| decision.1);
        let mut undecided = self.undecided.borrow_mut();
        if decided.is_none() && undecided.len() < MAX_DECISIONS && !undecided.contains(&condition) {
            undecided.push(condition);
        }
        decided
    }

    /// Whether making this form showed it to be the same as one that hopes for less, which `general` wished for too.
    pub fn repeats(&self, general: &Variant) -> bool {
        self.hope == Hope::Values
            && !self.wishes.get()[Hope::Values as usize]
            && general.wishes.get()[Hope::Offsets as usize]
    }

    /// The variants that the general form wished for, the most particular first.
    pub fn wished(&self) -> Vec<Variant> {
        let conditions = self.undecided.borrow();
        let hopes = [Hope::Values, Hope::Offsets].into_iter().filter(|&hope| self.wishes.get()[hope as usize]);
        let hopes = hopes.chain((!conditions.is_empty()).then_some(Hope::None));
        let choices = hopes.flat_map(|hope| (0..1 << conditions.len()).map(move |choice| (hope, choice)));
        let variants = choices.map(|(hope, choice)| {
            let decisions =
                conditions.iter().enumerate().map(|(index, condition)| (condition.clone(), choice >> index & 1 == 0));
            Variant { hope, decisions: decisions.collect(), ..Variant::default() }
        });
        variants.filter(|variant| self.is_allowed.get() && !variant.seems_contradictory()).collect()
    }

    /// Whether its decisions are on one hole, and each holds for some small value but all hold for none. To leave a
    /// variant out is always right.
    fn seems_contradictory(&self) -> bool {
        let mut hole = None;
        let has_one_hole = self.decisions.iter().all(|it| it.0.all_symbols(|&it| *hole.get_or_insert(it) == it));
        let holds = |(condition, holds): &(Formula<_>, bool), value| (condition.value_with(value) != 0) == *holds;
        has_one_hole
            && self.decisions.iter().all(|decision| SAMPLES.into_iter().any(|value| holds(decision, value)))
            && !SAMPLES.into_iter().any(|value| self.decisions.iter().all(|decision| holds(decision, value)))
    }
}
