//! The same C does the same as ordinary functions, and as the code that `build` and the runtime make of it.
//!
//! The ordinary functions are the oracle. They are compiled against `direct/stencilopt.h`, so they share nothing with
//! the tool: not its header, its optimizer, its proof, its extraction or its linking.

use std::fs;
use std::path::Path;

use rayon::prelude::*;
use stencilopt::{Build, Language, Layout};
use testkit::compile::Compiler;
use testkit::generate::{self, set::Set};
use testkit::target::Arch;
use testkit::tool;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/end_to_end");
const COMPILERS: [Compiler; 3] = [Compiler::Clang(19), Compiler::Clang(22), Compiler::Gcc];
const LEVELS: [&str; 4] = ["-O2", "-Os", "-O3", "-O2 -fno-omit-frame-pointer"];

/// Both compilations round each operation, and neither warns of the generator's needless code.
const COMMON_FLAGS: [&str; 2] = ["-ffp-contract=off", "-w"];

/// One set of stencils, with one compiler.
#[derive(Debug)]
struct Subject {
    arch: Arch,
    compiler: Compiler,
    level: &'static str,
    seed: u64,
}

impl Subject {
    /// Compiles the oracle and the hosts, which serve both layouts.
    fn compile_directly(&self, folder: &Path) -> Result<(), String> {
        let mut direct = self.compiler.command(self.arch.linux());
        direct.args(COMMON_FLAGS).args(["-O0", "-fno-pic", "-fsanitize=undefined,float-cast-overflow"]);
        direct.args(["-fsanitize-undefined-trap-on-error", "-I.", &format!("-I{HERE}/direct"), "-c", "stencils.c"]);
        direct.args(if self.arch == Arch::I686 { &["-msse2", "-mfpmath=sse"][..] } else { &[] });
        tool::run(direct.current_dir(folder), b"")?;

        // Unoptimized, `host_allocate` would leave a copy of the root on the stack.
        let mut hosts = self.arch.gnu_tool("gcc");
        hosts.args("-O1 -Wall -Wextra -Werror -I. -c".split(' '));
        hosts.args(["hosts.c", "inspect.c"].map(|file| format!("{HERE}/{file}")));
        tool::run(hosts.current_dir(folder), b"").map(drop)
    }

    /// Builds `ops.h` in `out`, and returns its text.
    fn build(&self, layout: Layout, folder: &Path, out: &Path) -> Result<String, String> {
        let mut build = Build::new();
        build.cargo(false).jobs(1).out_dir(out).target(self.arch.linux()).language(Language::C).layout(layout);
        build.compiler(self.compiler.command(self.arch.linux()).get_program()).file(folder.join("stencils.c"));
        for flag in self.level.split(' ').chain(COMMON_FLAGS) {
            build.flag(flag);
        }
        let built = build.try_compile("ops").map_err(|error| error.to_string())?;
        if !built.warnings.is_empty() {
            return Err(format!("{:?}", built.warnings));
        }
        Ok(fs::read_to_string(built.tables).unwrap())
    }

    fn compare(&self, set: &Set, layout: Layout, folder: &Path) -> Result<(), String> {
        let out = folder.join(format!("{layout:?}").to_lowercase());
        fs::create_dir_all(&out).unwrap();
        let tables = self.build(layout, folder, &out)?;
        fs::write(out.join("set.h"), set_header(set, &tables)).unwrap();

        let mut gcc = self.arch.gnu_tool("gcc");
        gcc.args("-static -Wall -Wextra -Werror -I. -I.. -o compare -Wl,--defsym=host_mark=_setjmp".split(' '));
        gcc.arg(format!("{HERE}/compare.c")).args(["../stencils.o", "../hosts.o", "../inspect.o"]);
        tool::run(gcc.current_dir(&out), b"")?;

        let output = tool::output(self.arch.run(&out.join("compare")).arg(self.seed.to_string()), b"");
        let [differences, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        if output.status.success() { Ok(()) } else { Err(format!("{differences}{errors}{}", output.status)) }
    }

    fn check(&self, folder: &Path) -> Result<(), String> {
        let set = Set::new(self.seed, self.arch);
        for (name, text) in &set.files {
            fs::write(folder.join(name), text).unwrap();
        }
        self.compile_directly(folder)?;
        let faults = [Layout::Split, Layout::Inline].into_par_iter().filter_map(|layout| {
            self.compare(&set, layout, folder).err().map(|fault| format!("{layout:?} layout:\n{fault}\n"))
        });
        let faults: String = faults.collect();
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }
}

/// The text of `set.h`: the set's stencils, and an address for each field of the tables' `ops_hosts`.
fn set_header(set: &Set, tables: &str) -> String {
    let stencils: String = set.stencils.iter().map(|name| format!(" each({name})")).collect();
    let before = tables.split_once("} ops_hosts;").expect("the tables have hosts").0;
    let fields = before.lines().rev().map_while(|line| line.trim().strip_prefix("uintptr_t ")?.strip_suffix(';'));
    let hosts: String = fields.map(|host| format!(" .{host} = (uintptr_t){host},")).collect();
    format!("#define STENCILS(each){stencils}\n#define HOSTS{hosts}\n")
}

fn stencils_do_what_their_c_does(arch: Arch) {
    let subjects: Vec<_> =
        generate::rounds().flat_map(|round| (0..).zip(COMPILERS).map(move |it| (round, it))).collect();
    let faults = subjects.par_iter().filter_map(|&(round, (number, compiler))| {
        let level = LEVELS[(round + number + arch as u64) as usize % LEVELS.len()];
        let subject = Subject { arch, compiler, level, seed: round * 100 + arch as u64 * 10 + number };
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("end_to_end/{arch:?}-round{round}-{number}"));
        // An earlier failure leaves the build's cache, which knows nothing of changes to the tool.
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        let fault = subject.check(&folder).inspect(|()| fs::remove_dir_all(&folder).unwrap()).err()?;
        Some(format!("STENCILOPT_SEEDS={round}..{}: {subject:?}\n{}\n{fault}", round + 1, folder.display()))
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}\n{} of {} sets fail", faults.join("\n"), faults.len(), subjects.len());
}

#[test]
fn on_x86_64() {
    stencils_do_what_their_c_does(Arch::X86_64);
}

#[test]
fn on_aarch64() {
    stencils_do_what_their_c_does(Arch::AArch64);
}

#[test]
fn on_i686() {
    stencils_do_what_their_c_does(Arch::I686);
}
