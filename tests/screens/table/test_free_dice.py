import pytest

from matinee.games.listing import GAMES
from screens.panes import stage
from tests.support.playing import playing


def on_stage(player):
    return "\n".join(line.plain for line in player.page.panes.stage.lines)


@pytest.mark.parametrize("game", GAMES)
async def test_free_dice_lie_on_any_stage_through_talk_and_mark_what_was_dropped(game):
    async with playing(game) as host:
        await host.line("/r 2d20kh1 for [/] luck = 17 4")
        assert "rolls 2d20kh1 for [/] luck ─" in await host.line("/ooc Phew.")
        assert "dropped" in on_stage(host) and "= 17" in on_stage(host)
        await host.line("/undo")
        assert "dropped" not in on_stage(host)


async def test_free_dice_give_way_to_the_game_and_to_escape(gm):
    for line in ("/play Mara 3", "/challenge Dex 3"):
        await gm.line("/r 2d20kh1")
        await gm.line(line)
        assert "dropped" not in on_stage(gm)
    await gm.line("/r 2d20kh1")
    assert "dropped" in on_stage(gm)
    await gm.press("escape")
    assert "dropped" not in on_stage(gm)


async def test_secret_dice_reach_no_other_stage_until_disclosed_and_then_land_unspoilt(gm, monkeypatch):
    monkeypatch.setattr(stage, "LANDING_SECONDS", 3600)
    ana = await gm.admit("Ana", "Mara", animated=True)
    before = ana.screen
    assert "Secret · Buster rolls" in await gm.line("/r 2d20kh1+700 secretly = 17 4")
    assert ana.screen == before
    await gm.line("/disclose")
    assert "rolls 2d20kh1+700" in ana.screen and "717" not in ana.screen and "dropped" not in ana.screen
    assert (await ana.press("x")).count("717") == 2
