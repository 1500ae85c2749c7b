//! A normal order for plain loads and stores. It is sound only if none of them is volatile.
//!
//! Unused loads are removed. The other effects divide a block into *stretches*. Within a stretch, loads come as early
//! as they can, and accesses that commute are sorted by their addresses.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::rewrite::{Rewriter, rewrite};
use super::symbolic::ValueTerms;
use super::tidy;
use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Transform, run};
use crate::isa::Access;
use crate::proof::ir::{Block, Function, Op, Value};
use crate::support::arena::Arena;
use crate::value::opcode::{Opcode, Type};

/// A bit set of the accesses in a stretch. A stretch with more accesses than bits is sorted in parts.
type Accesses = u64;

pub fn order(function: Function) -> Function {
    let function = rewrite(function, &[tidy::rule, absorbing_constant]);
    let used = function.blocks.iter().flat_map(Block::uses).collect();
    let function = run(function, &mut UnusedLoads { used });
    let mut sorter =
        Sorter { symbolic: ValueTerms::of(&function), samples: samples(&function), pointer: function.pointer() };
    run(function, &mut sorter)
}

/// Folds `x & 0` and `x | -1`. Compilers write `andq $0, (%rdi)` as a short way to store 0, and its load is then
/// unused.
fn absorbing_constant(r: &mut Rewriter, opcode: Opcode, ty: Type, [_, b, _]: [Value; 3]) -> Option<Value> {
    [(Opcode::And, 0), (Opcode::Or, ty.mask())].contains(&(opcode, r.constant(b)?)).then_some(b)
}

struct UnusedLoads {
    used: FxHashSet<Value>,
}

impl Transform for UnusedLoads {
    fn instruction(&mut self, _: &mut Builder, old: Instruction) -> Rewrite {
        match (old.op, old.result) {
            (Op::Load(Access::Plain), Some(result)) if !self.used.contains(&result) => Rewrite::Remove,
            _ => Rewrite::Keep,
        }
    }
}

fn is_plain_access(inst: &Instruction) -> bool {
    matches!(inst.op, Op::Load(Access::Plain) | Op::Store(Access::Plain))
}

/// Evaluates each value on one made-up input, as a sort key. Equal addresses in two functions get equal samples, and so
/// sort alike.
fn samples(function: &Function) -> Arena<Value, u64> {
    fn made_up(source: impl Hash) -> u64 {
        FxBuildHasher.hash_one(source)
    }
    let mut samples = Arena::filled(1, function.types.len());
    for inst in function.reverse_postorder().into_iter().flat_map(|id| &function.blocks[id].insts) {
        let Some(result) = inst.result else { continue };
        let (ty, operands) = (function.types[result], &inst.operands);
        let given = std::array::from_fn(|index| operands.get(index).map_or(0, |&operand| samples[operand]));
        samples[result] = ty.mask()
            & match inst.op {
                Op::Constant(number) => number,
                Op::Address(name) => made_up(&function.names[name]),
                Op::Pure(opcode) => opcode.evaluate(function.types[operands[operands.len() - 1]], ty, given),
                _ => made_up((&inst.op, given)),
            };
    }
    samples
}

struct Sorter {
    symbolic: ValueTerms,
    samples: Arena<Value, u64>,
    pointer: Type,
}

impl Transform for Sorter {
    fn ranks(&mut self, builder: &Builder, old: &[Instruction]) -> Vec<usize> {
        let (mut ranks, mut count) = (Vec::new(), 0);
        let is_fence = |inst: &Instruction| inst.op.is_effect() && !is_plain_access(inst);
        let stretches = old.chunk_by(|inst, next| {
            count += u32::from(is_plain_access(inst));
            !(is_fence(inst) || is_fence(next) || is_plain_access(inst) && count % Accesses::BITS == 0)
        });
        for (number, stretch) in stretches.enumerate() {
            let first = number * 2 * (Accesses::BITS as usize + 1);
            ranks.extend(self.sort(builder, stretch).into_iter().map(|rank| first + rank));
        }
        ranks
    }
}

impl Sorter {
    /// Whether two accesses may be swapped: both are loads, or their addresses differ by a constant that rules out
    /// overlap.
    fn commute(&mut self, builder: &Builder, a: &Instruction, b: &Instruction) -> bool {
        let [size, other_size] =
            [a, b].map(|it| u64::from(builder.ty(it.result.unwrap_or_else(|| it.operands[1])).bytes()));
        let are_disjoint = |ahead: u64| ahead >= other_size && ahead.wrapping_neg() & self.pointer.mask() >= size;
        a.result.is_some() && b.result.is_some()
            || self.symbolic.distance(a.operands[0], b.operands[0], self.pointer).is_some_and(are_disjoint)
    }

    /// Ranks the instructions of one stretch. Each rank is less than `2 * (accesses + 1)`.
    fn sort(&mut self, builder: &Builder, insts: &[Instruction]) -> Vec<usize> {
        // `needs` has, for each instruction, the accesses that must precede it, and its index if it is an access
        // itself.
        let (mut needs, mut accesses) =
            (Vec::<(Accesses, Option<usize>)>::new(), Vec::<(&Instruction, Accesses)>::new());
        let mut sources = FxHashMap::<Value, Accesses>::default();
        for inst in insts.iter() {
            let mut earlier =
                inst.operands.iter().filter_map(|operand| sources.get(operand)).fold(0, |all, one| all | one);
            let number = is_plain_access(inst).then_some(accesses.len());
            if number.is_some() {
                for (index, (other, _)) in accesses.iter().enumerate() {
                    earlier |= Accesses::from(!self.commute(builder, inst, other)) << index;
                }
                accesses.push((inst, earlier));
            }
            sources.extend(inst.result.map(|result| (result, number.map_or(earlier, |number| 1 << number))));
            needs.push((earlier, number));
        }
        let (mut ranks, mut done) = (vec![0; accesses.len()], 0);
        for rank in 1..=accesses.len() {
            let ready = accesses.iter().enumerate().filter(|(index, it)| ranks[*index] == 0 && it.1 & !done == 0);
            let first = ready.min_by_key(|(_, (inst, _))| (inst.result.is_none(), self.samples[inst.operands[0]]));
            let (index, _) = first.expect("the earliest that is left is ready");
            (ranks[index], done) = (rank, done | 1 << index);
        }
        // Arithmetic follows the last load that it needs.
        let places = needs.into_iter().map(|(earlier, number)| match number {
            Some(number) => 2 * ranks[number],
            None => (0..ranks.len())
                .filter(|index| earlier >> index & 1 == 1)
                .map(|it| 2 * ranks[it] + 1)
                .max()
                .unwrap_or(0),
        });
        places.collect()
    }
}
