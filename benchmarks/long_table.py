"""Opening a long table that has no checkpoint, and exporting it, beside an older checkout. Linux only.

python -m benchmarks.long_table OLDER_CHECKOUT [--entries 100000] [--rounds 3]
"""

import argparse
import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from benchmarks.checkouts import HERE, compile_checkout, run_in

MAKE = "from benchmarks.campaign import make_campaign; make_campaign('long', {})"
OPEN, EXPORT = ("-m", "tui", "play", "--plain", "long"), ("-m", "tui", "export", "long")
# Each with whether it finds a checkpoint, which the one before it leaves.
COMMANDS = {
    "export with no checkpoint": (EXPORT, False),
    "opening with no checkpoint": (OPEN, False),
    "export after playing": (EXPORT, True),
}


def race(cases, command, has_checkpoint, rounds):
    """Each case's mean processor time. They all run on one core at once, so a slow spell slows all alike."""
    times = {case: [] for case in cases}

    def repeat(case):
        checkout, home = cases[case]
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        while min(map(len, times.values())) < rounds:
            if not has_checkpoint:
                shutil.rmtree(home / "state", ignore_errors=True)
            times[case].append(run_in(checkout, home, *command))

    with ThreadPoolExecutor(len(cases)) as pool:
        list(pool.map(repeat, cases))
    return {case: mean(seconds) for case, seconds in times.items()}


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("older", type=lambda path: Path(path).resolve())
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for checkout, home in ((options.older, folder / "older"), (HERE, folder / "newer")):
        compile_checkout(checkout)
        run_in(checkout, home, "-c", MAKE.format(options.entries))
    cases = {
        "the older checkout, its own table": (options.older, folder / "older"),
        "this one, that same table": (HERE, shutil.copytree(folder / "older", folder / "copy")),
        "this one, its own table": (HERE, folder / "newer"),
    }
    for what, command in COMMANDS.items():
        took = race(cases, *command, options.rounds)
        older = next(iter(took.values()))
        print(what)
        for case, seconds in took.items():
            print(f"  {case:<36}{seconds:6.2f} s {older / seconds:5.2f} times as fast", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
