import asyncio

import pytest

from matinee.games.listing import GAMES
from matinee.storage.paths import settings_file
from tests.support.playing import playing


async def test_undo_asks_before_taking_back_another_persons_move(gm):
    ana = await gm.admit("Ana", "Mara")
    await ana.line("/dice d6 for luck")
    assert "by Ana?" in await gm.press("z")
    assert "undid" not in await gm.press("n")
    assert "Buster undid" in await gm.press("z", "y")
    assert "Buster redid" in await gm.press("Z")
    assert "There is no move to redo." in await gm.press("Z")


async def test_real_dice_are_asked_for_until_there_are_enough(gm):
    await gm.line("/real on")
    assert "roll d6 d6 d6" in await gm.write("/dice 3d6\n")
    assert "a d6 cannot show 9" in await gm.write("9\n")
    await gm.press("backspace")
    assert "roll d6." in await gm.write("1 2\n")
    assert "rolls 3d6: 7 [typed]" in await gm.write("4\n")
    assert "rolls d1000" in await gm.write("/dice d1000\n\n")


async def test_one_key_shows_the_table_as_the_players_see_it(gm):
    for line in ("/note XSECRET", "/threat XSECRET 3 hidden", "/prep XSECRET", "/counter XSECRET clock"):
        await gm.line(line)
    await gm.write("nXSECRET draft")
    await gm.press("escape")
    assert "XSECRET" in gm.screen
    screens = [await gm.press("v")]
    assert "PLAYERS’ VIEW" in screens[0]
    visits = (["g", "n"], ["enter", "up", "up"], ["n"], ["z"], ["h"], ["f"], ["Y"], ["c", "tab", " "])
    for keys in (*visits, ["/", *"erase "], ["/", *"play mara vs "]):
        screens.append(await gm.press(*keys))
        while gm.dialog or gm.page.typing:
            await gm.press("escape")
    assert "XSECRET" not in "".join(screens)
    assert "XSECRET" in await gm.press("v")
    assert "Scene 2: XSECRET" in await gm.press("v", "N", "y")


async def test_the_players_view_still_overrules_and_says_what_it_hides(gm):
    await gm.press("v")
    await gm.line("/play Mara 3 = 9h 8s TD")
    assert "4♣" in await gm.line("/overrule 9♥ to 4c")
    await gm.line("/overrule ten of diamonds to 5d")
    result = next(shown for shown in gm.view.story.backward() if shown.line.kind == "result")
    assert "4♣ 8♠ 5♦" in result.line.detail and result.typed
    assert "That is hidden in the players’ view." in await gm.line("/oracle Is it?")


async def test_a_found_line_is_left_for_news_and_a_line_scrolled_to_is_not(gm):
    ana = await gm.admit("Ana", "Mara")
    await gm.line("The CAFÉ is shut.")
    await gm.line("\n".join(f"Filler {number}" for number in range(30)))
    assert "CAFÉ" not in gm.screen
    assert "CAFÉ" in await gm.write("fcafe\n")
    await ana.line("Newer.")
    assert "Newer." in gm.screen
    assert "↓ newer lines" in await gm.press("pageup")
    await ana.line("Newest.")
    assert "Newest." not in gm.screen
    assert "Newest." in await gm.press("end")


async def test_the_menu_reaches_any_command_and_help_names_the_keys(gm):
    await gm.press("ctrl+p")
    assert "rolls 2d4" in await gm.write("dice\n2d4\n")
    await gm.press("ctrl+p")
    assert "Screenshot" not in await gm.write("scr")
    assert "c challenge" in await gm.press("escape", "f1", "f1")
    await gm.press("escape")
    assert not gm.dialog


async def test_the_mouse_works_the_cast_and_the_footer(gm):
    await gm.click("Dex")
    assert "for Dex" in await gm.click("c challenge")


async def test_the_mouse_selects_and_a_line_is_copied_by_key(gm):
    await gm.line("Copy me whole, 李雷.")
    await gm.drag_over("me whole")
    assert "Copied." in await gm.press("ctrl+c")
    assert gm.app.clipboard == "me whole"
    await gm.press("Y", "enter")
    assert gm.app.clipboard == "Copy me whole, 李雷."


async def test_a_bug_in_a_pane_names_the_log_and_leaves_the_table_playable(gm, home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(gm.page.panes.stage, "content", lambda *_: 1 / 0)
        assert "hit a bug" in await gm.line("Now.")
    log = home / "matinee.log"
    assert "ZeroDivisionError" in log.read_text()
    log.unlink()
    assert "Still here." in await gm.line("Still here.")


async def test_a_long_cast_scrolls_with_a_sign_and_keeps_the_cursor_in_sight(gm):
    for line in ("/random", "/random", "/threat Thug 2 x 4"):
        await gm.line(line)
    assert "↓ more" in gm.screen
    screen = await gm.press("1", *["j"] * 20)
    assert "›Thug D" in screen and "↑ more" in screen


@pytest.mark.parametrize("game", GAMES)
async def test_no_key_hides_another_and_the_common_ones_are_the_same_in_every_game(game):
    async with playing(game) as host:
        for player in (host, await host.admit("Ana")):
            offered = {
                (each.key, each.label) for each in player.page.all_actions if each.offered(player.page.table)
            }
            assert len(offered) == len(dict(offered)) > 5
        await host.press("escape")
        for key in ("+", "E", *["ctrl+r"] * GAMES[game].rolls):
            await host.press(key)
            assert host.dialog, (key, host.error)
            await host.press("escape")


async def test_a_rebound_key_moves_its_hints_and_may_take_a_key_that_used_to_be_free():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text('[keys.leftovers]\nroll = "E"\n[keys.table]\nundo = ","')
    async with playing("leftovers") as gm:
        assert "E builds a pool" in gm.screen and "E roll" in gm.screen and not gm.error
        assert "SUCCESS" in await gm.press("E", "1", "enter")
        assert "undid" in await gm.press(",")
        await gm.press("c")
        assert gm.page.line.text == "c"


async def test_a_setting_that_takes_another_actions_key_is_refused_with_its_line():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text('[keys.table]\nundo = "t"')
    async with playing("leftovers") as gm:
        assert "line 2" in gm.error and "t is the key for threat" in gm.error
        assert "A new threat" in await gm.press("t")


async def test_dice_land_for_everyone_before_the_story_tells_and_any_key_skips_it(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("screens.table.playback.monotonic", lambda: now[0])
    async with playing("leftovers", animation=True) as gm:
        ana = await gm.admit("Ana", "Wren", animated=True)
        await gm.line("/roll Wren strong target 1")
        for player in (gm, ana):
            assert "Wren Okoro v Target 1" in player.screen and "success" not in player.screen.lower()
        assert "SUCCESS" in await gm.press("x") and "success" not in ana.screen.lower()
        now[0] = 1.0
        async with asyncio.timeout(20):
            while "SUCCESS" not in await ana.settle():
                await asyncio.sleep(0.02)
        assert "against Target 1: success" in ana.screen
        await gm.press("x", "z", "Z")
        assert "SUCCESS" in gm.screen


async def test_a_window_too_small_says_so_and_loses_nothing(gm):
    await gm.line("word " * 99)
    await gm.press("m")
    assert "bigger" in await gm.resize(20, 8)
    await gm.resize(5, 3)
    assert "Mend a line" in await gm.resize(40, 16)
    await gm.write("end\n")
    assert "word wordend" in await gm.press("3")
