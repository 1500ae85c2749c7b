//! `verify` rejects every mutant that execution shows to differ, and its inputs show real differences.

mod mutate;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use fastrand::Rng;
use rayon::prelude::*;
use stencilopt::{Contract, Layout, Options, Verdict, optimize, verify};
use testkit::compile::{Build, Compiler};
use testkit::machine::{Exit, Live, Machine, Object, Observation, State};
use testkit::target::{Arch, Convention};
use testkit::{generate, vm};

use mutate::{Mutation, Mutator};

const ENTRY: &str = "_JIT_ENTRY";
const COMPILERS: [Compiler; 3] = [Compiler::Clang(22), Compiler::Gcc, Compiler::Clang(19)];
const TRIES_PER_STENCIL: usize = 48;

static MACHINES: LazyLock<[Machine; 3]> = LazyLock::new(|| Arch::ALL.map(Machine::new));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    DifferentWithInput,
    /// A fault that needs no input, such as changed data.
    DifferentByItself,
    CouldNotProve,
    /// An error, as for a malformed marker.
    Refused,
    Proved,
}

fn options(build: &Build) -> Options {
    Options { target: Some(build.triple.parse().unwrap()), ..Options::default() }
}

/// The registers that the stencils pass on, and those that their convention preserves.
fn carriers(build: &Build) -> Vec<&'static str> {
    let (arch, convention) = (build.arch(), build.convention());
    let vectors = if arch == Arch::AArch64 { ["v0", "v1"] } else { ["xmm0", "xmm1"] };
    let passed = arch.argument_registers(convention).iter().take(4).chain(&vectors);
    passed.chain(arch.preserved_registers(convention)).copied().collect()
}

fn split_options(build: &Build) -> Options {
    let convention = match build.convention() {
        Convention::C => stencilopt::Convention::C,
        Convention::PreserveNone => stencilopt::Convention::PreserveNone,
    };
    let live_out = carriers(build).into_iter().map(str::to_owned).collect();
    let contract = Contract { live_out, convention: Some(convention), ..Contract::default() };
    Options { layout: Layout::Split, contract: Some(contract), ..options(build) }
}

fn verdict(options: &Options, before: &str, after: &str) -> Option<Verdict> {
    Some(verify(before.as_bytes(), after.as_bytes(), options).ok()?.remove(0).1)
}

/// The distinct mutants of `text` that assemble.
fn mutants(arch: Arch, text: &str, rng: &mut Rng, tries: usize) -> Vec<(Mutation, String, Object)> {
    let mutator = Mutator::new(arch, text);
    let texts: BTreeSet<_> =
        (0..tries).filter_map(|_| mutator.mutant(rng)).filter(|(_, mutant)| mutant != text).collect();
    let assemble = |(mutation, text): (_, String)| Object::assemble(arch, &text).ok().map(|it| (mutation, text, it));
    texts.into_iter().filter_map(assemble).collect()
}

/// Leaves both texts in a folder, and gives its name.
fn keep(name: &str, before: &str, after: &str) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mutation").join(name);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("before.s"), before).and(fs::write(folder.join("after.s"), after)).unwrap();
    folder.display().to_string()
}

/// Mutates the optimized form of one stencil. For each mutant that runs differently from the input, gives what
/// `verify` says of the two. The split layout has a contract.
fn judge_mutants(seed: u64, layout: Layout) -> Vec<(Mutation, Answer)> {
    let rng = &mut Rng::with_seed(seed);
    let arch = Arch::ALL[seed as usize % 3];
    let mut build = Build::like_cpython(rng.choice(COMPILERS).unwrap(), arch.linux());
    build.flags += rng.choice(["", "", " -O2", " -Oz"]).unwrap();
    let (source, states) = if seed % 4 == 3 {
        (rng.choice(vm::sources()).unwrap().1, vm::states(arch, build.convention(), seed, 32))
    } else {
        (generate::source(seed, &[ENTRY]), generate::states(arch, build.convention(), seed, 32))
    };
    let before = String::from_utf8(build.compile(&source)).unwrap();
    let options = if layout == Layout::Split { split_options(&build) } else { options(&build) };
    let optimized = String::from_utf8(optimize(before.as_bytes(), &options).unwrap().text).unwrap();
    let control = verdict(&options, &before, &optimized);
    assert_eq!(control, Some(Verdict::Proved), "{}", keep(&seed.to_string(), &before, &optimized));

    let unchanged = [&optimized, &before].map(|text| Object::assemble(arch, text).unwrap());
    let mutants = mutants(arch, &optimized, rng, TRIES_PER_STENCIL);
    let stencils: Vec<_> = mutants.iter().map(|mutant| &mutant.2).chain(&unchanged).map(|it| (it, ENTRY)).collect();
    let mut runs = MACHINES[arch as usize].run(&stencils, &states);
    let expected = runs.pop().unwrap().unwrap();
    // An AArch64 jump table leaves a distance between blocks in a register.
    let passed = &arch.argument_registers(build.convention()).get(..3).unwrap_or_default();
    let carriers = carriers(&build);
    let live = match layout {
        Layout::Split => Live::Only(&carriers),
        Layout::Inline if before.contains("\tadr\t") => Live::Only(passed),
        Layout::Inline => Live::All,
    };
    let difference = |run: &[Observation]| expected.iter().zip(run).find_map(|(a, b)| a.difference(b, live));
    let control = runs.pop().unwrap().map(|run| difference(&run));
    assert_eq!(control, Ok(None), "{}", keep(&seed.to_string(), &before, &optimized));

    let mut answers = Vec::new();
    for (index, ((mutation, after, _), run)) in mutants.iter().zip(runs).enumerate() {
        let Some(difference) = run.ok().and_then(|run| difference(&run)) else { continue };
        let answer = match verdict(&options, &before, after) {
            Some(Verdict::Different(failure)) if failure.input().is_some() => Answer::DifferentWithInput,
            Some(Verdict::Different(_)) => Answer::DifferentByItself,
            Some(Verdict::NotProved(_)) => Answer::CouldNotProve,
            None => Answer::Refused,
            Some(Verdict::Proved) => {
                println!("proved, but {difference}: {}", keep(&format!("{seed}-{index}"), &before, after));
                Answer::Proved
            }
        };
        answers.push((*mutation, answer));
    }
    answers
}

fn check_mutants(layout: Layout) {
    let wanted = env::var("STENCILOPT_MUTANTS").map_or(400, |count| count.parse().expect("a count of mutants"));
    let mut answers = Vec::new();
    let mut stencils = 0;
    while answers.len() < wanted {
        answers.par_extend((stencils..stencils + 24).into_par_iter().flat_map_iter(|seed| judge_mutants(seed, layout)));
        stencils += 24;
    }
    let (mut by_mutation, mut by_answer) = (BTreeMap::new(), BTreeMap::new());
    for &(mutation, answer) in &answers {
        *by_mutation.entry(mutation).or_insert(0) += 1;
        *by_answer.entry(answer).or_insert(0) += 1;
    }
    println!(
        "{layout:?}: {} mutants of {stencils} stencils run differently\n{by_mutation:#?}\n{by_answer:#?}",
        answers.len()
    );
    assert_eq!(by_answer.get(&Answer::Proved), None);
    let possible = Mutation::ALL.into_iter().filter(|&it| it != Mutation::Formula || layout == Layout::Split);
    assert_eq!(by_mutation.into_keys().collect::<Vec<_>>(), possible.collect::<Vec<_>>());
}

#[test]
fn every_inline_mutant_that_runs_differently_is_rejected() {
    check_mutants(Layout::Inline);
}

#[test]
fn every_split_mutant_that_runs_differently_is_rejected() {
    check_mutants(Layout::Split);
}

/// Touches only registers, so that the harness can start from any input.
const IN_REGISTERS: &str = "
typedef unsigned long word;
extern void _JIT_CONTINUE(word, word, word, double, double), _JIT_JUMP_TARGET(word, word, word, double, double);
void _JIT_ENTRY(word a, word b, word c, double x, double y) {
    if ((int)a < 100 && b >> 7 != (unsigned short)c) return _JIT_JUMP_TARGET(a * 9 + b, b ^ 0xff0, c, x + y, y);
    if (x < y) return _JIT_JUMP_TARGET(a, (signed char)b, c - a, x * y, (int)c);
    return _JIT_CONTINUE(a < b ? c : a, b * c, (long)x, x / y, y - x);
}";

fn state_of(arch: Arch, input: &[(String, u64)]) -> State {
    let mut state = State::samples(arch, 0, 1).remove(0);
    for (name, value) in input {
        if let Some(number) = arch.vector_registers().position(|vector| vector == name.trim_end_matches(".hi")) {
            let (vector, shift) = (&mut state.registers.vector[number], if name.ends_with(".hi") { 64 } else { 0 });
            *vector = *vector & !(u128::from(u64::MAX) << shift) | u128::from(*value) << shift;
        } else if let Some(&(_, bit)) = arch.flags().iter().find(|flag| flag.0 == name) {
            state.flags = state.flags & !(1 << bit) | (*value as u32) << bit;
        } else {
            state.set_register(name, *value);
        }
    }
    state
}

#[test]
fn an_input_that_verify_gives_shows_a_difference_on_the_processor() {
    for arch in [Arch::X86_64, Arch::AArch64] {
        let build = Build::like_cpython(Compiler::Clang(22), arch.linux());
        let before = String::from_utf8(build.compile(IN_REGISTERS)).unwrap();
        let original = Object::assemble(arch, &before).unwrap();
        let mut replayed = 0;
        for (_, after, mutant) in mutants(arch, &before, &mut Rng::with_seed(0), 120) {
            let Some(Verdict::Different(failure)) = verdict(&options(&build), &before, &after) else { continue };
            let Some(input) = failure.input() else { continue };
            let runs = MACHINES[arch as usize].run(&[(&original, ENTRY), (&mutant, ENTRY)], &[state_of(arch, input)]);
            let [expected, found]: [&Observation; 2] = [0, 1].map(|side| &runs[side].as_ref().unwrap()[0]);
            assert!(matches!(expected.exit, Exit::To(_)));
            let is_real = expected.difference(found, Live::All).is_some();
            assert!(is_real, "{}\n{}", keep("alarm", &before, &after), failure.explain(["before.s", "after.s"]));
            replayed += 1;
        }
        println!("{replayed} inputs replayed on {arch:?}");
        assert!(replayed >= 40);
    }
}
