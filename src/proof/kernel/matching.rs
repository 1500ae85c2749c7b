//! Decides whether two effects, or two exits, are the same in every configuration of a state.

use super::{Evaluator, Key, KeyInfo, Location, State, is_uninitialized};
use crate::isa::{Reg, RegSet};
use crate::proof::Both;
use crate::proof::ir::{Exit, Inst, Op, Place, Terminator, UNINITIALIZED, Value, split_bound};
use crate::support::word::Word;
use crate::value::opcode::Opcode;
use crate::value::term::{Node, Term};

/// Why a rule does not apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// The functions are about to do things of different kinds, or to leave for different places.
    Kind,
    /// Their effects are on values of different widths.
    Width,
    /// Their effects or switches differ in the operand of this index.
    Operand(usize),
    /// They hand different values to a callee or an exit.
    Value(Place),
    /// The second function's switch lacks this label.
    Label(Key),
}

/// The places that a call or an exit lists, and the value for each.
type Listed<'l> = (&'l [Place], &'l [Value]);

impl Evaluator<'_> {
    /// A term with the same value in this state: the arm of a selection that the known conditions pick.
    fn selected(&mut self, state: &State, term: Term) -> Term {
        let Node::Operation(Opcode::Select, _, [condition, then, otherwise]) = self.terms.node(term) else {
            return term;
        };
        match self.decide(state.conditions, condition) {
            Some(true) => then,
            Some(false) => otherwise,
            None => term,
        }
    }

    fn are_equal(&mut self, state: &State, [first, second]: Both<Term>) -> bool {
        first == second || self.selected(state, first) == self.selected(state, second)
    }

    pub(super) fn match_operands(&mut self, state: &State, operands: Both<&[Value]>) -> Result<(), Mismatch> {
        for (index, (&first, &second)) in operands[0].iter().zip(operands[1]).enumerate() {
            if !self.are_equal(state, [self.term(state, 0, first), self.term(state, 1, second)]) {
                return Err(Mismatch::Operand(index));
            }
        }
        Ok(())
    }

    pub(super) fn match_effects(&mut self, state: &mut State, insts: Both<&Inst>) -> Result<(), Mismatch> {
        let functions = self.claim.functions;
        let [(operands, listed), (other_operands, other_listed)] =
            insts.map(|inst| split_bound(&inst.operands, inst.op.places()));
        let is_same_operation = match (&insts[0].op, &insts[1].op) {
            (Op::Call(_), Op::Call(_)) => true,
            (Op::Opaque(text, _), Op::Opaque(other, _)) => functions[0].names[*text] == functions[1].names[*other],
            (operation, other) => operation.is_effect() && operation == other,
        };
        if !is_same_operation || operands.len() != other_operands.len() {
            return Err(Mismatch::Kind);
        }
        let [types, other_types] = [(0, operands), (1, other_operands)].map(|(side, operands)| {
            operands.iter().chain(&insts[side].result).map(move |&value| functions[side].types[value])
        });
        if types.ne(other_types) {
            return Err(Mismatch::Width);
        }
        self.match_operands(state, [operands, other_operands])?;
        // Only a call and an opaque instruction list places, and those may read any register.
        let listed = [(insts[0].op.places(), listed), (insts[1].op.places(), other_listed)];
        self.match_places(state, listed, RegSet::all(functions[0].arch))
    }

    pub(super) fn match_exits(&mut self, state: &mut State, ends: Both<&Terminator>) -> Result<(), Mismatch> {
        let [
            Terminator::Exit { places, operands, clobbered, .. },
            Terminator::Exit { places: other_places, operands: other_operands, .. },
        ] = ends
        else {
            return Err(Mismatch::Kind);
        };
        let [(exit, address), (other_exit, other_address)] = [0, 1].map(|side| self.way_out(state, side, ends[side]));
        let is_same_address = match (address, other_address) {
            // A way to the continuation that names no symbol stands for one and the same symbol on every path.
            (Some(named), None) | (None, Some(named)) => *self.continuation.get_or_insert(named) == named,
            (first, second) => first == second,
        };
        if exit != other_exit || !is_same_address {
            return Err(Mismatch::Kind);
        }
        let contract = self.claim.live;
        let live = match address.and_then(|address| self.key(address)).map(|key| self.claim.table.info(key)) {
            _ if exit == Some(Exit::Continue) => contract.at_continuation().onward(*clobbered),
            Some(KeyInfo::Exit(narrowed)) => contract.narrowed(narrowed).onward(*clobbered),
            _ => contract.all,
        };
        let listed = [(places, operands), (other_places, other_operands)];
        self.match_places(state, listed.map(|(places, operands)| (&places[..], split_bound(operands, places).1)), live)
    }

    /// How a terminator leaves its function, if it does, and the address that it jumps to. A jump to a continuation's
    /// symbol or to the end label counts as [`Exit::Continue`].
    pub fn way_out(&self, state: &State, side: usize, end: &Terminator) -> (Option<Exit>, Option<Term>) {
        let Terminator::Exit { exit, operands, .. } = end else { return (None, None) };
        if *exit != Exit::Jump {
            return (Some(*exit), None);
        }
        let address = self.term(state, side, operands[0]);
        match self.key(address).map(|key| self.claim.table.info(key)) {
            Some(KeyInfo::EndLabel) => (Some(Exit::Continue), None),
            Some(KeyInfo::Continuation) => (Some(Exit::Continue), Some(address)),
            _ => (Some(Exit::Jump), Some(address)),
        }
    }

    /// Compares the `live` registers, and each place in memory that the first function lists.
    fn match_places(&mut self, state: &mut State, listed: Both<Listed>, live: RegSet) -> Result<(), Mismatch> {
        let first = self.claim.functions[0];
        let value_at = |side: usize, place: Place| {
            let (places, values) = listed[side];
            places.iter().position(|&it| it == place).map(|index| values[index])
        };
        // A register that neither function lists is the machine's own in both, and so is equal.
        let register = |place: &Place| if let Place::Reg(reg) = *place { Some(reg) } else { None };
        let written: RegSet = listed.iter().flat_map(|(places, _)| places.iter().filter_map(register)).collect();
        for reg in written & live {
            let values = [0, 1].map(|side| match value_at(side, Place::Reg(reg)) {
                Some(value) => self.term(state, side, value),
                None => state.read(Location::Register(reg, reg.ty(first.arch)), &mut self.terms),
            });
            if !self.are_equal(state, values) && !self.is_misplaced_padding(values[0], reg) {
                return Err(Mismatch::Value(Place::Reg(reg)));
            }
        }
        for (&place, &value) in listed[0].0.iter().zip(listed[0].1) {
            let (term, ty) = (self.term(state, 0, value), first.types[value]);
            // Where the first function leaves no value, the second may leave anything.
            let has_no_value = match place {
                Place::Reg(_) => continue,
                Place::Stack(depth) => {
                    let depth = self.terms.constant(depth.into());
                    term == self.padding || term == self.terms.apply(Word::new(UNINITIALIZED), ty, [depth])
                }
                Place::Result(_) => is_uninitialized(&self.terms, term, ty),
                Place::Argument(_) => false,
            };
            if !has_no_value && value_at(1, place).map(|other| self.term(state, 1, other)) != Some(term) {
                return Err(Mismatch::Value(place));
            }
        }
        Ok(())
    }

    /// LLVM makes room on the stack by pushing the padding register, and frees it by popping into any dead register.
    /// That register then holds no value either, so no correct callee or later stencil reads it.
    fn is_misplaced_padding(&self, value: Term, reg: Reg) -> bool {
        value == self.padding && !self.claim.live.padding.contains(reg)
    }
}
