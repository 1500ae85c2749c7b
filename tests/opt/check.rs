//! The one check that the tests hand their data to. In that data, `|` stands for a line's end.

use stencilopt::{Contract, Layout, Names, Optimized, Options, optimize};

pub const X64: &str = "x86_64-unknown-linux-gnu";
pub const X64_APPLE: &str = "x86_64-apple-darwin";
pub const X64_WINDOWS: &str = "x86_64-pc-windows-msvc";
pub const X86: &str = "i686-unknown-linux-gnu";
pub const X86_WINDOWS: &str = "i686-pc-windows-msvc";
pub const ARM: &str = "aarch64-unknown-linux-gnu";
pub const ARM_APPLE: &str = "aarch64-apple-darwin";
pub const ARM_WINDOWS: &str = "aarch64-pc-windows-msvc";

/// What must hold of an output, read without its comments and with single spaces.
#[derive(Clone, Copy, Debug)]
pub enum Want<'a> {
    /// This text, which may span lines, is there.
    Has(&'a str),
    Lacks(&'a str),
    Count(usize, &'a str),
    /// These texts are there, in this order.
    Order(&'a [&'a str]),
    /// Each line with this text, and there is one, stands under a HOT banner.
    Hot(&'a str),
    Cold(&'a str),
    /// These are all the instructions between the entry and the continuation. A formula stands in braces ahead of
    /// the instruction that it goes into.
    Inline(&'a str),
    /// This text is in the cold section.
    Apart(&'a str),
}

/// Respells text that is written for ELF with the target's prefixes.
pub fn spelled(triple: &str, text: &str) -> String {
    let text = text.replace('|', "\n");
    if triple.contains("apple") || triple == X86_WINDOWS {
        text.replace("_JIT_", "__JIT_").replace(".L__JIT", ".L_JIT").replace(".L", "L")
    } else {
        text
    }
}

/// A file whose entry is `body`, which is written as for ELF. ` $SPILL` is LLVM's comment on the spill of a word.
pub fn stencil(triple: &str, body: &str) -> String {
    let declaration = if triple.contains("linux") {
        ".type _JIT_ENTRY, %function"
    } else if triple.contains("windows") {
        ".def _JIT_ENTRY; .scl 2; .type 32; .endef"
    } else {
        ".subsections_via_symbols"
    };
    let body = body.replace("$SPILL", &format!("{} 8-byte Spill", comment_start(triple)));
    spelled(triple, &format!(".text|.globl _JIT_ENTRY|{declaration}|_JIT_ENTRY:|{body}|"))
}

pub fn options(triple: &str) -> Options {
    Options { target: Some(triple.parse().unwrap()), ..Options::default() }
}

pub fn with_entries(triple: &str, entries: &str) -> Options {
    Options { names: Names { entry: entries.parse().unwrap(), ..Names::default() }, ..options(triple) }
}

/// With a contract that lists the registers `live_out`.
pub fn with_contract(triple: &str, layout: Layout, live_out: &str) -> Options {
    let contract = Contract { live_out: live_out.split(',').map(str::to_owned).collect(), ..Contract::default() };
    Options { contract: Some(contract), layout, ..options(triple) }
}

pub fn comment_start(triple: &str) -> &'static str {
    match triple {
        ARM_APPLE => ";",
        ARM | ARM_WINDOWS => "//",
        _ => "#",
    }
}

/// The lines of `text` that hold code, each with whether it is hot.
pub fn code(triple: &str, text: &[u8]) -> Vec<(String, bool)> {
    let comment = comment_start(triple);
    let (mut lines, mut is_hot) = (Vec::new(), false);
    for line in String::from_utf8_lossy(text).lines() {
        if let Some(banner) = line.strip_prefix("# JIT: ") {
            is_hot = banner.starts_with("HOT");
            continue;
        }
        if let Some(formula) = line.strip_prefix("# fold ") {
            lines.push((spelled(triple, &format!("{{{formula}}}")), is_hot));
            continue;
        }
        let words: Vec<_> = line.split(comment).next().unwrap().split_whitespace().collect();
        lines.extend((!words.is_empty()).then(|| (words.join(" "), is_hot)));
    }
    lines
}

fn holds(want: Want, lines: &[(String, bool)], spell: impl Fn(&str) -> String) -> bool {
    let all: String = lines.iter().map(|(line, _)| format!("{line}\n")).collect();
    match want {
        Want::Has(text) => all.contains(&spell(text)),
        Want::Lacks(text) => !all.contains(&spell(text)),
        Want::Count(count, text) => all.matches(&spell(text)).count() == count,
        Want::Order(texts) => {
            texts.iter().try_fold(&*all, |rest, text| Some(rest.split_once(&spell(text))?.1)).is_some()
        }
        Want::Inline(text) => {
            let inline = all.lines().take_while(|line| !line.contains("L_JIT_CONTINUE:"));
            let is_code = |line: &&str| !line.starts_with(['.', '@']) && !line.ends_with(':');
            inline.filter(is_code).eq(spell(text).lines())
        }
        Want::Apart(text) => {
            all.split(".cold.jit:").skip(1).any(|rest| rest.split(".section").next().unwrap().contains(&spell(text)))
        }
        Want::Hot(text) | Want::Cold(text) => {
            let mut found = lines.iter().filter(|(line, _)| line.contains(&spell(text))).peekable();
            found.peek().is_some() && found.all(|&(_, is_hot)| is_hot == matches!(want, Want::Hot(_)))
        }
    }
}

/// Optimizes a file without a fallback, and checks `wants`, which are written as for ELF. In the inline layout, a
/// second run must change nothing but labels. With the toolchain, the output must assemble to an object that a JIT can use.
#[track_caller]
pub fn check_file(triple: &str, options: &Options, input: impl AsRef<[u8]>, wants: &[Want]) -> Optimized {
    let input = input.as_ref();
    let shown = |text: &[u8]| String::from_utf8_lossy(&text[..text.len().min(6000)]).into_owned();
    let run = |text: &[u8]| {
        let output = optimize(text, options).unwrap_or_else(|error| panic!("{triple}: {error}\n{}", shown(text)));
        assert!(output.warnings.is_empty(), "{triple}: {:?}\n{}", output.warnings, shown(text));
        output
    };
    let output = run(input);
    let lines = code(triple, &output.text);
    for &want in wants {
        assert!(holds(want, &lines, |text| spelled(triple, text)), "{triple}: not {want:?}:\n{}", shown(&output.text));
    }
    #[cfg(feature = "toolchain-tests")]
    if let Err(fault) = crate::assemble::check(triple, input, &output) {
        panic!("{triple}: {fault}\n{}", shown(&output.text));
    }
    if options.layout == Layout::Split {
        return output;
    }
    let again = run(&output.text);
    let unlabelled = |mut lines: Vec<(String, bool)>| {
        lines.retain(|(line, _)| !line.ends_with(':'));
        lines.iter_mut().for_each(|(line, _)| line.truncate(line.find("_JIT_BLOCK_").unwrap_or(line.len())));
        lines
    };
    let (first, second) = (unlabelled(lines), unlabelled(code(triple, &again.text)));
    let same = first.iter().zip(&second).take_while(|(a, b)| a == b).count();
    let [first, second] = [&first, &second].map(|lines| &lines[same..lines.len().min(same + 8)]);
    assert_eq!(first, second, "{triple}: a second run changes:\n{}", shown(&output.text));
    output
}

/// Checks one stencil on each of some targets.
#[track_caller]
pub fn check(triples: &[&str], body: &str, wants: &[Want]) {
    for triple in triples {
        check_file(triple, &options(triple), stencil(triple, body), wants);
    }
}

/// The contract of the passes' tests.
pub fn live_out(triple: &str) -> &'static str {
    match triple {
        X86 | X86_WINDOWS => "esi,edi",
        ARM | ARM_APPLE | ARM_WINDOWS => "x20,x21,x22,x23",
        _ => "r12,r13,r14,rdi,rsi",
    }
}

/// Checks one stencil in the split layout, under [`live_out`]. In `body`, `$OPARG` is that hole's low 16 bits and
/// `$OPERAND` is a whole word, each loaded into `%rax` or `x8`.
#[track_caller]
pub fn split(triples: &[&str], body: &str, wants: &[Want]) {
    for triple in triples {
        let options = with_contract(triple, Layout::Split, live_out(triple));
        check_file(triple, &options, stencil(triple, &with_holes(triple, body)), wants);
    }
}

/// As [`split`], for a `body` that ends by going to the continuation.
#[track_caller]
pub fn continuing(triples: &[&str], body: &str, wants: &[Want]) {
    for triple in triples {
        split(&[triple], &with_continuation(triple, body), wants);
    }
}

pub fn with_continuation(triple: &str, body: &str) -> String {
    format!("{body}|{} _JIT_CONTINUE", if triple.starts_with("aarch64") { "b" } else { "jmp" })
}

pub fn with_holes(triple: &str, body: &str) -> String {
    let load = |hole: &str| match triple {
        ARM => format!("adrp x8, :got:{hole}|ldr x8, [x8, :got_lo12:{hole}]"),
        ARM_APPLE => format!("adrp x8, {hole}@GOTPAGE|ldr x8, [x8, {hole}@GOTPAGEOFF]"),
        X64_APPLE => format!("movq {hole}@GOTPCREL(%rip), %rax"),
        _ => format!("movabsq ${hole}, %rax"),
    };
    let mask = if triple.starts_with("aarch64") { "and x8, x8, #0xffff" } else { "movzwl %ax, %eax" };
    body.replace("$OPARG", &format!("{}|{mask}", load("_JIT_OPARG"))).replace("$OPERAND", &load("_JIT_OPERAND0"))
}

/// Makes a test of each row, which holds the arguments of [`check`], or of the function that is named first.
macro_rules! stencils {
    ($check:ident => $($name:ident: $triples:expr, $body:expr, $wants:expr;)*) => {
        $(#[test] fn $name() { $check(&$triples, $body, &$wants) })*
    };
    ($($name:ident: $triples:expr, $body:expr, $wants:expr;)*) => {
        $(#[test] fn $name() { crate::check::check(&$triples, $body, &$wants) })*
    };
}
pub(crate) use stencils;
