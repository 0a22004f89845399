from tests.matinee.games.bulletin.tables import example_lines
from tests.support.playing import playing


async def test_the_example_is_read_by_chapter_and_by_page():
    async with playing("bulletin", ready=False) as host:
        session = host.page.table.session
        for line in example_lines():
            await session.send(session.commands.read(line))
        assert "T H E   E N D" in await host.settle()
        assert "Ana, Ben and Cy" in await host.press("enter")
        assert "On Monday night" in await host.press("right")
        assert "Greenwich Observatory" in await host.press("right")
        assert "CHAPTER 1" in await host.press("left")
        assert "CHAPTER 1" not in await host.press("space")
        assert "CHAPTER 1" in await host.press("pageup")
        assert "T H E   E N D" in await host.press("end")
        await host.press("Y")
        assert "== Chapter 9" in host.app.clipboard
        await host.resize(40, 16)
        assert "Chapter 9" in (await host.press("home", *["right"] * 10)).splitlines()[0]
        await host.press("q")
        assert not host.dialog
