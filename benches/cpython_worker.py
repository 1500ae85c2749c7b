"""Runs one script of pyperformance for `cpython.py`, in the interpreter that is timed. It stands in for `pyperf`."""

import argparse
import runpy
import sys
import time
import types
from collections.abc import Callable


class Runner:
    def __init__(self, **_: object) -> None:
        self.argparser = argparse.ArgumentParser()
        self.metadata: dict[str, object] = {}

    def parse_args(self) -> argparse.Namespace:
        return self.argparser.parse_args([])

    def bench_time_func(self, name: str, function: Callable[..., float], *arguments: object, **_: object) -> None:
        """Runs as many loops as each line of the input says, until one says none."""
        print(name, flush=True)
        while loops := int(input()):
            print(function(loops, *arguments), flush=True)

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
    input()
    runpy.run_path(sys.argv[1], run_name="__main__")


if __name__ == "__main__":
    main()
