"""Joining, dropping out and being replaced, at a table of several seats."""

from matinee.commands.moves.people import HOST, Unseat
from matinee.games.bulletin.game import GAME
from tests.matinee.games.bulletin.tables import gathered, secrets_of, told
from tests.support.playing import playing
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


async def test_a_guest_joins_under_their_own_name_with_two_keys():
    async with playing("bulletin", ready=False) as host:
        ana = await host.admit("Ana")
        assert "Waiting for 2 more authors" in await ana.press("enter", "enter")
        assert [author.name for author in host.state.authors] == ["Ana"]


async def test_the_table_is_told_how_to_go_on_when_the_speaker_drops_out():
    async with playing("bulletin") as host:
        await host.admit("Cy", "Cora")
        basil, agnes = await host.admit("Bob", "Basil"), await host.admit("Ann", "Agnes")
        await agnes.press("f6")
        assert "F7" not in agnes.screen
        basil.chair.session.leave()
        assert "Basil Quill is offline. F7 marks them away" in agnes.screen
        assert "Basil Quill is away" in await agnes.press("f7", "enter")
        basil.table.presence.arrive("Bob")


async def test_the_hosts_keys_do_not_bring_back_a_leavers_author():
    async with playing("bulletin") as host:
        await host.admit("Bob", "Basil")
        await host.admit("Cy", "Cora")
        await host.line("/away Agnes")
        await host.line("/title Gone for Good")
        assert [author.away for author in host.state.authors] == [True, False, False]
