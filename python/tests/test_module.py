"""The installed module and its command."""

import os
import pathlib
import pickle
import re
import resource
import signal
import subprocess
import sys
import sysconfig

import pytest
import stencilopt

ROOT = pathlib.Path(__file__).parents[2]
COMMAND = pathlib.Path(sysconfig.get_path("scripts"), "stencilopt")
LINUX = "x86_64-unknown-linux-gnu"
TRIPLES = [
    LINUX,
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "i686-pc-windows-msvc",
]


def stencil(body):
    return f".globl _JIT_ENTRY\n.type _JIT_ENTRY, @function\n_JIT_ENTRY:\n{body.replace('|', chr(10))}\n"


GUARD = stencil("movl $1, %ecx|cmpq (%r12), %r14|je _JIT_CONTINUE|jmp _JIT_JUMP_TARGET")


def arguments(triple):
    """The keywords that CPython's build gives a target's optimizer."""
    is_underscored = "apple" in triple or triple.startswith("i686")
    return {
        "label_prefix": "L" if is_underscored else ".L",
        "symbol_prefix": "_" if is_underscored else "",
        "re_global": re.compile(
            r"\s*\.def\s+(?P<label>\w+);" if "windows" in triple else r"\s*\.globl\s+(?P<label>\w+)"
        ),
    }


@pytest.fixture
def path(tmp_path):
    file = tmp_path / "guard.s"
    file.write_text(GUARD)
    return file


@pytest.mark.parametrize("triple", TRIPLES)
def test_the_classes_write_the_golden_files(triple, path):
    optimizer = stencilopt.OptimizerAArch64 if triple.startswith("aarch64") else stencilopt.OptimizerX86
    sources = sorted((ROOT / "stencils" / triple).glob("*.s"))
    assert sources
    for source in sources:
        path.write_bytes(source.read_bytes())
        optimizer(path, **arguments(triple), frame_pointers="linux" in triple).run()
        assert path.read_bytes() == (ROOT / "tests/golden" / triple / source.name).read_bytes()


def test_only_aarch64_supports_small_constants():
    classes = [stencilopt.Optimizer, stencilopt.OptimizerX86, stencilopt.OptimizerAArch64]
    assert [optimizer.supports_small_constants for optimizer in classes] == [False, False, True]
    assert all(issubclass(optimizer, stencilopt.Optimizer) for optimizer in classes)


def test_a_contract_frees_registers(path):
    stencilopt.OptimizerX86(path, **arguments(LINUX)).run()
    assert "%ecx" in path.read_text()
    with pytest.raises(stencilopt.InputError, match="`r14`"):
        stencilopt.OptimizerX86(path, **arguments(LINUX), contract=stencilopt.Contract(["r12"])).run()
    contract = stencilopt.Contract(("r12", "r14"), convention="preserve-none")
    stencilopt.OptimizerX86(str(path), **arguments(LINUX), contract=contract).run()
    assert "%ecx" not in path.read_text()
    stencilopt.verify(GUARD, path.read_bytes(), contract=contract)


@pytest.mark.parametrize(
    ("optimizer", "body", "message"),
    [
        (stencilopt.OptimizerX86, "jmp .Lnowhere", "undefined local label"),
        (stencilopt.OptimizerX86, "movq %rsp, %rbp|retq", "reserved frame pointer"),
        (stencilopt.OptimizerAArch64, "retq", "the target is aarch64-unknown-linux-gnu"),
    ],
)
def test_a_refusal_carries_the_diagnostic_and_keeps_the_file(optimizer, body, message, path):
    path.write_text(stencil(body))
    with pytest.raises(stencilopt.InputError, match=message) as raised:
        optimizer(path, **arguments(LINUX), frame_pointers=True).run()
    assert f"{path}:4:" in str(raised.value) and "help:" in str(raised.value)
    assert pickle.loads(pickle.dumps(raised.value)).line == raised.value.line == 4
    assert path.read_text() == stencil(body)


def test_a_shorter_text_leaves_nothing_behind(path):
    text = stencil("jmp _JIT_CONTINUE" + "|incq %rax" * 100)
    path.write_text(text)
    stencilopt.OptimizerX86(path, **arguments(LINUX)).run()
    assert path.read_text() == stencilopt.optimize(text) and path.stat().st_size < len(text)


def test_a_failed_write_is_undone(path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(GUARD) + 10, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            stencilopt.OptimizerX86(path, **arguments(LINUX)).run()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_text() == GUARD


@pytest.mark.parametrize("text", [GUARD, GUARD + "# a comment\n" * 1000], ids=["small", "large"])
def test_a_process_that_is_killed_while_it_writes_leaves_the_old_text(text, path):
    script = f"""if True:
        import re, resource, signal, sys, stencilopt
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, ({len(text) + 10},) * 2)
        stencilopt.OptimizerX86(sys.argv[1], label_prefix=".L", symbol_prefix="", re_global=re.compile("x")).run()"""
    path.write_text(text)
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == -signal.SIGXFSZ
    assert path.read_text().rstrip() == text.rstrip()


def test_a_large_file_keeps_its_mode_and_its_links_and_has_no_litter(path):
    text, link = GUARD + "# a comment\n" * 1000, path.with_name("é link.s")
    path.write_text(text)
    path.chmod(0o640)
    link.symlink_to(path)
    stencilopt.OptimizerX86(link, **arguments(LINUX)).run()
    assert path.read_text() == stencilopt.optimize(text) and path.stat().st_mode & 0o777 == 0o640
    assert link.is_symlink() and sorted(path.parent.iterdir()) == [path, link]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="none.s"):
        stencilopt.OptimizerX86(tmp_path / "none.s", **arguments(LINUX)).run()


def test_the_base_class_only_places_the_continuation(path):
    code = "_JIT_ENTRY:\n\tbeqz a0, .L1\n\ttail _JIT_CONTINUED\n.L1: tail {}\n"
    rest = ".Lend:\n\t// end\n\t.size _JIT_ENTRY, .Lend-_JIT_ENTRY\n"
    path.write_text(code.format("_JIT_CONTINUE") + rest)
    for _ in range(2):
        stencilopt.Optimizer(path, **arguments(LINUX)).run()
        assert path.read_text() == code.format(".L_JIT_CONTINUE") + ".L_JIT_CONTINUE:\n" + rest
    with pytest.raises(ValueError, match="contract"):
        stencilopt.Optimizer(path, **arguments(LINUX), contract=stencilopt.Contract(["a0"])).run()
    path.write_text(rest)
    with pytest.raises(stencilopt.InputError, match="no instruction"):
        stencilopt.Optimizer(path, **arguments(LINUX)).run()


def test_optimize_returns_the_kind_of_text_that_it_gets():
    assert stencilopt.optimize(GUARD).endswith("\tjne\t_JIT_JUMP_TARGET\n.L_JIT_CONTINUE:\n")
    raw = GUARD.encode() + b"# \xff\n"
    optimized = stencilopt.optimize(raw)
    assert optimized.endswith(b"# \xff\n")
    assert stencilopt.optimize(raw.decode(errors="surrogateescape")) == optimized.decode(errors="surrogateescape")


def test_optimize_takes_the_options_of_opt():
    text = "op_a:\n.cfi_startproc\ncbz x0, next\nb leave\n.cfi_endproc\n"
    names = {"target": "aarch64-apple-darwin", "entry": "op_*", "continuation": "next", "exits": "leave"}
    optimized = stencilopt.optimize(text, **names, keep_last_jump=True, keep_cfi=True)
    assert optimized.endswith("L_JIT_CONTINUE:\n\tb\tnext\n\t.cfi_endproc\n")
    stencilopt.verify(text, optimized, **names)


@pytest.mark.parametrize(
    ("option", "error"),
    [
        ({"target": "z80-none"}, "target: `z80-none`"),
        ({"exits": "("}, "exits: not a name"),
        ({"contract": stencilopt.Contract(["r12"], "pascal")}, "convention: expected"),
        ({"contract": stencilopt.Contract(["r99"])}, "`r99`"),
    ],
)
def test_a_bad_option_is_named(option, error):
    with pytest.raises(ValueError, match=re.escape(error)):
        stencilopt.optimize(GUARD, **option)


def test_verify_raises_with_the_difference():
    with pytest.raises(stencilopt.ProofError, match="_JIT_ENTRY: different") as raised:
        stencilopt.verify(GUARD, GUARD.replace("$1", "$2"))
    assert "rcx" in str(raised.value)
    with pytest.raises(stencilopt.InputError, match="<after>:4:"):
        stencilopt.verify(GUARD, stencil("jmp .Lnowhere"))


def test_other_threads_run_meanwhile(tmp_path):
    # Opening a pipe waits for its other end, which a thread can only open while the GIL is free.
    script = f"""if True:
        import re, sys, threading, stencilopt
        optimizer = stencilopt.OptimizerX86(sys.argv[1], label_prefix=".L", symbol_prefix="", re_global=re.compile("x"))
        threading.Thread(target=optimizer.run).start()
        with open(sys.argv[1], "w") as pipe:
            pipe.write({GUARD!r})
        print(open(sys.argv[1]).read())"""
    os.mkfifo(tmp_path / "pipe")
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path / "pipe"], text=True, timeout=120)
    assert "jne\t_JIT_JUMP_TARGET" in output


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "stencilopt"]])
def test_the_command_is_installed(command, path):
    def run(*words):
        return subprocess.run([*command, *words], capture_output=True, text=True, cwd=path.parent)

    assert run("opt", path).stdout == stencilopt.optimize(GUARD)
    assert [run(*words).returncode for words in (["--help"], ["opt", "--check", path], ["opt"])] == [0, 1, 2]
    assert "Usage: stencilopt opt" in run("opt").stderr


def test_the_example_of_the_manual_runs():
    page = (ROOT / "docs/cpython.md").read_text()
    names = {"stencilopt": stencilopt, "text": GUARD}
    exec("\n".join(re.findall(r"^    (.*stencilopt\.(?:optimize|verify)\(.*)", page, re.MULTILINE)), names)
    assert "jne\t_JIT_JUMP_TARGET" in names["optimized"]


def test_a_pattern_that_matches_nothing_warns():
    with pytest.warns(stencilopt.PatternWarning, match="`goon`"):
        stencilopt.optimize(GUARD, continuation="goon")
    with pytest.warns(stencilopt.PatternWarning, match="`leave`"):
        stencilopt.verify(GUARD, GUARD, exits="leave")


def test_a_contract_narrows_by_a_label_or_by_the_files_name(tmp_path):
    def contract(pattern):
        return stencilopt.Contract(["r12", "r14", "rcx"], narrowed={pattern: ["r12", "r14"]})

    assert "%ecx" in stencilopt.optimize(GUARD, contract=contract("_JIT_CONTINUE"))
    assert "%ecx" not in stencilopt.optimize(GUARD, contract=contract("_JIT_CONTINUE|_JIT_JUMP_TARGET"))
    for name, is_kept in [("guard", False), ("other", True)]:
        path = tmp_path / f"{name}.s"
        path.write_text(GUARD)
        stencilopt.OptimizerX86(path, **arguments(LINUX), contract=contract("guard")).run()
        assert ("%ecx" in path.read_text()) == is_kept


def test_the_header_for_cpython_is_the_commands(tmp_path):
    files = [tmp_path / "_FATAL_ERROR_r00.s", tmp_path / "_GUARD_r00.s"]
    files[0].write_text(stencil("ud2"))
    files[1].write_text(GUARD)
    header = stencilopt.cpython_header(files, target=LINUX, compiler="clang-22")
    assert "[_GUARD_r00] = {emit__GUARD_r00, 10, 0," in header
    command = [COMMAND, "build", *files, "--emit=cpython", "--cc=clang-22"]
    assert subprocess.check_output(command, text=True) == header
    with pytest.raises(stencilopt.InputError, match="known version"):
        stencilopt.cpython_header(files[1:], compiler="clang-22")
    assert len(stencilopt.fingerprint()) == 32
