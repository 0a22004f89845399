"""Start-up, typing, moves, search and export, on a small table and a huge one, under a real pty.

python -m benchmarks.speed [--entries 100000] [--rounds 11]
"""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from benchmarks.campaign import make_campaign
from matinee.storage.new_table import create_table
from matinee.storage.paths import settings_file
from tests.support.terminal import Terminal

MATINEE = str(Path(sys.executable).with_name("matinee"))
BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("ready")
Bare().run()
"""


def milliseconds_until(app, marker, keys=""):
    """From the keys, or from now, until the marker is among the new bytes."""
    seen, start = len(app.received), time.perf_counter()
    app.send(keys)
    app.wait_until(lambda: marker.encode() in app.received[seen:], seconds=120)
    return (time.perf_counter() - start) * 1000


def start_time(marker, *command):
    start = time.perf_counter()
    with Terminal(*command) as app:
        milliseconds_until(app, marker)
        elapsed = (time.perf_counter() - start) * 1000
        app.quit()
    return elapsed


def run_time(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - start) * 1000


def settle(app):
    while app.read(0.03):
        pass


def type_line(app, line):
    """Type all but the Enter, so that only the move itself is timed."""
    app.send(f"\x15{line}")
    app.wait_for(f"› {line} ")
    settle(app)


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), float("nan"))


def at_the_table(name, rounds):
    """Median and p95 times of what a person does at an open table."""
    keys, moves, undos, searches = [], [], [], []
    with Terminal(MATINEE, "play", name) as app:
        milliseconds_until(app, "help")
        app.send("\r")
        for number in range(200):
            settle(app)
            keys.append(
                milliseconds_until(app, "zq"[number % 2], "zq"[number % 2] if number % 50 else "\x15z")
            )
        for _ in range(rounds):
            type_line(app, "/play Mara 3")
            moves.append(milliseconds_until(app, "cards left", "\r"))
            type_line(app, "/undo")
            undos.append(milliseconds_until(app, "undid", "\r"))
            # A word that is nowhere, so that the whole story is searched.
            type_line(app, "/search fog zebra")
            searches.append(milliseconds_until(app, "Nothing in the story mentions", "\r"))
        memory = peak_megabytes(app.process.pid)
        app.quit()
    return quantiles(keys, n=20)[-1], median(moves), median(undos), median(searches), memory


def report(what, figure, unit, reach="", base=None):
    ratio = f"{figure / base:5.2f}x" if base else ""
    print(f"{what:<44}{figure:9.1f} {unit:<3}{ratio:>8}   {reach}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=11)
    options = parser.parse_args()
    entries = options.entries
    # As pip does on installing, and as it did for Textual.
    for package in ("matinee", "screens", "themes", "tui"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    # So that a hand is timed to its result, and not to the turn of its first card.
    settings_file().write_text("animation = false")
    create_table("bust", "small", ready=True)
    make_campaign("tenth", entries // 10)
    size = make_campaign("huge", entries).stat().st_size
    with Terminal(MATINEE, "play", "huge") as app:
        first_opening, first_peak = milliseconds_until(app, "help"), peak_megabytes(app.process.pid)
        app.quit()

    starts = {
        "bare": lambda: start_time("ready", sys.executable, "-c", BARE_APP),
        "home": lambda: start_time("Scattershot", MATINEE),
        # The footer is the last part of a frame to be painted.
        "whole home": lambda: start_time("help", MATINEE),
        "small": lambda: start_time("Story", MATINEE, "play", "small"),
        "whole small": lambda: start_time("help", MATINEE, "play", "small"),
        "huge": lambda: start_time("Story", MATINEE, "play", "huge"),
        "roll": lambda: run_time(MATINEE, "roll", "bust", "4"),
    }
    # Interleaved, so that a busy moment weighs on all of them alike.
    samples = [{name: measure() for name, measure in starts.items()} for _ in range(options.rounds)]
    took = {name: median(sample[name] for sample in samples) for name in starts}
    report("start of a bare Textual app", took["bare"], "ms")
    report("start to the home screen", took["home"], "ms", "1.3x bare", took["bare"])
    report("  its whole frame", took["whole home"], "ms", "1.5x bare", took["bare"])
    report("start to an open table", took["small"], "ms", "1.6x bare", took["bare"])
    report("  its whole frame", took["whole small"], "ms", base=took["bare"])
    report("matinee roll, start to exit", took["roll"], "ms", "0.6x bare", took["bare"])
    report(f"start to a table of {entries:,} entries", took["huge"], "ms", "1.5x a small one", took["small"])
    report("  the first time, with no cache", first_opening, "ms")
    report("  peak memory that time", first_peak, "MB", "120 MB")
    report("  its file", size / 2**20, "MB")

    names = ("key to paint, p95", "a move", "an undo", "a search", "peak memory")
    reaches = ("16 ms", "2x", "2x", "2x, 200 ms", "120 MB")
    rows = zip(
        names,
        at_the_table("small", options.rounds),
        at_the_table("huge", options.rounds),
        reaches,
        strict=True,
    )
    for name, small, huge, reach in rows:
        unit = "MB" if "memory" in name else "ms"
        report(f"{name}, small table", small, unit)
        report(f"{name}, huge table", huge, unit, reach, small)

    tenth, huge = (run_time(MATINEE, "export", name) for name in ("tenth", "huge"))
    report(f"export of {entries // 10:,} entries", tenth, "ms")
    report(f"export of {entries:,} entries", huge, "ms", "10x", tenth)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MATINEE_HOME"] = home
        main()
