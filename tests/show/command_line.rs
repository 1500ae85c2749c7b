//! The text, its colours, and the command around it.

use crate::*;

fn has_controls(text: &str) -> bool {
    text.chars().any(|it| it.is_control() && it != '\n' || it == '\u{202e}')
}

#[test]
fn the_listing_is_side_by_side_or_else_one_diff() {
    let code = "movabsq $_JIT_N, %rax|cmpl %eax, (%r12)|je 1f|incq (%r13)|jmp _JIT_JUMP_TARGET|1: jmp _JIT_CONTINUE";
    stencilopt::golden::assert_matches("tests/show/wide.txt", show(code, &[X64, "--layout=split"]));
    stencilopt::golden::assert_matches("tests/show/narrow.txt", show(code, &[X64, "--width=64"]));
}

#[test]
fn the_text_fits_the_width() {
    for width in [80, 100, 120] {
        let listing = run(&["show", "stencils/x86_64-unknown-linux-gnu", "--width", &width.to_string()]);
        assert_eq!(listing.lines().find(|line| line.chars().count() > width), None);
    }
}

#[test]
fn colour_is_for_terminals_and_for_those_who_ask() {
    let folder = folder(GUARD);
    let show = |variables: &[&str], options: &[&str]| {
        let variables = variables.iter().map(|&name| (name, "1"));
        printed(command().current_dir(&folder).envs(variables).args(["show", "op.s"]).args(options).output().unwrap())
    };
    let (plain, coloured) = (show(&[], &[]), show(&[], &["--color=always"]));
    assert!(!has_controls(&plain) && has_controls(&coloured));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    assert_eq!(show(&["CLICOLOR_FORCE"], &[]), coloured);
    assert_eq!(show(&["CLICOLOR_FORCE"], &["--color=never"]), plain);
    show(&["CLICOLOR_FORCE"], &["-o", "out.txt"]);
    assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), plain);
}

/// `script` gives the command a terminal.
#[cfg(feature = "toolchain-tests")]
#[test]
fn a_terminal_gets_colour_unless_no_color_is_set_and_its_own_width() {
    let folder = folder(GUARD);
    let show = |columns: &str, no_color: &str| {
        let mut script = Command::new("script");
        script.args([
            "--quiet",
            "--return",
            "--command",
            r#"stty rows 24 cols "$WIDTH"; "$BINARY" show op.s"#,
            "/dev/null",
        ]);
        script.env_clear().envs([
            ("PATH", "/usr/bin:/bin"),
            ("TERM", "xterm"),
            ("WIDTH", columns),
            ("NO_COLOR", no_color),
        ]);
        printed(script.env("BINARY", env!("CARGO_BIN_EXE_stencilopt")).current_dir(&folder).output().unwrap())
    };
    let (wide, narrow) = (show("140", ""), show("60", "1"));
    assert!(wide.contains('\u{1b}') && wide.contains('│'), "{wide}");
    assert!(!narrow.contains('\u{1b}') && !narrow.contains('│'), "{narrow}");
}

#[test]
fn no_control_character_of_the_input_is_printed() {
    for format in ["text", "dot", "json", "html"] {
        let shown = run(&["show", AWKWARD, "--format", format]);
        assert!(!has_controls(&shown) && shown.contains("u{1b}[31m") && shown.contains("u{1b}[2J"), "{shown}");
    }
    let refused = folder("incq %r12|jmp \".L\u{1b}[2J\u{9b}\"");
    let output = command().arg("show").arg(refused.path()).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!has_controls(&message) && message.contains("[2J"), "{message:?}");
}

#[test]
fn a_bad_file_does_not_hide_the_good_ones() {
    let folder = folder(GUARD);
    fs::write(folder.path().join("bad.s"), "").unwrap();
    fs::write(folder.path().join("notes.txt"), "").unwrap();
    let output = command().arg("show").arg(folder.path()).output().unwrap();
    let [listing, message] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(2));
    assert!(
        listing.starts_with("op ") && message.contains("bad.s") && !message.contains("notes.txt"),
        "{listing}{message}"
    );
}

#[test]
fn mistakes_are_named_and_lose_nothing() {
    let folder = folder(GUARD);
    let input = fs::read(folder.path().join("op.s")).unwrap();
    fs::create_dir(folder.path().join("empty")).unwrap();
    let mistakes: [(&[&str], _); 5] = [
        (&["empty"], "empty has no .s file"),
        (&["gone.s"], "cannot read gone.s"),
        (&[".", "--only=other"], "no stencil's name matches"),
        (&[".", "-o", "op.s"], "op.s is an input"),
        (&[".", "-o", "gone/page.html"], "cannot write gone/page.html"),
    ];
    for (arguments, expected) in mistakes {
        let output = command().current_dir(&folder).arg("show").args(arguments).output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(expected),
            "{output:?}"
        );
    }
    assert_eq!(fs::read(folder.path().join("op.s")).unwrap(), input);
}

#[test]
fn a_file_of_several_stencils_names_each_by_its_symbol() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("ops.s");
    fs::write(&file, "op_a: incq %r12\njmp next\nop_b: movabsq $count, %r13\nje slow\njmp next\n").unwrap();
    let arguments = ["show", file.to_str().unwrap(), X64, "--entry=op_*", "--continue=next", "--exit=slow"];
    assert!(run(&arguments).contains("\n2 stencils  bytes "));
    let json = run(&[&arguments[..], &["--only=*_b", "--format=json"]].concat());
    let stencil = &serde_json::from_str::<Value>(&json).unwrap()["stencils"][0];
    assert_eq!([&stencil["name"], &stencil["exits"][0], &stencil["holes"][0]], ["op_b", "slow", "count"]);
}

#[test]
fn each_help_has_examples_and_each_shell_has_completions() {
    let help = run(&["--help"]);
    let listed = help.split_once("Commands:\n").unwrap().1.lines().map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = listed.filter(|&name| name != "help").collect();
    assert!(help.contains("Examples:\n  stencilopt ") && commands.contains(&"show"));
    for name in commands {
        assert!(run(&[name, "--help"]).contains(&format!("Examples:\n  stencilopt {name} ")), "{name}");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&["completions", shell]).contains("live-out"), "{shell}");
    }
}

#[cfg(feature = "toolchain-tests")]
#[test]
fn bash_completes_a_format() {
    let script = r#"source <("$0" completions bash)
        COMP_WORDS=(stencilopt show --format h) COMP_CWORD=3
        _stencilopt stencilopt h --format; echo "${COMPREPLY[@]}""#;
    assert_eq!(
        printed(Command::new("bash").args(["-c", script, env!("CARGO_BIN_EXE_stencilopt")]).output().unwrap()),
        "html\n"
    );
}
