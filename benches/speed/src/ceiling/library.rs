//! Compiles a ceiling's C to a shared library, and loads it.

use std::ffi::OsString;
use std::process::Command;
use std::{env, fs};

use example_vm::machine::Failure;
use libloading::Library;

use super::Source;
use crate::machine::{Fallible, Way};

/// Runs the program on the argument in the frame's first slot, leaves the result there, and returns a status.
pub type Entry<Value, State> = unsafe extern "C" fn(frame: *mut Value, state: *mut State) -> u32;

const HEADERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/c");

/// The compiler that stencilopt takes for the stencils: `CC`, else the newest `clang-N` on `PATH`, else `clang`.
fn compiler() -> OsString {
    env::var_os("CC").unwrap_or_else(|| {
        let path = env::var_os("PATH").unwrap_or_default();
        let files = env::split_paths(&path).filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
        let versions = files.filter_map(|file| file.file_name().to_str()?.strip_prefix("clang-")?.parse::<u32>().ok());
        versions.max().map_or("clang".into(), |version| format!("clang-{version}").into())
    })
}

/// The way whose `run` gets the library's entry. `Value` and `State` have the layouts of the header's `Value` and
/// `Machine`.
pub fn compile<Value: 'static, State: 'static>(
    source: &Source,
    run: fn(Entry<Value, State>, i64) -> Result<u64, Failure>,
) -> Fallible<Way> {
    let folder = tempfile::tempdir()?;
    let (source_path, library_path) = (folder.path().join("ceiling.c"), folder.path().join("ceiling.so"));
    fs::write(&source_path, source.to_string())?;
    let mut command = Command::new(compiler());
    command.args(["-O2", "-fPIC", "-shared", "-Werror=return-type", "-I", HEADERS]);
    command.arg(&source_path).arg("-o").arg(&library_path);
    if !command.status().map_err(|error| format!("{command:?}: {error}"))?.success() {
        return Err(format!("{command:?} failed").into());
    }
    // SAFETY: the library has no initializers.
    let library = unsafe { Library::new(&library_path)? };
    // SAFETY: c/ceiling.h defines `run_program` with this type.
    let entry = unsafe { *library.get::<Entry<Value, State>>(b"run_program")? };
    let run = Box::new(move |argument| {
        // The closure owns the library, or `entry` would be unmapped.
        let _loaded = &library;
        run(entry, argument)
    });
    Ok(Way { name: "ceiling", run, files: vec![("c", fs::read(source_path)?), ("so", fs::read(library_path)?)] })
}
