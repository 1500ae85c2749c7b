"""Times each command, the library, a build script and the Python module, on a tiny and a large input.

`scripts/bench-timing` builds them and runs this. Each function of an input is taken for a stencil.
"""

import argparse
import json
import pathlib
import re
import resource
import statistics
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable

import stencilopt

ROOT = pathlib.Path(__file__).parents[1]
TINY = ROOT / "stencils/x86_64-unknown-linux-gnu/guard_int.s"
# A step is repeated until it has taken this long, or run this often.
SECONDS, RUNS = 3, 50


def executable(*arguments: str) -> str:
    """Has Cargo build one program."""
    command = ["cargo", "build", "--quiet", "--message-format=json", *arguments]
    lines = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    programs = [message for message in map(json.loads, lines) if message.get("executable")]
    return str(next(it["executable"] for it in programs if it["target"]["name"] == arguments[1]))


def processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(step: Callable[[], object]) -> float:
    start = processor_time()
    step()
    return processor_time() - start


def median(step: Callable[[], float]) -> float:
    times: list[float] = []
    while sum(times) < SECONDS and len(times) < RUNS:
        times.append(step())
    return statistics.median(times)


def measure(file: pathlib.Path, scratch: str, command: str, library: str, script: str) -> dict[str, float]:
    text = file.read_text(errors="surrogateescape")
    functions = re.findall(r"^\s*\.type\s+([^\s,]+),\s*[@%]function", text, re.MULTILINE)
    every = "|".join(name for name in functions if ".cold" not in name)

    def run(words: str, entry: str, check: bool = True) -> subprocess.CompletedProcess[bytes]:
        arguments = [command, *(file if word == "IN" else word for word in words.split()), "--entry", entry]
        return subprocess.run(arguments, cwd=scratch, check=check, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)

    # Tables cannot hold a function that uses writable data, say.
    refused = set(re.findall("stencil `(.*?)`", run("build IN --layout inline", every, check=False).stderr.decode()))
    fit = "|".join(name for name in every.split("|") if name not in refused)
    print(f"{file.name}: {len(text):,} bytes, {every.count('|') + 1} functions, {fit.count('|') + 1} fit for tables")

    def process(words: str, entry: str = every) -> float:
        return median(lambda: timed(lambda: run(words, entry)))

    def call(program: str, name: str, entry: str = every) -> float:
        return median(lambda: float(subprocess.check_output([program, name, file, entry])))

    optimized = stencilopt.optimize(text, entry=every)
    return {
        "`opt`": process("opt IN -o out.s"),
        "`opt --layout split`": process("opt IN -o split.s --layout split"),
        "`opt --check`": process("opt IN -o out.s --check"),
        "`verify`": process("verify IN out.s"),
        "`lift`": process("lift IN"),
        **{f"`show --format {it}`": process(f"show IN --format {it}") for it in ["text", "dot", "json", "html"]},
        **{f"`build --emit {it}`": process(f"build IN --emit {it}", fit) for it in ["rust", "c", "json"]},
        "`optimize`": call(library, "optimize"),
        "`optimize`, split": call(library, "split"),
        "`verify`, the function": call(library, "verify"),
        "`lift`, the function": call(library, "lift"),
        "`Build`": call(library, "build", fit),
        "`Build` in build.rs, unoptimized": call(script, "build", fit),
        "Python's `optimize`": median(lambda: timed(lambda: stencilopt.optimize(text, entry=every))),
        "Python's `verify`": median(lambda: timed(lambda: stencilopt.verify(text, optimized, entry=every))),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("large", type=pathlib.Path, help="assembly for ELF")
    large = parser.parse_args().large.resolve()
    warnings.simplefilter("ignore", stencilopt.FallbackWarning)
    command = executable("--bin", "stencilopt", "--release")
    library = executable("--bench", "library", "--release")
    script = executable("--bench", "library")
    with tempfile.TemporaryDirectory() as scratch:
        tiny, huge = (measure(file, scratch, command, library, script) for file in [TINY, large])
    print("\n| What | Tiny, ms | Large, s |\n|---|--:|--:|")
    for name, seconds in tiny.items():
        print(f"| {name} | {seconds * 1e3:.2f} | {huge[name]:.2f} |")


if __name__ == "__main__":
    main()
