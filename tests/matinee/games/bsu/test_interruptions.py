"""What happens to a roll, or to a secret, when something else is done in the middle of it."""

import pytest

DUEL = "/action Dash vs Goon = 245 44 16"


@pytest.mark.parametrize("renaming", ["/edit Goon name Gus", "/star Goon named Gus"])
def test_a_new_name_reaches_the_action_under_way(table, renaming):
    table.type(DUEL, renaming, "/resolve")
    assert "Dash Mulligan beats Gus" in table.story()[-1]
    table.type("/overrule outcome of Gus to quads")
    assert "Gus beats Dash Mulligan" in table.story()[-1]


def test_a_players_set_piece_leaves_the_directors_secret_roll_alone(table):
    ana = table.admit("Ana", "Dash")
    table.type("/action Dash now = 444 12", "/action Knuckles secretly = 1 23")
    table.type("/setpiece Boom", by=ana)
    assert table.view().game.open_action.secret
    assert table.view(ana).game.set_piece.text == "Boom"


def test_a_new_scene_says_that_it_called_a_roll_off(table):
    assert "never resolved" in table.type(DUEL, "/scene Next")[0]
    assert table.type("/undo", "/resolve", "/scene Next") == []


@pytest.mark.parametrize("line", ["/character Sniper role Spy", "/edit Dash name Sniper"])
def test_a_hidden_extra_gives_way_to_a_player_who_takes_their_name(table, line):
    ana = table.admit("Ana", "Dash")
    table.type("/extra Sniper hidden")
    answers = table.type(line, by=ana)
    assert "Your hidden Sniper is now Sniper #2." in "".join(table.story())
    assert "#2" not in repr([answers, table.story(ana), table.view(ana).last_move, table.view(ana).game])
    table.type("/undo", "/redo", by=ana)
    assert "#2" not in repr(table.story(ana))
    table.type("/reveal Sniper #2")


def test_a_villain_brought_back_is_as_hidden_as_the_director_says(table):
    ana = table.admit("Ana", "Dash")
    before = table.story(ana)
    table.type("/extra Knuckles hidden", "/extra Mole stars 1 hidden", "/extra Mole hidden")
    assert table.story(ana) == before
    table.type("/extra Mole")
    assert "Enter Mole (1 star)" in table.story(ana)[-1]
