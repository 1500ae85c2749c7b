//! Each target's `check` on inputs from fixed seeds. `STENCILOPT_CASES` says how many.

use std::panic;

use fastrand::Rng;

use crate::{assembly, flow, ir, object};

/// Checks each case, and that at least one in 25 gets past the refusals.
fn for_cases(check: fn(&[u8]) -> bool, case: impl Fn(&mut Rng) -> Vec<u8>) {
    let count = std::env::var("STENCILOPT_CASES").map_or(1000, |count| count.parse().expect("a number of cases"));
    let (mut taken, mut failed) = (0, Vec::new());
    for seed in 0..count {
        let input = case(&mut Rng::with_seed(seed));
        match panic::catch_unwind(|| check(&input)) {
            Ok(is_taken) => taken += u64::from(is_taken),
            Err(_) => failed.push(format!("seed {seed}: b\"{}\"", input.escape_ascii())),
        }
    }
    assert!(failed.is_empty(), "{} of {count} fail:\n{}", failed.len(), failed.join("\n"));
    assert!(taken * 25 >= count, "only {taken} of {count} are taken");
}

/// Checks the seeds, and then each with a few of its parts, which end at the bytes `ends`, deleted or replaced.
fn for_mutants(check: fn(&[u8]) -> bool, seeds: Vec<Vec<u8>>, ends: &[&[u8]]) {
    assert!(seeds.iter().all(|seed| check(seed)));
    for_cases(check, |rng| {
        let mut input = seeds[rng.usize(..seeds.len())].clone();
        for _ in 0..rng.u8(1..4) {
            let place = rng.usize(..input.len());
            let Some(ends) = ends.get(rng.usize(..=ends.len())) else {
                input[place] = if rng.bool() { rng.u8(..) } else { input[place] ^ 1 << rng.u8(..8) };
                continue;
            };
            let mut parts: Vec<_> = input.split_inclusive(|byte| ends.contains(byte)).collect();
            let [to, from] = [(); 2].map(|()| rng.usize(..parts.len()));
            match rng.u8(..3) {
                0 => _ = parts.remove(to),
                1 => parts.insert(to, parts[from]),
                _ => parts[to] = parts[from],
            }
            input = parts.concat();
        }
        input
    });
}

const LINES_AND_WORDS: [&[u8]; 2] = [b"\n", b"\n\t ,:([@"];

#[test]
fn mutated_assembly() {
    for_mutants(assembly::check, assembly::seeds(), &LINES_AND_WORDS);
}

#[test]
fn mutated_ir() {
    for_mutants(ir::check, ir::seeds(), &LINES_AND_WORDS);
}

#[test]
fn mutated_objects() {
    for_mutants(object::check, object::seeds(), &[]);
}

#[test]
fn random_control_flow() {
    for_cases(flow::check, |rng| std::iter::repeat_with(|| rng.u8(..)).take(128).collect());
}
