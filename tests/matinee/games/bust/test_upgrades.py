"""A saved table reads the same after a rule is corrected."""

import pytest

from matinee.commands.moves.looks import plain_line
from matinee.engine.ledger import Ledger
from matinee.games.bust.game import GAME
from matinee.games.bust.rules import hand
from matinee.games.bust.state import characters
from matinee.games.bust.state.hand import Terms
from matinee.storage.upgrades import read_entry
from tests.formats.keep import FORMATS
from tests.matinee.games.bust.tables import BustTable

PLAYS = (
    "/threat Ogre 4 tricks Club",
    "/play Kit vs Ogre with Sword style 2 zealous = QH 9D 2C 3S 4H",
    "/play Kit 0",
    "/play Roo 3 with Boxing = KS 9H 8H 10C",
)


def story_of(bodies):
    ledger = Ledger(GAME, "Test")
    for body in bodies:
        ledger.take(ledger.follow(read_entry(GAME, body)))
    return [(plain_line(shown), shown.line) for shown in ledger.view("host").story.forward()]


def first_format():
    return (FORMATS / "recorded" / "1" / "bust-more-1.jsonl").read_bytes().splitlines()


def todays_format():
    return BustTable(*PLAYS).bodies


@pytest.mark.parametrize("saved", [first_format, todays_format])
def test_a_story_reads_the_same_under_other_rules(saved, monkeypatch):
    bodies = saved()
    before, played_before = story_of(bodies), BustTable("/play Kit 2 = 9H 8H").story()
    assert any(line.kind == "result" and line.detail for _, line in before)
    monkeypatch.setattr(Terms, "explodes", lambda terms, rank: rank == 5)
    monkeypatch.setattr(Terms, "is_ace", lambda terms, rank: rank == 6)
    monkeypatch.setattr(hand, "SMALLEST_MARGINS", (0, 1, 2, 3, 4))
    monkeypatch.setattr(characters, "OUT", 2)
    assert BustTable("/play Kit 2 = 9H 8H").story() != played_before
    assert story_of(bodies) == before
