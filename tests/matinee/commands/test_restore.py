import pytest

from matinee.commands.moves.people import HOST
from matinee.commands.moves.restore import Restore
from matinee.games.core.moves import Request
from matinee.games.core.refusals import Illegal
from matinee.storage.replay import read_table
from tests.formats.keep import FORMATS
from tests.support.tabletop import Tabletop

LEAVING = {
    "bust": "retire",
    "bsu": "drop",
    "leftovers": "retire",
    "scattershot": "dismiss",
    "bulletin": "drop",
}


@pytest.mark.parametrize("game", LEAVING)
def test_a_character_comes_back_whole_and_with_their_player(game):
    table = Tabletop(game, ready=game != "bulletin")
    if game == "bulletin":
        table.type("/author Ada", "/author Bo")
    who = next(each for each in table.state.cast() if each.playable)
    table.admit("Ana", who.name), table.admit("Ben")
    was = table.state.member(who.id)
    table.type(f"/{LEAVING[game]} {who.name}", "/session")
    assert "of yours has left" in table.refusal(f"/restore {who.name}", by="Ben")
    assert table.view("Ben").desk.departures.party[who.id].member is None
    table.type(f"/restore {who.name}")
    assert table.state.member(who.id) == was
    assert table.view("Ana").me.characters == {who.id}
    assert table.replayed() == table.ledger.state
    assert "has left" in table.refusal(f"/restore {who.name}")


def test_a_scene_says_whom_it_leaves_and_the_hidden_stay_hidden():
    table = Tabletop("bust", ready=True)
    table.admit("Ana", "Mara")
    table.type("/scene Roof", "/threat Voss the Elder 4", "/threat Sniper 3 hidden", "/scene Vault")
    assert table.story("Ana")[-1] == "* Left behind: Voss the Elder. The Buster can /restore them."
    assert table.story()[-1] == "* Left behind unseen: Sniper. [private]"
    table.type("/restore Sniper")
    assert table.state.threats[table.id_of("Sniper")].hidden
    assert "Sniper" not in repr((table.story("Ana"), table.view("Ana").desk, table.view("Ana").cast))


def test_an_earlier_npc_of_one_name_comes_back_too():
    table = Tabletop("bust")
    table.type("/scene", "/threat Ogre 6", "/scene", "/threat Ogre 4", "/scene", "/threat Ogre 2", "/scene")
    for name, cards in (("Ogre", 2), ("Ogre (3)", 6), ("Ogre", 6), ("Ogre (2)", 2), ("Ogre (3)", 4)):
        table.type(f"/restore {name}")
        assert table.state.threats[table.id_of("Ogre")].cards == cards
        table.type("/dismiss Ogre")


def test_every_namesake_is_kept_newest_first_however_many():
    table = Tabletop("bust")
    sizes = [1 + each % 7 for each in range(120)]
    for cards in sizes:
        table.type(f"/threat Ogre {cards}", "/dismiss Ogre")
    absent = table.ledger.state.desk.departures.absent(table.state.cast())
    assert [each.member.cards for each in absent] == sizes[::-1]


def test_a_name_that_has_been_taken_is_refused():
    table = Tabletop("bust")
    table.type("/threat Ogre 6", "/dismiss Ogre", "/threat Ogre 2")
    assert "Someone else is called Ogre now" in table.refusal("/restore Ogre")


@pytest.mark.parametrize("game", ["bust", "bsu", "scattershot"])
def test_those_who_left_a_table_of_the_first_format_come_back(game):
    ledger = read_table(FORMATS / "1" / f"{game}.matinee")
    gm = next((seat.person for seat in ledger.state.roster.seats.values() if seat.role == "gm"), HOST)
    restored = 0
    for departed in ledger.state.desk.departures.absent(ledger.state.game.cast()):
        id = departed.who.id
        if departed.who.name in (each.name for each in ledger.state.game.cast()):
            with pytest.raises(Illegal):
                ledger.decide(gm, Request(Restore(id)), 0)
            continue
        ledger.take(ledger.decide(gm, Request(Restore(id)), 0).step)
        assert ledger.state.game.member(id) == departed.member
        restored += 1
    assert restored
