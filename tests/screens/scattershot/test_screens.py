import pytest
from rich.segment import Segment
from textual.strip import Strip

from matinee.games.scattershot.moves.characters import SaveSheet
from matinee.games.scattershot.sheet import Ability, Script, Sheet, Stat
from matinee.text import clean
from tests.support.playing import playing
from tests.support.tabletop import AWKWARD_TEXTS


def named(player, name):
    return next(each for each in player.state.characters.values() if each.name.startswith(name))


def command_line(player):
    return player.screen.split("\n")[-2]


def text_of_box(player):
    box = player.dialog.box.region
    rows = player.screen.split("\n")[box.y : box.bottom]
    return "\n".join(Strip([Segment(row)]).crop(box.x, box.right).text for row in rows)


async def test_a_check_takes_two_keys_and_its_odds_are_one_line_until_charted():
    async with playing("scattershot") as gm:
        assert "partial" in gm.screen
        screen = await gm.press("c")
        assert "79% to succeed · 21% Telling Blow" in screen and "█" not in screen
        screen = await gm.press("enter")
        assert f"14 - {sum(gm.state.results[0].actor.faces)}" in screen and gm.presses == 2
        assert "failure               21% █" in await gm.press("ctrl+r", "ctrl+t")


async def test_the_odds_follow_the_check_form_and_it_survives_a_mistake_and_an_undo():
    async with playing("scattershot") as gm:
        await gm.press("c", "tab", "tab")
        await gm.write("range\n")
        assert "each amount first" in gm.error
        await gm.press("ctrl+u")
        screen = await gm.paste("-3 range -1 size")
        assert "45% to succeed" in screen and "Fencing 14 -3 range -1 size = 10" in screen
        assert "= 10 v Rating 9" in await gm.press("tab", "f")
        await gm.press("enter")
        result = gm.state.results[0]
        assert (result.actor.modified, result.resistor.name) == (10, "Ferryman")
        assert "= 10 v Rating 9" in await gm.press("z", "c")
        assert "Ferryman" not in (await gm.press("enter", "c")).split("Against")[1].split("\n")[0]


async def test_a_default_rating_a_residual_mib_and_a_secret_from_the_form():
    async with playing("scattershot") as gm:
        await gm.press("c", "tab", "o", "tab")
        await gm.paste("Juggling")
        await gm.press("tab", "9", "tab", "tab", "left", "tab", "2", "tab", "tab", "s", "enter")
        result = gm.state.results[0]
        assert (result.actor.ability, result.actor.rating, result.resisted) == ("Juggling", 9, 2)
        assert "Juggling" in gm.screen
        assert "Juggling" not in await gm.press("v")


@pytest.mark.slow
async def test_a_scene_by_keys_with_real_dice_in_a_small_window():
    async with playing("scattershot", size=(45, 20)) as gm:
        await gm.line("/real on")
        await gm.press("a", "enter")
        screen = await gm.write("8 5 5 6\n")
        assert all(text in screen for text in ("MIB +1", "MIB +2", "FENDED OFF · RMIB -1", "●○]"))
        assert "JUST MADE IT" in await gm.press("b", "enter")
        await gm.press("l", "enter")
        assert "[beat]" in await gm.write("7 7 4 4\n")
        await gm.press("l", "enter")
        assert "TELLING BLOW" in await gm.write("1 2 6 6\n")
        assert "Selling 5 of 10" in await gm.press("y", "5")
        await gm.press("left", "left", "left", "enter", "w")
        await gm.paste("Half of the moustache falls.")
        await gm.press("tab")
        await gm.write("Lopsided\n")
        assert named(gm, "Captain").sheet.disadvantages == ("Lopsided",)
        assert [each.points for each in gm.state.fight.advantages] == [2]
        await gm.press("a", "i", "enter")
        assert "there is no third" in gm.error
        await gm.press("escape", "p", "enter")
        assert "Brother Tun's turn" in gm.screen


async def test_a_player_is_asked_to_defend_and_told_that_their_line_is_the_description():
    async with playing("scattershot") as gm:
        ana = await gm.admit("Ana", "Isaude")
        assert "Fencing 14 v Sabre 13" in await ana.press("f4")
        await ana.press("escape")
        await gm.line("/attack Captain Sabre vs Isaude")
        assert "Forfeit an action to defend?" in ana.screen
        assert "Waiting for Ana" in gm.screen and "█" not in gm.screen
        assert "Succeeds 72% unresisted, 47% v Fencing 14" in gm.screen
        assert "catastrophic failure" in await gm.press("ctrl+t")
        await gm.line("/real on")
        screen = await ana.write("2\n")
        assert "Sabre 13 v Fencing 14" in screen and "53% to hold" in screen
        assert "turning point for Isaude" in await ana.write("\n1 1 8 8\n")
        assert "Describe the Telling Blow" in command_line(ana)
        await ana.paste("He has read my book.")
        assert "a description" in command_line(ana) and "narration" in command_line(gm)
        await ana.press("enter")
        assert (gm.state.junctures, "Eel" in ana.screen) == ([], False)
        assert "narration" in command_line(ana)


@pytest.mark.slow
async def test_making_a_character_and_keeping_its_draft():
    async with playing("scattershot", ready=False) as gm:
        await gm.press("a")
        await gm.write("Kit")
        await gm.press("tab", "tab", "right", "tab")
        await gm.write("Fencing\n")
        assert "Difficult, 3 points" in await gm.press("d", "right", "right")
        assert "space kind" in gm.screen and "ctrl+x remove" in gm.screen
        await gm.press("tab")
        await gm.write("power\n")
        assert gm.error == "power is on the sheet already."
        await gm.press("ctrl+u", *"Name", "tab")
        assert "Easy, 1 point" in await gm.press("s", " ", " ")
        assert "4 points, most in Fencing. 1 Free skill." in await gm.press("f", "escape", "+")
        await gm.press("up", "up", "up")
        await gm.paste("Storm (Fencing): cut, thrust")
        await gm.press("enter")
        abilities = (Ability("Fencing", "difficult", 3), Ability("Name", "free", start=13))
        scripts = (Script("Storm", "Fencing", ("cut", "thrust")),)
        assert named(gm, "Kit").sheet == Sheet(
            "Kit", stats=(Stat("Power", 11),), abilities=abilities, scripts=scripts
        )
        await gm.press("e", "tab", "tab", "ctrl+x", "1", "4", "enter")
        assert [(each.name, each.rating) for each in named(gm, "Kit").sheet.ratings] == [
            ("Fencing", 14),
            ("Name", 13),
        ]


async def test_a_crowd_fits_the_cast_and_the_selected_extra_is_the_one_edited():
    async with playing("scattershot") as gm:
        for line in ("/character Dov", "/character Edda", "/character Fitch", "/extra Guard 10"):
            await gm.line(line)
        cast = "\n".join(row[:24] for row in gm.screen.split("\n")[:14])
        assert len(gm.view.cast) == 10 and all(each.name[:8] in cast for each in gm.view.cast)
        await gm.press("1", *["down"] * 9, "E", "tab", "tab", *"Pike", "enter", "left", "tab", "tab")
        await gm.press("1", "2", "enter")
        assert named(gm, "Guard").sheet == Sheet("Guard", rating=12, stats=(Stat("Pike", 9),))


async def test_the_house_form_starts_from_the_rules_as_they_stand():
    async with playing("scattershot") as gm:
        await gm.line("/house shift-cost 3")
        assert "Telling Blow 3% of the time" in await gm.press("H")
        assert "Telling Blow 6% of the time" in await gm.press("left")
        await gm.press("enter", "H", "enter")
        assert (gm.state.house.threshold, gm.state.house.shift_cost, gm.error) == (6, 3, "")


async def test_a_defenders_telling_blow_is_in_the_odds_on_the_stage_and_in_the_house_form():
    async with playing("scattershot") as gm:
        assert "defender's telling blow" in await gm.press("a", "ctrl+t")
        await gm.press("escape")
        assert "defender's Telling Blow" in await gm.line("/check Isaude Fencing vs Captain Sabre = 7 7 1 1")
        await gm.line("/aloud")
        await gm.press("H", *["tab"] * 4, "space", "enter")
        assert not gm.state.house.defender_blow


async def test_the_smallest_window_keeps_each_rating_to_a_line_and_lists_the_odds_for_a_chart():
    async with playing("scattershot", size=(40, 16)) as gm:
        assert "12  Intermediate 2p" in await gm.press("e")
        assert "21% failure" in await gm.press("escape", "c", "ctrl+t")


@pytest.mark.slow
async def test_peoples_text_stays_text():
    async with playing("scattershot", ready=False, size=(160, 40)) as gm:
        await gm.line("/extra Guard")
        markup, others = "[/] [red]x [@click=app.quit]x[/]", " ".join(AWKWARD_TEXTS[1:4] + AWKWARD_TEXTS[5:])
        for text, keys in ((markup, "calse"), (others, "e")):
            sheet = Sheet(text, text, stats=(Stat(text),), scripts=(Script(text, text, (text, text)),))
            await gm.page.table.send(SaveSheet(sheet))
            await gm.press("l", "enter")
            assert f"{clean(text)} v Guard" in gm.screen
            for key in keys:
                await gm.press(key)
                assert clean(text) in text_of_box(gm), key
                await gm.press("escape")
            await gm.line(f'/dismiss "{text}"')


async def test_ascii_mode_leaves_no_other_glyph():
    async with playing("scattershot", size=(120, 40), ascii=True) as gm:
        await gm.line("/flurry Three vs Captain Sabre = 4 4 5 5")
        await gm.line("/sell advantage 2")
        for key in "clyse":
            screen = await gm.press(key)
            assert gm.dialog and {sign for sign in screen if not sign.isascii()} == set()
            await gm.press("escape")


async def test_alone_the_heros_roll_stays_on_the_stage_while_the_foe_attacks():
    async with playing("scattershot", solo=True, seed=3) as player:
        hero, foe = player.state.characters.values()
        assert "spend flurry" in await player.press("enter")
        art = hero.sheet.scripts[0].art
        await player.line(f'/attack {art} vs "{foe.name}" = 5 5 5 5')
        assert "attacks! Defend" in player.screen and "SUCCESS · RMIB" in player.screen
        assert f"│ {foe.name}  " in player.screen
        assert f"│ {foe.name}  " not in await player.line("/withdraw")


async def test_a_scenes_text_stands_on_the_stage_and_the_ratings_chart_is_a_key_away():
    async with playing("scattershot", size=(160, 50)) as gm:
        stage = gm.page.panes.stage
        assert "hatbox" in "".join(line.plain for line in stage.lines) and "/rules lacks" in gm.screen
        assert "15%  21%  28%  36%  45%  55%" in await gm.press("ctrl+t")
        await gm.press("ctrl+t")
        assert "15%  21%  28%  36%  45%  55%" in await gm.line("/scene The far bank")


async def test_nothing_tells_the_result_until_the_dice_have_landed():
    async with playing("scattershot", size=(120, 40)) as gm:
        stage = gm.page.panes.stage
        await gm.line("/fight Isaude")
        before = gm.view
        await gm.line("/flurry Three vs Captain Sabre through = 7 7 4 4 1 2 6 6")
        assert stage.animation_seconds(before, gm.view) and not stage.animation_seconds(gm.view, gm.view)

        def shown_at(progress):
            stage.progress = progress
            title, lines, foot = stage.content(gm.view, 72, 20)
            return "\n".join([title, *(line.plain for line in lines), foot])

        assert "14 - 2d10" in shown_at(0.1) and "MIB" not in shown_at(0.1)
        assert "14 - 7 - ?" in shown_at(0.5)
        assert "MIB 0" in shown_at(0.65) and "13 - 2d10" in shown_at(0.65)
        last = shown_at(0.99)
        assert "13 - 8" in last and last.count("MIB") == 1
        assert not any(word in last.lower() for word in ("telling", "fended", "◆", "/sell", "×"))
        assert "TELLING BLOW" in shown_at(1) and "fended off" in shown_at(1)
