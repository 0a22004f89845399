"""Opening a long table that has no checkpoint, and exporting it, beside an older checkout.

python -m benchmarks.long_table OLDER_CHECKOUT [--entries 100000] [--rounds 5]
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from benchmarks.checkouts import HERE, compile_checkout, run_in
from matinee.storage.paths import state_folder

MAKE = "from benchmarks.campaign import make_campaign; make_campaign({!r}, {})"
OPEN, EXPORT = ("play", "--plain"), ("export",)
# Each with whether the table has been opened since the last update.
COMMANDS = {
    "opening with no checkpoint": (OPEN, False),
    "export with no checkpoint": (EXPORT, False),
    "export after playing": (EXPORT, True),
}


def seconds_for(checkout, command, played, table):
    shutil.rmtree(state_folder(), ignore_errors=True)
    if played:
        run_in(checkout, "-m", "tui", *OPEN, table)
    return run_in(checkout, "-m", "tui", *command, table)[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("older", type=lambda path: Path(path).resolve())
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    for checkout, table in ((options.older, "older"), (HERE, "newer")):
        compile_checkout(checkout)
        run_in(checkout, "-c", MAKE.format(table, options.entries))
    cases = {
        "the older checkout, its own table": (options.older, "older"),
        "this one, that same table": (HERE, "older"),
        "this one, its own table": (HERE, "newer"),
    }
    for what, command in COMMANDS.items():
        # Interleaved, and the best of each counts, since a busy machine only ever adds time.
        rounds = [
            [seconds_for(checkout, *command, table) for checkout, table in cases.values()]
            for _ in range(options.rounds)
        ]
        took = [min(times) for times in zip(*rounds, strict=True)]
        print(what)
        for case, seconds in zip(cases, took, strict=True):
            print(f"  {case:<36}{seconds:6.2f} s {took[0] / seconds:5.2f} times as fast", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MATINEE_HOME"] = home
        main()
