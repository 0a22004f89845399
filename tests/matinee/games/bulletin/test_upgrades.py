"""A saved book reads the same whatever its format, and whatever has become of the rules."""

import json

import pytest

from matinee.commands.moves.people import HOST
from matinee.engine.ledger import Ledger
from matinee.games.bulletin import state
from matinee.games.bulletin.game import GAME
from matinee.games.bulletin.rules import cards
from matinee.storage.upgrades import read_entry
from tests.formats.test_upgrades import bodies_of
from tests.matinee.games.bulletin.tables import example_lines, gathered
from tests.support.tabletop import Tabletop


def opened(bodies):
    ledger = Ledger(GAME, "Test")
    for body in bodies:
        ledger.take(ledger.follow(read_entry(GAME, body)))
    return ledger


def read(bodies):
    """The story with each line's working, and the book."""
    view = opened(bodies).view(HOST)
    return [shown.line for shown in view.story.forward()], GAME.book(view)


def played_today():
    table = Tabletop("bulletin")
    table.type(*example_lines())
    return table.bodies


@pytest.mark.parametrize("saved", [lambda: bodies_of("bulletin"), played_today], ids=["format 1", "format 2"])
def test_the_story_and_the_book_outlast_corrections_to_the_rules(saved, monkeypatch):
    bodies = saved()
    story, book = read(bodies)
    for news in ("rerolls a dead", "plays MISC", "has written four", "passes."):
        assert any(news in line.text for line in story)
    assert [block.text for block in book.blocks if block.kind == "part"] == ["Act I", "Act II", "Act III"]

    for name, value in {"ACTS": 2, "CHAPTERS": 12, "BREATHS": 3, "LOCATIONS_EACH": 5}.items():
        monkeypatch.setattr(state, name, value)
    for name in cards._CARD_TEXTS:
        monkeypatch.setitem(cards._CARD_TEXTS, name, ("Corrected",) * 3)
    for act in cards.MISC_NEWS:
        monkeypatch.setitem(cards.MISC_NEWS, act, "Corrected")
    for die in cards.CARD_FOR_DIE:
        monkeypatch.setitem(cards.CARD_FOR_DIE, die, "MISC")
    assert read(bodies) == (story, book)


def test_a_location_placed_in_format_1_has_left_its_authors_list():
    book = opened(bodies_of("bulletin")).state.game
    assert len(book.sheet) == 9 and all(author.unused_locations for author in book.authors)
    assert not any(each.location in book.author(each.author).unused_locations for each in book.sheet)


def test_an_author_dropped_in_format_1_is_still_gone():
    table = gathered(4)
    event = {"event": "bulletin.author-dropped", "author": table.id_of("Di"), "name": "Di"}
    told = [{"what": event, "to": {"everyone": True}}]
    body = json.dumps({"number": 3, "at": 0, "person": HOST, "kind": "move", "told": told}).encode()
    table.ledger.take(table.ledger.follow(read_entry(GAME, body)))
    assert [author.name for author in table.state.authors] == ["Ana", "Ben", "Cy"]
    assert table.story()[-1] == "* Di is no longer an author."
