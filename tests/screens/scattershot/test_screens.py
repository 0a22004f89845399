import pytest

from matinee.games.scattershot.moves.characters import SaveSheet
from matinee.games.scattershot.sheet import Ability, Script, Sheet, Stat
from matinee.text import clean
from tests.support.playing import playing
from tests.support.ssh import hosted
from tests.support.tabletop import AWKWARD_TEXTS


def named(player, name):
    return next(each for each in player.state.characters.values() if each.name.startswith(name))


async def test_one_key_and_enter_puts_dice_on_the_table():
    async with playing("scattershot") as gm:
        assert "partial" in gm.screen
        assert "79% to succeed at 14" in await gm.press("c")
        screen = await gm.press("enter")
        assert f"14 - {sum(gm.state.results[0].actor.faces)}" in screen


async def test_the_odds_follow_the_check_form_and_a_mistake_keeps_it_open():
    async with playing("scattershot") as gm:
        await gm.press("c", "tab", "tab")
        await gm.write("range\n")
        assert "each amount first" in gm.error
        await gm.press("ctrl+u")
        assert "45% to succeed at 10" in await gm.write("-3 range -1 size")
        assert "at 10 against 9" in await gm.press("tab", "f")
        await gm.press("enter")
        result = gm.state.results[0]
        assert (result.actor.modified, result.resistor.name) == (10, "Ferryman")


async def test_a_default_rating_a_residual_mib_and_a_secret_from_the_form():
    async with playing("scattershot") as gm:
        await gm.press("c", "tab", "o", "tab")
        await gm.write("Juggling")
        await gm.press("tab", "9", "tab", "tab", "left", "tab", "2", "tab", "tab", "s", "enter")
        result = gm.state.results[0]
        assert (result.actor.ability, result.actor.rating, result.resisted) == ("Juggling", 9, 2)
        assert "Juggling" in gm.screen
        assert "Juggling" not in await gm.press("v")


@pytest.mark.parametrize("size", [(80, 24), (45, 20), (160, 50)])
async def test_a_scene_by_keys_with_real_dice(size):
    async with playing("scattershot", size=size) as gm:
        await gm.line("/real on")
        await gm.press("a", "enter")
        screen = await gm.write("8 5 5 6\n")
        assert all(text in screen for text in ("MIB +1", "MIB +2", "FENDED OFF · RMIB -1", "●○]"))
        assert "JUST MADE IT" in await gm.press("b", "enter")
        await gm.press("l", "enter")
        assert "[beat]" in await gm.write("7 7 3 3\n")
        await gm.press("l", "enter")
        assert "TELLING BLOW" in await gm.write("1 2 6 6\n")
        assert "Selling 5 of 10" in await gm.press("y", "5")
        await gm.press("left", "left", "left", "enter", "w")
        await gm.write("Half of the moustache falls.")
        await gm.press("tab")
        await gm.write("Lopsided\n")
        assert named(gm, "Captain").sheet.disadvantages == ("Lopsided",)
        assert [each.points for each in gm.state.fight.advantages] == [2]
        await gm.press("a", "i", "enter")
        assert "there is no third" in gm.error
        await gm.press("escape", "p", "enter")
        assert "Brother Tun's turn" in gm.screen


async def test_a_player_is_asked_to_defend_and_to_narrate():
    async with playing("scattershot") as gm:
        ana = await gm.admit("Ana", "Isaude")
        assert "at 14 against 13" in await ana.press("f4")
        await ana.press("escape")
        await gm.line("/attack Captain Sabre vs Isaude")
        assert "Forfeit an action to defend?" in ana.screen
        assert "Waiting for Ana" in gm.screen
        await gm.line("/real on")
        assert "at 13 against 14" in await ana.write("2\n")
        assert "turning point for Isaude" in await ana.write("\n1 1 8 8\n")
        await ana.write("He has read my book.\n")
        assert (gm.state.junctures, "Eel" in ana.screen) == ([], False)


async def test_making_a_character_and_keeping_its_draft():
    async with playing("scattershot", ready=False) as gm:
        await gm.press("a")
        await gm.write("Kit")
        await gm.press("tab", "tab", "right", "tab")
        await gm.write("Fencing\n")
        assert "Difficult, 3 points" in await gm.press("d", "right", "right")
        await gm.press("tab")
        await gm.write("Wine\n")
        assert "4 points, most in Fencing. 1 Free skill." in await gm.press("f", "escape", "a")
        await gm.press("up", "up", "up")
        await gm.write("Storm (Fencing): cut, thrust\n")
        abilities = (Ability("Fencing", "difficult", 3), Ability("Wine", "free", start=13))
        scripts = (Script("Storm", "Fencing", ("cut", "thrust")),)
        assert named(gm, "Kit").sheet == Sheet(
            "Kit", stats=(Stat("Power", 11),), abilities=abilities, scripts=scripts
        )
        await gm.press("e", "tab", "tab", "ctrl+x", "1", "4", "enter")
        assert [(each.name, each.rating) for each in named(gm, "Kit").sheet.ratings] == [
            ("Fencing", 14),
            ("Wine", 13),
        ]


async def test_the_house_form_starts_from_the_rules_as_they_stand():
    async with playing("scattershot") as gm:
        await gm.line("/house shift-cost 3")
        assert "Telling Blow 3% of the time" in await gm.press("H")
        assert "Telling Blow 6% of the time" in await gm.press("left")
        await gm.press("enter", "H", "enter")
        assert (gm.state.house.threshold, gm.state.house.shift_cost, gm.error) == (6, 3, "")


async def test_a_narrow_character_form_keeps_each_rating_to_a_line():
    async with playing("scattershot", size=(45, 20)) as gm:
        assert "12  Intermediate 2p" in await gm.press("e")


async def test_peoples_text_stays_text():
    async with playing("scattershot", ready=False, size=(120, 40)) as gm:
        await gm.line("/extra Guard")
        for text in AWKWARD_TEXTS:
            sheet = Sheet(text, text, stats=(Stat(text),), scripts=(Script(text, text, (text, text)),))
            await gm.chair.send(SaveSheet(sheet))
            await gm.press("l", "enter")
            assert f"{clean(text)} v Guard" in gm.screen
            for key in "case":
                assert clean(text) in await gm.press(key)
                await gm.press("escape")
            await gm.line(f"/dismiss {text}")


async def test_ascii_mode_leaves_no_other_glyph():
    async with playing("scattershot", size=(120, 40)) as gm:
        await gm.line("/flurry Three vs Captain Sabre = 4 4 5 5")
        await gm.line("/sell advantage 2")
        for key in "clyse":
            await gm.press(key)
            lines = (gm.window.theme.segments(line, ascii_only=True) for line in gm.window.draw(120, 40))
            assert {
                sign for line in lines for part in line for sign in part.text if not sign.isascii()
            } == set()
            await gm.press("escape")


async def test_a_solo_game_to_its_ending_by_keys():
    async with playing("scattershot", solo=True, seed=3) as player:
        for _ in range(80):
            if player.chair.view.desk.adventure.over:
                break
            await player.write("So it goes.\n" if player.state.junctures else "\n")
            assert not player.error
        assert "The end" in player.screen


async def test_a_scene_with_two_seats_over_ssh():
    async with hosted("scattershot", ready=True, seed=1) as party:
        gm, ana = await party.join_as_host("Sam"), await party.join("Ana", "Isaude")
        await ana.press("f4", "enter")
        await gm.sees("Forfeit an action to defend?")
        await gm.line("/resist Sabre = 7 6 6 5")
        await ana.sees("FENDED OFF")
        await ana.line("/buy give ground")
        await gm.sees("Does the group accept?")
        await gm.press("enter", "enter")
        await ana.sees("JUST MADE IT")
        await ana.line("/pass")
        await gm.sees("Brother Tun's turn")
        for line in ("/pass", "/pass", "/attack Captain Sabre vs Isaude"):
            await gm.line(line)
        await ana.sees("Forfeit an action to defend?")
        await ana.line("/resist Fencing = 1 1 9 9")
        await ana.sees("TELLING BLOW")
        await ana.line("He signs my sleeve, and I shall never wash it.")
        await gm.sees("never wash it")
        await gm.line("/ooc That is all.")
        await ana.sees("That is all.")
        assert party.table.ledger.state.game.junctures == []
        assert "Eel" not in ana.text_received


async def test_a_large_stage_charts_each_ratings_chance_before_any_roll():
    async with playing("scattershot", size=(160, 50)) as gm:
        assert "15%  21%  28%  36%  45%  55%" in gm.screen and "/rules lacks" in gm.screen
