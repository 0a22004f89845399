"""What 2,000 pages of 50,000 characters cost a move and a filter. Run `python -m benchmarks.pages`."""

import random
import sys
import time
from itertools import accumulate
from statistics import median, quantiles
from string import ascii_lowercase

from matinee.commands.moves.pages.writing import ImportPages
from matinee.games.core.pages.page import LONGEST_PAGE, Page
from tests.support.tabletop import Tabletop

PAGES = 2000
FRAME_MS = 16


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return (time.process_time() - start) * 1000


def full_pages(rng, words):
    """Words as common or rare as in prose, so that a page has about 2,500 different ones."""
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    lines = [" ".join(rng.choices(words, cum_weights=weights, k=100)) for _ in range(3000)]
    for number in range(PAGES):
        text = "\n".join(rng.sample(lines, 90))[: LONGEST_PAGE - 100]
        yield Page("", f"{rng.choice(words).title()} {number}", text, "npc" if number % 4 else "page")


def move_and_view(table, line):
    table.type(line)
    table.commands().offers()
    table.view("Ana")


def main():
    rng = random.Random(1)
    words = ["".join(rng.choices(ascii_lowercase, k=rng.randint(2, 9))) for _ in range(30_000)]
    tables = empty, full = Tabletop("bust", ready=True), Tabletop("bust", ready=True)
    full.do(ImportPages(tuple(full_pages(rng, words))))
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
    library = full.view().pages
    print(f"The first filter reads every page, once: {milliseconds(library.matching, 'zzz') / 1000:.1f} s")
    queries = [" ".join(rng.sample(words[: rng.choice((50, 30_000))], 2)) for _ in range(30)]
    keys = [
        milliseconds(library.matching, query[:end]) for query in queries for end in range(1, len(query) + 1)
    ]
    ratios[f"a key of the filter at p95, to {FRAME_MS} ms"] = quantiles(keys, n=20)[-1] / FRAME_MS, 1
    for name, (ratio, most) in ratios.items():
        print(f"{ratio:5.2f} (at most {most})  {name}")
    sys.exit(any(ratio > most for ratio, most in ratios.values()))


if __name__ == "__main__":
    main()
