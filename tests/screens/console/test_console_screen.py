import pytest

from matinee.commands.moves.console import WriteNote
from matinee.commands.moves.people import HOST
from matinee.games.core.moves import Request
from tests.support.playing import playing

MARKUP = "[/] [red]x [@click=app.quit]x[/]"


@pytest.fixture
async def gm():
    async with playing("leftovers") as gm:
        yield gm


def lit(gm):
    return next(line for line in gm.screen.split("\n") if line.startswith(" › "))


async def test_any_number_is_changed_in_place(gm):
    await gm.press("g", "right", "-")
    assert gm.presses == 3
    assert "Wren" in lit(gm)
    assert gm.state.party[0].counters["Vigor"] == gm.state.party[0].sheet.counters["Vigor"] - 1
    assert "enter set to 3" in await gm.press("3", "4", "backspace")
    assert "[Vigor 3_]" in lit(gm)
    assert "[Vigor 3 ]" in await gm.press("enter")
    assert "[Vigor 4 ]" in await gm.press("+")
    assert "[Vigor 3 ]" in await gm.press("z")

    assert "[Vigor 9999_]" in await gm.write("9999\n")
    assert "runs from 0 to" in gm.error
    assert "[Vigor 3 ]" in await gm.press("escape")

    await gm.click("Horrific")
    assert "[Horrific" in lit(gm)
    await gm.press("x")
    assert "Only a note" in gm.error
    await gm.press("g")
    assert gm.dialog is None


async def test_counters_and_notes_are_made_edited_and_erased(gm):
    await gm.write("gcAlarm")
    await gm.press("tab", "tab", "4", "enter")
    assert "Alarm" in lit(gm)
    assert "●○○○" in await gm.press("+")
    await gm.press("enter", "ctrl+u", *"Debt", "tab", *"-50", "tab", "backspace", "enter")
    assert [(each.name, each.value, each.size) for each in gm.view.desk.counters] == [("Debt", -50, None)]

    await gm.write("n")
    await gm.paste("The ferryman lies. " * 20 + "Last words.")
    assert "Last words." in await gm.press("enter")
    assert "Last words." not in await gm.press("up")
    await gm.press("down", "+")
    assert gm.error == "There is no number under the cursor. The arrows move it."
    await gm.press("enter", "ctrl+u", *"Short", "enter")
    assert [note.text for note in gm.view.desk.notes] == ["Short"]
    assert "z brings it back" in await gm.press("x")
    assert gm.view.desk.notes == ()
    assert "Short" in await gm.press("z")


async def test_a_scene_is_prepared_edited_and_revealed(gm):
    await gm.write("gpVault")
    for text in ("The door is ajar.", "It is a trap.", "Guard target 9000"):
        await gm.press("tab")
        await gm.paste(text)
    await gm.press("enter")
    assert "Threat “Guard target 9000”" in gm.error
    assert "The door is ajar." in await gm.press(*["backspace"] * 3, "enter")
    assert "Vault  1 threat, 1 note" in lit(gm)

    await gm.press("enter", "tab", "tab", "ctrl+n", *"Run.", "enter")
    assert "Vault  1 threat, 2 notes" in lit(gm)
    screen = await gm.press("N")
    assert gm.dialog is None
    assert "The door is ajar." in screen
    assert "Guard" in screen


async def test_the_tables_keys_act_on_the_row_under_the_cursor(gm):
    second = gm.state.party[1]
    await gm.press("g", "down", "w")
    assert gm.page.table.selected == second.id
    assert gm.dialog.fields()[0].value == [second.id]
    await gm.press("escape", "Z")
    assert "redo" in gm.error
    await gm.write("/scene Fog\n")
    assert gm.view.desk.scene_title == "Fog"
    assert gm.dialog is None


async def test_another_seats_move_leaves_the_cursor_and_its_digits(gm):
    for text in ("First", "Second"):
        await gm.line(f"/note {text}")
    await gm.line("/counter Alarm")
    await gm.press("g", "end", "up", "up", "7")
    await gm.table.submit(HOST, gm.page.table.session.commands.parse("/threat Eel target 9").request())
    assert "Eel" in await gm.settle()
    assert "Alarm" in lit(gm)
    await gm.press("enter")
    assert gm.view.desk.counters[0].value == 7


async def test_a_long_console_scrolls_on_a_phone(gm):
    for number in range(30):
        await gm.table.submit(HOST, Request(WriteNote(f"Note {number} " + "and so on " * (number % 9))))
    await gm.resize(40, 16)
    assert "Note 29" not in await gm.press("g")
    assert "› Note 29" in await gm.press("up")
    assert "› Note 28" in await gm.press("x")
    assert "Party ─" in await gm.press("home")
    assert "› Wren" in await gm.press("down", "pageup")


async def test_an_empty_console_says_what_to_do():
    async with playing("leftovers", ready=False) as gm:
        assert "Nothing here yet" in await gm.press("g", "down", "right", "5", "enter")
        assert "Nothing here yet" not in await gm.write("nHello\n")
        assert "Nothing here yet" in await gm.press("x")


async def test_markup_shows_as_typed():
    async with playing("leftovers", size=(120, 40)) as gm:
        for word in ("threat", "counter", "note", "prep"):
            await gm.line(f'/{word} "{word[0]}{MARKUP}"' + " target 5" * (word == "threat"))
        await gm.line(f'/roll Wren strong vs "t{MARKUP}"')
        assert (await gm.press("g")).count(MARKUP) == 4
        assert f"p{MARKUP}" in await gm.press("end", "enter")
        assert MARKUP in await gm.press("escape", "escape", "h")
        assert f'Note: "n{MARKUP}' in await gm.press("escape", "f")
        assert "t[/] [red]x" in (await gm.press("escape", "o")).partition("Overrule")[2]
        await gm.press("escape", "r")
        assert f"No rule mentions “{MARKUP}”" in await gm.paste(MARKUP)


async def test_the_players_view_has_no_secret_on_any_of_these_screens(gm):
    await gm.line("/roll Wren strong target 5")
    for line in (
        "/note XSECRET",
        "/threat XSECRET target 9 hidden",
        "/prep XSECRET",
        "/counter XSECRET clock",
    ):
        await gm.line(line)
    await gm.line("/dice d6 for XSECRET secretly")
    await gm.write("gpXSECRET draft")
    assert "XSECRET" in await gm.press("escape")
    screens = [await gm.press("v")]
    assert gm.dialog is None
    for keys in (
        ["g"],
        ["p"],
        ["escape", "h"],
        ["end"],
        ["left"],
        ["escape", "r"],
        ["escape", "escape", "f"],
    ):
        screens.append(await gm.press(*keys))
    assert all("PLAYERS’ VIEW" in screen for screen in screens)
    screens.append(await gm.press("escape", "o"))
    assert "XSECRET" not in "".join(screens)

    await gm.press("escape", "v", "g", "ctrl+p")
    assert "XSECRET" not in await gm.write("players\n")

    ana = await gm.admit("Ana", "Wren")
    screens = [await ana.press(*keys) for keys in (["escape", "h"], ["end"], ["left"], ["escape", "f"])]
    assert "HISTORY" in screens[0]
    assert "Find in the story" in screens[-1]
    assert "XSECRET" not in "".join(screens)
