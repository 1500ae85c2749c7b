//! Every way gives the interpreter's result, and fails as the interpreter does.

use bench_speed::MACHINES;
use example_vm::machine::Failure;

/// Large enough to take each program's loops and calls several times, and small enough for `fib` and `matmul`.
const SMALL_ARGUMENT: i64 = 14;

/// The interpreter's result for each argument, once every way has agreed with it.
fn agreed_results(machine: &str, text: &str, arguments: &[i64]) -> Vec<Result<u64, Failure>> {
    let prepare = MACHINES.iter().find(|known| known.name == machine).unwrap().prepare;
    let prepared = prepare(text).unwrap();
    let results = arguments.iter().map(|&argument| {
        let expected = (prepared.interpreter)(argument);
        for way in &prepared.ways {
            assert_eq!((way.run)(argument), expected, "{machine}, {}, argument {argument}:\n{text}", way.name);
        }
        expected
    });
    results.collect()
}

/// The program succeeds on `last_good`, and fails so on the next number.
fn check_limit(machine: &str, text: &str, last_good: i64, failure: Failure) {
    let results = agreed_results(machine, text, &[last_good, last_good + 1]);
    assert_eq!([results[0].err(), results[1].err()], [None, Some(failure)], "{machine}:\n{text}");
}

#[test]
fn every_way_gives_each_sample_the_same_checksum() {
    for machine in MACHINES {
        for sample in (machine.samples)() {
            let results = agreed_results(machine.name, sample.text, &[SMALL_ARGUMENT]);
            assert!(results[0].is_ok(), "{} {}: {results:?}", machine.name, sample.name);
        }
    }
}

/// A ceiling that left out a check would still get the samples right, and be too fast.
#[test]
fn the_register_machines_keep_their_checks_in_every_way() {
    // Each call moves the frame by four slots.
    let recursion = "def f(n)\nif n == 0 goto done\nn = n - 1\nn = call f(n)\ndone:\nreturn n";
    let indexes = "def f(n)\na = call array(3)\nn = a[n]";
    let adds_an_array = "def f(n)\nif n == 0 goto add\nn = call array(n)\nadd:\nn = n + n";
    for machine in ["tagged", "boxed"] {
        check_limit(machine, recursion, 1 << 12, Failure::TooDeep);
        check_limit(machine, indexes, 2, Failure::OutOfBounds);
        check_limit(machine, adds_an_array, 0, Failure::WrongType);
    }
    check_limit("tagged", "def f(n)\nn = n + 2", i64::MAX - 2, Failure::Overflow);
    check_limit("tagged", "def f(n)\nn = 7 % n", -1, Failure::DivisionByZero);
}

#[test]
fn the_stack_machine_keeps_its_checks_in_every_way() {
    let check = |body, last_good, failure| {
        check_limit("stack", &format!("def f(n: int) -> int {body} return"), last_good, failure);
    };
    // Each call moves the frame by two slots: `n`, and the 1 that waits for the result.
    check("n if deeper 0 return deeper: 1 n 1 - f +", 1 << 13, Failure::TooDeep);
    check("n load_int", (1 << 20) - 8, Failure::OutOfBounds);
    check("n 1 store_byte n", (1 << 20) - 1, Failure::OutOfBounds);
    check("7 n %", -1, Failure::DivisionByZero);
    check("n to_float 1e18 * to_int", 9, Failure::Overflow);
}

#[test]
fn boxed_integers_overflow_to_doubles() {
    let results = agreed_results("boxed", "def f(n)\nn = n + 1", &[i32::MAX.into()]);
    assert_eq!(results, [Ok((f64::from(i32::MAX) + 1.0).to_bits())]);
}
