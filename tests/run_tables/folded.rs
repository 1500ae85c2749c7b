//! Programs of the stencils in folded.c: every type of hole, on both sides of where each field and each condition ends.

use testkit::target::Arch;

use super::programs::{Case, Hole, case, shorter};

/// What a stencil makes of `x` and its hole.
type Meaning = fn(u64, u64) -> u64;

const PATTERN: u64 = 0x8877_6655_4433_2211;

const STEPS: [(&str, Meaning); 13] = [
    ("sum", u64::wrapping_add),
    ("difference", u64::wrapping_sub),
    ("product", u64::wrapping_mul),
    ("mask", |x, hole| x & hole),
    ("shifted", |x, hole| x << (hole & 63) ^ (x & 0xffff_ffff) >> (hole & 31)),
    ("sum32", |x, hole| x.wrapping_add(hole) & 0xffff_ffff),
    ("derived", |x, hole| x.wrapping_add(((hole as i64 >> 3) as u64 ^ hole << (hole & 7)) | u64::from(hole < 100))),
    ("store", |_, hole| hole),
    ("store8", |_, hole| hole & 0xff),
    ("below", |x, hole| (x < hole).into()),
    ("less", |x, hole| ((hole as i64) < x as i64).into()),
    ("less32", |x, hole| ((x as i32) < hole as i32).into()),
    ("decide", |_, hole| if hole == 0 { 1 } else { 2 * u64::from((hole as i64) < 100) }),
];

/// The numbers around each power of two at which a field ends, scaled or not, and those that the stencils compare with.
fn boundaries(hole: Hole) -> Vec<u64> {
    let powers = [0, 3, 7, 8, 11, 12, 13, 14, 15, 16, 27, 28, 29, 30, 31, 32, 63].map(|bits| 1_u64 << bits);
    let edges = powers.into_iter().flat_map(|power| [power, power.wrapping_neg()]).chain([100, 8 * 4095]);
    let mut values: Vec<_> =
        edges.flat_map(|edge| [-1, 0, 1].map(|step| edge.wrapping_add_signed(step) & hole.ones())).collect();
    values.sort();
    values.dedup();
    values
}

/// Runs `steps` with each boundary as `v`. They note what `noted` gives for the widened value.
fn for_each(hole: Hole, steps: &str, noted: impl Fn(u64) -> Vec<u64>) -> Case {
    let values = boundaries(hole);
    let list: Vec<_> = values.iter().map(u64::to_string).collect();
    let total = values.iter().flat_map(|&bits| noted(hole.widen(bits)));
    let total = total.fold(0_u64, |total, x| total.wrapping_mul(31).wrapping_add(x));
    case(&format!("each {}; {steps}; end; total", list.join(" ")), total)
}

pub fn cases(arch: Arch) -> Vec<Case> {
    let mut cases = Vec::new();
    for hole in Hole::all(arch) {
        let kind = hole.kind;
        let with = |stencil: &str| format!("{stencil}_{kind} {kind}=v");
        for (stencil, meaning) in STEPS {
            let steps = [-1, 0, 1].map(|step| format!("{}; add i32={step}; {}; note", with("load"), with(stencil)));
            let noted = |value: u64| [-1, 0, 1].map(|step| meaning(value.wrapping_add_signed(step), value)).to_vec();
            cases.push(for_each(hole, &steps.join("; "), noted));
        }
        for (stencil, shift, bytes) in
            [("at0", 0, 1), ("at1", 1, 2), ("at2", 2, 4), ("at3", 3, 8), ("at4", 4, 8), ("unscaled", 0, 8)]
        {
            let steps = format!("{}; aim u8={shift}; {}; note", with("load"), with(stencil));
            cases.push(for_each(hole, &steps, |_| vec![PATTERN & u64::MAX >> (64 - 8 * bytes)]));
        }
        for bits in [0, 4095, 4096, u64::MAX].map(|bits| bits & hole.ones()) {
            cases.push(case(
                &format!("leave_{kind} {kind}={bits} @1; add i32=1; 1:"),
                (hole.widen(bits) <= 4095).into(),
            ));
        }
    }
    // The last value that a field holds gets the variant, and the next does not.
    let (sum, index) = if arch == Arch::AArch64 { (4095, 4095) } else { (i32::MAX as u64, i32::MAX as u64 / 8) };
    let load = |index| format!("load_u64 u64={}; at3_u32 u32={index}", u64::wrapping_mul(index, 8).wrapping_neg() + 8);
    cases.extend([case(&format!("sum_u64 u64={}", sum + 1), sum + 1), shorter(&format!("sum_u64 u64={sum}"), sum)]);
    cases.extend([case(&load(index + 1), 0), shorter(&load(index), 0)]);
    cases.extend(cold_ways_back());
    cases
}

/// Each pair differs only in a label that keeps the jump. 7 takes the cold way, and becomes 22.
fn cold_ways_back() -> Vec<Case> {
    let mut cases = Vec::new();
    for (x, guarded) in [(1, 111), (5, 105), (7, 122)] {
        let guard = |label| format!("add i32={x}; guard_or_mix @1; {label} jump @2; 1:; add i32=10; 2:; add i32=100");
        cases.extend([case(&guard("3:;"), guarded), shorter(&guard(""), guarded)]);
    }
    cases
}
