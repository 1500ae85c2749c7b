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

use super::{Fault, IllFormed};
use crate::proof::ir::{
    Block, BlockId, Edge, Exit, Function, Inst, Name, Op, Operands, Place, Terminator, Value, split_bound,
};
use crate::support::arena::{Arena, Id};
use crate::value::opcode::{Opcode, Type};

/// A pass. Each hook keeps what it is shown, unless it is overridden.
#[expect(unused_variables)]
pub trait Transform {
    /// Is called first, and what it emits opens the function. Gives the first values of the pass's own variables, which
    /// are then [carried](Builder::carried) along each path.
    fn start(&mut self, builder: &mut Builder) -> Vec<Value> {
        Vec::new()
    }

    /// Is called at the start of each block.
    fn enter(&mut self, block: BlockId) {}

    /// Gives each of the block's instructions a rank, or none of them. They are then shown, and kept, by rising rank.
    fn ranks(&mut self, builder: &Builder, old: &[Instruction]) -> Vec<usize> {
        Vec::new()
    }

    /// Says what becomes of one of the block's parameters.
    fn parameter(&mut self, builder: &mut Builder, parameter: Value) -> Rewrite {
        Rewrite::Keep
    }

    /// Says what to use in the place of a value, at one of its uses.
    fn operand(&mut self, builder: &mut Builder, value: Value) -> Value {
        value
    }

    /// May change what a call or an opaque instruction lists, before it is shown as an instruction.
    fn places(&mut self, builder: &mut Builder, places: &mut Vec<(Place, Value)>) {}

    /// Says what becomes of an instruction. What the hook emits comes before it, or in its place.
    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        Rewrite::Keep
    }

    /// Is shown each edge that leaves the block, and pushes an argument for each parameter that the pass has added.
    fn edge(&mut self, builder: &mut Builder, to: BlockId, arguments: &mut Vec<Value>) -> Route {
        Route::Keep
    }

    /// Says how a branch is to choose its edge.
    fn branch(&mut self, builder: &mut Builder, condition: Value) -> Choice {
        Choice::on(condition, Choice::Edge(true), Choice::Edge(false))
    }

    /// May change what an exit lists. `target` is a jump's address.
    fn exit(&mut self, builder: &mut Builder, exit: Exit, target: Option<Value>, places: &mut Vec<(Place, Value)>) {}
}

/// An instruction. For [`Transform::instruction`], its operands are patched already.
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

/// Where an edge leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// To its block.
    Keep,
    /// To a copy of its block, unless [`Transform::branch`] moves the edge. No other block may use that one's values.
    Copy,
    /// Nowhere, if it is a jump and the only way to a block without parameters: the two blocks become one.
    Absorb,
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
    /// For each block, the parameters that the pass has added.
    added: Arena<BlockId, Vec<Value>>,
    /// Each edge that is not to be kept: the block that it leaves, its number there, and the block that it leads to.
    routes: Vec<(Route, (BlockId, usize, BlockId))>,
    insts: Vec<Inst>,
    origin: u32,
}

impl Builder {
    /// A value's type.
    pub fn ty(&self, value: Value) -> Type {
        self.function.types[value]
    }

    /// The type of an address.
    pub fn pointer(&self) -> Type {
        self.function.pointer()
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

    /// Truncates a value, or widens it with zeros.
    pub fn resize(&mut self, value: Value, ty: Type) -> Value {
        Opcode::resizing(self.ty(value), ty).map_or(value, |opcode| self.emit(Op::Pure(opcode), ty, &[value]))
    }

    /// Adds an instruction without a result.
    pub fn effect(&mut self, op: Op, operands: &[Value]) {
        self.push(Inst { op, result: None, operands: operands.iter().copied().collect(), origin: self.origin });
    }

    /// What the pass's variables hold here. Each keeps its type, and is a parameter of every block but the first.
    pub fn carried(&mut self) -> &mut [Value] {
        &mut self.carried
    }

    /// Gives a block a last parameter. Each [edge](Transform::edge) to it must then get an argument.
    pub fn add_parameter(&mut self, block: BlockId, ty: Type) -> Value {
        let parameter = self.fresh(ty);
        self.added[block].push(parameter);
        parameter
    }

    fn fresh(&mut self, ty: Type) -> Value {
        let value = self.function.types.push(ty);
        self.definitions.push(None);
        self.successors.push(Some(value));
        value
    }

    fn push(&mut self, mut inst: Inst) {
        // A pass may build on what it found in the old function.
        inst.operands.iter_mut().for_each(|operand| *operand = self.successor(*operand).unwrap_or(*operand));
        if let Some(result) = inst.result {
            self.definitions[result] = Some((inst.op.clone(), inst.operands.clone()));
        }
        self.insts.push(inst);
    }

    /// Notes what becomes of a value, and returns whether it stays.
    fn settle(&mut self, value: Option<Value>, rewrite: Rewrite) -> bool {
        let successor = match rewrite {
            Rewrite::Replace(other) if self.successor(other) != value || value.is_none() => self.successor(other),
            Rewrite::Remove => None,
            Rewrite::Keep | Rewrite::Replace(_) => return true,
        };
        value.into_iter().for_each(|value| self.successors[value] = successor);
        false
    }

    /// A parameter may be replaced by a later one, which is then replaced in turn.
    fn successor(&self, mut value: Value) -> Option<Value> {
        while self.successors[value]? != value {
            value = self.successors[value]?;
        }
        Some(value)
    }

    /// A removed value is left as it is: that is a fault only if its user stays.
    fn patch(&mut self, pass: &mut dyn Transform, values: &mut [Value]) {
        for value in values {
            *value = self.successor(*value).map_or(*value, |successor| pass.operand(self, successor));
        }
    }

    /// Rewrites a block. Its edges keep all arguments for now, as not all of their parameters have been seen yet.
    fn block(&mut self, pass: &mut dyn Transform, id: BlockId) {
        pass.enter(id);
        let mut block = std::mem::take(&mut self.function.blocks[id]);
        self.origin = block.insts.first().map_or(block.origin, |inst| inst.origin);
        for &param in &block.params {
            let rewrite = pass.parameter(self, param);
            self.settle(Some(param), rewrite);
        }
        if id != Function::ENTRY {
            self.carried = (0..self.carried.len()).map(|index| self.fresh(self.ty(self.carried[index]))).collect();
            block.params.extend(&self.carried);
        }
        let ranks = pass.ranks(self, &block.insts.iter().map(shown).collect::<Vec<_>>());
        if !ranks.is_empty() {
            let mut ranked: Vec<_> = block.insts.drain(..).enumerate().collect();
            ranked.sort_by_key(|&(index, _)| ranks.get(index));
            block.insts.extend(ranked.into_iter().map(|(_, inst)| inst));
        }
        for mut inst in block.insts.drain(..) {
            self.origin = inst.origin;
            self.patch(pass, &mut inst.operands);
            if let Op::Call(places) | Op::Opaque(_, places) = &mut inst.op {
                edit_places(places, &mut inst.operands, |_, bound| pass.places(self, bound));
            }
            let rewrite = pass.instruction(self, shown(&inst));
            if self.settle(inst.result, rewrite) {
                self.push(inst);
            }
        }
        self.origin = block.origin;
        let (operands, edges) = block.end.parts_mut();
        self.patch(pass, operands);
        for (index, edge) in edges.iter_mut().enumerate() {
            let mut arguments = edge.arguments.to_vec();
            self.patch(pass, &mut arguments);
            arguments.extend(&self.carried);
            let route = pass.edge(self, edge.block, &mut arguments);
            self.routes.extend((route != Route::Keep).then_some((route, (id, index, edge.block))));
            edge.arguments = arguments.into_iter().collect();
        }
        if let Terminator::Exit { exit, places, operands, .. } = &mut block.end {
            edit_places(places, operands, |own, bound| pass.exit(self, *exit, own.first().copied(), bound));
        }
        if let Terminator::Branch(condition, edges) = &block.end {
            let choice = pass.branch(self, *condition);
            block.end = self.decide(choice, edges);
        }
        // It keeps its memory, so that the blocks stay in order there however many passes run.
        block.insts.append(&mut self.insts);
        self.function.blocks[id] = block;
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

fn shown(inst: &Inst) -> Instruction<'_> {
    Instruction { op: &inst.op, operands: &inst.operands, result: inst.result }
}

fn edit_places(
    places: &mut Vec<Place>,
    operands: &mut Operands,
    edit: impl FnOnce(&[Value], &mut Vec<(Place, Value)>),
) {
    let (own, values) = split_bound(operands, places);
    let mut bound = places.drain(..).zip(values.iter().copied()).collect();
    edit(own, &mut bound);
    places.extend(bound.iter().map(|&(place, _)| place));
    *operands = own.iter().copied().chain(bound.iter().map(|&(_, value)| value)).collect();
}

impl Function {
    /// Runs a pass over a [well-formed](Function::check) function.
    ///
    /// A use of a removed value, or a missing argument, is always an error. Debug builds [check](Function::check) the other rules too.
    pub fn transform(self, pass: &mut dyn Transform) -> Result<Function, IllFormed> {
        let order = self.reverse_postorder();
        let mut builder = Builder {
            definitions: Arena::filled(None, self.types.len()),
            successors: self.types.ids().map(Some).collect(),
            added: Arena::filled(Vec::new(), self.blocks.len()),
            carried: Vec::new(),
            routes: Vec::new(),
            origin: self.blocks[Function::ENTRY].origin,
            function: self,
            insts: Vec::new(),
        };
        builder.carried = pass.start(&mut builder);
        order.into_iter().for_each(|id| builder.block(pass, id));
        let Builder { mut function, successors, added, routes, .. } = builder;
        function.blocks.iter_mut().zip(added).for_each(|(block, added)| block.params.extend(added));
        let fits = |edge: &Edge| edge.arguments.len() == function.blocks[edge.block].params.len();
        function.require(Fault::ArgumentCount, |block| block.end.edges().iter().all(fits))?;
        function.retain_params(|param| successors[param] == Some(param));
        function.require(Fault::Removed, |block| block.uses().all(|value| successors[value].is_some()))?;
        let edges = |route| routes.iter().filter(move |it| it.0 == route).map(|it| it.1);
        function.copy_blocks(edges(Route::Copy));
        function.absorb_blocks(edges(Route::Absorb).map(|(.., to)| to));
        function.drop_idle_blocks();
        if cfg!(debug_assertions) {
            function.check()?;
        }
        Ok(function)
    }

    fn require(&self, fault: Fault, holds: impl Fn(&Block) -> bool) -> Result<(), IllFormed> {
        if self.blocks.iter().all(&holds) {
            return Ok(());
        }
        let broken = self.reverse_postorder().into_iter().find(|&id| !holds(&self.blocks[id]));
        broken.map_or(Ok(()), |id| Err(IllFormed { fault, block: id.index() }))
    }
}

/// Runs one of the library's own passes.
pub(crate) fn run(function: Function, pass: &mut dyn Transform) -> Function {
    function.transform(pass).expect("these passes keep a function well formed")
}
