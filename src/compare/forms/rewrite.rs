//! Applies peephole rules, each of which rewrites one pure operation.
//!
//! The driver also folds constants, eliminates common subexpressions, and removes the parameters that only ever get one
//! value. The operations that a rule builds are rewritten in turn.

use super::needless;
use super::registers::{Clock, Era};
use super::symbolic::ValueTerms;
use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Transform, run};
use crate::proof::ir::{BlockId, Function, Op, Operands, Value};
use crate::support::arena::{Arena, NearMap};
use crate::support::dominators::Dominators;
use crate::value::opcode::{Opcode, Type, Typing};

/// Takes an operation's opcode, result type and operands. Returns an equal value, or `None` if the rule does not apply.
/// If there are fewer than three operands, the last is repeated.
pub type IrRewriteRule = fn(&mut Rewriter, Opcode, Type, [Value; 3]) -> Option<Value>;

/// How deeply rules may nest, each rewriting what another builds. Deeper operations are kept, so rewriting terminates.
const MAX_DEPTH: u32 = 12;

/// The key for common subexpressions. Only a `get` has an era, since calls change its result.
type Computation = (Operands, Op, Type, Option<Era>);

struct Driver<'r> {
    rules: &'r [IrRewriteRule],
    sole_arguments: Arena<Value, Value>,
    clock: Clock,
    dominators: Dominators<BlockId>,
    /// For each computation, the latest value that holds its result, and the block from which that value is available.
    computed: NearMap<Computation, (Value, BlockId)>,
    symbolic: ValueTerms,
    depth: u32,
}

/// Rewrites each pure operation by the first of `rules` that applies, and then removes dead code.
pub fn rewrite(function: Function, rules: &[IrRewriteRule]) -> Function {
    let mut driver = Driver {
        rules,
        sole_arguments: needless::sole_arguments(&function),
        clock: Clock::new(&function),
        dominators: function.graph().dominators(Function::ENTRY),
        computed: NearMap::default(),
        symbolic: ValueTerms::default(),
        depth: 0,
    };
    needless::sweep(run(function, &mut driver))
}

/// Returns `find(a, b)`, or else `find(b, a)`. This matches the operands of a commutative operation.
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
        self.clock.advance(old.op);
        let Some(result) = old.result else { return Rewrite::Keep };
        let ty = builder.ty(result);
        let mut rewriter = Rewriter { builder, driver: self };
        let simpler = rewriter.simpler(old.op, ty, old.operands);
        Rewrite::Replace(simpler.unwrap_or_else(|| rewriter.record(old.op, result, old.operands)))
    }
}

/// Lets a rule inspect values and build new ones.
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

    /// The opcode and the first and last operands of the pure operation that defines `value`, if one does.
    pub fn pure(&self, value: Value) -> Option<(Opcode, [Value; 2])> {
        let (&Op::Pure(opcode), operands) = self.builder.definition(value)? else { return None };
        Some((opcode, [operands[0], operands[operands.len() - 1]]))
    }

    /// The condition and the two arms, if a `select` defines `value`.
    pub fn selection(&self, value: Value) -> Option<[Value; 3]> {
        let (Op::Pure(Opcode::Select), operands) = self.builder.definition(value)? else { return None };
        operands.try_into().ok()
    }

    /// Returns `(a, constant)` if `value` is defined as `opcode a, constant`.
    pub fn with_constant(&self, opcode: Opcode, value: Value) -> Option<(Value, u64)> {
        let (_, [a, b]) = self.pure(value).filter(|found| found.0 == opcode)?;
        Some((a, self.constant(b)?))
    }

    /// The bits of a value that may be set.
    pub fn possible_ones(&mut self, value: Value) -> u64 {
        self.driver.symbolic.possible_ones(value, self.ty(value))
    }

    /// `a - b`, if that is always the same.
    pub fn distance(&mut self, a: Value, b: Value) -> Option<u64> {
        self.driver.symbolic.distance(a, b, self.ty(a))
    }

    /// Whether a condition's term, as the proof would build it, is the negation of another term.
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

    /// Builds `opcode a, b` with a constant `b`.
    pub fn with(&mut self, opcode: Opcode, a: Value, b: u64) -> Value {
        let b = self.number(self.ty(a), b);
        self.binary(opcode, a, b)
    }

    /// Truncates or zero-extends a value to `ty`.
    pub fn resize(&mut self, a: Value, ty: Type) -> Value {
        Opcode::resizing(self.ty(a), ty).map_or(a, |opcode| self.operate(opcode, ty, &[a]))
    }

    /// Returns a value for an operation, which is emitted only if there is no earlier or simpler equivalent.
    fn make(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.simpler(&op, ty, operands).unwrap_or_else(|| {
            let result = self.builder.emit(op.clone(), ty, operands);
            self.record(&op, result, operands)
        })
    }

    fn computation(&self, op: &Op, ty: Type, operands: &[Value]) -> Computation {
        (operands.iter().copied().collect(), op.clone(), ty, matches!(op, Op::Get(_)).then_some(self.driver.clock.era))
    }

    fn remember(&mut self, op: &Op, ty: Type, operands: &[Value], value: Value) {
        let (computation, found) = (self.computation(op, ty, operands), (value, self.driver.clock.block));
        *self.driver.computed.get_or_insert(operands.iter().copied().max(), computation, || found) = found;
    }

    /// Records an instruction that is kept, so that later ones can reuse its result and know its term. Returns
    /// `result`.
    fn record(&mut self, op: &Op, result: Value, operands: &[Value]) -> Value {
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
            // Without this, a rule that recurses into operands would visit a shared operand once for each path to it.
            self.remember(op, ty, operands, simpler);
            Some(simpler)
        })
    }

    /// Folds a constant or a load from a GOT slot, or else tries the rules. `None` if nothing applies.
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
