import math
import subprocess
import sys

import pytest

from screens.bsu.drawing import dice_of, draw_action, width_of
from tests.support.tabletop import Tabletop
from themes import theme_names
from themes.inks import load_inks


def action_after(*lines):
    table = Tabletop("bsu", ready=True)
    table.type(*lines)
    return table.state.action


def drawn(action, width, height):
    return [line.plain for line in draw_action(action, width, height)]


@pytest.mark.parametrize("size", [(36, 7), (41, 9), (52, 11), (52, 19)])
def test_a_duel_fits_and_a_crowd_draws(size):
    duel = draw_action(action_after("/action Ida vs Goon drama 1 2 3 4 5 = 6 6 5 5"), *size)
    assert width_of(duel) <= size[0] and len(duel) <= size[1]
    mob = ", ".join(f"Mob #{n}" for n in range(1, 10))
    crowd = action_after("/extra Mob copies 9", f"/action Dash, Roxy, Ida vs Knuckles, {mob}")
    assert "Dash" in drawn(crowd, *size)[0]


def test_two_to_a_row_keep_whole_words():
    stage = "\n".join(drawn(action_after("/action Dash, Roxy vs Knuckles now = 555 55 12 34"), 52, 11))
    assert "AWESOME" in stage
    assert "…" not in stage


def test_a_crowd_on_a_phone_keeps_whole_words():
    action = action_after("/action Dash, Roxy, Ida vs Knuckles, Goon drama 6663 = 65 42 13 36 66")
    rows = [row for row in drawn(action, 41, 12) if " 6s" in row]
    assert [row.split()[-1] for row in rows] == ["priority"] * 3 + ["ahead"] * 2


def test_new_dice_land_one_by_one_and_the_others_lie_still():
    action = action_after("/action Dash now = 245 11", "/action Dash = 6 33")

    def faces(progress):
        pools = (dice_of(action, owner, progress) for owner in ("drama", action.rollers[0].id))
        return [die.shown for pool in pools for die in pool]

    frames = [faces(step / 20) for step in range(21)]
    assert frames[-1] == [2, 4, 5, 6, 3, 3]
    last_moved = [
        max((at for at, each in enumerate(frames) if each[die] != frames[-1][die]), default=0)
        for die in range(6)
    ]
    assert last_moved[:3] == [0, 0, 0]
    assert 0 < last_moved[3] < last_moved[4] < last_moved[5]


@pytest.mark.parametrize("theme", theme_names())
def test_rival_sets_are_lit_in_colours_far_apart(theme):
    action = action_after("/action Dash vs Knuckles = 245 44 55")
    tints = {die.tint for die in dice_of(action, "drama") if die.lit}
    one, other = (load_inks(theme).style(tint).color.get_truecolor() for tint in tints)
    assert math.dist(one, other) > 100


def test_opening_a_table_loads_no_form_odds_or_solo_code():
    code = "import sys, matinee.games.bsu.game, screens.bsu.screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    ours = {name.partition(".bsu.")[2] for name in loaded.split() if ".bsu." in name}
    assert "stage" in ours
    assert ours.isdisjoint({"forms", "odds", "text.advice", "solo", "cli"})


def test_dice_shrink_before_a_result_is_cut():
    stage = "\n".join(drawn(action_after("/damage Dash = 5 4 2"), 36, 6))
    assert "no match" in stage and "in danger" in stage
