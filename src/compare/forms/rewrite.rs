//! The driver of rules that rewrite one pure operation.
//!
//! It also folds constants, computes each value once, and drops the parameters that only ever get one value. What a rule
//! builds is rewritten in turn.

use super::needless;
use super::registers::{Clock, Era};
use super::symbolic::Symbolic;
use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Transform, run};
use crate::proof::ir::{BlockId, Function, Op, Operands, Value};
use crate::support::arena::{Arena, NearMap};
use crate::support::graph::Dominators;
use crate::value::opcode::{Opcode, Type, Typing};

/// Gives a value that equals an operation with a result of this type. Its last operand fills the list.
pub type Rule = fn(&mut Rewriter, Opcode, Type, [Value; 3]) -> Option<Value>;

/// How many rules may be at work on one another's results. Beyond that an operation stays, so rewriting ends.
const MAX_DEPTH: u32 = 12;

type Computation = (Operands, Op, Type, Option<Era>);

struct Driver<'r> {
    rules: &'r [Rule],
    sole_arguments: Arena<Value, Value>,
    clock: Clock,
    dominators: Dominators<BlockId>,
    /// The latest value to be computed in each way, and its block.
    computed: NearMap<Computation, (Value, BlockId)>,
    symbolic: Symbolic,
    depth: u32,
}

pub fn rewrite(function: Function, rules: &[Rule]) -> Function {
    let mut driver = Driver {
        rules,
        sole_arguments: needless::sole_arguments(&function),
        clock: Clock::new(&function),
        dominators: function.graph().dominators(Function::ENTRY),
        computed: NearMap::default(),
        symbolic: Symbolic::default(),
        depth: 0,
    };
    needless::sweep(run(function, &mut driver))
}

/// What `find` makes of two operands in their order, or else in the other.
pub fn either_way<T>([a, b]: [Value; 2], mut find: impl FnMut(Value, Value) -> Option<T>) -> Option<T> {
    find(a, b).or_else(|| find(b, a))
}

impl Transform for Driver<'_> {
    fn enter(&mut self, block: BlockId) {
        self.clock.enter(block);
    }

    fn parameter(&mut self, _: &mut Builder, parameter: Value) -> Rewrite {
        Rewrite::Replace(self.sole_arguments[parameter])
    }

    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        self.clock.pass(old.op);
        let Some(result) = old.result else { return Rewrite::Keep };
        let ty = builder.ty(result);
        let mut rewriter = Rewriter { builder, driver: self };
        let simpler = rewriter.simpler(old.op, ty, old.operands);
        Rewrite::Replace(simpler.unwrap_or_else(|| rewriter.note(old.op, result, old.operands)))
    }
}

/// What a rule looks at values with, and builds new ones with.
pub struct Rewriter<'w, 'r> {
    builder: &'w mut Builder,
    driver: &'w mut Driver<'r>,
}

impl Rewriter<'_, '_> {
    pub fn ty(&self, value: Value) -> Type {
        self.builder.ty(value)
    }

    pub fn constant(&self, value: Value) -> Option<u64> {
        self.builder.constant(value)
    }

    /// The operation that gives a value, with its first and its last operand.
    pub fn pure(&self, value: Value) -> Option<(Opcode, [Value; 2])> {
        let (&Op::Pure(opcode), operands) = self.builder.definition(value)? else { return None };
        Some((opcode, [operands[0], operands[operands.len() - 1]]))
    }

    /// The operands of a value that is a selection.
    pub fn selection(&self, value: Value) -> Option<[Value; 3]> {
        let (Op::Pure(Opcode::Select), operands) = self.builder.definition(value)? else { return None };
        operands.try_into().ok()
    }

    /// The operands of a value that is `opcode` of something and a constant.
    pub fn with_constant(&self, opcode: Opcode, value: Value) -> Option<(Value, u64)> {
        let (_, [a, b]) = self.pure(value).filter(|found| found.0 == opcode)?;
        Some((a, self.constant(b)?))
    }

    /// The bits of a value that may be set.
    pub fn ones(&mut self, value: Value) -> u64 {
        self.driver.symbolic.ones(value, self.ty(value))
    }

    /// `a - b`, if that is always the same.
    pub fn distance(&mut self, a: Value, b: Value) -> Option<u64> {
        self.driver.symbolic.distance(a, b, self.ty(a))
    }

    /// Whether the proof knows a condition as the negation of another.
    pub fn is_negation(&mut self, condition: Value) -> bool {
        self.driver.symbolic.is_negation(condition)
    }

    pub fn number(&mut self, ty: Type, number: u64) -> Value {
        self.make(Op::Constant(number & ty.mask()), ty, &[])
    }

    pub fn operate(&mut self, opcode: Opcode, ty: Type, operands: &[Value]) -> Value {
        self.make(Op::Pure(opcode), ty, operands)
    }

    pub fn not(&mut self, a: Value) -> Value {
        self.operate(Opcode::Not, self.ty(a), &[a])
    }

    pub fn binary(&mut self, opcode: Opcode, a: Value, b: Value) -> Value {
        let ty = if matches!(opcode.typing(), Typing::Test(_)) { Type::I1 } else { self.ty(a) };
        self.operate(opcode, ty, &[a, b])
    }

    pub fn with(&mut self, opcode: Opcode, a: Value, b: u64) -> Value {
        let b = self.number(self.ty(a), b);
        self.binary(opcode, a, b)
    }

    /// Truncates, or widens with zeros.
    pub fn resize(&mut self, a: Value, ty: Type) -> Value {
        Opcode::resizing(self.ty(a), ty).map_or(a, |opcode| self.operate(opcode, ty, &[a]))
    }

    fn make(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.simpler(&op, ty, operands).unwrap_or_else(|| {
            let result = self.builder.emit(op.clone(), ty, operands);
            self.note(&op, result, operands)
        })
    }

    fn computation(&self, op: &Op, ty: Type, operands: &[Value]) -> Computation {
        (operands.iter().copied().collect(), op.clone(), ty, matches!(op, Op::Get(_)).then_some(self.driver.clock.era))
    }

    fn remember(&mut self, op: &Op, ty: Type, operands: &[Value], value: Value) {
        let (computation, found) = (self.computation(op, ty, operands), (value, self.driver.clock.block));
        *self.driver.computed.get_or_insert(operands.iter().copied().max(), computation, || found) = found;
    }

    fn note(&mut self, op: &Op, result: Value, operands: &[Value]) -> Value {
        if !op.is_effect() && *op != Op::Undefined {
            self.remember(op, self.ty(result), operands, result);
        }
        self.driver.symbolic.define(op, result, operands, |value| self.builder.ty(value));
        result
    }

    /// An earlier or a simpler value that equals the operation's result.
    fn simpler(&mut self, op: &Op, ty: Type, operands: &[Value]) -> Option<Value> {
        let earlier =
            self.driver.computed.get(operands.iter().copied().max(), &self.computation(op, ty, operands)).copied();
        let available = earlier.filter(|&(_, block)| self.driver.dominators.dominates(block, self.driver.clock.block));
        available.map(|(value, _)| value).or_else(|| {
            let simpler = self.rewritten(op, ty, operands)?;
            // A rule that descends would otherwise take each path to a shared operand anew.
            self.remember(op, ty, operands, simpler);
            Some(simpler)
        })
    }

    fn rewritten(&mut self, op: &Op, ty: Type, operands: &[Value]) -> Option<Value> {
        let last = *operands.last()?;
        let &Op::Pure(opcode) = op else {
            let (Op::Slot, &[held]) = self.builder.definition(last)? else { return None };
            return (matches!(op, Op::Load(_)) && ty == self.ty(last)).then_some(held);
        };
        if let Some(number) = self.driver.symbolic.constant(op, ty, operands, |value| self.builder.ty(value)) {
            return Some(self.number(ty, number));
        }
        let operands = std::array::from_fn(|index| operands.get(index).copied().unwrap_or(last));
        let rules = if self.driver.depth < MAX_DEPTH { self.driver.rules } else { &[] };
        self.driver.depth += 1;
        let simpler = rules.iter().find_map(|rule| rule(self, opcode, ty, operands));
        self.driver.depth -= 1;
        simpler
    }
}
