//! The interface that instruction semantics are written against.
//!
//! An instruction's semantics is a function that calls a [`Machine`]. Different machines record what is read and
//! written, build IR, or build terms, so they all agree by construction. The semantics may look at a [`Value`]'s type,
//! but never at its contents.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::{Reg, RegSet};
use crate::Arch;
use crate::asm::{Expr, Reloc, SymbolId};
use crate::support::word::Word;
use crate::value::opcode::{Opcode, Type, Typing};

/// A handle that only the machine which made it understands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub id: u32,
    pub ty: Type,
}

/// An address that the linker or the patcher fills in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    Of(SymbolId),
    /// The GOT slot that holds the symbol's address.
    SlotOf(SymbolId),
    /// The start of the GOT.
    Got,
    /// The value of the formula with this number.
    Formula(u32),
}

/// How a load or a store is ordered against other threads' accesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// No ordering is guaranteed.
    Plain,
    /// Locked, acquiring or releasing.
    Atomic,
}

pub trait Machine {
    fn get(&mut self, reg: Reg) -> Value;
    fn set(&mut self, reg: Reg, value: Value);
    /// Whether the flag may be live after the instruction. If not, the semantics need not set it.
    fn wants(&self, flag: Reg) -> bool;
    /// A constant. `value` must have no bits set beyond the width of `ty`.
    fn constant(&mut self, ty: Type, value: u64) -> Value;
    fn address(&mut self, ty: Type, address: Address) -> Value;
    fn operate(&mut self, opcode: Opcode, ty: Type, operands: &[Value]) -> Value;
    /// Applies an uninterpreted function: all that is known is that equal operands give equal results. Operands are
    /// compared as numbers, ignoring their types, so where an operand's width affects the result, the name `function`
    /// must include that width.
    fn apply(&mut self, function: Word, ty: Type, operands: &[Value]) -> Value;
    /// A value that the processor's manual leaves undefined. `cause` identifies the operation, and which of its results
    /// this is.
    fn undefined(&mut self, ty: Type, cause: u64, operands: &[Value]) -> Value;
    fn load(&mut self, ty: Type, address: Value, access: Access) -> Value;
    fn store(&mut self, address: Value, value: Value, access: Access);
    /// An effect that must keep its order but changes no register and no memory, such as a fence.
    fn event(&mut self, name: Word, operands: &[Value]);
}

impl dyn Machine + '_ {
    pub fn number(&mut self, ty: Type, value: i64) -> Value {
        self.constant(ty, value as u64 & ty.mask())
    }

    pub fn unary(&mut self, opcode: Opcode, a: Value) -> Value {
        self.infer(opcode, &[a])
    }

    pub fn binary(&mut self, opcode: Opcode, a: Value, b: Value) -> Value {
        self.infer(opcode, &[a, b])
    }

    /// Applies a binary operation to `a` and the constant `b`.
    pub fn with(&mut self, opcode: Opcode, a: Value, b: i64) -> Value {
        if b == 0 && matches!(opcode, Opcode::Add | Opcode::Shl | Opcode::LShr | Opcode::AShr) {
            return a;
        }
        let b = self.number(a.ty, b);
        self.infer(opcode, &[a, b])
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.operate(Opcode::Select, then.ty, &[condition, then, otherwise])
    }

    fn infer(&mut self, opcode: Opcode, operands: &[Value]) -> Value {
        let ty = if matches!(opcode.typing(), Typing::Test(_)) { Type::I1 } else { operands[0].ty };
        self.operate(opcode, ty, operands)
    }

    pub fn negate(&mut self, a: Value) -> Value {
        let zero = self.constant(a.ty, 0);
        self.binary(Opcode::Sub, zero, a)
    }

    /// Truncates, or extends with zeros.
    pub fn resize(&mut self, a: Value, ty: Type) -> Value {
        self.extend(a, ty, false)
    }

    pub fn extend(&mut self, a: Value, ty: Type, signed: bool) -> Value {
        match a.ty.cmp(&ty) {
            std::cmp::Ordering::Equal => a,
            std::cmp::Ordering::Greater => self.operate(Opcode::Truncate, ty, &[a]),
            std::cmp::Ordering::Less => {
                self.operate(if signed { Opcode::SignExtend } else { Opcode::ZeroExtend }, ty, &[a])
            }
        }
    }

    /// The value of type `ty` that starts at bit `position` of `whole`.
    pub fn extract(&mut self, whole: Value, position: u32, ty: Type) -> Value {
        let shifted = self.with(Opcode::LShr, whole, position.into());
        self.resize(shifted, ty)
    }

    /// `whole`, with `part` in place of its bits from `position` on.
    pub fn insert(&mut self, whole: Value, position: u32, part: Value) -> Value {
        if part.ty == whole.ty {
            return part;
        }
        let wide = self.resize(part, whole.ty);
        let placed = self.with(Opcode::Shl, wide, position.into());
        self.blend(whole, part.ty.mask() << position, placed)
    }

    /// `whole`, with its bits under `mask` replaced by `placed`, which must have no bits set outside `mask`.
    pub fn blend(&mut self, whole: Value, mask: u64, placed: Value) -> Value {
        let kept = self.with(Opcode::And, whole, !mask as i64);
        self.binary(Opcode::Or, kept, placed)
    }

    /// Computes and sets a flag, unless [`Machine::wants`] says that the flag is dead.
    pub fn flag(&mut self, flag: Reg, value: impl FnOnce(&mut Self) -> Value) {
        if self.wants(flag) {
            let value = value(self);
            self.set(flag, value);
        }
    }

    pub fn sign_and_zero(&mut self, result: Value) {
        self.flag(Reg::ZERO, |m| m.with(Opcode::Eq, result, 0));
        self.flag(Reg::SIGN, |m| m.with(Opcode::SLt, result, 0));
    }

    pub fn clear_flags(&mut self, flags: &[Reg]) {
        flags.iter().for_each(|&flag| self.flag(flag, |m| m.constant(Type::I1, 0)));
    }

    /// A result that the manual leaves undefined, of the operation that `cause` identifies. `operands` must not be
    /// empty: the first operand's type tells the operation's widths apart.
    pub fn undefined_result(&mut self, ty: Type, cause: impl Hash, operands: &[Value]) -> Value {
        let cause = FxBuildHasher.hash_one((cause, operands[0].ty));
        self.undefined(ty, cause, operands)
    }

    pub fn undefine_flags(&mut self, flags: &[Reg], cause: impl Hash, operands: &[Value]) {
        flags.iter().for_each(|&flag| self.flag(flag, |m| m.undefined_result(Type::I1, (&cause, flag), operands)));
    }

    /// Returns `a + b + carry`. If `sets_flags`, also sets the carry and overflow flags.
    pub fn add_with_carry(&mut self, a: Value, b: Value, carry: Value, sets_flags: bool) -> Value {
        let partial = self.binary(Opcode::Add, a, b);
        let one = self.resize(carry, a.ty);
        let sum = self.binary(Opcode::Add, partial, one);
        if sets_flags {
            self.flag(Reg::CARRY, |m| {
                let (first, second) = (m.binary(Opcode::ULt, partial, a), m.binary(Opcode::ULt, sum, partial));
                m.binary(Opcode::Or, first, second)
            });
            self.flag(Reg::OVERFLOW, |m| {
                let (first, second) =
                    (m.binary(Opcode::AddOverflows, a, b), m.binary(Opcode::AddOverflows, partial, one));
                m.binary(Opcode::Xor, first, second)
            });
        }
        sum
    }

    /// The value of `expr` with its relocation applied, as type `ty`. `pointer` is the type of an address. Returns
    /// `None` for a relocation that is not modelled.
    pub fn expr(&mut self, ty: Type, pointer: Type, expr: Expr) -> Option<Value> {
        if let Reloc::Folded(_) = expr.reloc {
            // The field's width can be ignored, because the patcher rejects a value that the field cannot hold exactly.
            let value = self.address(Type::I64, Address::Formula(expr.addend as u32));
            return Some(self.resize(value, ty));
        }
        let Some(symbol) = expr.symbol else { return Some(self.number(ty, expr.as_number()?)) };
        let is_slot = matches!(expr.reloc, Reloc::GotPcRel | Reloc::GotPage | Reloc::GotLow12 | Reloc::GotLow15);
        let base = self.address(pointer, if is_slot { Address::SlotOf(symbol) } else { Address::Of(symbol) });
        let address = self.with(Opcode::Add, base, expr.addend);
        let value = match expr.reloc {
            Reloc::None | Reloc::Plt | Reloc::GotPcRel => address,
            Reloc::Page | Reloc::GotPage => self.with(Opcode::And, address, !0xfff),
            Reloc::Low12 | Reloc::GotLow12 => self.with(Opcode::And, address, 0xfff),
            Reloc::Quarter(quarter) => self.with(Opcode::And, address, 0xffff << (16 * quarter)),
            Reloc::GotLow15 => {
                let got = self.address(pointer, Address::Got);
                let page = self.with(Opcode::And, got, !0xfff);
                self.binary(Opcode::Sub, address, page)
            }
            Reloc::Other | Reloc::Folded(_) => return None,
        };
        Some(self.resize(value, ty))
    }
}

/// What an instruction reads and writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub reads: RegSet,
    /// A register that is written in part, or only sometimes, is also read.
    pub writes: RegSet,
    pub loads: bool,
    pub stores: bool,
    /// Whether the instruction must not be moved or removed for another reason: it is atomic, is a fence or may trap,
    /// for example.
    pub is_pinned: bool,
}

impl Effects {
    pub(super) fn all(arch: Arch) -> Effects {
        Effects { reads: RegSet::all(arch), writes: RegSet::all(arch), loads: true, stores: true, is_pinned: true }
    }

    /// Whether the instruction only computes registers from registers.
    pub fn is_pure(self) -> bool {
        !(self.loads || self.stores || self.is_pinned)
    }
}

/// The union of two instructions' effects, which covers running them in either order.
impl std::ops::BitOr for Effects {
    type Output = Effects;

    fn bitor(self, other: Effects) -> Effects {
        Effects {
            reads: self.reads | other.reads,
            writes: self.writes | other.writes,
            loads: self.loads | other.loads,
            stores: self.stores | other.stores,
            is_pinned: self.is_pinned | other.is_pinned,
        }
    }
}

/// The machine that finds an instruction's effects.
pub(super) struct EffectsRecorder {
    pub effects: Effects,
    /// Whether the instruction has applied an uninterpreted function.
    pub has_uninterpreted: bool,
    arch: Arch,
    wants_flags: bool,
}

impl EffectsRecorder {
    pub fn new(arch: Arch, wants_flags: bool) -> Self {
        EffectsRecorder { effects: Effects::default(), has_uninterpreted: false, arch, wants_flags }
    }
}

impl Machine for EffectsRecorder {
    fn get(&mut self, reg: Reg) -> Value {
        self.effects.reads |= RegSet::of(reg) - self.effects.writes;
        Value { id: 0, ty: reg.ty(self.arch) }
    }

    fn set(&mut self, reg: Reg, value: Value) {
        debug_assert_eq!(value.ty, reg.ty(self.arch));
        self.effects.writes.insert(reg);
    }

    fn wants(&self, reg: Reg) -> bool {
        self.wants_flags || !RegSet::FLAGS.contains(reg)
    }

    fn constant(&mut self, ty: Type, _: u64) -> Value {
        Value { id: 0, ty }
    }

    fn address(&mut self, ty: Type, _: Address) -> Value {
        Value { id: 0, ty }
    }

    fn operate(&mut self, _: Opcode, ty: Type, _: &[Value]) -> Value {
        Value { id: 0, ty }
    }

    fn apply(&mut self, _: Word, ty: Type, _: &[Value]) -> Value {
        self.has_uninterpreted = true;
        Value { id: 0, ty }
    }

    fn undefined(&mut self, ty: Type, _: u64, _: &[Value]) -> Value {
        Value { id: 0, ty }
    }

    fn load(&mut self, ty: Type, _: Value, access: Access) -> Value {
        self.effects.loads = true;
        self.effects.is_pinned |= access == Access::Atomic;
        Value { id: 0, ty }
    }

    fn store(&mut self, _: Value, _: Value, access: Access) {
        self.effects.stores = true;
        self.effects.is_pinned |= access == Access::Atomic;
    }

    fn event(&mut self, _: Word, _: &[Value]) {
        self.effects.is_pinned = true;
    }
}
