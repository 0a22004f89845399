"""Seats, characters and names, at a table in memory."""

import pytest

from matinee.commands.moves.people import HOST, Admit, Unseat
from matinee.games.core.refusals import Illegal
from tests.support.coins import COINS
from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop(COINS)
    table.type("/enter Ada", "/enter Bo", "/enter Spy hidden")
    table.admit("Ana", "Ada")
    table.admit("Ben")
    table.admit("Sue", role="spectator")
    yield table
    assert table.replayed() == table.ledger.state


def plays(table, person):
    return [each.name for each in table.view(person).mine]


def test_a_player_takes_one_free_character_that_they_can_see(table):
    assert "Choose Bo." in table.refusal("/take Ada", by="Ben")
    assert "Choose Bo." in table.refusal("/take Spy", by="Ben")
    assert "You play Ada" in table.refusal("/take Bo", by="Ana")
    assert "spectator" in table.refusal("/take Bo", by="Sue")
    table.type("/take Bo", by="Ben")
    assert plays(table, "Ben") == ["Bo"] and table.story("Sue")[-1] == "* Ben plays Bo."


def test_the_gm_moves_a_character_between_people(table):
    assert "Only the Banker or the host" in table.refusal("/give Ada to Ben", by="Ben")
    table.type("/give Ada to Sue")
    assert (plays(table, "Ana"), plays(table, "Sue")) == ([], ["Ada"])
    assert table.view("Sue").me.role == "player"
    assert "change nothing" in table.refusal("/give Ada to Sue")
    table.type("/give Ada")
    assert plays(table, "Sue") == [] and table.story()[-1] == "* Ada is free."


def test_giving_a_hidden_character_tells_nobody_else(table):
    table.type("/give Spy to Ben")
    assert "Spy" not in "".join(table.story("Ana"))


def test_undo_leaves_seats_alone(table):
    table.type("/give Ada to Ben", "/undo")
    assert plays(table, "Ben") == ["Ada"]


def test_the_gms_seat_moves_and_the_host_keeps_a_seat_but_no_sight(table):
    table.type("/handover Ana")
    host = table.view()
    assert (host.me.name, host.me.role, host.me.host) == ("Host", "player", True)
    assert [each.name for each in host.cast] == ["Ada", "Bo"]
    assert plays(table, "Ana") == ["Ada", "Bo", "Spy"]
    table.type("/handover Sue", by="Ana")
    assert plays(table, "Ana") == ["Ada"] and table.view("Sue").me.gm


def test_removing_a_guest_frees_their_characters_and_returns_the_gms_seat(table):
    table.type("/handover Ana")
    with pytest.raises(Illegal, match="host cannot be removed"):
        table.do(Unseat(HOST), by="Ana")
    table.do(Unseat("Ana"))
    assert table.view().me.gm and table.ledger.state.roster.control == {}
    assert "no longer have a seat" in table.refusal("Hello?", by="Ana")
    table.do(Admit("Ana", "Ana"))
    assert table.view("Ana").me.role == "player"


def test_nobody_takes_anothers_name_or_the_gms_title(table):
    assert "already called" in table.refusal("/name ÁNA", by="Ben")
    assert "not yours" in table.refusal("/name ada", by="Ben")
    table.type("/name Spy", by="Sue")
    table.type("/name Sam")
    assert "is a title" in table.refusal("/name banker", by="Ben")
    table.type("/name Benedict", by="Ben")
    assert table.story()[-1] == "* Ben is now called Benedict."


def test_with_no_gm_the_host_runs_the_free_authors_and_has_the_powers():
    table = Tabletop("bulletin", ready=True)
    first = table.view().mine[0].name
    table.admit("Ana")
    assert "no GM" in table.refusal("/handover Ana")
    table.type(f"/take {first}", by="Ana")
    assert plays(table, "Ana") == [first] and first not in plays(table, HOST)
    assert "Only the host" in table.refusal(f"/give {first}", by="Ana")
    table.type(f"/give {first}")
    assert first in plays(table, HOST)
