import pytest

from tests.support.ssh import scene

pytestmark = pytest.mark.slow


async def test_a_scene_with_two_seats_over_ssh():
    async with scene("scattershot", "Isaude", secret="Eel") as (table, gm, ana):
        await ana.press("f4", "enter")
        await gm.sees("Forfeit an action to defend?")
        await gm.line("/resist Sabre = 7 6 6 5")
        await ana.sees("FENDED OFF")
        await ana.line("/buy give ground")
        await gm.sees("Does the group accept?")
        await gm.press("enter", "enter")
        await ana.sees("JUST MADE IT")
        await ana.line("/pass")
        await gm.sees("Brother Tun's turn")
        for line in ("/pass", "/pass", "/attack Captain Sabre vs Isaude"):
            await gm.line(line)
        await ana.sees("Forfeit an action to defend?")
        await ana.line("/resist Fencing = 1 1 9 9")
        await ana.sees("TELLING BLOW")
        await ana.line("He signs my sleeve, and I shall never wash it.")
        await gm.sees("never wash it")
        assert table.ledger.state.game.junctures == []
