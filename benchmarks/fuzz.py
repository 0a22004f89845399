"""Fuzz one parser for tracebacks, and for time that grows faster than its input.

Run `python -m benchmarks.fuzz toml|lines|dice|cards|pages [SECONDS [SEED]]`, on Linux or macOS.
"""

import gc
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.support.fuzzing import TARGETS, attempt, slipped, stretchable, stretched

SHORT_FOR_EACH_LONG = 5
# An input four times as long takes four times as long in a linear parser, and sixteen in a quadratic one.
MOST_GROWTH = 9
# Below this, noise outweighs growth.
NOTICEABLE_SECONDS = 0.02
GIVE_UP_SECONDS = 1


def seconds(read, text):
    gc.disable()
    start = time.thread_time()
    signal.setitimer(signal.ITIMER_PROF, GIVE_UP_SECONDS)
    try:
        attempt(read, text)
        return time.thread_time() - start
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        gc.enable()


def give_up(*_):
    raise TimeoutError(f"still reading after {GIVE_UP_SECONDS} s")


def growth(read, parts, longest):
    """The time for the longest input, and how many times that of a quarter of it, if it is noticeable."""
    long, ratio = seconds(read, stretched(parts, longest)), 0
    if long > NOTICEABLE_SECONDS:
        ratio = long / seconds(read, stretched(parts, longest // 4))
    if ratio > MOST_GROWTH:
        # A refusal may also start between the two lengths, so the half must show the same growth.
        long, half, quarter = (
            min(seconds(read, stretched(parts, longest // share)) for _ in range(2)) for share in (1, 2, 4)
        )
        ratio = min(long / half, half / quarter) ** 2
    return long, ratio


def main(name, duration=600, seed=1):
    target, rng = TARGETS[name], random.Random(seed)
    samples = target.samples()
    gc.freeze()
    signal.signal(signal.SIGPROF, give_up)
    ends, tried, faults, slowest = time.monotonic() + duration, 0, set(), (0, None)

    def report(fault, what):
        if fault not in faults:
            faults.add(fault)
            print(f"{fault}\n    {what}", flush=True)

    while time.monotonic() < ends:
        try:
            for _ in range(SHORT_FOR_EACH_LONG):
                read, shown = slipped(rng, samples)
                tried += 1
                seconds(read, shown)
            read, parts = stretchable(rng, samples)
            tried, shown = tried + 1, (parts[0][-60:], parts[1][:100], parts[2][:60])
            long, ratio = growth(read, parts, target.longest)
            slowest = max(slowest, (long, shown))
            if ratio > MOST_GROWTH:
                report(f"Grows too fast: {shown!r}", f"{long * 1000:.0f} ms, {ratio:.0f} times a quarter's")
        except Exception as error:
            ours = [
                each
                for each in traceback.extract_tb(error.__traceback__)
                if "site-packages" not in each.filename
            ]
            where = " < ".join(f"{Path(each.filename).name}:{each.lineno}" for each in ours[:-5:-1])
            report(f"{type(error).__name__} at {where}", f"{error!s:.100}: {shown!r:.400}")
    print(f"{name}: {tried:,} inputs in {time.thread_time():.0f} s of CPU, {len(faults)} faults.")
    print(f"The slowest took {slowest[0] * 1000:.0f} ms: {slowest[1]!r}")
    return bool(faults)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["MATINEE_HOME"]:
        sys.exit(main(sys.argv[1], *map(int, sys.argv[2:])))
