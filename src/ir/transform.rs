//! Makes a new function from an old one, an operation at a time.
//!
//! A [`Transform`] overrides only the hooks that it cares about. [`Function::transform`] calls them in an order in which
//! each value's definition comes before its uses. It patches every use of a replaced value, drops the arguments of a
//! parameter that is gone, and drops the blocks that are left empty or out of reach.
//!
//! This pass makes shifts of multiplications by powers of two:
//!
//! ```
//! use stencilopt::ir::transform::{Builder, Instruction, Rewrite, Transform};
//! use stencilopt::ir::{Function, Op, Opcode};
//!
//! struct Shifts;
//!
//! impl Transform for Shifts {
//!     fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
//!         let (Op::Pure(Opcode::Mul), &[value, factor]) = (old.op, old.operands) else { return Rewrite::Keep };
//!         let Some(factor) = builder.constant(factor).filter(|it| it.is_power_of_two()) else { return Rewrite::Keep };
//!         let ty = builder.ty(value);
//!         let count = builder.emit(Op::Constant(factor.ilog2().into()), ty, &[]);
//!         Rewrite::Replace(builder.emit(Op::Pure(Opcode::Shl), ty, &[value, count]))
//!     }
//! }
//!
//! let text = "\
//! function @scale x86_64 {
//! b0:
//!     v0: i64 = get r14
//!     v1: i64 = mul v0, 8
//!     exit continue [r14 = v1]
//! }
//! ";
//! let function = text.parse::<Function>()?.transform(&mut Shifts)?;
//! assert_eq!(function.to_string(), text.replace("mul v0, 8", "shl v0, 3"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::{Block, BlockId, Edge, Exit, Fault, Function, IllFormed, Inst, Name, Op, Operands, Place, Terminator};
use super::{Type, Value, split_bound};
use crate::arena::{Arena, Id};

/// A pass. Each hook keeps what it is shown, unless it is overridden.
#[expect(unused_variables)]
pub trait Transform {
    /// Gives the first values of the pass's own variables, which are then [carried](Builder::carried) along each path.
    fn start(&mut self, builder: &mut Builder) -> Vec<Value> {
        Vec::new()
    }

    /// Is called at the start of each block.
    fn enter(&mut self, block: BlockId) {}

    /// Says what becomes of one of the block's parameters.
    fn parameter(&mut self, builder: &mut Builder, parameter: Value) -> Rewrite {
        Rewrite::Keep
    }

    /// Says what to use in the place of a value, at one of its uses.
    fn operand(&mut self, builder: &mut Builder, value: Value) -> Value {
        value
    }

    /// Says what becomes of an instruction. What the hook emits comes before it, or in its place.
    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        Rewrite::Keep
    }

    /// Says how a branch is to choose its edge.
    fn branch(&mut self, builder: &mut Builder, condition: Value) -> Choice {
        Choice::on(condition, Choice::Edge(true), Choice::Edge(false))
    }

    /// May change what an exit lists. `target` is a jump's address.
    fn exit(&mut self, builder: &mut Builder, exit: Exit, target: Option<Value>, places: &mut Vec<(Place, Value)>) {}
}

/// An instruction, with its operands already patched.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Instruction<'i> {
    /// What it does.
    pub op: &'i Op,
    /// The operation's own operands, and then one for each of its places.
    pub operands: &'i [Value],
    /// The value that it defines.
    pub result: Option<Value>,
}

/// What becomes of an instruction or a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    /// It stays.
    Keep,
    /// It goes, and its uses get this value.
    Replace(Value),
    /// It goes, and a use of it is a [`Fault::Removed`].
    Remove,
}

/// A tree of tests that ends in the edges of a branch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The edge for a condition that holds, or the other.
    Edge(bool),
    /// The first choice if the value holds, and else the second.
    On(Value, Box<[Choice; 2]>),
}

impl Choice {
    /// `if condition { then } else { otherwise }`
    pub fn on(condition: Value, then: Choice, otherwise: Choice) -> Choice {
        Choice::On(condition, Box::new([then, otherwise]))
    }
}

/// Looks into the new function, and adds to the block that is being written.
pub struct Builder {
    function: Function,
    definitions: Arena<Value, Option<(Op, Operands)>>,
    /// What each value's uses get, unless it was removed.
    successors: Arena<Value, Option<Value>>,
    carried: Vec<Value>,
    insts: Vec<Inst>,
    origin: u32,
}

impl Builder {
    /// A value's type.
    pub fn ty(&self, value: Value) -> Type {
        self.function.types[value]
    }

    /// The text of a symbol or of an opaque instruction.
    pub fn name(&self, name: Name) -> &str {
        &self.function.names[name]
    }

    /// The operation and the operands that give a value, unless it is a parameter.
    pub fn definition(&self, value: Value) -> Option<(&Op, &[Value])> {
        self.definitions[value].as_ref().map(|(op, operands)| (op, &operands[..]))
    }

    /// The number that a value is, if it is a constant.
    pub fn constant(&self, value: Value) -> Option<u64> {
        let (&Op::Constant(number), _) = self.definition(value)? else { return None };
        Some(number)
    }

    /// Adds an instruction with a result of type `ty`.
    pub fn emit(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        let result = self.fresh(ty);
        self.push(Inst { op, result: Some(result), operands: operands.iter().copied().collect(), origin: self.origin });
        result
    }

    /// Adds an instruction without a result.
    pub fn effect(&mut self, op: Op, operands: &[Value]) {
        self.push(Inst { op, result: None, operands: operands.iter().copied().collect(), origin: self.origin });
    }

    /// What the pass's variables hold here. Each keeps its type, and is a parameter of every block but the first.
    pub fn carried(&mut self) -> &mut [Value] {
        &mut self.carried
    }

    fn fresh(&mut self, ty: Type) -> Value {
        let value = self.function.types.push(ty);
        self.definitions.push(None);
        self.successors.push(Some(value));
        value
    }

    fn push(&mut self, inst: Inst) {
        if let Some(result) = inst.result {
            self.definitions[result] = Some((inst.op.clone(), inst.operands.clone()));
        }
        self.insts.push(inst);
    }

    /// Notes what becomes of a value, and returns whether it stays.
    fn settle(&mut self, value: Option<Value>, rewrite: Rewrite) -> bool {
        let successor = match rewrite {
            Rewrite::Replace(other) if Some(other) != value => self.successors[other],
            Rewrite::Remove => None,
            Rewrite::Keep | Rewrite::Replace(_) => return true,
        };
        value.into_iter().for_each(|value| self.successors[value] = successor);
        false
    }

    fn patch(&mut self, pass: &mut dyn Transform, values: &mut [Value]) -> Result<(), Fault> {
        for value in values {
            let successor = self.successors[*value].ok_or(Fault::Removed)?;
            *value = pass.operand(self, successor);
        }
        Ok(())
    }

    /// Rewrites a block, but for its edges' arguments: not all of their parameters have been seen yet.
    fn block(&mut self, pass: &mut dyn Transform, id: BlockId) -> Result<(), Fault> {
        pass.enter(id);
        let empty = Block { params: Vec::new(), insts: Vec::new(), end: Terminator::Unreachable, origin: 0 };
        let mut block = std::mem::replace(&mut self.function.blocks[id], empty);
        self.origin = block.insts.first().map_or(block.origin, |inst| inst.origin);
        for &param in &block.params {
            let rewrite = pass.parameter(self, param);
            self.settle(Some(param), rewrite);
        }
        if id == Function::ENTRY {
            self.carried = pass.start(self);
        } else {
            self.carried = (0..self.carried.len()).map(|index| self.fresh(self.ty(self.carried[index]))).collect();
            block.params.extend(&self.carried);
        }
        for mut inst in block.insts {
            self.origin = inst.origin;
            self.patch(pass, &mut inst.operands)?;
            let rewrite =
                pass.instruction(self, Instruction { op: &inst.op, operands: &inst.operands, result: inst.result });
            if self.settle(inst.result, rewrite) {
                self.push(inst);
            }
        }
        self.origin = block.origin;
        let (operands, edges) = block.end.parts_mut();
        self.patch(pass, operands)?;
        // A removed argument is a fault only if its parameter stays.
        edges.iter_mut().flat_map(|edge| edge.arguments.chunks_mut(1)).for_each(|one| _ = self.patch(pass, one));
        edges.iter_mut().for_each(|edge| self.carried.iter().for_each(|&value| edge.arguments.push(value)));
        if let Terminator::Exit { exit, places, operands, .. } = &mut block.end {
            let (own, values) = split_bound(operands, places);
            let (target, mut bound) = (own.first().copied(), places.drain(..).zip(values.to_vec()).collect());
            pass.exit(self, *exit, target, &mut bound);
            places.extend(bound.iter().map(|&(place, _)| place));
            *operands = target.into_iter().chain(bound.iter().map(|&(_, value)| value)).collect();
        }
        if let Terminator::Branch(condition, edges) = &block.end {
            let choice = pass.branch(self, *condition);
            block.end = self.decide(choice, edges);
        }
        self.function.blocks[id] = Block { insts: std::mem::take(&mut self.insts), ..block };
        Ok(())
    }

    fn decide(&mut self, choice: Choice, edges: &[Edge; 2]) -> Terminator {
        match choice {
            Choice::Edge(holds) => Terminator::Jump(edges[usize::from(!holds)].clone()),
            Choice::On(condition, choices) => {
                let edges = choices.map(|choice| match self.decide(choice, edges) {
                    Terminator::Jump(edge) => edge,
                    end => {
                        let block = Block { params: Vec::new(), insts: Vec::new(), end, origin: self.origin };
                        Edge { block: self.function.blocks.push(block), arguments: Operands::default() }
                    }
                });
                Terminator::Branch(condition, edges)
            }
        }
    }
}

impl Function {
    /// Runs a pass over a [well-formed](Function::check) function.
    ///
    /// A use of a removed value is always an error. Debug builds [check](Function::check) the other rules too.
    pub fn transform(self, pass: &mut dyn Transform) -> Result<Function, IllFormed> {
        let order = self.reverse_postorder();
        let mut builder = Builder {
            definitions: Arena::filled(None, self.types.len()),
            successors: self.types.ids().map(Some).collect(),
            function: self,
            carried: Vec::new(),
            insts: Vec::new(),
            origin: 0,
        };
        for id in order {
            builder.block(pass, id).map_err(|fault| IllFormed { fault, block: id.index() })?;
        }
        let Builder { mut function, successors, .. } = builder;
        function.retain_params(|param| successors[param] == Some(param));
        for id in function.reverse_postorder() {
            if function.blocks[id].end.uses().any(|value| successors[value].is_none()) {
                return Err(IllFormed { fault: Fault::Removed, block: id.index() });
            }
        }
        function.drop_idle_blocks();
        if cfg!(debug_assertions) {
            function.check()?;
        }
        Ok(function)
    }
}
