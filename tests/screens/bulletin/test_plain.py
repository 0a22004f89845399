from matinee.commands.moves.people import HOST
from matinee.session import Session
from matinee.storage.new_table import create_table
from matinee.storage.store import Table
from tui.plain import PlainMode


async def test_an_empty_line_spends_no_breath_and_aloud_is_one_number_away():
    table, said, spent = Table(create_table("bulletin", "Test", ready=True, seed=1), 1), [], []

    async def lines():
        for line in ("", "1"):
            yield line
            spent.append(table.ledger.state.game.turn.spent)

    assert await PlainMode(Session(table, HOST), said.append, said.append, interactive=True).run(lines())
    await table.close()
    assert spent == [0, 1] and any("1: Aloud (/aloud)" in each for each in said)
