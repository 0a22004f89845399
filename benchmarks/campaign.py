"""A long table of Bust, for measuring with."""

import random
from contextlib import suppress

from matinee.games.core.refusals import Refusal
from matinee.storage.journal import About, create_journal
from matinee.storage.table_list import path_for_new
from tests.support.tabletop import Tabletop

WORDS = "the fog rolls over a pier while she counts crates and he waits by café doors with rope".split()  # noqa: SIM905
CAST = ("Mara", "Dex", "Perpetua", "Jonah")


def campaign_lines(rng):
    """Scenes of about forty entries: three lines of narration to each hand."""
    while True:
        yield from (f"/scene {rng.choice(WORDS)}", "/heal months 4", "/threat Thug 3 ongoing")
        for _ in range(9):
            who = rng.choice(CAST)
            yield f"/play {who} {rng.randint(2, 5)}"
            for _ in range(3):
                yield f"/as {who} {' '.join(rng.choices(WORDS, k=rng.randint(6, 30)))}."


def make_campaign(name, entries):
    table = Tabletop("bust", ready=True)
    lines = campaign_lines(random.Random(1))
    while len(table.bodies) < entries:
        with suppress(Refusal):
            table.type(next(lines))
    path = path_for_new(name)
    create_journal(path, About(name, "bust", name), table.bodies)
    return path
