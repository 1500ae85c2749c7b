//! Finds all uses of a base address, and of the values that are derived from it.

use super::common::require;
use crate::abi::refusal::Refusal;
use crate::compare::forms::symbolic::ValueTerms;
use crate::isa::{Access, Reg};
use crate::proof::ir::{BlockId, Function, Op, Terminator, Value};
use crate::support::arena::Arena;
use crate::support::graph::Graph;
use crate::value::opcode::Type;

/// A load or a store at a constant offset from the base address.
#[derive(Clone, Copy)]
pub struct FixedAccess {
    pub block: BlockId,
    pub address: Value,
    pub offset: i64,
    pub ty: Type,
    /// The loaded value, or `None` for a store.
    pub result: Option<Value>,
    pub access: Access,
}

impl FixedAccess {
    pub fn span(&self) -> std::ops::Range<i64> {
        self.offset..self.offset.saturating_add(self.ty.bytes().into())
    }
}

pub struct Pointer<'f> {
    function: &'f Function,
    base: Option<Value>,
    symbolic: ValueTerms,
    /// Whether each value may depend on the base address.
    is_derived: Arena<Value, bool>,
}

/// The value that holds a register's contents on entry, if the entry block reads it before any call or opaque
/// instruction.
pub fn on_entry(function: &Function, reg: Reg) -> Option<Value> {
    let insts = function.blocks[Function::ENTRY].insts.iter();
    insts.take_while(|inst| !matches!(inst.op, Op::Call(_) | Op::Opaque(..))).find(|it| it.op == Op::Get(reg))?.result
}

impl<'f> Pointer<'f> {
    /// Finds the values that are derived from `base`. `None` means that the function never reads the address.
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
        Pointer { function, base, symbolic: ValueTerms::of(function), is_derived }
    }

    /// The offset of `value` from the base address, if it is constant.
    pub fn offset(&mut self, value: Value) -> Option<i64> {
        let ty = self.function.pointer();
        self.symbolic.distance(value, self.base?, ty).map(|distance| ty.signed(distance))
    }

    /// All loads and stores whose address is derived from the base. Fails if one has no constant offset.
    pub fn accesses(&mut self) -> Result<Vec<FixedAccess>, Refusal> {
        let (function, mut accesses) = (self.function, Vec::new());
        for (block, inst) in function.blocks.entries().flat_map(|(id, it)| it.insts.iter().map(move |it| (id, it))) {
            let (Op::Load(access) | Op::Store(access)) = inst.op else { continue };
            let (address, ty) = (inst.operands[0], function.types[inst.result.unwrap_or_else(|| inst.operands[1])]);
            if self.is_derived[address] {
                let offset = self.offset(address).ok_or(Refusal::UnknownOffset)?;
                accesses.push(FixedAccess { block, address, offset, ty, result: inst.result, access });
            }
        }
        Ok(accesses)
    }

    /// Fails if a derived value is stored, branched on, or passed to a call, an event or an opaque instruction. It may
    /// be the address of an access, and an exit may list it.
    pub fn check_does_not_escape(&self) -> Result<(), Refusal> {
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
