import pytest

from matinee.commands.grammar import line_of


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
