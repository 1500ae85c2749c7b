"""Times CPython builds against each other on pyperformance's pure-Python benchmarks.

    python benches/cpython.py BENCHMARKS STOCK OTHER...

BENCHMARKS is `data-files/benchmarks` of the package `pyperformance`. A round starts one process of each interpreter,
warms them up, and has them take turns at short runs in a changing order. A cell is the median, over all turns, of the
processor time as a share of STOCK's in the same turn. STOCK runs twice, so its own column is the noise.
"""

import argparse
import os
import pathlib
import random
import statistics
import subprocess

BENCHMARKS = """barnes_hut chaos comprehensions deepcopy deltablue fannkuch float generators go hexiom meteor_contest
nbody nqueens pyflate raytrace richards richards_super scimark spectral_norm unpack_sequence"""

WORKER = pathlib.Path(__file__).with_name("cpython_worker.py")

# Loops double until a run takes this long.
LEAST_SECONDS = 0.01
# For each function in a round: how long it runs while the JIT compiles, and how long it is then timed.
WARM_SECONDS = 0.05
TIMED_SECONDS = 0.25


class Worker:
    def __init__(self, interpreter: str, script: pathlib.Path) -> None:
        command = [interpreter, str(WORKER), str(script)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)

    def ask(self, loops: int) -> str:
        """The seconds that so many loops take. For no loops, the next function's name, or nothing after the last."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(f"{loops}\n")
        return self.process.stdout.readline().strip()


def take_turns(workers: list[Worker], loops: int, seconds: float) -> list[list[float]]:
    """Each turn's times, until the first worker has run for `seconds`."""
    turns: list[list[float]] = []
    while sum(times[0] for times in turns) < seconds:
        order = random.sample(range(len(workers)), len(workers))
        times = {index: float(workers[index].ask(loops)) for index in order}
        turns.append([times[index] for index in range(len(workers))])
    return turns


def shares(interpreters: list[str], script: pathlib.Path, rounds: int) -> list[float]:
    """Each later interpreter's time as a share of the first's. A script's functions count alike."""
    turns: dict[str, list[list[float]]] = {}
    for seed in range(rounds):
        os.environ["PYTHONHASHSEED"] = str(seed)
        workers = [Worker(interpreter, script) for interpreter in interpreters]
        while name := [worker.ask(0) for worker in workers][0]:
            loops = 1
            while (seconds := take_turns(workers, loops, 1e-9)[0][0]) < LEAST_SECONDS:
                loops *= 2
            take_turns(workers, loops, WARM_SECONDS - seconds)
            turns.setdefault(name, []).extend(take_turns(workers, loops, TIMED_SECONDS))
        if any(worker.process.wait() for worker in workers):
            raise SystemExit(f"{script} failed")
    return [
        statistics.geometric_mean(
            statistics.median(times[index] / times[0] for times in each) for each in turns.values()
        )
        for index in range(1, len(interpreters))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmarks", type=pathlib.Path)
    parser.add_argument("stock")
    parser.add_argument("others", nargs="+")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--processor", type=int, default=0)
    parser.add_argument("--only", default=BENCHMARKS, help="names, with spaces between")
    arguments = parser.parse_args()
    # On one processor, whatever slows it slows all alike.
    os.sched_setaffinity(0, {arguments.processor})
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
    show("Geometric mean", [f"{statistics.geometric_mean(column):.3f}" for column in zip(*rows, strict=True)])


if __name__ == "__main__":
    main()
