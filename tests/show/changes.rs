//! The listings are what `opt` reads and writes, and each change has the pass that made it.

use stencilopt::{Layout, Options, optimize};
use testkit::vm::{files_under, stencils_dir};

use crate::*;

fn at<'v>(listing: &'v Value, place: &Value) -> Option<&'v Value> {
    let block = &listing["blocks"][place[0].as_u64()? as usize];
    Some(place[1].as_u64().map_or(&block["name"], |line| &block["lines"][line as usize]["text"]))
}

/// The rows that have changes, as `before => after: changes`.
#[track_caller]
fn changes(code: &str, options: &[&str]) -> Vec<String> {
    let stencil = model(code, &[&[X64], options].concat());
    let rows = list(&stencil["after"][0]["rows"]).iter().filter(|row| row.get("changes").is_some());
    let row = |row: &Value| {
        let [old, new] = [at(&stencil["before"], &row["before"]), at(&stencil["after"][0], &row["after"])]
            .map(|it| it.map_or("", text));
        let changes: Vec<_> =
            list(&row["changes"]).iter().map(|it| format!("{} by {}", text(&it["what"]), text(&it["pass"]))).collect();
        format!("{old} => {new}: {}", changes.join(", "))
    };
    rows.map(row).collect()
}

#[test]
fn a_change_names_its_pass() {
    assert_eq!(changes("incq %r12|jmp _JIT_CONTINUE", &[]), ["jmp continue => : removed by printing"]);
    let hop = "testq %r12, %r12|je 1f|incq %r12|jmp _JIT_CONTINUE|1: jmp _JIT_JUMP_TARGET";
    assert_eq!(changes(hop, &[])[0], "je B2 => je _JIT_JUMP_TARGET: rewritten by thread");

    assert_eq!(changes(GUARD, &[])[0], "je continue => jne _JIT_JUMP_TARGET: inverted by unreachable");

    let dead = "leaq 1(%r12), %rax|jmp _JIT_CONTINUE";
    assert_eq!(changes(dead, &["--live-out=r12"])[0], "leaq 1(%r12), %rax => : removed by dead");

    let sunk = "leaq 1(%r13), %r14|testq %r12, %r12|je 1f|movq %r12, %r14|jmp _JIT_CONTINUE|1: jmp _JIT_JUMP_TARGET";
    let moves = changes(sunk, &["--live-out=r12,r13,r14"]);
    assert!(moves.contains(&"leaq 1(%r13), %r14 => : moved by sink".to_owned()), "{moves:#?}");
    assert!(moves.contains(&" => leaq 1(%r13), %r14: moved by sink".to_owned()), "{moves:#?}");

    let hole = "movabsq $_JIT_OPARG_16, %rax|movzwl %ax, %eax|incq (%r12,%rax,8)|jmp _JIT_CONTINUE";
    let folds = changes(hole, &["--layout=split", "--live-out=r12"]);
    let folded = "incq (%r12,%rax,8) => incq {(_JIT_OPARG & 0xffff) * 8}(%r12): rewritten by fold";
    assert!(folds.contains(&folded.to_owned()), "{folds:#?}");
}

#[test]
fn the_block_that_is_set_apart_is_the_one_that_moved() {
    let code = "testq %r12, %r12|je 2f|callq f|testq %rax, %rax|je 1f|incq (%r13)|1: incq (%r14)|2: incq (%r12)|jmp _JIT_CONTINUE";
    let all = changes(code, &["--layout=split"]);
    assert!(all.contains(&" => B1: set apart by split".to_owned()), "{all:#?}");
    assert!(!all.iter().any(|row| row.starts_with("B4") || row.starts_with(" => B4")), "{all:#?}");
}

#[test]
fn a_variant_says_when_it_is_used() {
    let code = "movabsq $_JIT_OPERAND0, %rax|movq %rax, (%r12)|jmp _JIT_CONTINUE";
    let options = [X64, "--layout=split", "--live-out=r12"];
    let stencil = model(code, &options);
    assert_eq!(stencil["after"][0]["conditions"], serde_json::json!([]));
    assert_eq!(stencil["after"][1]["conditions"], serde_json::json!(["{_JIT_OPERAND0} fits Signed32"]));
    assert!(show(code, &options).contains("op, variant 1\n  when    {_JIT_OPERAND0} fits Signed32\n"));
}

/// Those of the stencil, its cold part and its variants, without those of its helpers.
fn mnemonics(assembly: &[u8]) -> Vec<String> {
    let (mut found, mut is_helper) = (Vec::new(), false);
    for line in String::from_utf8_lossy(assembly).lines() {
        let word = line.split_whitespace().next().unwrap_or_default();
        if line.starts_with('\t') {
            found.extend((!is_helper && word.starts_with(char::is_alphabetic)).then(|| word.to_owned()));
        } else if word.trim_start_matches('_').starts_with(char::is_lowercase) || word.contains("_JIT_ENTRY") {
            is_helper = !word.contains("_JIT_ENTRY");
        }
    }
    found
}

fn listed(listing: &Value) -> impl Iterator<Item = String> {
    let lines = list(&listing["blocks"]).iter().flat_map(|block| list(&block["lines"]));
    lines.map(|line| text(&line["text"]).split(' ').next().unwrap().to_owned())
}

/// Each heading and line is in one row, in order, and a row has changes if its sides differ.
fn check_rows(before: &Value, form: &Value, name: &str) {
    for (listing, side) in [(before, "before"), (form, "after")] {
        let blocks = list(&listing["blocks"]).iter().enumerate().filter(|(_, block)| block["name"] != "table");
        let places = blocks.flat_map(|(index, block)| {
            let lines = [None].into_iter().chain((0..list(&block["lines"]).len()).map(Some));
            lines.map(move |line| serde_json::json!([index, line]))
        });
        assert!(places.eq(list(&form["rows"]).iter().filter_map(|row| row.get(side).cloned())), "{name}: {side}");
    }
    let mut is_block_changed = false;
    for row in list(&form["rows"]) {
        let (old, new, has_changes) =
            (at(before, &row["before"]), at(form, &row["after"]), row.get("changes").is_some());
        let is_heading = row["before"][1].is_null() && row["after"][1].is_null();
        is_block_changed = if is_heading { old != new } else { is_block_changed };
        assert!(has_changes || old == new || is_block_changed && !is_heading, "{name}: {old:?} => {new:?}");
    }
}

#[test]
fn the_samples_are_listed_as_opt_reads_and_writes_them() {
    let mut variants = 0;
    for file in files_under(&stencils_dir(), "s") {
        let (path, triple) =
            (stencils_dir().join(&file), file.parent().unwrap().to_str().unwrap().trim_end_matches("-gcc"));
        let (name, source) = (path.to_str().unwrap(), fs::read(&path).unwrap());
        for (flag, layout) in [("inline", Layout::Inline), ("split", Layout::Split)] {
            let json = run(&["show", name, "--format=json", "--target", triple, "--layout", flag]);
            let stencil = &serde_json::from_str::<Value>(&json).unwrap()["stencils"][0];
            let options =
                Options { target: Some(triple.parse().unwrap()), layout, measures: true, ..Options::default() };
            let optimized = optimize(&source, &options).unwrap();
            let forms = list(&stencil["after"]);
            assert_eq!(Vec::from_iter(listed(&stencil["before"])), mnemonics(&source), "{name}");
            assert_eq!(Vec::from_iter(forms.iter().flat_map(listed)), mnemonics(&optimized.text), "{name}, {flag}");
            for (listing, cost) in [&stencil["before"], &forms[0]].into_iter().zip(optimized.stencils[0].costs.unwrap())
            {
                assert_eq!(listing["cost"]["bytes"], cost.bytes, "{name}");
                assert!((listing["cost"]["taken_jumps"].as_f64().unwrap() - cost.taken_jumps).abs() < 1e-4, "{name}");
            }
            forms.iter().for_each(|form| check_rows(&stencil["before"], form, name));
            variants += forms.len() - 1;
        }
    }
    assert!(variants > 0);
}
