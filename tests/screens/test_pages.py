from screens.controller import Reader
from tests.support.playing import playing


async def test_a_page_is_jotted_on_and_read_at_the_prompt():
    async with playing("bust", ready=True) as gm:
        await gm.line("/npc Vex: Tall.")
        await gm.press(*"/page v", "tab", *"Rich.", "enter")
        await gm.line("/page Vex")
        assert isinstance(gm.dialog, Reader)
        assert gm.view.pages.titled("Vex").text == "Tall.\nRich."
        assert "== Vex (NPC) ==" in gm.screen
