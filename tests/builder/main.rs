//! `stencilopt build`: what the tables say, what is refused, and what is not done twice.

mod meaning;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;
use testkit::target::{Arch, Convention, TRIPLES};
use testkit::tool;

const START: &str = "#define STENCIL_RESULT long
#define STENCIL_PARAMS long *x, long y
#define STENCIL_ARGS x, y
#include <stencilopt.h>
";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::Builder::new().prefix("stén cils #$").tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.replace("START", START)).unwrap();
    }
    folder
}

/// The output and the messages of a build, or those of a refusal.
fn build(folder: &Path, arguments: &str) -> Result<(String, String), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stencilopt"));
    let output =
        tool::output(command.arg("build").args(arguments.split(' ')).env("CC", "clang-22").current_dir(folder), b"");
    let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    match output.status.code() {
        Some(0) => Ok((out, messages)),
        Some(2) => Err(messages),
        _ => panic!("{}: {messages}", output.status),
    }
}

fn tables(files: &[(&str, &str)], arguments: &str) -> Value {
    let (out, _) =
        build(folder(files).path(), &format!("--emit json {arguments}")).unwrap_or_else(|error| panic!("{error}"));
    serde_json::from_str(&out).unwrap()
}

#[track_caller]
fn assert_refused(files: &[(&str, &str)], arguments: &str, words: &[&str]) {
    let message = build(folder(files).path(), arguments).expect_err(arguments);
    assert!(words.iter().all(|word| message.contains(word)), "{arguments}: {message}");
}

fn x86(body: &str) -> String {
    format!(".text\n.globl _JIT_ENTRY\n.type _JIT_ENTRY,@function\n_JIT_ENTRY:\n{body}\n")
}

#[test]
fn json_describes_a_lone_entry_under_its_files_name() {
    let body = "movabsq $_JIT_OPERAND+8, %r12\nmovl $_JIT_OPARG_16, %edi\ncall *helper@GOTPCREL(%rip)\n\
                cmpq .Lone(%rip), %rax\nje _JIT_CONTINUE\njmp _JIT_JUMP_TARGET\n\
                .section .rodata\n.p2align 3\n.Lone: .quad 1\n.section .debug_info\n.quad _JIT_ENTRY";
    let tables = tables(&[("guard.s", &x86(body))], "guard.s --layout inline --live-out rdi,r12");
    let block = |align, bytes| json!({"align": align, "bytes": bytes});
    let patch = |offset, field, value, addend| json!({"part": "hot", "offset": offset, "field": field, "value": value, "addend": addend});
    let named = |kind, name| json!({"kind": kind, "name": name});
    assert_eq!((&tables["version"], &tables["target"]), (&json!(1), &json!("x86_64-unknown-linux-gnu")));
    assert_eq!((&tables["hosts"], &tables["constants"]), (&json!(["helper"]), &json!([block(8, "0100000000000000")])));
    assert_eq!(tables["fields"]["Abs32"]["range"], json!([0, u32::MAX]));
    let expected = json!([{
        "name": "guard",
        "parameters": [
            {"name": "oparg", "type": "u64"}, {"name": "operand", "type": "u64"}, {"name": "jump_target", "type": "exit"},
        ],
        "contract": {"convention": null, "arguments": ["rdi", "r12"]},
        "steps": [named("hole", "oparg"), {"kind": "number", "value": "0xffff"}, {"kind": "and", "operands": [0, 1]}],
        "variants": [],
        "hot": block(1, "49bc0000000000000000bf00000000ff1500000000483b05000000000f8500000000"),
        "cold": block(1, ""),
        "data": block(1, ""),
        "patches": [
            patch(2, "Abs64", named("hole", "operand"), 8),
            patch(11, "Abs32", json!({"kind": "step", "index": 2}), 0),
            patch(17, "Rel32", named("host_slot", "helper"), -4),
            patch(24, "Rel32", json!({"kind": "constant", "index": 0}), -4),
            patch(30, "Branch32", named("label", "jump_target"), -4),
        ],
        "last_branch": {"patch": 4, "end": 34, "byte": 29, "mask": 1},
    }]);
    assert_eq!(tables["stencils"], expected);
}

#[test]
fn the_samples_build_for_every_target() {
    for triple in TRIPLES {
        let samples = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("stencils").join(triple)).unwrap();
        let samples: Vec<_> = samples.map(|file| file.unwrap().path()).collect();
        let out = tempfile::tempdir().unwrap();
        let mut build = stencilopt::Build::new();
        build.cargo(false).out_dir(&out).compiler("clang-22").language(stencilopt::Language::Json).files(&samples);
        let built = build.try_compile("samples").unwrap_or_else(|error| panic!("{error}"));
        let tables: Value = serde_json::from_slice(&fs::read(built.tables).unwrap()).unwrap();
        assert_eq!((&tables["target"], tables["stencils"].as_array().unwrap().len()), (&json!(triple), samples.len()));
        assert!(fs::read_to_string(&built.assembly[0]).unwrap().contains("# JIT: "));
    }
}

#[test]
fn declared_parameters_keep_their_order_and_the_contract_is_the_signatures() {
    let source = "START STENCIL_HOLE(f64, z); STENCIL_HOLE(i8, a); STENCIL_EXIT(out);
        STENCIL(op, out, z, a) { y = a(); STENCIL_CONTINUE(); }";
    let parameters =
        json!([{"name": "out", "type": "exit"}, {"name": "z", "type": "f64"}, {"name": "a", "type": "i8"}]);
    let check = |file: (&str, &str), arguments: &str, convention: &str, registers: &[&str]| {
        let stencils = tables(&[file], &format!("{} {arguments}", file.0))["stencils"].take();
        assert_eq!((stencils.as_array().unwrap().len(), &stencils[0]["parameters"]), (1, &parameters), "{arguments}");
        let mut found: Vec<String> = serde_json::from_value(stencils[0]["contract"]["arguments"].clone()).unwrap();
        let mut expected = registers.to_vec();
        found.sort();
        expected.sort();
        assert_eq!(
            (&stencils[0]["contract"]["convention"], json!(found)),
            (&json!(convention), json!(expected)),
            "{arguments}"
        );
    };
    for triple in TRIPLES {
        let arch = Arch::of(triple);
        let registers: Vec<_> = arch.argument_registers(Convention::PreserveNone).iter().copied().take(2).collect();
        check(
            ("a.c", source),
            &format!("--target {triple}"),
            if arch == Arch::I686 { "c" } else { "preserve-none" },
            &registers,
        );
    }
    check(("a.c", source), "--cc gcc", "c", &["rdi", "rsi"]);
    check(("a.c", source), "--target x86_64-pc-windows-msvc -DSTENCIL_C_CONVENTION", "c", &["rcx", "rdx"]);
    check(("a.c", source), "--target aarch64-unknown-linux-gnu --cc aarch64-linux-gnu-gcc", "c", &["x0", "x1"]);
    let rust = "stencils! { extern fn(x: f64, y: i8) -> (); fn op(out: exit, z: f64, a: i8) { next(x, a) } }";
    check(("a.rs", rust), "-j1", "c", &["rdi", "xmm0"]);
}

#[test]
fn other_names_are_given_as_patterns() {
    let source = "extern char SLOT[]; void next(long), bail(long);
        void op_a(long x) { if (x > 9) return bail(x); return next(x + (long)SLOT); } void op_b(long x) { return next(x); }";
    let tables = tables(&[("a.c", source)], "a.c --entry op_* --continue next --exit bail --hole SLOT");
    assert_eq!(
        tables["stencils"][0]["parameters"],
        json!([{"name": "slot", "type": "u64"}, {"name": "bail", "type": "exit"}])
    );
    assert_eq!((&tables["stencils"][1]["name"], &tables["stencils"][1]["hot"]["bytes"]), (&json!("op_b"), &json!("")));
    assert_eq!(tables["hosts"], json!([]));
}

#[test]
fn writable_and_thread_local_data_are_refused_on_every_target() {
    let source = "START long common; static long own = 1; extern _Thread_local long local;
        STENCIL(first) { common++; STENCIL_CONTINUE(); }
        STENCIL(fine) { STENCIL_CONTINUE(); }
        STENCIL(second) { own += y; STENCIL_CONTINUE(); }
        STENCIL(third) { local++; STENCIL_CONTINUE(); }";
    for triple in TRIPLES {
        let words =
            ["`first`: it uses `common`", "`second`: it uses `own`", "`third`: it uses `local`", "make it `const`"];
        assert_refused(&[("a.c", source)], &format!("a.c --target {}", triple.replace("darwin", "macosx11")), &words);
    }
}

#[test]
fn a_call_that_the_compiler_slips_in_needs_a_host() {
    let copy = [(
        "a.c",
        "START STENCIL(copy) { struct big { long a[999]; } *b = (void *)x; b[0] = b[y]; STENCIL_CONTINUE(); }",
    )];
    assert_refused(&copy, "a.c", &["a.c: stencil `copy`", "`memcpy`", "--host memcpy"]);
    assert_eq!(tables(&copy, "a.c --host memcpy --host spare")["hosts"], json!(["memcpy", "spare"]));
    assert_refused(
        &copy,
        "a.c --host memcpy --flag -fstack-protector-all",
        &["`copy`", "__stack_chk_fail", "-fno-stack-protector"],
    );
    let divide = [("a.c", "START STENCIL(divide) { y = *(__int128 *)x / y; STENCIL_CONTINUE(); }")];
    assert_refused(&divide, "a.c --cc gcc", &["`divide`", "--host __divti3"]);
    let panic = [("a.rs", "stencils! { extern fn(x: u64) -> (); fn divide(by: u64) { next(x / by) } }")];
    assert_refused(&panic, "a.rs", &["`divide`", "panic_const_div_by_zero", "cannot panic"]);
}

#[test]
fn other_mistakes_name_their_cause() {
    let next = x86("jmp _JIT_CONTINUE");
    let odd = x86("movabsq $table@GOTOFF, %rax\njmp _JIT_CONTINUE");
    assert_refused(&[("odd.s", &odd)], "odd.s", &["stencil `odd`", "`table`", "ELF relocation 25", "-fpic"]);
    assert_refused(&[("a.c", "START STENCIL_HOLE(u8, h); STENCIL(op) { return h(); }")], "a.c", &["`op`", "add `h`"]);
    assert_refused(&[("a.c", "START STENCIL(op, h) { return 0; }")], "a.c", &["`op`", "`h`", "STENCIL_HOLE"]);
    assert_refused(&[("a.c", "START oops"), ("b.s", ".text\n")], "a.c b.s", &["a.c:5", "oops", "b.s: no entry"]);
    assert_refused(
        &[("x/a.s", &next), ("y/a.s", &next)],
        "x/a.s y/a.s --target x86_64-linux-gnu",
        &["y/a.s", "`a` is used twice"],
    );
    assert_refused(
        &[("a-b.s", &odd.replace("@GOTOFF", "")), ("a_b.s", &odd.replace("@GOTOFF", ""))],
        "a-b.s a_b.s",
        &["`a_b` is used twice"],
    );
    assert_refused(&[("a.s", &odd), ("b.s", &x86("b _JIT_CONTINUE"))], "a.s b.s", &["b.s is for aarch64", "x86_64"]);
    assert_refused(&[("a.s", &odd)], "a.s --optimized", &["a.s", "continuation labels"]);
    assert_refused(&[("a.s", &x86("frobnicate %rax\nret"))], "a.s", &["frobnicate", "--out-dir"]);
    assert_refused(&[("a.rs", "stencils! { extern fn(x: u8) -> (); }")], "a.rs -o ./a.rs", &["overwrite the source"]);
    assert_refused(&[], "a.txt", &["a.txt", ".c, .rs or .s"]);
    assert_refused(&[], "missing.s missing.c", &["error: missing.s: No such file", "error: missing.c: No such file"]);
    assert_refused(&[("a.c", "int x;")], "a.c", &["error: a.c: no entry"]);
    assert_refused(&[("a.c", "")], "a.c --cc no-such-compiler", &["no-such-compiler", "CC"]);
    assert_refused(&[("a.c", "")], "a.c --target riscv64-unknown-linux-gnu", &["not a supported target"]);
    assert_refused(&[("a.s", &odd)], "a.s --name ..", &["cannot name the tables"]);
}

#[test]
fn names_stay_text_in_every_language() {
    let hostile = "1 \"*\\\n}{é??'\u{202e}";
    let body = x86(
        "movl $_JIT_TYPE, %eax\nmovl $_JIT_INT, %eax\nmovl $_JIT_PATCHER, %eax\ncall \"a */ b\"\ncall \"self\"\nret",
    );
    let (file, files) = (format!("{hostile}.s"), folder(&[("match.s", &body)]));
    let path = files.path();
    fs::write(path.join(&file), &body).unwrap();
    for output in ["ops.json", "ops.h", "ops.rs"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stencilopt"));
        tool::run(command.args(["build", &file, "match.s", "-o", output]).current_dir(path), b"").unwrap();
    }
    let tables: Value = serde_json::from_slice(&fs::read(path.join("ops.json")).unwrap()).unwrap();
    assert_eq!((&tables["stencils"][0]["name"], &tables["hosts"]), (&json!(hostile), &json!(["a */ b", "self"])));
    let runtime = concat!(env!("CARGO_MANIFEST_DIR"), "/runtime/src/lib.rs");
    for line in [
        "gcc -std=c99 -pedantic -Wall -Wextra -Werror -fsyntax-only -include ops.h -include ops.h -xc -",
        "clang-22 -Wall -Wextra -Werror -fsyntax-only -include ops.h -xc++ -",
        "rustc --edition=2024 --crate-type=lib --crate-name=stencilopt_runtime RUNTIME",
        "clippy-driver --edition=2021 --crate-type=lib -Dwarnings -L. --extern=stencilopt_runtime ops.rs",
    ] {
        let mut words = line.split(' ').map(|word| if word == "RUNTIME" { runtime } else { word });
        let mut command = Command::new(words.next().unwrap());
        tool::run(command.args(words).current_dir(path), b"").unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn output_is_the_same_in_any_folder_with_any_number_of_threads() {
    let sources: Vec<_> = (0..8)
        .map(|n| {
            (
                format!("src/{n}.c"),
                format!("START void say{n}(const char *); STENCIL(op{n}) {{ say{n}(__FILE__); STENCIL_CONTINUE(); }}"),
            )
        })
        .collect();
    let files: Vec<_> = sources.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let names: Vec<_> = files.iter().map(|file| file.0).collect();
    for language in ["rust", "c", "json"] {
        let [one, many] = [1, 8].map(|jobs| {
            build(folder(&files).path(), &format!("{} --emit {language} -j{jobs}", names.join(" "))).unwrap()
        });
        assert_eq!(one, many);
    }
}

#[test]
fn only_what_changed_is_done_again_and_warnings_are_kept() {
    let logging = "#!/bin/sh\nfor last; do :; done\ncase \" $* \" in *' -S '* | *' -c '*) echo \"${last##*/}\" >> log;; esac\nexec clang-22 \"$@\"\n";
    let files = folder(&[
        ("logging-clang", logging),
        ("a.c", "START #include <my step.h>\nSTENCIL(a) { y += STEP; STENCIL_CONTINUE(); }"),
        ("b.c", "START #warning mind the gap\nSTENCIL(b) { return 1; }"),
        ("headers/my step.h", "#define STEP 1"),
    ]);
    let path = files.path();
    fs::set_permissions(path.join("logging-clang"), fs::Permissions::from_mode(0o755)).unwrap();
    let rebuild = |more: &str| {
        fs::write(path.join("log"), "").unwrap();
        let (tables, messages) =
            build(path, &format!("a.c b.c -Iheaders --cc ./logging-clang --out-dir out -j1{more}")).unwrap();
        assert!(messages.contains("mind the gap"), "{messages}");
        (fs::read_to_string(path.join("log")).unwrap().replace('\n', " "), tables)
    };
    let (work, first) = rebuild("");
    assert_eq!(work, "a.c b.c all.s ");
    assert_eq!(rebuild(""), (String::new(), first.clone()));
    fs::write(path.join("out/stencils.stencils/b.s"), "edited").unwrap();
    assert_eq!(rebuild(""), (String::new(), first.clone()));
    assert!(fs::read_to_string(path.join("out/stencils.stencils/b.s")).unwrap().contains("_JIT_ENTRY_b"));
    fs::write(path.join("headers/my step.h"), "#define STEP 2").unwrap();
    let (work, second) = rebuild("");
    assert!(work == "a.c all.s " && second != first, "{work}");
    assert!(rebuild(" -DOTHER").0.starts_with("a.c b.c"));
}

#[test]
fn a_jobserver_without_spare_tokens_is_enough() {
    let recipe = format!("all:\n\t+'{}' build a.c b.c c.c -j3 -o ops.h\n", env!("CARGO_BIN_EXE_stencilopt"));
    let sources = ["a", "b", "c"].map(|name| format!("START STENCIL({name}) {{ return 1; }}"));
    let files = folder(&[("Makefile", &recipe), ("a.c", &sources[0]), ("b.c", &sources[1]), ("c.c", &sources[2])]);
    let jobserver = jobserver::Client::new(0).unwrap();
    let mut make = Command::new("make");
    jobserver.configure_make(make.current_dir(&files));
    tool::run(&mut make, b"").unwrap();
    assert!(fs::read_to_string(files.path().join("ops.h")).unwrap().contains("ops_emit_c("));
    assert_eq!(jobserver.available().unwrap(), 0);
}

#[test]
fn the_manuals_stencils_build() {
    let manual = include_str!("../../docs/writing-stencils.md");
    let listing = |language| manual.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0;
    let tables = tables(&[("a.c", listing("c")), ("b.rs", listing("rust,ignore"))], "a.c b.rs");
    let names: Vec<_> =
        tables["stencils"].as_array().unwrap().iter().map(|stencil| stencil["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["enter", "add", "print", "stop", "print_or_jump", "push"]);
}

#[test]
fn gcc_continues_only_once_an_escaped_local_is_out_of_scope() {
    let source = |body| format!("START void fill(long *); STENCIL(op) {{ {body} STENCIL_CONTINUE(); }}");
    assert_refused(&[("a.c", &source("long it; fill(&it); y = it;"))], "a.c --cc gcc", &["tail call"]);
    assert_eq!(
        tables(&[("a.c", &source("{ long it; fill(&it); y = it; }"))], "a.c --cc gcc")["hosts"],
        json!(["fill"])
    );
}

#[test]
fn odds_decide_whether_an_arm_is_cold() {
    let c = "START STENCIL(op) { if (y & 1) { STENCIL_ODDS(PERCENT); x[0] = y * y; x[2] = y; } STENCIL_CONTINUE(); }";
    let rust = "stencils! { extern fn(x: *mut u64, y: u64) -> ();
        fn op() { if y & 1 == 1 { stencil_odds!(PERCENT); *x = y.wrapping_mul(y); *x.add(2) = y; } next(x, y) } }";
    let by_clang = TRIPLES.map(|triple| ("a.c", c, format!("--target {triple}")));
    for (file, source, flags) in
        by_clang.into_iter().chain([("a.c", c, "--cc gcc".into()), ("a.rs", rust, "-j1".into())])
    {
        let is_cold = ["1", "60"].map(|percent| {
            let tables = tables(&[(file, &source.replace("PERCENT", percent))], &format!("{file} {flags}"));
            tables["stencils"][0]["cold"]["bytes"] != ""
        });
        assert_eq!(is_cold, [true, false], "{file} {flags}");
    }
}

#[test]
fn without_the_header_the_contract_is_what_the_set_reads() {
    let (first, second) = (x86("movl $1, %ecx\nmovl $2, %r8d\njmp _JIT_CONTINUE"), x86("movl %ecx, (%rdi)\nret"));
    let hot = |other: &str, flags: &str| {
        let arguments = format!("a.s b.s c.s --target x86_64-linux-gnu{flags}");
        tables(&[("a.s", &first), ("b.s", &second), ("c.s", &x86(other))], &arguments)["stencils"][0]["hot"]["bytes"]
            .take()
    };
    let (ecx, both) = ("b901000000", "b90100000041b802000000");
    assert_eq!(hot("xorl %r8d, %r8d\nmovl %r8d, (%rdi)\nret", ""), ecx);
    for reader in ["movl %r8d, (%rdi)\nret", "pushq %rax\ncall f\nud2", "jmp f", "jmp *(%rdi)", "cpuid\nret"] {
        assert_eq!(hot(reader, ""), both, "{reader}");
    }
    assert_eq!(hot("ret", " --skip dead,sink,copies,fold"), both);
    assert_eq!(hot("jmp f", " --live-out rdi,rcx"), ecx);
    assert_eq!(hot("jmp f", " --live-out _JIT_ENTRY=rdi"), "");
}

#[test]
fn the_contract_has_the_address_of_a_large_result_and_can_be_narrowed() {
    let source = format!("typedef struct {{ long a[3]; }} big;\n{}", START.replace("RESULT long", "RESULT big"))
        + "STENCIL(op) { y = 5; STENCIL_CONTINUE(); }";
    let op = |flags| tables(&[("a.c", &source)], &format!("a.c -DSTENCIL_C_CONVENTION{flags}"))["stencils"][0].take();
    assert_eq!(op("")["contract"]["arguments"], json!(["rdx", "rsi", "rdi"]));
    assert_eq!([&op("")["hot"]["bytes"], &op(" --live-out op=rdi,rsi")["hot"]["bytes"]], ["ba05000000", ""]);
}

#[test]
fn json_has_steps_and_variants_and_a_marker_must_be_at_its_field() {
    let marked = |instruction| {
        let fold = "CUSTOM_FOLD_Signed32_3_JIT_FORMULA_mul64.s6__JIT_X.8_JIT_FORMULA_0";
        let assume = "CUSTOM_ASSUME_JIT_FORMULA_s6__JIT_X_JIT_FORMULA_1";
        x86(&format!(
            "ud2\n.L_JIT_CONTINUE:\n_JIT_ENTRY.variant.1:\n{assume}:\n{fold}: {instruction}\n.L_JIT_CONTINUE_0:"
        ))
    };
    let stencil = tables(&[("a.s", &marked("movq 2147483647(%rdi), %rax"))], "a.s --optimized")["stencils"][0].take();
    let steps =
        json!([{"kind": "hole", "name": "x"}, {"kind": "number", "value": "0x8"}, {"kind": "mul", "operands": [0, 1]}]);
    assert_eq!((&stencil["steps"], &stencil["hot"]["bytes"]), (&steps, &json!("0f0b")));
    let variant = &stencil["variants"][0];
    assert_eq!(variant["conditions"], json!([{"step": 0}, {"step": 2, "fits": "Signed32"}]));
    assert_eq!(variant["hot"]["bytes"], "488b8700000000");
    assert_eq!(variant["patches"][0]["value"], json!({"kind": "step", "index": 2}));
    assert_refused(
        &[("a.s", &marked("movq 2147483647(%r12), %rax"))],
        "a.s --optimized",
        &["`a`", "no field (Signed32)"],
    );
}

#[test]
fn no_header_and_no_source_is_overwritten() {
    let inner = "out/ops.stencils/b.s";
    let files = folder(&[
        ("a.c", "START #include \"a.h\"\nSTENCIL(a) { return N; }"),
        ("a.h", "#define N 1"),
        (inner, &x86("ret")),
    ]);
    for arguments in ["a.c -o a.h", &format!("{inner} -o ops.h --out-dir out --target x86_64-linux-gnu")] {
        assert!(build(files.path(), arguments).unwrap_err().contains("overwrite the source"), "{arguments}");
    }
    assert_eq!(
        ["a.h", inner].map(|name| fs::read_to_string(files.path().join(name)).unwrap()),
        ["#define N 1".to_owned(), x86("ret")]
    );
}

/// The code of the first stencil, by a build in `folder` whose work is kept in `cache`.
fn hot(folder: &Path, cache: &Path, arguments: &str, variable: (&str, &str)) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stencilopt"));
    command.args(["build", "--emit=json", "--out-dir"]).arg(cache).args(arguments.split(' '));
    let out = tool::run(command.envs([("CC", "clang-22"), variable]).current_dir(folder), b"").unwrap();
    serde_json::from_slice::<Value>(&out).unwrap()["stencils"][0]["hot"]["bytes"].as_str().unwrap().to_owned()
}

const RETURNS: [&str; 3] = ["b801000000c3", "b802000000c3", "b803000000c3"];

#[test]
fn the_cache_knows_of_folders_variables_and_system_headers() {
    let files = folder(&[
        ("one/a.c", "START STENCIL(a) { return 1; }"),
        ("two/a.c", "START STENCIL(a) { return 2; }"),
        ("b.c", "START #include <n.h>\nSTENCIL(b) { return N; }"),
        ("one/n.h", "#define N 1"),
        ("two/n.h", "#define N 2"),
        ("c.rs", "stencils! { extern fn(x: u8) -> usize; fn c() { env!(\"WORD\").len() } }"),
    ]);
    let (path, cache) = (files.path(), &tempfile::tempdir().unwrap());
    assert_eq!(["one", "two"].map(|it| hot(&path.join(it), cache.path(), "a.c", ("WORD", ""))), RETURNS[..2]);
    assert_eq!(["x", "xx"].map(|word| hot(path, cache.path(), "c.rs", ("WORD", word))), RETURNS[..2]);
    assert_eq!(["one", "two"].map(|it| hot(path, cache.path(), "b.c", ("C_INCLUDE_PATH", it))), RETURNS[..2]);
    fs::write(path.join("two/n.h"), "#define N 3").unwrap();
    assert_eq!(hot(path, cache.path(), "b.c", ("C_INCLUDE_PATH", "two")), RETURNS[2]);
}

#[test]
fn the_cache_misses_no_edit_during_a_build_or_under_a_name_that_the_compiler_garbles() {
    let editing =
        "#!/bin/sh\nclang-22 \"$@\" || exit\ncase \" $* \" in *' -S '*) sed -i 's/return 1/return 2/' a.c;; esac\n";
    let source = "START STENCIL(a) { return 1; }";
    let files = folder(&[("editing-clang", editing), ("a.c", source)]);
    let (path, cache) = (files.path(), &files.path().join("cache"));
    fs::set_permissions(path.join("editing-clang"), fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!([(); 2].map(|()| hot(path, cache, "a.c --cc ./editing-clang", ("WORD", ""))), RETURNS[..2]);
    let odd = path.join("b\\c.c");
    for (number, code) in ["1", "2"].into_iter().zip(RETURNS) {
        fs::write(&odd, source.replace("START", START).replace('1', number)).unwrap();
        assert_eq!(hot(path, cache, "b\\c.c", ("WORD", "")), code);
    }
}

#[test]
fn builds_that_share_a_folder_take_turns() {
    let files = folder(&[("a.c", "START STENCIL(a) { return N; }")]);
    let (path, cache) = (files.path(), &files.path().join("cache"));
    let made = std::thread::scope(|scope| {
        ["1", "2", "3"]
            .map(|n| scope.spawn(move || hot(path, cache, &format!("a.c -DN={n}"), ("WORD", ""))))
            .map(|it| it.join().unwrap())
    });
    assert_eq!(made, RETURNS);
}

#[test]
fn no_option_frees_a_fixed_or_a_preserved_register() {
    let source = "START register long global asm(\"r10\"); STENCIL(op) { global = 1; STENCIL_CONTINUE(); }";
    let narrowed = tables(&[("a.c", source)], "a.c --cc gcc --flag -ffixed-r10 --live-out op=rdi");
    assert_eq!(narrowed["stencils"][0]["hot"]["bytes"], "41ba01000000");
    let other = tables(&[("a.c", source)], "a.c --cc gcc --convention preserve-none");
    assert_eq!(other["stencils"][0]["contract"]["convention"], "c");
}

#[test]
fn the_macros_hide_no_item_of_the_file() {
    let source = "const TEXT: &str = \"ab\"; const PARAMS: usize = 1; fn stencil() -> usize { PARAMS }
        stencils! { extern fn(x: u8) -> usize; fn op() { TEXT.len() + PARAMS * stencil() } }";
    assert_eq!(tables(&[("a.rs", source)], "a.rs")["stencils"][0]["hot"]["bytes"], RETURNS[2]);
}
