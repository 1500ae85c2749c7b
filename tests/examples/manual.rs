//! Runs the examples of the README and of `docs/`, as they stand there.

use std::fs;
use std::path::Path;
use std::process::Command;

use regex_lite::Regex;

use crate::{ROOT, command, run};

/// A piece of code on a page.
struct Example {
    page: String,
    /// What follows its opening fence. Empty if it is indented instead.
    language: String,
    text: String,
}

impl Example {
    /// Writes it to the file that its first line names in a comment, if that names one.
    fn save(&self, folder: impl AsRef<Path>) {
        if let Some(groups) = Regex::new(r"^(?:#|//) ([\w/]+\.\w+)\n").unwrap().captures(&self.text) {
            write(folder, &groups[1], &self.text);
        }
    }
}

fn examples() -> Vec<Example> {
    let blocks = Regex::new(r"(?m)^```(.*)\n((?s:.*?))^```|\n\n((?:    .*\n\n?)+)").unwrap();
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = Vec::new();
    for path in
        docs.chain([format!("{ROOT}/README.md").into()]).filter(|it| it.extension().is_some_and(|it| it == "md"))
    {
        let (page, text) = (path.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        examples.extend(blocks.captures_iter(&text).map(|groups| Example {
            page: page.to_owned(),
            language: groups.get(1).map_or("", |it| it.as_str()).to_owned(),
            text: groups.get(2).or(groups.get(3)).unwrap().as_str().to_owned(),
        }));
    }
    examples
}

/// The example of a page that has `words`.
#[track_caller]
fn example(page: &str, words: &str) -> String {
    let found = examples().into_iter().find(|example| example.page == page && example.text.contains(words));
    found.unwrap_or_else(|| panic!("{page} has no example with {words}")).text
}

fn write(folder: impl AsRef<Path>, name: &str, text: &str) {
    let path = folder.as_ref().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// A folder with the files that the examples speak of.
fn with_inputs() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let sample = "stencils/x86_64-unknown-linux-gnu/binary_add_int.s";
    let stencil = fs::read_to_string(format!("{ROOT}/{sample}")).unwrap();
    for name in [sample, "stencils/add.s", "FILE.s", "add.s", "uops/_FATAL_ERROR_r00.s"] {
        write(&folder, name, &stencil);
    }
    for level in ["O0", "O2"] {
        let compiled = format!("{ROOT}/tests/proof/signatures/x86_64-unknown-linux-gnu-{level}.s");
        write(&folder, &format!("{level}.s"), &fs::read_to_string(compiled).unwrap());
    }
    write(&folder, "ops.s", &stencil.replace("_JIT_ENTRY", "op_add"));
    write(&folder, "ops.c", &example("writing-stencils", "STENCIL(add"));
    write(
        &folder,
        "stencils.c",
        "int next(long), deopt(long); int op_dec(long n) { return n ? next(n - 1) : deopt(n); }",
    );
    folder
}

/// A page's commands run in their order. Three spaces end one, and start what is said of it.
#[test]
fn the_commands_succeed() {
    let tools = Path::new(env!("CARGO_BIN_EXE_stencilopt")).parent().unwrap().display();
    let mut count = 0;
    for page in examples().chunk_by(|a, b| a.page == b.page) {
        let folder = with_inputs();
        page.iter().for_each(|example| example.save(&folder));
        let lines = page.iter().filter(|it| ["", "sh"].contains(&&*it.language)).flat_map(|it| it.text.lines());
        for line in lines.map(|line| line.trim().split("   ").next().unwrap().replace("...", "")) {
            let line = line.replace("cargo run -- ", "stencilopt ");
            if let Some(script) = line.split(' ').next().filter(|word| word.starts_with("scripts/")) {
                assert!(Path::new(ROOT).join(script).exists(), "{}: {line}", page[0].page);
            } else if line.starts_with("stencilopt ") || line.starts_with("clang ") {
                let script = format!("PATH=$0:$PATH; {}", line.replacen("clang ", "clang-22 ", 1));
                run(Command::new("sh").args(["-c", &script, &tools.to_string()]).current_dir(&folder));
                count += 1;
            }
        }
    }
    assert!(count >= 14, "only {count} commands were found");
}

#[test]
fn the_settings_are_followed() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "stencilopt.toml", &example("other-jits", "[opt]"));
    write(&folder, "ops.s", ".type op_inc, @function\nop_inc: incq %r12; movl $7, %eax; jmp next\n");
    run(Command::new(env!("CARGO_BIN_EXE_stencilopt")).args(["opt", "ops.s"]).current_dir(&folder));
    let optimized = fs::read_to_string(folder.path().join("optimized/ops.s")).unwrap();
    assert!(optimized.contains("jmp\tnext") && !optimized.contains("$7"), "{optimized}");
}

#[test]
fn the_ir_is_well_formed_and_as_it_is_printed() {
    let functions: Vec<_> = examples().into_iter().filter(|example| example.text.starts_with("function @")).collect();
    assert!(!functions.is_empty());
    for Example { page, text, .. } in functions {
        let function: stencilopt::ir::Function = text.parse().unwrap_or_else(|error| panic!("{page}: {error}"));
        assert_eq!((function.check(), function.to_string()), (Ok(()), text));
    }
}

#[test]
fn the_stencils_in_rust_build() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "ops.rs", &example("writing-stencils", "stencils!"));
    let tables = run(Command::new(env!("CARGO_BIN_EXE_stencilopt")).args(["build", "ops.rs"]).current_dir(&folder));
    assert!(tables.contains("pub fn push(") && tables.contains("pub fn print_or_jump("), "{tables}");
}

/// An empty crate with the dependencies that a page lists.
fn crate_of(page: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let patches = format!("[patch.crates-io]\nstencilopt.path = '{ROOT}'\nstencilopt-runtime.path = '{ROOT}/runtime'");
    let dependencies = example(page, "[dependencies]");
    write(
        &folder,
        "Cargo.toml",
        &format!("[package]\nname = 'manual-{page}'\nedition = '2024'\n{dependencies}{patches}"),
    );
    fs::copy(format!("{ROOT}/Cargo.lock"), folder.path().join("Cargo.lock")).unwrap();
    folder
}

#[test]
fn the_tutorial_ends_in_a_running_jit() {
    let folder = crate_of("tutorial");
    examples().iter().filter(|example| example.page == "tutorial").for_each(|example| example.save(&folder));
    assert_eq!(run(&mut command("cargo run --quiet", &folder)), example("tutorial", "F(50) = 1"));
}

#[test]
fn the_worked_examples_give_what_the_pages_show() {
    let folder = tempfile::tempdir().unwrap();
    examples().iter().for_each(|example| example.save(&folder));
    let printed = |page, words| {
        let line = example(page, words).lines().find(|line| line.contains(words)).unwrap().trim().to_owned();
        let mut command = Command::new(env!("CARGO_BIN_EXE_stencilopt"));
        run(command.args(line.split(' ').skip(1)).current_dir(&folder))
    };
    let code = |text: String| -> Vec<String> {
        let lines = text.lines().map(|line| line.split('#').next().unwrap().split_whitespace().collect::<Vec<_>>());
        let is_shown = |words: &Vec<&str>| {
            words
                .first()
                .is_some_and(|it| ![".type", "CUSTOM", ".L_JIT_SPLIT"].iter().any(|start| it.starts_with(start)))
        };
        lines.filter(is_shown).map(|words| words.join(" ")).collect()
    };
    assert_eq!(code(printed("passes", "opt load.s --layout")), code(example("passes", "_JIT_ENTRY.cold.jit:")));
    assert_eq!(printed("proof", "lift before.s"), example("proof", "function @_JIT_ENTRY"));
    assert_eq!(printed("proof", "verify before.s"), "_JIT_ENTRY: proved\n");
}

/// The manifest, the build script, the stencils and the program come from three pages.
#[test]
fn the_pages_add_up_to_a_jit() {
    let folder = crate_of("build");
    let both = example("build", "// build.rs");
    assert_eq!(example("README", "// build.rs"), both);
    let (script, module) = both.split_once("// src/main.rs").unwrap();
    write(&folder, "build.rs", script);
    write(&folder, "stencils/ops.c", &example("writing-stencils", "STENCIL(add"));
    let main = format!(
        "{module}
        extern \"C\" fn show(value: i64) {{ println!(\"{{value}}\") }}
        fn main() -> Result<(), stencilopt_runtime::Error> {{
            {}
            for value in [8, i64::MIN, 0] {{
                assert_eq!(unsafe {{ run([0, 0, 0, value].as_mut_ptr(), std::ptr::null_mut()) }}, 0);
            }}
            Ok(())
        }}",
        example("tables", "ops::Assembler::new")
    );
    write(&folder, "src/main.rs", &main);
    assert_eq!(run(&mut command("cargo run --quiet", &folder)), "7\n-1\n");
}

#[test]
fn no_example_in_rust_is_left_out() {
    let run_above = ["// build.rs", "stencils!", "ops::Assembler::new"];
    for Example { page, text, .. } in examples().iter().filter(|example| example.language.starts_with("rust")) {
        assert!(run_above.iter().any(|words| text.contains(words)), "no test runs this example of {page}:\n{text}");
    }
}
