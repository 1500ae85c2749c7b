//! Makes a new function from an old one, an operation at a time.
//!
//! A [`Transform`] overrides only the hooks that it needs. [`Function::transform`] calls them in reverse postorder, so
//! a hook sees each value's definition before its uses. It then updates every use of a replaced value, drops the
//! arguments of removed parameters, and drops the blocks that are left empty or unreachable.
//!
//! This pass turns multiplications by powers of two into shifts:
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

/// A pass over a function. By default, each hook changes nothing.
#[expect(unused_variables)]
pub trait Transform {
    /// Called once, before any other hook. What it emits goes at the start of the entry block. Returns the initial
    /// values of the pass's own variables, which are then [carried](Builder::carried) along each path.
    fn start(&mut self, builder: &mut Builder) -> Vec<Value> {
        Vec::new()
    }

    /// Called at the start of each block.
    fn enter(&mut self, block: BlockId) {}

    /// Reorders the block. Returns a rank for each instruction, or an empty list to keep the order. The instructions
    /// are stably sorted by rank before the other hooks see them.
    fn ranks(&mut self, builder: &Builder, old: &[Instruction]) -> Vec<usize> {
        Vec::new()
    }

    /// Decides whether to keep, replace or remove one of the block's parameters.
    fn parameter(&mut self, builder: &mut Builder, parameter: Value) -> Rewrite {
        Rewrite::Keep
    }

    /// Called for each use of a value. Returns the value to use there instead.
    fn operand(&mut self, builder: &mut Builder, value: Value) -> Value {
        value
    }

    /// May edit the places that a call or an opaque instruction lists, before [`Transform::instruction`] sees it.
    fn places(&mut self, builder: &mut Builder, places: &mut Vec<(Place, Value)>) {}

    /// Decides whether to keep, replace or remove an instruction. What the hook emits goes before the instruction.
    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        Rewrite::Keep
    }

    /// Called for each edge that leaves the block. Must push an argument for each parameter that the pass has
    /// [added](Builder::add_parameter) to `to`. Returns where the edge is to lead.
    fn edge(&mut self, builder: &mut Builder, to: BlockId, arguments: &mut Vec<Value>) -> Route {
        Route::Keep
    }

    /// Returns the tests that replace a branch on `condition`.
    fn branch(&mut self, builder: &mut Builder, condition: Value) -> Choice {
        Choice::on(condition, Choice::Edge(true), Choice::Edge(false))
    }

    /// May edit the places that an exit lists. `target` is the target address, if the exit is a jump.
    fn exit(&mut self, builder: &mut Builder, exit: Exit, target: Option<Value>, places: &mut Vec<(Place, Value)>) {}
}

/// A view of an instruction. In [`Transform::instruction`], replaced operands are already updated.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Instruction<'i> {
    /// The operation.
    pub op: &'i Op,
    /// The operation's own operands, and then one for each of its places.
    pub operands: &'i [Value],
    /// The value that the instruction defines, if any.
    pub result: Option<Value>,
}

/// What becomes of an instruction or a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    /// Keep it.
    Keep,
    /// Remove it, and use this value instead.
    Replace(Value),
    /// Remove it. Any use that remains is a [`Fault::Removed`].
    Remove,
}

/// Where an edge leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// To its original target.
    Keep,
    /// To a copy of its target, unless [`Transform::branch`] moves the edge. No other block may use the values that the
    /// target defines.
    Copy,
    /// Merges the target into the current block, if the edge is a jump and the target has no parameters and no other
    /// incoming edge. Otherwise the same as `Keep`.
    Absorb,
}

/// A decision tree whose leaves are the two edges of the original branch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Takes the edge that the original branch took when its condition had this value.
    Edge(bool),
    /// Tests a condition, and goes on with the first subtree if it is true, or else with the second.
    On(Value, Box<[Choice; 2]>),
}

impl Choice {
    /// `if condition { then } else { otherwise }`
    pub fn on(condition: Value, then: Choice, otherwise: Choice) -> Choice {
        Choice::On(condition, Box::new([then, otherwise]))
    }
}

/// Lets a hook inspect the new function, and append instructions to the current block.
pub struct Builder {
    function: Function,
    definitions: Arena<Value, Option<(Op, Operands)>>,
    /// The replacement of each value: the value itself if it is kept, and `None` if it is removed.
    replacements: Arena<Value, Option<Value>>,
    carried: Vec<Value>,
    /// For each block, the parameters that the pass has added.
    added: Arena<BlockId, Vec<Value>>,
    /// The edges whose route is not `Keep`, each as its source block, its index among that block's edges, and its
    /// target.
    routes: Vec<(Route, (BlockId, usize, BlockId))>,
    /// The new instructions of the current block.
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

    /// The operation and the operands that define a value. `None` for a block parameter.
    pub fn definition(&self, value: Value) -> Option<(&Op, &[Value])> {
        self.definitions[value].as_ref().map(|(op, operands)| (op, &operands[..]))
    }

    /// Returns the value as a number, if a constant instruction defines it.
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

    /// Truncates or zero-extends a value to `ty`.
    pub fn resize(&mut self, value: Value, ty: Type) -> Value {
        Opcode::resizing(self.ty(value), ty).map_or(value, |opcode| self.emit(Op::Pure(opcode), ty, &[value]))
    }

    /// Adds an instruction without a result.
    pub fn effect(&mut self, op: Op, operands: &[Value]) {
        self.push(Inst { op, result: None, operands: operands.iter().copied().collect(), origin: self.origin });
    }

    /// The current values of the variables that [`Transform::start`] returned. Each variable must keep its type, and
    /// becomes a parameter of every block but the entry.
    pub fn carried(&mut self) -> &mut [Value] {
        &mut self.carried
    }

    /// Appends a parameter to a block. [`Transform::edge`] must then push an argument on each edge to that block.
    pub fn add_parameter(&mut self, block: BlockId, ty: Type) -> Value {
        let parameter = self.fresh(ty);
        self.added[block].push(parameter);
        parameter
    }

    fn fresh(&mut self, ty: Type) -> Value {
        let value = self.function.types.push(ty);
        self.definitions.push(None);
        self.replacements.push(Some(value));
        value
    }

    fn push(&mut self, mut inst: Inst) {
        // A pass may emit operands that it found in the old function, and that have been replaced since.
        inst.operands.iter_mut().for_each(|operand| *operand = self.replacement(*operand).unwrap_or(*operand));
        if let Some(result) = inst.result {
            self.definitions[result] = Some((inst.op.clone(), inst.operands.clone()));
        }
        self.insts.push(inst);
    }

    /// Records `rewrite` for a value. Returns whether the instruction or the parameter is kept.
    fn record_rewrite(&mut self, value: Option<Value>, rewrite: Rewrite) -> bool {
        let replacement = match rewrite {
            Rewrite::Replace(other) if self.replacement(other) != value || value.is_none() => self.replacement(other),
            Rewrite::Remove => None,
            Rewrite::Keep | Rewrite::Replace(_) => return true,
        };
        value.into_iter().for_each(|value| self.replacements[value] = replacement);
        false
    }

    /// The final replacement of a value, or `None` if it was removed. Replacements form chains, since a parameter may
    /// be replaced by a later parameter that is then replaced in turn.
    fn replacement(&self, mut value: Value) -> Option<Value> {
        while self.replacements[value]? != value {
            value = self.replacements[value]?;
        }
        Some(value)
    }

    /// Updates each of `values` to its replacement, and then calls [`Transform::operand`] on it. A removed value is
    /// left as it is, since using it is a fault only if the user is kept.
    fn update_operands(&mut self, pass: &mut dyn Transform, values: &mut [Value]) {
        for value in values {
            *value = self.replacement(*value).map_or(*value, |replacement| pass.operand(self, replacement));
        }
    }

    /// Rewrites a block. Its edges keep all their arguments for now, since the pass has not yet seen every target's
    /// parameters.
    fn block(&mut self, pass: &mut dyn Transform, id: BlockId) {
        pass.enter(id);
        let mut block = std::mem::take(&mut self.function.blocks[id]);
        self.origin = block.insts.first().map_or(block.origin, |inst| inst.origin);
        for &param in &block.params {
            let rewrite = pass.parameter(self, param);
            self.record_rewrite(Some(param), rewrite);
        }
        if id != Function::ENTRY {
            self.carried = (0..self.carried.len()).map(|index| self.fresh(self.ty(self.carried[index]))).collect();
            block.params.extend(&self.carried);
        }
        let ranks = pass.ranks(self, &block.insts.iter().map(view).collect::<Vec<_>>());
        if !ranks.is_empty() {
            let mut ranked: Vec<_> = block.insts.drain(..).enumerate().collect();
            ranked.sort_by_key(|&(index, _)| ranks.get(index));
            block.insts.extend(ranked.into_iter().map(|(_, inst)| inst));
        }
        for mut inst in block.insts.drain(..) {
            self.origin = inst.origin;
            self.update_operands(pass, &mut inst.operands);
            if let Op::Call(places) | Op::Opaque(_, places) = &mut inst.op {
                edit_places(places, &mut inst.operands, |_, bound| pass.places(self, bound));
            }
            let rewrite = pass.instruction(self, view(&inst));
            if self.record_rewrite(inst.result, rewrite) {
                self.push(inst);
            }
        }
        self.origin = block.origin;
        let (operands, edges) = block.end.parts_mut();
        self.update_operands(pass, operands);
        for (index, edge) in edges.iter_mut().enumerate() {
            let mut arguments = edge.arguments.to_vec();
            self.update_operands(pass, &mut arguments);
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
            block.end = self.build_terminator(choice, edges);
        }
        // Reuse the block's allocation, so that the blocks stay in order in memory however many passes run.
        block.insts.append(&mut self.insts);
        self.function.blocks[id] = block;
    }

    /// Builds the terminator for a decision tree, with a new block for each nested test.
    fn build_terminator(&mut self, choice: Choice, edges: &[Edge; 2]) -> Terminator {
        match choice {
            Choice::Edge(holds) => Terminator::Jump(edges[usize::from(!holds)].clone()),
            Choice::On(condition, choices) => {
                let edges = choices.map(|choice| match self.build_terminator(choice, edges) {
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

fn view(inst: &Inst) -> Instruction<'_> {
    Instruction { op: &inst.op, operands: &inst.operands, result: inst.result }
}

/// Calls `edit` with an operation's own operands and its `(place, value)` pairs, and writes the edited pairs back.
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
    /// A use of a removed value, or a missing argument, is always an error. Debug builds [check](Function::check) the
    /// other rules too.
    pub fn transform(self, pass: &mut dyn Transform) -> Result<Function, IllFormed> {
        let order = self.reverse_postorder();
        let mut builder = Builder {
            definitions: Arena::filled(None, self.types.len()),
            replacements: self.types.ids().map(Some).collect(),
            added: Arena::filled(Vec::new(), self.blocks.len()),
            carried: Vec::new(),
            routes: Vec::new(),
            origin: self.blocks[Function::ENTRY].origin,
            function: self,
            insts: Vec::new(),
        };
        builder.carried = pass.start(&mut builder);
        order.into_iter().for_each(|id| builder.block(pass, id));
        let Builder { mut function, replacements, added, routes, .. } = builder;
        function.blocks.iter_mut().zip(added).for_each(|(block, added)| block.params.extend(added));
        let fits = |edge: &Edge| edge.arguments.len() == function.blocks[edge.block].params.len();
        function.require(Fault::ArgumentCount, |block| block.end.edges().iter().all(fits))?;
        function.retain_params(|param| replacements[param] == Some(param));
        function.require(Fault::Removed, |block| block.uses().all(|value| replacements[value].is_some()))?;
        let edges = |route| routes.iter().filter(move |it| it.0 == route).map(|it| it.1);
        function.copy_blocks(edges(Route::Copy));
        function.absorb_blocks(edges(Route::Absorb).map(|(.., to)| to));
        function.drop_empty_blocks();
        if cfg!(debug_assertions) {
            function.check()?;
        }
        Ok(function)
    }

    /// Reports `fault` for the first reachable block for which `holds` is false.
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
