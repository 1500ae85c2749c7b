//! On all seven targets the output assembles, and a JIT can use the object as it would the input's.

use testkit::compile::{Build, Compiler};
use testkit::symbols::Symbols;
use testkit::target::{Arch, TRIPLES};

use crate::subject::{Subject, check_all};

fn assembles(subject: &Subject, before: &str, after: &str) -> Result<(), String> {
    let triple = subject.build.triple;
    let (prefix, local) = if triple.contains("apple") || triple.starts_with("i686") { ("_", "L") } else { ("", ".L") };
    // The local label reaches no symbol table, so a global one shows where it is.
    let label = format!("\n{local}_JIT_CONTINUE:");
    let probed = after.replace(&label, &format!("{label}\n.globl probe\nprobe:"));
    let (before, after) = (Symbols::of(triple, before)?, Symbols::of(triple, &probed)?);
    if let Some(gained) = after.undefined.difference(&before.undefined).next() {
        return Err(format!("{gained} is undefined in the output only"));
    }
    let place = |name: &str| after.global_code.get(name).ok_or(format!("{name} is not a global symbol in code"));
    let entries: Result<Vec<_>, _> = subject.entries.iter().map(|entry| place(&format!("{prefix}{entry}"))).collect();
    // CPython copies a lone stencil's whole section, enters at its start and goes on at its end.
    if let [entry] = entries?[..] {
        let end = place("probe")?;
        if entry.bytes_before != 0 || end.bytes_after != 0 || entry.section != end.section {
            return Err(format!("the entry is at {entry:?} and the continuation label at {end:?}"));
        }
    }
    Ok(())
}

/// CPython's builds for its seven targets, and GCC's nearest for two of them.
fn builds() -> Vec<Build> {
    let clang = TRIPLES.map(|triple| Build::like_cpython(Compiler::Clang(22), triple));
    let gcc = [Arch::X86_64, Arch::AArch64].map(|arch| Build::like_cpython(Compiler::Gcc, arch.linux()));
    clang.into_iter().chain(gcc).collect()
}

#[test]
fn vm_stencils_assemble() {
    check_all("assembly", &Subject::of_the_vm(&builds()), assembles);
}

#[test]
fn generated_stencils_assemble() {
    let variants = |build: Build| {
        let with = |flags| Build { flags: format!("{} {flags}", build.flags), ..build.clone() };
        match build.compiler {
            // LLVM's assembler does not read GCC's debug information.
            Compiler::Gcc => vec![with("-O2 -fasynchronous-unwind-tables"), build],
            Compiler::Clang(_) => {
                let older = Build { compiler: Compiler::Clang(19), ..build.clone() };
                vec![with("-O2 -g -fasynchronous-unwind-tables"), older, build]
            }
        }
    };
    let builds: Vec<_> = builds().into_iter().flat_map(variants).collect();
    check_all("assembly", &Subject::generated(&builds), assembles);
}
