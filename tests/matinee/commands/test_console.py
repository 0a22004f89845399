import pytest

from matinee.commands.completion import completions
from matinee.files.exports import FORMATS, render
from tests.support.coins import COINS
from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop(COINS)
    table.type("/enter Mara Voss coins 2")
    return table


def test_any_number_is_set_or_stepped(table):
    table.type("/set mara co 5", "/set mara coins -1", "/counter Alarm of 4", "/set alarm +3")
    assert table.type("/look") == ["Mara Voss: 4", "Alarm: 3 of 4"]
    assert table.refusal("/set alarm +2") == "Alarm runs from 0 to 4, not 5."


def test_a_counter_reaches_players_only_once_it_is_public(table):
    ana = table.admit("Ana")
    table.type("/counter Alarm at 2")
    assert table.view(ana).desk.counters == ()
    table.type("/counter alarm public")
    assert table.story(ana)[-1] == "* Alarm: 2."


def test_prepared_scenes_are_revealed_one_at_a_time(table):
    table.type(
        '/prep Pier read "They read the tide." note Bribe him. threat Boss coins 3', "/prep Vault", "/next"
    )
    assert table.story()[-4:] == [
        "== Scene 1: Pier ==",
        "Banker: They read the tide.",
        "* Boss has 3.",
        "* 1 note for this scene: see the console, or /look. [private]",
    ]
    assert "Note: Bribe him." in table.type("/look")
    assert [scene.title for scene in table.view().desk.prepared] == ["Vault"]


def test_a_faulty_threat_is_refused_as_it_is_prepared(table):
    assert "Coins must be from 0 to 9" in table.refusal("/prep Pier threat Boss coins 30")


def test_no_secret_reaches_a_player_or_the_public_export(table):
    ana, ben = table.admit("Ana", "Mara"), table.admit("Ben")
    table.type(
        "/note XSECRET note",
        "/counter XSECRET clock of 4",
        "/set XSECRET +1",
        "/enter XSECRET lurker hidden",
        "/as XSECRET Boo.",
        "/toss XSECRET = 2",
        "/overrule 2 to 5 because XSECRET",
        "/undo",
        "/redo",
        "/prep XSECRET scene read XSECRET note XSECRET threat XSECRET",
        "/prep Open note XSECRET threat XSECRET two hidden",
        "/next Open",
        "/dice d6 for XSECRET secretly",
        "/whisper Ben XSECRET",
        "/mend XSECRET again",
        "/erase XSECRET note",
    )
    assert "XSECRET again" in table.story(ben)[-1]
    view = table.view(ana)
    seen = [table.story(ana), view.desk, view.cast, view.game, view.last_move, table.type("/look", by=ana)]
    seen += [table.type("/search xsecre", by=ana), table.refusal("/as x", by=ana)]
    seen += [completions(table.commands(ana), f"/{word} ") for word in table.commands(ana).by_word]
    seen += [table.ledger.view_after(ana, index)[1] for index in range(table.ledger.live_moves)]
    book = COINS.book(table.ledger.view(""))
    seen += [book, *(render(book, each) for each in FORMATS)]
    assert "XSECRET" not in repr(seen)
    assert "A voice: Boo." in table.story(ana)


def test_search_ignores_case_and_accents(table):
    table.type("The CAFÉ is shut.", "The bar is open.")
    assert table.type("/search cafe") == ["Banker: The CAFÉ is shut."]
