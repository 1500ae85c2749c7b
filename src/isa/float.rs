//! Evaluates the commonest scalar floating-point operations, which the semantics treat as uninterpreted functions. No
//! proof uses these values: they only help the search for an input on which two stencils differ.

use crate::value::opcode::Type;

fn number(bits: u64, ty: Type) -> f64 {
    if ty == Type::I32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
}

/// The bits of `function`'s result, of type `ty`, under the default rounding mode. Returns `None` for an unknown
/// function, a NaN, or a conversion to an integer that may be out of range.
pub fn evaluate(function: &[u8], ty: Type, operands: &[u64]) -> Option<u64> {
    // For these operations, rounding to double and then to single precision is the same as rounding once.
    let result = match (function, operands) {
        (b"addsd" | b"addss" | b"fadd.ddd" | b"fadd.sss", &[a, b]) => number(a, ty) + number(b, ty),
        (b"subsd" | b"subss" | b"fsub.ddd" | b"fsub.sss", &[a, b]) => number(a, ty) - number(b, ty),
        (b"mulsd" | b"mulss" | b"fmul.ddd" | b"fmul.sss", &[a, b]) => number(a, ty) * number(b, ty),
        (b"divsd" | b"divss" | b"fdiv.ddd" | b"fdiv.sss", &[a, b]) => number(a, ty) / number(b, ty),
        (b"sqrtsd" | b"sqrtss" | b"fsqrt.dd" | b"fsqrt.ss", &[a]) => number(a, ty).sqrt(),
        (b"cvtss2sd" | b"fcvt.ds", &[a]) => number(a, Type::I32),
        (b"cvtsd2ss" | b"fcvt.sd", &[a]) => number(a, Type::I64),
        (b"cvtsi2sdl" | b"cvtsi2ssl" | b"scvtf.ds" | b"scvtf.ss", &[a]) => (a as i32).into(),
        (b"cvtsi2sdq" | b"scvtf.dd", &[a]) => a as i64 as f64,
        (b"ucvtf.dd" | b"ucvtf.ds", &[a]) => a as f64,
        (b"cvttsd2si" | b"fcvtzs.dd" | b"fcvtzs.sd", &[a]) => {
            let whole = number(a, Type::I64).trunc();
            return (whole.abs() < (ty.mask() / 2) as f64).then_some(whole as i64 as u64 & ty.mask());
        }
        (_, &[a, b]) => return flag(function, a, b).map(u64::from),
        _ => return None,
    };
    (!result.is_nan()).then(|| if ty == Type::I32 { (result as f32).to_bits().into() } else { result.to_bits() })
}

/// The flag that a function such as `ucomisd.cf` computes, or `None` if `function` is not a comparison.
fn flag(function: &[u8], a: u64, b: u64) -> Option<bool> {
    let (comparison, flag) = function.split_last_chunk::<3>()?;
    let ty = match comparison {
        b"ucomisd" | b"comisd" | b"fcmp.d" => Type::I64,
        b"ucomiss" | b"comiss" | b"fcmp.s" => Type::I32,
        _ => return None,
    };
    let (order, is_arm) = (number(a, ty).partial_cmp(&number(b, ty)), comparison.starts_with(b"f"));
    Some(match (flag, is_arm) {
        (b".cf", false) => order.is_none_or(|order| order.is_lt()),
        (b".zf", false) => order.is_none_or(|order| order.is_eq()),
        (b".cf", true) => order.is_none_or(|order| order.is_ge()),
        (b".zf", true) => order.is_some_and(|order| order.is_eq()),
        (b".sf", true) => order.is_some_and(|order| order.is_lt()),
        _ => order.is_none(),
    })
}
