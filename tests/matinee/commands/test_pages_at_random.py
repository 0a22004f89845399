"""Whatever is done with pages, a player reads only what was shown to them."""

import random
from contextlib import suppress

import pytest

from matinee.commands.completion import completions
from matinee.commands.moves.people import HOST
from matinee.games.core.refusals import Refusal
from tests.support.tabletop import Tabletop

# These may be shown. The last is only ever linked to.
TITLES = ("Docks", "Letter", "Rumours", "Vqzuz")
SECRET_LINE, LATER_LINE = "Qzxq", "Wqvaz"
WRITING = [
    "/page {title}: - The tide, and [[{other}]].",
    "/page {title}: secret: " + SECRET_LINE,
    "/page {title}: - Secret: " + SECRET_LINE + " at [[{other}]]",
    "/page {title}: See [[{other}|a place]].",
    "/npc {title}: Tall.",
    "/thread {title}: Who?",
    "/close {title}",
    "/erase {title} anyway",
    "/draw {title} public",
    "/draw {title}",
    "/disclose",
    "/show {shown}",
    "/show {shown} to Ana",
    "/show {shown} to Ben",
    "/undo",
    "/redo",
    "/scene",
    "/session",
]
READING = ["/pages", "/pages tide", "/pages qz", "/pages wq", "/search q", "/previously", "/look"]


def within_reach(table, person):
    """All that a seat can read, or be offered or told in a refusal."""
    view = table.view(person)
    found = [table.story(person), view.pages, view.desk, view.last_move]
    found += [completions(table.commands(person), f"/{word} ") for word in ("page", "draw", "show", "as")]
    for line in (*READING, *(f"/page {title[:3]}" for title in TITLES)):
        try:
            found.append(table.type(line, by=person))
        except Refusal as refusal:
            found.append(str(refusal))
    return repr(found)


@pytest.mark.parametrize("game", ["bust", "bsu", "leftovers", "scattershot"])
@pytest.mark.parametrize("writer", [HOST, "Cy"])
def test_no_secret_line_later_line_or_unshown_title_reaches_another_seat(game, writer):
    table, rng = Tabletop(game), random.Random(game + writer)
    for name in ("Ana", "Ben", "Cy"):
        table.admit(name)
    readers, copies = {HOST, "Ana", "Ben", "Cy"} - {writer}, 0
    for _ in range(4):
        for line in rng.choices(WRITING, k=30):
            names = {"title": rng.choice(TITLES), "other": rng.choice(TITLES)}
            with suppress(Refusal):
                table.type(line.format(**names, shown=rng.choice(TITLES[:-1])), by=writer)
        copies += len(table.view("Ana").pages.copies)
        for reader in readers:
            seen = within_reach(table, reader)
            assert SECRET_LINE not in seen and TITLES[-1] not in seen
    table.type(*(f"/page {title}: {LATER_LINE}" for title in TITLES), by=writer)
    assert not any(LATER_LINE in within_reach(table, reader) for reader in readers)
    assert copies and SECRET_LINE in repr(table.view(writer).pages)
    assert table.replayed() == table.ledger.state
