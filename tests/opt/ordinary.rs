//! Files as editors and file systems leave them, through each command.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use crate::check::*;
use crate::command_line::{Folder, GUARD};

/// The commands that take one file and print what they make of it. `build` needs an assembler.
pub const READERS: &[&str] = &[
    "opt",
    "lift",
    "show --format dot",
    #[cfg(feature = "toolchain-tests")]
    "build --emit json",
];

/// What a command prints for a file, once it has succeeded without a word on standard error.
#[track_caller]
fn printed(folder: &Folder, command: &str, file: impl AsRef<OsStr>) -> String {
    let output = Folder::command().args(command.split(' ')).arg(&file).current_dir(&folder.0).output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && messages.is_empty(), "{command} {:?}: {messages}", file.as_ref());
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Each way to write `clean` that must change nothing, with its name.
fn respellings(triple: &str, clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let comment = comment_start(triple);
    let is_instruction = |line: &str| line.starts_with('\t') && line[1..].starts_with(char::is_alphabetic);
    let each_line = |change: &dyn Fn(&str) -> String| clean.lines().map(change).collect::<String>();
    let upper = each_line(&|line| {
        let end = if is_instruction(line) { line[1..].find('\t').map_or(line.len(), |tab| tab + 1) } else { 0 };
        format!("{}{}\n", line[..end].to_uppercase(), &line[end..])
    });
    let joined = each_line(&|line| match line.split(comment).next().unwrap().trim_end() {
        "" => String::new(),
        label if label.ends_with(':') => format!("{label} "),
        _ => format!("{line}\n"),
    });
    let commented = each_line(&|line| {
        let line = if is_instruction(line) { line.replacen('\t', " /* ret */ ", 2) } else { line.to_owned() };
        format!("/* jmp .Lno\n   b .Lno */{line}\n")
    });
    let latin = |text: &str| -> Vec<u8> {
        text.lines().flat_map(|line| [line.as_bytes(), b" ", comment.as_bytes(), b" caf\xe9 \xff\n"].concat()).collect()
    };
    let windows = upper.replace('\t', "  ").replace('\n', "\r\n\r\n");
    vec![
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("a byte-order mark", format!("\u{feff}{clean}").into()),
        ("no last newline", clean.trim_end().into()),
        ("spaces for tabs", clean.replace('\t', "    ").into()),
        ("upper-case mnemonics", upper.into()),
        ("blank lines", format!("\n\n{}", clean.replace('\n', "\n \t\n\n")).into()),
        ("block comments", commented.into()),
        ("a label and an instruction on one line", joined.into()),
        ("comments that are not UTF-8", latin(clean)),
        ("several at once", format!("\u{feff}{}", windows.trim_end()).into()),
    ]
}

/// The words of assembly, without its comments. Each banner is a word too.
fn words(triple: &str, text: &str) -> Vec<String> {
    let pieces = text.split("/*").map(|piece| piece.split_once("*/").map_or(piece, |(_, code)| code));
    let code = pieces.collect::<String>().replace("# JIT: ", "").replace(" ####", comment_start(triple));
    let words = code.lines().flat_map(|line| line.split(comment_start(triple)).next().unwrap().split_whitespace());
    words.map(str::to_lowercase).filter(|word| !word.starts_with("##")).collect()
}

/// No target is given, so it must be read off each spelling.
fn each_spelling_is_the_same_stencil(triple: &str) {
    let folder = Folder::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("stencils").join(triple);
    // `show` lists instructions as they are written, and with their comments.
    let comments = regex_lite::Regex::new(r"/\* ret \*/ |  (?:#+|//|;) .*?(\\l)").unwrap();
    // One has calls and a frame, and the other constants.
    for sample in ["binary_op_int.s", "float_scale.s"] {
        let clean = fs::read_to_string(samples.join(sample)).unwrap();
        let results = |text: &[u8]| {
            folder.write("x.s", text);
            let result = |&command: &&str| match printed(&folder, command, "x.s") {
                text if command == "opt" => words(triple, &text).join(" "),
                text if command.starts_with("show") => comments.replace_all(&text.to_lowercase(), "$1").into_owned(),
                text => text,
            };
            READERS.iter().map(result).collect::<Vec<_>>()
        };
        let expected = results(clean.as_bytes());
        folder.write("clean.s", &clean);
        for (name, text) in respellings(triple, &clean) {
            assert_ne!(text, clean.as_bytes(), "{name}");
            for (found, expected) in results(&text).iter().zip(&expected) {
                assert_eq!(found, expected, "{triple}/{sample} with {name}");
            }
            assert_eq!(printed(&folder, "verify clean.s", "x.s"), "_JIT_ENTRY: proved\n", "{triple} with {name}");
        }
    }
}

#[test]
fn each_spelling_is_the_same_stencil_on_x86() {
    [X64, X64_APPLE, X64_WINDOWS, X86_WINDOWS].into_iter().for_each(each_spelling_is_the_same_stencil);
}

#[test]
fn each_spelling_is_the_same_stencil_on_aarch64() {
    [ARM, ARM_APPLE, ARM_WINDOWS].into_iter().for_each(each_spelling_is_the_same_stencil);
}

#[test]
fn a_path_may_have_spaces_and_accents() {
    let folder = Folder::new();
    for text in [stencil(X64, GUARD), stencil(ARM, "cbz x20, _JIT_CONTINUE|b _JIT_JUMP_TARGET")] {
        let odd = "mes données/été 1/guard.s";
        ["guard.s", odd].into_iter().for_each(|path| folder.write(path, &text));
        for command in READERS.iter().copied().chain(["verify guard.s"]) {
            assert_eq!(printed(&folder, command, odd), printed(&folder, command, "guard.s"), "{command}");
        }
        printed(&folder, "opt guard.s -o", odd);
        assert_eq!(folder.read(odd), printed(&folder, "opt", "guard.s"));
    }
}

#[cfg(feature = "toolchain-tests")]
#[test]
fn build_keeps_two_sources_of_one_name_apart() {
    let folder = Folder::new();
    folder.write("à côté/good.s", &stencil(X64, "incq %r14|jmp _JIT_CONTINUE"));
    let build = |status, texts: &[&str]| {
        let arguments = ["build", "good.s", "à côté/good.s", "--entry", "_JIT_ENTRY|other", "--out-dir", "le cache"];
        folder.run(Folder::command().args(arguments), status, texts);
    };
    // Their stencils are named after them.
    build(2, &["`good`"]);
    folder.write("à côté/good.s", &folder.read("à côté/good.s").replace("_JIT_ENTRY", "other"));
    build(0, &["fn good", "fn other"]);
    assert!(folder.is_optimized("le cache/stencils.stencils/good.s"));
    assert!(folder.read("le cache/stencils.stencils/good-1.s").contains("other:"));
}

#[cfg(target_os = "linux")]
mod writing {
    use super::*;

    /// The commands that write a file, whose name follows.
    const WRITERS: &[&str] = &[
        "opt large.s -o",
        "show large.s --format html -o",
        #[cfg(feature = "toolchain-tests")]
        "build large.s -o",
    ];

    /// Each command prints more for `large.s` than a pipe holds.
    fn with_large_file() -> Folder {
        let folder = Folder::new();
        let one = ".type opN, @function|opN: addq $N, %r14|jmp _JIT_CONTINUE|".replace("op", &"op".repeat(200));
        let all: String = (0..200)
            .map(|number| one.replace("N,", &format!("{number},")).replace("N:", &format!("{number}:")))
            .collect();
        folder.write("large.s", &all.replace('|', "\n"));
        folder.write("stencilopt.toml", "entry = 'op.*|_JIT_ENTRY'");
        folder
    }

    #[test]
    fn in_place_keeps_the_mode_and_follows_links() {
        for mode in ["640", "755", "444"] {
            let folder = Folder::new();
            let links = "mkdir sub && ln -s ../good.s sub/link.s && ln -s sub/link.s link.s";
            let script = format!(
                "chmod {mode} good.s && {links} && $0 opt --in-place link.s && stat -c %a%F good.s link.s sub/*"
            );
            folder.shell(&script, 0, &[&format!("{mode}regular file\n777symbolic link\n777symbolic link")]);
            assert!(folder.is_optimized("good.s"));
        }
    }

    #[test]
    fn an_output_keeps_its_mode_and_follows_links() {
        for command in WRITERS {
            let folder = with_large_file();
            let script =
                format!("umask 027; ln -s new link; $0 {command} link && stat -c %a%F new link && test -s new");
            folder.shell(&script, 0, &["640regular file\n777symbolic link"]);
            folder.shell(&format!("chmod 600 new; $0 {command} link && stat -c %a new"), 0, &["600"]);
            folder.shell(&format!("ln -s ring ring; $0 {command} ring"), 2, &["ring", "symbolic links"]);
            folder.shell(&format!("$0 {command} /dev/stdout | cmp - new"), 0, &[]);
        }
    }

    #[test]
    fn a_full_disk_leaves_the_old_file_or_none() {
        let folder = with_large_file();
        let large = folder.read("large.s");
        // A limit on the size of files makes a write fail halfway, as a full disk does.
        let limited = |command: &str| format!("trap '' XFSZ; ulimit -f 64; $0 {command}");
        folder.shell(&limited("opt --in-place large.s"), 2, &["cannot write large.s"]);
        folder.shell(&limited("opt --out-dir out large.s good.s"), 2, &["cannot write out/large.s"]);
        #[cfg(feature = "toolchain-tests")]
        {
            folder.shell(&limited("build --out-dir out large.s"), 2, &["large.s", "too large"]);
            folder.shell("! ls out/*/*.s && rm -r out/stencils.stencils", 0, &[]);
        }
        folder.shell("ln -s nowhere link", 0, &[]);
        for command in WRITERS {
            for output in ["new", "link", "good.s", "/dev/full"] {
                folder.shell(&limited(&format!("{command} {output}")), 2, &["error: "]);
            }
        }
        assert_eq!((folder.read("large.s"), folder.read("good.s")), (large, stencil(X64, GUARD)));
        let files = "bad.s good.s large.s link out stencilopt.toml out: good.s.";
        folder.shell("echo .$(LC_ALL=C ls -A . out).", 0, &[&format!("..: {files}")]);
    }

    #[test]
    fn a_closed_pipe_is_no_fault_and_a_full_output_is_one() {
        let folder = with_large_file();
        for command in READERS.iter().chain(&["verify large.s"]) {
            folder.shell(
                &format!("exec 3>&1; ($0 {command} large.s 2>&3; echo status $? >&3) | true"),
                0,
                &["status 0"],
            );
            folder.shell(&format!("$0 {command} large.s >/dev/full"), 2, &["cannot write"]);
            folder.shell(&format!("$0 {command} bad.s 2>/dev/full"), 2, &[]);
        }
        folder.shell("$0 completions bash >/dev/full", 2, &["cannot write"]);
    }
}
