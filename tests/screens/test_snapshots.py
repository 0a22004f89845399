"""How the screens look. After a change that is meant, run `pytest tests/screens --snapshot-update`."""

import pytest

from matinee.games.listing import GAMES
from tests.support.playing import playing

pytestmark = pytest.mark.slow

FIRST_KEYS = {"bulletin": ["escape", "b"]}


@pytest.mark.parametrize("game", GAMES)
async def test_a_table_and_its_main_form_at_each_size(game, snapshot):
    async with playing(game) as host:
        await host.line("The lights go down.")
        for name, keys in (("table", []), ("form", FIRST_KEYS.get(game, ["ctrl+r"])), ("after", ["enter"])):
            await host.press(*keys)
            for size in ((40, 16), (120, 40), (80, 24)):
                rows = (await host.resize(*size)).split("\n")
                assert "\n".join(row.rstrip() for row in rows) == snapshot(name=f"{name} {size[0]}x{size[1]}")
