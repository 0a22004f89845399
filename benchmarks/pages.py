"""What 2,000 pages of 50,000 characters cost a move and a filter. Run `python -m benchmarks.pages`."""

import os
import random
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path
from statistics import median, quantiles
from string import ascii_lowercase

from benchmarks.speed import MATINEE, milliseconds_until
from matinee.commands.moves.pages.writing import ImportPages
from matinee.games.core.pages.page import LONGEST_PAGE, Page
from matinee.storage.journal import About, create_journal
from matinee.storage.table_list import path_for_new
from tests.support.tabletop import Tabletop
from tests.support.terminal import Terminal

PAGES = 2000
FRAME_MS = 16
LIST_COLUMNS = 26


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return (time.process_time() - start) * 1000


def full_pages(rng, words):
    """Words as common or rare as in prose, so that a page has about 2,500 different ones, and five links."""
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    lines = [" ".join(rng.choices(words, cum_weights=weights, k=100)) for _ in range(3000)]
    titles = [f"{rng.choice(words).title()} {number}" for number in range(PAGES)]
    for number, title in enumerate(titles):
        links = " ".join(f"[[{each}]]" for each in rng.sample(titles, 5))
        text = "\n".join([links, *rng.sample(lines, 90)])[: LONGEST_PAGE - 100]
        yield Page("", title, text, "npc" if number % 4 else "page")


def move_and_view(table, line):
    table.type(line)
    table.commands().offers()
    table.view("Ana")


def milliseconds_queued(app):
    """How long the app and this script have waited for a processor that other programs had. Linux only."""
    files = (Path(f"/proc/{each}/schedstat") for each in (app.process.pid, "self"))
    return sum(int(each.read_text().split()[1]) / 1e6 for each in files if each.exists())


def milliseconds_to_paint(app, key):
    """From a key until the list is as it will stay, the same less queueing, and until the page is."""
    queued, start, arrivals = milliseconds_queued(app), time.perf_counter(), []
    app.send(key)
    while app.read(0.15 if arrivals else 10):
        taken = (time.perf_counter() - start) * 1000
        arrivals.append((taken, taken - milliseconds_queued(app) + queued, app.received))
    # The screens are worked out afterwards, since the emulator is slow.
    lists = []
    for *times, app.received in arrivals:
        lists.append((times, [line[:LIST_COLUMNS] for line in app.screen.split("\n")]))
    return *next(times for times, rows in lists if rows == lists[-1][1]), arrivals[-1][0]


def filter_keys(name, queries):
    """The installed command under a real pty, at 80x24."""
    keys = []
    with Terminal(MATINEE, "play", name) as app:
        milliseconds_until(app, "help")
        milliseconds_until(app, f"1 of {PAGES}", "\x07")
        titles = milliseconds_until(app, "Make", "zzzz")
        words = titles + milliseconds_until(app, "Enter makes")
        print(
            f"Keys typed at once search the titles in {titles:.0f} ms, and the words in {words / 1000:.1f} s"
        )
        for query in queries:
            milliseconds_to_paint(app, "\x15")
            keys += [milliseconds_to_paint(app, key) for key in query]
    return zip(*keys, strict=True)


def main():
    rng = random.Random(1)
    words = ["".join(rng.choices(ascii_lowercase, k=rng.randint(2, 9))) for _ in range(30_000)]
    tables = empty, full = Tabletop("bust", ready=True), Tabletop("bust", ready=True)
    full.do(ImportPages(tuple(full_pages(rng, words))))
    create_journal(path_for_new("full"), About("full", "bust", "full"), full.bodies)
    for table in tables:
        table.admit("Ana")
    ratios = {}
    for name, line in (("a hand", "/play Mara 3"), ("narration", "The fog rolls in."), ("a scene", "/scene")):
        times = {empty: [], full: []}
        for _ in range(150):
            for table in tables:
                times[table].append(milliseconds(move_and_view, table, line))
                table.type("/undo") if line.startswith("/") else None
        ratios[f"{name}, to the same with no pages"] = median(times[full]) / median(times[empty]), 1.1
    keys, unqueued, pages = filter_keys(
        "full", [" ".join(rng.sample(words[: rng.choice((50, 30_000))], 2)) for _ in range(30)]
    )
    for name, took in (
        ("the list", keys),
        ("the list, less queueing", unqueued),
        ("the page beside it", pages),
    ):
        print(f"A key, to {name}: median {median(took):.1f} ms, p95 {quantiles(took, n=20)[-1]:.1f} ms")
    ratios[f"a key of the filter at p95, to {FRAME_MS} ms"] = quantiles(keys, n=20)[-1] / FRAME_MS, 1
    for name, (ratio, most) in ratios.items():
        print(f"{ratio:5.2f} (at most {most})  {name}")
    sys.exit(any(ratio > most for ratio, most in ratios.values()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MATINEE_HOME"] = home
        main()
