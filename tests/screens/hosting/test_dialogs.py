from matinee.hosting.guest_book import invites_to
from tests.support.playing import playing

MARKUP = "[/][red]x"


async def test_a_table_is_opened_a_friend_invited_and_the_invitation_copied():
    async with playing("leftovers", seed=None) as gm:
        assert "Host this table" in await gm.press("I")
        screen = await gm.press("left", "tab", "0", "enter")
        route = gm.app.hosting.route_of(gm.table)
        assert f"Listening on 127.0.0.1, port {route.port}" in screen
        assert f"Send this to {MARKUP} alone" in await gm.write(f"{MARKUP}\n")
        assert "c copy" in gm.screen
        assert "Copied." in await gm.press("c")
        assert gm.app.clipboard.startswith(f"{MARKUP}, come and play")
        assert [each.name for each in invites_to(gm.table.about.uuid)] == [MARKUP]
        assert "open to friends" in await gm.press("enter")
        await gm.line("/host")
        screen = await gm.press("right", "enter")
        assert "closed to friends" in screen
        assert "open to friends" not in screen
        assert gm.app.hosting.route_of(gm.table) is None


async def test_a_newcomer_chooses_a_character_and_on_coming_back_types_through_what_was_missed():
    async with playing("leftovers") as gm:
        ana = await gm.admit("Ana")
        assert "Who will you be?" in await ana.write("/take\n")
        second = [each for each in gm.view.cast if each.playable][1]
        await ana.press("right", "enter")
        assert [each.name for each in ana.view.mine] == [second.name]
        await gm.line(f"The lid lifts. {MARKUP}")
        back = await gm.join("Ana")
        assert f"The lid lifts. {MARKUP}" in back.screen
        assert "carry on" in back.screen
        await back.write("quick\n")
        assert back.dialog is None
        assert next(gm.view.story.backward()).line.text == "quick"
