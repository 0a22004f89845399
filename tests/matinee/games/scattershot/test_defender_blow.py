"""The house rule by which a defender who wins by the Threshold lands a Telling Blow."""

import pytest

from matinee.engine.ledger import Ledger
from matinee.games.scattershot.game import GAME
from matinee.storage.upgrades import read_entry
from tests.matinee.games.scattershot.tables import character, duel, last, prompt, seated
from tests.matinee.games.scattershot.test_upgrades import format_1
from tests.support.tabletop import Tabletop

# The Guard makes it by 0, and Mara by 7.
PARRIED = "/check Guard Sabre vs Mara Fencing = 6 6 3 3"


def owed(table):
    return [(each.outcome, each.name) for _, each in table.state.junctures]


def test_a_defender_who_wins_by_11_lands_a_telling_blow():
    table = Tabletop("scattershot")
    table.type("/character Ann", "/ability Sword 14 easy", "/extra Orc with Sword 8")
    table.type("/check Orc Sword vs Ann Sword = 5 4 2 2")
    assert "failure, RMIB -11. Ann lands a Telling Blow." in table.story()[-2]
    assert owed(table) == [("telling blow", "Orc")]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([PARRIED], [("telling blow", "Guard")]),
        (["/check Guard Sabre vs Mara Fencing = 6 6 3 4"], []),
        (["/house threshold 8", PARRIED], []),
        (["/house defender-blow off", PARRIED], []),
        (["/house own-mib on", PARRIED], [("telling blow", "Guard")]),
        (["/attack Guard Sabre vs Mara", "/resist Fencing = 6 6 3 3"], [("telling blow", "Guard")]),
        (["/check Guard Sabre standing 7 = 6 6"], []),
        ([PARRIED, "/overrule outcome to success"], []),
        (
            ["/check Guard Sabre vs Mara Fencing = 10 9 6 7"],
            [("telling blow", "Guard"), ("catastrophic failure", "Guard")],
        ),
    ],
)
def test_which_rolls_land_one(lines, expected):
    assert owed(duel(*lines)) == expected


def test_the_actor_is_its_victim_and_cannot_buy_it_off():
    table = seated("/check Dex Brawling vs Mara Fencing = 6 6 3 3")
    assert "turning point for Dex" in prompt(table, "Ben").text
    assert "Telling Blow cannot be bought off" in table.refusal("/buy a, b, c, d, e, f, g", by="Ben")
    table.type("/disadvantage Wary of blades")
    assert character(table, "Dex").sheet.disadvantages == ("Wary of blades",)
    assert "in place of a wound" in table.story()[-1]


@pytest.mark.parametrize(("setting", "goes_on"), [("threshold 6", False), ("defender-blow off", True)])
def test_it_ends_a_flurry(setting, goes_on):
    table = duel(f"/house {setting}", "/flurry Storm vs Guard Sabre = 7 6 2 3")
    assert (last(table).margin, bool(table.state.flurry)) == (-7, goes_on)


def test_it_is_on_at_every_new_table_and_off_at_one_saved_without_it():
    for how in ({}, {"ready": True}, {"solo": True}):
        assert Tabletop("scattershot", **how).replayed().game.house.defender_blow
    ledger = Ledger(GAME, "Test")
    for body in format_1():
        ledger.take(ledger.follow(read_entry(GAME, body)))
        assert not ledger.state.game.house.defender_blow


def test_playing_alone_the_hero_describes_one_that_the_foe_lands():
    table = Tabletop("scattershot", solo=True)
    while not table.state.npcs:
        table.choose(table.prompt().choices[0])
    table.do(table.prompt().choices[0].answer, drawn="9 9 1 1")
    assert owed(table)[0] == ("telling blow", table.state.party[0].name)
    assert "A Telling Blow against you!" in table.prompt().text
