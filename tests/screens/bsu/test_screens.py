import pytest

from matinee.games.bsu.moves.characters import SaveSheet
from matinee.games.bsu.sheet import Sheet, Tool
from tests.support.playing import playing
from tests.support.tabletop import AWKWARD_TEXTS

LOSING = "/action Dash vs Knuckles = 2 4 5 / 4 1 / 6 6"


def names_in(action):
    return [[each.name for each in side] for side in action.sides]


async def test_one_key_and_enter_put_dice_on_the_table_and_one_key_resolves():
    async with playing("bsu") as gm:
        assert "Press a, then Enter" in gm.screen
        assert "Midnight. Eleven tankers" in "\n".join(gm.screen.splitlines()[:8])
        screen = await gm.press("a", "enter")
        assert "Action: Dash Mulligan vs Knuckles" in screen
        action = gm.state.action
        assert screen.count("●") == sum(action.drama) + sum(sum(each.personal) for each in action.rollers)
        await gm.line("/faces 245 44 66")
        assert "SUCCESS" in await gm.press("f2")
        assert gm.presses == 3

        assert "Drama Dice 2 4 5 carry over" in await gm.press("ctrl+r")
        assert "nobody succeeds" in gm.screen and "█" not in gm.screen
        assert "█" in await gm.press("ctrl+t")
        assert "The next action, before Cliches" in await gm.press("escape")
        assert "The next action" not in await gm.press("ctrl+t")


@pytest.mark.slow
async def test_a_scene_by_keys():
    async with playing("bsu") as gm:
        await gm.line(LOSING)
        assert "Nudge Drama 5 down to 4: 100% to win" in await gm.press("c", "s")
        await gm.press("down", "enter")
        assert gm.state.action.drama == (2, 4, 4)
        assert gm.presses == 4
        assert "Knuckles plays a Cliche" in await gm.press("c")
        assert "2 Drama Dice at most" in await gm.press("a", "b", "c")
        await gm.press("+")
        assert "Mark one Drama Die" in gm.error
        assert "Dash Mulligan plays a Cliche" in await gm.press("tab")
        assert "› Plays by No Rules" in gm.screen
        assert "Two Days from Retirement  " not in gm.screen
        assert "Nudge Drama 2 up to 3" in await gm.press("a", "+")
        assert "› Bad Knee" in await gm.click("Bad Knee")
        assert "Reroll Drama 2" in await gm.press("+")
        assert "Reroll Personal 4:" in await gm.click("d         e")
        assert "Hinder Dash Mulligan" in await gm.press("h")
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


async def test_the_action_form_keeps_its_sides_after_an_undo_and_is_secret_in_mid_action():
    async with playing("bsu") as gm:
        await gm.press("a")
        await gm.write("rox\n")
        await gm.press("tab", "backspace")
        await gm.write("bar\n\n")
        sides = [["Dash Mulligan", "Roxy Vega"], ["Baron Glass"]]
        assert names_in(gm.state.action) == sides
        await gm.press("z", "a", "enter")
        assert names_in(gm.state.action) == sides

        drama = gm.state.open_action.drama
        assert "A secret action" in await gm.press("a")
        assert "Secret · Action" in await gm.press("enter")
        assert gm.state.open_action.drama == drama
        await gm.line("/cut")
        await gm.line("/cut")

        await gm.line("/extra Sniper hidden")
        assert "Secret · Action: Sniper" in await gm.line("/action Sniper vs Dash")
        assert "Sniper" not in await gm.press("v")


async def test_a_cliche_chosen_on_dice_that_then_change_is_not_played():
    async with playing("bsu") as gm:
        ana = await gm.admit("Ana", "Dash")
        await gm.line(LOSING)
        await ana.press("enter", "down", "down")
        await gm.line("/reroll Plays by No Rules personal 1 = 3")
        assert "› Bad Knee" in ana.screen
        assert "just changed" in await ana.press("enter")
        await ana.press("enter")
        assert [each.cliche for each in gm.state.action.spent] == ["plays by no rules", "bad knee"]
        await ana.press("f4")
        await gm.line("/cut")
        assert "That action is over" in ana.screen
        await ana.press("a", "s", "tab", "enter")
        assert ana.dialog is None and not ana.error


async def test_making_and_editing_a_character():
    async with playing("bsu", ready=False) as gm:
        await gm.press("C")
        assert "3 Cliches to write" in await gm.write("Jo\n")
        assert "Role is empty" in gm.error
        await gm.press("ctrl+r", "escape", "+", "enter")
        (jo,) = gm.state.characters.values()
        assert (jo.name, len(jo.sheet.cliches), len(jo.sheet.tools)) == ("Jo", 3, 2)
        await gm.press("s")
        await gm.write("e\n")
        assert gm.state.characters[jo.id].sheet == Sheet(
            "Joe", jo.sheet.role, 3, "", jo.sheet.cliches, jo.sheet.tools
        )
        await gm.press("+")
        await gm.write("Al")
        await gm.press("tab")
        assert "Saved with 3 Cliches unspent" in await gm.write("Xylophonist\n")


async def test_six_heroes_and_four_extras_fit_and_the_edit_key_takes_the_one_under_the_cursor():
    async with playing("bsu") as gm:
        for line in ("/random Al", "/random Bo", "/random Cy", "/extra Pilot"):
            await gm.line(line)
        cast = "\n".join(row[:24] for row in gm.screen.splitlines()[2:14])
        assert [each.name for each in gm.view.cast if each.name not in cast] == []
        assert "↓ more" in cast
        await gm.click("Pilot")
        await gm.press("E")
        assert gm.dialog.heading == "Pilot"
        await gm.press("escape", "down", "E")
        assert "Train roof is a place" in gm.error


async def test_a_duel_and_the_cliche_box_fit_every_window():
    async with playing("bsu", size=(160, 50)) as gm:
        assert "something awesome" in gm.screen
        await gm.line(LOSING)
        screen = await gm.line("/nudge Bad Knee 5 down")
        assert "Cliches left: Dash Mulligan 6, Knuckles 5" in screen
        assert "success with a bonus" in screen
        await gm.press("f2")
        await gm.line("/action Ida vs Goon drama 1 2 3 4 5 = 6 6 5 5")
        for size in ((120, 40), (80, 24), (45, 20), (40, 16)):
            screen = (await gm.resize(*size)).replace(" of ", " ")
            assert all(words in screen for words in ("Ida", "Goon", "Trips 5s", "Double 6s")), screen
            screen = await gm.press("c", "a")
            assert all(words in screen for words in ("to win", "› Nobody Suspects", " g ", "h hinder")), (
                screen
            )
            await gm.press("escape")


async def test_nothing_gives_the_result_away_while_the_dice_tumble():
    async with playing("bsu", size=(120, 40)) as gm:
        before = gm.view
        await gm.line("/extra Pilot stars 1")
        await gm.line("/damage Pilot = 3")
        assert "Fate catches up with Pilot." in gm.screen
        stage = gm.page.panes.stage
        assert stage.animation_seconds(before, gm.view) > 0
        gm.page.call_later(setattr, stage, "progress", 0.9)
        await gm.settle()
        shown = "\n".join(line.plain for line in stage.lines)
        assert "Pilot" in shown
        assert not any(words in shown for words in ("HURT", "no match", "Fate"))

        screen = await gm.line("/damage Goon")
        assert "Goon: no stars, no dice" in screen
        assert "Fate catches up with Goon." in screen


async def test_users_text_stays_text():
    first, *others = texts = [*AWKWARD_TEXTS, "[red]x"]
    async with playing("bsu", ready=False, size=(120, 40)) as gm:
        name = "[/][red]x[@click=app.quit]x[/]"
        sheet = Sheet(name, first, 3, first, tuple(others), (Tool(name, (first,)),), " ".join(texts))
        gm.page.call_later(gm.page.table.send, SaveSheet(sheet))
        await gm.settle()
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
            assert name in screen
            assert "\x1b" not in screen
            if keys == ["c"]:
                assert f"{name} plays a Cliche" in screen
                listed = [option.prompt.plain for option in gm.dialog.list.options]
                assert all(any(each in row for row in listed) for each in (*hero.sheet.cliches, first, name))


@pytest.mark.slow
async def test_a_whole_solo_adventure_by_keys():
    async with playing("bsu", solo=True) as player:
        await player.press("escape", "ctrl+r")
        assert "plays a Cliche" in await player.press("f4")
        await player.press("s", "enter")
        assert player.state.action.spent
        for _ in range(200):
            if player.view.desk.adventure.over:
                break
            await player.press("f2" if player.state.open_action else "enter")
            assert not player.error
        assert "T H E   E N D" in player.screen
        assert "The End" in await player.press("enter")


async def test_the_stage_draws_after_withdrawing_in_mid_action():
    async with playing("bsu", solo=True, size=(160, 50)) as player:
        for line in ("/roll", "/withdraw", "/onward", "/roll"):
            await player.line(line)
        assert "Scene 2" in player.screen and "Drama" in player.screen


async def test_the_cliche_box_and_the_stage_show_a_tool_being_brought_in():
    async with playing("bsu") as gm:
        await gm.line(LOSING)
        assert "brings in Revolver" in await gm.press("c", *["down"] * 4)
        assert "with Revolver" in await gm.press("enter")


async def test_the_console_prepares_a_scene_with_a_place():
    async with playing("bsu") as gm:
        assert "Scenery" in await gm.press("g", "p")
        await gm.write("Chase\t\t\t\t/place Icy Road")
        assert "1 piece of scenery" in await gm.press("enter")
        await gm.press("N")
        assert [each.name for each in gm.state.scenery.values()] == ["Icy Road"]
