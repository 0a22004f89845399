import pytest

from tests.support.ssh import scene

pytestmark = pytest.mark.slow

LOSING = "/action Dash vs Knuckles = 2 4 5 / 4 1 / 6 6"


async def test_a_scene_with_two_seats_over_ssh():
    async with scene("bsu", "Dash", secret="Sniper") as (_, gm, ana):
        await gm.line("/extra Sniper hidden")
        await gm.line(LOSING)
        await ana.sees("Dash Mulligan has priority")
        await ana.press("enter", "s", "enter")
        await gm.sees("Knuckles has priority")
        await gm.press("f2")
        await ana.sees("Dash Mulligan beats Knuckles")
        await gm.line("/damage Knuckles now = 1 2")
        await ana.sees("Knuckles is hurt")
