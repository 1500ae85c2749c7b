//! A [`Machine`] whose operations append IR instructions. Running an instruction's meaning on it lifts that instruction.

use rustc_hash::FxHashMap;

use super::plan::Plan;
use crate::asm::{Expr, SymbolId};
use crate::isa::{self, Access, Address, Machine, Reg, RegSet};
use crate::proof::ir::{Function, Inst, Name, Op, Operands, Place, Value};
use crate::stencil::frame::Touch;
use crate::stencil::{self, Linker, Stencil};
use crate::support::arena::{Arena, Id};
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type};

pub(super) struct Lifter<'p> {
    pub stencil: &'p Stencil,
    pub plan: Plan<'p>,
    pub function: Function,
    pub symbols: Arena<Name, Option<SymbolId>>,
    names: FxHashMap<Option<SymbolId>, Name>,
    /// The block that is being written.
    pub params: Vec<Value>,
    pub insts: Vec<Inst>,
    pub origin: u32,
    values: [Value; Reg::COUNT],
    /// The registers that have a value in `values`.
    pub held: RegSet,
    /// Those of `held` whose value may differ from the machine's own register, so that a call or an exit must list it.
    pub written: RegSet,
    /// The flags that are live after the current instruction.
    pub wanted: RegSet,
    /// An empty buffer, kept to save an allocation for each block.
    pub scratch: Vec<RegSet>,
    /// Each slot's value, unless the slot holds whatever was on the stack.
    pub slots: Vec<Option<Value>>,
    /// How the block's remaining loads, stores and calls touch the frame, in their order.
    pub touches: &'p [(u32, Touch)],
}

pub(super) fn value(value: isa::Value) -> Value {
    Value::new(value.id as usize)
}

impl<'p> Lifter<'p> {
    pub fn new(stencil: &'p Stencil, plan: Plan<'p>) -> Self {
        let mut function = Function::new(stencil.name.clone(), stencil.target().arch);
        function.types =
            Arena::with_capacity(6 * stencil.blocks.iter().map(|block| block.insts.len() + 1).sum::<usize>());
        Lifter {
            stencil,
            plan,
            function,
            symbols: Arena::default(),
            names: FxHashMap::default(),
            params: Vec::new(),
            insts: Vec::new(),
            origin: stencil.origin.index() as u32,
            values: [Value::default(); Reg::COUNT],
            held: RegSet::EMPTY,
            written: RegSet::EMPTY,
            wanted: RegSet::EMPTY,
            scratch: Vec::new(),
            slots: vec![None; plan.frame.map_or(0, |(_, slots)| slots.count())],
            touches: &[],
        }
    }

    pub fn fresh(&mut self, ty: Type) -> Value {
        self.function.types.push(ty)
    }

    /// Starts a block whose parameters are `first`, `regs`, and the slots that exist at the start of `source`.
    pub fn start(&mut self, first: Option<Value>, regs: RegSet, source: Option<stencil::BlockId>, origin: u32) {
        (self.held, self.written, self.origin) = (regs, regs, origin);
        self.params.extend(first);
        for reg in regs {
            self.values[reg.index()] = self.fresh(reg.ty(self.function.arch));
            self.params.push(self.values[reg.index()]);
        }
        self.start_slots(source);
    }

    pub fn emit(&mut self, op: Op, ty: Type, operands: impl IntoIterator<Item = Value>) -> Value {
        let result = self.fresh(ty);
        self.insts.push(Inst {
            op,
            result: Some(result),
            operands: operands.into_iter().collect(),
            origin: self.origin,
        });
        result
    }

    pub fn effect(&mut self, op: Op, operands: Operands) {
        self.insts.push(Inst { op, result: None, operands, origin: self.origin });
    }

    pub fn read(&mut self, reg: Reg) -> Value {
        if !self.held.contains(reg) {
            self.held.insert(reg);
            self.values[reg.index()] = self.emit(Op::Get(reg), reg.ty(self.function.arch), []);
        }
        self.values[reg.index()]
    }

    /// The IR's name for a symbol. `None` stands for the GOT.
    pub fn name(&mut self, symbol: Option<SymbolId>) -> Name {
        *self.names.entry(symbol).or_insert_with(|| {
            self.symbols.push(symbol);
            let linkage = &self.stencil.linkage;
            let text = |symbol: SymbolId| {
                if linkage[symbol].is_local { &linkage[symbol].name } else { linkage.c_name(symbol) }
            };
            self.function
                .names
                .push(String::from_utf8_lossy(symbol.map_or(b"_GLOBAL_OFFSET_TABLE_", text)).into_owned())
        })
    }

    /// Adds the written registers among `regs` to an operation's operands, and returns their places.
    pub fn bind(&mut self, regs: RegSet, operands: &mut Operands) -> Vec<Place> {
        let regs = regs & self.written;
        regs.into_iter().for_each(|reg| operands.push(self.read(reg)));
        regs.into_iter().map(Place::Reg).collect()
    }

    pub fn code_address(&mut self, target: Expr) -> Value {
        let pointer = self.function.pointer();
        let plain = Expr { reloc: Default::default(), ..target };
        value((self as &mut dyn Machine).expr(pointer, pointer, plain).expect("any plain expression has a value"))
    }

    pub fn handle(&self, value: Value) -> isa::Value {
        isa::Value { id: value.index() as u32, ty: self.function.types[value] }
    }

    fn make(&mut self, op: Op, ty: Type, operands: &[isa::Value]) -> isa::Value {
        isa::Value { id: self.emit(op, ty, operands.iter().copied().map(value)).index() as u32, ty }
    }
}

impl Linker for Lifter<'_> {
    fn symbol(&mut self, ty: Type, symbol: Option<SymbolId>) -> isa::Value {
        let name = self.name(symbol);
        self.make(Op::Address(name), ty, &[])
    }

    fn slot(&mut self, held: isa::Value) -> isa::Value {
        self.make(Op::Slot, held.ty, &[held])
    }
}

impl Machine for Lifter<'_> {
    fn get(&mut self, reg: Reg) -> isa::Value {
        let value = self.read(reg);
        self.handle(value)
    }

    fn set(&mut self, reg: Reg, new: isa::Value) {
        self.values[reg.index()] = value(new);
        self.held.insert(reg);
        self.written.insert(reg);
        if reg == Reg::stack_pointer(self.function.arch) {
            self.follow_stack_pointer();
        }
    }

    fn wants(&self, flag: Reg) -> bool {
        self.wanted.contains(flag)
    }

    fn constant(&mut self, ty: Type, number: u64) -> isa::Value {
        self.make(Op::Constant(number), ty, &[])
    }

    fn address(&mut self, ty: Type, address: Address) -> isa::Value {
        self.stencil.linkage.denote(self, ty, address)
    }

    fn operate(&mut self, opcode: Opcode, ty: Type, operands: &[isa::Value]) -> isa::Value {
        self.make(Op::Pure(opcode), ty, operands)
    }

    fn apply(&mut self, function: Word, ty: Type, operands: &[isa::Value]) -> isa::Value {
        self.make(Op::Apply(function), ty, operands)
    }

    fn undefined(&mut self, ty: Type, cause: u64, operands: &[isa::Value]) -> isa::Value {
        let cause = self.constant(Type::I64, cause);
        self.make(Op::Undefined, ty, &[&[cause], operands].concat())
    }

    fn load(&mut self, ty: Type, address: isa::Value, access: Access) -> isa::Value {
        match self.next_touch() {
            Touch::Slot { depth, .. } => self.load_slots(depth, ty),
            _ => self.make(Op::Load(access), ty, &[address]),
        }
    }

    fn store(&mut self, address: isa::Value, stored: isa::Value, access: Access) {
        match self.next_touch() {
            Touch::Slot { depth, .. } => self.store_slots(depth, stored),
            _ => self.effect(Op::Store(access), [address, stored].into_iter().map(value).collect()),
        }
    }

    fn event(&mut self, name: Word, operands: &[isa::Value]) {
        self.effect(Op::Event(name), operands.iter().copied().map(value).collect());
    }
}
