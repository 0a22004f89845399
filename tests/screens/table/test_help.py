from tests.support.playing import playing


async def test_help_opens_at_the_first_steps_and_leads_to_the_glossary():
    async with playing("bust", size=(40, 16)) as gm:
        shown = await gm.press("?")
        assert "You are the Buster (the GM)." in shown
        assert "c       set a challenge and deal it" in shown
        assert "ctrl+p  menu of all you can do" in shown
        assert "g glossary" in shown
        assert "table: One group's game" in await gm.press("g")
        assert "You are the Buster" in await gm.press("escape")


async def test_help_names_keys_that_work_from_the_prompt(gm):
    assert "esc, t  put a threat on the table" in await gm.press("enter", "f1")
    await gm.press("escape")
    assert "Example: /play Mara vs Dock boss" in await gm.line("/help play")
