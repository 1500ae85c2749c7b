//! A stencil does the same before and after it is optimized.

use std::sync::LazyLock;

use testkit::compile::{Build, Compiler};
use testkit::machine::world::CALLER;
use testkit::machine::{Exit, Live, Machine, Object, Observation, State};
use testkit::target::Arch;
use testkit::{generate, vm};

use crate::subject::{Subject, check_all};

const COMPILERS: [Compiler; 3] = [Compiler::Clang(19), Compiler::Clang(22), Compiler::Gcc];
const SIGILL: u8 = 4;
const SIGTRAP: u8 = 5;

pub fn machine(arch: Arch) -> &'static Machine {
    static MACHINES: LazyLock<[Machine; 3]> = LazyLock::new(|| Arch::ALL.map(Machine::new));
    &MACHINES[arch as usize]
}

/// CPython's flags, then other optimization levels and code models.
fn builds(arch: Arch, compiler: Compiler) -> Vec<Build> {
    let is_gcc = compiler == Compiler::Gcc;
    let cpython = Build::like_cpython(compiler, arch.linux());
    let least = if is_gcc { "-O1 -foptimize-sibling-calls" } else { "-O0" };
    let (fixed, hardened) = match arch {
        Arch::X86_64 => ("-fno-pic -mcmodel=large", "-fcf-protection=full"),
        Arch::AArch64 => ("-fno-pic -mcmodel=large", "-mbranch-protection=standard"),
        Arch::I686 => ("-fno-pic", "-fcf-protection=full"),
    };
    // On i686 a jump through the PLT needs `ebx`, so it cannot be a tail call.
    let visible = if arch == Arch::I686 { "" } else { "-DVISIBLE_EXITS" };
    let flags = [
        cpython.flags.clone(),
        format!("{} {least}", cpython.flags),
        format!("{} -Oz", cpython.flags),
        format!("-O2 {fixed}"),
        format!("-O2 -g -fPIC -fno-omit-frame-pointer {hardened} {visible}"),
        format!("-O3 -fPIC -fno-plt {visible}"),
    ];
    flags.map(|flags| Build { flags, ..cpython.clone() }).into()
}

/// Whether the stencil can leave a distance to a place in its code in a register. A jump table holds such distances on
/// AArch64, from an `adr`, and in position-independent x86-64 code, from the table.
fn measures_its_code(build: &Build, text: &str, entry: &str) -> bool {
    let (_, from_entry) = text.split_once(&format!("\n{entry}:")).unwrap();
    let (body, _) = from_entry.split_once(&format!(".size\t{entry},")).unwrap();
    let jumps_to_register = body.contains("jmp\t*%r") || body.contains("jmpq\t*%r");
    body.contains("\tadr\t") || (build.flags.contains("-fPIC") && jumps_to_register && body.contains("\tmovslq\t("))
}

/// The registers that the stencil's signature and convention make live at `exit`.
fn contract(subject: &Subject, exit: Exit) -> Vec<&'static str> {
    let (arch, convention) = (subject.build.arch(), subject.build.convention());
    let arguments = arch.argument_registers(convention).iter().take(subject.integer_arguments);
    let passed = match exit {
        Exit::To(CALLER) => vec![arch.general_registers()[0]],
        _ => arguments.copied().chain(["v0", "v1", "xmm0", "xmm1"]).collect(),
    };
    [&passed, arch.preserved_registers(convention)].concat()
}

/// Runs both texts from each state, and gives what each stencil did if they agree.
fn agree(subject: &Subject, before: &str, after: &str, states: &[State]) -> Result<Vec<Observation>, String> {
    let arch = subject.build.arch();
    let original = Object::assemble(arch, before).map_err(|error| format!("the input: {error:x?}"))?;
    let optimized = Object::assemble(arch, after).map_err(|error| format!("the output: {error:x?}"))?;
    let stencils: Vec<_> =
        subject.entries.iter().flat_map(|entry| [(&original, &**entry), (&optimized, entry)]).collect();
    let mut runs = machine(arch).run(&stencils, states).into_iter();
    let mut seen = Vec::new();
    for entry in &subject.entries {
        let expected = runs.next().unwrap().map_err(|error| format!("the input: {error:x?}"))?;
        let found = runs.next().unwrap().map_err(|error| format!("the output: {error:x?}"))?;
        let needs_contract = measures_its_code(&subject.build, before, entry);
        for (index, (expected, found)) in expected.iter().zip(&found).enumerate() {
            // Two crashes would agree and show nothing. `__builtin_trap` raises one of these signals.
            if !matches!(expected.exit, Exit::To(_) | Exit::NoReturn | Exit::Signal(SIGILL | SIGTRAP)) {
                return Err(format!("{entry}, state {index}: the input itself ends in {:?}", expected.exit));
            }
            let contract = needs_contract.then(|| contract(subject, expected.exit));
            let live = contract.as_deref().map_or(Live::All, Live::Only);
            if let Some(difference) = expected.difference(found, live) {
                return Err(format!("{entry}, state {index}, before against after: {difference}"));
            }
        }
        seen.extend(expected);
    }
    Ok(seen)
}

fn generated_stencils_agree(arch: Arch) {
    let builds = COMPILERS.map(|compiler| builds(arch, compiler)).concat();
    check_all("agreement", &Subject::generated(&builds), |subject, before, after| {
        let states = generate::states(arch, subject.build.convention(), subject.seed, 64);
        agree(subject, before, after, &states).map(drop)
    });
}

fn vm_stencils_agree(arch: Arch) {
    let builds = COMPILERS.map(|compiler| Build::like_cpython(compiler, arch.linux()));
    let conventions = builds.each_ref().map(Build::convention);
    let states = conventions.map(|convention| (convention, vm::states(arch, convention, 0, 1024)));
    check_all("agreement", &Subject::of_the_vm(&builds), |subject, before, after| {
        let (_, states) = states.iter().find(|(convention, _)| *convention == subject.build.convention()).unwrap();
        let runs = agree(subject, before, after, states)?;
        let taken = |exit| runs.iter().any(|run| run.exit == Exit::To(exit));
        let exits = ["_JIT_CONTINUE", "_JIT_JUMP_TARGET", "_JIT_ERROR_TARGET"];
        match exits.into_iter().find(|exit| before.contains(exit) && !taken(exit)) {
            Some(exit) => Err(format!("no state leads to {exit}")),
            None => Ok(()),
        }
    });
}

#[test]
fn generated_stencils_agree_on_x86_64() {
    generated_stencils_agree(Arch::X86_64);
}

#[test]
fn generated_stencils_agree_on_aarch64() {
    generated_stencils_agree(Arch::AArch64);
}

#[test]
fn generated_stencils_agree_on_i686() {
    generated_stencils_agree(Arch::I686);
}

#[test]
fn vm_stencils_agree_on_x86_64() {
    vm_stencils_agree(Arch::X86_64);
}

#[test]
fn vm_stencils_agree_on_aarch64() {
    vm_stencils_agree(Arch::AArch64);
}

#[test]
fn vm_stencils_agree_on_i686() {
    vm_stencils_agree(Arch::I686);
}
