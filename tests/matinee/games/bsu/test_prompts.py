import pytest

from matinee.commands.grammar import line_of
from tests.support.tabletop import Tabletop


def lines_offered(table):
    return [line_of(each.answer, table.view()) for each in table.prompt().choices if not each.form]


def test_the_director_is_offered_the_end_of_an_action(table):
    table.type("/action Dash vs Knuckles = 245 44 16")
    assert lines_offered(table) == ["/resolve"]
    table.choose("resolve")
    assert "Dash Mulligan beats Knuckles" in table.story()[-1]


@pytest.mark.parametrize(("label", "fate"), [("both succeed", "chart"), ("nothing changes", "stalemate")])
def test_the_director_is_asked_about_a_tie(table, label, fate):
    table.type("/action Dash vs Knuckles = 441 46 42")
    assert lines_offered(table) == ["/resolve both", "/resolve neither"]
    table.choose(label)
    assert [each.fate for each in table.state.action.rollers] == [fate, fate]


def test_playing_alone_the_draft_of_a_cliche_is_a_whole_move():
    table = Tabletop("bsu", solo=True)
    table.choose("roll")
    table.choose("play a Cliche")
    assert [each.hindering for each in table.state.action.spent] == [False]
