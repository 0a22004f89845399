"""A burst of keys does just what slow typing does. MATINEE_MONKEY=20 runs twenty times as many seeds."""

import os
import random

import pytest

from matinee.games.listing import GAMES
from tests.support.playing import playing

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("MATINEE_MONKEY", "1")))
KEYS = [
    *["enter", "escape", "tab"] * 4,
    *"cacatsewnzd/ 12+-",
    "down",
    "up",
    "right",
    "backspace",
    "f2",
    "ctrl+p",
]


async def ending(game, seed, name, bursts):
    async with playing(game, seed=seed, name=name) as host:
        for keys in bursts:
            await host.press(*keys)
        ledger, screens = host.table.ledger, [type(each) for each in host.app.screen_stack]
        story = [shown.line for shown in host.view.story.forward()]
        # The palette says "No matches" on a timer.
        shown = "" if "Palette" in screens[-1].__name__ else host.screen.replace(name, "")
        return ledger.state.game, ledger.state.desk, story, host.page.table.drafts, screens, shown


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
async def test_random_keys_end_the_same_in_one_burst_and_one_at_a_time(game, seed):
    keys = random.Random(f"{game} {seed}").choices(KEYS, k=30)
    slowly = await ending(game, seed, "Slowly", [[key] for key in keys])
    assert await ending(game, seed, "Sudden", [keys]) == slowly, keys
