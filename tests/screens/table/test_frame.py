from tests.support.playing import playing


async def test_a_move_reaches_every_seat_and_disturbs_no_draft():
    async with playing("leftovers") as gm:
        ana = await gm.admit("Ana", "Wren")
        await ana.write("I check the")
        assert "Ana typing…" in await gm.press("c")
        await gm.press("enter")
        assert "Wren Okoro rolls" in ana.screen
        assert "I check the" in ana.screen


async def test_a_word_typed_after_a_click_on_a_pane_is_only_a_word():
    async with playing("leftovers") as gm:
        await gm.press("c", "enter")
        await gm.click("Deacon")
        assert "GM  Buzz" in await gm.write("Buzz\n")
        assert gm.state.staged
