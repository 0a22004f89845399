import pickle
from copy import deepcopy

import pytest

from matinee.games.core.refusals import Unconfirmed
from tests.support.coins import COINS
from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop(COINS, seed=None)
    table.type("/enter Mara", "/enter Dex")
    return table


def coins(table):
    return [each.coins for each in table.state.gamblers.values()]


def mend(table, line):
    """Agree by typing the line that the preview ends with, and return the preview."""
    with pytest.raises(Unconfirmed) as asked:
        table.type(line)
    table.type(str(asked.value).rpartition("Type ")[2])
    assert table.replayed() == table.ledger.state
    return asked.value.question


def standing(table, first=3):
    return [
        each.line.text
        for each in table.view().story.forward()
        if (each.line.kind == "result" or " has " in each.line.text)
        and each.entry > first
        and not each.overruled
    ]


def test_later_moves_are_made_again_and_one_undo_takes_it_back(table):
    table.type("/toss mara = 5", "Lucky.", "/toss dex = 5", "/toss mara = 5")
    before, results = table.state, standing(table)
    assert table.type("/moves")[-2].startswith("7. Mara has 2")
    preview = mend(table, "/overrule 5 to 2 move 4 because of a bad move 3")
    assert "Reason: of a bad move 3" in preview
    assert "Unchanged: 1 later move." in preview
    assert coins(table) == [1, 1]
    assert sum("Dex has 1" in line for line in table.story()) == 1
    mended = standing(table)
    assert len(mended) == 3
    table.type("/undo")
    assert (table.state, standing(table)) == (before, results)
    table.type("/redo")
    assert (coins(table), standing(table)) == ([1, 1], mended)


def test_a_move_inside_a_mending_is_mended_again(table):
    table.type("/toss mara = 5", "/toss mara = 5", "/toss mara = 5")
    mend(table, "/overrule move 4 5 to 2")
    mend(table, "/overrule move 5 5 to 2")
    table.type("/overrule 5 to 2")
    assert coins(table) == [0, 0]
    mend(table, "/overrule move 4 2 to 5")
    assert coins(table) == [1, 0]
    assert len(standing(table)) == 3


def test_a_move_made_meanwhile_makes_it_ask_again(table):
    table.type("/toss mara = 5", "/toss dex = 5", "/toss dex = 5")
    assert table.refusal("/overrule move 4 5 to 2 agree 5").startswith("Someone has moved")


def test_more_dice_are_the_same_in_every_preview(table):
    table.type("/toss mara = 5", "/toss dex = 5")
    line = "/overrule move 4 5 to 6"
    previews = {table.refusal(line) for _ in range(10)}
    assert len(previews) == 1
    mend(table, line)
    drawn = " ".join(draw.shown for draw in table.view().scene_moves()[-2].draws[1:])
    assert f"draws {drawn}." in previews.pop()


def test_a_disclosure_of_a_changed_roll_no_longer_fits(table):
    table.type("/dice 1d1000 secretly = 777", "/disclose")
    assert "Move 5 no longer fits" in mend(table, "/overrule move 4 777 to 888")
    assert [each.entry for each in table.view().scene_moves()] == [2, 3, 4]


def test_a_scene_longer_than_the_moves_in_memory_is_mended_from_a_checkpoint(table):
    table.type(*["/toss mara = 5"] * 70)
    whole = deepcopy(table.ledger, {id(table.ledger.rules): table.ledger.rules})
    table.ledger.restore(pickle.loads(pickle.dumps(table.ledger.saved())), None)
    table.ledger.recall_history = lambda: whole
    mend(table, "/overrule move 4 5 to 2")
    assert coins(table) == [69, 0]


def test_a_secret_move_stays_secret(table):
    ana = table.admit("Ana", "Mara")
    table.type("/dice 1d1000 secretly = 777", "/dice 1d1000 secretly = 555", "/toss mara = 5")
    seen = table.story(ana)
    mend(table, "/overrule move 5 777 to 888")
    assert table.story(ana) == seen
    assert "Only the" in table.refusal("/moves", ana)
    table.type("/disclose")
    assert "555" in "".join(table.story(ana))
    assert "888" not in "".join(table.story(ana))


def test_an_earlier_scene_is_out_of_reach(table):
    table.type("/toss mara = 5", "/scene Next")
    assert "not among the newest 200" in table.refusal("/overrule move 4 5 to 2")


def test_discarding_undone_moves_is_said(table):
    table.type("/toss mara = 5", "/toss dex = 5", "/toss dex = 5", "/undo", "/undo")
    assert table.type("/overrule 5 to 2") == ["2 undone moves can no longer be redone."]


@pytest.mark.parametrize("face", range(2, 7))
@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("leftovers", ["/roll Wren mech target 10 = {} 4", "/roll Wren mech target 10 = 3 4"]),
        ("scattershot", ["/check {who} rating 10 = {} 7", "/check {who} rating 10 = 3 4"]),
        ("bust", ["/play {who} vs the climb 2 = {}H 8H", "/play {who} vs the leap 2 = 7S 8S"]),
        ("bsu", ["/action Dash vs Knuckles = {} 4 5 / 4 1 / 5 6", "/resolve"]),
    ],
)
def test_mending_equals_having_played_it_so(game, lines, face):
    mended, direct = Tabletop(game, ready=True), Tabletop(game, ready=True)
    who = mended.view().mine[0].name
    was, now = ("9H", f"{face}H") if game == "bust" else ("1", face)
    mended.type(*(line.format(was[0], who=who) for line in lines))
    direct.type(*(line.format(face, who=who) for line in lines))
    mend(mended, f"/overrule move 2 {was} to {now}")
    assert mended.state == direct.state
    assert sorted(standing(mended, 1)) == sorted(standing(direct, 1))
