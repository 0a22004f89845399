"""How much larger a table is for keeping what mending needs. Run `python -m benchmarks.entries`."""

import random
from contextlib import suppress

from msgspec.structs import replace

from benchmarks.campaign import campaign_lines
from matinee.engine.entries import decode_entry, encode_entry
from matinee.games.core.refusals import Refusal
from tests.support.tabletop import Tabletop

ENTRIES = 2000


def main():
    table, lines = Tabletop("bust", ready=True), campaign_lines(random.Random(1))
    while len(table.bodies) < ENTRIES:
        with suppress(Refusal):
            table.type(next(lines))
    entries = [decode_entry(table.ledger.rules, body) for body in table.bodies]
    whole = sum(map(len, table.bodies))
    print(f"{whole / len(entries):.0f} bytes an entry")
    for name, dropped in (
        ("the fields of moves that drew nothing", lambda rerun: not (rerun.draws or rerun.verdicts)),
        ("every move's fields and draws", lambda rerun: True),
    ):
        bare = (replace(each, rerun=None) if each.rerun and dropped(each.rerun) else each for each in entries)
        print(f"{whole / sum(len(encode_entry(each)) for each in bare):.3f} times its size without {name}")


if __name__ == "__main__":
    main()
