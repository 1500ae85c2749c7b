//! `stencilopt::golden`. It reads the environment, so this is one test, alone in its process.

use std::panic::{UnwindSafe, catch_unwind};
use std::{env, fs};

use stencilopt::Options;
use stencilopt::golden::{assert_matches, assert_optimized};

const GUARD: &str =
    ".type _JIT_ENTRY, @function\n_JIT_ENTRY:\n\tcmpq (%r12), %r14\n\tje _JIT_CONTINUE\n\tjmp _JIT_JUMP_TARGET\n";

#[track_caller]
fn fails(check: impl FnOnce() + UnwindSafe, texts: &[&str]) {
    let message = *catch_unwind(check).expect_err("it passed").downcast::<String>().unwrap();
    assert!(texts.iter().all(|text| message.contains(text)), "not all of {texts:?} in:\n{message}");
}

fn set_blessing(value: &str) {
    // SAFETY: no other test runs in this process.
    unsafe { env::set_var("STENCILOPT_BLESS", value) }
}

#[test]
fn it_compares_explains_and_blesses() {
    let root = tempfile::tempdir().unwrap();
    env::set_current_dir(&root).unwrap();
    fs::create_dir("in").unwrap();
    let folder = || assert_optimized("in", "deep/golden", &Options::default());
    let file = || assert_optimized("in/guard.s", "deep/golden/guard.s", &Options::default());
    let golden = || fs::read_to_string("deep/golden/guard.s").unwrap();

    set_blessing("0");
    fails(folder, &["in has no .s file"]);
    fs::write("in/guard.s", GUARD).unwrap();
    fails(folder, &["guard.s", "STENCILOPT_BLESS=1"]);
    assert!(!fs::exists("deep").unwrap());

    set_blessing("1");
    folder();
    let blessed = golden();
    assert!(blessed.contains("\tjne\t_JIT_JUMP_TARGET\n"));

    set_blessing("0");
    fs::write("deep/golden/guard.s", blessed.replace('\n', "\r\n")).unwrap();
    folder();
    file();
    fs::write("deep/golden/guard.s", blessed.replace("jne", "js")).unwrap();
    fs::write("deep/golden/stale.s", "").unwrap();
    fs::write("deep/golden/notes.txt", "old\n").unwrap();
    fails(file, &["-\tjs\t_JIT_JUMP_TARGET\n+\tjne\t_JIT_JUMP_TARGET\n"]);
    fails(folder, &["+\tjne", "stale.s has no input"]);
    fails(|| assert_matches("deep/golden/notes.txt", "new\n"), &["-old\n+new\n"]);

    set_blessing("1");
    folder();
    assert_eq!(golden(), blessed);
    assert!(!fs::exists("deep/golden/stale.s").unwrap() && fs::exists("deep/golden/notes.txt").unwrap());
    assert_matches("table.txt", "new\n");
    assert_eq!(fs::read_to_string("table.txt").unwrap(), "new\n");

    // Blessing neither overwrites an input nor hides its error.
    fails(|| assert_optimized("in", "./in", &Options::default()), &["its own golden file"]);
    assert_eq!(fs::read_to_string("in/guard.s").unwrap(), GUARD);
    fs::write("in/guard.s", GUARD.replace("_JIT_JUMP_TARGET", ".Lnowhere")).unwrap();
    fails(folder, &["guard.s:5", ".Lnowhere"]);
    assert_eq!(golden(), blessed);
}
