//! Builds and runs the examples as their users would.

mod manual;

use std::fs;
use std::path::Path;
use std::process::Command;

use testkit::tool;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

fn run(command: &mut Command) -> String {
    String::from_utf8(tool::run(command, b"").unwrap_or_else(|error| panic!("{error}"))).unwrap()
}

fn command(line: &str, folder: impl AsRef<Path>) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(folder).env("CARGO_TARGET_DIR", format!("{SCRATCH}/examples"));
    command
}

/// A copy of an example outside the checkout.
fn copy(example: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    run(command("cp -r .", format!("{ROOT}/examples/{example}")).arg(folder.path()));
    folder
}

/// A copy of an example as a crate of its own, in which `source` says where each of our two crates comes from.
fn fresh_crate(example: &str, source: &str, more: &str) -> tempfile::TempDir {
    let folder = copy(example);
    let manifest = format!(
        "[package]\nname = 'example-{example}'\nedition = '2024'\n\
         [dependencies]\nstencilopt-runtime = {{ {source} }}\n\
         [build-dependencies]\nstencilopt = {{ {source}, default-features = false }}\n{more}"
    );
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::copy(format!("{ROOT}/Cargo.lock"), folder.path().join("Cargo.lock")).unwrap();
    folder
}

#[test]
fn the_c_host_counts_down() {
    let folder = copy("c-host");
    run(command("make --always-make CFLAGS+=-O2 CFLAGS+=-Wall CFLAGS+=-Werror", &folder)
        .env("STENCILOPT", env!("CARGO_BIN_EXE_stencilopt")));
    assert_eq!(run(&mut Command::new(folder.path().join("countdown"))), "3\n2\n1\n");
}

#[test]
fn the_vm_and_the_runtime_pass_their_tests_on_aarch64() {
    run(command(
        "cargo test --locked --tests -p example-vm -p stencilopt-runtime --target aarch64-unknown-linux-gnu",
        ROOT,
    )
    .env("RUSTC", format!("{ROOT}/target/cross-rust/bin/rustc"))
    .env("CARGO_TARGET_DIR", format!("{SCRATCH}/aarch64"))
    .env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", "gcc")
    .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
    .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", "qemu-aarch64 -L /usr/aarch64-linux-gnu"));
}

#[test]
fn a_fresh_crate_runs_a_jit_from_the_packaged_crates() {
    run(&mut command("cargo package --no-verify --allow-dirty -p stencilopt-runtime -p stencilopt", ROOT));
    let (packages, version) = (tempfile::tempdir().unwrap(), env!("CARGO_PKG_VERSION"));
    let mut patches = "[patch.crates-io]\n".to_owned();
    for name in ["stencilopt", "stencilopt-runtime"] {
        run(command("tar -xf", &packages).arg(format!("{SCRATCH}/examples/package/{name}-{version}.crate")));
        patches += &format!("{name}.path = '{}/{name}-{version}'\n", packages.path().display());
    }
    let vm = fresh_crate("vm", &format!("version = '{version}'"), &patches);
    let test = || tool::output(command("cargo test --test programs -vv", &vm).env("CC", "gcc"), b"");
    let messages = |output: std::process::Output| String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let first = messages(test());
    assert!(first.contains("test result: ok. 4 passed"), "{first}");
    let second = messages(test());
    assert!(second.contains("Fresh example-vm"), "{second}");

    // Cargo is told of the header, and of what the compiler says.
    let header = vm.path().join("stencils/vm.h");
    fs::write(&header, fs::read_to_string(&header).unwrap() + "#warning mind the gap\n").unwrap();
    let third = messages(test());
    assert!(
        third.lines().any(|line| line.starts_with("warning: example-vm") && line.contains("mind the gap")),
        "{third}"
    );

    let tree = run(&mut command("cargo tree -p stencilopt --prefix none --no-dedupe -e normal,build", &vm));
    let crates: std::collections::BTreeSet<_> = tree.lines().collect();
    assert!(crates.len() <= 21, "a build script would compile {crates:#?}");
}

#[test]
fn a_fresh_crate_runs_a_jit_from_a_git_url() {
    let repository = tempfile::tempdir().unwrap();
    let files = tool::run(&mut command("tar -c --exclude=target --exclude=.git .", ROOT), b"").unwrap();
    tool::run(&mut command("tar -x", &repository), &files).unwrap();
    for line in ["git init", "git add .", "git -c user.name=test -c user.email=test@example.com commit -m test"] {
        run(&mut command(line, &repository));
    }
    let calculator = fresh_crate("rust-stencils", &format!("git = 'file://{}'", repository.path().display()), "");
    assert_eq!(run(&mut command("cargo run -- 2 3 + -7 x", &calculator)), "-35\n");
    let overflow = tool::run(&mut command("cargo run -- 9223372036854775807 1 +", &calculator), b"").unwrap_err();
    assert!(overflow.contains("\"overflow\""), "{overflow}");
}
