//! Drives the kernel as a wrong search might. `tests/proof` covers what the real search proves.

use super::*;
use crate::abi::contract::Live;
use crate::isa::Access;
use crate::proof::ir::{Function, Terminator};
use crate::proof::search;
use crate::support::arena::{Arena, Id};
use crate::value::term::Term;

struct AllExternal;

impl KeyTable for AllExternal {
    fn info(&self, _: Key) -> KeyInfo<'_> {
        KeyInfo::External
    }
}

/// Calls `test` with the claim about two functions, each given as blocks whose lines end in `;`.
fn with_claim<R>(blocks: Both<&str>, test: impl for<'c> FnOnce(Claim<'c>) -> R) -> R {
    let functions = blocks.map(|blocks| format!("function @f x86_64 {{\n{}\n}}\n", blocks.replace(';', "\n")));
    let functions = functions.map(|text| text.parse::<Function>().unwrap());
    functions.iter().for_each(|function| function.check().unwrap());
    let keys =
        functions.each_ref().map(|function| Arena::from_iter(function.names.ids().map(|name| Key::new(name.index()))));
    let live = Live::new(None, "x86_64-unknown-linux-gnu".parse().unwrap()).unwrap();
    test(Claim {
        functions: functions.each_ref(),
        keys: &keys,
        table: &AllExternal,
        continuation: None,
        live,
        plain_access: Some(Access::Plain),
    })
}

/// Adds `step` to a sum until a count is zero.
fn counting_loop(step: u64) -> String {
    format!(
        "b0:; v0: i64 = get rdi; jump b1(v0, 0);
        b1(v1: i64, v2: i64):; v3: i64 = sub v1, 1; v4: i64 = add v2, {step}; v5: i1 = eq v3, 0; branch v5, b2(v4), b1(v3, v4);
        b2(v6: i64):; exit continue [rax = v6]"
    )
}

const EXIT: &str = "b0:; exit continue";
const ENDLESS: &str = "b0:; jump b1; b1:; jump b1";

fn to_next_block(kernel: &mut Kernel, path: &mut Path, side: usize) {
    assert!(kernel.advance(path, side, Move::Run) && kernel.advance(path, side, Move::Follow));
}

#[test]
fn an_open_path_is_no_proof() {
    with_claim([EXIT; 2], |claim| {
        let goal = Goal::new(claim);
        let (mut kernel, mut path) = Kernel::start(&goal);
        let _forgotten = kernel.split(&mut path, Term::ONE);
        assert!(kernel.leave(path).is_ok());
        kernel.finish();
        assert!(goal.proved().is_none());
    });
}

#[test]
fn a_cycle_in_which_one_function_stands_still_does_not_close() {
    for (other, is_proved) in [(ENDLESS, true), (EXIT, false)] {
        with_claim([ENDLESS, other], |claim| {
            let goal = Goal::new(claim);
            let (mut kernel, mut start) = Kernel::start(&goal);
            let moving = if is_proved { 0..2 } else { 0..1 };
            moving.clone().for_each(|side| to_next_block(&mut kernel, &mut start, side));
            let (cut, mut path) = kernel.cut(start.state().clone(), kernel.evaluator.terms.next_id());
            assert!(kernel.close(start, cut).is_ok());
            moving.for_each(|side| to_next_block(&mut kernel, &mut path, side));
            assert_eq!(kernel.close(path, cut).is_ok(), is_proved);
            kernel.finish();
            assert_eq!(goal.proved().is_some(), is_proved);
        });
    }
}

#[test]
fn a_path_closes_only_at_a_cut_point_that_it_entails() {
    /// Edits a state in which both loops start with `[count, 0]`, given a new variable.
    type Edit = fn(&mut State, Term, &mut Evaluator);
    let rows: [(&str, Edit, bool); 8] = [
        ("the state itself", |_, _, _| {}, true),
        (
            "one variable for equal values",
            |state, new, _| state.cursors.iter_mut().for_each(|it| it.terms[1] = new),
            true,
        ),
        ("one variable for different values", |state, new, _| state.cursors[0].terms.fill(new), false),
        ("another constant", |state, _, _| state.cursors[1].terms[1] = Term::ONE, false),
        ("a variable with too few bits", |state, _, it| state.cursors[0].terms[0] = it.terms.variable(0xff), false),
        (
            "a term that is built on a variable",
            |state, new, it| state.cursors[0].terms[1] = it.terms.add_scaled(new, new, 1),
            false,
        ),
        (
            "a condition that the path lacks",
            |state, _, it| state.conditions = it.conditions.with(state.conditions, Term::ZERO, true),
            false,
        ),
        (
            "memory at a variable's address",
            |state, new, it| state.contents.push((Location::Memory(new, it.claim.functions[0].pointer()), new)),
            false,
        ),
    ];
    for (name, edit, is_entailed) in rows {
        with_claim([&counting_loop(1); 2].map(String::as_str), |claim| {
            let goal = Goal::new(claim);
            let (mut kernel, mut path) = Kernel::start(&goal);
            (0..2).for_each(|side| to_next_block(&mut kernel, &mut path, side));
            let (mut state, new) = (path.state().clone(), kernel.evaluator.terms.variable(u64::MAX));
            edit(&mut state, new, &mut kernel.evaluator);
            let (cut, _own) = kernel.cut(state, new);
            assert_eq!(kernel.close(path, cut).is_ok(), is_entailed, "{name}");
        });
    }
}

/// Applies rules at random, with random cut points, and returns whether that ends in a proof.
fn guesses_a_proof(claim: Claim, random: &mut fastrand::Rng) -> bool {
    let goal = Goal::new(claim);
    let (mut kernel, start) = Kernel::start(&goal);
    let (mut open, mut cuts) = (vec![start], Vec::new());
    for _ in 0..60 {
        let Some(mut path) = open.pop() else { break };
        if let Some(&cut) = random.choice(&cuts) {
            let Err(still_open) = kernel.close(path, cut) else { continue };
            path = still_open;
        }
        if path.state().cursors.iter().all(|cursor| cursor.position == 0) && cuts.len() < random.usize(..3) {
            let (mut state, first) = (path.state().clone(), kernel.evaluator.terms.next_id());
            let variables = [(); 2].map(|()| kernel.evaluator.terms.variable(u64::MAX));
            for (index, term) in state.cursors.iter_mut().flat_map(|cursor| cursor.terms.iter_mut().enumerate()) {
                *term = [*term, variables[0], variables[index % 2], variables[index % 2]][random.usize(..4)];
            }
            let (cut, own) = kernel.cut(state, first);
            cuts.push(cut);
            open.extend([own].into_iter().chain(kernel.close(path, cut).err()));
            continue;
        }
        let sides = [0..2, 0..2, 0..2, 0..2, 0..1, 1..2][random.usize(..6)].clone();
        sides.clone().for_each(|side| _ = kernel.advance(&mut path, side, Move::Run));
        match kernel.evaluator.next(path.state(), 0) {
            Next::End(Terminator::Exit { .. }) => _ = kernel.leave(path),
            next => {
                if let Next::End(&Terminator::Branch(condition, _)) = next {
                    let condition = kernel.evaluator.term(path.state(), 0, condition);
                    if kernel.evaluator.decide(path.state().conditions, condition).is_none() {
                        open.push(kernel.split(&mut path, condition));
                    }
                }
                sides.for_each(|side| _ = kernel.advance(&mut path, side, Move::Follow));
                open.push(path);
            }
        }
    }
    kernel.finish();
    goal.proved().is_some()
}

#[test]
fn no_sequence_of_rules_proves_different_functions() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut proofs =
        |blocks| with_claim(blocks, |claim| (0..3000).filter(|_| guesses_a_proof(claim, &mut random)).count());
    let (once, twice) = (counting_loop(1), counting_loop(2));
    assert!(proofs([&once, &once]) > 0 && proofs([ENDLESS, ENDLESS]) > 0, "the guesses can find a proof");
    for pair in [[&*once, &twice], [&once, ENDLESS], [ENDLESS, EXIT], [EXIT, ENDLESS]] {
        assert_eq!(proofs(pair), 0, "{pair:?}");
    }
}

#[test]
fn the_second_function_may_assume_what_registers_and_memory_hold() {
    let test = "b0:; v0: i64 = get rdi; v1: i32 = load v0; v2: i1 = eq v1, 2:i32";
    let guarded = format!("{test}; branch v2, b1, b2; b1:; exit continue; b2:; exit trap");
    let proves = |second: &str| with_claim([&guarded, second], |claim| search::prove(&Goal::new(claim)).is_ok());
    assert!(proves(&format!("{test}; event assume v2; exit continue")));
    assert!(!proves(&format!("{test}; exit continue")));
    assert!(!proves(&format!("{}; event assume v2; exit continue", test.replace("2:i32", "3:i32"))));
}

#[test]
#[should_panic = "another attempt"]
fn a_path_of_another_attempt_is_refused() {
    with_claim([EXIT; 2], |claim| {
        let goal = Goal::new(claim);
        let [(mut kernel, _own), (_, foreign)] = [(); 2].map(|()| Kernel::start(&goal));
        _ = kernel.leave(foreign);
    });
}

#[test]
#[should_panic = "terms that exist"]
fn a_cut_point_cannot_name_a_future_term() {
    with_claim([EXIT; 2], |claim| {
        let goal = Goal::new(claim);
        let (mut kernel, path) = Kernel::start(&goal);
        let (mut state, future) = (path.state().clone(), kernel.evaluator.terms.next_id());
        state.cursors[0].terms.push(future);
        _ = kernel.cut(state, future);
    });
}
