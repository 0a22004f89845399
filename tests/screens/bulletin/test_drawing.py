import pytest

from matinee.games.bulletin.state import BREATHS
from screens.bulletin.drawing import breaths, rolled_dice
from screens.bulletin.stage import draw_stage
from tests.matinee.games.bulletin.tables import example_lines, set_up, told
from tests.support.tabletop import Tabletop


def stage_text(table, width=112, height=24, progress=1):
    title, lines, foot = draw_stage(table.view(), width, height, progress)
    return "\n".join([title, *(line.plain for line in lines), foot])


def test_a_spent_breath_slides_to_the_pile():
    table = told(["MISC", "HOOK"])
    assert breaths(table.state, 20).plain.count("●") == BREATHS
    table.type("One.")
    frames = [breaths(table.state, 20, progress).plain for progress in (0, 0.5, 1)]
    assert frames == ["● ● ● ●" + " " * 13, "● ● ●       ●" + " " * 7, "● ● ●" + " " * 14 + "○"]


def test_the_dice_land_one_by_one_and_each_turns_its_card():
    table = set_up()
    table.type("/roll = 6 5 4 3 2")
    faces = [rolled_dice(table.state, 20, 1, progress)[0].plain.split() for progress in (0.25, 0.6, 1)]
    assert faces[0] != faces[1] != faces[2] == list("65432") and faces[1][:2] == ["6", "5"]
    cards = ("CAST", "MISC", "MEANWHILE", "BACKSTORY", "SWITCH", "HOOK")
    for size in ((112, 24), (36, 9)):
        frames = (stage_text(table, *size, progress) for progress in (0.25, 0.6, 1))
        assert [tuple(card for card in cards if card in frame) for frame in frames] == [(), cards[:2], cards]


def test_the_cover_fills_in_as_the_book_is_set_up():
    table = Tabletop("bulletin")
    assert "by you and your friends" in stage_text(table)
    table.type("Ana, Ben, Cy")
    assert "by Ana, Ben and Cy" in stage_text(table)
    table.type("/themes Magic", "The Tin Whistle")
    assert "THE TIN WHISTLE" in stage_text(table)


@pytest.mark.parametrize("size", [(52, 9), (50, 17), (36, 9)])
def test_each_step_of_the_example_keeps_to_the_stages_width(size):
    table, steps = Tabletop("bulletin"), set()
    for line in example_lines():
        table.type(line)
        if (moment := (table.state.step, table.state.act, len(table.state.meanwhiles))) not in steps:
            steps.add(moment)
            assert 0 < max(row.cell_len for row in draw_stage(table.view(), *size).lines) <= size[0]
    assert "T H E   E N D" in stage_text(table, *size)
