//! Runs one function on terms, as far as it does nothing observable.
//!
//! Each [`Move`] takes every configuration of a state to the one that the function really reaches next. The search
//! uses the evaluator too, to look ahead on copies of a state. That changes no path: it only adds terms to the table.

use rustc_hash::FxHashMap;

use super::conditions::ConditionTree;
use super::{Claim, Conditions, Cursor, Key, KeyInfo, Location, State};
use crate::proof::ir::{Block, BlockId, Edge, Function, Inst, LEFT_BY_CALLEE, Op, Terminator, UNINITIALIZED, Value};
use crate::support::arena::{Arena, Id};
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};
use crate::value::term::{Node, Term, Terms};

/// How many edges one [`Move::Flatten`] may take in all, which bounds its time and its recursion.
const MAX_FLATTENED_EDGES: usize = 32;

/// A step of one function.
pub enum Move<'m, 'c> {
    /// Runs the block's instructions, up to the first effect.
    Run,
    /// At the end of a block, takes the edge that the state determines.
    Follow,
    /// Runs along every way to the next start of the block `to`, and joins the ways' values with selections. It fails if
    /// any way has an effect. Each edge that it tries is added to `tried`.
    Flatten { to: BlockId, tried: &'m mut Vec<&'c Edge> },
}

/// What a function would run next.
#[derive(Clone, Copy)]
pub enum Next<'c> {
    Inst(&'c Inst),
    End(&'c Terminator),
}

pub struct Evaluator<'c> {
    pub(super) claim: Claim<'c>,
    pub(super) terms: Terms,
    pub(super) conditions: ConditionTree,
    /// The address that a way to the continuation stands for, once the claim or an exit has shown it.
    pub(super) continuation: Option<Term>,
    /// For each value of each function, where its term is among a cursor's.
    indices: [Arena<Value, u32>; 2],
    /// The second function's assumptions on holes. A hole has one value for the whole run, so these hold in every state.
    pub(super) assumptions: FxHashMap<Term, bool>,
    /// What the padding register holds on entry. It is no variable, so a cut point that holds it covers only paths that do.
    pub(super) padding: Term,
}

impl<'c> Evaluator<'c> {
    pub(super) fn new(claim: Claim<'c>) -> Self {
        let indices = claim.functions.map(|function| {
            let mut indices = Arena::filled(0, function.types.len());
            for block in function.blocks.iter() {
                block.values().zip(0..).for_each(|(value, index)| indices[value] = index);
            }
            indices
        });
        let mut terms = Terms::default();
        let padding = terms.apply(Word::new(b"padding"), claim.functions[0].pointer(), []);
        let (conditions, assumptions) = Default::default();
        let continuation = claim.continuation.map(|key| terms.symbol(key.index() as u32, claim.functions[0].pointer()));
        Evaluator { claim, terms, conditions, continuation, indices, assumptions, padding }
    }

    pub fn claim(&self) -> &Claim<'c> {
        &self.claim
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// A new variable in which only the bits of `ones` may be set. The search can build no other term by itself.
    pub fn variable(&mut self, ones: u64) -> Term {
        self.terms.variable(ones)
    }

    /// The conditions that both sets have.
    pub fn common_conditions(&mut self, set: Conditions, other: Conditions) -> Conditions {
        self.conditions.intersection(set, other)
    }

    pub fn block(&self, side: usize, cursor: &Cursor) -> &'c Block {
        &self.claim.functions[side].blocks[cursor.block]
    }

    pub fn next(&self, state: &State, side: usize) -> Next<'c> {
        let (cursor, block) = (&state.cursors[side], self.block(side, &state.cursors[side]));
        block.insts.get(cursor.position).map_or(Next::End(&block.end), Next::Inst)
    }

    /// The term of a value that is in scope at the cursor.
    pub fn term(&self, state: &State, side: usize, value: Value) -> Term {
        state.cursors[side].terms[self.indices[side][value] as usize]
    }

    /// The symbol whose address a term is.
    pub fn key(&self, term: Term) -> Option<Key> {
        let Node::Symbol(key) = self.terms.node(term) else { return None };
        Some(Key::new(key as usize))
    }

    /// Whether a condition holds, if that is the same in every state: it is a constant, or an assumption on holes.
    pub fn always(&self, condition: Term) -> Option<bool> {
        if let Some(value) = self.terms.as_constant(condition) {
            return Some(value != 0);
        }
        let (positive, is_negated) = self.terms.polarity(condition);
        self.assumptions.get(&positive).map(|&holds| holds != is_negated)
    }

    /// Whether a condition holds, if the `known` conditions decide that.
    pub fn decide(&mut self, known: Conditions, condition: Term) -> Option<bool> {
        let (positive, is_negated) = self.terms.polarity(condition);
        self.always(condition).or_else(|| Some(self.conditions.get(known, positive)? != is_negated))
    }

    /// Makes a move of one function, and returns whether that was possible. The state stays true if it was not.
    pub fn make(&mut self, state: &mut State, side: usize, step: Move<'_, 'c>) -> bool {
        match step {
            Move::Run => {
                self.run(state, side);
                true
            }
            Move::Follow => self.determined_edge(state, side).map(|edge| self.enter(state, side, edge)).is_some(),
            Move::Flatten { to, tried } => {
                let start = state.cursors[side].clone();
                let has_arrived = self.flatten(state, side, to, tried).is_some();
                if !has_arrived {
                    state.cursors[side] = start;
                }
                has_arrived
            }
        }
    }

    fn run(&mut self, state: &mut State, side: usize) {
        let cursor = &state.cursors[side];
        for inst in &self.block(side, cursor).insts[cursor.position..] {
            let Some(result) = self.pure_result(state, side, inst) else { return };
            let cursor = &mut state.cursors[side];
            cursor.terms.push(result);
            (cursor.position, cursor.has_moved) = (cursor.position + 1, true);
        }
    }

    fn determined_edge(&mut self, state: &State, side: usize) -> Option<&'c Edge> {
        match self.next(state, side) {
            Next::End(Terminator::Jump(edge)) => Some(edge),
            Next::End(Terminator::Branch(condition, [taken, other])) => {
                let holds = self.decide(state.conditions, self.term(state, side, *condition))?;
                Some(if holds { taken } else { other })
            }
            // A symbol that the files do not define is none of their labels, so it takes the switch's default edge.
            Next::End(Terminator::Switch(address, _, edges)) => {
                let info = self.claim.table.info(self.key(self.term(state, side, *address))?);
                if matches!(info, KeyInfo::Constant(_) | KeyInfo::Defined) { None } else { edges.last() }
            }
            _ => None,
        }
    }

    /// Moves a function from the end of its block along one of that block's edges.
    pub(super) fn enter(&self, state: &mut State, side: usize, edge: &Edge) {
        let mut terms =
            Vec::with_capacity(edge.arguments.len() + self.claim.functions[side].blocks[edge.block].insts.len());
        terms.extend(edge.arguments.iter().map(|&argument| self.term(state, side, argument)));
        state.cursors[side] = Cursor { block: edge.block, position: 0, terms, has_moved: true };
    }

    /// Both arms of a branch run on the same state. That is sound because no arm has an effect: all that an arm can add to
    /// the state is a variable for what a location holds anyway.
    fn flatten(&mut self, state: &mut State, side: usize, to: BlockId, tried: &mut Vec<&'c Edge>) -> Option<()> {
        let mut go_along = |this: &mut Self, state: &mut State, edge: &'c Edge| {
            if tried.len() >= MAX_FLATTENED_EDGES {
                return None;
            }
            tried.push(edge);
            this.enter(state, side, edge);
            if edge.block == to { Some(()) } else { this.flatten(state, side, to, tried) }
        };
        self.run(state, side);
        let (condition, [taken, other]) = match self.next(state, side) {
            Next::End(Terminator::Jump(edge)) => return go_along(self, state, edge),
            Next::End(Terminator::Branch(condition, edges)) => (self.term(state, side, *condition), edges),
            _ => return None,
        };
        if let Some(holds) = self.always(condition) {
            return go_along(self, state, if holds { taken } else { other });
        }
        let at_branch = state.cursors[side].clone();
        go_along(self, state, taken)?;
        let if_taken = std::mem::replace(&mut state.cursors[side], at_branch);
        go_along(self, state, other)?;
        for (joined, if_taken) in state.cursors[side].terms.iter_mut().zip(if_taken.terms) {
            *joined = self.terms.operate(Opcode::Select, Type::I64, Type::I64, [condition, if_taken, *joined]);
        }
        Some(())
    }

    /// The term of an instruction's result, or nothing if the instruction is an effect.
    fn pure_result(&mut self, state: &mut State, side: usize, inst: &Inst) -> Option<Term> {
        let function: &Function = self.claim.functions[side];
        let (ty, indices, cursor) = (function.types[inst.result?], &self.indices[side], &state.cursors[side]);
        let operands = || inst.operands.iter().map(|&operand| cursor.terms[indices[operand] as usize]);
        let mut first_three = [Term::ZERO; 3];
        first_three.iter_mut().zip(operands()).for_each(|(slot, operand)| *slot = operand);
        let [first, second, third] = first_three;
        Some(match inst.op {
            Op::Constant(value) => self.terms.constant(value),
            Op::Address(name) => self.terms.symbol(self.claim.keys[side][name].index() as u32, ty),
            Op::Slot => self.terms.slot(first, ty),
            Op::Get(reg) => state.read(Location::Register(reg, ty), &mut self.terms),
            Op::Pure(opcode) => match (opcode == Opcode::Select).then(|| self.always(first)).flatten() {
                Some(true) => second,
                Some(false) => third,
                None => self.terms.operate(opcode, function.types[*inst.operands.last()?], ty, first_three),
            },
            Op::Undefined => self.terms.apply(Word::new(b"undefined"), ty, operands()),
            // A stack slot without a value is no argument, and its address has not escaped, so no callee writes a value there.
            Op::Apply(name)
                if &*name == LEFT_BY_CALLEE && (first == self.padding || is_uninitialized(&self.terms, first, ty)) =>
            {
                first
            }
            Op::Apply(name) => self.terms.apply(name, ty, operands()),
            Op::Load(access) => match self.constant_at(first, ty) {
                Some(constant) => constant,
                None if Some(access) == self.claim.plain_access => {
                    state.load(first, ty, function.pointer(), &mut self.terms)
                }
                None => return None,
            },
            Op::Store(_) | Op::Event(_) | Op::Call(_) | Op::Opaque(..) => return None,
        })
    }

    /// What a load reads from the GOT or from a constant pool. Those never change, so such a load is no effect.
    fn constant_at(&mut self, address: Term, ty: Type) -> Option<Term> {
        if !self.terms.is_fixed(address) {
            return None;
        }
        if let Node::Slot(held) = self.terms.node(address) {
            return (ty == self.claim.functions[0].pointer()).then_some(held);
        }
        let parts = self.terms.parts(address);
        let &[(base, 1)] = parts.scaled_terms() else { return None };
        let KeyInfo::Constant(bytes) = self.claim.table.info(self.key(base)?) else { return None };
        Some(self.terms.constant(ty.read(bytes, parts.constant)?))
    }
}

/// Whether every bit of a value comes from memory that the function has not written: the term is the lifter's mark for
/// such memory, perhaps shifted right and masked.
pub fn is_uninitialized(terms: &Terms, term: Term, ty: Type) -> bool {
    let whole = match terms.node(terms.unmasked(term).0) {
        Node::Operation(Opcode::LShr, _, [whole, count, _]) if terms.as_constant(count).is_some() => terms.node(whole),
        whole => whole,
    };
    let Node::Applied(function, _) = whole else { return false };
    terms.possible_ones(term) == ty.mask()
        && matches!(terms.node(function), Node::Function(name, _) if &*name == UNINITIALIZED)
}
