//! A normal form for quotients: `udiv` or `sdiv` in the dividend's own type, or shifts for a power of two.
//!
//! A remainder is lifted as divide, multiply and subtract, so this normalizes remainders too.
//!
//! ```text
//! lshr (mul (zext x), 0xcccccccd), 35  ->  zext (udiv x, 10)  <-  event div 0, x, 10; zext (udivw 0, x, 10)
//! ```

use super::rewrite::{Rewriter, either_way};
use crate::compare::ir::transform::{Builder, Instruction, Rewrite, Transform, run};
use crate::proof::ir::{Function, Op, Value};
use crate::value::opcode::Opcode::{self, *};
use crate::value::opcode::{Type, low_bits};

/// How many operations a multiplication by a reciprocal may span.
const MAX_STEPS: u32 = 6;

/// A total shift must be less than this, so that `2^shift` and sums with it fit an `i128`.
const SHIFT_LIMIT: u64 = 126;

/// Exactly `floor(dividend * factor / 2^shift)`.
#[derive(Clone, Copy, PartialEq)]
struct Scaled {
    dividend: Value,
    factor: i128,
    shift: u32,
}

impl Scaled {
    fn shifted(self, count: u64) -> Option<Scaled> {
        (count < 64 && u64::from(self.shift) + count < SHIFT_LIMIT)
            .then(|| Scaled { shift: self.shift + count as u32, ..self })
    }

    /// Returns `(divisor, excess)`, where `divisor = ceil(2^shift / factor)` and `excess = factor * divisor - 2^shift`.
    /// Before rounding, the product exceeds `dividend / divisor` by an error of `dividend * excess / 2^shift` times
    /// `1 / divisor`. `None` if the factor is not positive, or the divisor does not fit a `u64`.
    fn divisor(self) -> Option<(u64, u128)> {
        let factor = u128::try_from(self.factor).ok().filter(|&factor| factor > 0)?;
        let divisor = (1u128 << self.shift).div_ceil(factor);
        Some((divisor.try_into().ok()?, divisor * factor - (1 << self.shift)))
    }

    /// Whether `|factor| / 2^shift` is less than 1, so that the result is no further from zero than the dividend.
    fn is_fraction(self) -> bool {
        self.factor.unsigned_abs() < 1 << self.shift
    }
}

/// The operand of `value` if an `extension` defines it, and else `value` itself.
fn strip_extension(r: &Rewriter, extension: Opcode, value: Value) -> Value {
    r.pure(value).filter(|found| found.0 == extension).map_or(value, |(_, [narrow, _])| narrow)
}

/// Matches an operation as an unsigned multiplication and shift, looking through at most `steps` operations.
fn unsigned_product(r: &mut Rewriter, (opcode, [a, b]): (Opcode, [Value; 2]), ty: Type, steps: u32) -> Option<Scaled> {
    let steps = steps.checked_sub(1)?;
    let inner = |r: &mut Rewriter, value| unsigned_product(r, r.pure(value)?, r.ty(value), steps);
    match opcode {
        Mul | UMulHigh => either_way([a, b], |x, factor| {
            let (factor, shift) = (r.constant(factor)?, if opcode == Mul { 0 } else { ty.bits() });
            let fits = opcode == UMulHigh
                || r.possible_ones(x).checked_mul(factor).is_some_and(|maximum| maximum <= ty.mask());
            fits.then(|| Scaled { dividend: strip_extension(r, ZeroExtend, x), factor: factor.into(), shift })
        }),
        LShr => inner(r, a)?.shifted(r.constant(b)?),
        ZeroExtend => inner(r, a),
        Truncate => {
            let scaled = inner(r, a)?;
            (r.possible_ones(a) <= ty.mask()).then_some(scaled)
        }
        // `t + (x - t) / 2` is `(x + t) / 2` without overflow. Compilers use it for a factor one bit wider than `x`.
        Add => either_way([a, b], |high, half| {
            let ((difference, 1), scaled) = (r.with_constant(LShr, half)?, inner(r, high)?) else { return None };
            let (Sub, [x, same]) = r.pure(difference)? else { return None };
            if same != high || strip_extension(r, ZeroExtend, x) != scaled.dividend || !scaled.is_fraction() {
                return None;
            }
            Scaled { factor: scaled.factor + (1 << scaled.shift), ..scaled }.shifted(1)
        }),
        _ => None,
    }
}

/// Matches a value as a signed multiplication and shift, looking through at most `steps` operations.
fn signed_product(r: &Rewriter, value: Value, steps: u32) -> Option<Scaled> {
    let (ty, steps, (opcode, [a, b])) = (r.ty(value), steps.checked_sub(1)?, r.pure(value)?);
    match opcode {
        Mul | SMulHigh => either_way([a, b], |x, factor| {
            let (dividend, factor) = (strip_extension(r, SignExtend, x), i128::from(ty.signed(r.constant(factor)?)));
            let fits = opcode == SMulHigh || factor.abs() < 1 << (ty.bits() - r.ty(dividend).bits());
            fits.then_some(Scaled { dividend, factor, shift: if opcode == Mul { 0 } else { ty.bits() } })
        }),
        AShr => signed_product(r, a, steps)?.shifted(r.constant(b)?),
        Truncate => {
            // A logical shift acts like an arithmetic one if the truncation drops all the zeros that it shifts in.
            let top = r.with_constant(LShr, a).filter(|it| it.1 <= (r.ty(a).bits() - ty.bits()).into());
            let scaled = top.map_or_else(
                || signed_product(r, a, steps),
                |(x, count)| signed_product(r, x, steps)?.shifted(count),
            )?;
            (scaled.is_fraction() && r.ty(scaled.dividend) <= ty).then_some(scaled)
        }
        Add => either_way([a, b], |high, x| {
            let scaled =
                signed_product(r, high, steps).filter(|it| it.dividend == x && it.factor < 0 && it.is_fraction())?;
            Some(Scaled { factor: scaled.factor + (1 << scaled.shift), ..scaled })
        }),
        _ => None,
    }
}

/// Whether a value is 1 where the dividend is negative, and else 0.
fn is_sign_of(r: &Rewriter, value: Value, dividend: Value) -> bool {
    r.with_constant(LShr, strip_extension(r, Truncate, value)).is_some_and(|(x, count)| {
        let has_sign =
            x == dividend || signed_product(r, x, MAX_STEPS).is_some_and(|it| it.dividend == dividend && it.factor > 0);
        has_sign && count == u64::from(r.ty(x).bits() - 1)
    })
}

fn unsigned_quotient(r: &mut Rewriter, operation: (Opcode, [Value; 2]), ty: Type) -> Option<Value> {
    let scaled = unsigned_product(r, operation, ty, MAX_STEPS)?;
    let ((divisor, excess), maximum) = (scaled.divisor()?, r.possible_ones(scaled.dividend));
    // An error of less than `1 / divisor` never reaches the next integer, so rounding down gives the exact quotient.
    if divisor > r.ty(scaled.dividend).mask() || excess.checked_mul(maximum.into())? >= 1 << scaled.shift {
        return None;
    }
    let quotient = r.with(UDiv, scaled.dividend, divisor);
    Some(r.resize(quotient, ty))
}

/// Matches `floor + sign` as an `sdiv`, where `floor` is a product with a reciprocal and `sign` the dividend's sign
/// bit.
fn signed_quotient(r: &mut Rewriter, floor: Value, sign: Value) -> Option<Value> {
    let scaled = signed_product(r, floor, MAX_STEPS).filter(|it| r.ty(it.dividend) == r.ty(floor))?;
    let ((divisor, excess), half) = (scaled.divisor()?, 1u64 << (r.ty(floor).bits() - 1));
    // For a negative dividend, the product is below the true quotient by more than 0 and at most `1 / divisor`.
    // Rounding down and adding 1 then rounds towards zero.
    let is_exact = excess > 0 && excess.checked_mul(half.into())? <= 1 << scaled.shift;
    (is_exact && divisor < half && is_sign_of(r, sign, scaled.dividend)).then(|| r.with(SDiv, scaled.dividend, divisor))
}

/// Builds `x / (first * second)`, unless the product overflows the type of `x`.
fn divide_twice(r: &mut Rewriter, x: Value, first: u64, second: u64) -> Option<Value> {
    first.checked_mul(second).filter(|&product| product <= r.ty(x).mask()).map(|product| r.with(UDiv, x, product))
}

/// Rewrites `dividend / divisor` in the narrowest type, and without a shift or a mask that only prepares the dividend.
fn simplify_dividend(r: &mut Rewriter, dividend: Value, divisor: u64) -> Option<Value> {
    let (ty, maximum) = (r.ty(dividend), r.possible_ones(dividend).max(divisor));
    if let Some((x, count)) = r.with_constant(LShr, dividend) {
        return divide_twice(r, x, (count < 64).then(|| 1 << count)?, divisor);
    }
    // The dividend's bits below the divisor's lowest set bit do not affect the quotient.
    let low = low_bits(divisor.trailing_zeros()) & ty.mask();
    if let Some((x, mask)) =
        r.with_constant(And, strip_extension(r, ZeroExtend, dividend)).filter(|it| low & !it.1 != 0)
    {
        let whole = r.with(And, x, mask | low);
        let whole = r.resize(whole, ty);
        return (low <= r.ty(x).mask()).then(|| r.with(UDiv, whole, divisor));
    }
    let narrow = r.resize(dividend, *Type::ALL[1..].iter().find(|it| **it < ty && maximum <= it.mask())?);
    let quotient = r.with(UDiv, narrow, divisor);
    Some(r.resize(quotient, ty))
}

pub fn quotient(r: &mut Rewriter, opcode: Opcode, ty: Type, [a, b, c]: [Value; 3]) -> Option<Value> {
    let power = |count: u64| (count < 64).then(|| 1 << count);
    match (opcode, r.constant(b)) {
        (UDivWide, _) if r.constant(a) == Some(0) => Some(r.binary(UDiv, b, c)),
        (SDivWide, _) if r.with_constant(AShr, a) == Some((b, (ty.bits() - 1).into())) => Some(r.binary(SDiv, b, c)),
        (UDiv, Some(divisor)) if divisor.is_power_of_two() => Some(r.with(LShr, a, divisor.ilog2().into())),
        (UDiv, Some(divisor)) => simplify_dividend(r, a, divisor),
        (SDiv, Some(divisor)) if divisor.is_power_of_two() && ty.signed(divisor) > 1 => {
            let operands = [r.with(SLt, a, 0), r.with(Add, a, divisor - 1), a];
            let rounded = r.operate(Select, ty, &operands);
            Some(r.with(AShr, rounded, divisor.ilog2().into()))
        }
        (LShr, Some(count)) => match r.with_constant(UDiv, strip_extension(r, ZeroExtend, a)) {
            Some((x, divisor)) => divide_twice(r, x, divisor, power(count)?).map(|whole| r.resize(whole, ty)),
            None => unsigned_quotient(r, (opcode, [a, b]), ty),
        },
        (UMulHigh, _) => unsigned_quotient(r, (opcode, [a, b]), ty),
        (Add, _) => either_way([a, b], |floor, sign| signed_quotient(r, floor, sign)),
        (Truncate, _) => {
            let (Add, parts) = r.pure(a)? else { return None };
            if !parts.iter().any(|&part| matches!(r.pure(part), Some((LShr | AShr, _)))) {
                return None;
            }
            let [a, b] = parts.map(|part| r.resize(part, ty));
            Some(r.binary(Add, a, b))
        }
        (Sub, _) => {
            let (x, count) = r.with_constant(AShr, b).filter(|it| it.1 == u64::from(ty.bits() - 1))?;
            let sign = r.with(LShr, x, count);
            signed_quotient(r, a, sign)
        }
        // A quotient times a power of two.
        (And, Some(high)) if (high.wrapping_neg() & ty.mask()).is_power_of_two() => {
            let count = r.number(ty, high.trailing_zeros().into());
            unsigned_quotient(r, (LShr, [a, count]), ty).map(|quotient| r.binary(Shl, quotient, count))
        }
        _ => None,
    }
}

struct SafeDivisions;

/// Removes the events of x86 divisions that cannot trap: those whose dividend is a single word, extended, and whose
/// divisor is a constant other than 0 (or -1, if signed).
pub fn drop_safe_traps(function: Function) -> Function {
    run(function, &mut SafeDivisions)
}

impl Transform for SafeDivisions {
    fn instruction(&mut self, builder: &mut Builder, old: Instruction) -> Rewrite {
        let (Op::Event(name), &[high, low, divisor]) = (old.op, old.operands) else { return Rewrite::Keep };
        let ty = builder.ty(low);
        let is_safe = match (&**name, builder.definition(high), builder.constant(divisor)) {
            (b"div", Some((Op::Constant(0), _)), Some(1..)) => true,
            (b"idiv", Some((Op::Pure(AShr), &[x, count])), Some(divisor @ 1..)) => {
                x == low && builder.constant(count) == Some((ty.bits() - 1).into()) && divisor != ty.mask()
            }
            _ => false,
        };
        if is_safe { Rewrite::Remove } else { Rewrite::Keep }
    }
}
