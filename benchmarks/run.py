"""Print the table of docs/speed.md: `python benchmarks/run.py [NAME]...`, on a quiet machine.

Each bench_NAME.py has a function `rows()`, which checks that both sides give the same answer.
"""

import importlib
import subprocess
import sys
from pathlib import Path

import harness  # noqa: F401

HERE = Path(__file__).parent


def main(names):
    if len(names) == 1:
        for row in importlib.import_module(f"bench_{names[0]}").rows():
            print(row, flush=True)
        return
    print("| Work | Peer | Ours, ms | Peer, ms | Ratio | Target | |\n|---|---|--:|--:|--:|--:|---|")
    every = sorted(file.stem.removeprefix("bench_") for file in HERE.glob("bench_*.py"))
    for name in names or every:  # Each in a process of its own, so that none slows another.
        sys.stdout.flush()
        subprocess.run([sys.executable, __file__, name], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
