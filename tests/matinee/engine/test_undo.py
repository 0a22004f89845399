import pytest

from matinee.commands.moves.undo import Undo
from matinee.games.core.refusals import Illegal
from tests.support.coins import COINS
from tests.support.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop(COINS)
    table.type("/enter Mara", "/enter Dex")
    return table


def coins(table):
    return [each.coins for each in table.state.gamblers.values()]


def test_undo_voids_the_newest_move_and_leaves_talk(table):
    table.type("/toss mara = 5", "Lucky.", "/undo")
    assert coins(table) == [0, 0]
    assert table.story()[-2:] == ["Banker: Lucky.", "* Banker undid “Mara has 1”."]


def test_redo_restores_the_same_outcome_until_a_new_move(table):
    table.type("/dice 10d100")
    rolled = table.story()[-1]
    table.type("/undo", "/redo")
    assert rolled in table.story()
    table.type("/undo", "/enter Zed")
    assert table.refusal("/redo") == "There is no move to redo."


def test_a_seed_repeats_a_game_but_never_a_roll():
    def two_rolls():
        table = Tabletop(COINS, seed=7)
        table.type("/dice 10d100")
        first = table.story()[-1]
        table.type("/undo", "/dice 10d100")
        return first, table.story()[-1]

    first, second = two_rolls()
    assert first != second
    assert two_rolls() == (first, second)


def test_a_player_undoes_only_their_own_and_only_if_it_revealed_nothing(table):
    ana = table.admit("Ana")
    assert "not yours" in table.refusal("/undo", by=ana)
    table.type("/enter Zed", "/undo", by=ana)
    table.type("/dice d6", by=ana)
    assert "showed cards, dice" in table.refusal("/undo", by=ana)


def test_the_gm_is_asked_before_undoing_another_persons_move(table):
    table.type("/enter Zed", by=table.admit("Ana"))
    assert table.refusal("/undo") == "Undo “Zed has 0”, by Ana? Type /undo anyway."
    table.type("/undo anyway")
    assert len(table.state.gamblers) == 2


def test_an_undo_aimed_at_an_older_move_is_refused(table):
    seen = table.view().last_move.entry
    table.type("/enter Zed")
    with pytest.raises(Illegal, match="Someone has moved since"):
        table.do(Undo(target=seen))


def test_undo_does_not_unseat_someone_who_came_later(table):
    ana = table.admit("Ana", "Mara")
    table.type("/undo")
    assert table.view(ana).me.acting == table.id_of("Mara")


def test_overruling_a_die_works_the_rest_out_again_and_keeps_both_versions(table):
    table.type("/toss mara, dex = 6 1 5", "/overrule 6 to 2 because it was cocked")
    assert coins(table) == [0, 1]
    assert table.story()[-5:] == [
        "* Mara has 1. [overruled]",
        "* Dex has 1. [overruled]",
        "* Banker overrules a die of Mara: 6 becomes 2. Reason: it was cocked",
        "* Mara has 0.",
        "* Dex has 1.",
    ]
    assert table.replayed() == table.ledger.state


def test_an_overruled_die_that_explodes_takes_another(table):
    table.type("/real on", "/toss mara, dex = 1 2")
    assert table.refusal("/overrule 1 to 6") == "Mara: roll d6."
    table.type("/overrule 1 to 6 = 3")
    assert coins(table) == [1, 0]


def test_overrulings_add_up_and_undo_one_at_a_time(table):
    table.type("/toss mara, dex = 1 2", "/overrule outcome of mara to win", "/overrule 2 to 5")
    assert coins(table) == [1, 1]
    table.type("/undo")
    assert coins(table) == [1, 0]
    table.type("/undo")
    assert coins(table) == [0, 0]
    assert not any("[overruled]" in line for line in table.story())


def test_only_a_move_that_drew_can_be_overruled(table):
    assert "no card, die or outcome" in table.refusal("/overrule 1 to 2")
