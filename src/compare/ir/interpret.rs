//! Runs IR on concrete values.

use crate::isa::{Access, Reg};
use crate::proof::ir::{Exit, Function, Op, Place, Terminator, Value, split_bound};
use crate::support::arena::Arena;
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

/// The processor, the memory and the linker that a function runs against.
///
/// A value is `None` if the processor's manual leaves it undefined, or if it is computed from an undefined value.
pub trait Environment {
    /// The value of a register.
    fn get(&mut self, reg: Reg) -> Option<u64>;
    /// Writes a value to a register or a stack slot, just before the call, opaque instruction or exit that lists it.
    fn set(&mut self, place: Place, value: Option<u64>);
    /// The value of a symbol.
    fn address(&mut self, symbol: &str) -> u64;
    /// The address of a GOT slot that holds `value`.
    fn slot(&mut self, value: u64) -> u64;
    /// Reads memory.
    fn load(&mut self, address: u64, ty: Type, access: Access) -> Option<u64>;
    /// Writes memory.
    fn store(&mut self, address: u64, ty: Type, value: Option<u64>, access: Access);
    /// Computes an unknown function.
    fn apply(&mut self, function: Word, ty: Type, operands: &[u64]) -> Option<u64>;
    /// Handles an event, such as a fence.
    fn event(&mut self, name: Word, operands: &[u64]);
    /// Runs the function at an address.
    fn call(&mut self, callee: u64);
    /// Runs an opaque instruction, given the addresses of its symbols.
    fn opaque(&mut self, text: &str, addresses: &[u64]);
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The run reached an exit. The number is the target address, if the exit is a jump.
    Exit(Exit, Option<u64>),
    /// The run reached `unreachable`, or a branch or an effect needed a value that was undefined.
    Undefined,
    /// The run had not ended after the given number of blocks.
    OutOfFuel,
}

impl Function {
    /// Runs a [well-formed](Function::check) function through at most `fuel` blocks.
    pub fn interpret(&self, environment: &mut dyn Environment, fuel: usize) -> Outcome {
        self.run(environment, fuel).map_or(Outcome::Undefined, |(outcome, _)| outcome)
    }

    /// Like [`Function::interpret`], but also returns the terminator where the run stopped. `None` stands for
    /// [`Outcome::Undefined`].
    pub(crate) fn run(&self, environment: &mut dyn Environment, fuel: usize) -> Option<(Outcome, &Terminator)> {
        let mut values = Arena::<Value, Option<u64>>::filled(None, self.types.len());
        let mut block = &self.blocks[Function::ENTRY];
        // Writes the listed places to the environment. Returns the operation's own operands if all are defined.
        let prepare = |environment: &mut dyn Environment,
                       values: &Arena<Value, Option<u64>>,
                       operands: &[Value],
                       places: &[Place]| {
            let (own, bound) = split_bound(operands, places);
            places.iter().zip(bound).for_each(|(&place, &value)| environment.set(place, values[value]));
            own.iter().map(|&value| values[value]).collect::<Option<Vec<u64>>>()
        };
        for _ in 0..fuel {
            for inst in &block.insts {
                let operands = prepare(environment, &values, &inst.operands, inst.op.places());
                let ty = inst.result.or(inst.operands.last().copied()).map_or(Type::I1, |value| self.types[value]);
                let mut result = None;
                match inst.op {
                    Op::Constant(value) => result = Some(value),
                    Op::Address(name) => result = Some(environment.address(&self.names[name])),
                    Op::Slot => result = operands.map(|held| environment.slot(held[0])),
                    Op::Undefined => {}
                    Op::Pure(Opcode::Select) => {
                        result = values[inst.operands[0]].and_then(|holds| values[inst.operands[2 - holds as usize]])
                    }
                    Op::Pure(opcode) => {
                        let operand = self.types[inst.operands[inst.operands.len() - 1]];
                        result = operands.map(|all| {
                            opcode.evaluate(
                                operand,
                                ty,
                                std::array::from_fn(|index| all.get(index).copied().unwrap_or(0)),
                            )
                        });
                    }
                    Op::Apply(function) => {
                        result = operands.and_then(|operands| environment.apply(function, ty, &operands))
                    }
                    Op::Get(reg) => result = environment.get(reg),
                    Op::Load(access) => result = environment.load(operands?[0], ty, access),
                    Op::Store(access) => {
                        environment.store(values[inst.operands[0]]?, ty, values[inst.operands[1]], access)
                    }
                    Op::Event(name) => environment.event(name, &operands?),
                    Op::Call(_) => environment.call(operands?[0]),
                    Op::Opaque(text, _) => environment.opaque(&self.names[text], &operands?),
                }
                inst.result.into_iter().for_each(|value| values[value] = result.map(|result| result & ty.mask()));
            }
            let edge = match &block.end {
                Terminator::Jump(edge) => edge,
                Terminator::Branch(condition, edges) => &edges[1 - values[*condition]? as usize],
                Terminator::Switch(value, labels, edges) => {
                    let address = values[*value]?;
                    &edges[labels
                        .iter()
                        .position(|&label| environment.address(&self.names[label]) == address)
                        .unwrap_or(labels.len())]
                }
                Terminator::Exit { exit, places, operands, .. } => {
                    return Some((
                        Outcome::Exit(*exit, prepare(environment, &values, operands, places)?.pop()),
                        &block.end,
                    ));
                }
                Terminator::Unreachable => return None,
            };
            block = &self.blocks[edge.block];
            let arguments: Vec<_> = edge.arguments.iter().map(|&argument| values[argument]).collect();
            block.params.iter().zip(arguments).for_each(|(&param, argument)| values[param] = argument);
        }
        Some((Outcome::OutOfFuel, &block.end))
    }
}
