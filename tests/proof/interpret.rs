//! The interpreter's control flow and effects. Its arithmetic is held against processors in `src/isa`.

use stencilopt::Arch;
use stencilopt::ir::{Access, Environment, Exit, Outcome, Place, Reg, Type, Word};

use crate::function;

/// Notes each effect. A register holds how many there have been, and a symbol is its name's length.
struct Log(Vec<String>);

impl Environment for Log {
    fn get(&mut self, _: Reg) -> Option<u64> {
        Some(self.0.len() as u64)
    }

    fn set(&mut self, place: Place, value: Option<u64>) {
        let name = if let Place::Reg(reg) = place { reg.name(Arch::X86_64) } else { format!("{place:?}") };
        self.0.push(format!("{name} = {value:?}"));
    }

    fn address(&mut self, symbol: &str) -> u64 {
        symbol.len() as u64
    }

    fn slot(&mut self, value: u64) -> u64 {
        value + 100
    }

    fn load(&mut self, address: u64, ty: Type, access: Access) -> Option<u64> {
        self.0.push(format!("load {address} {ty} {access:?}"));
        Some(0x1234)
    }

    fn store(&mut self, address: u64, ty: Type, value: Option<u64>, access: Access) {
        self.0.push(format!("store {address} {ty} {value:?} {access:?}"));
    }

    fn apply(&mut self, _: Word, _: Type, operands: &[u64]) -> Option<u64> {
        Some(operands.iter().sum())
    }

    fn event(&mut self, name: Word, operands: &[u64]) {
        self.0.push(format!("{name} {operands:?}"));
    }

    fn call(&mut self, callee: u64) {
        self.0.push(format!("call {callee}"));
    }

    fn opaque(&mut self, text: &str, addresses: &[u64]) {
        self.0.push(format!("{text} {addresses:?}"));
    }
}

#[track_caller]
fn check(body: &str, outcome: Outcome, effects: &str) {
    let (function, mut log) = (function(body), Log(Vec::new()));
    function.check().unwrap();
    assert_eq!((function.interpret(&mut log, 100), log.0.join("; ").as_str()), (outcome, effects));
}

#[test]
fn parameters_change_all_at_once() {
    let fibonacci = "b0:|jump b1(0, 1, 10)|b1(a: i64, b: i64, n: i64):|sum: i64 = add a, b|left: i64 = sub n, 1\
        |again: i1 = ne n, 0|branch again, b1(sum, a, left), b2|b2:|exit continue [rax = a]";
    check(fibonacci, Outcome::Exit(Exit::Continue, None), "rax = Some(55)");
    check(
        "b0:|jump b1(1, 2)|b1(a: i64, b: i64):|go: i1 = ult a, b|branch go, b1(b, a), b2|b2:|exit jump b",
        Outcome::Exit(Exit::Jump, Some(1)),
        "",
    );
}

#[test]
fn effects_happen_in_order() {
    check(
        "b0:|p: i64 = got @abc|v: i8 = load p|store.atomic 8, v|call @fn [stack.8 = v]|r: i64 = get rax\
            |w: i64 = apply f r, 1|event pause w|opaque cpuid @a|exit return",
        Outcome::Exit(Exit::Return, None),
        "load 103 i8 Plain; store 8 i8 Some(52) Atomic; Stack(8) = Some(52); call 2; pause [5]; cpuid [1]",
    );
}

#[test]
fn a_switch_goes_by_its_labels_addresses() {
    for (value, target) in [(1, 10), (2, 20), (3, 30)] {
        let body = format!("b0:|switch {value}, @a b1(10), @bb b1(20), else b1(30)|b1(v: i64):|exit jump v");
        check(&body, Outcome::Exit(Exit::Jump, Some(target)), "");
    }
}

#[test]
fn an_undefined_value_spreads_until_control_needs_it() {
    let start = "b0:|u: i64 = undefined|v: i64 = add u, 1|w: i64 = select 0:i1, v, 7|c: i1 = eq v, 0";
    check(
        &format!("{start}|exit trap [rax = v, rcx = w]"),
        Outcome::Exit(Exit::Trap, None),
        "rax = None; rcx = Some(7)",
    );
    check(&format!("{start}|branch c, b1, b1|b1:|exit return"), Outcome::Undefined, "");
}

#[test]
fn a_run_may_not_end() {
    check("b0:|jump b1|b1:|jump b1", Outcome::OutOfFuel, "");
    check("b0:|unreachable", Outcome::Undefined, "");
}
