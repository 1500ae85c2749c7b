//! The odds, the reasons for them, and the hot path.

use crate::*;

/// The heat and the reason of the block of the result that has an instruction.
#[track_caller]
fn why(instruction: &str, code: &str, options: &[&str]) -> String {
    let stencil = model(code, &[&[X64], options].concat());
    let has_it = |block: &&Value| list(&block["lines"]).iter().any(|line| line["text"] == instruction);
    let block = list(&stencil["after"][0]["blocks"]).iter().find(has_it).unwrap();
    format!("{} {}: {}", text(&block["heat"]), block["frequency"], text(&block["why"]))
}

#[test]
fn each_rare_or_cold_block_says_why() {
    let arm = |rest: &str| {
        why("incq (%r13)", &format!("testq %r12, %r12|je 1f|incq (%r13)|{rest}|1: jmp _JIT_CONTINUE"), &[])
    };
    assert_eq!(arm(""), "hot 0.5: ");
    assert_eq!(arm("callq f"), "rare 0.1: the side of B0 that leads to more calls");
    assert_eq!(arm(".set .L_JIT_ODDS, 3"), "rare 0.03: the side of B0 that has its odds from the source");
    assert_eq!(arm("jmp _JIT_ERROR_TARGET"), "cold 0.0: cannot continue: it leaves by _JIT_ERROR_TARGET");
    assert_eq!(arm("2: decq (%r14)|jne 2b|retq"), "cold 0.0: cannot continue: it returns");
    assert_eq!(arm("jmp f"), "cold 0.0: cannot continue: it tail-calls f");
    assert_eq!(arm("ud2"), "cold 0.0: cannot continue: it traps");
    assert_eq!(arm("callq abort"), "cold 0.0: cannot continue: it ends in a call that does not return");
    assert_eq!(arm("2: jmp 2b"), "cold 0.0: cannot continue: it loops for ever");

    let aside = "testq %r12, %r12|je 2f|1: decq (%r14)|jmp _JIT_CONTINUE|2: incq (%r13)|jmp 1b";
    assert_eq!(
        why("incq (%r13)", aside, &["--layout=split"]),
        "rare 0.1: the side of B0 that was put out of the way by the compiler"
    );
    let section = aside.replace("2: ", ".section .text.unlikely|2: ");
    assert_eq!(
        why("incq (%r13)", &section, &[]),
        "rare 0.001: the side of B0 that was put in a cold section by the compiler"
    );
}

#[test]
fn edges_have_odds_jumps_and_the_hot_path() {
    let stencil = model(GUARD, &[X64]);
    let edges = |listing: &Value| -> Vec<String> {
        let all = list(&listing["blocks"]).iter().flat_map(|block| list(&block["edges"]));
        all.map(|it| format!("{} {} jumps={} hot={}", text(&it["to"]), it["chance"], it["jumps"], it["hot"])).collect()
    };
    let before = [
        "continue 1.0 jumps=true hot=true",
        "B1 0.0 jumps=false hot=false",
        "_JIT_JUMP_TARGET 1.0 jumps=true hot=false",
    ];
    assert_eq!(edges(&stencil["before"]), before);
    assert_eq!(
        edges(&stencil["after"][0]),
        ["continue 1.0 jumps=false hot=true", "_JIT_JUMP_TARGET 0.0 jumps=true hot=false"]
    );
    assert_eq!(stencil["after"][0]["blocks"][0]["lines"][1]["odds"], 0.0);
}

#[test]
fn a_branch_after_an_asm_statement_has_its_odds() {
    let stencil = model("#APP|nop|#NO_APP|cmpq (%r12), %r14|je _JIT_JUMP_TARGET|jmp _JIT_CONTINUE", &[X64]);
    let with_odds = list(&stencil["before"]["blocks"][0]["lines"]).iter().filter(|line| line.get("odds").is_some());
    assert_eq!(with_odds.map(|line| &text(&line["text"])[..2]).collect::<Vec<_>>(), ["je"]);
}
