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


async def test_the_editing_pass_is_typed():
    table, said = Table(create_table("bulletin", "Test", ready=True, seed=1), 1), []

    async def lines():
        yield "Teh fog lifted. A gull cried."
        yield "/edit 1.1: The fog lifted. A gull cried."
        yield "/split 1.1 at a gull"
        yield "/heading 1: Pea Soup"
        yield "/read 1"

    assert await PlainMode(Session(table, HOST), said.append, said.append, interactive=False).run(lines())
    await table.close()
    assert said[-3:] == ["== Chapter 1: Pea Soup ==", "The fog lifted.", "A gull cried."]
