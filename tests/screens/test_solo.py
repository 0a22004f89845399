"""A solo adventure can be played to its end on the first choice of each prompt."""

import pytest

from tests.support.playing import playing


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bust", "leftovers", "scattershot"])
async def test_a_whole_adventure_by_keys(game):
    async with playing(game, solo=True) as player:
        for _ in range(200):
            if player.view.desk.adventure.over:
                break
            await player.press("enter")
            assert not player.error
        assert "The End" in await player.press("enter")
