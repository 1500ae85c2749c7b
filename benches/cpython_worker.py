"""Runs one script of pyperformance for `cpython.py`, in the interpreter that is timed. It stands in for `pyperf`."""

import argparse
import json
import runpy
import sys
import time
import types
from collections.abc import Callable

# Loops double until a run takes this long. The JIT compiles during the runs that are not counted.
LEAST_SECONDS = 0.03
WARM_RUNS = 1
TIMED_RUNS = 2

LOOPS: dict[str, int] = json.loads(sys.argv[2])
RESULTS: dict[str, tuple[int, float]] = {}


class Runner:
    def __init__(self, **_: object) -> None:
        self.argparser = argparse.ArgumentParser()
        self.metadata: dict[str, object] = {}

    def parse_args(self) -> argparse.Namespace:
        return self.argparser.parse_args([])

    def bench_time_func(self, name: str, function: Callable[..., float], *arguments: object, **_: object) -> None:
        loops = LOOPS.get(name, 1)
        while name not in LOOPS and function(loops, *arguments) < LEAST_SECONDS:
            loops *= 2
        times = [function(loops, *arguments) for _ in range(WARM_RUNS + TIMED_RUNS)]
        RESULTS[name] = loops, min(times[WARM_RUNS:])

    def bench_func(self, name: str, function: Callable[..., object], *arguments: object, **_: object) -> None:
        def timed(loops: int) -> float:
            start = time.process_time()
            for _ in range(loops):
                function(*arguments)
            return time.process_time() - start

        self.bench_time_func(name, timed)


def main() -> None:
    pyperf = types.ModuleType("pyperf")
    vars(pyperf).update(Runner=Runner, perf_counter=time.process_time)
    sys.modules["pyperf"] = pyperf
    runpy.run_path(sys.argv[1], run_name="__main__")
    print(json.dumps(RESULTS))


if __name__ == "__main__":
    main()
