"""Joining, dropping out and being replaced, at a table of several seats."""

from matinee.commands.moves.people import HOST, Unseat
from matinee.games.bulletin.game import GAME
from tests.matinee.games.bulletin.tables import gathered, secrets_of, told
from tests.support.tabletop import Tabletop


def with_the_host_as_ana():
    """Ben and Cy have taken their authors, and everyone has written their Locations."""
    table = gathered()
    table.type("/themes none", "The Test")
    for name in ("Ben", "Cy"):
        table.admit(name, name)
        table.type(*secrets_of(name), by=name)
    table.type(*secrets_of("Ana"))
    return table


def test_a_latecomer_cannot_take_the_hosts_own_author():
    table = with_the_host_as_ana()
    assert "No author is free" in table.refusal("/take Ana", by=table.admit("Di"))


def test_the_author_that_a_host_makes_in_company_is_theirs_and_any_more_are_free():
    table = Tabletop("bulletin")
    table.admit("Di")
    assert [choice.label for choice in table.prompt().choices] == ["Join as an author"]
    table.type("/author Ana", "/author Ben")
    assert table.view().roster.control.keys() == {table.id_of("Ana")}
    assert table.view().roster.player_of(table.id_of("Ana")).id == HOST


def test_a_replacement_takes_over_a_leavers_list_and_turn():
    table = with_the_host_as_ana()
    table.type("/auto")
    table.do(Unseat("Ben"))
    table.type("/take Ben", "/rename Ben to Di", by=table.admit("Di"))
    assert table.type("/locations", by="Di") == [f"Di's list: {'; '.join(secrets_of('Ben'))}"]
    table.type("/chapter Bog", by="Di")
    assert table.state.sheet[1].location == "Bog of neb"


def test_the_book_credits_a_leaver_and_their_replacement_but_no_discarded_pen_name():
    table = told(["MISC", "HOOK"], guests=True)
    table.type("One.", "/pass", by="Ana")
    table.type("Two.", "/rename Ben to Benedict", by="Ben")
    table.admit("Di")
    table.type("/give Ana to Di")
    table.type("/rename Ana to Di", by="Di")
    assert GAME.book(table.view()).byline == "By Di, Benedict, Cy and Ana"
