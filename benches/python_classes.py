"""Times the Python classes against CPython's own, one file a call, on a folder of stencils.

    python benches/python_classes.py FOLDER TRIPLE path/to/Tools/jit/_optimizers.py

Each side rewrites fresh copies of the files, and the two take turns. The times are the processor's, the kernel's
part included. Install a release build of the module first.
"""

import argparse
import inspect
import pathlib
import re
import runpy
import shutil
import statistics
import tempfile
import time
import typing
import warnings

import stencilopt


def keywords_for(baseline: type[typing.Any], triple: str) -> dict[str, object]:
    """What the build of the baseline's CPython would pass."""
    is_underscored = "apple" in triple or triple.startswith("i686")
    name = r'(?P<label>[\w."$?@]+)'
    keywords: dict[str, object] = {
        "label_prefix": "L" if is_underscored else ".L",
        "symbol_prefix": "_" if is_underscored else "",
        "re_global": re.compile(rf"\s*\.def\s+{name};" if "windows" in triple else rf"\s*\.globl\s+{name}"),
    }
    if "frame_pointers" in inspect.signature(baseline).parameters:
        keywords["frame_pointers"] = "linux" in triple
    return keywords


def seconds(optimizer: type[typing.Any], folder: pathlib.Path, keywords: dict[str, object]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        paths = [pathlib.Path(shutil.copy(source, scratch)) for source in sorted(folder.glob("*.s"))]
        start = time.process_time()
        for path in paths:
            optimizer(path, **keywords).run()
        return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("triple")
    parser.add_argument("baseline")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    if not any(arguments.folder.glob("*.s")):
        parser.error(f"{arguments.folder} has no .s files")
    warnings.simplefilter("error", stencilopt.FallbackWarning)
    name = "OptimizerAArch64" if arguments.triple.startswith("aarch64") else "OptimizerX86"
    sides = [runpy.run_path(arguments.baseline)[name], getattr(stencilopt, name)]
    keywords = keywords_for(sides[0], arguments.triple)
    rounds = [[seconds(side, arguments.folder, keywords) for side in sides] for _ in range(arguments.rounds)]
    theirs, ours = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"{arguments.triple}: CPython's {theirs:.3f} s, stencilopt {ours:.3f} s, {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
