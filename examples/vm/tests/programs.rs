//! The JIT and the interpreter give the right results, and fail in the same ways.

use example_vm::machine::{Failure, Value};
use example_vm::{PROGRAMS, interpreter, jit};

fn run(text: &str, argument: i64) -> Result<Value, Failure> {
    let program = text.parse().unwrap();
    let result = jit::compile(&program).unwrap().run(argument);
    assert_eq!(result, interpreter::run(&program, argument), "{text}");
    result
}

#[test]
fn the_samples_give_known_results() {
    let sample = |name, argument| run(PROGRAMS.iter().find(|sample| sample.0 == name).unwrap().1, argument).unwrap();
    assert_eq!(sample("fib", 20), Value::int(6765));
    assert_eq!(sample("sieve", 1000), Value::int(168));
    assert_eq!(sample("mandelbrot", 30), Value::int(349));
    assert_eq!(sample("matmul", 10), Value::float(129_750.0));
    assert_eq!(sample("hash", 1000), Value::int(621_980_451));
    assert!((sample("nbody", 100).as_float().unwrap() + 0.188_956_081_259_479_8).abs() < 1e-12);
}

#[test]
fn each_failure_takes_its_exit() {
    let body = |body: &str, argument| run(&format!("def f(n)\n{body}\nreturn n"), argument);
    assert_eq!(body("n = n + 1", i64::MAX), Err(Failure::Overflow));
    assert_eq!(body("n = n * n", 1 << 32), Err(Failure::Overflow));
    assert_eq!(body("n = 1 % n", 0), Err(Failure::DivisionByZero));
    assert_eq!(body("n = n & 1.5", 1), Err(Failure::WrongType));
    assert_eq!(body("a = call array(n)\nn = a[n]", 3), Err(Failure::OutOfBounds));
    assert_eq!(body("a = call array(n)", -1), Err(Failure::OutOfBounds));
    assert_eq!(body("n = call f(n)", 0), Err(Failure::TooDeep));
}

#[test]
fn every_operator_agrees_on_every_pair_of_types() {
    let values = ["0", "-1", "7", "9223372036854775807", "-9223372036854775808", "2.5", "-1.0", "array"];
    for (a, b) in values.iter().flat_map(|a| values.map(|b| (a, b))) {
        let start = format!("def f(n)\narray = call array(1)\na = {a}\nb = {b}\n");
        for operator in ["+", "-", "*", "/", "%", "&", "^", ">>"] {
            _ = run(&format!("{start}n = a {operator} b\nreturn n"), 0);
        }
        for sign in ["<", "<=", "==", "!=", ">", ">="] {
            _ = run(&format!("{start}if a {sign} b goto yes\nreturn 0\nyes:\nreturn 1"), 0);
        }
    }
}

#[test]
fn a_program_of_several_megabytes_loops_and_exits() {
    let text = format!(
        "def f(n)\nsum = 0\nloop:\n{}n = n - 1\nif n > 0 goto loop\nreturn sum",
        "sum = sum + n\n".repeat(40_000)
    );
    assert!(jit::compile(&text.parse().unwrap()).unwrap().code().bytes().len() > 3 << 20);
    assert_eq!(run(&text, 3), Ok(Value::int(240_000)));
    assert_eq!(run(&text, i64::MAX / 100), Err(Failure::Overflow));
}
