//! The rules that make IR well formed.

use std::fmt;

use rustc_hash::FxHashSet;

use crate::proof::ir::{Block, BlockId, Exit, Function, Inst, Op, Place, Terminator, Value, split_bound};
use crate::support::arena::{Arena, Id};
use crate::value::opcode::{Type, Typing};

/// A broken rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The first block has parameters, or an edge leads to it.
    EntryIsReentered,
    /// A value is defined twice.
    Redefined,
    /// A value is used where some path has not defined it.
    NotDominated,
    /// An operation has too few or too many operands.
    OperandCount,
    /// An operand has the wrong type.
    OperandType,
    /// An operation lacks a result, has one that it should not, or has one of the wrong type.
    ResultType,
    /// An edge gives too few or too many arguments for its block's parameters.
    ArgumentCount,
    /// An edge's argument has another type than its parameter.
    ArgumentType,
    /// A call or an exit lists one place twice.
    PlaceRepeated,
    /// A switch lists one label twice.
    LabelRepeated,
    /// A pass removed a value that is still used.
    Removed,
}

/// A function that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllFormed {
    /// The rule.
    pub fault: Fault,
    /// The number of the block that breaks it.
    pub block: usize,
}

impl fmt::Display for IllFormed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rule = match self.fault {
            Fault::EntryIsReentered => "the first block may have no parameters and no predecessors",
            Fault::Redefined => "a value is defined twice",
            Fault::NotDominated => "a value is used where some path has not defined it",
            Fault::OperandCount => "an operation has the wrong number of operands",
            Fault::OperandType => "an operand has the wrong type",
            Fault::ResultType => "an operation's result is missing, needless or of the wrong type",
            Fault::ArgumentCount => "an edge has the wrong number of arguments",
            Fault::ArgumentType => "an edge's argument has the wrong type",
            Fault::PlaceRepeated => "a place is listed twice",
            Fault::LabelRepeated => "a switch lists a label twice",
            Fault::Removed => "a value that a pass removed is still used",
        };
        write!(f, "b{}: {rule}", self.block)
    }
}

impl std::error::Error for IllFormed {}

fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

fn are_distinct<T: Eq + std::hash::Hash>(items: &[T]) -> bool {
    items.iter().collect::<FxHashSet<_>>().len() == items.len()
}

impl Function {
    /// Checks that the function is well formed, as the interpreter and the passes assume.
    pub fn check(&self) -> Result<(), IllFormed> {
        let within = |block: BlockId| move |fault| IllFormed { fault, block: block.index() };
        // For each value: its defining block, and the index of the first instruction there that may use it.
        let mut definitions = Arena::<Value, Option<(BlockId, usize)>>::filled(None, self.types.len());
        for (id, block) in self.blocks.entries() {
            let results = block.insts.iter().enumerate().filter_map(|(index, inst)| Some((inst.result?, index + 1)));
            for (value, position) in block.params.iter().map(|&param| (param, 0)).chain(results) {
                require(definitions[value].replace((id, position)).is_none(), Fault::Redefined).map_err(within(id))?;
            }
        }
        let dominators = self.graph().dominators(Function::ENTRY);
        for (id, block) in self.blocks.entries() {
            let by_insts = block
                .insts
                .iter()
                .enumerate()
                .flat_map(|(index, inst)| inst.operands.iter().map(move |&value| (value, index)));
            let mut uses = by_insts.chain(block.end.uses().map(|value| (value, block.insts.len())));
            let is_defined = |(value, at): (Value, usize)| {
                definitions[value].is_some_and(
                    |(home, position)| if home == id { position <= at } else { dominators.dominates(home, id) },
                )
            };
            require(uses.all(is_defined), Fault::NotDominated)
                .and(require(id != Function::ENTRY || block.params.is_empty(), Fault::EntryIsReentered))
                .and_then(|()| block.insts.iter().try_for_each(|inst| self.check_inst(inst)))
                .and_then(|()| self.check_end(block))
                .map_err(within(id))?;
        }
        Ok(())
    }

    /// Checks the number of operands and their types. `None` in `types` allows any type.
    fn check_operands(&self, operands: &[Value], types: &[Option<Type>]) -> Result<(), Fault> {
        require(operands.len() == types.len(), Fault::OperandCount)?;
        require(
            operands.iter().zip(types).all(|(&operand, ty)| ty.is_none_or(|ty| self.types[operand] == ty)),
            Fault::OperandType,
        )
    }

    /// Checks the operands that are bound to `places`, and returns the operation's own operands.
    fn check_places<'v>(&self, operands: &'v [Value], places: &[Place]) -> Result<&'v [Value], Fault> {
        let (own, bound) = split_bound(operands, places);
        let types: Vec<_> = places
            .iter()
            .map(|place| if let Place::Reg(reg) = place { Some(reg.ty(self.arch)) } else { None })
            .collect();
        self.check_operands(bound, &types).and(require(are_distinct(places), Fault::PlaceRepeated)).map(|()| own)
    }

    fn check_inst(&self, inst: &Inst) -> Result<(), Fault> {
        let operands = self.check_places(&inst.operands, inst.op.places())?;
        let (result, pointer) = (inst.result.map(|result| self.types[result]), Some(self.pointer()));
        let first = operands.first().map(|&operand| self.types[operand]);
        let (types, is_result_right) = match inst.op {
            Op::Constant(value) => (vec![], result.is_some_and(|ty| value <= ty.mask())),
            Op::Address(_) => (vec![], result == pointer),
            Op::Slot => (vec![pointer], result == pointer),
            Op::Get(reg) => (vec![], result == Some(reg.ty(self.arch))),
            Op::Undefined | Op::Apply(_) => (vec![None; operands.len()], result.is_some()),
            Op::Load(_) => (vec![pointer], result > Some(Type::I1)),
            Op::Store(_) => {
                (vec![pointer, operands.get(1).map(|&value| self.types[value].max(Type::I8))], result.is_none())
            }
            Op::Event(_) => (vec![None; operands.len()], result.is_none()),
            Op::Call(_) => (vec![pointer], result.is_none()),
            Op::Opaque(..) => (vec![pointer; operands.len()], result.is_none()),
            Op::Pure(opcode) => match opcode.typing() {
                Typing::Same(count) => (vec![first; count], result == first),
                Typing::Test(count) => (vec![first; count], result == Some(Type::I1)),
                Typing::Select => (vec![Some(Type::I1), result, result], result.is_some()),
                Typing::Widen => (vec![None], result > first),
                Typing::Narrow => (vec![None], result.is_some() && result < first),
            },
        };
        self.check_operands(operands, &types).and(require(is_result_right, Fault::ResultType))
    }

    fn check_end(&self, block: &Block) -> Result<(), Fault> {
        for edge in block.end.edges() {
            let params = &self.blocks[edge.block].params;
            require(edge.block != Function::ENTRY, Fault::EntryIsReentered)?;
            require(edge.arguments.len() == params.len(), Fault::ArgumentCount)?;
            require(
                edge.arguments.iter().zip(params).all(|(&argument, &param)| self.types[argument] == self.types[param]),
                Fault::ArgumentType,
            )?;
        }
        let pointer = [Some(self.pointer())];
        match &block.end {
            Terminator::Branch(condition, _) => self.check_operands(&[*condition], &[Some(Type::I1)]),
            Terminator::Switch(value, labels, _) => {
                self.check_operands(&[*value], &pointer).and(require(are_distinct(labels), Fault::LabelRepeated))
            }
            Terminator::Exit { exit, places, operands, .. } => {
                self.check_operands(self.check_places(operands, places)?, &pointer[..usize::from(*exit == Exit::Jump)])
            }
            Terminator::Jump(_) | Terminator::Unreachable => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The parser refuses this, so the other rules' tests, which start from text, cannot show it.
    #[test]
    fn a_value_is_defined_once() {
        let mut function: Function = "function @f x86_64 {\nb0:\nv0: i64 = get rax\nexit return\n}".parse().unwrap();
        let insts = &mut function.blocks[Function::ENTRY].insts;
        insts.push(insts[0].clone());
        assert_eq!(function.check(), Err(IllFormed { fault: Fault::Redefined, block: 0 }));
    }
}
