//! Printing and parsing IR.

use std::fs;

use stencilopt::ir::Function;
use testkit::vm;

use crate::{function, function_text};

#[test]
fn every_sample_prints_the_same_after_parsing() {
    let files = vm::files_under(&vm::stencils_dir(), "s");
    assert!(files.len() > 100);
    for file in files {
        let lifted = stencilopt::lift(&fs::read(vm::stencils_dir().join(&file)).unwrap(), &Default::default());
        let text = lifted.unwrap()[0].to_string();
        let parsed: Function = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!((parsed.check(), parsed.to_string()), (Ok(()), text), "{}", file.display());
    }
}

#[test]
fn blocks_and_values_may_be_used_before_they_are_defined() {
    let parsed = function("start: ; a comment|jump late|use:|exit return [cf = flag]|late:|flag: i1 = get zf|jump use");
    assert_eq!(parsed.check(), Ok(()));
    let printed = "b0:|    jump b2|b1:|    exit return [cf = v0]|b2:|    v0: i1 = get zf|    jump b1";
    assert_eq!(parsed.to_string(), function_text(printed));
}

#[test]
fn odd_names_and_constants_survive() {
    let body = r#"b0:|    opaque "a \"b\" ; \\ \u000a" @"c d" [rax = -1]|    event pause 255:i8, -2:i16, 0x8000000000000000|    unreachable"#;
    assert_eq!(function(body).to_string(), function_text(body));
}

#[test]
fn errors_give_their_positions() {
    for (body, message) in [
        ("b0:|v0: i64 = frob 1|unreachable", "3:11: expected an operation"),
        ("b0:|v0: i7 = get rax|unreachable", "3:5: expected a type"),
        ("b0:|v0: i64 = get x0|unreachable", "3:15: expected a register"),
        ("b0:|jump b7", "3:6: `b7` is never defined"),
        ("b0:|exit jump v3", "3:11: `v3` is never defined"),
        ("b0:|v0: i1 = undefined|  v0: i1 = undefined|unreachable", "4:3: `v0` is defined twice"),
        ("b0:|unreachable|b0:|unreachable", "4:1: `b0` is defined twice"),
        ("b0:|store 0, 256:i8|unreachable", "3:10: the constant does not fit its type"),
        ("b0:|call @\"open|unreachable", "3:7: expected a closed string"),
        ("b0:|exit return [rax = 1", "3:21: expected `]`"),
        ("b0:|unreachable now", "3:13: expected the end of the line"),
        ("b0:|store 0, 0", "4:1: expected an operation"),
    ] {
        assert_eq!(function_text(body).parse::<Function>().unwrap_err().to_string(), message, "{body}");
    }
}

#[test]
fn a_text_that_is_cut_short_is_an_error() {
    let text = function_text("b0:|v0: i64 = load @\"é\"|switch v0, @a b1(v0), else b1(-1)|b1(v1: i64):|exit jump v1");
    for (end, _) in text.trim_end().char_indices() {
        assert!(text[..end].parse::<Function>().is_err(), "{}", &text[..end]);
    }
}
