//! What signatures let `verify` prove, what they must not, and what `lift` makes of them.

use stencilopt::ir::Refusal;
use stencilopt::{BadInput, BadSignature, Contract, Convention, Options, Problem, Signature, Verdict, lift, verify};
use testkit::target::TRIPLES;

use crate::{ARM, I686, X86, options, stencil};

const WINDOWS: &str = "x86_64-pc-windows-msvc";
const SETTINGS: &str = include_str!("signatures/stencilopt.toml");

fn signed(triple: &str, signatures: &[&str]) -> Options {
    Options { signatures: signatures.iter().map(|text| text.parse().unwrap()).collect(), ..options(triple) }
}

/// The functions of `structs.c`, and their signatures.
fn settings() -> (Vec<&'static str>, Vec<&'static str>) {
    let mut strings = SETTINGS.split('"').skip(1).step_by(2);
    (strings.next().unwrap().split('|').collect(), strings.collect())
}

fn compiled(triple: &str, level: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/proof/signatures/{triple}-{level}.s", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn proves(triple: &str, name: &str, signatures: &[&str], files: [&str; 2]) -> bool {
    // With a helper's signature, a failure is tried again without any, which only takes time here.
    let wanted = signatures.iter().filter(|signature| name == "uses_helper" || !signature.starts_with("helper"));
    let mut options = signed(triple, &wanted.copied().collect::<Vec<_>>());
    options.names.entry = name.parse().unwrap();
    let live = match triple.split('-').next() {
        Some("aarch64") => "x0 x1 x8",
        Some("i686") => "",
        _ if triple == WINDOWS => "rcx rdx r8",
        _ => "rdi rsi rdx",
    };
    let live_out = live.split(' ').map(str::to_owned).collect();
    options.contract =
        (name == "leaves").then(|| Contract { live_out, convention: Some(Convention::C), ..Contract::default() });
    verify(files[0].as_bytes(), files[1].as_bytes(), &options).is_ok_and(|verdicts| verdicts[0].1 == Verdict::Proved)
}

#[test]
fn levels_prove_with_signatures_and_not_without() {
    let (names, signatures) = settings();
    for triple in TRIPLES {
        let [slow, fast] = ["O0", "O2"].map(|level| compiled(triple, level));
        for name in &names {
            assert!(proves(triple, name, &signatures, [&slow, &fast]), "{name} for {triple}");
            assert!(proves(triple, name, &signatures, [&fast, &slow]), "{name} for {triple}, backwards");
            assert!(!proves(triple, name, &[], [&slow, &fast]), "{name} for {triple} needs none");
        }
    }
}

#[test]
fn each_step_is_needed() {
    let (_, signatures) = settings();
    for triple in TRIPLES {
        let [slow, fast] = ["O0", "O2"].map(|level| compiled(triple, level));
        let needs = |name, signatures: &[&str]| {
            assert!(!proves(triple, name, signatures, [&slow, &fast]), "{name} for {triple}")
        };
        needs("calls", &["calls: ptr(ptr, i32)"]);
        needs("tail_calls", &["tail_calls: i32(i32, i32)"]);
        needs("uses_helper", &["uses_helper: i32(i32)"]);
        // With a signature of the user's, it is a callee like any other.
        needs("large", &[&signatures[..], &["memcpy: ptr(ptr, ptr, ptr)"]].concat());
        // On x86 this makes the hidden pointer an ordinary one, and the next makes padding count.
        needs("padded", &["padded: ptr(ptr, ptr, i32)"]);
        needs("small", &["small: i32(i32)"]);
    }
}

/// Each failure starts a search for an input, so only a part of the mutants is tried.
const MUTANT_STEP: usize = 5;

/// The line without its instruction, and with each of its numbers changed.
fn mutants(line: &str) -> Vec<String> {
    let numbers = regex_lite::Regex::new(r"[\s$#-]([0-9]+)\b").unwrap();
    let changed = numbers.captures_iter(line).map(|groups| {
        let number = groups.get(1).unwrap();
        format!("{}{}{}", &line[..number.start()], number.as_str().parse::<u64>().unwrap() ^ 8, &line[number.end()..])
    });
    changed.chain([String::new()]).collect()
}

#[test]
fn no_mutant_of_the_optimized_code_proves() {
    let ((names, signatures), mut survivors, mut count) = (settings(), Vec::new(), 0);
    for triple in TRIPLES {
        let [slow, fast] = ["O0", "O2"].map(|level| compiled(triple, level));
        let (lines, mut name) = (Vec::from_iter(fast.lines()), "");
        for (index, line) in lines.iter().enumerate() {
            name = match line.trim_start_matches('_').strip_suffix(':') {
                Some("helper") => "uses_helper",
                label => label.filter(|label| names.contains(label)).unwrap_or(name),
            };
            let is_instruction = line.strip_prefix('\t').is_some_and(|it| it.starts_with(char::is_lowercase));
            // No callee reads the frame pointer, and `leaves` stores two arguments back as they were.
            let is_idle =
                ["movq\t%rsp, %rbp", "mov\tx29,", "add\tx29,"].iter().any(|start| line.trim().starts_with(start))
                    || name == "leaves" && (line.ends_with(", 4(%esp)") || line.ends_with(", 8(%esp)"));
            for mutant in mutants(line).into_iter().filter(|_| is_instruction && !is_idle) {
                let text = [&lines[..index], &[&mutant], &lines[index + 1..]].concat().join("\n");
                count += 1;
                if count % MUTANT_STEP == 0 && proves(triple, name, &signatures, [&slow, &text]) {
                    survivors.push(format!("{triple} {name}: {line} => {mutant}"));
                }
            }
        }
    }
    assert!(count > 1000 && survivors.is_empty(), "of {count}:\n{}", survivors.join("\n"));
}

#[test]
fn no_mutant_of_a_folded_copy_proves() {
    let (slow, fast) = (compiled(X86, "O0"), compiled(X86, "O2"));
    for (old, new) in
        [("$72, %edx", "$64, %edx"), ("memcpy", "memset"), ("leaq\t-88(", "leaq\t-96("), ("subq\t$112", "subq\t$16")]
    {
        assert!(slow.contains(old), "no `{old}`");
        assert!(!proves(X86, "large", &settings().1, [&fast, &slow.replace(old, new)]), "{old}");
    }
}

/// The verdict on a stencil and a copy with `old` replaced by `new`.
#[track_caller]
fn judge(options: &Options, code: &str, old: &str, new: &str) -> Verdict {
    assert!(code.contains(old), "no `{old}`");
    let [before, after] = [code, &code.replace(old, new)].map(stencil);
    verify(before.as_bytes(), after.as_bytes(), options).unwrap().remove(0).1
}

#[track_caller]
fn check(options: &Options, code: &str, equal: &[(&str, &str)], unequal: &[(&str, &str)]) {
    equal.iter().for_each(|(old, new)| assert_eq!(judge(options, code, old, new), Verdict::Proved, "{new}"));
    unequal.iter().for_each(|(old, new)| assert_ne!(judge(options, code, old, new), Verdict::Proved, "{new}"));
}

#[test]
fn a_callee_reads_only_its_arguments() {
    let options = signed(X86, &["_JIT_ENTRY: i32()", "f: i32(i32, i8, {i8, i32})"]);
    for call in ["call f", "call *f@GOTPCREL(%rip)", "movabsq $f, %r11; call *%r11"] {
        let code = format!(
            "subq $8, %rsp; movl $1, %edi; movl $2, %esi; movl $3, %edx; movl $4, %ecx; {call}; addq $8, %rsp; ret"
        );
        let equal = [("$4", "$5"), ("movl $1, %edi", "movabsq $0x100000001, %rdi"), ("$3", "$0x103"), ("$8", "$24")];
        // The caller extends a narrow argument, aligns the stack, and cannot count on a scratch register.
        let unequal = [("$1", "$9"), ("$2", "$0x102"), ("$3", "$7"), ("$8", "$16"), ("ret", "movl %ecx, %eax; ret")];
        check(&options, &code, &equal, &unequal);
        check(&options, &code.replace("ret", "movl %ecx, %eax; ret"), &[], &[("$4", "$5")]);
    }
}

#[test]
fn a_callee_owns_its_part_of_the_stack() {
    let code = "subq $40, %rsp; movq %rcx, 32(%rsp); call f; movq 32(%rsp), %rax; addq $40, %rsp; ret";
    let lift = |code: &str| format!(".def _JIT_ENTRY\n.scl 2\n.type 32\n.endef\n_JIT_ENTRY: {code}").into_bytes();
    let options = signed(WINDOWS, &["_JIT_ENTRY: i64(i64)", "f: void()"]);
    let proves = |after: String| verify(&lift(code), &lift(&after), &options).unwrap()[0].1 == Verdict::Proved;
    assert!(proves(code.replace("$40", "$56")) && !proves(code.replace("32(", "24(")));
    assert!(!proves(code.replace("$40", "$24").replace("32(", "16(")));
}

#[test]
fn no_value_waits_in_a_register_that_a_helper_may_overwrite() {
    let options = signed(X86, &["_JIT_ENTRY|h: i64(i64)"]);
    let helper = ".type h, @function; h: leaq 1(%rdi), %r8; movq %r8, %rax; ret";
    let caller = |waits, callee| format!("movq %rdi, {waits}; call {callee}; addq {waits}, %rax; ret; {helper}");
    check(&options, &caller("%rbx", "h"), &[("%r8", "%rdx")], &[("1(", "2(")]);
    check(&options, &caller("%rdx", "h"), &[("leaq 1(%rdi), %r8", "movq %rdi, %r8; incq %r8")], &[("%r8", "%rdx")]);
    let hidden = caller("%rdx", "u") + "; .type u, @function; u: jmp h";
    check(&options, &hidden, &[], &[("%r8", "%rdx")]);
}

#[test]
fn a_field_counts_from_when_it_is_set() {
    let options = signed(ARM, &["_JIT_ENTRY: {i64, i64, i8}(i64)"]);
    let code = "str x0, [x8]; strb w0, [x8, #16]; ret";
    let equal =
        [("ret", "str x0, [x8, #8]; ret"), ("strb w0", "str x0"), ("str x0, [x8]", "str xzr, [x8]; str x0, [x8]")];
    check(&options, code, &equal, &[("strb w0, [x8, #16];", ""), ("#16", "#17"), ("ret", "str x0, [x8, #24]; ret")]);
    let bit = "sub sp, sp, #16; ldr x9, [sp]; and x9, x9, #0xfffffffffffffffe; str x9, [x8]; add sp, sp, #16; ret";
    check(&options, bit, &[], &[("and x9, x9, #0xfffffffffffffffe", "orr x9, x9, #1")]);
    let Verdict::Different(failure) = judge(&options, code, "strb w0", "strb wzr") else { panic!() };
    assert_eq!(failure.to_string(), "at the return, the result at byte 16 differs");
}

#[test]
fn a_tail_call_may_have_an_argument_where_its_caller_had_padding() {
    let options = signed("i686-pc-windows-msvc", &["_JIT_ENTRY: void({i8, f64})", "g: void(i32, i32, i32, i32)"]);
    let passes =
        |number| format!(".def __JIT_ENTRY\n.scl 2\n.type 32\n.endef\n__JIT_ENTRY: movl ${number}, 8(%esp); jmp _g");
    let judge = |number| verify(passes(number).as_bytes(), passes("1").as_bytes(), &options).unwrap().remove(0).1;
    assert!(judge("1") == Verdict::Proved && matches!(judge("2"), Verdict::Different(_)));
}

#[test]
fn an_argument_holds_something_whatever_the_contract_lists() {
    let mut options = signed(X86, &["_JIT_ENTRY: void(i64, i64, i64)"]);
    options.contract = Some(Contract { live_out: vec!["r12".into()], ..Contract::default() });
    check(&options, "pushq %rsi; popq %rdi; jmp g", &[], &[("%rsi", "%rdx")]);
}

#[test]
fn what_a_signature_rules_out_shows_no_difference() {
    let is_open = |verdict| matches!(verdict, Verdict::NotProved(_));
    for (triple, place) in [(X86, ["%edi", "%dil"]), (I686, ["4(%esp)"; 2])] {
        let (options, whole) = (signed(triple, &["_JIT_ENTRY: i32(i8)"]), format!("movl {}", place[0]));
        let against = |other: &str| judge(&options, &format!("{whole}, %eax; ret"), &whole, other);
        assert!(is_open(against(&format!("movsbl {}", place[1]))), "{triple}");
        assert!(matches!(against("movl $1"), Verdict::Different(_)), "{triple}");
    }
    let tested =
        |code: &str, signature| judge(&signed(X86, &["_JIT_ENTRY: i8(bool)", signature]), code, "nop", "andb $1, %al");
    let call = "pushq %rax; call g; popq %rcx; nop; ret";
    assert!(is_open(tested("movl %edi, %eax; nop; ret", "g: i8()")) && is_open(tested(call, "g: bool()")));
    assert!(matches!(tested(call, "g: i8()"), Verdict::Different(_)));
    let pair = signed(X86, &["_JIT_ENTRY: {i64, i64}()"]);
    assert!(is_open(judge(&pair, "movl $1, %eax; ret", "ret", "xorl %edx, %edx; ret")));
    assert!(matches!(judge(&pair, "movl $1, %eax; movl $1, %edx; ret", "movl $1, %edx;", ""), Verdict::Different(_)));
}

#[test]
fn a_failure_without_the_signature_says_why_and_is_no_difference() {
    let options = signed(X86, &["_JIT_ENTRY: {i64[3]}(i64)"]);
    let verdict = judge(&options, "movq %rdi, %rax; movq $1, (%rdi,%rsi,8); ret", "ret", "movl $1, %ecx; ret");
    let Verdict::NotProved(failure) = verdict else { panic!("{verdict:?}") };
    assert!(
        failure.to_string().ends_with(&format!("rcx differs; the signature is not used: {}", Refusal::UnknownOffset))
    );
}

#[test]
fn system_v_pops_the_hidden_pointer_on_i686() {
    let code = "movl 4(%esp), %eax; movl $1, (%eax); movl $2, 4(%eax); retl $4";
    let reordered = ("movl $1, (%eax); movl $2, 4(%eax)", "movl $2, 4(%eax); movl $1, (%eax)");
    check(&signed(I686, &["_JIT_ENTRY: {i32, i32}()"]), code, &[reordered], &[("$4", ""), ("$4", "$8")]);
}

#[test]
fn preserve_none_has_its_own_hidden_pointer_and_keeps_nothing() {
    let options = signed(X86, &["_JIT_ENTRY: preserve_none {i64[3]}(i64)"]);
    let code = "movq %r12, %rax; movq %r13, (%r12); movq $1, 8(%r12); ret";
    check(&options, code, &[("movq $1, 8(%r12)", "movl $1, %ebx; movq %rbx, 8(%rax)")], &[("%r13", "%r14")]);
}

#[test]
fn lift_returns_a_struct_by_value() {
    let mut options = signed(X86, &settings().1);
    options.names.entry = "padded|pair".parse().unwrap();
    let lifted = lift(compiled(X86, "O0").as_bytes(), &options).unwrap();
    let [padded, pair] = [0, 1].map(|index| lifted[index].to_string());
    assert!(
        padded.contains("exit return [result.0 = 1:i8, result.8 = v0, result.16 = v2, result.20 = 3:i32]"),
        "{padded}"
    );
    assert!(pair.contains("v4: i32 = add v2, 1:i32\n    exit return [result.0 = v3, result.4 = v4]"), "{pair}");
    assert_eq!(padded.parse::<stencilopt::ir::Function>().unwrap().to_string(), padded);
}

#[test]
fn a_refusal_is_printed_and_changes_nothing() {
    let copy = "subq $40, %rsp; movq %rsp, %rsi; movl $24, %edx; call memcpy; addq $40, %rsp; ret";
    let cases = [
        (X86, "ret", Refusal::NeverStored),
        (X86, "incq (%rdi); ret", Refusal::Loaded),
        (X86, "movq $1, 17(%rdi); ret", Refusal::OutOfBounds),
        (X86, "movb $1, -1(%rdi); ret", Refusal::OutOfBounds),
        (X86, "movb $1, (%rdi,%rsi); ret", Refusal::UnknownOffset),
        (X86, "movq %rdi, (%rsi); ret", Refusal::Escapes),
        (X86, "testq %rdi, %rdi; je 1f; movq $1, (%rdi); 1: ret", Refusal::Escapes),
        (X86, "xorl %eax, %eax; movq $1, (%rdi); call f; ret", Refusal::PassedOn),
        (X86, "movq $1, (%rdi); incq %rax; ret", Refusal::NotHandedBack),
        (X86, "movq $1, (%rdi); jmp _JIT_CONTINUE", Refusal::StoredWithoutReturn),
        (X86, "leaq 1f(%rip), %rcx; 1: movq $1, (%rdi); ret", Refusal::SideEntries),
        (X86, &copy.replace("$24", "$16"), Refusal::PartialCopy),
        (X86, &copy.replace("call", "movq %rsp, g; call"), Refusal::FrameEscapes),
        (ARM, "stlr x0, [x8]; ret", Refusal::Atomic),
        (I686, "movl %esp, g; retl $4", Refusal::FrameEscapes),
        (I686, "movl 10(%esp), %eax; retl $4", Refusal::OddArgumentAccess),
    ];
    for (triple, code, refusal) in cases {
        let text = stencil(&format!("{};{code}", if triple == X86 { "movq %rdi, %rax" } else { "" }));
        let lifted = |own| lift(text.as_bytes(), &signed(triple, &[own])).unwrap().remove(0);
        let (refused, plain) = (lifted("_JIT_ENTRY: {i64, i64, i64}(ptr)"), lifted("other: void()"));
        assert_eq!(refused.refusal(), Some(refusal), "{code}");
        assert_eq!(refused.to_string(), format!("; the signature is not used: {refusal}\n{plain}"));
    }
}

#[test]
fn a_signature_that_the_code_contradicts_is_an_error() {
    let text = stencil("leaq (%rdi,%rsi), %rax; ret").into_bytes();
    let Err(BadInput::Before(error)) = verify(&text, &text, &signed(X86, &["_JIT_*: i64(i64)"])) else { panic!() };
    assert_eq!(*error.problem(), Problem::OutsideSignature("rsi".to_owned()));
    assert!(verify(&text, &text, &signed(X86, &["_JIT_*: i64(i64)", "_JIT_ENTRY: i64(i64, ptr)"])).is_ok());
}

#[test]
fn a_bad_signature_says_what_is_wrong() {
    let deep = format!("f: {}i8{}()", "{".repeat(99_999), "}".repeat(99_999));
    let cases = [
        ("i32(ptr)", "start with the function's name"),
        ("f(: void()", "not a name or a regular expression"),
        ("f: int(ptr)", "expected bool, i8, i16, i32, i64, ptr, f32, f64 or a struct in braces at `int(ptr)`"),
        ("f: {}()", "at `}()`"),
        ("f: {i8 é}()", "expected `,` or `}` at `é}()`"),
        ("f: i8[2]()", "expected `(` at `[2]()`"),
        ("f: {i8[0]}()", "expected a length of at least 1"),
        ("f: void(ptr", "expected `,` or `)` at the end"),
        ("f: void();", "expected nothing more at `;`"),
        ("f: i32(ptr, ...)", &BadSignature::Variadic.to_string()),
        ("f: {i8[99999][99999][99999]}()", &BadSignature::TooLarge.to_string()),
        (&deep, &BadSignature::TooLarge.to_string()),
    ];
    for (text, words) in cases {
        let message = text.parse::<Signature>().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert!(" a|b_* :preserve_none{ f32 [2][2],{ptr} } ( void ) ".parse::<Signature>().is_ok());
}
