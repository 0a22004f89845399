"""Whole adventures, played by each game's own rules."""

import shutil
from random import Random

import pytest

from matinee.games.core.career import FRESH_FOR
from matinee.storage.new_table import create_solo_table
from matinee.storage.replay import read_table
from tests.formats.keep import FORMATS
from tests.support.solo import ADVENTURE_GAMES, adventure, go_to_sequel, play_out, random_choice
from tests.support.tabletop import Tabletop

pytestmark = pytest.mark.parametrize("game", ADVENTURE_GAMES)


@pytest.mark.slow
def test_five_adventures_in_a_row_repeat_no_scene_and_no_villain(game):
    table, choose, villains = Tabletop(game, solo=True), random_choice(Random(1)), []
    for number in range(FRESH_FOR):
        if number:
            go_to_sequel(table)
        villains.append(adventure(table).goal.villain)
        play_out(table, choose)
    scenes = [line.partition(": ")[2] for line in table.story() if line.startswith("== Scene ")]
    assert len(set(scenes)) == len(scenes) > 2 * FRESH_FOR
    assert len(set(villains)) == FRESH_FOR
    assert table.replayed() == table.ledger.state


def test_new_tables_in_a_row_repeat_no_opening_and_no_villain(game):
    begun = [read_table(create_solo_table(game, f"Tale {n}")).state.desk.adventure for n in range(FRESH_FOR)]
    assert len({each.now.title for each in begun}) == len({each.goal.villain for each in begun}) == FRESH_FOR


def test_a_released_solo_table_plays_to_its_ending_and_into_a_sequel(game, tmp_path):
    table = Tabletop(game)
    table.ledger = read_table(tmp_path / shutil.copy(FORMATS / "1" / f"{game}-alone.matinee", tmp_path))
    assert not adventure(table).over
    play_out(table)
    assert "== The End ==" in table.story()
    go_to_sequel(table)
    assert adventure(table).now and adventure(table).clock_size
