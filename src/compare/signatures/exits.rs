//! Reduces the places that an exit lists to those that the caller or the tail callee reads.

use super::cells::{emit_with_constant, field};
use super::common::tidied;
use crate::abi::call::{Abi, Home, Returned};
use crate::compare::ir::transform::{Builder, Transform, run};
use crate::isa::Reg;
use crate::proof::ir::{Exit, Function, Name, Op, Place, Value};
use crate::support::arena::Arena;
use crate::value::opcode::Opcode;

type Places = Vec<(Place, Value)>;

/// Removes from `places` each register that `abi` does not preserve. Returns the values that `regs` have at the exit.
fn trim(builder: &mut Builder, places: &mut Places, abi: &Abi, regs: impl Iterator<Item = Reg>) -> Vec<Value> {
    let read = |reg: Reg| {
        let listed = places.iter().find(|listed| listed.0 == Place::Reg(reg));
        listed.map_or_else(|| builder.emit(Op::Get(reg), reg.ty(abi.target.arch), &[]), |listed| listed.1)
    };
    let values = regs.map(read).collect();
    places.retain(|listed| !matches!(listed.0, Place::Reg(reg) if !abi.kept().contains(reg)));
    values
}

struct Returns<'a>(&'a Abi);

impl Transform for Returns<'_> {
    fn exit(&mut self, builder: &mut Builder, exit: Exit, _: Option<Value>, places: &mut Places) {
        match &self.0.result {
            _ if exit != Exit::Return => {}
            Returned::InMemory(hidden) => {
                let address = trim(builder, places, self.0, hidden.handed_back.into_iter());
                places.extend(hidden.handed_back.map(Place::Reg).into_iter().zip(address));
            }
            Returned::InRegisters(pieces) => {
                let homes = pieces.iter().filter_map(|piece| {
                    if let Home::Reg(reg, position) = piece.home { Some((piece, reg, position)) } else { None }
                });
                let wholes = trim(builder, places, self.0, homes.clone().map(|home| home.1));
                for ((piece, _, position), whole) in homes.zip(wholes) {
                    places.push((Place::Result(piece.offset), field(builder, whole, position, piece.ty)));
                }
            }
        }
    }
}

/// Makes each return list only the result and the preserved registers. For a result of two `i32`s in `rax`,
/// `exit return [rax = v0, rcx = v1]` becomes `exit return [result.0 = v2, result.4 = v3]`, with the halves of `v0`.
pub fn trim_returns(function: Function, abi: &Abi) -> Function {
    tidied(run(function, &mut Returns(abi)))
}

struct TailCalls<'a>(&'a Arena<Name, Option<&'a Abi>>);

impl Transform for TailCalls<'_> {
    fn exit(&mut self, builder: &mut Builder, _: Exit, target: Option<Value>, places: &mut Places) {
        let Some((&Op::Address(name), _)) = target.and_then(|target| builder.definition(target)) else { return };
        let Some((abi, arguments)) = self.0[name].and_then(|abi| Some((abi, abi.argument_registers()?))) else {
            return;
        };
        let arguments: Vec<_> = arguments.collect();
        let wholes = trim(builder, places, abi, arguments.iter().map(|argument| argument.0));
        for ((reg, bits), whole) in arguments.into_iter().zip(wholes) {
            let is_whole = bits == builder.ty(whole).mask();
            places.push((
                Place::Reg(reg),
                if is_whole { whole } else { emit_with_constant(builder, Opcode::And, whole, bits) },
            ));
        }
    }
}

/// Makes each jump to a symbol with a signature in `callees` list only the register bits that hold its arguments, and
/// the registers that it must preserve for the caller.
pub fn trim_tail_calls(function: Function, callees: &Arena<Name, Option<&Abi>>) -> Function {
    run(tidied(function), &mut TailCalls(callees))
}
