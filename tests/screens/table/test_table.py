import pytest

from matinee.games.core.moves import params_of
from matinee.games.listing import GAMES
from matinee.storage.store import Table
from tests.support.playing import playing, sit
from tests.support.tabletop import AWKWARD_TEXTS
from themes import load_theme, theme_names


@pytest.fixture
async def gm():
    async with playing("bust") as gm:
        yield gm


async def go_to(gm, row):
    """Move the console's cursor down to a row."""
    for _ in range(30):
        if f"› {row}" in await gm.press("down"):
            return gm.screen
    pytest.fail(gm.screen)


def spoken(player):
    return [shown.line.text for shown in player.chair.view.story.forward() if shown.line.kind == "speech"]


async def test_lines_and_forms_typed_in_one_burst_keep_their_order(gm):
    await gm.write("nThe Vault\n\none\ntwo\n")
    assert gm.chair.view.desk.scene_title == "The Vault"
    assert spoken(gm)[-2:] == ["one", "two"]


async def test_a_paste_stays_whole_and_can_be_mended(gm):
    await gm.window.paste("First paragarph.\r\n\r\nSecond.\n")
    await gm.press("enter", "escape", "m", "home", *["right"] * 11, "delete", "right")
    await gm.write("a\n")
    assert spoken(gm)[-1] == "First paragraph.\n\nSecond."


async def test_a_mistyped_command_stays_in_the_prompt_with_a_private_reason(gm):
    ana = await gm.admit("Ana", "Mara")
    screen = await gm.write("/scen Fog\n")
    assert "Did you mean /scene?" in screen
    assert "› /scen Fog" in screen
    assert "scen Fog" not in ana.screen


async def test_a_long_refused_line_does_not_cover_its_reason(gm):
    assert "There is no command" in await gm.write(f"/xyzzy {'word ' * 60}\n")


async def test_a_notice_does_not_cover_the_newest_line(gm):
    await gm.line("/as Mara")
    await (await gm.admit("Ana", "Dex")).line("Newest.")
    assert "You speak and act as Mara Voss." in gm.screen
    assert "Newest." in gm.screen


async def test_completion_preview_and_history(gm):
    await gm.write("/cou")
    await gm.press("tab")
    assert "✓ counter: Alarm · of 4" in await gm.write("Alarm of 4")
    await gm.write("\nhalf a thought")
    assert "› /counter Alarm of 4" in await gm.press("up")
    assert "› half a thought" in await gm.press("down")


async def test_an_unsent_line_and_a_half_filled_form_are_there_next_time():
    async with playing("bust") as gm:
        await gm.write("nHalf a tit")
        await gm.press("escape")
        await gm.write("\nUnsent")
        path = gm.table.path
    table = Table(path)
    gm = await sit(table)
    assert "› Unsent" in gm.screen
    assert "Half a tit" in await gm.press("escape", "n")
    await table.close()


async def test_another_seats_move_does_not_disturb_a_draft(gm):
    ana = await gm.admit("Ana", "Mara")
    await ana.write("I was say")
    assert "Ana" in gm.screen.split("\n")[0]
    await gm.press("c", "enter")
    await ana.write("ing.\n")
    assert spoken(gm)[-1] == "I was saying."


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
async def test_awkward_text_stays_text(text):
    shown = "abc" if "\x1b" in text else text
    async with playing("bust", name=text) as gm:
        assert shown in gm.screen.split("\n")[0]
        await gm.press("n")
        await gm.window.paste(text)
        assert f"Scene 2: {shown}" in await gm.press("enter")
        for line in (text, f"/note {text}", f"/counter {text}", f"/prep {text}", f"/dice d6 for {text}"):
            await gm.line(line)
        assert f"Buster  {shown}" in gm.screen
        assert (await gm.press("g")).count(shown) >= 4
        assert shown in await gm.press("escape", "f")


async def test_undo_asks_before_taking_back_another_persons_move(gm):
    ana = await gm.admit("Ana", "Mara")
    await ana.line("/dice d6 for luck")
    assert "by Ana?" in await gm.press("z")
    assert "undid" not in await gm.press("n")
    assert "Buster undid" in await gm.press("z", "y")
    assert "Buster redid" in await gm.press("Z")


async def test_real_dice_are_asked_for_until_there_are_enough(gm):
    await gm.line("/real on")
    assert "roll d6 d6 d6" in await gm.write("/dice 3d6\n")
    assert "a d6 cannot show 9" in await gm.write("9\n")
    await gm.press("backspace")
    assert "roll d6." in await gm.write("1 2\n")
    assert "rolls 3d6: 7 [typed]" in await gm.write("4\n")
    assert "rolls d1000" in await gm.write("/dice d1000\n\n")


async def test_the_console_changes_any_number_in_place(gm):
    await gm.write("g+")
    assert "[injury 1 ]" in gm.screen
    assert "[injury 3 ]" in await gm.write("3\n")
    await gm.write("9\n")
    assert "runs from 0 to" in gm.error
    await gm.press("escape")
    await gm.write("cAlarm")
    assert "Size runs from 1 to 24, so it cannot be 30" in await gm.press("tab", "tab", "3", "0", "enter")
    await gm.press("4", "enter")
    await go_to(gm, "Alarm")
    assert "●○○○" in await gm.press("+")
    await gm.press("enter", "ctrl+u", *"Debt", "tab", *"-50", "tab", "backspace", "enter")
    assert [(each.name, each.value, each.size) for each in gm.chair.view.desk.counters] == [
        ("Debt", -50, None)
    ]


async def test_a_scene_is_prepared_in_the_app_and_revealed(gm):
    await gm.write("gpVault")
    for text in ("The door is ajar.", "It is a trap.", "Guard 3"):
        await gm.press("tab")
        await gm.write(text)
    await gm.press("enter")
    assert "Vault  1 threat, 1 note" in await go_to(gm, "Vault")
    screen = await gm.press("N")
    assert "The door is ajar." in screen
    assert "Guard" in screen


async def test_one_key_shows_the_table_as_the_players_see_it(gm):
    for line in ("/note XSECRET", "/threat XSECRET 3 hidden", "/prep XSECRET", "/counter XSECRET clock"):
        await gm.line(line)
    await gm.write("gnXSECRET draft")
    await gm.press("escape", "escape")
    assert "XSECRET" in gm.screen
    screens = [await gm.press("v")]
    assert "PLAYERS’ VIEW" in screens[0]
    for keys in (
        ["g", "n"],
        ["enter", "up", "up"],
        ["z"],
        ["g"],
        ["h"],
        ["f"],
        ["c", "tab", " "],
        ["/", *"erase "],
        ["/", *"play mara vs "],
    ):
        screens.append(await gm.press(*keys))
        await gm.press("escape", "escape")
    assert "XSECRET" not in "".join(screens)
    assert "XSECRET" in await gm.press("v")
    assert "Scene 2: XSECRET" in await gm.press("v", "N", "y")


async def test_the_players_view_still_overrules_and_says_what_it_hides(gm):
    await gm.press("v")
    await gm.line("/play Mara 2 = 7h 2c")
    assert "7♥ becomes 9♥" in await gm.line("/overrule 7h to 9h")
    assert "That is hidden in the players’ view." in await gm.line("/oracle Is it?")


async def test_a_command_sets_a_kept_draft_aside(gm):
    await gm.write("\nHalf a line")
    await gm.press("escape")
    screen = await gm.write("/scene Fog\n")
    assert "Scene 2: Fog" in screen
    assert "› Half a line" in screen


async def test_a_card_is_overruled_as_it_is_shown_and_stays_marked_as_typed(gm):
    await gm.line("/play Mara 3 = 9h 8s TD")
    await gm.line("/overrule 9♥ to 4c")
    await gm.line("/overrule ten of diamonds to 5d")
    result = next(shown for shown in gm.chair.view.story.backward() if shown.line.kind == "result")
    assert "4♣ 8♠ 5♦" in result.line.detail
    assert result.typed


async def test_history_steps_back_without_changing_the_table(gm):
    for title in ("Alpha", "Beta", "Gamma"):
        await gm.line(f"/scene {title}")
    screen = await gm.press("h", "left")
    assert "HISTORY 1 of 3" in screen
    assert "Beta" not in screen
    assert "Gamma" in await gm.press("escape")


async def test_search_jumps_to_an_old_line_and_new_lines_do_not_move_it(gm):
    await gm.line("The CAFÉ is shut.")
    for number in range(30):
        await gm.line(f"Filler {number}")
    assert "CAFÉ" not in gm.screen
    assert "CAFÉ" in await gm.write("fcafe\n")
    await (await gm.admit("Ana", "Mara")).line("Newest.")
    assert "CAFÉ" in gm.screen
    assert "Newest." in await gm.press("end")


async def test_rules_open_at_the_result_on_screen_even_over_a_form(gm):
    await gm.press("c", "enter", "c")
    assert "› Degrees of success" in await gm.press("f3")
    assert "Jokers" in await gm.write("joker")


async def test_the_menu_reaches_any_command(gm):
    await gm.press("ctrl+p")
    assert "rolls 2d4" in await gm.write("dice\n2d4\n")


async def test_the_mouse_works_the_footer_and_the_cast(gm):
    rows = gm.screen.split("\n")
    await gm.window.click(4, next(at for at, row in enumerate(rows) if "Dex" in row))
    await gm.window.click(rows[-1].index("challenge"), 23)
    rows = gm.screen.split("\n")
    assert "A challenge for Dex" in rows[1]
    await gm.window.click(rows[2].index("Jonah"), 2)
    assert "A challenge for Jonah" in gm.screen


async def test_a_bug_in_a_pane_names_the_log_and_leaves_the_table_playable(gm, home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(gm.window.page.screen, "stage", lambda *_: 1 / 0)
        gm.chair.refresh()
        assert "matinee.log" in "".join(gm.screen.split())
    log = home / "matinee.log"
    assert "ZeroDivisionError" in log.read_text()
    log.unlink()
    assert "Still here." in await gm.line("Still here.")


@pytest.mark.parametrize("game", GAMES)
async def test_no_key_hides_another(game):
    async with playing(game) as host:
        for player in (host, await host.admit("Ana")):
            offered = [action.key for action in player.window.page.actions if action.offered(player.chair)]
            assert offered and sorted(offered) == sorted(set(offered))


def luminance(colour):
    channels = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("name", theme_names())
def test_every_theme_is_readable(name):
    colours = load_theme(name).colours
    for ink in ("text", "dim", "accent", "good", "bad", "warn"):
        for paper in ("background", "panel"):
            darker, lighter = sorted((luminance(colours[ink]), luminance(colours[paper])))
            assert (lighter + 0.05) / (darker + 0.05) >= (7 if name == "contrast" else 4.5), (ink, paper)


@pytest.mark.parametrize("game", GAMES)
async def test_every_offered_command_opens_from_the_menu_and_fits_a_phone(game):
    async with playing(game, size=(45, 20)) as host:
        await host.admit("Ana")
        opening = next(action.key for action in host.window.page.actions if action.offered(host.chair))
        await host.press("escape", opening, "enter")
        with_forms = [move for move in host.chair.session.commands.offers() if params_of(move)]
        assert len(with_forms) > 10
        for move in with_forms:
            host.window.dialogs.clear()
            host.chair.open_form(move)
            assert "╭─ " in await host.press("tab", "right", "shift+tab")


async def test_a_theme_can_be_named(gm):
    await gm.line("/theme lig")
    assert gm.window.theme is load_theme("light")
