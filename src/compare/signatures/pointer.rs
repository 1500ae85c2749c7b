//! Follows an address through a function, to all that is done with it.

use super::common::require;
use crate::abi::refusal::Refusal;
use crate::compare::forms::symbolic::Symbolic;
use crate::isa::{Access, Reg};
use crate::proof::ir::{BlockId, Function, Op, Terminator, Value};
use crate::support::arena::Arena;
use crate::support::graph::Graph;
use crate::value::opcode::Type;

/// A load or a store at a fixed distance from the address.
#[derive(Clone, Copy)]
pub struct Reach {
    pub block: BlockId,
    pub address: Value,
    pub offset: i64,
    pub ty: Type,
    /// What it gives, if it is a load.
    pub result: Option<Value>,
    pub access: Access,
}

impl Reach {
    pub fn span(&self) -> std::ops::Range<i64> {
        self.offset..self.offset.saturating_add(self.ty.bytes().into())
    }
}

pub struct Pointer<'f> {
    function: &'f Function,
    base: Option<Value>,
    symbolic: Symbolic,
    /// Whether each value may depend on the address.
    is_derived: Arena<Value, bool>,
}

/// What a register holds on entry, if the first block reads it before any call.
pub fn on_entry(function: &Function, reg: Reg) -> Option<Value> {
    let insts = function.blocks[Function::ENTRY].insts.iter();
    insts.take_while(|inst| !matches!(inst.op, Op::Call(_) | Op::Opaque(..))).find(|it| it.op == Op::Get(reg))?.result
}

impl<'f> Pointer<'f> {
    /// Without a `base`, the function does nothing with the address.
    pub fn new(function: &'f Function, base: Option<Value>) -> Self {
        let mut users = Arena::<Value, Vec<Value>>::filled(Vec::new(), function.types.len());
        for block in function.blocks.iter() {
            for inst in block.insts.iter().filter(|inst| !inst.op.is_effect()) {
                inst.operands.iter().for_each(|&operand| users[operand].extend(inst.result));
            }
            for edge in block.end.edges() {
                let pairs = edge.arguments.iter().zip(&function.blocks[edge.block].params);
                pairs.for_each(|(&argument, &parameter)| users[argument].push(parameter));
            }
        }
        let mut is_derived = Arena::filled(false, users.len());
        let derived = Graph::new(users.len(), |value, all| all.extend(&users[value])).postorder(base);
        derived.into_iter().for_each(|value| is_derived[value] = true);
        Pointer { function, base, symbolic: Symbolic::of(function), is_derived }
    }

    /// How far a value is from the address, if that is always the same.
    pub fn offset(&mut self, value: Value) -> Option<i64> {
        let ty = self.function.pointer();
        self.symbolic.distance(value, self.base?, ty).map(|distance| ty.signed(distance))
    }

    /// Every access whose address depends on it.
    pub fn accesses(&mut self) -> Result<Vec<Reach>, Refusal> {
        let (function, mut accesses) = (self.function, Vec::new());
        for (block, inst) in function.blocks.entries().flat_map(|(id, it)| it.insts.iter().map(move |it| (id, it))) {
            let (Op::Load(access) | Op::Store(access)) = inst.op else { continue };
            let (address, ty) = (inst.operands[0], function.types[inst.result.unwrap_or_else(|| inst.operands[1])]);
            if self.is_derived[address] {
                let offset = self.offset(address).ok_or(Refusal::UnknownOffset)?;
                accesses.push(Reach { block, address, offset, ty, result: inst.result, access });
            }
        }
        Ok(accesses)
    }

    /// Refuses any use but as the address of an access, or in what an exit lists.
    pub fn check_is_contained(&self) -> Result<(), Refusal> {
        let check = |values: &[Value], refusal| require(!values.iter().any(|&it| self.is_derived[it]), refusal);
        for block in self.function.blocks.iter() {
            for inst in &block.insts {
                match inst.op {
                    Op::Store(_) => check(&inst.operands[1..], Refusal::Escapes)?,
                    Op::Event(_) | Op::Call(_) | Op::Opaque(..) => check(&inst.operands, Refusal::PassedOn)?,
                    _ => {}
                }
            }
            if let Terminator::Branch(..) | Terminator::Switch(..) = block.end {
                check(block.end.operands(), Refusal::Escapes)?;
            }
        }
        Ok(())
    }
}
