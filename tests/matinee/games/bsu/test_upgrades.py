"""A saved table reads the same. The `format-1` files hold entries that the release wrote, and their story."""

from pathlib import Path

import pytest

from matinee.commands.moves.looks import plain_line
from matinee.commands.moves.people import HOST
from matinee.engine.ledger import Ledger
from matinee.games.bsu.game import GAME
from matinee.games.bsu.rules import damage, matching
from matinee.games.bsu.text.results import CHART
from matinee.storage.upgrades import read_entry
from tests.support.tabletop import Tabletop

HERE = Path(__file__).parent
FORMAT_1 = (HERE / "format-1.jsonl").read_bytes().splitlines()
STORY = (HERE / "format-1.txt").read_text(encoding="utf-8")


def opened(bodies):
    ledger = Ledger(GAME, "Test")
    for body in bodies:
        ledger.take(ledger.follow(read_entry(GAME, body)))
    return ledger


def story(ledger):
    return "".join(f"{plain_line(shown)}\n" for shown in ledger.view(HOST).story.forward())


def played():
    """The lines that the format-1 entries came from."""
    table = Tabletop("bsu", ready=True)
    table.type(
        "/house fourth-star off relief-cap on",
        "/task Ticking Clock",
        "/action Dash vs Knuckles fight = 245 41 56",
        "/faces 444 41 56",
        "/resolve",
        "/damage Knuckles now = 1 2",
        "/action Roxy vs Goon fall now fresh = 123 45 35",
        "/outcome Ida trips to bake",
        "/drop Goon",
        "/scene Next",
    )
    return table


def test_each_entry_of_format_1_leaves_the_state_that_its_move_does_today():
    today = played().bodies
    assert len(today) == len(FORMAT_1)
    for count in range(1, len(today) + 1):
        assert opened(FORMAT_1[:count]).state == opened(today[:count]).state


def test_faces_set_in_format_1_lie_as_they_were_set():
    at = next(at for at, body in enumerate(FORMAT_1) if b'"bsu.faces"' in body)
    ledger = opened(FORMAT_1[: at + 1])
    assert ledger.state.game.open_action.drama == (4, 4, 4)
    assert "The Director sets the dice." in story(ledger)
    assert "Dash Mulligan 4 1: Quads of 4s" in story(ledger)


@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_table_reads_the_same_after_the_rules_change(monkeypatch, version):
    bodies = FORMAT_1 if version == 1 else played().bodies
    state = opened(bodies).state
    monkeypatch.setattr(matching, "TRIPS", 5)
    monkeypatch.setattr(damage, "DOUBLE", 1)
    for outcome in CHART:
        monkeypatch.setitem(CHART, outcome, "something else")
    anew = "\n".join(played().story())
    assert "Dash Mulligan edges out Knuckles: Quads of 4s, something else." in anew
    assert "Knuckles shrugs it off." in anew
    assert (story(opened(bodies)), opened(bodies).state) == (STORY, state)
