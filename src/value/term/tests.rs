//! Simplifying a term changes no value, and what is known of a term holds for each of its values.

use fastrand::Rng;

use super::*;
use crate::value::opcode::Typing;

const ASSIGNMENTS: usize = 8;

/// A term, its type, and the values that it must have.
#[derive(Clone, Copy)]
struct Sample(Term, Type, [u64; ASSIGNMENTS]);

struct Builder {
    rng: Rng,
    terms: Terms,
    samples: Vec<Sample>,
    /// The value of each term's node, as far as they have been computed.
    values: Arena<Term, [u64; ASSIGNMENTS]>,
}

fn number(rng: &mut Rng) -> u64 {
    match rng.u8(..7) {
        0 => rng.i64(-2..4) as u64,
        1 => 8 * rng.u64(..9),
        2 => (1u64 << rng.choice([3, 7, 8, 15, 16, 31, 32, 63]).unwrap()).wrapping_sub(rng.u64(..2)),
        3 => low_bits(8 * rng.u32(..8)) << (8 * rng.u32(..4)),
        4 => !low_bits(4 * rng.u32(..9)),
        5 => rng.u64(..) >> rng.u32(..64),
        _ => rng.u64(..),
    }
}

impl Builder {
    /// Computes the nodes that are new, from their definitions alone.
    fn evaluate(&mut self) {
        while self.values.len() < self.terms.all.len() {
            let (term, values) = (self.values.next_id(), &self.values);
            let new = std::array::from_fn(|index| match self.terms.node(term) {
                Node::Constant(value) => value,
                Node::Variable => number(&mut self.rng) & self.terms.possible_ones(term),
                Node::Sum { rest, term, factor } => {
                    values[term][index].wrapping_mul(factor).wrapping_add(values[rest][index])
                }
                Node::Operation(opcode, ty, operands) => {
                    opcode.evaluate(ty, opcode.result_type(ty), operands.map(|operand| values[operand][index]))
                }
                node => panic!("{node:?} was never asked for"),
            });
            let ((least, greatest), ones) = (self.terms.range(term), self.terms.possible_ones(term));
            let fits = |&value: &u64| value & !ones == 0 && (least..=greatest).contains(&(value as i64));
            assert!(new.iter().all(fits), "{:x?} is {new:x?}", self.terms.all[term]);
            self.values.push(new);
        }
    }

    fn operand(&mut self, ty: Type) -> Sample {
        let latest: Vec<_> = self.samples.iter().rev().filter(|sample| sample.1 == ty).take(4).copied().collect();
        let term = match (self.rng.u8(..12), self.rng.choice(latest)) {
            (0..3, _) => self.terms.constant(number(&mut self.rng) & ty.mask()),
            (3, _) | (_, None) => self.terms.variable(ty.mask()),
            (_, Some(sample)) => return sample,
        };
        self.evaluate();
        self.samples.push(Sample(term, ty, self.values[term]));
        Sample(term, ty, self.values[term])
    }

    fn grow(&mut self, types: [Type; 2]) {
        use Opcode::*;
        let with_rules = [Add, Sub, Mul, Shl, LShr, And, Or, Xor, ZeroExtend, SignExtend, Truncate, Eq];
        let choices = if self.rng.u8(..4) == 0 { Opcode::ALL } else { &with_rules };
        let (opcode, any) = (*self.rng.choice(choices).unwrap(), self.rng.choice(types).unwrap());
        let (operands, result) = match opcode.typing() {
            Typing::Same(count) => (vec![any; count], any),
            Typing::Test(count) => (vec![any; count], Type::I1),
            Typing::Select => (vec![Type::I1, any, any], any),
            Typing::Widen => (vec![types[0]], types[1]),
            Typing::Narrow => (vec![types[1]], types[0]),
        };
        let ty = operands[operands.len() - 1];
        let zero = Sample(Term::ZERO, ty, [0; ASSIGNMENTS]);
        let given: [Sample; 3] = std::array::from_fn(|index| operands.get(index).map_or(zero, |&ty| self.operand(ty)));
        let term = self.terms.operate(opcode, ty, result, given.map(|sample| sample.0));
        let expected = std::array::from_fn(|index| opcode.evaluate(ty, result, given.map(|sample| sample.2[index])));
        self.evaluate();
        let nodes = given.map(|sample| self.terms.node(sample.0));
        assert_eq!(self.values[term], expected, "{opcode:?} {ty} of {nodes:x?} gave {:x?}", self.terms.node(term));
        self.samples.push(Sample(term, result, expected));
    }
}

#[test]
fn simplified_terms_keep_their_values() {
    for seed in 0..3000 {
        let rng = Rng::with_seed(seed);
        let mut builder = Builder { rng, terms: Terms::default(), samples: Vec::new(), values: Arena::default() };
        for _ in 0..3 {
            let wide = builder.rng.choice([1, 2, 3, 3, 4, 4, 4]).unwrap();
            let types = [Type::ALL[builder.rng.usize(..wide)], Type::ALL[wide]];
            (0..20).for_each(|_| builder.grow(types));
        }
    }
}
