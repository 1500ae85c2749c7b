//! One program's place on a path, and its symbolic run up to the next point where the other must agree.

use rustc_hash::FxHashMap;

use super::keys::{Key, Keys, Meaning};
use crate::arena::{Arena, Id};
use crate::ir::lift::{PASSED, STALE};
use crate::ir::{Block, BlockId, Edge, Function, Inst, Name, Op, Place, Reg, Terminator, Value, Word};
use crate::isa::RegSet;
use crate::opcode::{Opcode, Type};
use crate::term::{Node, Term, Terms};

/// A closed function, with what the proof needs to know of its shape.
pub struct Side<'f> {
    pub function: &'f Function,
    keys: &'f Arena<Name, Key>,
    /// Each value's place among its block's values.
    places: Arena<Value, u32>,
    /// How many edges lead to each block.
    edges: Arena<BlockId, u32>,
    /// The same, if those to a block that only jumps count for its goal.
    entrances: Arena<BlockId, u32>,
    /// Where each block leads, past those that only jump.
    goals: Arena<BlockId, BlockId>,
    /// What the second function, a variant, takes to hold.
    pub assumed: FxHashMap<Term, bool>,
}

#[derive(Clone)]
pub struct Cursor {
    pub block: BlockId,
    /// The next instruction to run.
    pub position: usize,
    /// The terms of the block's values so far.
    pub terms: Vec<Term>,
    /// Whether it has just come to a block where paths join.
    pub is_at_join: bool,
    /// How often it has gone back to an earlier block since paths were last merged.
    pub laps: u8,
}

/// The registers as the processor holds them, for those that either program has read since the last call.
#[derive(Clone, Default)]
pub struct Processor {
    pub held: Vec<(Reg, Term)>,
    /// Those that the contract leaves empty on entry, until a call fills them.
    pub junk: RegSet,
    /// The values that such registers were seen to have.
    pub junk_values: Vec<(Reg, Term)>,
}

impl Processor {
    pub fn get(&mut self, reg: Reg, ty: Type, terms: &mut Terms) -> Term {
        self.held.iter().find(|held| held.0 == reg).map(|held| held.1).unwrap_or_else(|| {
            let value = terms.variable(ty.mask());
            self.held.push((reg, value));
            self.junk_values.extend(self.junk.contains(reg).then_some((reg, value)));
            value
        })
    }

    /// Whether a value is only what another register held on entry, which was nothing: it was pushed to align the stack.
    pub fn is_junk(&self, value: Term, place: Place) -> bool {
        self.junk_values.iter().any(|&(reg, junk)| junk == value && place != Place::Reg(reg))
    }
}

#[derive(Clone, Copy)]
pub enum Stop<'f> {
    Join,
    Effect(&'f Inst),
    End(&'f Terminator),
}

impl<'f> Side<'f> {
    pub fn new(function: &'f Function, keys: &'f Arena<Name, Key>) -> Self {
        let mut places = Arena::filled(0, function.types.len());
        let mut entrances = Arena::filled(0, function.blocks.len());
        for block in function.blocks.iter() {
            let values = block.params.iter().copied().chain(block.insts.iter().filter_map(|inst| inst.result));
            values.zip(0..).for_each(|(value, place)| places[value] = place);
            block.end.edges().iter().for_each(|edge| entrances[edge.block] += 1);
        }
        let edges = entrances.clone();
        // Paths that join at a mere jump are merged where it leads, which is where they join once the jump is gone.
        let mut goals: Arena<BlockId, BlockId> = function.blocks.ids().collect();
        for id in function.blocks.ids().rev() {
            if let Some(next) = forwards(&function.blocks[id])
                && (next > id || forwards(&function.blocks[next]).is_none())
            {
                goals[id] = goals[next];
                entrances[goals[id]] += std::mem::replace(&mut entrances[id], 1u32).saturating_sub(1);
            }
        }
        for block in function.blocks.iter() {
            if let Terminator::Branch(_, [taken, other]) = &block.end
                && goals[taken.block] == goals[other.block]
            {
                entrances[goals[taken.block]] -= 1;
            }
        }
        Side { function, keys, places, edges, entrances, goals, assumed: FxHashMap::default() }
    }

    pub fn key(&self, name: Name) -> Key {
        self.keys[name]
    }

    pub fn place(&self, value: Value) -> usize {
        self.places[value] as usize
    }

    pub fn term(&self, cursor: &Cursor, value: Value) -> Term {
        cursor.terms[self.place(value)]
    }

    pub fn block(&self, cursor: &Cursor) -> &'f Block {
        &self.function.blocks[cursor.block]
    }

    /// The statement that the cursor is at.
    pub fn origin(&self, cursor: &Cursor) -> u32 {
        let block = self.block(cursor);
        block.insts.get(cursor.position).map_or(block.origin, |inst| inst.origin)
    }

    pub fn edges_to(&self, id: BlockId) -> usize {
        self.edges[id] as usize
    }

    pub fn start(&self) -> Cursor {
        Cursor {
            block: Function::ENTRY,
            position: 0,
            terms: Vec::with_capacity(self.function.blocks[Function::ENTRY].insts.len()),
            is_at_join: false,
            laps: 0,
        }
    }

    pub fn follow(&self, cursor: &Cursor, edge: &Edge) -> Cursor {
        let mut terms = Vec::with_capacity(edge.arguments.len() + self.function.blocks[edge.block].insts.len());
        terms.extend(edge.arguments.iter().map(|&argument| self.term(cursor, argument)));
        Cursor {
            block: edge.block,
            position: 0,
            terms,
            is_at_join: self.entrances[edge.block] > 1,
            laps: cursor.laps.saturating_add(u8::from(edge.block <= cursor.block)),
        }
    }

    /// Whether a condition holds, if it is a constant or assumed.
    pub fn decided(&self, condition: Term, terms: &Terms) -> Option<bool> {
        terms.as_constant(condition).map(|value| value != 0).or_else(|| {
            let (condition, is_negated) = terms.polarity(condition);
            self.assumed.get(&condition).map(|&holds| holds != is_negated)
        })
    }

    /// Runs a block's pure instructions. Returns the effect that it stopped at.
    #[inline]
    pub fn run_block(
        &self,
        cursor: &mut Cursor,
        processor: &mut Processor,
        terms: &mut Terms,
        table: &Keys,
    ) -> Option<&'f Inst> {
        for inst in &self.block(cursor).insts[cursor.position..] {
            let Some(term) = self.evaluate(cursor, inst, processor, terms, table) else { return Some(inst) };
            cursor.terms.push(term);
            cursor.position += 1;
        }
        None
    }

    /// Runs pure instructions and jumps. Returns why it stopped.
    pub fn advance(&self, cursor: &mut Cursor, processor: &mut Processor, terms: &mut Terms, table: &Keys) -> Stop<'f> {
        while !cursor.is_at_join {
            if let Some(stop) = self.leave_block(cursor, processor, terms, table) {
                return stop;
            }
        }
        Stop::Join
    }

    /// Runs to the start of the next block, or else returns why it stopped.
    #[inline]
    pub fn leave_block(
        &self,
        cursor: &mut Cursor,
        processor: &mut Processor,
        terms: &mut Terms,
        table: &Keys,
    ) -> Option<Stop<'f>> {
        if let Some(effect) = self.run_block(cursor, processor, terms, table) {
            return Some(Stop::Effect(effect));
        }
        let block = self.block(cursor);
        let edge = match &block.end {
            Terminator::Jump(edge) => edge,
            Terminator::Branch(condition, edges) => match self.decided(self.term(cursor, *condition), terms) {
                Some(holds) => &edges[usize::from(!holds)],
                None if self.is_idle(cursor, edges, processor, terms, table) => &edges[0],
                None => return Some(Stop::End(&block.end)),
            },
            // What the files do not define is none of their labels.
            Terminator::Switch(value, _, edges) if matches!(symbol(terms, self.term(cursor, *value)), Some(key) if matches!(table.entries[key].meaning, Meaning::Undefined(_))) => {
                &edges[edges.len() - 1]
            }
            end => return Some(Stop::End(end)),
        };
        *cursor = self.follow(cursor, edge);
        None
    }

    /// Whether both sides of a branch come to one block with the same values, by jumps alone.
    fn is_idle(
        &self,
        cursor: &Cursor,
        edges: &[Edge; 2],
        processor: &mut Processor,
        terms: &mut Terms,
        table: &Keys,
    ) -> bool {
        let goal = self.goals[edges[0].block];
        let mut arrive = |edge| {
            let mut arm = self.follow(cursor, edge);
            while arm.block != goal {
                for inst in &self.block(&arm).insts {
                    let term = self.evaluate(&arm, inst, processor, terms, table);
                    arm.terms.push(term.expect("a block that only jumps has no effect"));
                }
                arm = self.follow(&arm, &self.block(&arm).end.edges()[0]);
            }
            arm.terms
        };
        goal == self.goals[edges[1].block] && arrive(&edges[0]) == arrive(&edges[1])
    }

    /// An instruction's term, or nothing for an effect.
    fn evaluate(
        &self,
        cursor: &Cursor,
        inst: &Inst,
        processor: &mut Processor,
        terms: &mut Terms,
        table: &Keys,
    ) -> Option<Term> {
        let types = &self.function.types;
        let ty = types[inst.result?];
        let holds_nothing = |term| processor.is_junk(term, Place::Stack(0)) || is_unset(terms, term, ty);
        Some(match inst.op {
            Op::Pure(opcode) => {
                let operands: [Term; 3] = std::array::from_fn(|index| {
                    inst.operands.get(index).map_or(Term::ZERO, |&operand| self.term(cursor, operand))
                });
                if opcode == Opcode::Select
                    && let Some(holds) = self.decided(operands[0], terms)
                {
                    return Some(operands[2 - usize::from(holds)]);
                }
                terms.operate(opcode, types[inst.operands[inst.operands.len() - 1]], ty, operands)
            }
            Op::Constant(value) => terms.constant(value),
            Op::Get(reg) => processor.get(reg, ty, terms),
            Op::Address(name) => terms.symbol(self.keys[name].index() as u32, ty),
            Op::Slot => terms.slot(self.term(cursor, inst.operands[0]), ty),
            Op::Undefined => terms.apply(
                Word::new(b"undefined"),
                ty,
                inst.operands.iter().map(|&operand| self.term(cursor, operand)),
            ),
            // A slot that holds nothing is no argument and no variable, so a callee leaves nothing in it.
            Op::Apply(function) if &*function == PASSED && holds_nothing(self.term(cursor, inst.operands[0])) => {
                self.term(cursor, inst.operands[0])
            }
            Op::Apply(function) => {
                terms.apply(function, ty, inst.operands.iter().map(|&operand| self.term(cursor, operand)))
            }
            Op::Load(_) => constant_at(self.term(cursor, inst.operands[0]), ty, self.function.pointer(), terms, table)?,
            Op::Store(_) | Op::Event(_) | Op::Call(_) | Op::Opaque(..) => return None,
        })
    }
}

/// Where a block leads, if it computes nothing.
fn forwards(block: &Block) -> Option<BlockId> {
    let Terminator::Jump(edge) = &block.end else { return None };
    block.insts.iter().all(|inst| matches!(inst.op, Op::Get(_))).then_some(edge.block)
}

/// The symbol whose address a term is.
pub fn symbol(terms: &Terms, term: Term) -> Option<Key> {
    let Node::Symbol(key) = terms.node(term) else { return None };
    Some(Key::new(key as usize))
}

/// Whether every bit of a value is one that nothing has written.
pub fn is_unset(terms: &Terms, term: Term, ty: Type) -> bool {
    let whole = match terms.node(terms.unmasked(term).0) {
        Node::Operation(Opcode::LShr, _, [whole, count, _]) if terms.as_constant(count).is_some() => terms.node(whole),
        whole => whole,
    };
    let Node::Applied(function, _) = whole else { return false };
    terms.ones(term) == ty.mask() && matches!(terms.node(function), Node::Function(name, _) if &*name == STALE)
}

/// What a load reads from the GOT or from a constant pool.
fn constant_at(address: Term, ty: Type, pointer: Type, terms: &mut Terms, table: &Keys) -> Option<Term> {
    terms.is_fixed(address).then_some(())?;
    if let Node::Slot(held) = terms.node(address) {
        return (ty == pointer).then_some(held);
    }
    let parts = terms.parts(address);
    let &[(base, 1)] = parts.scaled_terms() else { return None };
    let Meaning::Constant { bytes, .. } = &table.entries[symbol(terms, base)?].meaning else { return None };
    let read = bytes.get(usize::try_from(parts.constant).ok()?..)?.get(..ty.bytes().into())?;
    Some(terms.constant(read.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))))
}
