"""Times CPython builds against each other on pyperformance's pure-Python benchmarks.

    python benches/cpython.py BENCHMARKS STOCK OTHER...

BENCHMARKS is `data-files/benchmarks` of the package `pyperformance`. Each round runs each benchmark in a new process of
each interpreter, in a changing order. A cell is the median, over the rounds, of the processor time as a share of
STOCK's in the same round. STOCK runs twice, so its own column is the noise.
"""

import argparse
import json
import pathlib
import random
import statistics
import subprocess

BENCHMARKS = """barnes_hut chaos comprehensions deepcopy deltablue fannkuch float generators go hexiom meteor_contest
nbody nqueens pyflate raytrace richards richards_super scimark spectral_norm unpack_sequence"""

WORKER = pathlib.Path(__file__).with_name("cpython_worker.py")


def run(interpreter: str, script: pathlib.Path, loops: dict[str, int]) -> dict[str, tuple[int, float]]:
    """The loops and the seconds of each function that a script times. The worker chooses any loops that are not given."""
    command = [interpreter, str(WORKER), str(script), json.dumps(loops)]
    results: dict[str, tuple[int, float]] = json.loads(subprocess.check_output(command).splitlines()[-1])
    return results


def shares(interpreters: list[str], script: pathlib.Path, rounds: int) -> list[float]:
    """Each later interpreter's time as a share of the first's."""
    loops = {name: count for name, (count, _) in run(interpreters[0], script, {}).items()}
    ratios: list[list[float]] = [[] for _ in interpreters[1:]]
    for _ in range(rounds):
        times = [0.0] * len(interpreters)
        for index in random.sample(range(len(interpreters)), len(interpreters)):
            results = run(interpreters[index], script, loops)
            times[index] = statistics.geometric_mean(seconds for _, seconds in results.values())
        for column, seconds in zip(ratios, times[1:]):
            column.append(seconds / times[0])
    return [statistics.median(column) for column in ratios]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmarks", type=pathlib.Path)
    parser.add_argument("stock")
    parser.add_argument("others", nargs="+")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--only", default=BENCHMARKS, help="names, with spaces between")
    arguments = parser.parse_args()
    columns = [arguments.stock, *arguments.others]

    def show(name: str, cells: list[str]) -> None:
        print(f"| {name} | {' | '.join(cells)} |", flush=True)

    show("Benchmark", [pathlib.Path(column).name for column in columns])
    print("|---|" + "--:|" * len(columns))
    rows = []
    for name in arguments.only.split():
        script = arguments.benchmarks / f"bm_{name}" / "run_benchmark.py"
        rows.append(shares([arguments.stock, *columns], script, arguments.rounds))
        show(name, [f"{share:.3f}" for share in rows[-1]])
    show("Geometric mean", [f"{statistics.geometric_mean(column):.3f}" for column in zip(*rows)])


if __name__ == "__main__":
    main()
