import pytest

from tests.support.ssh import hosted

pytestmark = pytest.mark.slow


async def test_a_scene_with_two_seats_over_ssh():
    async with hosted("scattershot", ready=True, seed=1) as party:
        gm, ana = await party.join_as_host("Sam"), await party.join("Ana", "Isaude")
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
        await gm.line("/ooc That is all.")
        await ana.sees("That is all.")
        assert party.table.ledger.state.game.junctures == []
        assert "Eel" not in ana.text_received
