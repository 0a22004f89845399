import msgspec
import pytest

from matinee.commands.moves.solo.prompts import way_line
from matinee.games.core.adventure import FINAL_ACT, WayOn, fill_prompt
from matinee.games.core.career import FRESH_FOR, key_of
from matinee.games.core.solo import solo_of
from matinee.games.core.story_tables import sidelines, story_tables
from tests.support.solo import ADVENTURE_GAMES

pytestmark = pytest.mark.parametrize("game", ADVENTURE_GAMES)


def texts_in(value):
    if isinstance(value, str):
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return [text for part in parts for text in texts_in(part)]


def side_scenes(game):
    sides = sidelines(game)
    return [*(each.scene for each in (*sides.thread, *sides.person)), *sides.favour, *sides.feud]


def test_every_list_has_lines_and_every_line_fills(game):
    goal = story_tables(game).goal[0].goal
    for data in map(msgspec.to_builtins, (story_tables(game), sidelines(game))):
        assert [name for name, value in data.items() if not value] == []
        assert [text for text in texts_in(data) if "{" in fill_prompt(text, "Jim", goal, "Sal")] == []


def test_every_goal_is_told_from_start_to_end(game):
    tables = story_tables(game)
    for plot in (*tables.goal, tables.own_goal):
        assert (len(plot.leads), len(plot.omens)) == (solo_of(game).leads_needed, 2), plot.title
        assert plot.won and plot.lost and 0 < len(plot.threat) <= 24, plot.title
    assert len({plot.villain for plot in tables.goal}) == len(tables.goal) >= 2 * FRESH_FOR
    assert len(tables.villains) >= FRESH_FOR


def test_every_scene_has_its_own_title_and_its_own_endings(game):
    scenes = [*story_tables(game).scene, *side_scenes(game)]
    assert len({key_of(each.title) for each in scenes}) == len(scenes)
    assert [each.title for each in scenes if each.act < FINAL_ACT and not (each.won and each.lost)] == []
    assert [each.title for each in scenes if each.act > 1 and not each.way] == []


def test_every_way_on_fits_a_line_of_80_columns(game):
    scenes = [each for each in (*story_tables(game).scene, *side_scenes(game)) if "{" not in each.way]
    lines = [f" 2 {way_line(WayOn('favour', scene, odds='88%'))}" for scene in scenes]
    assert [line for line in lines if len(line) > 79] == []
