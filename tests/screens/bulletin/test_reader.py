import pytest

from matinee.commands.moves.people import HOST
from matinee.session import Session
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from tests.matinee.games.bulletin.tables import example_lines
from tests.support.playing import playing, sit


async def test_the_example_is_read_by_chapter_and_by_page():
    table = Table(create_table("bulletin", "Test", seed=1), 1)
    session = Session(table, HOST)
    for line in example_lines():
        await session.send(session.commands.read(line))
    async with sit(table) as host:
        assert "T H E   E N D" in host.screen
        assert "Ana, Ben and Cy" in await host.press("enter")
        assert "On Monday night" in await host.press("right")
        assert "Greenwich Observatory" in await host.press("right")
        assert "CHAPTER 1" in await host.press("left")
        assert "CHAPTER 1" not in await host.press("space")
        assert "CHAPTER 1" in await host.press("pageup")
        assert "T H E   E N D" in await host.press("end")
        await host.press("Y")
        assert "== Chapter 9" in host.app.clipboard
        assert "Chapter 9" in (await host.press("home", *["right"] * 10)).splitlines()[0]
        assert "esc close" in host.screen
        assert "CHAPTER 9" in await host.resize(40, 16)
        await host.press("q")
        assert not host.dialog


@pytest.mark.slow
async def test_one_author_edits_anothers_line_by_keys_and_its_author_takes_that_back():
    async with playing("bulletin", ready=False) as host:
        for line in ("Ana, Ben, Cy", "/quickstart", "/roll = 5 5 5 5 5", *["/draft misc"] * 2, "/draft hook"):
            await host.line(line)
        ana, ben = await host.admit("Ana", "Ana"), await host.admit("Ben", "Ben")
        await ana.line("Teh fog lifted. A gull cried.")
        await ana.line('"Hush," said *Miranda*.')

        assert "1.2 Ana" in await ben.line("/edit")
        assert "A gull cried. “Hush,” said Miranda." in await ben.press("J")
        assert "Ana has a piece of the Awesome" in await ben.press("a")
        await ben.press("up", "enter", "home", "delete", "delete", "delete", *"The", "enter")
        assert "The fog lifted.\n" in "\n".join(map(str.rstrip, (await ben.press("s")).splitlines()))
        await ben.press("t")
        assert "Pea Soup" in await ben.write("Pea Soup\n")

        assert "Others have edited 2 lines of yours" in await ana.press("escape", "b")
        assert "Edited by Ben: “lifted. A” is now “lifted. ¶ A”" in await ana.press("e")
        assert "Teh fog lifted. A gull cried." in await ana.press("u", "u")
        assert "Teh fog lifted. A gull cried." in ben.screen and "take back" not in ana.screen
        assert "Teh fog lifted." in await ana.resize(40, 16)
        assert ana.state.turn.spent == 2
