import asyncio

import pytest

from screens.pages.screen import PagesScreen
from tests.support.playing import playing

MARKUP = "[/] [red]x [@click=app.quit]x[/]"


async def test_an_npc_is_jotted_on_in_four_keys_linked_renamed_and_brought_on():
    async with playing("bust") as gm:
        await gm.line("/npc Vex: Haunts the [[Docks]].")
        await gm.line("/page Docks: - Fog")
        await gm.press("ctrl+g")
        await gm.write("vex")
        await gm.press("enter", "j")
        await gm.write("Owes money.")
        await gm.press("enter")
        assert gm.presses == 4
        assert gm.view.pages.titled("Vex").text == "Haunts the [[Docks]].\nOwes money."

        assert "d draw" not in gm.screen
        assert "Linked from: Vex" in await gm.press("l", "enter")
        assert "d draw" in gm.screen
        assert (await gm.press("d")).count("Fog") == 2
        await gm.press("r", "ctrl+u", *"Quay", "enter")
        assert "Haunts the Quay." in await gm.press("b")
        assert "Linked from: Vex" in await gm.click("Quay.")
        await gm.press("x")
        assert gm.view.pages.titled("Quay") is None
        await gm.press(*"vex", "enter", "t")
        assert gm.dialog is None
        assert "Enter Vex." in gm.screen


async def test_a_handout_is_shown_in_four_keys_and_nothing_private_goes_with_it():
    async with playing("leftovers") as gm:
        await gm.line("/page Letter: Come at dusk.")
        await gm.line("/page Letter: secret: Forged.")
        await gm.line("/thread Traitor: Who?")
        ana = await gm.admit("Ana", "Wren", size=(40, 16))
        assert "No pages yet" in await ana.press("ctrl+g")
        assert "secret: hides a line." in await ana.press("ctrl+n", "tab", "tab")
        await ana.press("escape")
        await gm.press("ctrl+g")
        await gm.write("let")
        await gm.press("enter", "s", "enter")
        assert gm.presses == 4
        assert "closed thread" in await gm.press("/", *"trai", "enter", "c")

        await gm.press("escape", "v", "ctrl+g")
        for reader in (gm, ana):
            screen = await reader.press("enter", "e", "x")
            assert isinstance(reader.dialog, PagesScreen)
            assert "Come at dusk." in screen
            assert "Forged" not in screen
            assert "Traitor" not in screen
        assert "No page holds" in await gm.press("/", *"forged", "enter")


async def test_a_guest_writes_a_page_and_the_draft_outlasts_escape_and_a_drop():
    async with playing("bsu") as gm:
        ana = await gm.admit("Ana")
        await ana.press("ctrl+g")
        await ana.paste(MARKUP)
        await ana.press("enter")
        await ana.paste(f"{MARKUP}\nHalf")
        await ana.press("escape")
        assert "Half" in await ana.press("enter")

        again = await gm.join("Ana")
        await again.press("ctrl+g")
        await again.paste(MARKUP)
        screen = await again.press("enter", *" done", "enter")
        assert again.view.pages.titled(MARKUP).text == f"{MARKUP}\nHalf done"
        assert screen.count(MARKUP) >= 2
        assert not gm.view.pages.all

        await again.press("e", "!", "escape", "j", *"More", "enter")
        assert "changed meanwhile" in await again.press("e", "enter")
        await again.press("n", "ctrl+r", "y", "e", "?", "enter")
        assert again.view.pages.titled(MARKUP).text.endswith("Half done\nMore?")


async def test_very_many_words_are_searched_once_read_and_titles_at_once(monkeypatch):
    may_read, read_ahead = asyncio.Event(), PagesScreen._read_ahead

    async def held_back(screen):
        await may_read.wait()
        await read_ahead(screen)

    monkeypatch.setattr(PagesScreen, "_read_ahead", held_back)
    monkeypatch.setattr("screens.pages.screen._MOST_READ_AT_ONCE", 1)
    async with playing("bust") as gm:
        await gm.line("/page Docks: Fog.")
        assert "Fog." in await gm.press("ctrl+g", "d")
        await gm.press("backspace", "f")
        assert not gm.dialog.list.pages
        may_read.set()
        await gm.app.workers.wait_for_complete()
        assert gm.dialog.list.page.title == "Docks"


@pytest.mark.parametrize("game", ["bulletin", "scattershot"])
async def test_the_key_and_the_palette_open_it(game):
    async with playing(game, ready=game != "bulletin") as host:
        await host.press("ctrl+g")
        assert isinstance(host.dialog, PagesScreen)
        await host.press("escape")
        assert any(entry.text == "pages" for entry in host.page.palette_entries())
