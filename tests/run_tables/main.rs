//! Builds stencils for each target and runs programs of them, through the generated C, on Linux. The generated Rust
//! must link each program to the same bytes.

mod assembly;
mod folded;
mod generated;
mod programs;

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use programs::{Case, Step};
use stencilopt::{Build, Language};
use testkit::target::Arch;
use testkit::tool;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/run_tables");

fn run(command: &mut Command) -> String {
    String::from_utf8(tool::run(command, b"").unwrap_or_else(|error| panic!("{error}"))).unwrap()
}

/// The source of each case's program, and of a `main` that checks them all.
fn drivers(cases: &[Case]) -> (String, String) {
    let (mut c, mut rust) = (String::new(), String::from("fn main() {\n"));
    for (index, case) in cases.iter().enumerate() {
        _ = writeln!(c, "static void case_{index}(ops_assembler *a, const stencilopt_label *labels) {{");
        rust += "check(|a, labels| {\n";
        for step in case.steps() {
            match step {
                Step::Bind(label) => {
                    _ = writeln!(c, "stencilopt_bind(&a->base, labels[{label}]);");
                    _ = writeln!(rust, "a.bind(labels[{label}]);");
                }
                Step::Each(values) => {
                    let (in_c, count) = (values.join("u, "), values.len());
                    _ = writeln!(c, "for (int n = 0; n < {count}; n++) {{ uint64_t v = (uint64_t[]){{{in_c}u}}[n];");
                    _ = writeln!(rust, "for v in [{}_u64] {{", values.join(", "));
                }
                Step::End => [&mut c, &mut rust].into_iter().for_each(|text| text.push_str("}\n")),
                Step::Append { times, stencil, arguments } => {
                    let (in_c, in_rust): (String, String) = arguments.iter().map(|it| programs::argument(it)).unzip();
                    _ = writeln!(c, "for (int i = 0; i < {times}; i++) ops_emit_{stencil}(a{in_c});");
                    _ = writeln!(rust, "for _ in 0..{times} {{ ops::{stencil}(a{in_rust}); }}");
                }
            }
        }
        c += "}\n";
        rust += "});\n";
    }
    let checks: String = (0..cases.len()).map(|index| format!("check(case_{index});\n")).collect();
    (format!("{c}int main(void) {{\n{checks}}}\n"), rust + "}\n")
}

/// Compiles `source` with the headers in `folder`, and runs it.
fn run_host(triple: &str, folder: &Path, source: &str) -> Output {
    let mut gcc = Arch::of(triple).gnu_tool("gcc");
    gcc.args("-static -Wall -Wextra -Werror -I. -o host".split(' '))
        .args(triple.contains("windows").then_some("-DWINDOWS"));
    run(gcc.arg(format!("{HERE}/{source}")).current_dir(folder));
    match Arch::of(triple) {
        Arch::X86_64 => tool::output(&mut Command::new(folder.join("host")), b""),
        Arch::AArch64 => tool::output(Command::new("qemu-aarch64").arg(folder.join("host")), b""),
        Arch::I686 => tool::output(Command::new("qemu-i386").arg(folder.join("host")), b""),
    }
}

/// Runs `cases` on the tables that `build` writes to a folder for a language.
fn check(triple: &str, cases: &[Case], build: impl Fn(&Path, Language)) {
    let folder = tempfile::tempdir().unwrap();
    let (folder, arch) = (folder.path(), Arch::of(triple));
    let (c, rust) = drivers(cases);
    fs::write(folder.join("cases.c"), c).unwrap();
    fs::write(folder.join("cases.rs"), rust).unwrap();
    fs::copy(format!("{HERE}/host.rs"), folder.join("host.rs")).unwrap();
    build(folder, Language::C);
    build(folder, Language::Rust);

    let output = run_host(triple, folder, "host.c");

    let runtime = concat!(env!("CARGO_MANIFEST_DIR"), "/runtime/src/lib.rs");
    run(Command::new("rustc")
        .args("--edition=2024 --crate-type=lib --crate-name=stencilopt_runtime".split(' '))
        .arg(runtime)
        .current_dir(folder));
    run(Command::new("clippy-driver")
        .args("--edition=2024 -L. --extern=stencilopt_runtime host.rs -o linker".split(' '))
        .current_dir(folder));
    let linked = run(&mut Command::new(folder.join("linker")));

    let (ran, mut previous) = (String::from_utf8(output.stdout).unwrap(), 0);
    let (mut ran, mut linked) = (ran.lines(), linked.lines());
    for case in cases {
        let (text, errors) = (&case.text, String::from_utf8_lossy(&output.stderr));
        let line = ran.next().unwrap_or_else(|| panic!("{triple}: {text}: {} {errors}", output.status));
        let [near, far, hot, hash] = line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<u64>>()[..] else {
            panic!("{line}")
        };
        assert_eq!([near, far], [case.result; 2], "{triple}: {text}");
        assert_eq!(linked.next(), Some(&*format!("{hot} {hash}")), "{triple}: {text}");
        // With the arguments on the stack, compilers make no conditional tail calls.
        assert!(!case.is_shorter || hot < previous || arch == Arch::I686 && hot == previous, "{triple}: {text}");
        previous = hot;
    }
}

/// `configure` adds sources, which it may write to the folder.
fn check_build(triple: &str, compiler: &str, cases: &[Case], configure: impl Fn(&mut Build, &Path)) {
    check(triple, cases, |folder, language| {
        let mut build = Build::new();
        build.cargo(false).out_dir(folder).target(triple).compiler(compiler).flag("-ffreestanding").language(language);
        configure(&mut build, folder);
        assert_eq!(build.try_compile("ops").unwrap_or_else(|error| panic!("{error}")).warnings, []);
    });
}

macro_rules! c_stencils {
    ($($name:ident: $triple:literal, $compiler:literal;)*) => {$(
        #[test]
        fn $name() {
            let mut cases = programs::common(Arch::of($triple));
            cases.extend(programs::with_data());
            cases.extend(folded::cases(Arch::of($triple)));
            check_build($triple, $compiler, &cases, |build, _| _ = build.files(["stencils.c", "folded.c"].map(|file| format!("{HERE}/{file}"))));
        }
    )*};
}

c_stencils! {
    x86_64_elf: "x86_64-unknown-linux-gnu", "clang-22";
    x86_64_elf_gcc: "x86_64-unknown-linux-gnu", "gcc";
    x86_64_mach_o: "x86_64-apple-darwin", "clang-22";
    x86_64_mach_o_clang_19: "x86_64-apple-darwin", "clang-19";
    x86_64_coff: "x86_64-pc-windows-msvc", "clang-22";
    aarch64_elf: "aarch64-unknown-linux-gnu", "clang-19";
    aarch64_elf_gcc: "aarch64-unknown-linux-gnu", "aarch64-linux-gnu-gcc";
    aarch64_mach_o: "aarch64-apple-darwin", "clang-22";
    aarch64_coff: "aarch64-pc-windows-msvc", "clang-22";
    i686_elf_gcc: "i686-unknown-linux-gnu", "i686-linux-gnu-gcc";
    i686_coff: "i686-pc-windows-msvc", "clang-22";
}

#[test]
fn x86_64_rust_needs_no_c_compiler() {
    let cases = programs::common(Arch::X86_64);
    check_build(Arch::X86_64.linux(), "no-such-compiler", &cases, |build, _| {
        _ = build.file(format!("{HERE}/stencils.rs"))
    });
}

#[test]
fn aarch64_rust() {
    check(Arch::AArch64.linux(), &programs::common(Arch::AArch64), |folder, language| {
        let mut build = Command::new(env!("CARGO_BIN_EXE_stencilopt"));
        build.env("RUSTC", concat!(env!("CARGO_MANIFEST_DIR"), "/target/cross-rust/bin/rustc")).current_dir(folder);
        let output = if language == Language::C { "ops.h" } else { "ops.rs" };
        run(build.args(["build", &format!("{HERE}/stencils.rs"), "--target", Arch::AArch64.linux(), "-o", output]));
    });
}
