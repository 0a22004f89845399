import math
import subprocess
import sys

import pytest

from matinee.games.bsu.moves.characters import SaveSheet
from matinee.games.bsu.sheet import Sheet, Tool
from screens.bsu.drawing import dice_of
from tests.support.playing import playing
from tests.support.ssh import hosted
from tests.support.tabletop import AWKWARD_TEXTS, Tabletop
from themes import load_theme, theme_names

LOSING = "/action Dash vs Knuckles = 2 4 5 / 4 1 / 6 6"


async def test_one_key_and_enter_put_dice_on_the_table_and_one_key_resolves():
    async with playing("bsu") as gm:
        assert "Press a, then Enter" in gm.screen
        screen = await gm.press("a", "enter")
        assert "Action: Dash Mulligan vs Knuckles" in screen
        assert screen.count("●") == sum(gm.state.action.drama) + sum(
            sum(each.personal) for each in gm.state.action.rollers
        )
        await gm.line("/faces 245 44 66")
        assert "SUCCESS" in await gm.press("f2")
        assert "Drama Dice 2 4 5 carry over" in await gm.press("a")


async def test_a_scene_by_keys():
    async with playing("bsu") as gm:
        await gm.line(LOSING)
        assert "Nudge Drama 5 down to 4: 100% to win" in await gm.press("c", "s")
        await gm.press("down", "enter")
        assert gm.state.action.drama == (2, 4, 4)
        assert "Knuckles plays a Cliche" in await gm.press("c")
        assert "2 Drama Dice at most" in await gm.press("a", "b", "c")
        assert "Dash Mulligan plays a Cliche" in await gm.press("tab")
        assert "› Plays by No Rules" in gm.screen
        assert "Two Days from Retirement  " not in gm.screen
        await gm.press("escape")
        assert "Hinder Dash Mulligan" in await gm.press("w")
        await gm.press("enter")
        assert "1. " in await gm.press("y")
        await gm.press("escape")
        await gm.line("/faces 444 41 66")
        assert "Dash Mulligan beats Knuckles" in await gm.press("e")
        await gm.press("enter", "b")
        assert "Set piece: Dash Mulligan" in await gm.write("Boom.\n")
        assert "Knuckles: 2 dice, 17% to resist" in await gm.press("u")
        await gm.press("up")
        await gm.write("12\n")
        assert "HURT" in await gm.press("f2")


async def test_real_dice_are_a_key_the_faces_and_enter():
    async with playing("bsu") as gm:
        await gm.line("/real on")
        assert "Drama ___ / Dash Mulligan __ / Knuckles __" in await gm.press("a")
        await gm.write("441 47 42\n")
        assert "cannot show 7" in gm.error
        assert "Drama ___ / Dash Mulligan __ / Knuckles __" in gm.screen
        await gm.press(*["backspace"] * 4)
        await gm.write("6 42\n")
        assert "both succeed" in await gm.press("f2")
        assert "STALEMATE" in await gm.press("right", "enter")
        await gm.press("a", "enter")
        assert len(gm.state.open_action.drama) == 4


async def test_a_cliche_chosen_on_dice_that_then_change_is_not_played():
    async with playing("bsu") as gm:
        ana = await gm.admit("Ana", "Dash")
        await gm.line(LOSING)
        await ana.press("enter")
        await gm.line("/nudge Never Ducks 5 up")
        assert "just changed" in await ana.press("enter")
        await ana.press("enter")
        assert len(gm.state.action.spent) == 2
        await ana.press("f4")
        await gm.line("/cut")
        assert "That action is over" in ana.screen


async def test_making_and_editing_a_character():
    async with playing("bsu", ready=False) as gm:
        await gm.press("C")
        await gm.write("Jo\n")
        assert "Role is empty" in gm.error
        await gm.press("ctrl+r", "enter")
        (jo,) = gm.state.characters.values()
        assert (jo.name, len(jo.sheet.cliches), len(jo.sheet.tools)) == ("Jo", 3, 2)
        await gm.press("s")
        await gm.write("e\n")
        assert gm.state.characters[jo.id].sheet == Sheet(
            "Joe", jo.sheet.role, 3, "", jo.sheet.cliches, jo.sheet.tools
        )


@pytest.mark.parametrize("size", [(40, 16), (45, 20), (80, 24), (120, 40)])
async def test_every_die_and_name_of_a_duel_is_in_sight_and_a_crowd_draws(size):
    async with playing("bsu", size=size) as gm:
        await gm.line("/action Ida vs Goon drama 1 2 3 4 5 = 6 6 5 5")
        stage = gm.window.page.screen.stage(gm.chair.view, min(size[0] - 4, 52), size[1] // 2 - 1)
        assert len(stage.lines) <= size[1] // 2 - 1
        assert all(
            words in gm.screen.replace(" of ", " ") for words in ("Ida", "Goon", "Trips 5s", "Double 6s")
        )
        assert "to win" in await gm.press("c", "a")
        await gm.press("escape", "f2")
        await gm.line("/extra Mob copies 9")
        await gm.line("/action Dash, Roxy, Ida vs Knuckles, " + ", ".join(f"Mob #{n}" for n in range(1, 10)))
        assert "Dash" in gm.screen


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
async def test_users_text_stays_text(text):
    async with playing("bsu", ready=False, size=(120, 40)) as gm:
        await gm.chair.send(SaveSheet(Sheet(text, text, 3, text, (text,), (Tool(text, (text,)),), text)))
        (hero,) = gm.state.characters.values()
        for keys in (
            ["s"],
            ["escape", "a"],
            ["enter"],
            ["c"],
            ["escape", "y"],
            ["escape", "e"],
            ["enter", "u"],
        ):
            screen = await gm.press(*keys)
            assert hero.name in screen
            assert "\x1b" not in screen


async def test_the_players_view_hides_a_secret_roll():
    async with playing("bsu") as gm:
        await gm.line("/extra Sniper hidden")
        assert "Secret · Action: Sniper" in await gm.line("/action Sniper vs Dash")
        assert "Sniper" not in await gm.press("v")


async def test_a_scene_with_two_seats_over_ssh():
    async with hosted("bsu", ready=True, seed=1) as party:
        gm = await party.join_as_host("Sam")
        ana = await party.join("Ana", "Dash")
        await gm.line("/extra Sniper hidden")
        await gm.line(LOSING)
        await ana.sees("Dash Mulligan has priority")
        await ana.press("enter", "s", "enter")
        await gm.sees("Knuckles has priority")
        await gm.press("f2")
        await ana.sees("Dash Mulligan beats Knuckles")
        await gm.line("/damage Knuckles now = 1 2")
        await ana.sees("Knuckles is hurt")
        await gm.line("/ooc That is all.")
        await ana.sees("That is all.")
        assert "Sniper" not in ana.text_received


async def test_two_to_a_row_keep_whole_words():
    async with playing("bsu") as gm:
        screen = await gm.line("/action Dash, Roxy vs Knuckles now = 555 55 12 34")
        stage = "\n".join(row[25:] for row in screen.splitlines()[2:13])
        assert "AWESOME" in stage
        assert "…" not in stage


async def test_an_action_begun_in_the_middle_of_another_is_secret():
    async with playing("bsu") as gm:
        await gm.line(LOSING)
        assert "A secret action" in await gm.press("a")
        assert "Secret · Action" in await gm.press("enter")
        assert gm.state.open_action.drama == (2, 4, 5)


async def test_a_large_stage_shows_the_chart_and_the_cliches_left():
    async with playing("bsu", size=(160, 50)) as gm:
        await gm.line(LOSING)
        screen = await gm.line("/nudge Bad Knee 5 down")
        assert "Cliches left: Dash Mulligan 6, Knuckles 5" in screen
        assert "success with a bonus" in screen


def test_opening_a_table_loads_no_form_odds_or_solo_code():
    code = "import sys, matinee.games.bsu.game, screens.bsu.screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    ours = {name.partition(".bsu.")[2] for name in loaded.split() if ".bsu." in name}
    assert "stage" in ours
    assert ours.isdisjoint({"forms", "cliche_box", "character_form", "odds", "text.advice", "solo", "cli"})


async def test_the_stage_says_why_a_goon_dies():
    async with playing("bsu") as gm:
        screen = await gm.line("/damage Goon")
        assert "Goon: no stars, no dice" in screen
        assert "Fate catches up with Goon." in screen


async def test_a_crowd_on_a_phone_keeps_whole_words():
    async with playing("bsu", size=(45, 20)) as gm:
        screen = await gm.line("/action Dash, Roxy, Ida vs Knuckles, Goon drama 6663 = 65 42 13 36 66")
        rows = [row for row in screen.splitlines() if " 6s" in row]
        assert [row.split()[-2] for row in rows] == ["priority"] * 3 + ["ahead"] * 2


@pytest.mark.parametrize("theme", theme_names())
def test_rival_sets_are_lit_in_colours_far_apart(theme):
    table = Tabletop("bsu", ready=True)
    table.type("/action Dash vs Knuckles = 245 44 55")
    tints = {die.tint for die in dice_of(table.state.action, "drama") if die.lit}
    one, other = (load_theme(theme).get_style(tint).color.get_truecolor() for tint in tints)
    assert math.dist(one, other) > 100


async def test_a_large_stage_shows_the_chart_between_actions():
    async with playing("bsu", size=(160, 50)) as gm:
        assert "Quiet on the set" in gm.screen and "something awesome" in gm.screen
