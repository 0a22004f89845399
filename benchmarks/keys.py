"""How soon each screen answers a key at ten times its usual size, under a real pty at 80x24.

python -m benchmarks.keys [OLDER_CHECKOUT] [--keys 100] [--rounds 3] [--only WORD]

It exits 1 if a screen misses the aim. Each figure is the median over the rounds, but an older checkout runs
once. Each checkout makes its own tables, from the same typed lines.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median, quantiles
from string import ascii_lowercase
from typing import NamedTuple

from benchmarks.checkouts import HERE, compile_checkout, run_in
from tests.support.terminal import Terminal

AIM_MS = 16
UP, DOWN, RIGHT, LEFT, PAGE_UP, PAGE_DOWN = (f"\x1b[{code}" for code in ("A", "B", "C", "D", "5~", "6~"))
RUB_OUT = "\x7f"
NAMES = ["".join(letters).title() + "a" for letters in product(ascii_lowercase, repeat=2)]
PROSE = '"It\'s late," she said, and the fog rolled over the pier while he counted the crates again.'
# Run in either checkout, with the tables' names, games and lines in a file.
MAKE = """
import json, sys
from benchmarks.campaign import About, Tabletop, create_journal, path_for_new
for name, (game, lines) in json.load(open(sys.argv[1])).items():
    table = Tabletop(game, ready=game != "bulletin")
    for line in lines:
        table.type(line)
    create_journal(path_for_new(name), About(name, game, name), table.bodies)
"""


def many(count, *lines):
    return [line.format(name) for name in NAMES[:count] for line in lines]


def long_book():
    """The manual's example, with every breath a long paragraph."""
    lines = (HERE / "docs/examples/bulletin.txt").read_text(encoding="utf-8").splitlines()
    return [line + f" {PROSE}" * 20 * (line[0] != "/") for line in lines if line and line[0] != "#"]


TABLES = {
    "notes": ("bust", many(500, f"/note {{}} {PROSE}")),
    "bust": ("bust", [*many(56, "/random {}"), *many(40, "/threat Thug{} 3"), *many(300, "/play Mara 3")]),
    "bsu": ("bsu", [*many(56, "/random {}"), *many(40, "/extra Goon{}")]),
    "leftovers": ("leftovers", many(96, "/random {}")),
    "scattershot": ("scattershot", many(96, "/character {}")),
    "bulletin": ("bulletin", long_book()),
    **{f"table {name}": ("bust", []) for name in NAMES[:100]},
}


class Case(NamedTuple):
    name: str
    # With none, the home screen.
    table: str
    # Keys that lead to the screen, and the keys that are timed there, in a loop.
    opening: list[str]
    keys: list[str]


def there_and_back(forth, back, times=25):
    return [forth] * times + [back] * times


WALK = there_and_back(DOWN, UP)
TYPE = [*"the fog rolls over the pier while she counts crates", "\x15"]
FIELDS = there_and_back("\t", "\x1b[Z", 5)
SEEK = [*"mara", *[RUB_OUT] * 4]
CASES = [
    Case("home, 100 tables, folded", "", [], WALK),
    Case("home, all 100 listed", "", [DOWN * 4, "\r"], WALK),
    Case("console, 500 notes", "notes", ["g"], WALK),
    Case("console, 100 in the cast", "bust", ["g"], WALK),
    Case("console, 100 in the cast, numbers", "bust", ["g"], [RIGHT, RIGHT, "5", RUB_OUT, LEFT]),
    *(
        Case(f"{game}, {what}", game, opening, keys)
        for game in ("bust", "bsu", "leftovers", "scattershot")
        for what, opening, keys in (
            ("walking a large cast", ["1"], WALK),
            ("typing", ["\r"], TYPE),
            ("history", ["h"], there_and_back(LEFT, RIGHT)),
        )
    ),
    *(
        Case(f"{game}, {what}", game, [opening], keys)
        for game, roll in {"bust": "c", "bsu": "a", "leftovers": "c", "scattershot": "c"}.items()
        for what, opening, keys in (("a roll's form", roll, FIELDS), ("a sheet's form", "E", FIELDS))
    ),
    Case("bust, a name in a form", "bust", ["i"], SEEK),
    Case("bust, the menu", "bust", ["\x10"], SEEK),
    Case("bust, finding a line", "bust", ["f"], SEEK),
    Case("bust, copying a line", "bust", ["Y"], SEEK),
    Case("bust, overruling", "bust", ["o"], there_and_back(DOWN, UP, 3)),
    Case("bust, a long recap", "bust", ["/recap 500\r"], WALK),
    Case("bust, completing a name", "bust", ["/play "], [*"Thuga", *[RUB_OUT] * 5]),
    Case("bust, scrolling the story", "bust", ["3"], there_and_back(UP, DOWN)),
    Case("bulletin, typing", "bulletin", [], TYPE),
    Case("rules, choosing", "bust", ["r"], there_and_back(DOWN, UP, 10)),
    Case("rules, searching", "bust", ["r"], [*"injury", *[RUB_OUT] * 6]),
    Case("help", "bust", ["?"], WALK),
    Case("the reader, scrolling", "bulletin", ["/read\r"], WALK),
    Case("the reader, turning pages", "bulletin", ["/read\r"], there_and_back(PAGE_DOWN, PAGE_UP, 10)),
]


def processor_ms(app):
    """The time that the app has run for, in all its threads. Linux only."""
    threads = Path(f"/proc/{app.process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e6


def rest(app, seconds):
    """Until the app has neither painted nor worked for that long."""
    worked = None
    while app.read(seconds) or worked is None or processor_ms(app) - worked > 1:
        worked = processor_ms(app)


def measure(checkout, home, case, count):
    """For each key that painted anything: the milliseconds until it did, and all the processor time spent."""
    environment = {"PYTHONPATH": str(checkout), "MATINEE_HOME": str(home)}
    command = (sys.executable, "-P", "-m", "tui", *(("play", case.table) if case.table else ()))
    painted, worked = [], []
    # An unsent line would come back.
    shutil.rmtree(home / "state", ignore_errors=True)
    with Terminal(*command, environment=environment) as app:
        app.wait_until(lambda: b"help" in app.received, seconds=120)
        for keys in ("", *case.opening):
            app.send(keys)
            rest(app, 0.3)
        for pressed, key in enumerate(islice(cycle(case.keys), count), 1):
            before, start = processor_ms(app), time.perf_counter()
            app.send(key)
            if app.read(1):
                painted.append((time.perf_counter() - start) * 1000)
                rest(app, 0.02)
                worked.append(processor_ms(app) - before)
            assert pressed < 10 or len(painted) > pressed / 3, f"{case.name}: keys do nothing.\n{app.screen}"
    assert len(painted) > count / 2, f"{case.name}: most keys did nothing.\n{app.screen}"
    return painted, worked


def prepare(checkout, home):
    compile_checkout(checkout)
    home.mkdir()
    os.environ["MATINEE_HOME"] = str(home)
    (home / "settings.toml").write_text("animation = false")
    (home / "lines.json").write_text(json.dumps(TABLES))
    run_in(checkout, "-c", MAKE, home / "lines.json")


def p95(times):
    return quantiles(times, n=20)[-1]


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("older", nargs="?", type=lambda path: Path(path).resolve())
    parser.add_argument("--keys", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="Only the screens whose names hold this.")
    options = parser.parse_args()
    homes = {HERE: folder / "newer"} | ({options.older: folder / "older"} if options.older else {})
    for checkout, home in homes.items():
        prepare(checkout, home)
    cases = [case for case in CASES if options.only in case.name]

    def figures(checkout, case):
        paint, work = measure(checkout, homes[checkout], case, options.keys)
        return p95(paint), p95(work)

    # Whole rounds, so that one busy moment cannot spoil all of a screen's.
    rounds = [[figures(HERE, case) for case in cases] for _ in range(options.rounds)]
    print(f"{'milliseconds, p95':<36}   paint    work   worst" + "   older" * bool(options.older))
    missed = False
    for case, *results in zip(cases, *rounds, strict=True):
        paints, works = zip(*results, strict=True)
        columns = [median(paints), median(works), max(paints)]
        if options.older:
            # It may lack the screen.
            with suppress(AssertionError):
                columns.append(figures(options.older, case)[0])
        print(f"{case.name:<36}{''.join(f'{each:8.1f}' for each in columns)}", flush=True)
        missed |= median(paints) > AIM_MS
    return missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
