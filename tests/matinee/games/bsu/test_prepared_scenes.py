import pytest

from matinee.commands.moves.scenes import PrepareScenes
from matinee.files.scenarios import scenes_of
from matinee.files.toml_text import Document
from matinee.games.core.refusals import Refusal
from tests.support.tabletop import Tabletop

TYPED = (
    "/prep Chase threat Driver",
    "/prep Chase /place Icy Road",
    "/prep Chase /vehicle Tanker cliches Full of Fuel, Slow crew Driver, Roxy",
    "/prep Chase /task Ticking Clock",
)
FILE = """
[[scene]]
title = "Chase"
[[scene.threat]]
name = "Driver"
[[scene.place]]
name = "Icy Road"
[[scene.vehicle]]
name = "Tanker"
cliches = ["Full of Fuel", "Slow"]
crew = ["Driver", "Roxy"]
[[scene.task]]
name = "Ticking Clock"
"""


def load(table, text=FILE):
    table.do(PrepareScenes(scenes_of(Document("chase", text), table.view())))


@pytest.mark.parametrize("prepare", [load, lambda table: table.type(*TYPED)])
def test_scenery_is_private_until_its_scene_opens(table, prepare):
    table.admit("Ana", "Dash")
    before = table.state, table.story("Ana")
    prepare(table)
    assert (table.state, table.story("Ana")) == before
    table.type("/next")
    assert [(each.kind, each.name, each.cliches, each.crew) for each in table.state.scenery.values()] == [
        ("place", "Icy Road", ("Icy Road",), ()),
        ("vehicle", "Tanker", ("Full of Fuel", "Slow"), (table.id_of("Driver"), table.id_of("Roxy"))),
        ("task", "Ticking Clock", ("Ticking Clock",), ()),
    ]
    assert table.replayed() == table.ledger.state


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("/vehicle Van crew Nobody", "Nobody"),
        ("/vehicle Van crew Goon", "Goon"),
        ("/place Pit secretly", "cannot be secret"),
    ],
)
def test_scenery_that_could_not_be_placed_is_refused_as_it_is_prepared(table, words, reason):
    assert reason in table.refusal(f"/prep Chase {words}").partition(" in Chase: ")[2]
    assert table.view().desk.prepared == ()


def test_the_bare_words_are_still_text(table):
    table.type("/prep Market place read The place is dark, and no vehicle moves.")
    [scene] = table.view().desk.prepared
    assert (scene.title, scene.read, scene.scenery) == (
        "Market place",
        "The place is dark, and no vehicle moves.",
        (),
    )
    assert "type /place there" in table.type("/prep Chase place Icy Road")[0]


def test_a_game_with_no_scenery_says_so():
    table = Tabletop("leftovers")
    assert "has no scenery" in table.refusal("/prep Chase /place Icy Road")
    with pytest.raises(Refusal, match="has no scenery"):
        load(table, '[[scene]]\ntitle = "Chase"\n[[scene.place]]\nname = "Icy Road"')
