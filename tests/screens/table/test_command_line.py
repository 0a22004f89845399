from matinee.storage.store import Table
from tests.support.playing import playing, sit


def spoken(player):
    return [shown.line.text for shown in player.view.story.forward() if shown.line.kind == "speech"]


def line_row(player):
    return player.screen.split("\n")[-2].strip()


async def test_lines_and_forms_typed_in_one_burst_keep_their_order(gm):
    await gm.write("nThe Vault\n\none\ntwo\n")
    assert gm.view.desk.scene_title == "The Vault"
    assert spoken(gm)[-2:] == ["one", "two"]


async def test_a_paste_stays_whole_and_can_be_mended(gm):
    await gm.paste("First paragarph.\r\n\r\nSecond.\n")
    await gm.press("enter", "escape", "m", "home", *["right"] * 11, "delete", "right")
    await gm.write("a\n")
    assert spoken(gm)[-1] == "First paragraph.\n\nSecond."


async def test_a_mistyped_command_stays_with_a_private_reason_that_covers_nothing(gm):
    ana = await gm.admit("Ana", "Mara")
    screen = await gm.write("/scen Fog\n")
    assert "Did you mean /scene?" in screen and "› /scen Fog" in screen
    assert "scen Fog" not in ana.screen
    await gm.paste("word " * 60)
    assert "There is no command" in await gm.press("enter")
    await gm.press("escape")
    await gm.line("/as Mara")
    await ana.line("Newest.")
    assert "You speak and act as Mara Voss." in gm.screen and "Newest." in gm.screen


async def test_completion_preview_and_a_history_that_loses_no_draft(gm):
    await gm.write("/cou")
    await gm.press("tab")
    assert "✓ counter: Alarm · of 4" in await gm.write("Alarm of 4")
    await gm.write("\nhalf a thought")
    assert "› /counter Alarm of 4" in await gm.press("up")
    assert "› half a thought" in await gm.press("x", "down")
    assert "› /counter Alarm of 4x" in await gm.press("up")
    assert "› half a thought" in await gm.press("backspace", "backspace", "6", "enter")
    assert gm.view.desk.counters[0].size == 6


async def test_a_command_sets_a_draft_aside_and_file_names_complete(gm, tmp_path):
    await gm.write("\nHalf a line")
    await gm.press("escape")
    screen = await gm.write("/scene Fog\n")
    assert "Scene 2: Fog" in screen and "› Half a line" in screen
    (tmp_path / "heist notes.toml").touch()
    await gm.press("ctrl+u")
    await gm.paste(f"/load {tmp_path}/hei")
    await gm.press("tab")
    assert gm.page.line.text == f"/load {tmp_path}/heist notes.toml"


async def test_an_unsent_line_and_a_half_filled_form_are_there_next_time():
    async with playing("bust") as gm:
        await gm.write("nHalf a tit")
        await gm.press("escape")
        await gm.write("\nUnsent")
        path = gm.table.path
    async with sit(Table(path)) as gm:
        assert "› Unsent" in gm.screen
        assert "Half a tit" in await gm.press("escape", "n")


async def test_another_seats_move_does_not_disturb_a_draft(gm):
    ana = await gm.admit("Ana", "Mara")
    await ana.write("I was say")
    assert "Ana typing…" in gm.screen.split("\n")[0]
    await gm.press("c", "enter")
    await ana.write("ing.\n")
    assert spoken(gm)[-1] == "I was saying."


async def test_a_word_typed_after_a_click_on_a_pane_is_only_a_word(gm):
    ana = await gm.admit("Ana", "Mara")
    await ana.line("/dice d6")
    for player, word in ((ana, "zzz"), (gm, "Buzz")):
        await player.click("Dex")
        await player.write(f"{word}\n")
        assert spoken(gm)[-1] == word
    assert gm.view.last_move and not gm.view.undone_move


async def test_the_line_says_what_it_will_become(gm):
    watcher = await gm.admit("Ben", role="spectator")
    assert line_row(gm).endswith("narration") and line_row(watcher).endswith("table talk")
    await watcher.write("/loo")
    assert line_row(watcher).endswith("command")


async def test_ctrl_c_clears_then_warns_then_quits(gm):
    await gm.write("\nA thought")
    assert "A thought" not in await gm.press("ctrl+c")
    assert "› A thought" in await gm.press("ctrl+underscore")
    assert "ctrl+c again" in await gm.press("ctrl+c", "ctrl+c")
    assert "ctrl+c again" in await gm.press("left", "ctrl+c")
    assert gm.app.return_code is None
    await gm.press("ctrl+c")
    assert gm.app.return_code == 0


async def test_a_number_typed_for_a_choice_that_has_since_gone_takes_no_other():
    async with playing("leftovers") as gm:
        ana = await gm.admit("Ana", "Wren")
        await gm.line("/call Wren strong target 9")
        await ana.write("2")
        assert line_row(ana).endswith("roll as it stands")
        await gm.line("/cancel")
        await gm.line("/graft Gills minor d6 for Wren")
        assert "2 no change" in ana.screen
        assert "“roll as it stands” is no longer offered" in await ana.press("enter")
        assert gm.state.party[0].fresh_graft


async def test_a_pasted_command_is_not_shown_the_reading_of_the_one_before(gm):
    await gm.line("/dice 2d6")
    assert "✓ dice: 3d8" in await gm.paste("/dice 3d8")
