from matinee.commands.moves.people import HOST
from matinee.session import Session
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from tests.matinee.games.bulletin.tables import example_lines
from tests.support.playing import sit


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
