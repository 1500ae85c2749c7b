//! Compiles `stencils/src` to the assembly that is checked in beside it.

use std::{fs, io};

use rayon::prelude::*;
use testkit::compile::{Build, Compiler};
use testkit::target::{Arch, TRIPLES};
use testkit::vm;

/// Between them: guards, calls, a constant pool, a jump table, a helper and narrow holes.
const SAMPLE: [&str; 6] =
    ["binary_add_int", "binary_op_int", "float_scale", "guard_int", "guard_shape", "tuple_compare"];

fn main() -> io::Result<()> {
    let sources = vm::sources();
    let clang = TRIPLES
        .map(|triple| (triple.to_owned(), Build::like_cpython(Compiler::Clang(22), triple), triple.contains("linux")));
    let gcc = [Arch::X86_64, Arch::AArch64]
        .map(|arch| (format!("{}-gcc", arch.linux()), Build::like_cpython(Compiler::Gcc, arch.linux()), false));
    for (folder, mut build, takes_all) in clang.into_iter().chain(gcc) {
        build.flags += " -Wall -Werror";
        let chosen = sources.par_iter().filter(|(name, _)| takes_all || SAMPLE.contains(&name.as_str()));
        let texts: Vec<_> = chosen.map(|(name, source)| (name, build.compile(source))).collect();
        let folder = vm::stencils_dir().join(folder);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        for (name, text) in texts {
            fs::write(folder.join(format!("{name}.s")), text)?;
        }
    }
    Ok(())
}
